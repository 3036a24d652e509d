"""The cover of `modern`: words set left on a quiet ground, over a few large cells that run off the page."""

import math

from ...pictures.picture import THINNEST
from ..ornaments import disc
from ..pages import Line, Panel
from ..typeface import Typeface
from . import art, lettering
from .design import BLEED, Area, Design


def front(design: Design) -> None:
    unit, palette, words = design.unit, design.palette, lettering.room_for_words(design, design.safe.bottom, 0.4)
    author = lettering.author(design, words.width)
    above = lettering.height_of(author) + 3 * unit if author else 0
    lines = lettering.heading(design, words.width, words.height - above - 10 * unit * design.is_wide, 34)
    height = above + lettering.height_of(lines) + 12 * unit
    words, picture = lettering.settled(design, words, height, design.whole.bottom)
    lettering.write(design, author, words)
    lettering.write(design, lines, words._replace(y=words.y + above))
    facts = words.between(words.bottom - 8 * unit, words.bottom)
    design.canvas.draw(Line(facts.x, facts.y, facts.width, 1, palette.ink))
    count, share = f"{len(design.puzzles)} {lettering.noun(design)}", facts.width * 0.38
    design.one_line(count, facts._replace(width=share), 4.4 * unit, palette.accent, "left")
    rest = facts._replace(x=facts.x + share + unit, width=facts.width - share - unit)
    design.one_line(lettering.levels(design), rest, 4.4 * unit, palette.ink, "right")
    art.picture(design, picture, design.whole.bottom, lambda area: _cells(design, area))


def back(design: Design) -> None:
    side = BLEED + design.back_margin * 0.55
    design.fill(Area(0, 0, side, side), design.palette.accent)


def _cells(design: Design, area: Area) -> None:
    """Shaded cells are solid, and a few white ones are discs. Their size is the one that leaves the least gap."""
    palette, usual = design.palette, max(round(area.width / (20 * design.unit)), 2)
    cell = min((area.width / count for count in (usual, usual + 1, usual + 2)), key=lambda cell: area.height % cell)
    rows = math.ceil(area.height / cell) if design.is_wide else int(area.height / cell)
    top = area.middle[1] - rows * cell / 2 if design.is_wide else area.bottom - rows * cell
    size, light = min(art.FIGURE * cell * 0.85, (cell - 4 * BLEED) / 0.75), Typeface(design.sheet.theme).heading
    for box, number, state in art.cells(design, area.x, top, cell, rows, round(area.width / cell)):
        design.canvas.draw(Panel(*box, palette.ink if state == "shaded" else None, 0, THINNEST, palette.ink))
        if state == "ringed":
            design.canvas.draw(disc(*box.middle, cell * 0.44, palette.accent))
        if design.front.inset(BLEED + size * 0.37).holds(*box.middle):
            ink = {"shaded": palette.ground, "ringed": palette.on_accent}.get(state, palette.ink)
            design.say(number, box.middle, size, ink, style=light)
