"""A preview's walkthroughs. They fill thousands of pages, so only their lengths are kept, and found as time allows."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial

from ...publish.job import Numbered
from ...publish.pdf.flow import Flow
from ...publish.pdf.pages import Later, Mark, Page
from ...publish.pdf.sheet import Sheet
from ...publish.pdf.walkthrough import walkthrough_opening, write_walkthrough

Lengths = dict[Hashable, tuple[list[float], float]]  # of a walkthrough: the depth of each page, and where it ends

UNMEASURED = Later(float("inf"), list)


class Walkthroughs:
    """For one plan. Each of its passes measures for some `seconds`, and guesses how many pages the rest will take."""

    def __init__(self, known: Lengths, seconds: float) -> None:
        self._known, self._seconds = known, seconds
        self.is_whole = True  # nothing that matters was guessed

    def pages(self, sheet: Sheet, items: Sequence[Numbered]) -> list[Page]:
        opening, end, options = walkthrough_opening(sheet), time.monotonic() + self._seconds, sheet.options
        pages, y, heading = opening.pages, opening.y, sheet.words("walkthroughs")
        look = sheet.width, sheet.height, sheet.text_size, sheet.theme, sheet.face.regular, options.large_print
        look += sheet.words.language, str(options.words)
        for done, item in enumerate(items):
            key, laid = (look, y, item.number, item.puzzle.id, item.puzzle.label), cache(partial(_laid, sheet, item, y))
            is_thick = sheet.is_outgrown(len(pages))
            if is_thick or (key not in self._known and done and time.monotonic() > end):
                self.is_whole &= is_thick
                pages[-1].marks.append(UNMEASURED)
                guess = len(pages) * _cells(items[done:]) // _cells(items[:done])
                return pages + [Page([UNMEASURED], heading) for _ in range(guess)]
            if key not in self._known:
                flow = _laid(sheet, item, y)
                self._known[key] = [page.depth for page in flow.pages], flow.y
            depths, y = self._known[key]
            pages += [Page(heading=heading) for _ in depths[1:]]
            for place, depth in enumerate(depths):
                pages[place - len(depths)].marks.append(Later(depth, partial(_marks, laid, place)))
        return pages


def _laid(sheet: Sheet, item: Numbered, y: float) -> Flow:
    write_walkthrough(flow := Flow(sheet, y=y), item)
    return flow


def _marks(laid: Callable[[], Flow], place: int) -> list[Mark]:
    return laid().pages[place].marks


def _cells(items: Sequence[Numbered]) -> int:
    return sum(item.puzzle.grid.rows * item.puzzle.grid.columns for item in items)
