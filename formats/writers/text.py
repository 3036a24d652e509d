"""Writing grids as text, CSV and TSV, so that the reader gets the same grids back."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...solver import Grid, InputError
from ..readers.sources import parse
from ..values import one_line


def plain_chunks(grids: Iterable[tuple[Grid, str | None]], separator: str, count: int) -> Iterator[str]:
    """Each grid under its title. A lone grid gets no size line unless it would be misread without one."""
    for index, (grid, title) in enumerate(grids):
        rows = _rows(grid, separator)
        size = "" if count == 1 and _reads_back(rows, grid) else grid.size + "\n"
        yield ("\n" if index else "") + (_comment(title, separator) if title else "") + size + rows


def _rows(grid: Grid, separator: str) -> str:
    if separator == " ":
        return f"{grid}\n"
    return "".join(separator.join("." if n is None else str(n) for n in row) + "\n" for row in grid.numbers)


def _reads_back(rows: str, grid: Grid) -> bool:
    with suppress(InputError):
        return parse(rows) == [grid]
    return False


def _comment(title: str, separator: str) -> str:
    """In a table it is one quoted comment: no spreadsheet takes that, or any part of it, for a formula."""
    comment = ("# " if any(map(str.isalpha, title)) else "// ") + one_line(title)  # '# 1 2' would read as a row
    return comment + "\n" if separator == " " else '"' + comment.replace('"', '""') + '"\n'
