"""Pages of puzzles: as many to a page as fit with cells of a good size."""

import math
from collections.abc import Mapping, Sequence

from ...model.paper import MM
from ...solver.marks import Marks
from ..chapters import Numbered, Preview, preview_of
from .captions import captioned, least_caption_width
from .flow import Flow
from .matter import short_rules
from .pages import Page
from .sheet import Sheet, Slots

GAP = 9 * MM
MOST_TO_A_PAGE = 6

_LAYOUTS = ((2, 3), (3, 2), (2, 2), (1, 2), (2, 1), (1, 1))
# The least cell that the automatic layout gives, and the largest of any layout. The least of large print is more
# than a 6x9 book of ordinary print gives a square grid.
_ORDINARY, _LARGE_PRINT = (10 * MM, 18 * MM), (15 * MM, 24 * MM)
_UNDER_A_HEAD = 0.75  # the least share of their usual size that cells keep under a chapter's head


class PuzzlePages:
    def __init__(self, sheet: Sheet, given: Mapping[int, Marks]) -> None:
        """`given` holds the marks that some puzzles start with, by their number."""
        self._sheet, self._given = sheet, given
        self._comfortable, self._largest = _LARGE_PRINT if sheet.options.large_print else _ORDINARY
        self._shrinking = 1 if sheet.options.large_print else _UNDER_A_HEAD
        self._asked = None if sheet.options.per_page == "auto" else int(sheet.options.per_page)
        self.thinned: set[tuple[int, int]] = set()  # the sizes that got fewer to a page than was asked

    def pages(self, items: Sequence[Numbered], heading: str, lead: Flow | None = None) -> list[Page]:
        """The puzzles start below the text of `lead`, if its last page has the room."""
        sheet, start = self._sheet, 0
        pages, top = (lead.pages[:], lead.y) if lead else ([], 0.0)
        top = top if top and self.fits_below(items, top) else 0
        while start < len(items):
            page = pages.pop() if top else Page()
            page.heading = "" if top and page.heading is None else heading  # below a title, it would say the same
            page.name_line = not (sheet.options.book or items[start].puzzle.date)
            page.marks += short_rules(sheet, top) if sheet.rules_room else []
            count, overflow = self._fill(page, items[start : start + MOST_TO_A_PAGE], top + sheet.rules_room, not start)
            pages += [page, *overflow]
            start, top = start + count, 0
        return pages

    def fits_below(self, items: Sequence[Numbered], top: float) -> bool:
        """Whether the first of them does."""
        sheet, preview = self._sheet, preview_of(items[0].puzzle)
        wanted = min(self._comfortable, sheet.whole_page_cell(preview.size))
        if sheet.options.book:
            wanted = self._usual_cell(items[:MOST_TO_A_PAGE]) * self._shrinking
        return sheet.whole_page_cell(preview.size, top) >= max(wanted, sheet.least_cell(preview.largest))

    def _fill(self, page: Page, items: Sequence[Numbered], top: float, first: bool) -> tuple[int, list[Page]]:
        """How many of the puzzles it put on the page, and any pages that must follow it."""
        fitting, size = self._fitting(items, top), preview_of(items[0].puzzle).size
        if self._sheet.options.book and top > self._sheet.rules_room:  # under a chapter's head: fewer, not smaller
            usual = self._usual_cell(items)
            fitting = [one for one in fitting if one.places == 1 or one.cell(size) >= usual * self._shrinking]
            slots = max(fitting, key=lambda slots: (min(slots.places, len(items)), slots.cell(size)))
        else:
            slots, usual = self._best(fitting, items, first), 0
        self._place(page, slots, items, top, usual)
        return slots.places, []

    def _fitting(self, items: Sequence[Numbered], top: float) -> list[Slots]:
        layouts = [self._sheet.slots(*layout, GAP, top) for layout in _LAYOUTS]
        caption, previews = least_caption_width(self._sheet, items), [preview_of(item.puzzle) for item in items]
        return [one for one in layouts if one.places == 1 or (one.width >= caption and self._fits(one, previews))]

    def _usual_cell(self, items: Sequence[Numbered]) -> float:
        """Of the first of them, on a page that has only puzzles."""
        slots = self._best(self._fitting(items, self._sheet.rules_room), items, first=True)
        return min(slots.cell(preview_of(items[0].puzzle).size), self._largest)

    def _best(self, fitting: list[Slots], items: Sequence[Numbered], first: bool) -> Slots:
        """The layout that takes the most of the next puzzles."""
        sizes = [preview_of(item.puzzle).size for item in items]
        most = len(items) if first and not self._asked else math.inf  # a short chapter gets a whole page's room
        best = max(fitting, key=lambda slots: (min(slots.places, most), slots.cell(sizes[0])))
        if self._asked and best.places < min(self._asked, len(items)):
            self.thinned.add(max(sizes[: self._asked], key=max))
        return best

    def _fits(self, slots: Slots, previews: Sequence[Preview]) -> bool:
        wanted = 0 if self._asked or slots.places == 1 else self._comfortable
        plain = slots._replace(height=slots.height + slots.trimmings)  # so that no theme makes a book thicker
        return slots.places <= (self._asked or slots.places) and all(
            plain.cell(preview.size) >= wanted and slots.cell(preview.size) >= self._sheet.least_cell(preview.largest)
            for preview in previews[: slots.places]
        )

    def _place(
        self, page: Page, slots: Slots, items: Sequence[Numbered], top: float, largest: float = 0
    ) -> list[float]:
        """Returns where each ends. Grids are centred in their columns, and the rows share the spare height."""
        sheet, previews = self._sheet, [preview_of(item.puzzle) for item in items[: slots.places]]
        cells = [min(slots.cell(p.size), max(largest or self._largest, sheet.least_cell(p.largest))) for p in previews]
        heights = [cell * preview.size[0] for cell, preview in zip(cells, previews, strict=True)]
        drop, bottoms = (slots.height - max(heights)) * (0.4 if top == sheet.rules_room else 0.15), []
        for index, (item, cell, height) in enumerate(zip(items, cells, heights, strict=False)):
            down, across = divmod(index, slots.across)
            x, y = across * (slots.width + GAP), top + down * slots.pitch + drop
            page.marks += captioned(sheet, item, x, y, slots.width, cell, False, self._given.get(item.number))
            bottoms.append(y + sheet.caption_room() + height)
        return bottoms
