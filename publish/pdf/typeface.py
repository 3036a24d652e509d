"""Measuring, wrapping and checking text. A user's font comes first, then the theme's, and Open Sans fills the gaps."""

import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import groupby

from ...model.paths import PathLike
from ...model.themes.theme import THEMES, Theme, load_theme
from ...solver import InputError
from ...solver.errors import quoted
from .fonts import OPEN_SANS, Font, find_font, load_font

_SHAPED_SCRIPTS = (range(0x0900, 0x0E00), range(0x0F00, 0x10A0), range(0x1780, 0x1800))
_MEASURED = 4096  # texts whose widths are remembered: a layout measures the same letters and words over and over
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u2060\ufeff"))


@lru_cache(_MEASURED)
def tidy(text: str) -> str:
    """Composed accents, and single spaces."""
    words = unicodedata.normalize("NFC", text).translate(_INVISIBLE).replace("\xa0", "\0").split()
    return " ".join(words).replace("\0", "\xa0")


class Typeface:
    def __init__(self, own_font: PathLike | None = None, theme: Theme | None = None, *, headings: bool = False) -> None:
        """With `headings`, bold type is the theme's type for headings."""
        self.theme = theme or load_theme(THEMES[0])
        self._own, self._headings, self._fonts = own_font, headings, cache(self._chain)
        self._unit_width = lru_cache(_MEASURED)(self._measure)

    def _chain(self, bold: bool, italic: bool) -> list[Font]:
        """Each has the characters of the regular style, which is the one that is checked."""
        theme, heads = self.theme, bold and self._headings
        weight = theme.bold_weight if bold else theme.text_weight
        fonts = [load_font(self._own, max(weight, theme.heading_weight * heads))] if self._own else []
        fonts += [find_font(theme.heading_font, theme.heading_weight)] if heads else []
        fonts += [find_font(family, weight, italic) for family in (theme.text_font, OPEN_SANS)]
        fonts += self._fonts(False, False) if bold or italic else []
        return fonts

    def load(self) -> list[Font]:
        """Every font of the theme, so that a bad one is refused before any work is done."""
        return [*self._fonts(True, False), find_font(self.theme.heading_font, self.theme.heading_weight), self.figures]

    @cached_property
    def figures(self) -> Font:
        """For the grids, which a user's `font` leaves alone."""
        font = find_font(self.theme.figure_font, self.theme.figure_weight)
        if not font.widths.keys() >= set("0123456789"):
            raise InputError(f"the font {font.path} lacks the figures 0 to 9, so it cannot set the grids")
        return font

    @property
    def capital(self) -> float:
        """The height of a bold capital, for a size of 1."""
        return self._fonts(True, False)[0].capital

    def has(self, character: str) -> bool:
        return any(character in font.widths for font in self._fonts(False, False))

    def capitals(self, text: str) -> str:
        return text.upper() if all(map(self.has, text.upper())) else text

    def check(self, what: str, text: str) -> None:
        for character in dict.fromkeys(tidy(text)):
            code = ord(character)
            name = f"{character!r} (U+{code:04X})"
            if unicodedata.bidirectional(character) in ("R", "AL") or any(code in s for s in _SHAPED_SCRIPTS):
                raise InputError(
                    f"{what} {quoted(text)} has {name}, of a script that is written from right to left or needs "
                    "shaping; the PDF cannot set it, even with `font`"
                )
            if not self.has(character):
                raise InputError(
                    f"{what} {quoted(text)} has {name}, which the font lacks; give a font that has it with `font`"
                )

    def runs(self, text: str, bold: bool, italic: bool = False) -> Iterator[tuple[Font, str]]:
        fonts = self._fonts(bold, italic)
        if fonts[0].widths.keys() >= set(text):
            yield fonts[0], text
            return
        for index, run in groupby(text, key=lambda one: next(n for n, font in enumerate(fonts) if one in font.widths)):
            yield fonts[index], "".join(run)

    def width(self, text: str, size: float, bold: bool = False, italic: bool = False) -> float:
        return size * self._unit_width(text, bold, italic)

    def _measure(self, text: str, bold: bool, italic: bool) -> float:
        return sum(sum(map(font.widths.__getitem__, run)) for font, run in self.runs(text, bold, italic))

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        lines: list[str] = []
        space, used = self.width(" ", size, bold), room
        for word in tidy(text).split(" "):
            for piece in self._pieces(word, size, room, bold):
                width = self.width(piece, size, bold)
                if lines and used + space + width <= room:
                    lines[-1], used = f"{lines[-1]} {piece}", used + space + width
                else:
                    lines.append(piece)
                    used = width
        return lines

    def wrap_evenly(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """The same number of lines, as alike in length as they can be."""
        lines = self.wrap(text, size, room, bold)
        longest_word = max(self.width(word, size, bold) for word in tidy(text).split(" "))
        while len(lines) > 1 and (room := room * 0.95) > longest_word:
            narrower = self.wrap(text, size, room, bold)
            if len(narrower) > len(lines):
                break
            lines = narrower
        return lines

    def fitted_size(self, text: str, size: float, least: float, room: float, most_lines: int) -> float:
        """The size, or a smaller one, at which bold text takes few enough lines and no word of it is broken."""
        while size > least:
            lines = self.wrap(text, size, room, True)
            if len(lines) <= most_lines and len(" ".join(lines).split()) <= len(text.split()):
                return size
            size *= 0.95
        return least

    def _pieces(self, word: str, size: float, room: float, bold: bool) -> Iterator[str]:
        """A word that is wider than the line is broken anywhere."""
        if self.width(word, size, bold) <= room:
            yield word
            return
        start, used = 0, 0.0
        for index, character in enumerate(word):
            width = self.width(character, size, bold)
            if used + width > room and index > start:
                yield word[start:index]
                start, used = index, 0.0
            used += width
        yield word[start:]

    def shorten(self, text: str, size: float, room: float, bold: bool = False) -> str:
        text = tidy(text)
        if self.width(text, size, bold) <= room:
            return text
        return self.wrap(text, size, room - self.width("…", size, bold), bold)[0] + "…"
