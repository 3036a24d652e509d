"""Grids alone, in pure black, for a page layout. Each is a page that ends at its frame."""

from collections.abc import Mapping

from fpdf.drawing_primitives import Transform

from ...model.paper import MM, SMALLEST_TEXT, parse_width
from ...model.print_options import PrintOptions
from ...model.themes.theme import load_theme
from ...solver.marks import Marks
from ..job import Content, Numbered
from ..pictures.picture import draw, figure_size, printed_lines
from .canvas import Canvas
from .hints import starters
from .pages import Diagram
from .typeface import Typeface

_CELL = 10 * MM  # if no width is given


def bare_pdfs(items: list[Numbered], options: PrintOptions, with_key: bool) -> list[Content]:
    given, fewer = starters(items, options.starters)
    files = [given, {item.number: item.puzzle.solution for item in items}][: 1 + with_key]
    return [_file(items, marks, parse_width(options.width) if options.width else None, fewer) for marks in files]


def _file(items: list[Numbered], marked: Mapping[int, Marks], width: float | None, notes: list[str]) -> Content:
    """With a note if its figures are small: such a grid is drawn at a readable size, and then reduced."""
    canvas, smallest = Canvas(Typeface(load_theme())), SMALLEST_TEXT
    for grid, marks in ((item.puzzle.grid, marked.get(item.number)) for item in items):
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
    return Content([canvas.finish()], len(items), [note] * (smallest < SMALLEST_TEXT) + notes)
