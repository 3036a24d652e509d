"""A Picture, drawn with fpdf2."""

from collections.abc import Callable
from typing import Any

from ....solver import picture as style
from ....solver.picture import Picture
from .sheet import FRAME_ROOM
from .typeface import Font

THINNEST = 0.75  # printers refuse thinner lines
_THICKEST = 1.0


def set_fill(pdf: Any, colour: style.Colour) -> None:
    """Greys are set as greys: a printer may turn RGB black into a pale mix of inks."""
    pdf.set_fill_color(*(colour[:1] if len(set(colour)) == 1 else colour))


def draw_picture(
    pdf: Any, picture: Picture, left: float, top: float, cell: float, font: Font, use: Callable[[Font, float], None]
) -> None:
    """Lengths are in points. `use` selects a font at a size."""
    for x, y, colour in picture.boxes:
        set_fill(pdf, colour)
        pdf.rect(left + x * cell, top + y * cell, cell, cell, "F")
    line = min(max(style.LINE * cell, THINNEST), _THICKEST)
    pdf.set_line_width(line)
    for x, y, to_x, to_y in picture.lines():
        pdf.line(left + x * cell, top + y * cell, left + to_x * cell, top + to_y * cell)
    if picture.rings:
        pdf.set_line_width(max(style.RING_LINE * cell, THINNEST))
        pdf.set_draw_color(*style.NEW_RING)
        for x, y in picture.rings:
            pdf.circle(left + x * cell, top + y * cell, style.RING_RADIUS * cell)
        pdf.set_draw_color(0)
    pdf.set_line_width(min(line * style.FRAME / style.LINE, 2 * FRAME_ROOM))
    pdf.rect(left, top, picture.columns * cell, picture.rows * cell)
    size = picture.font_size * cell
    set_fill(pdf, style.INK)
    use(font, size)
    half_digit = font.widths["0"] * size / 2
    for x, y, text in picture.figures:
        pdf.text(left + x * cell - half_digit * len(text), top + y * cell, text)
