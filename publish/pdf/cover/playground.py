"""The cover of `kids`: bouncing letters in a sky, and coloured tiles on a hill. The shaded ones have faces."""

import math
from itertools import product

from ...pictures.picture import PAPER, Colour, Stroke
from ..ornaments import disc, face, star
from ..pages import Panel
from . import art, lettering
from .design import Area, Design

_LETTERS = ((255, 92, 92), (255, 168, 38), (255, 226, 61), (98, 214, 96), (255, 128, 200), (178, 140, 255))
_TILES = ((255, 226, 110), (255, 190, 205), (178, 236, 160), (176, 226, 255), (255, 200, 140))
_GRASS, _FAR_GRASS, _SUN, _OUTLINE = (112, 204, 84), (158, 224, 116), (255, 214, 51), (42, 31, 92)
_CLOUDS = ((0.15, 0.5, 7), (0.9, 0.43, 6), (0.1, 0.64, 5), (0.9, 0.56, 7))  # across, down, and the size in units
_SIDE = 4  # of the corner that is shown
_SMALLEST_OUTLINED = 22.0


def front(design: Design) -> None:
    unit, safe, photo = design.unit, design.safe, design.sheet.options.cover_image
    author = lettering.author(design, safe.width, _OUTLINE)
    top = safe.bottom - 8.5 * unit - lettering.height_of(author) - 2 * unit * bool(author)
    words = lettering.room_for_words(design, top - 3 * unit, 0.33)
    words = words.between(words.y, min(words.bottom, top - 20 * unit))  # clear of the hills
    lines = lettering.heading(design, words.width * 0.92, words.height)
    words, picture = lettering.settled(design, words, lettering.height_of(lines), top - 3 * unit)
    with design.canvas.pdf.rect_clip(*design.bled):
        has_room = art.picture(design, picture, top, lambda _: _sky(design, words))
        if not (photo and has_room):
            _hill(design, top - 17 * unit, _FAR_GRASS, 2.6)
        _hill(design, top - (5 if photo else 10) * unit, _GRASS, 0)
    _bounce(design, lines, words)
    if has_room:
        _toys(design, picture)
    if label := lettering.levels(design):
        width = min(design.heading.width(label, 6 * unit) + 12 * unit, safe.width)
        pill = Area(safe.middle[0] - width / 2, top, width, 10 * unit)
        design.canvas.draw(Panel(*pill, PAPER, pill.height, 0.7 * unit, _OUTLINE))
        design.one_line(label, pill.inset(3 * unit), 6 * unit, _OUTLINE)
    lettering.write(design, author, safe._replace(y=top + 12.5 * unit))


def back(design: Design) -> None:
    """Bunting."""
    count, drop = 12, design.back.y + design.back_margin * 0.7
    width = design.back.right / count
    for index in range(count):
        flag = [(0, 0), (1, 0), (1, design.back.y), (0.5, drop), (0, design.back.y)]
        design.canvas.draw(Stroke([((index + x) * width, y) for x, y in flag], 0, fill=_LETTERS[index % len(_LETTERS)]))


def _sky(design: Design, words: Area) -> None:
    for across, down, size in _CLOUDS:
        x, y, r = design.bled.x + across * design.bled.width, down * design.bled.height, size * design.unit
        if y - r > words.bottom or x - 2 * r > words.right:
            puffs = disc(x - r * 0.45, y - r * 0.1, r * 0.7, PAPER), disc(x + r * 0.45, y + r * 0.05, r * 0.55, PAPER)
            design.canvas.draw(Panel(x - r * 1.6, y, r * 3.2, r * 0.85, PAPER, r), *puffs)


def _hill(design: Design, y: float, colour: Colour, phase: float) -> None:
    bled, steps = design.bled, 48
    crest = [(bled.x + bled.width * n / steps, y + 3 * design.unit * math.sin(phase + n / 8)) for n in range(steps + 1)]
    design.canvas.draw(Stroke([*crest, (bled.right, bled.bottom), (bled.x, bled.bottom)], 0, fill=colour))


def _bounce(design: Design, lines: list[lettering.Lettered], area: Area) -> None:
    """Each letter of the name has its own colour and tilt, inside a dark line."""
    pdf, y, turn = design.canvas.pdf, area.y, 0
    for line in lines:
        if line.style or line.size < max(_SMALLEST_OUTLINED, max(one.size for one in lines) * 0.9):
            lettering.write(design, [line], area._replace(y=y))
            y += line.height
            continue
        spaced = line.text.replace(" ", "  ")  # the outlines take up a single space
        x, letters = area.middle[0] - design.heading.width(spaced, line.size) * 1.04 / 2, []
        for letter in spaced:
            width, turn = design.heading.width(letter, line.size) * 1.04, turn + (letter != " ")
            letters.append((letter, (x + width / 2, y + line.height / 2 + line.size * 0.025 * (-1) ** turn), turn))
            x += width
        design.canvas.paint(None, line.size * 0.13, _OUTLINE)
        for mode, (letter, middle, count) in product(("STROKE", "FILL"), letters):
            with pdf.rotation(4 * (-1) ** count, *middle), pdf.local_context(text_mode=mode, stroke_join_style="ROUND"):
                design.say(letter, middle, line.size, _LETTERS[(count - 1) % len(_LETTERS)])
        y += line.height


def _toys(design: Design, area: Area) -> None:
    unit, (x, y), side = design.unit, area.middle, min(area.width * 0.8, area.height * 0.95)
    if not design.sheet.options.cover_image:
        with design.canvas.pdf.rotation(4, x, y):
            _board(design, Area(x - side / 2, y - side / 2, side, side))
        point = x - side * 0.36
        art.pencil(design, point, y + side * 0.27, min(side * 0.5, (point - design.front.x - 2 * unit) / 0.6), 238)
    radius = min(15 * unit, side * 0.26)
    x, y = min(x + side * 0.5, area.right + 4 * unit - radius), y + side * 0.5 - radius * 0.8
    design.canvas.draw(Stroke(star(x, y, radius, 12, 0.82), max(radius * 0.05, 1), _OUTLINE, _SUN))
    art.count(design, x, y, radius * 0.8, _OUTLINE)


def _board(design: Design, area: Area) -> None:
    rim, inner = area.width * 0.015, area.inset(area.width * 0.04)
    design.canvas.draw(Panel(*area, PAPER, area.width * 0.08, max(rim, 1), _OUTLINE))
    cell, mood = inner.width / _SIDE, 0
    for box, number, state in art.cells(design, inner.x, inner.y, cell, _SIDE, _SIDE):
        tile = box.inset(cell * 0.04)
        if state == "shaded":
            design.canvas.draw(*face(tile.x, tile.y, tile.width, mood := mood + 1, _OUTLINE))
        else:
            design.fill(tile, _TILES[int(number) % len(_TILES)], cell * 0.2)
            design.say(number, tile.middle, art.FIGURE * cell * 1.1, _OUTLINE, style=design.figures)
