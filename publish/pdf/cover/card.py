"""The cover of `classic`: a puzzle on a tilted card, with a pencil, a badge and a band."""

import math

from ..ornaments import disc
from . import art, lettering
from .design import Area, Design


def front(design: Design) -> None:
    unit = design.unit
    _pattern(design, design.bled)
    foot = _foot(design)
    words = lettering.room_for_words(design, foot - 5 * unit, 0.32)
    lines = lettering.heading(design, words.width, words.height)
    words, picture = lettering.settled(design, words, lettering.height_of(lines), foot - 5 * unit)
    lettering.write(design, lines, words)
    has_room = art.picture(design, picture, foot, lambda _: _puzzle(design, picture.between(picture.y - unit, foot)))
    if has_room and design.sheet.options.cover_image:
        _badge(design, picture.right - 12 * unit, picture.bottom - 13 * unit, 13 * unit)


def _pattern(design: Design, area: Area) -> None:
    """The shaded cells of the solution, large and repeated."""
    pdf, cell, (x, y) = design.canvas.pdf, min(area.width, area.height) / 7.5, area.middle
    reach = math.ceil(math.hypot(area.width, area.height) / cell / 2)
    with pdf.rect_clip(*area), pdf.rotation(art.TILT, x, y):
        for box, _, state in art.cells(design, x - reach * cell, y - reach * cell, cell, 2 * reach, 2 * reach):
            if state == "shaded":
                design.fill(box, design.palette.pattern)


def _puzzle(design: Design, area: Area) -> None:
    """The card, with the pencil at its left and the badge at its right. They reach a little outside `area`."""
    card, room = art.puzzle_card(design, area, solving=True), area.inset(-3 * design.unit)
    point = card.x + card.width * 0.3
    art.pencil(design, point, card.y + card.height * 0.76, min(card.width * 0.55, (point - room.x) / 0.9), 205)
    radius = min(14 * design.unit, card.width * 0.23)
    _badge(design, min(card.right + radius * 0.3, room.right - radius), card.bottom - radius * 1.3, radius)


def _foot(design: Design) -> float:
    """A band with the levels, and the author below it. Returns its top."""
    unit, safe, author = design.unit, design.safe, lettering.author(design, design.safe.width)
    bottom = safe.bottom + 1.5 * unit - (lettering.height_of(author) + 3 * unit if author else 0)
    label = design.heading.capitals(lettering.levels(design))
    band = safe.between(bottom - (11 if label else 2) * unit, bottom)
    design.fill(design.bled.between(band.y, band.bottom), design.palette.accent)
    design.one_line(label, band, 6.2 * unit, design.palette.on_accent)
    lettering.write(design, author, safe._replace(y=bottom + 3.5 * unit))
    return band.y


def _badge(design: Design, x: float, y: float, radius: float) -> None:
    design.canvas.draw(disc(x, y, radius * 1.07, design.palette.ground), disc(x, y, radius, design.palette.accent))
    art.count(design, x, y, radius, design.palette.on_accent)
