"""The names of the levels and techniques, and which technique belongs to which level."""

from enum import StrEnum


class Level(StrEnum):
    """How hard the hardest step is. Members are listed from the easiest."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    EXTREME = "extreme"

    @property
    def rank(self) -> int:
        """0 for easy up to 4 for extreme."""
        return _RANKS[self]


class Technique(StrEnum):
    """A way to decide a cell. Members are listed in the order in which the grader prefers them."""

    NEIGHBOUR = "neighbour"
    TWIN = "twin"
    SANDWICH = "sandwich"
    PAIR = "pair"
    LAST_EXIT = "last-exit"
    WALL = "wall"
    CORNER_SQUARE = "corner-square"
    EDGE_PAIRS = "edge-pairs"
    FLANKED_PAIR = "flanked-pair"
    OFFSET_PAIR = "offset-pair"
    CORNER_TRIPLE = "corner-triple"
    CORNER_PAIR = "corner-pair"
    WHAT_IF = "what-if"
    LONG_WHAT_IF = "long-what-if"
    DEEP_WHAT_IF = "deep-what-if"
    NESTED_WHAT_IF = "nested-what-if"
    SEARCH = "search"
    CLOSING = "closing"

    @property
    def level(self) -> Level:
        """The easiest level that may use it. The closing step belongs to every level."""
        return _LEVELS[self]


TECHNIQUES = tuple(Technique)
PATTERNS = (  # the techniques that rest on the numbers alone
    Technique.SANDWICH,
    Technique.PAIR,
    *TECHNIQUES[TECHNIQUES.index(Technique.CORNER_SQUARE) : TECHNIQUES.index(Technique.WHAT_IF)],
)
WHAT_IFS = (Technique.WHAT_IF, Technique.LONG_WHAT_IF, Technique.DEEP_WHAT_IF, Technique.NESTED_WHAT_IF)

_RANKS = {level: rank for rank, level in enumerate(Level)}
_OPENERS = {
    Technique.NEIGHBOUR: Level.EASY,
    Technique.WALL: Level.MEDIUM,
    Technique.WHAT_IF: Level.HARD,
    Technique.LONG_WHAT_IF: Level.EXPERT,
    Technique.DEEP_WHAT_IF: Level.EXTREME,
    Technique.CLOSING: Level.EASY,
}
_LEVELS = {
    technique: level for opener, level in _OPENERS.items() for technique in TECHNIQUES[TECHNIQUES.index(opener) :]
}
