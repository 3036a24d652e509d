"""The cover of `bold`: the title from edge to edge, a slanting strip of cells, and the count as large as it goes."""

import math

from ...pictures.picture import PAPER, Stroke
from ..pages import Panel
from ..typeface import tidy
from . import art, lettering
from .design import BLEED, Area, Design

_SLANT = 7.0  # degrees


def front(design: Design) -> None:
    foot = _foot(design)
    words = lettering.room_for_words(design, foot, 0.42)
    lines = lettering.heading(design, words.width, words.height - 3 * design.unit * design.is_wide, 44)
    words, picture = lettering.settled(design, words, lettering.height_of(lines) - 2 * design.unit, foot)
    lettering.write(design, lines, words._replace(y=words.y - 2 * design.unit))
    art.picture(design, picture, foot, lambda area: _strip(design, area))


def back(design: Design) -> None:
    design.fill(Area(0, 0, design.back.right, design.back.y + design.back_margin * 0.55), design.palette.ink)


def _foot(design: Design) -> float:
    """A dark block with the count and, beside it, the levels and the author. Returns its top."""
    unit, safe, palette, style = design.unit, design.safe, design.palette, design.heading
    block = safe.between(safe.bottom - 22 * unit, safe.bottom + 1.5 * unit)
    design.fill(design.bled.between(block.y - 5 * unit, design.whole.bottom), palette.ink)
    count = str(len(design.puzzles))
    size = style.size_to_fit(count, block.height / style.capital, block.width * 0.5)
    design.say(count, (block.x, block.middle[1]), size, palette.ground, align="left")
    left = block.x + style.width(count, size) + 4 * unit
    rows = [(lettering.noun(design), 0.46), (lettering.levels(design), 0.23), (design.sheet.options.author, 0.17)]
    y, ink = block.y, palette.ground
    for text, height in ((tidy(text), block.height * share) for text, share in rows if text):
        row = Area(left, y, block.right - left, height)
        design.one_line(style.capitals(text), row, height / style.capital * 0.92, ink, "left")
        y, ink = y + height + block.height * 0.08, palette.on_ink
    return block.y - 5 * unit


def _strip(design: Design, area: Area) -> None:
    """Whole rows of cells, which rise from the dark block at the foot. Shaded cells have the accent's colour."""
    palette, canvas, turn = design.palette, design.canvas, math.radians(_SLANT)
    rise, (x, _) = math.tan(turn) * area.width / 2, area.middle
    room = area.height - 2 * rise - (2 * BLEED if design.is_wide else 0)
    usual = max(round(area.width / (17 * design.unit)), 3)
    counts = range(usual - 1, usual + 4)
    columns = min(counts, key=lambda count: (room * count < 2 * area.width, room % (area.width / count)))
    cell = area.width / columns
    rows, bottom = int(room / cell), area.bottom - rise
    if rows < 1:
        return
    wedge = [(area.x, 1), (area.x, 0), (area.right, -2 * rise), (area.right, 1)]
    canvas.draw(Stroke([(across, area.bottom + down) for across, down in wedge], 0, fill=palette.ink))
    size, line = art.FIGURE * cell, palette.ink if palette.ink != PAPER else palette.deep
    safe = design.front.inset(BLEED + size * 0.42)
    with canvas.pdf.rect_clip(*area), canvas.pdf.rotation(_SLANT, x, bottom):
        for box, number, state in art.cells(design, area.x - 2 * cell, bottom - rows * cell, cell, rows, columns + 4):
            fill, ink = (palette.accent, palette.on_accent) if state == "shaded" else (PAPER, palette.deep)
            canvas.draw(Panel(*box, fill, 0, cell * 0.06, line))
            across, down = box.middle[0] - x, box.middle[1] - bottom
            turned_x = x + across * math.cos(turn) + down * math.sin(turn)
            turned_y = bottom + down * math.cos(turn) - across * math.sin(turn)
            if safe.holds(turned_x, turned_y) and turned_x - size * 0.42 > area.x:
                design.say(number, box.middle, size, ink, style=design.figures)
