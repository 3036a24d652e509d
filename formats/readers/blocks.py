"""The second stage of reading typed text and CSV: runs of rows, with the size lines and the words around them."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from statistics import mode

from ...solver import Grid
from .answers import ANSWER_HEADING, Table, is_answer, strike_off
from .cells import is_number, number_in
from .lines import Kind, Line

_FARTHEST = 12  # lines from a size to its grid


@dataclass
class Block:
    above: list[Line]  # all since the block before: gaps, words, comments and sizes
    rows: list[Line]
    below: list[Line] = field(default_factory=list)  # the very next line, if it is words
    inside: list[Line] = field(default_factory=list)  # words among the rows, where several blocks were joined
    is_answer: bool = False

    @cached_property
    def table(self) -> list[list[str]]:
        """The cells of each row, without the columns that are empty all the way down."""
        if all(len(row.filled) == 1 for row in self.rows):
            return [row.cells for row in self.rows]
        rows = [row.cells if re.fullmatch(r"\.{4,}", row.text) else row.fields for row in self.rows]
        if len(set(map(len, rows))) > 1:  # these come from no spreadsheet, so a separator at either end is no cell
            return ["\0".join(row).strip("\0").split("\0") for row in rows]
        return [list(row) for row in zip(*filter(any, zip(*rows, strict=True)), strict=True)]

    @property
    def width(self) -> int:
        return mode(map(len, self.table or [[]]))

    @property
    def is_square(self) -> bool:
        return len(self.rows) == self.width > 1

    @property
    def sizes(self) -> list[Line]:
        return [line for line in self.above if line.kind is Kind.SIZE]

    @property
    def fits_its_size(self) -> bool:
        size = sides(self.sizes[-1]) if self.sizes else ()
        return sorted(size) == sorted((len(self.rows), self.width)) or size == (len(self.rows), 1)

    @property
    def has_gap(self) -> bool:
        return any(line.kind is Kind.GAP for line in self.above)

    @property
    def words(self) -> list[Line]:
        return [line for line in self.above if line.kind is Kind.WORDS]

    @cached_property
    def title(self) -> Line | None:
        """The first line of the nearest paragraph above it. A bare link is no title."""
        for _, paragraph in groupby(reversed(self.above), key=lambda line: line.kind is Kind.GAP):
            if named := [line for line in paragraph if _is_named(line) and not re.fullmatch(r"\S+://\S+", line.text)]:
                return named[-1]
        return None

    @property
    def headings(self) -> list[Line]:
        """Its title, its sizes, and the names of its columns."""
        names = [line for line in self.words[-1:] if len(line.filled) == self.width]
        return [line for line in (self.title, *self.sizes, *names) if line]


def sides(size: Line) -> tuple[int, int]:
    numbers = size.filled if is_number(size.filled[0]) and len(size.filled) < 3 else re.findall(r"\d+", size.text)
    return number_in(numbers[0]) or 0, number_in(numbers[-1]) or 0


def find_blocks(lines: list[Line], before: Grid | None) -> Iterator[Block]:
    """`before` is the puzzle of a link just above. The last block has no rows if a size follows the last grid."""
    lines = list(_with_rows_of_letters(lines))
    unanswered: deque[Table] = deque([[[str(number) for number in row] for row in before]] if before else [])
    above: list[Line] = []
    at = 0
    while at < len(lines):
        size = next((line for line in reversed(above[-_FARTHEST:]) if line.kind is Kind.SIZE), None)
        if answer := _answer_at(lines, at, unanswered, has_size=bool(size)):
            block = Block(above, answer, is_answer=True)
        elif heading := _as_heading(lines, at, size):
            above.append(heading)
            at += 1
            continue
        else:
            rows = _rows_at(lines, at, size)
            below = [line for line in lines[at + len(rows) : at + len(rows) + 1] if line.kind is Kind.WORDS]
            block = Block(above, rows, below)
            block.is_answer = bool(before or at > len(above)) and _is_plainly_an_answer(block)
            unanswered += [[row.cells for row in rows]] if len(rows) > 1 and not block.is_answer else []
        yield block
        above, at = [], at + len(block.rows)
    if any(line.kind is Kind.SIZE for line in above):
        yield Block(above, [])


def _is_named(line: Line) -> bool:
    return line.kind in (Kind.WORDS, Kind.COMMENT) and bool(line.text)


def _with_rows_of_letters(lines: list[Line]) -> Iterator[Line]:
    """Words of one length are rows, not titles, if they make a square or keep to the start of the alphabet."""
    for width, group in groupby(lines, key=lambda line: len(line.text) * bool(re.fullmatch("[A-Za-z]+", line.text))):
        run = list(group)
        early = [width > 0 and max(line.text.lower()) <= chr(ord("a") + max(width, len(run))) for line in run]
        is_square, are_rows = len(run) == width > 3 and not all(early[1:]), sum(early) > 1
        for line, is_early in zip(run, early, strict=True):
            is_row = line.kind is Kind.WORDS and (is_square or are_rows and is_early)
            yield line._replace(kind=Kind.ROW) if is_row else line


def _as_heading(lines: list[Line], at: int, size: Line | None) -> Line | None:
    """The line, unless it is a row. '5' or '5 5' above a wider row is a size, and '5.' is a title."""
    line = lines[at]
    if line.kind is not Kind.ROW:
        return line
    if size and not is_number(size.text):  # only a count of puzzles may stand above a size
        return None
    if at and ANSWER_HEADING.fullmatch(lines[at - 1].text) and not any(one.cells for one in lines[at + 1 : at + 2]):
        return None  # an answer of one shaded cell
    is_label = bool(re.fullmatch(r"\d+\.", line.text))
    numbers = "\0".join(line.fields).strip("\0").split("\0")
    if len(numbers) > 2 or not (is_label or all(map(is_number, numbers))) or not _heads_a_grid(lines, at):
        return None
    return line._replace(kind=Kind.COMMENT if is_label else Kind.SIZE)


def _heads_a_grid(lines: list[Line], at: int) -> bool:
    line, later = lines[at], lines[at + 1 : at + 1 + _FARTHEST]
    row, *others = [one for one in later if one.kind in (Kind.ROW, Kind.SIZE)] or [None]
    if not row or row.kind is Kind.SIZE:  # the rows of an answer may be of any kind
        return any(len(one.cells) > len(line.filled) for one in later)
    if len(line.filled) == len(row.filled) == 2:  # '2 2' above two rows of two
        return sides(line) == (len(_rows_at(lines, lines.index(row, at + 1), None)), 2)
    if len(line.filled) == 2 or len(row.filled) > 1:
        return len(row.cells) > len(line.filled)
    is_count = len(row.text) < 3 and any(len(one.cells) > 2 for one in others[:1] if one)  # above a size
    return is_count or len(line.text) < min(len(row.text), 3 if row is later[0] else 5)


def _rows_at(lines: list[Line], start: int, size: Line | None) -> list[Line]:
    """They end at a line of another kind, at their own answer, or at the next size if they have filled theirs."""
    table = [lines[start].cells]
    for at in range(start + 1, len(lines)):
        is_full = size and len(table) > 1 and sorted(sides(size)) == sorted((len(table), len(table[0])))
        if lines[at].kind is not Kind.ROW or (is_full and _as_heading(lines, at, None)):
            break
        may_end = is_full if size else len(table) == len(table[0]) > 2
        if may_end and is_answer([one.cells for one in lines[at : at + len(table)]], table):
            break
        table.append(lines[at].cells)
    return lines[start : start + len(table)]


def _answer_at(lines: list[Line], at: int, unanswered: deque[Table], *, has_size: bool) -> list[Line]:
    """Its lines may be of any kind, since marks can pass for words, a comment or a rule."""
    for puzzle in (unanswered[-1], unanswered[0]) if unanswered else ():
        end, width = at + len(puzzle), len(puzzle[0])
        goes_on = any(line.kind is Kind.ROW and len(line.cells) == width > 2 for line in lines[end : end + 1])
        fits = len(lines[at].cells) == width and not goes_on
        if fits and strike_off(unanswered, [line.cells for line in lines[at:end]], has_size=has_size):
            return lines[at:end]
    return []


def _is_plainly_an_answer(block: Block) -> bool:
    """Marks alone, or anything under the word 'answer'."""
    is_called_so = any(ANSWER_HEADING.fullmatch(line.text) for line in list(filter(_is_named, block.above))[-1:])
    marks = set("".join(row.text for row in block.rows).lower()) - set(".-_? ")
    return (is_called_so and not block.sizes) or set() < marks <= set("xo#")
