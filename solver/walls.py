"""Closed walls, found in plain Python. The CP-SAT proof uses this, and shares no code with the kernel.

A cell is its row-major index here. A closed wall is a set of cells that cannot all be shaded: they form a
loop, or a path from the border to the border, and so would cut the whites in two.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations

BORDER = -1


@lru_cache(maxsize=16)
def corner_links(rows: int, columns: int) -> list[list[int]]:
    """For each cell, where a wall through it can go on: diagonal cells, and the border."""
    links = []
    for cell in range(rows * columns):
        row, column = divmod(cell, columns)
        diagonal = [(row + down, column + right) for down in (-1, 1) for right in (-1, 1)]
        found = [r * columns + c for r, c in diagonal if 0 <= r < rows and 0 <= c < columns]
        if len(found) < 4:
            found.append(BORDER)
        if min(rows, columns) == 1 and (0 < cell < rows * columns - 1 or rows == columns):
            found.append(BORDER)  # the cell spans the grid by itself
        links.append(found)
    return links


@lru_cache(maxsize=16)
def side_links(rows: int, columns: int) -> list[list[int]]:
    """For each cell, the cells that share a side with it."""
    return [
        [
            r * columns + c
            for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= r < rows and 0 <= c < columns
        ]
        for row in range(rows)
        for column in range(columns)
    ]


class Walls:
    """A spanning forest of the walls of a shading in which no shaded cells share a side."""

    def __init__(self, rows: int, columns: int, shaded: Collection[int]) -> None:
        self._links = corner_links(rows, columns)
        self._sides = side_links(rows, columns)
        self._shaded = set(shaded)
        self._parent = {BORDER: BORDER}
        self._depth = {BORDER: 0}
        self._root = {BORDER: BORDER}
        cells = sorted(self._shaded)
        on_border = [cell for cell in cells if BORDER in self._links[cell]]
        self._grow(BORDER, on_border)
        for cell in cells:
            if cell not in self._parent:
                self._parent[cell], self._depth[cell], self._root[cell] = cell, 0, cell
                self._grow(cell, self._links[cell])

    def _grow(self, root: int, first_links: list[int]) -> None:
        queue = [root]
        for cell in queue:
            for other in first_links if cell == root else self._links[cell]:
                if other in self._shaded and other not in self._parent:
                    self._parent[other], self._root[other] = cell, root
                    self._depth[other] = self._depth[cell] + 1
                    queue.append(other)

    def _path(self, one: int, other: int) -> list[int]:
        start, end = [], []
        while one != other:
            if self._depth[one] >= self._depth[other]:
                start.append(one)
                one = self._parent[one]
            else:
                end.append(other)
                other = self._parent[other]
        return [cell for cell in (*start, one, *reversed(end)) if cell != BORDER]

    def closed(self) -> Iterator[list[int]]:
        """Walls that are closed already; there is one exactly when the whites are not one region."""
        for cell in sorted(self._shaded):
            if self._links[cell].count(BORDER) > 1:
                yield [cell]
            for other in self._links[cell]:
                joined = other < cell and other in self._shaded
                if joined and self._parent[cell] != other and self._parent[other] != cell:
                    yield self._path(cell, other)

    def closed_by(self, cell: int) -> list[list[int]]:
        """For each wall that shading `cell` would close, its other cells."""
        ends = [end for end in self._links[cell] if end in self._root]
        return [self._path(a, b) for a, b in combinations(ends, 2) if self._root[a] == self._root[b]]

    def clear_cells(self) -> list[int]:
        """The white cells that have no shaded neighbour."""
        barred = self._shaded.union(*(self._sides[cell] for cell in self._shaded))
        return [cell for cell in range(len(self._sides)) if cell not in barred]
