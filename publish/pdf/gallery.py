"""A text, and then pictures in rows, as large as they can be on the fewest pages. A lesson is one such gallery."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from .flow import Flow
from .markdown import write_markdown
from .pages import Link, Page
from .sheet import Sheet
from .walkthrough import Moment

_GAP = 12.0
_CELLS = (60, 48, 43, 39, 35, 32, 29, 27, 25)  # in points; the first is for large print only
_SQUEEZE = 0.95  # of its least cell, for a picture that then fits beside another
_STACKED = 0.7  # exercises one above the other count for so much less than side by side

Heading = Callable[[Flow], None]


class Gallery(NamedTuple):
    heading: str
    text: str  # in Markdown
    moments: Sequence[Moment]
    exercises: Sequence[Moment] = ()
    question: Heading | None = None  # it stands over the exercises
    name: str = ""  # for a pointer to its page

    def pages(self, sheet: Sheet, title: str, *, opens: bool) -> list[Page]:
        """It `opens` the part of that `title`, or goes on with it.

        In a book, a lesson of two pages has them face each other. So do the last two of a longer one, if its exercises
        have the last to themselves.
        """
        layouts = []
        for across, abreast in product((1, 2, 3), (2, 1) if self.exercises else (2,)):
            for cell in cells_for(sheet, self.moments, across):
                pages = self._laid(Flow(sheet, title), opens, across, cell, abreast)
                question = next((mark for mark in pages[-1].marks if isinstance(mark, Link) and mark.to), None)
                must_face = question and len(pages) > 1 and (len(pages) == 2 or not question.y)
                pages[0].heading, pages[0].parity = None if opens else title, len(pages) % 2 if must_face else None
                worth = cell * min(page.depth for page in pages) * (1 if abreast == 2 else _STACKED)
                layouts.append(((not question, len(pages), pages[0].parity == 1, -worth), pages))
                if len(pages) == 1:  # smaller cells would gain nothing
                    break
        return min(layouts, key=lambda layout: layout[0])[1]

    def _laid(self, flow: Flow, opens: bool, across: int, cell: float, abreast: int) -> list[Page]:
        (flow.titled() if opens else flow).subheading(self.heading)
        flow.add(Link(0, 0, 0, 0, self.name, ""))
        write_markdown(flow, self.text)
        write_rows(flow, self.moments, across, cell)
        if self.exercises:
            fitting = cells_for(flow.sheet, self.exercises, abreast)
            cell = min(cell, *fitting[:1], flow.height / 3 / max(one.grid.rows for one in self.exercises))
            write_rows(flow, self.exercises, abreast if fitting else 1, cell, self.question)
        return flow.pages


def cells_for(sheet: Sheet, moments: Sequence[Moment], across: int) -> list[float]:
    """The sizes worth trying, from the largest that lets so many pictures stand side by side."""
    room = (sheet.width + _GAP) / across - _GAP - sheet.least_size * 1.4 - 2
    most = min(room / max(moment.grid.columns for moment in moments), _CELLS[not sheet.options.large_print])
    least = max(_CELLS[-1] * (across > 2), *(moment.least_cell(sheet) * _SQUEEZE for moment in moments))
    fitting = [cell for cell in (most, *_CELLS) if least <= cell <= most and across <= len(moments)]
    return fitting or [most] * (across == 1)


def write_rows(flow: Flow, moments: Sequence[Moment], across: int, cell: float, heading: Heading | None = None) -> None:
    """A row stays in one piece, and the first with the `heading`, unless no page could hold that."""
    pitch = (flow.width + _GAP) / across
    for start in range(0, len(moments), across):
        head, row = Flow(flow.sheet, column=flow.width), moments[start : start + across]
        if heading and not start:
            heading(head)
        columns = [Flow(flow.sheet, y=head.y, column=pitch - _GAP) for _ in row]
        for moment, column in zip(row, columns, strict=True):
            moment.write(column, cell)
        flow.need(depth := max(column.pages[0].depth for column in columns) + 3)
        flow.paste(head, 0)
        if depth > flow.height:
            flow.y += head.y
            for moment in row:
                moment.write(flow, cell)
        else:
            for place, column in enumerate(columns):
                flow.paste(column, place * pitch)
            flow.y += depth + flow.sheet.small_size
