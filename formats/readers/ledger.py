"""Every line of an input is accounted for. A reader claims those that it uses, and here the others are looked at."""

import re
from collections.abc import Iterable, Iterator

from ...model.limits import MAX_PUZZLES
from ...solver import InputError
from ...solver.errors import quoted
from .entries import Entry, Part, Pending, at_line, load, warned
from .text import Numbered, Text

_LINK = r"://|\bwww\.|\w\.[a-z]{2,6}/\w"
_DIGITS = r"\d{5}|\d[\s,;|]++\d++[\s,;|]++\d"
_TABLE_ROW = r"\w[^\w\t|]{0,3}[\t|]\W*+\w|[\w\".][,;]++[\w\"]"
_MAY_BE_A_PUZZLE = re.compile(f"{_LINK}|{_DIGITS}|{_TABLE_ROW}")
_MOST_SHOWN = 5


def accounted(
    name: str, readings: Iterable[tuple[Text, Iterable[Part]]], *, at_once: bool = False
) -> Iterator[Pending]:
    """The puzzles of an input's texts. Each warns of the lines skipped above it, and the last also of those below.

    So each waits for the next, unless it is wanted `at_once`. Then what is skipped at the end is an error.
    """
    waiting: list[Pending] = []
    notes: list[str] = []
    count = 0
    try:
        for found in _with_notes(readings):
            if isinstance(found, str):
                notes.append(found)
                continue
            if (count := count + 1) > MAX_PUZZLES:
                raise InputError(f"{name} holds more than the limit of {MAX_PUZZLES:,} puzzles")
            waiting.append(warned(load(found), *notes) if notes else found)
            notes = []
            if at_once or len(waiting) > 1:
                yield waiting.pop(0)
    except InputError:
        yield from waiting
        raise
    if not count:
        raise InputError("; ".join([f"{name} holds no puzzle: no rows of numbers, puzz.link link or game ID", *notes]))
    if notes and not waiting:
        yield Entry(name, error="; ".join(notes))
    yield from (warned(load(found), *notes) if notes else found for found in waiting)


def _with_notes(readings: Iterable[tuple[Text, Iterable[Part]]]) -> Iterator[Pending | str]:
    for text, parts in readings:
        for lines, found in parts:
            for number in lines:
                text.unclaimed.pop(number, None)
            if found:
                text.held = 0
                yield from notes_on(text, max(lines, default=0)) if text.unclaimed or text.notes else ()
                yield found
        yield from notes_on(text)


def notes_on(text: Text, up_to: int | None = None) -> list[str]:
    """What has not been said yet of the text, and of its unclaimed lines up to that one."""
    skipped: list[Numbered] = []
    while text.unclaimed and (up_to is None or next(iter(text.unclaimed)) <= up_to):
        number, line = text.unclaimed.popitem(last=False)
        if _MAY_BE_A_PUZZLE.search(line) or (text.is_table and any(map(str.isalnum, line))):
            skipped.append((number, line))
    notes, text.notes = text.notes, []
    notes += [f"{at_line(text.name, number)}: skipped {quoted(line.strip())}" for number, line in skipped[:_MOST_SHOWN]]
    if more := [str(number) for number, _ in skipped[_MOST_SHOWN:]]:
        notes.append(f"also skipped: line {', '.join(more)}")
    return notes
