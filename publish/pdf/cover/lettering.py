"""The words on the front of a cover, broken into lines that fit a given room."""

import re
from math import fsum
from typing import NamedTuple

from ....model.paper import SMALLEST_TEXT
from ...chapters import level_label
from ...pictures.picture import Colour
from ..typeface import Style, shrunk, tidy
from .design import BLEED, Area, Design

_PARTED = re.compile(r"(.+?)(?:[,:]| [-–—]) (.+)")


class Lettered(NamedTuple):
    text: str
    size: float
    height: float
    ink: Colour
    style: Style | None = None  # in place of the title's


def heading(design: Design, width: float, height: float, largest: float = 30) -> list[Lettered]:
    """'Hitori, Volume 1' is a name and a second line. All shrinks together until it fits. `largest` is in units."""
    sheet, unit, palette, title = design.sheet, design.unit, design.palette, tidy(design.title)
    name, second = parted.groups() if (parted := _PARTED.fullmatch(title)) else (title, "")
    cased = tidy if sheet.theme.cover_layout == "field" else design.heading.capitals
    name, word = cased(name), cased(tidy(sheet.words("title")))
    second, subtitle = cased(second) if sheet.theme.capitals else second, sheet.options.subtitle

    def at(scale: float) -> list[Lettered]:
        lines = _stacked(design, name, word, width, height * scale * 0.76, largest * unit * scale)
        size = min(9 * unit * scale, max(line.size for line in lines) * 0.7)
        lines += wrapped(design, second, size, width, palette.accent)
        below = wrapped(design, subtitle, 4.7 * unit * scale, width * 0.94, palette.ink, design.face.regular)
        return lines + [Lettered("", 0, first.size * 0.35, palette.ink) for first in below[:1]] + below

    return at(shrunk(1, 0.19, lambda scale: height_of(at(scale)) <= height, 0.94))


def _stacked(design: Design, name: str, word: str, width: float, height: float, size: float) -> list[Lettered]:
    """The largest type in which the name fits. The `word` 'Hitori' takes a line to itself, and fills it."""
    before, found, after = (part.strip() for part in f" {name} ".partition(f" {word} "))
    if not found or not (before or after):
        return _block(design, name, width, height, size)
    large = _block(design, word, width, height * 0.62, size)
    rest = (height - height_of(large)) / (bool(before) + bool(after))
    above, below = (_block(design, part, width, rest, large[0].size * 0.5) if part else [] for part in (before, after))
    return above + large + below


def _block(design: Design, text: str, width: float, height: float, size: float) -> list[Lettered]:
    style = design.heading
    spacing = style.capital + (0.266 if text.isascii() and text.isupper() else 0.446)
    unbroken = min(style.size_to_fit(word, size, width * 0.999) for word in text.split(" "))
    size = unbroken if unbroken > size / 3 else size  # a script without spaces has to be broken somewhere
    size = shrunk(size, SMALLEST_TEXT, lambda size: len(style.wrap(text, size, width)) * size * spacing <= height, 0.96)
    return [Lettered(line, size, size * spacing, design.palette.ink) for line in style.wrap_evenly(text, size, width)]


def wrapped(
    design: Design, text: str | None, size: float, width: float, ink: Colour, style: Style | None = None
) -> list[Lettered]:
    size = max(size, SMALLEST_TEXT)
    lines = (style or design.heading).wrap_evenly(text or "", size, width)
    return [Lettered(line, size, size * 1.28, ink, style) for line in lines if line]


def author(design: Design, width: float, ink: Colour | None = None) -> list[Lettered]:
    def at(size: float) -> list[Lettered]:
        return wrapped(design, design.sheet.options.author, size, width, ink or design.palette.ink)

    return at(shrunk(5 * design.unit, SMALLEST_TEXT, lambda size: height_of(at(size)) <= 14 * design.unit, 0.9))


def height_of(lines: list[Lettered]) -> float:
    return fsum(line.height for line in lines)


def write(design: Design, lines: list[Lettered], area: Area) -> None:
    """From the top of `area`."""
    align = "left" if design.sheet.theme.cover_layout == "field" else "centre"
    x, y = area.middle[0] if align == "centre" else area.x, area.y
    for text, size, height, ink, style in lines:
        design.say(text, (x, y + height / 2), size, ink, align, style)
        y += height


def room_for_words(design: Design, bottom: float, share: float) -> Area:
    """They stand beside the picture on a wide paper, down to `bottom`. On any other they have a `share` above it."""
    if design.is_wide:
        return design.safe.between(design.safe.y, bottom)._replace(width=design.safe.width * 0.48)
    return design.safe._replace(y=design.safe.y + design.unit, height=design.front.height * share)


def settled(design: Design, words: Area, height: float, bottom: float) -> tuple[Area, Area]:
    """The places of the words and of the picture, now that the words are known to take so much height."""
    if design.is_wide:
        picture = Area(words.x + design.safe.width * 0.52, words.y, words.width, bottom - words.y)
        return words._replace(y=max(words.middle[1] - height / 2, design.front.y + BLEED), height=height), picture
    return words._replace(height=height), words.between(words.y + height + 4 * design.unit, bottom)


def noun(design: Design, count: int = 0) -> str:
    """For that many puzzles, or for all."""
    return tidy(design.sheet.words.counted(count or len(design.puzzles), "cover_puzzle", "cover_puzzles"))


def levels(design: Design) -> str:
    """'Large print · Easy to Hard', or as much of that as holds."""
    options, words = design.sheet.options, design.sheet.words
    easiest, hardest = (level_label(pick(design.puzzles, key=lambda p: p.level.rank), words) for pick in (min, max))
    span = easiest if easiest == hardest else words("levels_range", first=easiest, last=hardest)
    return tidy(" · ".join([words("large_print")] * options.large_print + [span] * (not options.hide_level)))
