"""The canonical form of a grid, and the id made from it.

Under each of the 8 symmetries, the numbers are renamed 1, 2, 3... by first appearance (a blank is 0), and
the least (rows, columns, cells) is taken. The id is the first 128 bits of the SHA-256 of the text
"ROWSxCOLUMNS:CELL,CELL,...". Stored packs depend on all of this: it never changes.
"""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count


def canonical_id(numbers: Sequence[Sequence[int | None]]) -> str:
    flat = list(chain.from_iterable(numbers))
    rows, columns = sorted((len(numbers), len(numbers[0])))
    orders = reading_orders(len(numbers), len(numbers[0]))
    # Renaming a prefix gives a prefix of the renaming, and the first two rows nearly always decide.
    starts = [_renamed(flat, order[: 2 * columns]) for order in orders]
    least = min(starts)
    cells = min(_renamed(flat, order) for order, start in zip(orders, starts, strict=True) if start == least)
    return id_of(rows, columns, ",".join(map(str, cells)).encode())


def id_of(rows: int, columns: int, cells: bytes) -> str:
    return hashlib.sha256(b"%dx%d:%s" % (rows, columns, cells)).hexdigest()[:32]


def _renamed(flat: list[int | None], order: Sequence[int]) -> list[int]:
    cells = [flat[index] for index in order]
    appearances = dict.fromkeys(cells)
    appearances.pop(None, None)
    names: dict[int | None, int] = dict(zip(appearances, count(1)))
    names[None] = 0
    return [names[number] for number in cells]


@lru_cache(maxsize=32)
def reading_orders(rows: int, columns: int) -> list[tuple[int, ...]]:
    """The order in which each symmetry reads the cells, for those that leave no more rows than columns."""
    orders = []
    for down in (range(rows), range(rows)[::-1]):
        for across in (range(columns), range(columns)[::-1]):
            if rows <= columns:
                orders.append(tuple(row * columns + column for row in down for column in across))
            if columns <= rows:
                orders.append(tuple(row * columns + column for column in across for row in down))
    return sorted(orders)
