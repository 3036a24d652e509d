"""Walls in plain Python, for CP-SAT's verdicts and for explanations. It shares no code with the kernel.

A closed wall is a set of cells that cannot all be shaded: they form a loop, or a path from the border to the border,
and so would cut the whites in two.
"""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product

from .grid import Cell, Grid
from .rules import cells_in, regions

BORDER: Cell = (-1, -1)


@lru_cache(maxsize=16)
def corner_links(rows: int, columns: int) -> dict[Cell, list[Cell]]:
    """For each cell, where a wall through it can go on: diagonal cells, and the border."""
    links = {}
    for row, column in product(range(rows), range(columns)):
        diagonal = product((row - 1, row + 1), (column - 1, column + 1))
        found = links[row, column] = [(r, c) for r, c in diagonal if 0 <= r < rows and 0 <= c < columns]
        if len(found) < 4:
            found.append(BORDER)
        if min(rows, columns) == 1 and (0 < row + column < rows * columns - 1 or rows == columns):
            found.append(BORDER)  # the cell spans the grid by itself
    return links


class Walls:
    """Shaded cells that close no wall. Each wall is a tree, and the border is the root of its own."""

    def __init__(self, grid: Grid, shaded: Iterable[Cell] = ()) -> None:
        self._links = corner_links(grid.rows, grid.columns)
        self._parent: dict[Cell, Cell | None] = {BORDER: None}
        for cell in shaded:
            self.add(cell)

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._parent

    def add(self, cell: Cell) -> None:
        self._parent[cell] = None
        for end in self._ends(cell):
            path = self._to_root(end)
            if path[-1] == BORDER:
                self._hang(self._to_root(cell), end)
            else:
                self._hang(path, cell)

    def remove(self, cell: Cell) -> None:
        del self._parent[cell]
        for end in self._ends(cell):
            if self._parent[end] == cell:
                self._parent[end] = None

    def closed_by(self, cell: Cell) -> list[tuple[Cell, ...]]:
        """The other cells of each wall that shading `cell` would close, in order along it. The shortest is first."""
        ends = self._ends(cell)
        if len(ends) < 2:
            return []
        pairs = combinations(map(self._to_root, ends), 2)
        return sorted([_joined(one, other) for one, other in pairs if one[-1] == other[-1]], key=len)

    def beside(self, cell: Cell) -> list[Cell]:
        """The shaded cells that share a side with `cell`."""
        row, column = cell
        around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [side for side in around if side in self._parent]

    def free(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells that could be shaded too, each on its own."""
        return [cell for cell in cells if not (cell in self or self.beside(cell) or self.closed_by(cell))]

    def _ends(self, cell: Cell) -> list[Cell]:
        return [end for end in self._links[cell] if end in self._parent]

    def _to_root(self, cell: Cell) -> list[Cell]:
        path = [cell]
        while above := self._parent[path[-1]]:
            path.append(above)
        return path

    def _hang(self, path: list[Cell], under: Cell) -> None:
        """Turn a tree so that the first cell of a path to its root is on top."""
        for cell in path:
            self._parent[cell], under = under, cell


def _joined(one: list[Cell], other: list[Cell]) -> tuple[Cell, ...]:
    """The way from the start of one path to that of the other, where both end at one root. It leaves out the border."""
    shared = bisect(range(min(len(one), len(other))), False, key=lambda depth: one[~depth] != other[~depth])
    return (*one[: len(one) - shared + (one[-shared] != BORDER)], *reversed(other[:-shared]))


def behind(grid: Grid, wall: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """The cells that a closed wall, on its own, cuts off from the larger part of the grid."""
    return _behind(grid.rows, grid.columns, wall)


@lru_cache(maxsize=256)
def _behind(rows: int, columns: int, wall: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return cells_in(sum(regions(rows, columns, wall)[1:]), columns)
