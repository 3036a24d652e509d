"""The search for a section's puzzles, in whichever style can make them."""

from typing import Protocol

from ..model.request.requirements import Requirements
from ..model.request.section import Section
from ..solver.puzzle import Style
from .found import Found


class _Styled(Protocol):
    def find(self, seed: int) -> Found | None: ...


class Search:
    """The outcome of `find` depends on the section and the seed alone."""

    def __init__(self, section: Section) -> None:
        self._section = section
        self._searches: dict[Style, tuple[_Styled, Requirements]] = {}
        self._styles = section.styles
        self.nearest_score: float | None = None  # of the puzzles that missed only on their score
        if len(self._styles) > 1 and Requirements(section, "crafted").is_special:
            # Rather than spend the crafted budget on every candidate, settle once whether it is of any use.
            self._styles = self._styles if self._find("crafted", 0) else ("plain",)

    def find(self, seed: int) -> Found | None:
        return next(filter(None, (self._find(style, seed) for style in self._styles)), None)

    def _find(self, style: Style, seed: int) -> Found | None:
        if style not in self._searches:
            requirements = Requirements(self._section, style)
            self._searches[style] = _start(self._section, style, requirements), requirements
        search, requirements = self._searches[style]
        requirements.nearest_score = None
        found = search.find(seed)
        self.nearest_score = requirements.nearest_score
        return found


def _start(section: Section, style: Style, requirements: Requirements) -> _Styled:
    if style == "plain":
        from .plain.search import PlainSearch

        return PlainSearch(section, requirements)
    from .crafted.search import CraftedSearch

    return CraftedSearch(section, requirements)
