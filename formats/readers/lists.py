"""Nested lists, in JSON or as Python and NumPy print them: `NAME =`, comments and trailing commas are allowed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...solver import InputError
from ...solver.errors import quoted
from ...solver.grid import MAX_SIDE
from ..limits import MAX_JSON
from .cells import cell_value
from .encoding import Text
from .entries import Entry, LineError, at_line, attempt

START = re.compile(r"(?m)^[ \t]*(?:[\w .:\[\]]{1,80}=[ \t]*)?(?:[\w.]*array\()?\[\s*(?:\[|#|//|\d+[\s,]+\d|$)")

_TOKEN = re.compile(r"#.*|//.*|[\[\],]|[^\s\[\],#]+")
_NAME = re.compile(r"\s*([\w .:\[\]]{1,80})=")
_ANSWER = re.compile(r"(?i)solution|answer")
_DEEPEST = 3  # a list of grids


@dataclass
class _List:
    line: int
    cells: list[str] = field(default_factory=list)
    rows: list["_List"] = field(default_factory=list)
    grids: int = 0
    after_comma: bool = True


def read_lists(text: Text) -> Iterator[Entry]:
    try:
        for index, (rows, title) in enumerate(_grids(text)):
            if not (index and title and _ANSWER.search(title)):
                yield _entry(text.name, rows, title)
    except LineError as error:
        raise InputError(f"{at_line(text.name, error.line)}: {error}") from None


def _grids(text: Text) -> Iterator[tuple[list[_List], str | None]]:
    """The rows of each grid, as soon as it closes. Rows with no list around them end at an empty line."""
    stack: list[_List] = []
    loose: list[_List] = []
    title = None
    for number, line in text.lines(MAX_JSON):
        if not stack:
            if loose and not line.lstrip().startswith(("[", "#", "//")):
                _refuse_numbers(number, line)
                yield loose, None
                loose = []
            if name := _NAME.match(line):
                title, line = name[1].strip(), line[name.end() :]
            elif "[" not in line.split("#")[0]:
                _refuse_numbers(number, line)
                continue
        for match in _TOKEN.finditer(line):
            closed = _take(stack, number, match[0])
            if closed and closed.rows:
                yield closed.rows, title
                title = None
            elif closed and not stack and not closed.grids:
                loose.append(closed)
    if stack:
        raise LineError(stack[-1].line, "this '[' is never closed")
    if loose:
        yield loose, None


def _refuse_numbers(number: int, line: str) -> None:
    if re.match(r"\s*\d+[\s,]+\d", line):
        raise LineError(number, "these numbers are outside any list")


def _take(stack: list[_List], line: int, token: str) -> _List | None:
    """Apply one token. The list that it closes, if it does."""
    if token == "[":
        if len(stack) == _DEEPEST:
            raise LineError(line, "the lists are nested too deeply; a grid is a list of rows of numbers")
        stack.append(_List(line))
    elif token == "]":
        return _close(stack, line)
    elif token.startswith(("#", "//")):
        pass
    elif not stack:
        if token[0].isdigit():
            raise LineError(line, f"{quoted(token)} is outside any list")
    elif token == ",":
        if stack[-1].after_comma:
            raise LineError(line, "there is nothing before this comma; write null for a blank")
        stack[-1].after_comma = True
    else:
        stack[-1].cells.append(token)
        stack[-1].after_comma = False
        if len(stack[-1].cells) > MAX_SIDE:
            raise LineError(line, f"this row has more than {MAX_SIDE} cells")
    return None


def _close(stack: list[_List], line: int) -> _List:
    if not stack:
        raise LineError(line, "this ']' closes nothing")
    closed = stack.pop()
    if closed.cells and (closed.rows or closed.grids):
        raise LineError(closed.line, f"{quoted(closed.cells[0])} stands between the rows")
    if closed.rows and closed.grids:
        raise LineError(closed.rows[0].line, "this row stands between grids")
    if stack:
        parent = stack[-1]
        parent.after_comma = False
        if closed.rows:
            parent.grids += 1
        else:
            parent.rows.append(closed)
        if len(parent.rows) > MAX_SIDE:
            raise LineError(line, f"the grid has more than {MAX_SIDE} rows")
    return closed


def _entry(name: str, rows: list[_List], title: str | None) -> Entry:
    try:
        numbers = [[_cell(row.line, token) for token in row.cells] for row in rows]
        for index, row in enumerate(rows, 1):
            if len(row.cells) != len(numbers[0]):
                raise LineError(row.line, f"row {index} has {len(row.cells)} cells, but row 1 has {len(numbers[0])}")
    except LineError as error:
        return error.entry(name)
    return attempt(at_line(name, rows[0].line), numbers, {"title": title} if title else None)


def _cell(line: int, token: str) -> int | None:
    return None if token in ("null", "None") else cell_value(line, token.strip("\"'").removesuffix("."))
