"""The last stage of reading typed text and CSV: from the lines of one grid to its numbers."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase

from ...solver import cell_name
from ...solver.grid import MAX_SIDE
from .answers import is_shading
from .cells import BLANKS, cell_value, is_letter, letter_alone, number_in
from .entries import LineError
from .flat import as_lone_line, folded, shape_warning
from .lines import Line

_LAST_HEX_LETTER = 15


def width_of(rows: Sequence[Line]) -> int:
    """The width that most of the rows have."""
    return Counter(map(len, _fields(rows))).most_common(1)[0][0]


def _fields(rows: Sequence[Line], one_column: bool = False) -> list[list[str]]:
    """The cells of each row as text, without the columns that are empty all the way down."""
    if not one_column and not any(row.separated for row in rows):
        return [list(row.text) for row in rows]
    rows = [row._replace(fields=tuple(row.text)) if _is_row_of_dots(row) else row for row in rows]
    used = sorted({index for row in rows for index, field in enumerate(row.fields) if field})
    if len({len(row.fields) for row in rows}) == 1:
        return [[row.fields[index] for index in used] for row in rows]
    # Rows of unequal length come from no spreadsheet, so a separator at either end stands for no cell.
    return ["\0".join(row.fields).strip("\0").split("\0") for row in rows]


def _is_row_of_dots(row: Line) -> bool:
    """Blanks need no spaces between them. Three dots may stand for rows that were left out."""
    return len(row.text) > 3 and not row.text.strip(".")


def numbers_of(rows: Sequence[Line], size: tuple[int, int] | None) -> tuple[list[list[int | None]], str | None]:
    """The grid, and a warning if its shape was in doubt, or an empty field was taken for a blank."""
    table = _fields(rows, one_column=size == (len(rows), 1))
    lines = [row.number for row in rows]
    is_one_run = len(table) == 1 or (len(table) > 4 and max(map(len, table)) == 1)
    run = [field for row in table for field in row] if is_one_run else []
    if whole := folded(run, size) if size else as_lone_line(run):
        table, lines = whole, lines[:1] * len(whole)
    if len(table) > 2 and len(table[0]) == len(table[1]) - 1 and _are_labels(table[0], [row[0] for row in table[1:]]):
        table[0].insert(0, "")  # headings that are lined up by spaces have no field in their corner
    _check_shape(table, lines)
    if size is None and min(len(table), len(table[0])) > 3 and is_shading(table):
        raise LineError(lines[0], "this grid holds only 0 and 1, so it looks like an answer, not a puzzle")
    if size is None and not whole:
        table, lines = _without_labels(table, lines)
        _check_columns(rows, table)
    letter = letter_alone if _is_in_letters(table, lines) else partial(int, base=36)
    numbers = [
        [letter(field) if is_letter(field) else cell_value(line, field) for field in row]
        for line, row in zip(lines, table, strict=True)
    ]
    empty = [cell_name((r, c)) for r, row in enumerate(table) for c, field in enumerate(row) if not field]
    listed = ", ".join(empty[:5]) + (", ..." if len(empty) > 5 else "")
    shape = None if size else shape_warning(len(table), len(table[0]), was_folded=bool(whole))
    return numbers, f"read as blank, because nothing is there: {listed}" if empty else shape


def _check_shape(table: list[list[str]], lines: list[int]) -> None:
    widths = Counter(map(len, table))
    width = max(widths, key=lambda width: (widths[width], width))
    for line, row in zip(lines, table, strict=True):
        if len(row) > MAX_SIDE:
            raise LineError(line, f"this row has more than {MAX_SIDE} cells")
        if len(row) != width:
            raise LineError(line, f"this row has {len(row)} cells, but the others have {width}")
    if len(table) > MAX_SIDE:
        raise LineError(lines[MAX_SIDE], f"the grid has more than {MAX_SIDE} rows")


def _counts_up(labels: list[str]) -> bool:
    return any(labels == [str(n) for n in range(first, first + len(labels))] for first in (0, 1))


def _spells_alphabet(labels: list[str]) -> bool:
    return len(labels) > 1 and [label.lower() for label in labels] == list(ascii_lowercase[: len(labels)])


def _are_labels(top: list[str], side: list[str]) -> bool:
    return all(len(labels) > 2 and (_counts_up(labels) or _spells_alphabet(labels)) for labels in (top, side))


def _check_columns(rows: Sequence[Line], table: list[list[str]]) -> None:
    """A mark that stands only in whole columns is punctuation; an empty column may part two puzzles."""
    columns = [set(column) for column in zip(*table, strict=True)]
    for index, column in enumerate(columns, 1):
        if len(table) > 2 and column <= BLANKS and not any(column & other for other in columns if other - BLANKS):
            advice = "delete it" if rows[0].separated else "part the cells with spaces"
            raise LineError(
                rows[0].number,
                f"column {index} holds only {min(column)!r}, which stands for a blank; {advice}, "
                f"or put the line {len(table)}x{len(table[0])} above the grid if they are blanks",
            )
    used = "".join("x" if any(fields) else " " for fields in zip(*(row.fields for row in rows), strict=False))
    if len(table[0]) > len(table) and sum(len(part) > 1 for part in used.split()) > 1:
        raise LineError(rows[0].number, "an empty column parts this table; put one puzzle below the other")


def _without_labels(table: list[list[str]], lines: list[int]) -> tuple[list[list[str]], list[int]]:
    """Drop the headings of rows and columns where they cannot be anything else, and refuse where they can."""
    top, side = table[0], [row[0] for row in table]
    if len(table) > 2 and not top[0] and _are_labels(top[1:], side[1:]):
        return [row[1:] for row in table[1:]], lines[1:]
    if len(table) > 1 and _spells_alphabet(top) and not any(is_letter(f) for row in table[1:] for f in row):
        table, lines = table[1:], lines[1:]
        top, side = table[0], side[1:]
    if _spells_alphabet(side) and len(top) > 1 and not any(is_letter(f) for row in table for f in row[1:]):
        return [row[1:] for row in table], lines
    for labels, other, name in ((top, side, "row"), (side, top, "column")):
        if len(labels) >= 4 and len(other) == len(labels) + 1 and (_counts_up(labels) or _spells_alphabet(labels)):
            raise LineError(
                lines[0],
                f"the first {name} counts up, so it may be headings; delete it, "
                f"or put the line {len(side)}x{len(top)} above the grid to keep it",
            )
    return table, lines


def _is_in_letters(table: list[list[str]], lines: list[int]) -> bool:
    """Whether it has letters alone. Among digits, 'a' is 10.

    A lone 'x' or 'O' is a slip, not 33 or 24; and no one writes both 'a' and '10'.
    """
    letters = [(line, field) for line, row in zip(lines, table, strict=True) for field in row if is_letter(field)]
    if not letters:
        return False
    long_numbers = any((number_in(field) or 0) > 9 for row in table for field in row)
    largest = max(len(table), len(table[0]), _LAST_HEX_LETTER)
    values = {int(field, 36) for _, field in letters}
    if all(is_letter(field) or field in BLANKS or not field for row in table for field in row):
        if len(values) < 3 and max(letter_alone(field) for _, field in letters) > max(len(table), len(table[0])):
            raise LineError(lines[0], f"{letters[0][1]!r} is not a number; this looks like an answer, not a puzzle")
        return True
    in_earnest = len(values) > 2 and min(values) <= _LAST_HEX_LETTER and len(table) * len(table[0]) < 4 * len(values)
    for line, field in letters:
        if long_numbers or (int(field, 36) > largest and not in_earnest):
            raise LineError(line, f"{field!r} is not a number; if it stands for {int(field, 36)}, write that")
    return False
