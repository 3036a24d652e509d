"""The levels and the techniques.

Of the techniques that apply, the grader takes the first. Their order is also that of the kernel's codes, of lists in
help and in `stats`, and of a section's seed, so it must not change.
"""

from enum import StrEnum
from functools import cached_property
from typing import Any, Self


class Level(StrEnum):
    """How hard the hardest step is."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    EXTREME = "extreme"

    @cached_property
    def rank(self) -> int:
        """0 for easy, up to 4 for extreme."""
        return LEVELS.index(self)


class Technique(StrEnum):
    """A way to decide a cell."""

    level: Level  # the easiest level that may use it; the closing step belongs to every level

    def __new__(cls, name: str, *facts: Any) -> Self:
        member = str.__new__(cls, name)
        member._value_, (member.level,) = name, facts
        return member

    NEIGHBOUR = "neighbour", Level.EASY
    TWIN = "twin", Level.EASY
    SANDWICH = "sandwich", Level.EASY
    PAIR = "pair", Level.EASY
    LAST_EXIT = "last-exit", Level.EASY
    WALL = "wall", Level.MEDIUM
    CORNER_SQUARE = "corner-square", Level.MEDIUM
    EDGE_PAIRS = "edge-pairs", Level.MEDIUM
    FLANKED_PAIR = "flanked-pair", Level.MEDIUM
    OFFSET_PAIR = "offset-pair", Level.MEDIUM
    CORNER_TRIPLE = "corner-triple", Level.MEDIUM
    CORNER_PAIR = "corner-pair", Level.MEDIUM
    WHAT_IF = "what-if", Level.HARD
    LONG_WHAT_IF = "long-what-if", Level.EXPERT
    DEEP_WHAT_IF = "deep-what-if", Level.EXTREME
    NESTED_WHAT_IF = "nested-what-if", Level.EXTREME
    SEARCH = "search", Level.EXTREME
    CLOSING = "closing", Level.EASY


LEVELS = tuple(Level)
TECHNIQUES = tuple(Technique)  # the kernel's codes index this
PATTERNS = (  # the techniques that rest on the numbers alone, the larger ones of a level first
    Technique.SANDWICH,
    Technique.PAIR,
    Technique.CORNER_SQUARE,
    Technique.EDGE_PAIRS,
    Technique.FLANKED_PAIR,
    Technique.OFFSET_PAIR,
    Technique.CORNER_TRIPLE,
    Technique.CORNER_PAIR,
)
WHAT_IFS = (Technique.WHAT_IF, Technique.LONG_WHAT_IF, Technique.DEEP_WHAT_IF, Technique.NESTED_WHAT_IF)
