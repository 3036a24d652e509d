"""Numbering the puzzles of a pack and grouping them into chapters, for the PDF and the playable page."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..model.language.words import Words
from ..solver import Level, Puzzle, Step, explain
from .job import Numbered
from .pictures.picture import largest_number

REMEMBERED = 2048  # puzzles whose solves need not be worked out again, when a preview lays them out anew


class Preview(NamedTuple):
    """What a layout must know of a puzzle. It is known before the puzzle is made."""

    size: tuple[int, int]
    level: Level
    section: str | None
    largest: int
    label: str | None = None
    is_dated: bool = False


class Chapter(NamedTuple):
    title: str
    named: bool  # by the user, and not after its level
    puzzles: list[Numbered]


def preview_of(puzzle: Puzzle) -> Preview:
    size, largest = (puzzle.grid.rows, puzzle.grid.columns), largest_number(puzzle.grid.numbers)
    return Preview(size, puzzle.level, puzzle.section, largest, puzzle.label, bool(puzzle.date))


def size_label(puzzle: Puzzle) -> str:
    return f"{puzzle.grid.rows}×{puzzle.grid.columns}"


def level_label(puzzle: Puzzle, words: Words) -> str:
    return puzzle.label or words(puzzle.level.value)


def rating_label(puzzle: Puzzle, words: Words, hide_level: bool = False) -> str:
    return size_label(puzzle) if hide_level else f"{level_label(puzzle, words)} · {size_label(puzzle)}"


def steps_of(puzzle: Puzzle) -> Sequence[Step]:
    """Worked out afresh: stored steps may come from another grader, or from nowhere."""
    return explain(puzzle.grid, time_limit=math.inf).steps or ()


def into_chapters(puzzles: Iterable[Numbered], words: Words, hide_level: bool = False) -> list[Chapter]:
    """A chapter for each section; but a calendar whose sections take turns has one for each month."""
    numbered = list(puzzles)
    in_turns = not _runs(numbered, lambda puzzle: puzzle.section or f"{puzzle.level} {size_label(puzzle)}")
    if in_turns and all(item.puzzle.date for item in numbered):
        months = _runs(numbered, lambda puzzle: _month_label(puzzle, words))
        return months or [Chapter(words("puzzles"), False, numbered)]
    chapters = []
    for name, run in groupby(numbered, key=lambda item: item.puzzle.section):
        items = list(run)
        chapters += [Chapter(name, True, items)] if name else _unnamed(items, words, hide_level)
    return chapters


def _month_label(puzzle: Puzzle, words: Words) -> str:
    assert puzzle.date
    label = words.date(puzzle.date, "month")
    return label[:1].upper() + label[1:]


def _unnamed(items: list[Numbered], words: Words, hide_level: bool) -> list[Chapter]:
    """By level and size, or by level, if the puzzles come in that order; or else all in one."""
    return (
        _runs(items, lambda puzzle: rating_label(puzzle, words, hide_level))
        or ([] if hide_level else _runs(items, lambda puzzle: level_label(puzzle, words)))
        or [Chapter(words("puzzles"), False, items)]
    )


def _runs(items: list[Numbered], title_of: Callable[[Puzzle], str]) -> list[Chapter]:
    """A chapter for each title, or none at all if a title comes back."""
    runs = groupby(items, key=lambda item: title_of(item.puzzle))
    chapters = [Chapter(title, False, list(run)) for title, run in runs]
    return chapters if len({chapter.title for chapter in chapters}) == len(chapters) else []
