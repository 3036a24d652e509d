"""Grids alone, in pure black, for a page layout. Each is a page that ends at its frame."""

from collections.abc import Iterable

from fpdf.drawing_primitives import Transform

from ...model.paper import MM, SMALLEST_TEXT
from ...model.themes.theme import load_theme
from ...solver import Grid
from ...solver.marks import Marks
from ..pictures.picture import draw, figure_size, printed_lines
from .canvas import Canvas
from .pages import Diagram
from .typeface import Typeface

_CELL = 10 * MM  # if no width is given


def bare_pdf(grids: Iterable[tuple[Grid, Marks | None]], width: float | None) -> tuple[bytes, list[str]]:
    """The file, and a note if its figures are small: such a grid is drawn at a readable size, and then reduced."""
    canvas, smallest = Canvas(Typeface(load_theme())), SMALLEST_TEXT
    for grid, marks in grids:
        figure = figure_size(grid)
        cell = (width - printed_lines(width / grid.columns)[1]) / grid.columns if width else _CELL
        cell = max(cell, SMALLEST_TEXT / figure)
        _, frame = printed_lines(cell)
        scale = width / (grid.columns * cell + frame) if width else 1
        canvas.pdf.add_page(format=[(side * cell + frame) * scale for side in (grid.columns, grid.rows)])
        with canvas.pdf.transform(Transform.scaling(scale)):
            canvas.draw(Diagram(frame / 2, frame / 2, cell, grid, picture=draw(grid, marks, black=True)))
        smallest = min(smallest, round(figure * cell * scale, 1))
    note = f"at that `width` some figures are {smallest:g} pt, and under {SMALLEST_TEXT:g} they are hard to read"
    return canvas.finish(), [note] if smallest < SMALLEST_TEXT else []
