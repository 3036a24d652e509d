"""The drawings on a cover: a puzzle being solved, a badge and a pencil."""

import math
from collections.abc import Callable, Iterator
from itertools import product

from ....model.paper import INCH, SMALLEST_TEXT
from ....solver.marks import SHADED
from ...pictures.picture import PAPER, Circle, Colour, Stroke, font_size
from ..pages import Panel
from . import lettering, photograph
from .design import Area, Design
from .specimen import SIDE

TILT = 5.0  # degrees
FIGURE = font_size(SIDE)  # in cells

_RING: Colour = (226, 56, 48)
_WOOD: Colour = (246, 216, 172)
_PAINT: tuple[Colour, ...] = ((255, 138, 101), (232, 72, 56), (190, 44, 40))  # the pencil's three faces


def picture(design: Design, area: Area, bottom: float, drawn: Callable[[Area], None]) -> bool:
    """The user's image, or else what is `drawn`: from `area` out to the edges, and down to `bottom`. If it has room."""
    if area.height < INCH:
        design.notes.append("the words on the front of the cover leave no room for a picture")
        return False
    beside = Area(area.x, 0, design.bled.right - area.x, bottom)
    area = beside if design.is_wide else design.bled.between(area.y + design.unit, bottom)
    photograph.place(design, area) if design.sheet.options.cover_image else drawn(area)
    return True


def cells(design: Design, x: float, y: float, cell: float, rows: int, columns: int) -> Iterator[tuple[Area, str, str]]:
    """A corner of the solved puzzle: each cell's place, its number, and "shaded", "ringed" or "white".

    The grid is repeated if need be. Shaded cells that would then touch are left white.
    """
    (grid, solution), shaded, ringed = design.shown, set(), set()
    for row, column in product(range(rows), range(columns)):
        before = {(row - 1, column), (row, column - 1)}
        state, near = "white", {(row - down, column - across) for down in range(3) for across in range(-2, 3)}
        if solution[row % SIDE][column % SIDE] == SHADED and not before & shaded:
            state = "shaded"
            shaded.add((row, column))
        elif before & shaded and not near & ringed:
            state = "ringed"
            ringed.add((row, column))
        yield Area(x + column * cell, y + row * cell, cell, cell), str(grid[row % SIDE, column % SIDE]), state


def count(design: Design, x: float, y: float, radius: float, ink: Colour) -> None:
    """How many puzzles there are, to fit a round badge."""
    number, noun = str(len(design.puzzles)), design.heading.capitals(lettering.noun(design))
    with design.canvas.pdf.rotation(-TILT, x, y):
        for text, drop, size, room in ((number, -0.16, 0.9, 1.55), (noun, 0.43, 0.3, 1.35)):
            size = max(design.heading.size_to_fit(text, radius * size, radius * room), SMALLEST_TEXT)
            design.say(design.heading.shorten(text, size, radius * 1.7), (x, y + radius * drop), size, ink)


def puzzle_card(design: Design, area: Area, *, solving: bool) -> Area:
    """The puzzle on a white card that is as large as `area` allows. Returns the card as it is before its tilt.

    Someone who is `solving` it has got down to the last rows. Otherwise it is there to be tried.
    """
    (x, y), tilt, deep = area.middle, math.radians(TILT * solving), design.palette.deep
    side = min(area.width, area.height) / (math.cos(tilt) + math.sin(tilt))
    card, cell = Area(x, y, 0, 0).inset(-side / 2), side / 1.08 / SIDE
    grid, drop = card.inset(side / 27), side / 27 * 0.7 * (design.sheet.theme.cover_layout in ("card", "playground"))
    with design.canvas.pdf.rotation(TILT * solving, x, y):
        if drop:
            design.fill(card._replace(x=card.x + drop, y=card.y + drop), design.palette.shadow, drop)
        design.fill(card, PAPER, drop)
        for index, (box, number, state) in enumerate(cells(design, grid.x, grid.y, cell, SIDE, SIDE)):
            state = state if index < SIDE * SIDE * 0.75 * solving else "white"
            design.canvas.draw(Panel(*box, deep if state == "shaded" else None, 0, cell * 0.035, deep))
            if state == "ringed":
                design.canvas.draw(Circle(*box.middle, cell * 0.4, cell * 0.06, _RING))
            ink = PAPER if state == "shaded" else deep
            design.say(number, box.middle, FIGURE * cell * 0.95, ink, style=design.figures)
        design.canvas.draw(Panel(*grid, None, 0, max(cell * 0.08, 1), deep))
    return card


def pencil(design: Design, x: float, y: float, length: float, angle: float) -> None:
    """With its point at `x`, `y`."""
    half = length * 0.05

    def shape(colour: Colour, *corners: tuple[float, float]) -> None:
        design.canvas.draw(Stroke([(x + along * half, y + across * half) for along, across in corners], 0, fill=colour))

    def band(colour: Colour, start: float, end: float, top: float = -1) -> None:
        shape(colour, (start, top), (end, top), (end, 1), (start, 1))

    with design.canvas.pdf.rotation(angle, x, y):
        shape(design.palette.deep, (-0.5, 0), (4, -1.16), (20.16, -1.16), (20.16, 1.16), (4, 1.16))
        shape(_WOOD, (1.2, -0.3), (4.1, -1), (4.1, 1), (1.2, 0.3))
        for index, colour in enumerate(_PAINT):
            band(colour, 4, 17, -1 + index * 2 / 3)
        band((222, 226, 232), 17, 18.2)
        band((255, 176, 176), 18.2, 20)
