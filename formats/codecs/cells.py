"""From the sides and the run of cells in a link or a game ID to its grid."""

from ...solver import Grid, InputError
from ...solver.grid import MAX_SIDE


def checked_side(digits: str) -> int:
    """A side that an input claims, refused before anything of that size is built."""
    if not (digits.isascii() and digits.isdigit() and len(digits) < 9 and 1 <= int(digits) <= MAX_SIDE):
        raise InputError(f"a side must be from 1 to {MAX_SIDE}, not {digits[:20]!r}")
    return int(digits)


def in_rows(cells: list[int | None], rows: int, columns: int) -> Grid:
    if len(cells) != rows * columns:
        raise InputError(f"{rows} rows of {columns} need {rows * columns} cells, but there are {len(cells)}")
    return Grid([cells[start : start + columns] for start in range(0, len(cells), columns)])


def number_name(number: int | None) -> str:
    return "blank" if number is None else str(number)
