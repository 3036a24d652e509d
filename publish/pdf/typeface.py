"""Measuring, breaking and fitting text. A user's font comes first, then the theme's, and Open Sans fills the gaps."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from math import fsum
from pathlib import Path

from ...model.paths import PathLike
from ...model.themes.theme import Theme
from ...solver.errors import InputError, blaming
from ..fonts import OPEN_SANS, Font, find_font

_SHAPED_SCRIPTS = (range(0x0900, 0x0E00), range(0x0F00, 0x10A0), range(0x1780, 0x1800))
_MEASURED = 4096  # texts whose widths are remembered: a layout measures the same words over and over
_ROUNDING = 1e-6  # text that was sized to fill its room must fit in it

# Invisible characters go. Few fonts have the narrow no-break space, or that for figures, so those become the usual one.
_REPLACED = str.maketrans("\u2007\u202f", "\xa0\xa0", "\xad\u200b\u2060\ufeff")


def spaced(text: str) -> str:
    """Composed accents, and single spaces. Line feeds and no-break spaces stay."""
    return re.sub(r"[^\S\n\xa0]+", " ", unicodedata.normalize("NFC", text).translate(_REPLACED))


@lru_cache(4096)
def tidy(text: str) -> str:
    """The same on one line, with no space at its ends."""
    return spaced(text.replace("\n", " ")).strip(" ")


def line_cuts(text: str, widths: Iterable[float], room: float) -> Iterator[slice]:
    """A line ends at a line feed, or else at the last space that fits. A word that is too wide is broken anywhere."""
    edges, start, text = [0, *accumulate(widths)], 0, text + "\n"
    while start < len(text):
        full = max(bisect(edges, edges[start] + room + _ROUNDING) - 1, start + 1)  # the first letter that does not fit
        feed, space = text.find("\n", start, full + 1), text.rfind(" ", start, full + 1)
        end = feed if feed >= 0 else space if space > start else full
        yield slice(start, end)
        start = end + (text[end] in " \n")


def shrunk(size: float, least: float, fits: Callable[[float], bool], step: float = 0.95) -> float:
    """The size, made smaller in steps until it fits or is the least."""
    while size > least and not fits(size):
        size *= step
    return max(size, least)


class Style:
    """One style of type. Each character is set in the first of its fonts that has it."""

    def __init__(self, *fonts: Font) -> None:
        self.fonts, self.capital = fonts, fonts[0].capital
        self._font_for = cache(self._first_with)
        self.unit_width = lru_cache(_MEASURED)(lambda text: fsum(self._font_for(one).widths[one] for one in text))

    def _first_with(self, character: str) -> Font:
        code, name = ord(character), f"{character!r} (U+{ord(character):04X})"
        if unicodedata.bidirectional(character) in ("R", "AL") or any(code in script for script in _SHAPED_SCRIPTS):
            cause = f"{name} is of a script that is written from right to left or needs shaping"
            raise InputError(f"{cause}; the PDF cannot set it, even with `font`", key=("print", "words"))
        for font in self.fonts:
            if character in font.widths:
                return font
        raise InputError(f"the font lacks {name}; give a font that has it with `font`", key=("print", "font"))

    def runs(self, text: str) -> Iterator[tuple[Font, str]]:
        return ((font, "".join(run)) for font, run in groupby(text, self._font_for))

    def capitals(self, text: str) -> str:
        has_all = all(any(letter in font.widths for font in self.fonts) for letter in text.upper())
        return text.upper() if has_all else text

    def width(self, text: str, size: float) -> float:
        return size * self.unit_width(text)

    def size_to_fit(self, text: str, size: float, room: float) -> float:
        return min(size, room / max(self.unit_width(text), 0.01))

    def wrap(self, text: str, size: float, room: float) -> list[str]:
        text = tidy(text)
        return [text[cut] for cut in line_cuts(text, map(self.unit_width, text), room / size)]

    def wrap_evenly(self, text: str, size: float, room: float) -> list[str]:
        """The same number of lines, as alike in length as they can be."""
        lines = self.wrap(text, size, room)
        longest_word = max(self.width(word, size) for word in tidy(text).split(" "))
        while len(lines) > 1 and room * 0.95 > longest_word and len(self.wrap(text, size, room * 0.95)) == len(lines):
            room *= 0.95
        return self.wrap(text, size, room)

    def fitted_size(self, text: str, size: float, least: float, room: float, most_lines: int) -> float:
        """The size, or a smaller one, at which the text takes few enough lines and no word of it is broken."""

        def fits(size: float) -> bool:
            lines = self.wrap(text, size, room)
            return len(lines) <= most_lines and " ".join(lines) == tidy(text)

        return shrunk(size, least, fits)

    def shorten(self, text: str, size: float, room: float) -> str:
        if self.width(tidy(text), size) <= room + _ROUNDING:
            return tidy(text)
        return self.wrap(text, size, room - self.width("…", size))[0] + "…"


_style_of = lru_cache(64)(Style)  # a preview plans its book again after each edit, and so finds its words measured


class Typeface:
    """The styles of one document. A user's `own` font sets the words, and leaves the grids alone."""

    def __init__(self, theme: Theme, own: PathLike | None = None) -> None:
        self.theme, self._own = theme, own
        self.style = cache(self._style)
        self.regular, self.bold = self.style(False, False), self.style(True, False)
        with blaming("print", "theme"):
            heading = find_font(theme.heading_font, theme.heading_weight)
            self.figures = find_font(theme.figure_font, theme.figure_weight)
            if not self.figures.widths.keys() >= set("0123456789"):
                raise InputError(f"the font {self.figures.path} lacks the figures 0 to 9, so it cannot set the grids")
        self.heading = _style_of(*self._own_in(max(theme.bold_weight, theme.heading_weight)), heading, *self.bold.fonts)

    def _style(self, bold: bool, italic: bool) -> Style:
        """Each falls back on the regular style, which is the one that is checked."""
        weight = self.theme.bold_weight if bold else self.theme.text_weight
        with blaming("print", "theme"):
            fonts = [find_font(family, weight, italic) for family in (self.theme.text_font, OPEN_SANS)]
        return _style_of(*self._own_in(weight), *fonts, *(self.style(False, False).fonts if bold or italic else ()))

    def _own_in(self, weight: int) -> list[Font]:
        with blaming("print", "font"):
            return [find_font(Path(self._own), weight)] if self._own else []
