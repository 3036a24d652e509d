"""The last stage of reading typed text and CSV: from the lines of one grid to its numbers."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from ...solver import cell_name
from ...solver.grid import MAX_SIDE
from .cells import BLANKS, cell_value, is_letter, number_in
from .entries import LineError
from .lines import Line

_LAST_HEX_LETTER = 15


def width_of(rows: Sequence[Line]) -> int:
    """The width that most of the rows have."""
    return Counter(map(len, _fields(rows))).most_common(1)[0][0]


def _fields(rows: Sequence[Line], one_column: bool = False) -> list[list[str]]:
    """The cells of each row as text, without the columns that are empty all the way down."""
    if not one_column and not any(row.separated for row in rows):
        return [list(row.text) for row in rows]
    used = sorted({index for row in rows for index, field in enumerate(row.fields) if field})
    if len({len(row.fields) for row in rows}) == 1:
        return [[row.fields[index] for index in used] for row in rows]
    # Rows of unequal length come from no spreadsheet, so a separator at either end stands for no cell.
    return ["\0".join(row.fields).strip("\0").split("\0") for row in rows]


def numbers_of(rows: Sequence[Line], size: tuple[int, int] | None) -> tuple[list[list[int | None]], str | None]:
    """The grid, and a warning if an empty field was taken for a blank."""
    table = _fields(rows, one_column=size == (len(rows), 1))
    lines = [row.number for row in rows]
    if len(table) > 2 and len(table[0]) == len(table[1]) - 1 and _are_labels(table[0], [row[0] for row in table[1:]]):
        table[0].insert(0, "")  # headings that are lined up by spaces have no field in their corner
    _check_shape(table, lines)
    if size is None:
        table, lines = _without_labels(table, lines)
        _check_columns(rows, table)
    _check_letters(table, lines)
    numbers = [
        [int(field, 36) if is_letter(field) else cell_value(line, field) for field in row]
        for line, row in zip(lines, table, strict=True)
    ]
    empty = [cell_name((r, c)) for r, row in enumerate(table) for c, field in enumerate(row) if not field]
    listed = ", ".join(empty[:5]) + (", ..." if len(empty) > 5 else "")
    return numbers, f"read as blank, because nothing is there: {listed}" if empty else None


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
    """A column of dashes is punctuation, and an empty one in a wide table may part two puzzles."""
    for index, column in enumerate(zip(*table, strict=True), 1):
        if len(table) > 2 and all(field in BLANKS for field in column):
            raise LineError(
                rows[0].number,
                f"column {index} holds only {column[0]!r}, which stands for a blank; part the cells with spaces, "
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
        if len(labels) >= 4 and len(other) == len(labels) + 1 and _counts_up(labels):
            raise LineError(
                lines[0],
                f"the first {name} counts up, so it may be headings; delete it, "
                f"or put the line {len(side)}x{len(top)} above the grid to keep it",
            )
    return table, lines


def _check_letters(table: list[list[str]], lines: list[int]) -> None:
    """A lone 'x' or 'O' is a slip, not 33 or 24; and no one writes both 'a' and '10'."""
    letters = [(line, field) for line, row in zip(lines, table, strict=True) for field in row if is_letter(field)]
    if not letters:
        return
    long_numbers = any((number_in(field) or 0) > 9 for row in table for field in row)
    largest = max(len(table), len(table[0]), _LAST_HEX_LETTER)
    values = {int(field, 36) for _, field in letters}
    in_earnest = len(values) > 2 and min(values) <= _LAST_HEX_LETTER and len(table) * len(table[0]) < 4 * len(values)
    for line, field in letters:
        if long_numbers or (int(field, 36) > largest and not in_earnest):
            raise LineError(line, f"{field!r} is not a number; if it stands for {int(field, 36)}, write that")
