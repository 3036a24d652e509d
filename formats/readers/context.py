"""The second stage of reading typed text and CSV: lines that only their neighbours can explain."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby

from ...solver.grid import MAX_SIDE
from .answers import Table, is_answer
from .cells import is_number
from .lines import Kind, Line, cells_in

_GAP = 12  # lines, at most, from a grid to its answer


def with_rows_of_letters(lines: list[Line]) -> Iterator[Line]:
    """Words of one length are rows, not titles, if they make a square or keep to the start of the alphabet."""
    for width, group in groupby(lines, key=_letters_alone):
        run = list(group)
        last = chr(ord("a") + max(width, len(run)))
        early = [max(line.text.lower(), default="") <= last for line in run] if width else []
        is_square = len(run) == width > 3 and not all(early[1:])
        for index, line in enumerate(run):
            is_row = width and sum(early) > 1 and early[index] or is_square
            yield line._replace(kind=Kind.ROW) if is_row else line


def _letters_alone(line: Line) -> int:
    is_word = line.kind in (Kind.WORDS, Kind.ROW) and line.text.isascii() and line.text.isalpha()
    return len(line.text) if is_word else 0


def without_answers(lines: list[Line]) -> Iterator[Line]:
    """An answer gives way to an empty line, and so does all between it and the grid or answer before it."""
    unanswered: deque[Table] = deque()  # answers may also come at the end, in the order of their puzzles
    index = 0
    while index < len(lines):
        if lines[index].kind is not Kind.ROW:
            yield lines[index]
            index += 1
            continue
        end, width = index + 1, len(cells_in(lines[index]))
        while end < len(lines) and lines[end].kind is Kind.ROW and len(cells_in(lines[end])) == width:
            end += 1
        table, half = [cells_in(line) for line in lines[index:end]], (end - index) // 2
        if is_answer(table[half:], table[:half], has_size=True):  # with no gap between them
            yield from (*lines[index : index + half], Line(lines[index + half].number, Kind.EMPTY))
        else:
            yield from lines[index:end]
            unanswered.extend([table] if 1 < len(table) <= MAX_SIDE else [])
        while after := _after_an_answer(lines, end, unanswered):
            yield Line(lines[end].number, Kind.EMPTY)
            end = after
        index = end


def _after_an_answer(lines: list[Line], start: int, unanswered: deque[Table]) -> int | None:
    """Where the answer ends, if one comes next, to the last puzzle or the first. That puzzle is then struck off."""
    has_size = False
    for first in range(start, min(start + _GAP, len(lines))) if unanswered else ():
        line = lines[first]
        for place in (-1, 0) if line.raw else ():
            puzzle = unanswered[place]
            end = first + len(puzzle)
            if len(cells_in(line)) != len(puzzle[0]) or (end < len(lines) and _goes_on(lines[end], line)):
                continue
            if is_answer([cells_in(row) for row in lines[first:end]], puzzle, has_size=has_size):
                del unanswered[place]
                return end
        is_size = line.kind is Kind.SIZE or (0 < len(line.filled) <= 2 and all(map(is_number, line.filled)))
        if line.kind is Kind.CODED or (line.kind is Kind.ROW and not (is_size and len(cells_in(line)) <= 2)):
            break
        has_size |= is_size
    return None


def _goes_on(line: Line, first: Line) -> bool:
    return line.kind is Kind.ROW and len(cells_in(line)) == len(cells_in(first)) > 2
