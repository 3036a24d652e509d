"""Pages of puzzles: as many to a page as fit with cells of a good size."""

import math
from collections.abc import Sequence

from ..chapters import Numbered, Preview, preview_of
from .captions import captioned
from .pages import Mark, Page
from .paper import MM
from .sheet import Sheet, Slots

_LAYOUTS = ((2, 3), (3, 2), (2, 2), (1, 2), (2, 1), (1, 1))
_COMFORTABLE = 10 * MM  # the least cell that the automatic layout gives
_LARGEST = 18 * MM
_GAP = 9 * MM


class PuzzlePages:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._layouts = [sheet.slots(*layout, _GAP, answer=False) for layout in _LAYOUTS]
        self._asked = None if sheet.options.per_page == "auto" else int(sheet.options.per_page)
        self.thinned: set[tuple[int, int]] = set()  # the sizes that got fewer to a page than was asked

    def pages(self, items: Sequence[Numbered], heading: str) -> list[Page]:
        previews = [preview_of(item.puzzle) for item in items]
        pages, start = [], 0
        while start < len(items):
            slots = self._choose(previews[start : start + self._layouts[0].places], first=not start)
            end = start + slots.places
            marks = self._fill(slots, items[start:end], previews[start:end])
            pages.append(Page(marks, heading, name_line=not self._sheet.options.book))
            start = end
        return pages

    def _choose(self, previews: list[Preview], *, first: bool) -> Slots:
        """The layout that takes the most of the next puzzles."""
        fitting = [slots for slots in self._layouts if self._fits(slots, previews[: slots.places])]
        most = len(previews) if first and not self._asked else math.inf  # a short chapter gets a whole page's room
        best = max(fitting, key=lambda slots: (min(slots.places, most), slots.cell(previews[0].size)))
        if self._asked and best.places < min(self._asked, len(previews)):
            self.thinned.add(max((preview.size for preview in previews[: self._asked]), key=max))
        return best

    def _fits(self, slots: Slots, previews: list[Preview]) -> bool:
        """One to a page always does: the sheet was chosen for that."""
        if slots.places > (self._asked or slots.places):
            return False
        wanted = 0 if self._asked else _COMFORTABLE
        return slots.places == 1 or all(
            slots.cell(preview.size) >= max(wanted, self._sheet.least_cell(preview.largest, answer=False))
            for preview in previews
        )

    def _fill(self, slots: Slots, items: Sequence[Numbered], previews: list[Preview]) -> list[Mark]:
        """Grids are centred in their columns, and the rows share out the height that is left over."""
        sheet = self._sheet
        cells = [min(slots.cell(p.size), max(_LARGEST, sheet.least_cell(p.largest, answer=False))) for p in previews]
        spare = slots.height - max(cell * preview.size[0] for cell, preview in zip(cells, previews, strict=True))
        marks: list[Mark] = []
        for index, (item, cell) in enumerate(zip(items, cells, strict=True)):
            down, across = divmod(index, slots.across)
            y = down * (slots.height + sheet.caption_room(answer=False) + _GAP) + spare * 0.4
            marks += captioned(sheet, item, across * (slots.width + _GAP), y, slots.width, cell, answer=False)
        return marks
