"""The drawings on a cover: a puzzle being solved, a pencil, and a pattern from a solution."""

import math
from collections.abc import Iterator
from itertools import product

from ....model.paper import SMALLEST_TEXT
from ....solver.grid import neighbours
from ....solver.marks import SHADED, marked
from ...pictures.picture import PAPER, Colour, font_size, largest_number
from ..drawing import fill_rounded, set_fill
from . import lettering
from .design import Area, Design

TILT = 5.0  # degrees

_MOST_SHOWN, _CORNER_SHOWN = 10, 7  # of a grid with a longer side, only a corner is shown
_RING: Colour = (226, 56, 48)
_WOOD: Colour = (246, 216, 172)
_PAINT: tuple[Colour, ...] = ((255, 138, 101), (232, 72, 56), (190, 44, 40))  # the pencil's three faces


def pattern(design: Design, area: Area) -> None:
    """The shaded cells of a solution, large and repeated."""
    pdf, puzzle, cell = design.canvas.pdf, design.shown, min(area.width, area.height) / 7.5
    reach, (x, y) = math.ceil(math.hypot(area.width, area.height) / cell / 2), area.middle
    with pdf.rect_clip(*area), pdf.rotation(TILT, x, y):
        for row, column in product(range(-reach, reach), repeat=2):
            if puzzle.solution[row % puzzle.grid.rows][column % puzzle.grid.columns] == SHADED:
                design.fill(Area(x + column * cell, y + row * cell, cell, cell), design.palette.pattern)


def cells(
    design: Design, x: float, y: float, cell: float, rows: int, columns: int
) -> Iterator[tuple[Area, int | None, str]]:
    """A corner of the solved puzzle: each cell's place, its number, and "shaded", "ringed" or "white".

    A small grid is repeated. Shaded cells that would then touch are left white.
    """
    grid, solution, shaded, ringed = design.shown.grid, design.shown.solution, set(), set()
    for row, column in product(range(rows), range(columns)):
        at, before = (row % grid.rows, column % grid.columns), {(row - 1, column), (row, column - 1)}
        state, near = "white", {(row - down, column - across) for down in range(3) for across in range(-2, 3)}
        if solution[at[0]][at[1]] == SHADED and not before & shaded:
            state = "shaded"
            shaded.add((row, column))
        elif before & shaded and not near & ringed:
            state = "ringed"
            ringed.add((row, column))
        yield Area(x + column * cell, y + row * cell, cell, cell), grid[at], state


def count(design: Design, x: float, y: float, radius: float, ink: Colour) -> None:
    """How many puzzles there are, to fit a round badge."""
    noun, number = design.face.capitals(lettering.noun(design)), str(len(design.puzzles))
    size = max(design.size_to_fit(noun, radius * 0.3, radius * 1.35), SMALLEST_TEXT)
    with design.canvas.pdf.rotation(-TILT, x, y):
        design.say(
            number,
            x,
            y - radius * 0.16,
            max(design.size_to_fit(number, radius * 0.9, radius * 1.55), SMALLEST_TEXT),
            ink,
        )
        design.say(design.face.shorten(noun, size, radius * 1.7, True), x, y + radius * 0.43, size, ink)


def puzzle_card(design: Design, area: Area, *, solving: bool = True) -> Area:
    """The puzzle on a white card that is as large as `area` allows. Returns the card as it is before its tilt.

    One that nobody is `solving` is there to be tried, so it is whole and readable, or else left out.
    """
    grid = design.shown.grid
    whole = max(grid.rows, grid.columns) <= _MOST_SHOWN and 0.6 < grid.rows / grid.columns < 1.6
    rows, columns = (side if whole or not solving else min(side, _CORNER_SHOWN) for side in (grid.rows, grid.columns))
    rim = 0.04 * max(rows, columns)
    wide, high, (x, y) = columns + 2 * rim, rows + 2 * rim, area.middle
    tilt = TILT if solving else 0
    sine, cosine = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    cell = min(area.width / (wide * cosine + high * sine), area.height / (high * cosine + wide * sine))
    card = Area(x - wide * cell / 2, y - high * cell / 2, wide * cell, high * cell)
    if not solving and _figure_size(design, cell) < SMALLEST_TEXT:
        return card
    pdf, drop = design.canvas.pdf, rim * cell * 0.7
    is_round = design.sheet.theme.cover_layout in ("card", "playground")
    with pdf.rotation(tilt, x, y):
        for shift, colour in ((drop, design.palette.shadow), (0, PAPER)):
            if is_round or not shift:
                fill_rounded(pdf, colour, card.x + shift, card.y + shift, card.width, card.height, drop * is_round)
        _grid(design, card.inset(rim * cell), rows, columns, solving)
    return card


def _figure_size(design: Design, cell: float) -> float:
    return font_size(largest_number(design.shown.grid.numbers)) * cell * 0.95


def _grid(design: Design, area: Area, rows: int, columns: int, solving: bool) -> None:
    """Someone who is `solving` it has got down to the last rows, and has ringed some of the white cells."""
    canvas, grid, deep, cell = design.canvas, design.shown.grid, design.palette.deep, area.width / columns
    shaded = [(r, c) for r, c in marked(design.shown.solution, SHADED) if r < rows and c < columns]
    shaded = shaded[: math.ceil(len(shaded) * 0.75 * solving)]
    ringed = {neighbours(grid, one)[-1] for one in shaded[1::2]}
    size = _figure_size(design, cell)
    for row, column in product(range(rows), range(columns)):
        box, is_shaded = Area(area.x + column * cell, area.y + row * cell, cell, cell), (row, column) in shaded
        canvas.pen(deep, max(cell * 0.035, 0.75))
        set_fill(canvas.pdf, deep)
        canvas.pdf.rect(*box, "DF" if is_shaded else "D")
        if (row, column) in ringed:
            canvas.pen(_RING, max(cell * 0.06, 0.75))
            canvas.pdf.circle(*box.middle, cell * 0.4)
        if (number := grid[row, column]) is not None and size >= SMALLEST_TEXT:
            design.figure(number, *box.middle, size, PAPER if is_shaded else deep)
    canvas.pen(deep, max(cell * 0.08, 1))
    canvas.pdf.rect(*area)


def pencil(design: Design, x: float, y: float, length: float, angle: float) -> None:
    """With its point at `x`, `y`."""
    pdf, half = design.canvas.pdf, length * 0.05

    def shape(colour: Colour, *corners: tuple[float, float]) -> None:
        set_fill(pdf, colour)
        pdf.polygon([(x + along * half, y + across * half) for along, across in corners], style="F")

    def band(colour: Colour, start: float, end: float, top: float = -1, bottom: float = 1) -> None:
        shape(colour, (start, top), (end, top), (end, bottom), (start, bottom))

    with pdf.rotation(angle, x, y):
        shape(design.palette.deep, (-0.5, 0), (4, -1.16), (20.16, -1.16), (20.16, 1.16), (4, 1.16))
        shape(_WOOD, (1.2, -0.3), (4.1, -1), (4.1, 1), (1.2, 0.3))
        for index, colour in enumerate(_PAINT):
            band(colour, 4, 17, -1 + index * 2 / 3)
        band((222, 226, 232), 17, 18.2)
        band((255, 176, 176), 18.2, 20)
