"""The third rule as a single-commodity flow: the first domino sends one unit to each of the others, through whites.

The grid is tiled with dominoes. Of two neighbours one is white, so every domino holds whites, and they are connected:
the whites are one region exactly when such a flow exists.

Conservation is built in. Any flow that meets the demands is one fixed flow plus a *whirl* of some strength round each
inner corner of the grid, so the whirls are the only unknowns. A barred side then fixes the difference of two whirls,
and a closed wall is a cycle of differences that does not add up, which CP-SAT sees at once. With an unknown for each
side, it takes minutes to refute a long wall.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..grid import Grid, neighbours

Side = tuple[int, int]  # the two cells that share it, in the direction of the flow
Corner = tuple[int, int]  # the row and column of the cell to its lower right


class Channel(NamedTuple):
    """Where two tiles touch. It carries `fixed` plus its whirls, and nothing if all cells of a bar are shaded."""

    fixed: int
    whirls: dict[Corner, int]  # 1 or -1, by the way that each turns
    bars: list[tuple[int, ...]]


def side_links(rows: int, columns: int) -> list[list[int]]:
    """For each cell, those that share a side with it. A cell is its row-major index here."""
    grid = Grid([[None] * columns] * rows)
    return [[row * columns + column for row, column in neighbours(grid, cell)] for cell in grid.cells()]


def strongest_whirl(rows: int, columns: int) -> int:
    """A flow along a tree differs from the fixed one by `rows * columns` at most, on each side down to a corner."""
    return rows * columns * rows


def lone_cell(rows: int, columns: int) -> int | None:
    """The cell that no domino covers, if both sides are odd. Flow may pass through it, but it takes none."""
    return rows * columns - 1 if rows % 2 and columns % 2 else None


def channels(rows: int, columns: int) -> Iterator[Channel]:
    tiles = _tiles(rows, columns)
    fixed = _fixed_flow(rows, columns, {tile[0] for tile in tiles if len(tile) == 2})
    for sides in _shared_sides(tiles, side_links(rows, columns)):
        whirls: Counter[Corner] = Counter()
        for side in sides:
            whirls.update(_whirls_across(side, columns))
        inner = {(r, c): turn for (r, c), turn in whirls.items() if turn and 0 < r < rows and 0 < c < columns}
        yield Channel(sum(fixed[side] for side in sides), inner, _bars(sides))


def _tiles(rows: int, columns: int) -> list[range]:
    """Dominoes along the rows, then down an odd last column."""
    cells = rows * columns
    lines = [range(start, start + columns - columns % 2) for start in range(0, cells, columns)]
    lines += [range(columns - 1, cells, columns)] * (columns % 2)
    return [line[place : place + 2] for line in lines for place in range(0, len(line), 2)]


def _shared_sides(tiles: list[range], neighbours: list[list[int]]) -> list[list[Side]]:
    """For each two tiles that touch, their one or two common sides."""
    tile_of = {cell: index for index, tile in enumerate(tiles) for cell in tile}
    shared: dict[tuple[int, int], list[Side]] = {}
    for cell, around in enumerate(neighbours):
        for other in around:
            if cell < other and tile_of[cell] != tile_of[other]:
                shared.setdefault((tile_of[cell], tile_of[other]), []).append((cell, other))
    return list(shared.values())


def _fixed_flow(rows: int, columns: int, takers: set[int]) -> Counter[Side]:
    """One unit to each taker: down the first column, then along its row."""
    flow: Counter[Side] = Counter()
    onward: Counter[int] = Counter()
    for cell in range(rows * columns - 1, 0, -1):
        before = cell - 1 if cell % columns else cell - columns
        flow[before, cell] = onward[cell] + (cell in takers)
        onward[before] += flow[before, cell]
    return flow


def _whirls_across(side: Side, columns: int) -> dict[Corner, int]:
    """A whirl runs clockwise through the four cells round its corner."""
    row, column = divmod(side[1], columns)
    if side[1] - side[0] == columns:
        return {(row, column): 1, (row, column + 1): -1}
    return {(row + 1, column): 1, (row, column): -1}


def _bars(sides: list[Side]) -> list[tuple[int, ...]]:
    """Either cell bars one side; it takes a diagonal to bar two."""
    if len(sides) == 1:
        return [(cell,) for cell in sides[0]]
    (a, b), (c, d) = sides
    return [(a, d), (b, c)]
