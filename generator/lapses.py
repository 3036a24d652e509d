"""Counting the puzzles that fall short of the crafted standard, so that none is handed out in silence."""

from collections import Counter

from ..model.request.reach import STANDARD_SIDE
from ..model.request.section import Section
from ..solver import Puzzle


class Lapses:
    def __init__(self) -> None:
        self._parts: Counter[str] = Counter()
        self._total = self._short = self._small = self._plain = 0

    def count(self, puzzle: Puzzle, section: Section) -> None:
        self._total += 1
        is_small = min(section.size) < STANDARD_SIDE
        if puzzle.style == "plain":
            self._plain += not (section.style or is_small)
        elif puzzle.short_of:
            self._parts.update(puzzle.short_of)
            self._short, self._small = self._short + 1, self._small + is_small

    def warnings(self) -> tuple[str, ...]:
        found = []
        if self._short:
            parts = ", ".join(f"{part} ({count:,})" for part, count in self._parts.most_common())
            cause = f"; grids under {STANDARD_SIDE}x{STANDARD_SIDE} have too little room" * (self._small == self._short)
            found.append(f"{self._so_many(self._short)} short of the crafted standard, in {parts}{cause}")
        if self._plain:
            cause = "no crafted puzzle was found for that size and order"
            found.append(f"{self._so_many(self._plain)} in the plain style, which has no standard: {cause}")
        return tuple(found)

    def _so_many(self, count: int) -> str:
        return (
            "the new puzzle is"
            if self._total == 1
            else f"{count:,} of {self._total:,} new puzzles {'is' if count == 1 else 'are'}"
        )
