"""The last stage of reading typed text and CSV: from the lines of one grid to its entry."""

import re
from string import ascii_lowercase

from ...solver.errors import quoted
from ...solver.grid import MAX_SIDE
from .answers import is_shading
from .blocks import Block, sides
from .cells import BLANKS, Row, check_shape, entry_of, is_cell, is_letter, is_number
from .entries import Entry, LineError, warned
from .flat import are_whole_grids, as_lone_line
from .gaps import HOW_TO_PART
from .lines import Line


def typed_entry(name: str, block: Block, is_alone: bool) -> Entry:
    for size in block.sizes:
        if max(sides(size)) > MAX_SIDE:
            raise LineError(size.number, f"a side must be from 1 to {MAX_SIDE}; if this is a title, start it with #")
        if not block.rows or sorted(sides(size)) != sorted(sides(block.sizes[-1])):
            raise LineError(size.number, f"{quoted(size.text)} is a size, but no grid of that size follows")
    for line in block.inside:
        raise LineError(line.number, f"{_stray(line)} stands inside the grid; {HOW_TO_PART}")
    size, title = sides(block.sizes[-1]) if block.sizes else None, block.title and block.title.text
    is_whole = are_whole_grids(block.table)
    if not (block.fits_its_size or is_whole):
        _check_words(block)
    entry = entry_of(name, _rows(block, size), title, size)
    shape = sorted((entry.grid.rows, entry.grid.columns)) if entry.grid else None
    if size and shape and sorted(size) != shape:
        advice = "mend one of them, or start the line with # if it is a title"
        stated, found = block.sizes[-1], entry.grid and entry.grid.size
        raise LineError(stated.number, f"{quoted(stated.text)} reads as a size, but the grid is {found}; {advice}")
    if entry.grid and entry.grid.rows == 1 and not (is_alone or size or title and entry.grid.columns > 2):
        raise LineError(block.rows[0].number, "this row stands alone; join it to its grid, or put a size line above it")
    if is_whole and not is_alone:  # in a list of such lines, there is no doubt
        return Entry(entry.place, entry.grid, entry.fields, entry.error)
    named = re.search(r"\b(\d{1,3}) ?[x×] ?(\d{1,3})\b", title or "")
    if named and entry.grid and sorted(map(int, named.groups())) != shape:  # a row may be lost
        return warned(entry, f"{entry.place}: the title says {named[0]}, but the grid is {entry.grid.size}")
    return entry


def _stray(line: Line) -> str:
    return quoted(next((field for field in line.filled if not is_cell(field)), line.text))


def _check_words(block: Block) -> None:
    """Words next to a grid may be its first or last row with a slip in it; the grid must not shrink for that."""
    for line in block.words[-1:] + block.below:
        if _is_spoilt_row(line, block):
            raise LineError(line.number, f"{_stray(line)} is not a number; if the line is not a row, start it with #")
    for line in () if block.is_square or block.title else block.below:
        raise LineError(line.number, f"{_stray(line)} is not a row; if it is a note, start it with #")


def _is_spoilt_row(line: Line, block: Block) -> bool:
    width, is_compact = block.width, len(block.rows[0].filled) == 1
    parts = list(line.text.replace(" ", "")) if is_compact else line.filled
    numbers = sum(map(is_number, parts))
    if len(parts) == width == len(block.rows) + 1 and (numbers or is_compact and len(line.filled) == 1):
        return True
    if is_compact:
        return (2 * numbers > len(parts) and abs(len(parts) - width) <= 1) or line.text[: max(3, width - 1)].isdigit()
    return (2 * sum(map(is_cell, parts)) > len(parts) >= width - 1 and numbers > 0) or numbers >= max(3, width - 1)


def _rows(block: Block, size: tuple[int, int] | None) -> list[Row]:
    """A size line says that every row and column is meant. Without one, some may be headings or punctuation."""
    rows = [Row(line.number, cells) for line, cells in zip(block.rows, block.table, strict=True)]
    column = [line.text for line in block.rows if len(line.filled) == 1]
    if size == (len(column), 1):
        return [Row(line.number, [line.text]) for line in block.rows]
    if len(column) == len(rows) > 4 and set(map(len, column)) == {1} and (size or as_lone_line(column)):
        return [Row(rows[0].line, column)]  # a run, with a line for each cell
    if size or len(rows) == 1:
        return rows
    rows = _without_labels(rows)
    if is_shading([row.cells for row in rows], 4):
        raise LineError(rows[0].line, "this grid holds only 0 and 1, so it looks like an answer, not a puzzle")
    _check_columns(block, rows)
    return rows


def _are_labels(cells: list[str], least: int) -> bool:
    runs = (ascii_lowercase, map(str, range(len(cells))), map(str, range(1, len(cells) + 1)))
    return len(cells) >= least and any([cell.lower() for cell in cells] == list(run)[: len(cells)] for run in runs)


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop the headings of rows and columns where they cannot be anything else, and refuse where they can."""
    top, side = rows[0].cells, [row.cells[0] for row in rows]
    inner = [Row(line, cells[1:]) for line, cells in rows]
    has_corner = not top[0] or len(top) == len(inner[1].cells)  # headings lined up by spaces have no field there
    if has_corner and _are_labels(top if top[0] else top[1:], 3) and _are_labels(side[1:], 3):
        return inner[1:]
    check_shape(rows)
    if _are_labels(top, 2) and is_letter(top[0]) and not any(is_letter(c) for row in rows[1:] for c in row.cells):
        return rows[1:]
    if (
        _are_labels(side, 2)
        and is_letter(side[0])
        and top[1:]
        and not any(is_letter(c) for r in inner for c in r.cells)
    ):
        return inner
    for labels, other, name in ((top, side, "row"), (side, top, "column")):
        if _are_labels(labels, 4) and len(other) == len(labels) + 1:
            advice = f"delete it, or put the line {len(side)}x{len(top)} above the grid to keep it"
            raise LineError(rows[0].line, f"the first {name} counts up, so it may be headings; {advice}")
    return rows


def _check_columns(block: Block, rows: list[Row]) -> None:
    """A mark that stands only in whole columns is punctuation; an empty column may part two puzzles."""
    columns = [set(column) for column in zip(*(row.cells for row in rows), strict=False)]
    for index, column in enumerate(columns, 1):
        if len(rows) > 2 and column <= BLANKS and not any(column & other for other in columns if other - BLANKS):
            advice = f"delete it, or put the line {len(rows)}x{len(columns)} above the grid if they are blanks"
            raise LineError(rows[0].line, f"column {index} holds only {min(column)!r}, the sign of a blank; {advice}")
    used = "".join("x" if any(fields) else " " for fields in zip(*(row.fields for row in block.rows), strict=False))
    parted = re.search("(x{2,}) +x{2}", used)
    if parted and (len(columns) > len(rows) or len(set().union(*columns)) <= len(parted[1])):
        cause = f"an empty column, number {parted.end(1) + 1}, parts this table; put one puzzle below the other"
        raise LineError(rows[0].line, cause)
