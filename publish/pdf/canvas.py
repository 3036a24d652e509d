"""Marks, drawn with fpdf2: for a book, a cover and a bare grid alike."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby
from math import fsum
from typing import Any

from fpdf import FPDF
from fpdf.drawing_primitives import convert_to_device_color

from ...model.paper import SMALLEST_TEXT
from ..fonts import Font, static_file
from ..pictures.picture import INK, PAPER, THINNEST, Circle, Colour, Figure, Stroke, draw, printed_lines
from .embedding import Producer, add_font
from .ornaments import DARK_GREY, GREY
from .pages import Diagram, Line, Mark, Panel, Text
from .typeface import Typeface

_FIXED_TIME = datetime(2000, 1, 1, tzinfo=UTC)  # it goes into the file's ID, which must not vary
_DATE_ENTRY = b"/CreationDate (D:20000101000000Z)"
_SHIFTS = {"left": 0, "centre": 0.5, "right": 1}
_QUARTER = 1 + 0.5523j, 0.5523 + 1j, 1j  # the curve from 1 to i, on the unit circle
_ASCII = frozenset(map(chr, range(32, 127)))
# The ends and bends of lines. fpdf2's `local_context` would set them too, but takes five times as long as all the rest.
_ROUND, _SQUARE = "1 J 1 j", "2 J 0 j"


class Canvas:
    """Marks are drawn from the point `x`, `y`."""

    def __init__(self, face: Typeface, expected: Iterable[str] = ()) -> None:
        """A variable font is cut down to the `expected` characters, and cut again if others come."""
        self.x = self.y = 0.0
        self._face, self._expected, self._names = face, _ASCII.union(expected), {}
        self.pdf: Any = FPDF(unit="pt")
        self.pdf.set_auto_page_break(False)
        self.pdf.alias_nb_pages(None)
        self.pdf.set_creation_date(_FIXED_TIME)

    def finish(self) -> bytes:
        """Printers want no metadata, and fpdf2 always writes a date. Blanks in its place move nothing in the file."""
        before, entry, after = bytes(self.pdf.output(output_producer_class=Producer)).rpartition(_DATE_ENTRY)
        return before + b" " * len(entry) + after

    def draw(self, *marks: Mark) -> None:
        for mark in marks:
            match mark:
                case Text():
                    self._text(mark)
                case Line(x, y, length, weight, ink):
                    self.paint(None, weight, ink)
                    self.pdf.line(self.x + x, self.y + y, self.x + x + length, self.y + y)
                case Panel(x, y):
                    self._panel(self.x + x, self.y + y, *mark[2:])
                case Circle():
                    self._shapes([mark], self.x, self.y, 1)
                case Stroke(points):
                    self._shapes([mark._replace(points=tuple(points))], self.x, self.y, 1)
                case Diagram(x, y):
                    self._diagram(mark, self.x + x, self.y + y)

    def paint(self, fill: Colour | None, line: float = 0, ink: Colour = INK) -> str:
        """Take up a fill, a line or both. Returns fpdf2's name for that."""
        if fill:
            self.pdf.set_fill_color(*_inks(fill))
        if line:
            self.pdf.set_draw_color(*_inks(ink))
            self.pdf.set_line_width(max(line, THINNEST))
        return "D" * bool(line) + "F" * bool(fill)

    def _use(self, font: Font, size: float, text: str = "") -> None:
        if font.weight and not self._expected.issuperset(text):
            self._expected, self._names = self._expected.union(text), {}
        if (key := (font.path, font.weight)) not in self._names:
            self._names[key] = add_font(self.pdf, static_file(font, self._expected if font.weight else _ASCII))
        self.pdf.set_font(self._names[key], size=size)

    def _text(self, mark: Text) -> None:
        style = mark.style or self._face.regular
        x = self.x + mark.x - style.width(mark.text, mark.size) * _SHIFTS[mark.align]
        self.paint(mark.ink)
        self.pdf.text_color = self.pdf.fill_color
        for font, run in style.runs(mark.text):
            self._use(font, mark.size, run)
            self.pdf.text(x, self.y + mark.y, run)
            x += style.width(run, mark.size)

    def _panel(
        self, x: float, y: float, width: float, height: float, fill: Colour | None, radius: float = 0, *edge: Any
    ) -> None:
        """A rounded one is a smaller rectangle with a thick line round it. fpdf2's is in pieces, whose seams show."""
        if 2 * radius < THINNEST:
            return self.pdf.rect(x, y, width, height, self.paint(fill, *edge))
        line, ink = edge or (0, INK)
        self.pdf._out(_ROUND)
        for colour, out in ((ink, line / 2), (fill or PAPER, -line / 2))[not line :]:
            bend = min(radius, width * 0.49, height * 0.49)
            style = self.paint(colour, 2 * (bend + out), colour)
            self.pdf.rect(x + bend, y + bend, width - 2 * bend, height - 2 * bend, style)
        self.pdf._out(_SQUARE)

    def _shapes(self, shapes: Iterable[Circle | Stroke], left: float, top: float, scale: float) -> None:
        """Walkthroughs have millions, but few that differ once the origin is moved to the corner of their grid."""
        if outlines := [_operators(shape, scale) for shape in shapes]:
            self.pdf._out("\n".join((f"q 1 0 0 1 {left:.2f} {self.pdf.h - top:.2f} cm {_ROUND}", *outlines, "Q")))

    def _diagram(self, mark: Diagram, left: float, top: float) -> None:
        theme, cell = self._face.theme, mark.cell
        picture = mark.paint() if mark.paint else mark.picture
        picture = picture or draw(mark.grid, mark.marks, theme.shading == "black", mark.least_figure / cell)
        is_plain = mark.picture and (picture.boxes or picture.shapes or not all(picture.border))  # signs need the room
        frame, (line, edge) = "plain" if is_plain else theme.frame, printed_lines(cell)
        edge, is_round = {"fine": line * 1.2, "heavy": edge * 1.2}.get(frame, edge), frame == "round"
        gap, side, bend = (0.08, cell * 0.84, cell * 0.2) if is_round else (0, cell, 0)
        whole = left, top, picture.columns * cell, picture.rows * cell

        def rule(lines: Iterable[tuple[float, ...]], short: float = 0) -> None:
            for x, y, to_x, to_y in lines:
                across, down = short * (y == to_y), short * (x == to_x)
                start = left + x * cell + across, top + y * cell + down
                self.pdf.line(*start, left + to_x * cell - across, top + to_y * cell - down)

        if is_round:
            self._panel(*whole, None, cell * 0.3, edge, INK)
        for x, y, colour in picture.boxes:
            self._panel(left + (x + gap) * cell, top + (y + gap) * cell, side, side, colour, bend)
        self.paint(None, line, {"fine": GREY, "round": DARK_GREY}.get(frame, INK))
        rule(picture.lines(), (edge + line) / 2 * is_round)  # they stop at a frame that is already there
        self.paint(None, edge)
        if not is_round:
            self.pdf.rect(*whole) if all(picture.border) else rule(picture.frame())
        self._shapes(picture.shapes, left, top, cell)
        self._figures(picture.figures, left, self.pdf.h - top, cell)

    def _figures(self, figures: list[Figure], left: float, base: float, cell: float) -> None:
        """A book has hundreds of thousands, so each run of one size is written at once, and not through `pdf.text`."""
        font = self._face.figures
        for size, run in groupby(figures, key=lambda figure: figure.size):
            points, last, operators, known = max(size * cell, SMALLEST_TEXT), None, [], {}
            self._use(font, points)
            self.pdf.text(0, 0, "")  # fpdf2 selects a font only when it writes with it
            for x, y, text, _, colour in run:
                if colour != last:
                    last = colour
                    operators.append(f"{colour[0] / 255:.3g} g")
                if text not in known:
                    width = fsum(font.widths.get(character, 0.5) for character in text)
                    known[text] = width * points / 2, self.pdf.current_font.encode_text(text)
                half, encoded = known[text]
                operators.append(f"BT {left + x * cell - half:.2f} {base - y * cell:.2f} Td {encoded} ET")
            self.pdf._out("\n".join(("q", *operators, "Q")))


@lru_cache(1 << 15)
def _operators(shape: Circle | Stroke, scale: float) -> str:
    """The shape in PDF's own words, in which y runs upwards. A circle is four curves of three points each."""
    if isinstance(shape, Circle):
        turned = [shape.radius * 1j**quarter * point for quarter in range(4) for point in _QUARTER]
        points = [(shape.x + point.real, shape.y + point.imag) for point in (turned[-1], *turned)]
        verbs = [" m", *["", "", " c"] * 4]
    else:
        points, verbs = shape.points, [" m", *[" l"] * (len(shape.points) - 1)]
    words = [f"{x * scale:z.2f} {-y * scale:z.2f}{verb}" for (x, y), verb in zip(points, verbs, strict=True)]
    fill = [convert_to_device_color(*_inks(shape.fill)).serialize().lower()] if shape.fill else []
    if not shape.width:
        return " ".join((*fill, *words, "f"))
    pen = convert_to_device_color(*_inks(shape.colour)).serialize().upper()
    return " ".join((*fill, pen, f"{max(shape.width * scale, THINNEST):.2f} w", *words, "b" if fill else "S"))


def _inks(colour: Colour) -> tuple[int, ...]:
    """Greys are set as greys: a printer may turn RGB black into a pale mix of inks."""
    return colour[:1] if len(set(colour)) == 1 else colour
