"""A Picture, drawn with fpdf2."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter
from typing import Any

from ...model.paper import SMALLEST_TEXT
from ..pictures import picture as style
from ..pictures.picture import THINNEST, Circle, Picture, Stroke
from .fonts import Font
from .ornaments import DARK_GREY, GREY
from .sheet import FRAME_ROOM


def set_fill(pdf: Any, colour: style.Colour) -> None:
    pdf.set_fill_color(*_inks(colour))


def _inks(colour: style.Colour) -> tuple[int, ...]:
    """Greys are set as greys: a printer may turn RGB black into a pale mix of inks."""
    return colour[:1] if len(set(colour)) == 1 else colour


def set_pen(pdf: Any, colour: style.Colour, width: float) -> None:
    pdf.set_draw_color(*_inks(colour))
    pdf.set_line_width(width)


def fill_rounded(
    pdf: Any, colour: style.Colour, x: float, y: float, width: float, height: float, radius: float
) -> None:
    """A smaller rectangle with a thick line round it. fpdf2's own is in pieces, whose seams show."""
    radius = min(radius, width * 0.49, height * 0.49)
    set_fill(pdf, colour)
    if 2 * radius < THINNEST:
        pdf.rect(x, y, width, height, "F")
        return
    set_pen(pdf, colour, 2 * radius)
    pdf._out("1 j")  # round corners; `local_context` takes five times as long as all the rest
    pdf.rect(x + radius, y + radius, width - 2 * radius, height - 2 * radius, "DF")
    pdf._out("0 j")


def draw_picture(
    pdf: Any,
    picture: Picture,
    left: float,
    top: float,
    cell: float,
    font: Font,
    use: Callable[[Font, float], None],
    frame: str,
) -> None:
    """Lengths are in points. `use` selects a font at a size. `frame` is a theme's."""
    frame = frame if all(picture.border) else "plain"
    width, height, line = picture.columns * cell, picture.rows * cell, style.printed_line(cell)
    plain = min(line * style.FRAME / style.LINE, 2 * FRAME_ROOM)
    edge = {"fine": line * 1.2, "heavy": plain * 1.2}.get(frame, plain)
    if frame == "round":
        for colour, out in ((style.INK, edge / 2), (style.PAPER, -edge / 2)):
            fill_rounded(pdf, colour, left - out, top - out, width + 2 * out, height + 2 * out, cell * 0.3 + out)
    for x, y, colour in picture.boxes:
        if frame == "round":
            side = cell * 0.84
            fill_rounded(pdf, colour, left + (x + 0.08) * cell, top + (y + 0.08) * cell, side, side, cell * 0.2)
        else:
            set_fill(pdf, colour)
            pdf.rect(left + x * cell, top + y * cell, cell, cell, "F")
    set_pen(pdf, {"fine": GREY, "round": DARK_GREY}.get(frame, style.INK), line)
    short = (edge + line) / 2 * (frame == "round")  # so that they stop at a frame that is already there
    for x, y, to_x, to_y in picture.lines():
        across, down = short * (y == to_y), short * (x == to_x)
        pdf.line(left + x * cell + across, top + y * cell + down, left + to_x * cell - across, top + to_y * cell - down)
    set_pen(pdf, style.INK, edge)
    if not all(picture.border):
        for x, y, to_x, to_y in picture.frame():
            pdf.line(left + x * cell, top + y * cell, left + to_x * cell, top + to_y * cell)
    elif frame != "round":
        pdf.rect(left, top, width, height)
    if picture.shapes:
        with pdf.local_context(stroke_cap_style="ROUND", stroke_join_style="ROUND"):
            for shape in picture.shapes:
                _shape(pdf, shape, left, top, cell)
    _figures(pdf, picture, left, top, cell, font, use)


def _shape(pdf: Any, shape: Circle | Stroke, left: float, top: float, cell: float) -> None:
    pdf.set_line_width(max(shape.width * cell, THINNEST))
    pdf.set_draw_color(*_inks(shape.colour))
    if isinstance(shape, Stroke):
        pdf.polyline([(left + x * cell, top + y * cell) for x, y in shape.points])
        return
    if shape.fill:
        set_fill(pdf, shape.fill)
    paint = "D" * bool(shape.width) + "F" * bool(shape.fill)
    pdf.circle(left + shape.x * cell, top + shape.y * cell, shape.radius * cell, paint)


def _figures(
    pdf: Any, picture: Picture, left: float, top: float, cell: float, font: Font, use: Callable[[Font, float], None]
) -> None:
    """A book has hundreds of thousands, so each run of one size is written at once, and not through `pdf.text`."""
    for size, figures in groupby(picture.figures, key=attrgetter("size")):
        points, last, operators, base = max(size * cell, SMALLEST_TEXT), None, [], pdf.h - top
        use(font, points)
        pdf.text(0, 0, "")  # fpdf2 selects a font only when it writes with it
        known: dict[str, tuple[float, str]] = {}
        for x, y, text, _, colour in figures:
            if colour != last:
                last, inks = colour, _inks(colour)
                operators.append(" ".join(f"{ink / 255:.3g}" for ink in inks) + (" g" if len(inks) == 1 else " rg"))
            if text not in known:
                width = sum(font.widths.get(character, 0.5) for character in text)
                known[text] = width * points / 2, pdf.current_font.encode_text(text)
            half, encoded = known[text]
            operators.append(f"BT {left + x * cell - half:.2f} {base - y * cell:.2f} Td {encoded} ET")
        pdf._out("\n".join(("q", *operators, "Q")))
