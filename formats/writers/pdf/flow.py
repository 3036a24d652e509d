"""Running text: paragraphs and headings that go on to a new page when one is full."""

import re

from .pages import Align, Line, Mark, Page, Text
from .sheet import Sheet

LEADING = 1.45


class Flow:
    def __init__(self, sheet: Sheet, heading: str | None = None, *, numbered: bool = True) -> None:
        self.sheet = sheet
        self.y = 0.0
        self.pages = [Page(numbered=numbered)]  # an opening page has its title in place of a running head
        self._heading, self._numbered = heading, numbered

    def add(self, *marks: Mark) -> None:
        self.pages[-1].marks += marks

    def need(self, height: float) -> None:
        """Start a new page unless this one has so much room left."""
        if self.y and self.y + height > self.sheet.height:
            self.pages.append(Page(heading=self._heading, numbered=self._numbered))
            self.y = 0

    def write(
        self, text: str, size: float = 0, *, bold: bool = False, align: Align = "left", indent: float = 0
    ) -> None:
        """One paragraph, and the space after it."""
        sheet = self.sheet
        size = size or sheet.text_size
        leading = size * (1.25 if size > 1.3 * sheet.text_size else LEADING)
        x = sheet.width / 2 if align == "centre" else indent
        wrap = sheet.face.wrap_evenly if align == "centre" else sheet.face.wrap
        lines = wrap(text, size, sheet.width - indent, bold)
        for index, line in enumerate(lines):
            self.need(size * LEADING * (2 if index == len(lines) - 2 else 1))  # no last line alone on a page
            self.add(Text(x, self.y + size * 1.07, line, size, bold, align))
            self.y += leading
        self.y += sheet.text_size * 0.6

    def prose(self, text: str, size: float = 0, *, keep_lines: bool = False) -> None:
        """Empty lines part paragraphs; with `keep_lines`, every line is one."""
        for paragraph in re.split(r"\n" if keep_lines else r"\n\s*\n", text.strip()):
            self.write(paragraph, size)

    def title(self, text: str) -> None:
        self.write(text, max(20, self.sheet.text_size * 1.5), bold=True)
        self.need(self.sheet.text_size)
        self.add(Line(0, self.y, self.sheet.width, 1.2))
        self.y += self.sheet.text_size * 1.4

    def fitted_size(self, text: str, size: float, most_lines: int) -> float:
        """The size, or a smaller one, at which a heading takes few enough lines and no word of it is broken."""
        sheet = self.sheet
        while size > sheet.text_size * 1.2:
            lines = sheet.face.wrap(text, size, sheet.width, True)
            if len(lines) <= most_lines and len(" ".join(lines).split()) <= len(text.split()):
                break
            size *= 0.92
        return size
