"""Files of marks: one line a row, with '#' or 'X' shaded, '.' or 'O' white, and '?' undecided.

They give a player's position, a wished shading, or the cells that a repair must keep.
"""

import re
from contextlib import suppress
from itertools import islice

from ...model.paths import PathLike
from ...solver import Cell, Grid, InputError, cell_name
from ...solver.grid import MAX_SIDE, GridLike, as_grid
from ...solver.marks import SHADED, UNDECIDED, WHITE, Marks, marked
from ..codecs.cells import number_name
from .entries import Entry
from .sheets import small_text
from .sources import read, read_text

_SEPARATORS = re.compile(r"[\s,;|\"'`\[\]\u200b]+")
_NEXT_STRING = re.compile(r'"\s*,\s*"')
_WORD = re.compile(r"[^\W\d_]{3}")
_WHITE = "Oo+"
_MARKS = "#Xx.?" + _WHITE
_OF_A_POSITION = "use '#' or 'X' shaded, '.' or 'O' white, and '?' undecided"
_OF_KEEP = "in the file of `keep`, use '#' for a cell that stays and '.' for one that may change"
_PLAIN = str.maketrans("Xx", "##")
_BESIDE_WHITE = str.maketrans("Xx.Oo+", "##?...")  # where white has a mark of its own, '.' is an empty cell


class _HoldsAPuzzle(InputError):
    """A file that should hold marks has numbers, and no marks."""


def read_marks(path: PathLike, grid: GridLike) -> Marks:
    """The position in a file, which must fit `grid`. Separators, quotes, empty rows and a title are allowed.

    The file may also be this puzzle as pzprv3 or PencilBox, saved with its marks.
    """
    return read_any_marks(path, as_grid(grid))


def read_any_marks(path: PathLike, grid: Grid | None = None) -> Marks:
    """For a grid that is yet to be made, the first row sets the width."""
    name, content = small_text(path)
    try:
        return _marks_in(name, content, grid, _OF_A_POSITION)
    except InputError:
        if not (puzzle := _puzzle_in(content)):
            raise
    if not puzzle.marks:
        raise _HoldsAPuzzle(f"{name} holds a puzzle, not marks")
    if grid and puzzle.grid != grid:
        raise InputError(f"{name} holds the marks of another puzzle")
    return puzzle.marks


def holds_only_a_puzzle(path: PathLike) -> bool:
    try:
        read_any_marks(path)
    except InputError as error:
        return isinstance(error, _HoldsAPuzzle)
    return False


def has_numbers(entry: Entry) -> bool:
    """Marks may pass for a grid of blanks, or of 0 and 1."""
    return len({number for row in entry.grid or () for number in row} - {None, 0}) > 1


def kept_cells(path: PathLike, grid: Grid) -> list[Cell]:
    """In a file that uses '?', as that of `shading` does, only those cells are free."""
    try:
        marks = _marks_in(*small_text(path), grid, _OF_KEEP)
    except InputError:
        if cells := _given_cells(path, grid):
            return cells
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
            own = number_name(grid[cell])
            raise InputError(f"{path} keeps {given[cell]} at {cell_name(cell)}, but the puzzle has {own}")
    return cells


def _puzzle_in(content: str) -> Entry | None:
    with suppress(InputError):
        return next(filter(has_numbers, islice(read_text("", content), 1)), None)
    return None


def _marks_in(name: str, content: str, grid: Grid | None, advice: str) -> Marks:
    height, width = (grid.rows, grid.columns) if grid else (None, None)
    is_json = content.lstrip().startswith("[")
    rows: list[str] = []
    for number, line in enumerate(content.replace("…", "...").split("\n"), 1):
        for part in _NEXT_STRING.split(line) if is_json else [line]:
            row = _SEPARATORS.sub("", part)
            if row and not (_WORD.search(row) and row.strip(_MARKS) and len(rows) in (0, height)):
                place, width = f"{name}, line {number}", width or len(row)
                if stray := row.strip(_MARKS):
                    raise InputError(f"{place}: {stray[0]!r} is not a mark; {advice}")
                _check_row(row, len(rows), height, width, place)
                rows.append(row)
    if len(rows) < (height or 1):
        raise InputError(f"{name} has {len(rows)} rows of marks" + (f", but the grid has {height}" if height else ""))
    meanings = _BESIDE_WHITE if set(_WHITE) & set("".join(rows)) else _PLAIN
    return tuple(row.translate(meanings) for row in rows)


def _check_row(row: str, index: int, height: int | None, width: int, place: str) -> None:
    if len(row) != width:
        raise InputError(f"{place}: this row has {len(row)} marks, but the grid is {width} wide")
    if index == height:
        raise InputError(f"{place}: the grid has only {height} rows")
    if max(index + 1, width) > MAX_SIDE:
        raise InputError(f"{place}: a grid has at most {MAX_SIDE} rows and {MAX_SIDE} columns")
