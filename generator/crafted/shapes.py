"""Inventing a motif. The eye is caught by symmetry, by shapes in one number, and by lattices with a cell between."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from random import Random

from ...model.motif import Marks, links_of, marks_of, size_of, spelled
from ...solver.grid import Cell, distance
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
_TWO_LETTERS = 0.2
_LEAST_LINKS, _MOST_CELLS = 4, 13
_SHARE = 0.45  # of the frame's cells
_FAR_TWINS = 0.01  # the odds of a shape in which no cell has a near twin


def invent(size: tuple[int, int], random: Random, in_a_line: int) -> str:
    """A shape for a grid of that size: some cells, with their images under a symmetry."""
    frames = {frame: odds for frame, odds in _FRAMES.items() if 2 * frame[0] <= min(size)}
    most = min(_MOST_CELLS, size[0] * size[1] * 0.15)
    while True:
        frame, letters = weighted(frames, random), "ab" if random.random() < _TWO_LETTERS else "a"
        orbits = _orbits(frame, weighted(_OF_A_SQUARE if frame[0] == frame[1] else _SYMMETRIES, random))
        for _ in range(8):
            parts = tuple((orbit, pick(letters, random)) for orbit in orbits if random.random() < _SHARE)
            motif = sum(len(orbit) for orbit, _ in parts) <= most and _shape(parts, frame)
            if motif and _most_in_a_line(motif) >= in_a_line and random.random() < _FAR_TWINS ** _far_share(motif):
                return motif


@lru_cache(maxsize=4096)
def _most_in_a_line(motif: str) -> int:
    return max(Counter((axis, mark[axis], mark[2]) for mark in marks_of(motif) for axis in (0, 1)).values())


@lru_cache(maxsize=4096)
def _far_share(motif: str) -> float:
    """Of its cells, those with no twin within two cells. Such twins are hard to see, and slow the solve."""
    near = {cell for link in links_of(marks_of(motif)) if distance(*link) <= 2 for cell in link}
    far = {cell for link in links_of(marks_of(motif)) if distance(*link) == 3 for cell in link}
    return 1 - (len(near) - len(far) / 2) / len(marks_of(motif))


@cache
def _orbits(frame: tuple[int, int], folds: tuple[Fold, ...]) -> list[frozenset[Cell]]:
    """The sets of cells that a symmetry takes into each other."""
    orbits: dict[frozenset[Cell], None] = {}
    for row in range(frame[0]):
        for column in range(frame[1]):
            cells = [(row, column)]
            for cell in cells:
                cells += [image for fold in folds if (image := fold(*cell, frame[0] - 1, frame[1] - 1)) not in cells]
            orbits[frozenset(cells)] = None
    return list(orbits)


@lru_cache(maxsize=1 << 14)
def _shape(parts: tuple[tuple[frozenset[Cell], str], ...], frame: tuple[int, int]) -> str | None:
    marks: Marks = tuple(sorted((r, c, letter) for orbit, letter in parts for r, c in orbit))
    if not frame[0] * frame[1] / 3 <= len(marks) <= _MOST_CELLS or len({mark[:2] for mark in marks}) < len(marks):
        return None
    links = links_of(marks)
    if len(links) < _LEAST_LINKS or len({cell for link in links for cell in link}) < len(marks):
        return None
    if not _hangs_together(marks) or _has_a_pair_with_a_third(links):
        return None
    motif = spelled(marks)
    return motif if size_of(motif) == frame else None


def _hangs_together(marks: Marks) -> bool:
    """Whether each cell is reached from the others by a step to a side or a corner, or over one cell along a line."""
    cells = [mark[:2] for mark in marks]
    reached = cells[:1]
    for row, column in reached:
        reached += [(r, c) for r, c in cells if (r, c) not in reached and abs(r - row) + abs(c - column) <= 2]
    return len(reached) == len(cells)


def _has_a_pair_with_a_third(links: list[tuple[Cell, Cell]]) -> bool:
    """Routine would shade that third at once, in every copy."""
    pairs = [(one, other) for one, other in links if abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1]
    return any(
        {one, third} in map(set, links) and {other, third} in map(set, links)
        for one, other in pairs
        for link in links
        for third in link
    )
