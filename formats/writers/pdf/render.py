"""Drawing planned pages with fpdf2."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from fpdf import FPDF
from fpdf.output import OutputProducer

from ....solver import picture as style
from .document import Document
from .drawing import THINNEST, draw_picture, set_fill
from .pages import Diagram, Line, Link, Page, Pips, Text
from .sheet import MARGIN
from .typeface import Font, tidy

_FIXED_TIME = datetime(2000, 1, 1, tzinfo=UTC)  # it goes into the file's ID, which must not vary
_SHIFTS = {"left": 0, "centre": 0.5, "right": 1}


def render(document: Document, on_page: Callable[[int, int], object] | None = None) -> bytes:
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it reports each table that a subset drops
    renderer = _Renderer(document)
    for number, page in enumerate(document.pages, 1):
        renderer.page(number, page)
        if on_page:
            on_page(number, len(document.pages))
    return bytes(renderer.pdf.output(output_producer_class=_Undated))


class _Undated(OutputProducer):
    """Printers want no metadata, and fpdf2 has no switch for leaving out the date."""

    def _add_info(self) -> Any:
        info: Any = super()._add_info()
        info.creation_date = None
        return info


class _Renderer:
    def __init__(self, document: Document) -> None:
        self._sheet, self._title = document.sheet, document.title
        self._book = document.sheet.options.book
        self._fonts: dict[object, str] = {}
        self._x, self._y = 0.0, MARGIN + self._sheet.head_room
        self._targets = {
            mark.name: (number, mark.y)
            for number, page in enumerate(document.pages, 1)
            for mark in page.marks
            if isinstance(mark, Link)
        }
        self.pdf: Any = FPDF(unit="pt", format=(self._sheet.paper.width, self._sheet.paper.height))
        self.pdf.set_auto_page_break(False)
        self.pdf.alias_nb_pages(None)
        self.pdf.set_creation_date(_FIXED_TIME)
        if not self._book:
            self.pdf.set_title(tidy(self._title))
            self.pdf.set_lang(self._sheet.words.language)

    def page(self, number: int, page: Page) -> None:
        self.pdf.add_page()
        self._x = self._sheet.left(number)
        for title, depth in [] if self._book else page.bookmarks:
            self.pdf.start_section(tidy(title), depth)
        for mark in (*self._head(number, page), *page.marks, *self._foot(number, page)):
            match mark:
                case Text():
                    self._text(mark)
                case Line():
                    self._line(mark)
                case Diagram():
                    self._diagram(mark)
                case Pips():
                    self._pips(mark)
                case Link():
                    self._link(mark)

    def _head(self, number: int, page: Page) -> list[Text | Line]:
        """A book has its title on the left-hand page and the chapter on the right; a worksheet has blanks to fill."""
        if page.heading is None:
            return []
        sheet, size = self._sheet, self._sheet.small_size
        y = size * 1.1 - sheet.head_room
        if self._book:
            text = sheet.face.shorten(page.heading if number % 2 else self._title, size, sheet.width)
            head = Text(sheet.width, y, text, size, align="right") if number % 2 else Text(0, y, text, size)
            return [head, Line(0, y + size * 0.55, sheet.width)]
        room = sheet.width * (0.36 if page.name_line else 1)
        marks: list[Text | Line] = [Text(0, y, sheet.face.shorten(page.heading, size, room, True), size, bold=True)]
        for key, start, end in (("name", 0.4, 0.76), ("date", 0.78, 1)) if page.name_line else ():
            label = sheet.face.shorten(sheet.words(key), size, sheet.width * (end - start) - size)
            blank = sheet.width * start + sheet.face.width(label, size) + size * 0.4
            marks += [Text(sheet.width * start, y, label, size), Line(blank, y + 1, sheet.width * end - blank)]
        return marks

    def _foot(self, number: int, page: Page) -> list[Text]:
        sheet, size = self._sheet, self._sheet.small_size
        y = sheet.height + sheet.foot_room - size * 0.3
        if not self._book:
            return [Text(sheet.width / 2, y, str(number), size, align="centre")]
        outer = Text(sheet.width, y, str(number), size, align="right") if number % 2 else Text(0, y, str(number), size)
        return [outer] if page.numbered else []

    def _use(self, font: Font, size: float) -> None:
        if font.path not in self._fonts:
            self._fonts[font.path] = f"font{len(self._fonts)}"
            self.pdf.add_font(self._fonts[font.path], fname=font.path)
        self.pdf.set_font(self._fonts[font.path], size=size)

    def _text(self, mark: Text) -> None:
        face = self._sheet.face
        x = self._x + mark.x - face.width(mark.text, mark.size, mark.bold) * _SHIFTS[mark.align]
        set_fill(self.pdf, style.INK)
        for font, run in face.runs(mark.text, mark.bold):
            self._use(font, mark.size)
            self.pdf.text(x, self._y + mark.y, run)
            x += face.width(run, mark.size, mark.bold)

    def _line(self, mark: Line) -> None:
        self.pdf.set_line_width(mark.weight)
        self.pdf.line(self._x + mark.x, self._y + mark.y, self._x + mark.x + mark.length, self._y + mark.y)

    def _pips(self, mark: Pips) -> None:
        self.pdf.set_line_width(THINNEST)
        set_fill(self.pdf, style.INK)
        for index in range(5):
            x = self._x + mark.right - mark.size / 2 - (4 - index) * mark.size * 1.4
            self.pdf.circle(x, self._y + mark.y, mark.size / 2, "DF" if index < mark.filled else "D")

    def _link(self, mark: Link) -> None:
        if not self._book and mark.to in self._targets:
            page, y = self._targets[mark.to]
            target = self.pdf.add_link(y=self._y + y, page=page)
            self.pdf.link(self._x + mark.x, self._y + mark.y, mark.width, mark.height, target)

    def _diagram(self, mark: Diagram) -> None:
        picture = mark.picture or style.draw(mark.grid.numbers, mark.marks)
        left, top = self._x + mark.x, self._y + mark.y
        draw_picture(self.pdf, picture, left, top, mark.cell, self._sheet.face.figures, self._use)
