"""The words on the front of a cover, broken into lines that fit a given room."""

import re
from typing import NamedTuple

from ....model.paper import SMALLEST_TEXT
from ...chapters import level_label
from ...pictures.picture import Colour
from ..pages import Align
from ..typeface import tidy
from .design import Area, Design, puzzles_word

_PARTED = re.compile(r"(.+?)(?:[,:]| [-–—]) (.+)")


class Lettered(NamedTuple):
    text: str
    size: float
    height: float
    kind: str = "title"  # or "second", or "subtitle"


def heading(design: Design, width: float, height: float, largest: float = 30, capitals: bool = True) -> list[Lettered]:
    """'Hitori, Volume 1' is a name and a second line. All shrinks together until it fits. `largest` is in units."""
    title, unit = tidy(design.title), design.unit
    parted = _PARTED.fullmatch(title)
    name, second = parted.groups() if parted else (title, "")
    cased = design.face.capitals if capitals else str
    second = cased(second) if design.sheet.theme.capitals else second
    scale = 1.0
    while True:
        word = cased(tidy(design.sheet.words("title")))
        lines = _stacked(design, cased(name), word, width, height * scale * 0.76, largest * unit * scale)
        size = min(9 * unit * scale, max(line.size for line in lines) * 0.7)
        lines += wrapped(design, second, size, width, "second")
        lines += wrapped(design, design.sheet.options.subtitle, 4.7 * unit * scale, width * 0.94, "subtitle")
        if height_of(lines) <= height or scale < 0.2:
            return lines
        scale *= 0.94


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
    face = design.face
    spacing = face.capital + (0.266 if text.isascii() and text.isupper() else 0.446)
    unbroken = min(design.size_to_fit(word, size, width * 0.999) for word in text.split() or [""])
    size = unbroken if unbroken > size / 3 else size  # a script without spaces has to be broken somewhere
    while size > SMALLEST_TEXT and len(face.wrap(text, size, width, True)) * size * spacing > height:
        size *= 0.96
    size = max(size, SMALLEST_TEXT)
    return [Lettered(line, size, size * spacing) for line in face.wrap_evenly(text, size, width, True)]


def wrapped(design: Design, text: str | None, size: float, width: float, kind: str) -> list[Lettered]:
    if not text or not tidy(text):
        return []
    size = max(size, SMALLEST_TEXT)
    lines = design.face.wrap_evenly(text, size, width, kind != "subtitle")
    gap = [Lettered("", 0, size * 0.35)] if kind == "subtitle" else []
    return gap + [Lettered(line, size, size * 1.28, kind) for line in lines]


def author(design: Design, width: float) -> list[Lettered]:
    size = 5 * design.unit
    while True:
        lines = wrapped(design, design.sheet.options.author, size, width, "title")
        if height_of(lines) <= 14 * design.unit or size <= SMALLEST_TEXT:
            return lines
        size *= 0.9


def height_of(lines: list[Lettered]) -> float:
    return sum(line.height for line in lines)


def write(
    design: Design, lines: list[Lettered], area: Area, align: Align = "centre", ink: Colour | None = None
) -> None:
    """From the top of `area`."""
    x, y = area.middle[0] if align == "centre" else area.x, area.y
    for text, size, height, kind in lines:
        usual = design.palette.accent if kind == "second" else design.palette.ink
        design.say(text, x, y + height / 2, size, ink or usual, bold=kind != "subtitle", align=align)
        y += height


def one_line(design: Design, text: str, area: Area, size: float, ink: Colour, align: Align = "centre") -> None:
    """In the middle of `area`'s height, and as much smaller or shorter as its width demands."""
    size = max(design.size_to_fit(text, size, area.width), SMALLEST_TEXT)
    x = {"left": area.x, "centre": area.middle[0], "right": area.right}[align]
    design.say(design.face.shorten(text, size, area.width + 0.01, True), x, area.middle[1], size, ink, align=align)


def noun(design: Design) -> str:
    return tidy(puzzles_word(len(design.puzzles), design.sheet.words))


def levels(design: Design) -> str:
    """'Large print · Easy to Hard', or as much of that as holds."""
    options, words = design.sheet.options, design.sheet.words
    easiest, hardest = (level_label(pick(design.puzzles, key=lambda p: p.level.rank), words) for pick in (min, max))
    span = easiest if easiest == hardest else words("levels_range", first=easiest, last=hardest)
    return tidy(" · ".join([words("large_print")] * options.large_print + [span] * (not options.hide_level)))
