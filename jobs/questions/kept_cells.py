"""The file that says which cells a repair must keep."""

from itertools import islice

from ...formats.readers.marks import NotAMark, read_bare_marks
from ...formats.reading import read
from ...model.paths import PathLike
from ...solver import Cell, Grid, InputError, cell_name
from ...solver.marks import SHADED, UNDECIDED, WHITE, marked


def kept_cells(path: PathLike, grid: Grid) -> list[Cell]:
    """In a file that uses '?', as that of `shading` does, only those cells are free."""
    try:
        marks = read_bare_marks(path, grid)
    except InputError as error:
        if cells := _given_cells(path, grid):
            return cells
        if isinstance(error, NotAMark):
            meaning = "in the file of `keep`, use '#' for a cell that stays and '.' for one that may change"
            raise InputError(f"{error.cause}; {meaning}") from None
        raise
    return marked(marks, SHADED) + (marked(marks, WHITE) if marked(marks, UNDECIDED) else [])


def _given_cells(path: PathLike, grid: Grid) -> list[Cell]:
    """The cells that are not blank, if the file holds one grid of this size, as that of `given` does."""
    try:
        given, *others = [entry.grid for entry in islice(read(path), 2)]
    except (InputError, ValueError):
        return []
    if others or not given or given.size != grid.size:
        return []
    cells = [cell for cell in given.cells() if given[cell] is not None]
    for cell in cells:
        if given[cell] != grid[cell]:
            raise InputError(f"{path} keeps {given[cell]} at {cell_name(cell)}, but the puzzle has {shown(grid[cell])}")
    return cells


def shown(number: int | None) -> str:
    return "blank" if number is None else str(number)
