"""Cells as people and spreadsheets write them, and the entry that their rows make."""

import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from ...model.values import counted
from ...solver import cell_name
from ...solver.errors import quoted
from ...solver.grid import MAX_NUMBER, MAX_SIDE
from .entries import Entry, LineError, at_line, attempt, warned
from .flat import as_lone_line, folded

BLANKS = frozenset(".-_?")

# Three zeros after the point are left out: 1.000 is a thousand in half the world.
_PLAIN = re.compile(r"(?:'|=\"?)?\+?([0-9]{1,18})(?:[.,](?:0{1,2}|0{4,20}))?\"?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{0,20})?[eE]\+[0-9]{1,2}")
LAST_HEX_LETTER = 15


class Row(NamedTuple):
    line: int
    cells: list[str]


def number_in(field: str) -> int | None:
    """The whole number that a field spells, if it does: 3, 3.0, 3,00, ="3" or 3.0e+00."""
    if match := _PLAIN.fullmatch(field):
        return int(match[1])
    value = float(field.replace(",", ".")) if _SCIENTIFIC.fullmatch(field) else 0.5
    return int(value) if value.is_integer() else None


def is_number(field: str) -> bool:
    return number_in(field) is not None


def is_letter(field: str) -> bool:
    return len(field) == 1 and field.isascii() and field.isalpha()


def is_cell(field: str) -> bool:
    return field in BLANKS or is_letter(field) or is_number(field)


def cell_value(line: int, field: str) -> int | None:
    if not field or field in BLANKS:
        return None
    number = number_in(field)
    if number is None or number > MAX_NUMBER:
        raise LineError(line, f"{quoted(field)} is not a whole number from 0 to {MAX_NUMBER}, or '.' for a blank")
    return number


def entry_of(name: str, rows: Sequence[Row], title: str | None, size: tuple[int, int] | None = None) -> Entry:
    """A lone row may be a whole grid in one run. Without a `size`, a shape that is in doubt gets a warning."""
    first = rows[0]
    whole = len(rows) == 1 and (folded(first.cells, size) if size else as_lone_line(first.cells))
    rows = [Row(first.line, cells) for cells in whole] if whole else rows
    check_shape(rows)
    letters = _letters(rows)
    numbers = [[letters.get(cell) or cell_value(line, cell) for cell in cells] for line, cells in rows]
    entry = attempt(at_line(name, first.line), numbers, {"title": title} if title else None)
    shape = f"{len(rows)}x{len(rows[0].cells)}"
    if empty := [cell_name((r, c)) for r, row in enumerate(rows) for c, cell in enumerate(row.cells) if not cell]:
        doubt = f"read as blank, because nothing is there: {', '.join(empty[:5])}{', ...' * (len(empty) > 5)}"
    elif whole and not size:
        doubt = f"its cells come in one run, and were read as {shape}"
    elif 1 in (len(rows), len(rows[0].cells)) and not size:
        doubt = f"read as a grid of {shape}; if it has more rows and columns, give each row a line of its own"
    else:
        return entry
    return warned(entry, f"{entry.place}: {doubt}")


def check_shape(rows: Sequence[Row]) -> None:
    width = mode(len(row.cells) for row in rows)
    for index, (line, cells) in enumerate(rows):
        if index == MAX_SIDE or len(cells) > MAX_SIDE:
            raise LineError(line, f"a grid has at most {MAX_SIDE} rows and {MAX_SIDE} columns")
        if len(cells) != width:
            raise LineError(line, f"this row has {counted(len(cells), 'cell')}, but the others have {width}")


def _letters(rows: Sequence[Row]) -> dict[str, int]:
    """The number of each letter. Among digits, 'a' is 10; in a grid of letters alone, it is 1."""
    lines = {cell: line for line, cells in reversed(rows) for cell in cells}  # on which each first stands
    values = {cell: int(cell, 36) for cell in lines if is_letter(cell)}
    side = max(len(rows), len(rows[0].cells))
    if values and not any(map(is_number, lines)):
        if len(values) < 3 and max(values.values()) - 9 > side:
            raise LineError(rows[0].line, f"{min(values)!r} is not a number; this looks like an answer, not a puzzle")
        return {letter: value - 9 for letter, value in values.items()}
    for letter, value in values.items():
        is_slip = value > max(side, LAST_HEX_LETTER) and value - 1 not in values.values()  # such as O for 0
        if is_slip or any((number_in(cell) or 0) > 9 for cell in lines):
            raise LineError(lines[letter], f"{letter!r} is not a number; if it stands for {value}, write that")
    return values
