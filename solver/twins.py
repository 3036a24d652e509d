"""The id of a grid's twins. Only twins matter to the rules, so two grids with the same twins are the same puzzle.

Each cell has a fixed random weight. The id is the sum, over all twins, of the product of their weights, modulo 2^64.
Of the sums under each rotation and reflection, the least is taken. Packs record these ids, so this never changes.
"""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .canonical import reading_orders


def twins_id(numbers: Sequence[Sequence[int | None]]) -> str:
    ones, others, weights = _tables(len(numbers), len(numbers[0]))
    cells = np.array(numbers, float).ravel()  # a blank becomes NaN, which equals nothing
    (twins,) = (cells.take(ones) == cells.take(others)).nonzero()
    sums = (weights.take(ones.take(twins), 1) * weights.take(others.take(twins), 1)).sum(1)
    return f"{(min(sums.tolist()) + len(cells)) % 2**64:016x}"


@lru_cache(maxsize=8)
def _tables(rows: int, columns: int) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint64]]:
    """The one and the other of each two cells that share a line; and each cell's weight under each symmetry."""
    cells = np.arange(rows * columns).reshape(rows, columns)
    pairs = [
        lines[:, np.triu_indices(lines.shape[1], 1)].transpose(1, 0, 2).reshape(2, -1) for lines in (cells, cells.T)
    ]
    ones, others = np.hstack(pairs)
    noise = hashlib.shake_128(b"%dx%d" % tuple(sorted((rows, columns)))).digest(8 * cells.size)
    return ones, others, np.frombuffer(noise, "<u8")[np.argsort(reading_orders(rows, columns), axis=1)]
