"""Inventing a motif. The eye is caught by symmetry, by shapes in one number, and by lattices with a cell between."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from math import comb
from random import Random

from ...model.motif import spelled
from ...solver.grid import Cell
from ..chance import pick, weighted

Fold = Callable[[int, int, int, int], Cell]  # from a cell, and the last row and column of its frame, to its image

_MIRROR: Fold = lambda r, c, bottom, right: (r, right - c)  # noqa: E731
_FLIP: Fold = lambda r, c, bottom, right: (bottom - r, c)  # noqa: E731
_HALF: Fold = lambda r, c, bottom, right: (bottom - r, right - c)  # noqa: E731
_QUARTER: Fold = lambda r, c, bottom, right: (c, bottom - r)  # noqa: E731
_DIAGONAL: Fold = lambda r, c, bottom, right: (c, r)  # noqa: E731
_SYMMETRIES = {(_MIRROR,): 4, (_FLIP,): 4, (_MIRROR, _FLIP): 3, (_HALF,): 1.5}  # with their odds
_OF_A_SQUARE = {
    (_MIRROR,): 5,
    (_MIRROR, _FLIP): 2,
    (_HALF,): 0.2,
    (_QUARTER,): 1.5,
    (_QUARTER, _MIRROR): 1,
    (_DIAGONAL,): 0.7,
    (_DIAGONAL, _HALF): 3,
}
_FRAMES = {(2, 3): 0.1, (2, 4): 0.2, (2, 5): 0.3, (3, 3): 1.5, (3, 4): 4, (4, 4): 8, (3, 5): 5, (4, 5): 4, (5, 5): 8}
_TWO_LETTERS = 0.13
_LEAST_LINKS, _MOST_CELLS = 4, 13
_FAR_TWINS = 0.01  # the odds of a shape in which no cell has a near twin: those are hard to see, and slow the solve
_TRIES = 12  # in one frame. With more, the frames that have few good shapes would crowd a pack

# A set of cells is a whole number, with a bit for each. Rows are so long that no step wraps round into the next.
_ROW = 10
_NEAR, _THREE_APART = (1, 2, _ROW, 2 * _ROW), (3, 3 * _ROW)  # steps along a line
_IN_LINE = *_NEAR, *_THREE_APART, 4, 4 * _ROW


def invent(size: tuple[int, int], random: Random, in_a_line: int) -> str:
    """A shape for a grid of that size: some cells, with their images under a symmetry."""
    frames = {frame: odds for frame, odds in _FRAMES.items() if 2 * frame[0] <= min(size)}
    most = min(_MOST_CELLS, size[0] * size[1] * 0.15)
    while True:
        frame, has_two = weighted(frames, random), random.random() < _TWO_LETTERS
        unions = _unions(frame, weighted(_OF_A_SQUARE if frame[0] == frame[1] else _SYMMETRIES, random))
        for _ in range(_TRIES):
            cells = pick(unions, random)
            if frame[0] * frame[1] / 3 <= cells.bit_count() <= most:
                second = cells & pick(unions, random) if has_two else 0
                motif, odds, longest = _shape(cells ^ second, second, frame)
                if longest >= in_a_line and random.random() < odds:
                    return motif


@cache
def _unions(frame: tuple[int, int], folds: tuple[Fold, ...]) -> list[int]:
    """All the sets of cells that a symmetry takes into themselves."""
    orbits: set[int] = set()
    for start in product(range(frame[0]), range(frame[1])):
        cells: list[Cell] = [start]
        for cell in cells:
            cells += [image for fold in folds if (image := fold(*cell, frame[0] - 1, frame[1] - 1)) not in cells]
        orbits.add(sum({1 << row * _ROW + column for row, column in cells}))
    unions = [0]
    for orbit in sorted(orbits):
        unions += [union | orbit for union in unions]
    return unions


@lru_cache(maxsize=1 << 14)
def _shape(first: int, second: int, frame: tuple[int, int]) -> tuple[str, float, int]:
    """Of the cells of two letters: its spelling, its odds, and the most twins in a line; or none of those."""
    cells = first | second
    linked, near, far = (
        first & _reach(first, steps) | second & _reach(second, steps) for steps in (_IN_LINE, _NEAR, _THREE_APART)
    )
    if linked != cells or not _hangs_together(cells):
        return "", 0, 0
    marks = tuple(
        (*divmod(bit, _ROW), "ab"[second >> bit & 1]) for bit in range(cells.bit_length()) if cells >> bit & 1
    )
    rows = spelled(marks).split("/")
    lines = [
        (line.count(one), 2 * one in line) for line in (*rows, *map("".join, zip(*rows, strict=True))) for one in "ab"
    ]
    is_routine = any(twins > 2 and has_a_pair for twins, has_a_pair in lines)  # the third is shaded at once
    if is_routine or sum(comb(twins, 2) for twins, _ in lines) < _LEAST_LINKS or (len(rows), len(rows[0])) != frame:
        return "", 0, 0
    return "/".join(rows), _FAR_TWINS ** (1 - (near.bit_count() - far.bit_count() / 2) / len(marks)), max(lines)[0]


def _reach(cells: int, steps: tuple[int, ...]) -> int:
    reached = 0
    for step in steps:
        reached |= cells << step | cells >> step
    return reached


def _hangs_together(cells: int) -> bool:
    """Whether each cell is reached from the others by a step to a side or a corner, or over one cell along a line."""
    reached = cells & -cells
    while (more := reached | cells & _reach(reached, (*_NEAR, _ROW - 1, _ROW + 1))) != reached:
        reached = more
    return reached == cells
