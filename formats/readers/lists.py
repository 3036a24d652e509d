"""Lists and matrices, in JSON or in a program's code. A list with no list inside it is a row, or a whole matrix."""

import re
from collections import deque
from collections.abc import Iterator

from ...model.limits import MAX_JSON
from ...solver import InputError
from ...solver.grid import MAX_SIDE
from .answers import ANSWER_NAME, Table, is_shading, strike_off
from .cells import Row, entry_of, is_cell
from .entries import Part, at_line, caught, failed
from .flat import are_whole_grids, folded, is_no_row
from .text import Numbered, Text

_AT_LINE_START = re.compile(
    r"(?m)^[ \t]*(?:[\w .:\[\]]{1,80}=[ \t]*)?(?:[\w.]*array\()?\[\|?\s*(?:\[|#|//|\d+[\s,]+\d|$)"
)
_ANYWHERE = re.compile(
    r"[\[{(]\s*+[\[{(]\s*+[\"']?\d+[\"']?[\s,]++[\"']?\d|(?:^|[-=(,!])\s*+\[\|?\s*+[\"']?\d+[\s,\"']++\d"
)
_BARE_ROW = re.compile(r"(?m)^[ \t|]*\d(?:\d\d|\d*[ \t,;|]+\d)[\d \t,;|]*$")

_NOT_DATA = re.compile(r"#.*|//.*|%.*|/\*.*?(?:\*/|$)|vec!|(?<=[\w)])(?:\[[^\[\]]*\])++")  # comments and subscripts
_OTHER_ROW = re.compile(r"(?<![\w\])])(?<!\w\()[({](\s*+\d++(?:\s*+,\s*+\d++)++[\s,]*+)[)}]")  # (1, 2) or {1, 2}
_ROW = re.compile(r"\[([^\[\]]*+)\]")
_NESTED = rf"\[[\s,]*+(?:{_ROW.pattern}[\s,]*+)++\]"
_LOOSE = rf"{_ROW.pattern}(?:(?:[ \t,-]|\n(?![ \t]*\n))*+{_ROW.pattern})*+"  # rows with no empty line between them
_GRID = re.compile(rf"(?P<nested>{_NESTED})|(?P<opened>\[\s*+)?{_LOOSE}(?P<closed>[\s,]*+\])?")
_NAME = re.compile(r"(\w[\w .:<>$]{0,80}?) *(?:=|<-)(?:[^=\]\n]*[({\\])?\s*\Z")  # of a variable, which gets the list
_CELL = re.compile(r"[^\s,\"']+|(?<=,)(?=[ \t]*,)")
_MOST_UNANSWERED = 1000  # puzzles that are held, to know their answers at the end


def has_lists(head: str) -> bool:
    """A list in the middle of a line, beside typed rows, is only a note on them."""
    return bool(_AT_LINE_START.search(head) or (_ANYWHERE.search(head) and not _BARE_ROW.search(head)))


def read_lists(text: Text) -> Iterator[Part]:
    """A lone row is a puzzle only if there is no other: in code, it is some other value."""
    unanswered: deque[Table] = deque(maxlen=_MOST_UNANSWERED)
    lone: list[Part] = []
    width = 0  # of the last grid
    for match, lines, title in _matches(text):
        rows = _rows(match, lines[0])
        table = [row.cells for row in rows]
        is_answer = width and (ANSWER_NAME.search(title or "") or is_shading(table, 4))
        if strike_off(unanswered, table, has_size=not title) or is_answer:
            yield Part(lines)
        elif not _is_data(table, bool(match["nested"])):
            continue
        elif match["opened"] or match["closed"]:
            raise InputError(f"{at_line(text.name, lines[-1])}: these rows are never closed, or more stands among them")
        elif match["nested"] or len(rows) > 1 or are_whole_grids(table):
            width = len(table[0])
            unanswered.append(table)
            for grid in [[row] for row in rows] if are_whole_grids(table) else [rows]:
                yield Part(lines, caught(entry_of, text.name, grid, title))
        elif len(table[0]) == width and not title:
            yield Part(lines, failed(at_line(text.name, lines[0]), "this row stands alone; join it to its grid"))
        elif len(lone) <= MAX_SIDE:
            lone.append(Part(lines, caught(entry_of, text.name, rows, title)))
    yield from () if width else lone


def _is_data(table: list[list[str]], is_nested: bool) -> bool:
    """Unlike '[1]' as a heading, '[[a, b]]' or '[x for x in row]'."""
    cells = [cell for row in table for cell in row]
    count = sum(cell[:1].isdigit() or (is_cell(cell) and len(table) > 1) for cell in cells)
    return count > 0 if is_nested else 2 * count > max(len(cells) - 1, 2)


def _matches(text: Text) -> Iterator[tuple[re.Match[str], range, str | None]]:
    """Each list of rows, with its lines and its name."""
    depth = 0
    for line, content in _stretches(text):
        if re.search(r"(?:\[\s*+){5}", content):
            raise InputError(f"{text.name}: the lists are nested too deeply; a grid is a list of rows of numbers")
        depth, at = depth + content.count("[") - content.count("]"), 0
        has_names = "=" in content or "<-" in content
        for match in _GRID.finditer(content):
            line, at = line + content.count("\n", at, match.start()), match.start()
            name = _NAME.search(content, max(at - 120, 0), at) if has_names else None
            yield match, range(line, line + match[0].count("\n") + 1), name and name[1]
    if depth:
        raise InputError(f"{text.name}: a '[' is never closed, or a ']' closes nothing")


def _stretches(text: Text) -> Iterator[Numbered]:
    """The text, with square brackets only and no comments. A long one is cut after a grid."""
    first, lines = 1, []
    for number, line in text.lines(MAX_JSON):
        lines.append(_OTHER_ROW.sub(r"[\1]", _NOT_DATA.sub("", line)) or "," * bool(line))
        if len(lines) > 1000 and re.search(r"\]\s*\][\s,]*$", "".join(lines[-2:])):
            yield first, "\n".join(lines)
            first, lines = number + 1, []
    yield first, "\n".join(lines)


def _rows(match: re.Match[str], line: int) -> list[Row]:
    """In a matrix, rows end at semicolons, bars and line breaks; but one run may be wrapped anywhere."""
    lists, rows, at = list(_ROW.finditer(match[0])), [], 0
    for one in lists:
        line, at = line + match[0].count("\n", at, one.start()), one.start()
        rows.append(Row(line, _cells(one[1])))
    if match["nested"] or len(lists) > 1:
        return rows
    parts = [(n, part) for n, typed in enumerate(lists[0][1].split("\n"), line) for part in re.split("[;|]", typed)]
    matrix = [Row(number, cells) for number, part in parts if (cells := _cells(part))] or rows
    widths, run = {len(row.cells) for row in matrix}, rows[0].cells
    is_wrapped = len(run) != len(matrix) ** 2 and (len(widths) > 1 or widths == {1} or is_no_row(matrix[0].cells))
    return rows if is_wrapped and not re.search("[;|]", match[0]) and folded(run) else matrix


def _cells(row: str) -> list[str]:
    """Nothing between two commas is a slip. NumPy prints 3.0 as '3.'."""
    return ["." if cell in ("null", "None", ".") else cell.removesuffix(".") or ",," for cell in _CELL.findall(row)]
