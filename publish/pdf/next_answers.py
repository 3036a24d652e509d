"""Pages on which each puzzle has the answer to the one before it: beside it, below it, or else overleaf."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...solver.marks import Marks
from ..chapters import Numbered, preview_of
from .answers import answer_pages, least_answer_cell
from .captions import captioned, least_caption_width
from .pages import Mark, Page, Text
from .puzzles import GAP, MOST_TO_A_PAGE, PuzzlePages
from .sheet import LEADING, Sheet, Slots
from .typeface import tidy

_SHARE = 0.28  # of the page's width, for an answer that needs no more
_MOST_UNASKED = 3


class _Answer(NamedTuple):
    item: Numbered
    heading: str
    cell: float
    width: float
    height: float  # with its heading and caption


class PuzzlesWithAnswers(PuzzlePages):
    def __init__(self, sheet: Sheet, given: Mapping[int, Marks], beside: Mapping[int, Numbered]) -> None:
        super().__init__(sheet, given)
        self._beside = beside

    def _answer_with(self, following: Numbered) -> _Answer | None:
        if not (item := self._beside.get(following.number)):
            return None
        sheet, preview, days = self._sheet, preview_of(item.puzzle), (item.puzzle.date, following.puzzle.date)
        is_yesterdays = days[0] and days[1] and (days[1] - days[0]).days == 1
        is_reworded = sheet.words.is_own("answer") and not sheet.words.is_own("answer_yesterday")
        heading = tidy(sheet.words("answer_yesterday" if is_yesterdays and not is_reworded else "answer"))
        (rows, columns), least = preview.size, least_answer_cell(sheet, preview.largest)
        cell = max(least, min(sheet.width * _SHARE / max(rows, columns), least * 1.6))
        caption = least_caption_width(sheet, [item], answer=True)
        width = max(cell * columns, caption, sheet.face.regular.width(heading, sheet.small_size))
        height = sheet.small_size * LEADING + sheet.caption_room(answer=True) + cell * rows
        return _Answer(item, heading, cell, min(width, sheet.width), height)

    def _fill(self, page: Page, items: Sequence[Numbered], top: float, first: bool) -> tuple[int, list[Page]]:
        sheet, answers = self._sheet, list(map(self._answer_with, items))
        below = self._with_room_below(items[0], top)
        fitting = [*self._with_room_beside(items, top), *([below] if below else [])]
        if not fitting:
            self._place(page, sheet.slots(1, 1, GAP, top), items, top)
            return 1, answer_pages(sheet, [answers[0].item], answers[0].heading) if answers[0] else []
        slots = self._best(fitting, items, first)
        for row, bottom in enumerate(self._place(page, slots, items, top)):
            if (answer := answers[row]) and slots is below:
                page.marks += self._drawn(answer, (sheet.width - answer.width) / 2, bottom + sheet.foot_line + GAP)
            elif answer:
                y = max(bottom - answer.height, top + row * slots.pitch)
                page.marks += self._drawn(answer, sheet.width - answer.width, y)
        return slots.places, []

    def _with_room_beside(self, items: Sequence[Numbered], top: float) -> Iterator[Slots]:
        sheet, caption = self._sheet, least_caption_width(self._sheet, items)
        for down in range(1, (MOST_TO_A_PAGE if self._asked else _MOST_UNASKED) + 1):
            answers = list(filter(None, map(self._answer_with, items[:down])))
            slots = sheet.slots(1, down, GAP, top)
            slots = slots._replace(width=slots.width - max((one.width + GAP for one in answers), default=0))
            tall_enough = all(one.height <= slots.height + sheet.caption_room() for one in answers)
            if (
                tall_enough
                and slots.width >= caption
                and self._fits(slots, [preview_of(item.puzzle) for item in items])
            ):
                yield slots

    def _with_room_below(self, item: Numbered, top: float) -> Slots | None:
        answer, slots = self._answer_with(item), self._sheet.slots(1, 1, GAP, top)
        slots = slots._replace(height=slots.height - (answer.height + GAP if answer else 0))
        return slots if self._fits(slots, [preview_of(item.puzzle)]) else None

    def _drawn(self, answer: _Answer, x: float, y: float) -> list[Mark]:
        sheet, size = self._sheet, self._sheet.small_size
        marks = captioned(sheet, answer.item, x, y + size * LEADING, answer.width, answer.cell, answer=True)
        left = next(mark.x for mark in marks if isinstance(mark, Text))
        left = max(min(left, x + answer.width - sheet.face.regular.width(answer.heading, size)), x)
        heading = sheet.face.regular.shorten(answer.heading, size, sheet.width - left)
        return [Text(left, y + size * 1.2, heading, size), *marks]
