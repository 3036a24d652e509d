"""Lists and matrices, in JSON or in a program's code. What is not a list of numbers is passed over."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from ...model.limits import MAX_JSON
from ...solver import InputError
from ...solver.errors import quoted
from ...solver.grid import MAX_SIDE
from .answers import NAMED_ANSWER, is_answer, is_never_a_puzzle
from .cells import BLANKS, cell_value, is_letter, letter_alone
from .entries import Entry, LineError, at_line, attempt
from .flat import LONGEST, are_whole_grids, as_lone_line, folded, is_no_row, shape_warning
from .text import Text

_NAME = re.compile(r"\s*([\w .:\[\]<>$]{1,80})(?:=|<-)")
_AT_LINE_START = re.compile(
    r"(?m)^[ \t]*(?:[\w .:\[\]]{1,80}=[ \t]*)?(?:[\w.]*array\()?\[\|?\s*(?:\[|#|//|\d+[\s,]+\d|$)"
)
_ANYWHERE = re.compile(
    r"[\[{(]\s*+[\[{(]\s*+[\"']?\d+[\"']?[\s,]++[\"']?\d|(?:^|[-=(,!])\s*+\[\|?\s*+[\"']?\d+[\s,\"']++\d"
)
_BARE_ROW = re.compile(r"(?m)^[ \t|]*\d(?:\d\d|\d*[ \t,;|]+\d)[\d \t,;|]*$")

_COMMENT = re.compile(r"#.*|//.*|%.*|/\*.*?(?:\*/|$)|vec!")
_OTHER_ROW = re.compile(r"(?<![\w\])])(?<!\w\()[({](\s*+\d++(?:\s*+,\s*+\d++)++[\s,]*+)[)}]")  # (1, 2) or {1, 2}
_TOKEN = re.compile(r"(?<=[\w)])\[[^\[\]]*\](?:\[[^\[\]]*\])*|[\[\],;|]|[^\s\[\],;|]+")  # the first is a subscript
_CELL = re.compile(r"[\"']?-?\d|null|None|[\"'][A-Za-z][\"']")
_DEEPEST = 4  # a list of pairs of a grid and its answer
_MOST_UNANSWERED = 1000  # puzzles that are held, to know their answers at the end


class _Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class _List:
    line: int
    cells: list[tuple[int, int, str]] = field(default_factory=list)  # each with its line, and the ';'s before it
    rows: list[_Row] = field(default_factory=list)
    grids: int = 0
    semicolons: int = 0
    after_comma: bool = True


def has_lists(head: str) -> bool:
    """A list in the middle of a line, beside typed rows, is only a note on them."""
    return bool(_AT_LINE_START.search(head) or (_ANYWHERE.search(head) and not _BARE_ROW.search(head)))


def read_lists(text: Text) -> Iterator[Entry]:
    """A list that cannot be a whole grid is a puzzle only if there is no other: in code, it is some other value."""
    last: list[list[str]] = []
    unanswered: deque[list[list[str]]] = deque()
    lone: list[Entry] = []
    try:
        for rows, title, is_nested in _grids(text):
            table = [row.cells for row in rows]
            if unanswered and is_answer(table, unanswered[0], has_size=True):
                unanswered.popleft()
                continue
            is_named = title and NAMED_ANSWER.search(title)
            if last and (is_named or is_never_a_puzzle(table) or is_answer(table, last, has_size=not title)):
                continue
            entry = _entry(text.name, rows, title)
            if is_nested or len(rows) > 1 or are_whole_grids(table):
                last = table
                unanswered.extend([table] if len(unanswered) < _MOST_UNANSWERED else [])
                yield entry
            elif last and not title and len(table[0]) == len(last[0]):
                yield LineError(rows[0].line, "this row stands alone; join it to its grid").entry(text.name)
            elif len(lone) <= MAX_SIDE:
                lone.append(entry)
    except LineError as error:
        raise InputError(f"{at_line(text.name, error.line)}: {error}") from None
    yield from () if last else lone


def _grids(text: Text) -> Iterator[tuple[list[_Row], str | None, bool]]:
    """Each grid's rows and name, and whether a list holds them. If none does, they end at a line that is no row."""
    stack: list[_List] = []
    loose: list[_Row] = []
    title = None
    for number, raw in text.lines(MAX_JSON):
        line = _OTHER_ROW.sub(r"[\1]", _COMMENT.sub("", raw))
        if not stack and (line.strip() or not raw.strip()):
            if re.match(r"\s*\d+[\s,]+\d", line):
                raise LineError(number, "these numbers are outside any list")
            name = _NAME.match(line)
            if loose and (name or not re.match(r"[\s{(,-]*\[[^\[\]]*[\s,]", line) or re.match(r"\s*[{(]", line)):
                yield from _grids_in(loose, title)
                loose, title = [], None
            if name:
                title, line = name[1].strip(), line[name.end() :]
                title = title if "[" in line or not line.strip(" \t\\({") or line.rstrip().endswith("(") else None
        for match in _TOKEN.finditer(line):
            closed = _take(stack, number, match[0])
            if not closed or closed.grids or (stack and not closed.rows):
                continue
            if closed.rows:
                yield from _grids_in(closed.rows, title, is_nested=True)
                title = None
            elif _is_data(closed) or (loose and line.lstrip().startswith("[")):
                loose.append(_Row(closed.line, [token for _, _, token in closed.cells]))
    if stack:
        raise LineError(stack[-1].line, "this '[' is never closed")
    yield from _grids_in(loose, title)


def _grids_in(
    rows: list[_Row], title: str | None, *, is_nested: bool = False
) -> Iterator[tuple[list[_Row], str | None, bool]]:
    """One grid; or one for each row, if each is a whole grid in one run."""
    if are_whole_grids([row.cells for row in rows]):
        yield from (([row], title, is_nested) for row in rows)
    elif any(_CELL.match(cell) for row in rows for cell in row.cells):
        yield rows, title, is_nested


def _is_data(closed: _List) -> bool:
    """Unlike '[1]' as a heading, or '[x for x in row]'."""
    cells = sum(bool(_CELL.match(token)) or token in BLANKS for _, _, token in closed.cells)
    return 2 * cells > max(len(closed.cells) - 1, 2)


def _take(stack: list[_List], line: int, token: str) -> _List | None:
    """Apply one token. The list that it closes, if it does."""
    if token == "[":
        if len(stack) == _DEEPEST:
            raise LineError(line, "the lists are nested too deeply; a grid is a list of rows of numbers")
        stack.append(_List(line))
    elif token == "]":
        return _close(stack, line)
    elif not stack or token[0] == "[":
        pass
    elif token in ";|":
        stack[-1].semicolons += 1
    elif token == ",":
        if stack[-1].after_comma:
            raise LineError(line, "there is nothing before this comma; write null for a blank")
        stack[-1].after_comma = True
    else:
        stack[-1].cells.append((line, stack[-1].semicolons, token))
        stack[-1].after_comma = False
        if len(stack[-1].cells) > LONGEST:
            raise LineError(line, f"this row has more than {MAX_SIDE} cells")
    return None


def _close(stack: list[_List], line: int) -> _List:
    if not stack:
        raise LineError(line, "this ']' closes nothing")
    closed = stack.pop()
    if closed.cells and (closed.rows or closed.grids):
        if any(cell[:1].isdigit() for row in closed.rows for cell in row.cells[1:]) or closed.grids:
            raise LineError(closed.line, f"{quoted(closed.cells[0][2])} stands between the rows")
        closed = _List(closed.line)  # code, such as [[0] * n for _ in rows]
    if closed.rows and closed.grids:
        raise LineError(closed.rows[0].line, "this row stands between grids")
    if closed.cells and (closed.semicolons or not stack) and _is_data(closed):
        closed.rows = _matrix_rows(closed)
    if stack:
        parent = stack[-1]
        parent.after_comma = False
        if closed.rows or closed.grids:
            parent.grids += 1
        else:
            parent.rows.append(_Row(closed.line, [token for _, _, token in closed.cells]))
        if len(parent.rows) > MAX_SIDE and not is_no_row(parent.rows[-1].cells):
            raise LineError(line, f"the grid has more than {MAX_SIDE} rows")
    return closed


def _matrix_rows(closed: _List) -> list[_Row]:
    """Rows end at semicolons and line breaks; but one run may be wrapped anywhere. None for a single row."""
    runs = groupby(closed.cells, key=lambda cell: cell[:2])
    rows = [_Row(line, [token for _, _, token in run]) for (line, _), run in runs]
    tokens = [token for _, _, token in closed.cells]
    is_square = all(len(row.cells) == len(rows) for row in rows)
    widths = {len(row.cells) for row in rows}
    is_wrapped = not (closed.semicolons or is_square) and (len(widths) > 1 or widths == {1} or is_no_row(rows[0].cells))
    return [] if len(rows) == 1 or (is_wrapped and _wrapped_evenly(rows) and folded(tokens)) else rows


def _wrapped_evenly(rows: list[_Row]) -> bool:
    """Unlike a square with a cell on the wrong line."""
    return sum(len(row.cells) for row in rows) != len(rows) ** 2


def _entry(name: str, rows: list[_Row], title: str | None) -> Entry:
    whole = as_lone_line([cell.strip("\"'") for cell in rows[0].cells]) if len(rows) == 1 else None
    rows = [_Row(rows[0].line, cells) for cells in whole] if whole else rows
    try:
        in_letters = all(is_letter(token.strip("\"'")) for row in rows for token in row.cells)
        numbers = [[_cell(row.line, token, in_letters) for token in row.cells] for row in rows]
        for index, row in enumerate(rows, 1):
            if len(row.cells) != len(numbers[0]):
                raise LineError(row.line, f"row {index} has {len(row.cells)} cells, but row 1 has {len(numbers[0])}")
    except LineError as error:
        return error.entry(name)
    entry = attempt(at_line(name, rows[0].line), numbers, {"title": title} if title else None)
    warning = entry.grid and shape_warning(entry.grid.rows, entry.grid.columns, was_folded=bool(whole))
    return replace(entry, warning=warning and f"{entry.place}: {warning}")


def _cell(line: int, token: str, in_letters: bool) -> int | None:
    bare = token.strip("\"'")
    if in_letters:
        return letter_alone(bare)
    return None if token in ("null", "None") else cell_value(line, bare.removesuffix("."))
