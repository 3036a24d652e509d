"""Numbering the puzzles of a pack and grouping them into chapters, for the PDF and the playable page."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ...solver import Level, Puzzle, Step, explain
from ...solver.picture import largest_number
from ..language.words import Words


class Preview(NamedTuple):
    """What a layout must know of a puzzle. It is known before the puzzle is made."""

    size: tuple[int, int]
    level: Level
    section: str | None
    largest: int


class Numbered(NamedTuple):
    number: int
    puzzle: Puzzle


class Chapter(NamedTuple):
    title: str
    named: bool  # by the user, and not after its level
    puzzles: list[Numbered]


def preview_of(puzzle: Puzzle) -> Preview:
    grid = puzzle.grid
    return Preview((grid.rows, grid.columns), puzzle.level, puzzle.section, largest_number(grid.numbers))


def size_label(puzzle: Puzzle) -> str:
    return f"{puzzle.grid.rows}×{puzzle.grid.columns}"


def rating_label(puzzle: Puzzle, words: Words) -> str:
    return f"{words(puzzle.level.value)} · {size_label(puzzle)}"


def steps_of(puzzle: Puzzle) -> Sequence[Step]:
    """Worked out afresh: stored steps may come from another grader, or from nowhere."""
    return explain(puzzle.grid, time_limit=math.inf).steps or ()


def into_chapters(puzzles: Iterable[Puzzle], first_number: int, words: Words) -> list[Chapter]:
    numbered = (Numbered(number, puzzle) for number, puzzle in enumerate(puzzles, first_number))
    chapters = []
    for name, run in groupby(numbered, key=lambda item: item.puzzle.section):
        items = list(run)
        chapters += [Chapter(name, True, items)] if name else _unnamed(items, words)
    return chapters


def _unnamed(items: list[Numbered], words: Words) -> list[Chapter]:
    """By level and size, or by level, if the puzzles come in that order; or else all in one."""
    for title_of in (lambda puzzle: rating_label(puzzle, words), lambda puzzle: words(puzzle.level.value)):
        runs = groupby(items, key=lambda item, title_of=title_of: title_of(item.puzzle))
        chapters = [Chapter(title, False, list(run)) for title, run in runs]
        if len({chapter.title for chapter in chapters}) == len(chapters):
            return chapters
    return [Chapter(words("puzzles"), False, items)]
