"""Positions and solutions: one string a row, with '#' shaded, '.' white and '?' undecided."""

from collections.abc import Iterable, Sequence

from .errors import InputError, quoted
from .grid import Cell, Grid, cell_name

Marks = tuple[str, ...]

SHADED = "#"
WHITE = "."
UNDECIDED = "?"
GIVEN = "given"  # no mark, but what else a setter may wish of a cell: its number


def checked_marks(grid: Grid, marks: Sequence[str], what: str = "the marks") -> Marks:
    """`marks` as a tuple, once they are known to fit `grid`."""
    if not isinstance(marks, list | tuple) or not all(isinstance(row, str) for row in marks):
        raise InputError(f"{what} must be a list of strings such as '#..?', one for each row")
    if len(marks) != grid.rows:
        raise InputError(f"there are {len(marks)} rows in {what}, but {grid.rows} in the grid")
    for row, line in enumerate(marks):
        if len(line) != grid.columns:
            raise InputError(f"row {row + 1} of {what} has {len(line)} cells, but the grid has {grid.columns}")
        if line.strip(SHADED + WHITE + UNDECIDED):
            column = len(line) - len(line.lstrip(SHADED + WHITE + UNDECIDED))
            raise InputError(
                f"{cell_name((row, column))} of {what} is {quoted(line[column])}; "
                "use '#' for shaded, '.' for white and '?' for undecided"
            )
    return tuple(marks)


def marked(marks: Sequence[str], state: str) -> list[Cell]:
    """The cells in one state, row by row."""
    return [(r, c) for r, line in enumerate(marks) for c, mark in enumerate(line) if mark == state]


def shading(grid: Grid, shaded: Iterable[Cell]) -> Marks:
    """The full position in which exactly these cells are shaded."""
    return with_marks((WHITE * grid.columns,) * grid.rows, shaded, ())


def undecided(grid: Grid) -> Marks:
    return (UNDECIDED * grid.columns,) * grid.rows


def with_marks(marks: Marks, shaded: Iterable[Cell], white: Iterable[Cell], erased: Iterable[Cell] = ()) -> Marks:
    """The position after these decisions."""
    rows = [list(row) for row in marks]
    for cells, state in ((shaded, SHADED), (white, WHITE), (erased, UNDECIDED)):
        for row, column in cells:
            rows[row][column] = state
    return tuple(map("".join, rows))
