"""A setter's wish: numbers that are given, marks that the answer must have, and a symmetry of the answer."""

import os
from typing import Any

from ...solver import Grid, InputError
from ...solver.grid import as_grid
from ...solver.marks import checked_marks

SYMMETRIES = ("half-turn", "quarter-turn", "mirror")


def given_grid(name: str, value: Any) -> Any:
    """From rows of numbers. A file or a link is left for a job to read."""
    if isinstance(value, str | os.PathLike):
        return value
    grid = as_grid(value)
    if not any(None in row for row in grid):
        raise InputError(
            f"`{name}` has no blank to fill; write '.' for each, or mend a whole grid with `hitori repair`"
        )
    return grid


def wished_marks(name: str, value: Any) -> Any:
    """From one string a row. A file is left for a job to read."""
    if isinstance(value, str | os.PathLike):
        return value
    if not (isinstance(value, list | tuple) and value and isinstance(value[0], str) and value[0]):
        raise InputError(f"`{name}` must be a file, or a list of strings such as '#..?', one for each row")
    return checked_marks(Grid([[None] * len(value[0])] * len(value)), value, f"`{name}`")


def image_of(cell: int, size: tuple[int, int], symmetry: str | None) -> int:
    """Where the symmetry takes a cell, by row-major index. The mirror swaps left and right."""
    (row, column), (rows, columns) = divmod(cell, size[1]), size
    if symmetry == "half-turn":
        return rows * columns - 1 - cell
    if symmetry == "quarter-turn":
        return column * columns + rows - 1 - row
    return row * columns + columns - 1 - column if symmetry == "mirror" else cell
