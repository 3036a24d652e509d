"""The cover of `modern`: words set left on a quiet ground, over a few large cells that run off the page."""

import math

from ....model.paper import SMALLEST_TEXT
from ...pictures.picture import font_size
from ..ornaments import disc
from ..pages import Line, Text
from . import art, lettering, photograph
from .design import BLEED, NO_ROOM, Area, Design


def front(design: Design) -> list[str]:
    unit, safe, palette = design.unit, design.safe, design.palette
    words, picture = design.halves(design.whole.bottom, 0.4)
    words = words.between(words.y, min(words.bottom, safe.bottom))
    author = lettering.author(design, words.width)
    above = lettering.height_of(author) + 3 * unit if author else 0
    lines = lettering.heading(
        design, words.width, words.height - above - 10 * unit * design.is_wide, 34, capitals=False
    )
    words, picture = design.settled(words, picture, above + lettering.height_of(lines) + 12 * unit)
    lettering.write(design, author, words, "left")
    lettering.write(design, lines, words._replace(y=words.y + above), "left")
    facts = words.between(words.bottom - 8 * unit, words.bottom)
    design.canvas.draw(Line(facts.x, facts.y, facts.width, 1, palette.ink))
    count, share = f"{len(design.puzzles)} {lettering.noun(design)}", facts.width * 0.38
    lettering.one_line(design, count, facts._replace(width=share), 4.4 * unit, palette.accent, "left")
    rest = facts._replace(x=facts.x + share + unit, width=facts.width - share - unit)
    lettering.one_line(design, lettering.levels(design), rest, 4.4 * unit, palette.ink, "right")
    if not design.has_room(picture):
        return [NO_ROOM]
    picture = design.to_the_edge(picture, design.whole.bottom)
    if design.sheet.options.cover_image:
        return photograph.place(design, picture)
    _cells(design, picture)
    return []


def back(design: Design) -> None:
    side = design.back_margin * 0.55
    design.fill(Area(0, 0, design.back.x + side, design.back.y + side), design.palette.accent)


def _cells(design: Design, area: Area) -> None:
    """Shaded cells are solid, and a few white ones are discs. Their size is the one that leaves the least gap."""
    palette, canvas, usual = design.palette, design.canvas, max(round(area.width / (20 * design.unit)), 2)
    cell = min((area.width / count for count in (usual, usual + 1, usual + 2)), key=lambda cell: area.height % cell)
    rows = math.ceil(area.height / cell) if design.is_wide else int(area.height / cell)
    top = area.middle[1] - rows * cell / 2 if design.is_wide else area.bottom - rows * cell
    for box, number, state in art.cells(design, area.x, top, cell, rows, round(area.width / cell)):
        canvas.pen(palette.ink, 0.75)
        canvas.pdf.rect(*box)
        if state == "shaded":
            design.fill(box, palette.ink)
        elif state == "ringed":
            canvas.draw(disc(*box.middle, cell * 0.44, palette.accent))
        ink = {"shaded": palette.ground, "ringed": palette.on_accent}.get(state, palette.ink)
        size, (x, y) = min(font_size(number or 0) * cell * 0.85, (cell - 4 * BLEED) / 0.75), box.middle
        if number is not None and size >= SMALLEST_TEXT and design.is_safe(Area(x, y, 0, 0).inset(-size * 0.37)):
            face = design.light_figures
            canvas.draw(Text(x, y + size * face.capital / 2, str(number), size, True, "centre", ink=ink, face=face))
