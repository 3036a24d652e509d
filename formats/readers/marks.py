"""A player's position: one line a row, with '#' shaded, '.' white and '?' undecided."""

import re

from ...solver import Grid, InputError
from ...solver.grid import GridLike, as_grid
from ...solver.marks import Marks
from ..files import PathLike
from .encoding import read_small_text

_SEPARATORS = re.compile(r"[\s,;|\"'\[\]\u200b]+")
_NEXT_STRING = re.compile(r'"\s*,\s*"')
_WORD = re.compile(r"[^\W\d_]{3}")


def read_marks(path: PathLike, grid: GridLike) -> Marks:
    """The position in a file, which must fit `grid`. Separators, quotes, empty rows and a title are allowed."""
    grid = as_grid(grid)
    name = "standard input" if path == "-" else path
    content = read_small_text(path).replace("…", "...")
    is_json = content.lstrip().startswith("[")
    rows: list[str] = []
    for number, line in enumerate(content.split("\n"), 1):
        for part in _NEXT_STRING.split(line) if is_json else [line]:
            row = _SEPARATORS.sub("", part)
            if row and not (_WORD.search(row) and (not rows or len(rows) == grid.rows)):
                _check_row(row, grid, len(rows), f"{name}, line {number}")
                rows.append(row)
    if len(rows) < grid.rows:
        raise InputError(f"{name} has {len(rows)} rows of marks, but the grid has {grid.rows}")
    return tuple(rows)


def _check_row(row: str, grid: Grid, index: int, place: str) -> None:
    if stray := row.strip("#.?"):
        raise InputError(f"{place}: {stray[0]!r} is not a mark; use '#' shaded, '.' white and '?' undecided")
    if len(row) != grid.columns:
        raise InputError(f"{place}: this row has {len(row)} marks, but the grid is {grid.columns} wide")
    if index == grid.rows:
        raise InputError(f"{place}: the grid has only {grid.rows} rows")
