"""Running text: paragraphs and headings that go on to a new page when one is full."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Self

from ..pictures.picture import INK, PAPER, Colour
from .ornaments import wave
from .pages import Align, Line, Mark, Page, Panel, Text
from .sheet import LEADING, Sheet
from .typeface import Style, line_cuts, spaced

_SET = re.compile(r"(?:[^ ]+|(?<=[^ \n]) (?= *[^ \n]))+")  # of spaces, only the first between two words


class Span(NamedTuple):
    """Text in one style. A line feed in it breaks the line."""

    text: str
    style: Style


class Flow:
    """It has the measures of a page. With a `column`, it has that width and no foot, so it stays on one page."""

    def __init__(
        self, sheet: Sheet, heading: str | None = None, y: float = 0, *, numbered: bool = True, column: float = 0
    ) -> None:
        self.sheet, self.face, self.ink = sheet, sheet.face, INK
        self.width, self.height, self.y = column or sheet.width, math.inf if column else sheet.height, y
        self.pages = [Page(numbered=numbered)]  # an opening page has its title in place of a running head
        self._heading, self._numbered = heading, numbered

    def add(self, *marks: Mark) -> None:
        self.pages[-1].marks += marks

    def paste(self, other: "Flow", x: float) -> None:
        """The marks of another's page, with its top left corner at `x` and this one's height."""
        self.add(*(mark._replace(x=mark.x + x, y=mark.y + self.y) for mark in other.pages[0].marks))  # pyright: ignore

    def need(self, height: float, space: float = 0) -> None:
        """Leave the `space`, except at the top of a page. Then start a new page unless this one has so much room."""
        self.y += space if self.y else 0
        if self.y and self.y + height > self.height:
            self.pages.append(Page(heading=self._heading, numbered=self._numbered))
            self.y = 0

    def write(
        self, text: str, size: float = 0, style: Style | None = None, align: Align = "left", *, evenly: bool = False
    ) -> None:
        """One paragraph, and the space after it."""
        style, size = style or self.face.regular, size or self.sheet.text_size
        lines = (style.wrap_evenly if evenly or align == "centre" else style.wrap)(text, size, self.width)
        self._set([[Span(line, style)] for line in lines], size, self.width / 2 * (align == "centre"), align)

    def styled(
        self, spans: Iterable[Span], size: float, indent: float = 0, marker: str = "", page_of: str = ""
    ) -> None:
        """A paragraph in several styles. The marker of a list's item stands in the indent. `Text` has `page_of`."""
        lines = _wrapped(tuple(spans), size, self.width - indent)
        if marker:
            self.need(size * LEADING * min(len(lines), 2))
            self.add(Text(indent - size * 0.6, self.y + size * 1.07, marker, size, self.face.bold, "right", self.ink))
        self._set(lines, size, indent, "left", page_of)

    def display(
        self, text: str, size: float, align: Align = "left", indent: float = 0, ink: Colour = INK, most: float = 0
    ) -> None:
        """In the theme's type for headings, and smaller if it is long.

        On a panel, it is cut short at the height `most`, and has the indent on both sides.
        """
        sheet, style, room = self.sheet, self.face.heading, self.width - indent * (2 if most else 1)
        text, least = sheet.cased(text), sheet.text_size * (1 if sheet.options.large_print else 1.2)
        size = style.fitted_size(text, size, least, room, 3)
        lines, leading = style.wrap_evenly(text, size, room), size * (style.capital + 0.5)
        if most and len(lines) > (count := max(int(most / leading), 1)):
            lines[count - 1 :] = [style.shorten(" ".join(lines[count - 1 :]), size, room)]
        for line in lines:
            self.need(leading)
            x = indent + room / 2 if align == "centre" else indent
            self.add(Text(x, self.y + size * (style.capital + 0.25), line, size, style, align, ink))
            self.y += leading

    def titled(self) -> Self:
        """Open a part, with its heading as the title."""
        manner, size, top = self.sheet.theme.titles, max(20, self.sheet.text_size * 1.5), self.y
        if manner == "bar":
            self.y += 4
            self.display(self._heading or "", size, "left", 9, PAPER, most=(self.height - top) * 0.8)
            self.y += 4
            self.pages[0].marks.insert(0, Panel(0, top, self.width, self.y - top, INK))
        else:
            size *= 1 if manner == "rule" else 1.25
            self.display(self._heading or "", size, "centre" if manner == "wave" else "left")
            self.need(self.sheet.text_size, self.sheet.text_size * 0.6)
            lines = {
                "wave": wave(self.width * 0.35, self.y, self.width * 0.3),
                "rule": Line(0, self.y, self.width, 1.2),
            }
            self.add(lines.get(manner, Panel(0, self.y - 1, 30, 3, INK)))
        self.y += self.sheet.text_size * 1.4
        return self

    def subheading(self, text: str) -> None:
        """It is never the last thing on its page."""
        size = self.sheet.text_size
        self.need(size * 5.8, size)
        self.display(text, size * (1.3 if self.sheet.theme.titles == "rule" else 1.5))
        self.y += size * 0.6

    def _set(self, lines: Sequence[list[Span]], size: float, left: float, align: Align, page_of: str = "") -> None:
        leading = size * (1.25 if size > 1.3 * self.sheet.text_size else LEADING)
        for index, line in enumerate(lines):
            self.need(size * LEADING * (2 if index == len(lines) - 2 else 1))  # no last line alone on a page
            x = left
            for text, style in line:
                self.add(Text(x, self.y + size * 1.07, text, size, style, align, self.ink, page_of))
                x += style.width(text, size)
            self.y += leading
        self.y += self.sheet.text_size * 0.6


@lru_cache(2048)  # a lesson is set in many ways, to find the best
def _wrapped(spans: tuple[Span, ...], size: float, room: float) -> list[list[Span]]:
    """Letter by letter, because a style may change inside a word."""
    letters = [(letter, style) for text, style in spans for letter in spaced(text)]
    runs = _SET.finditer("".join([letter for letter, _ in letters]))
    letters = [one for kept in runs for one in letters[kept.start() : kept.end()]]
    widths = [0 if letter == "\n" else style.unit_width(letter) for letter, style in letters]
    cuts = line_cuts("".join([letter for letter, _ in letters]), widths, room / size)
    lines = (groupby(letters[cut], key=lambda letter: letter[1]) for cut in cuts)
    return [[Span("".join([letter for letter, _ in run]), style) for style, run in line] for line in lines]
