"""Grids alone, in pure black, for a page layout. Each is a page that ends at its frame."""

from collections.abc import Iterable

from fpdf.drawing_primitives import Transform

from ...model.paper import MM, SMALLEST_TEXT
from ...solver import Grid
from ...solver.marks import Marks
from ..pictures.picture import FRAME, LINE, draw, font_size, largest_number, printed_line
from .canvas import Canvas
from .pages import Diagram
from .typeface import Typeface

_CELL = 10 * MM  # if no width is given


def bare_pdf(grids: Iterable[tuple[Grid, Marks | None]], width: float | None) -> tuple[bytes, list[str]]:
    """The file, and a note if its figures are small: such a grid is drawn at a readable size, and then reduced."""
    canvas, smallest = Canvas(1, 1, Typeface()), SMALLEST_TEXT
    for grid, marks in grids:
        cell = _cell_for(width, grid.columns) if width else _CELL
        cell = max(cell, SMALLEST_TEXT / font_size(largest_number(grid.numbers)))
        frame = _frame(cell)
        scale = width / (grid.columns * cell + frame) if width else 1
        canvas.pdf.add_page(format=[(side * cell + frame) * scale for side in (grid.columns, grid.rows)])
        with canvas.pdf.transform(Transform.scaling(scale)):
            canvas.draw(Diagram(frame / 2, frame / 2, cell, grid, picture=draw(grid.numbers, marks, black=True)))
        smallest = min(smallest, round(font_size(largest_number(grid.numbers)) * cell * scale, 1))
    note = f"at that `width` some figures are {smallest:g} pt, and under {SMALLEST_TEXT:g} they are hard to read"
    return canvas.finish(), [note] if smallest < SMALLEST_TEXT else []


def _frame(cell: float) -> float:
    return printed_line(cell) * FRAME / LINE


def _cell_for(width: float, columns: int) -> float:
    return (width - _frame(width / columns)) / columns
