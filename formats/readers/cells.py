"""Single cells, as people and spreadsheets write them."""

import re

from ...solver.errors import quoted
from ...solver.grid import MAX_NUMBER
from ..entries import LineError

BLANKS = frozenset(".-_?")

# Three zeros after the point are left out: 1.000 is a thousand in half the world.
NUMBER = re.compile(r"(?:'|=\"?)?\+?([0-9]{1,18})(?:[.,](?:0{1,2}|0{4,20}))?\"?")


def is_letter(field: str) -> bool:
    return len(field) == 1 and field.isascii() and field.isalpha()


def is_cell(field: str) -> bool:
    return field in BLANKS or is_letter(field) or bool(NUMBER.fullmatch(field))


def cell_value(line: int, field: str) -> int | None:
    """A number or a blank; letters are the caller's business."""
    if not field or field in BLANKS:
        return None
    match = NUMBER.fullmatch(field)
    if not match or int(match[1]) > MAX_NUMBER:
        raise LineError(line, f"{quoted(field)} is not a whole number from 0 to {MAX_NUMBER}, or '.' for a blank")
    return int(match[1])


def strict_row(line: int, content: str, width: int) -> list[int | None]:
    """A row of a format that has only decimal numbers and spaces."""
    row = [cell_value(line, field) for field in content.split()]
    if len(row) != width:
        raise LineError(line, f"this row has {len(row)} cells, but the grid is {width} wide")
    return row
