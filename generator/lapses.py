"""Telling of the puzzles that fall short of the crafted standard in a way that their solver would feel."""

from collections import Counter

from ..model.request.reach import STANDARD_SIDE
from ..model.request.section import Section
from ..model.request.slots import STANDS_IN
from ..solver import Puzzle

_IN_WORDS = {
    STANDS_IN: "the style is plain, which is right but dull: no crafted puzzle was found for that size and order",
    "motif": "the wish or the special order left no room for the `motif`",
    "pace": "most of the solve is routine, with few ideas",
    "climax": "the hardest step comes only near the end, or is a pattern that solvers know by heart",
    "sets": "the solve feels easier or harder than its level usually does",
}
_IN_WORDS["effort"] = _IN_WORDS["sets"]


class Lapses:
    """A small grid has no room for the standard, and nobody expects it there."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._total = 0

    def count(self, puzzle: Puzzle, section: Section) -> None:
        self._total += 1
        short_of = [STANDS_IN] * (not section.style) if puzzle.style == "plain" else puzzle.short_of
        felt = short_of if min(section.size) >= STANDARD_SIDE else {"motif"}.intersection(short_of)
        self._counts.update({_IN_WORDS[part]: 1 for part in felt})

    def warnings(self) -> tuple[str, ...]:
        return tuple(f"in {self._so_many(count)}, {words}" for words, count in self._counts.most_common())

    def _so_many(self, count: int) -> str:
        return "the new puzzle" if self._total == 1 else f"{count:,} of the {self._total:,} new puzzles"
