"""Pages of puzzles and of answers: as many to a page as fit with cells of a good size."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..chapters import Numbered, Preview, preview_of, rating_label
from ..paper import MM
from .pages import Diagram, Link, Mark, Page, Pips, Text
from .sheet import FRAME_ROOM, Sheet
from .typeface import tidy

_PUZZLE_LAYOUTS = ((2, 3), (3, 2), (2, 2), (1, 2), (2, 1), (1, 1))
_ANSWER_LAYOUTS = tuple((across, down) for across in range(1, 5) for down in range(1, 6))
_COMFORTABLE = 10 * MM  # the least cell that the automatic layout gives a puzzle
_LARGEST = {False: 18 * MM, True: 8 * MM}  # by whether it is an answer
_GAP = {False: 9 * MM, True: 6 * MM}
_PIPS_WIDTH = 3.9  # in caption sizes, with the space before them


class _Slots(NamedTuple):
    across: int
    down: int
    width: float
    height: float  # of the grid alone

    @property
    def places(self) -> int:
        return self.across * self.down

    def cell(self, size: tuple[int, int]) -> float:
        return min(self.width / size[1], self.height / size[0])


class GridPages:
    def __init__(self, sheet: Sheet, *, answers: bool) -> None:
        self._sheet, self._answers = sheet, answers
        self._caption = sheet.caption_room(answer=answers)
        self._asked = None if answers or sheet.options.per_page == "auto" else int(sheet.options.per_page)
        self.thinned: set[tuple[int, int]] = set()  # the sizes that got fewer to a page than was asked

    def pages(self, items: Sequence[Numbered], heading: str, top: float = 0) -> list[Page]:
        """`top` is the room to leave on the first page."""
        previews = [preview_of(item.puzzle) for item in items]
        pages, start = [], 0
        while start < len(items):
            slots = self._choose(previews[start : start + 20], top, first=not start)
            page = Page(heading=heading, name_line=not (self._answers or self._sheet.options.book))
            if slots:
                taken = items[start : start + slots.places]
                page.marks = self._fill(slots, taken, previews[start : start + slots.places], top)
                start += len(taken)
            pages.append(page)
            top = 0
        return pages

    def _choose(self, previews: list[Preview], top: float, *, first: bool) -> _Slots | None:
        """The layout that takes the most of the next puzzles; None if the room left at `top` takes none."""
        layouts = [self._slots(*layout, top) for layout in (_ANSWER_LAYOUTS if self._answers else _PUZZLE_LAYOUTS)]
        fitting = [s for s in layouts if s.places <= (self._asked or s.places) and self._fits(s, previews[: s.places])]
        if not fitting:
            return None if top else self._slots(1, 1, 0)
        most = len(previews) if first and not (self._asked or self._answers) else math.inf  # a few get a page's room
        best = max(fitting, key=lambda slots: (min(slots.places, most), slots.cell(previews[0].size)))
        if self._asked and best.places < min(self._asked, len(previews)):
            self.thinned.add(max((preview.size for preview in previews[: self._asked]), key=max))
        return best

    def _slots(self, across: int, down: int, top: float) -> _Slots:
        gap, sheet = _GAP[self._answers], self._sheet
        height = (sheet.height - top - FRAME_ROOM - gap * (down - 1)) / down - self._caption
        return _Slots(across, down, (sheet.width - gap * (across - 1)) / across, height)

    def _fits(self, slots: _Slots, previews: list[Preview]) -> bool:
        wanted = 0 if self._answers or self._asked or slots.places == 1 else _COMFORTABLE
        least = (self._sheet.least_cell(preview.largest, answer=self._answers) for preview in previews)
        return all(slots.cell(p.size) >= max(wanted, cell) for p, cell in zip(previews, least, strict=True))

    def _fill(self, slots: _Slots, items: Sequence[Numbered], previews: list[Preview], top: float) -> list[Mark]:
        """Grids are centred in their columns, and the rows share out the height that is left over."""
        gap = _GAP[self._answers]
        least = [self._sheet.least_cell(preview.largest, answer=self._answers) for preview in previews]
        cells = [
            min(slots.cell(p.size), max(_LARGEST[self._answers], low)) for p, low in zip(previews, least, strict=True)
        ]
        spare = slots.height - max(cell * preview.size[0] for cell, preview in zip(cells, previews, strict=True))
        marks: list[Mark] = []
        for index, (item, cell) in enumerate(zip(items, cells, strict=True)):
            down, across = divmod(index, slots.across)
            middle = across * (slots.width + gap) + slots.width / 2
            y = top + down * (slots.height + self._caption + gap) + (0 if self._answers else spare * 0.4)
            marks += self._captioned(item, middle, y, cell, slots.width)
        return marks

    def _captioned(self, item: Numbered, middle: float, y: float, cell: float, room: float) -> list[Mark]:
        grid, number = item.puzzle.grid, item.number
        width, height = cell * grid.columns, cell * grid.rows
        x = middle - width / 2
        here, there = ("answer", "puzzle") if self._answers else ("puzzle", "answer")
        span = min(room, max(width, self._sheet.caption_size(answer=self._answers) * (7 if self._answers else 10)))
        return [
            *self._caption_marks(item, middle - span / 2, y, span),
            Diagram(x, y + self._caption, cell, grid, item.puzzle.solution if self._answers else None),
            Link(x, y, width, self._caption + height, f"{here} {number}", f"{there} {number}"),
        ]

    def _caption_marks(self, item: Numbered, x: float, y: float, span: float) -> list[Mark]:
        """The fullest caption that fits: the number and the level always show."""
        face, words, puzzle = self._sheet.face, self._sheet.words, item.puzzle
        size, small = self._sheet.caption_size(answer=self._answers), self._sheet.small_size
        name, bare = tidy(words("puzzle", number=item.number)), str(item.number)
        rating, level = tidy(rating_label(puzzle, words)), tidy(words(puzzle.level.value))
        forms = [(name, rating, True), (name, level, True), (name, level, False), (bare, level, False)]

        def room_beside(left: str, pips: bool) -> float:
            return span - face.width(left, size, True) - size * 0.7 - pips * small * _PIPS_WIDTH

        allowed = forms[2:] if self._answers else forms
        fitting = (form for form in allowed if face.width(form[1], small) <= room_beside(form[0], form[2]))
        left, right, pips = next(fitting, forms[-1])
        room = room_beside(left, pips)
        baseline, end = y + size * 1.05, x + span - pips * small * _PIPS_WIDTH
        marks: list[Mark] = [Text(x, baseline, left, size, bold=True)]
        if room > small * 2:
            marks.append(Text(end, baseline, face.shorten(right, small, room), small, align="right"))
        if pips:
            marks.append(Pips(x + span, baseline - small * 0.33, small * 0.5, puzzle.level.rank + 1))
        return marks
