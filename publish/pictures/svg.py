"""A Picture as SVG."""

from collections.abc import Iterable
from functools import lru_cache, partial
from html import escape
from math import fsum
from typing import NamedTuple

from ..fonts import Font, find_font, outlines
from .picture import FRAME, INK, LINE, PAPER, Circle, Colour, Figure, Picture, Segment, Stroke

CELL = 40  # in SVG's units


class Fit(NamedTuple):
    """How a picture fills its file."""

    line: float = LINE  # in cells; the frame is in proportion
    edge: float = FRAME  # from the middle of the frame to the edge of the file
    width: float | None = None  # of the file, in millimetres

    @property
    def frame(self) -> float:
        return self.line * FRAME / LINE


def svg(picture: Picture, fit: Fit, in_outlines: bool) -> str:
    line, edge, width = fit
    start, across, down = picture.extent(edge)
    size = (f"{width:g}mm", f"{width * down / across:g}mm") if width else (_at(across), _at(down))
    corner = _at(start)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="{corner} {corner} {_at(across)} {_at(down)}" role="img" '
        f'aria-label="Hitori {picture.rows}x{picture.columns}">',
        f'<rect x="{corner}" y="{corner}" width="{_at(across)}" height="{_at(down)}" fill="{_paint(PAPER)}"/>',
        *(
            f'<rect x="{_at(x)}" y="{_at(y)}" width="{CELL}" height="{CELL}" fill="{_paint(colour)}"/>'
            for x, y, colour in picture.boxes
        ),
        f'<path d="{_path(picture.lines())}" fill="none" {_pen(INK, line)}/>',
        f'<path d="{_path(picture.frame())}" fill="none" {_pen(INK, fit.frame)} stroke-linecap="square"/>',
        *map(_shape, picture.shapes),
    ]
    if picture.figures:
        parts += map(partial(_outline, find_font()), picture.figures) if in_outlines else _texts(picture.figures)
    return "\n".join(parts) + "\n</svg>\n"


@lru_cache(1 << 14)  # the grids of a pack have the same numbers in the same places
def _outline(font: Font, figure: Figure) -> str:
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    size, pen = figure.size * CELL, SVGPathPen(None, lambda length: f"{round(length, 2):g}")
    widths = [font.widths.get(character, 0.6) * size for character in figure.text]
    x, shapes = figure.x * CELL - fsum(widths) / 2, outlines(font, frozenset("0123456789?" + figure.text))
    for character, width in zip(figure.text, widths, strict=True):
        shapes[character].replay(TransformPen(pen, (size, 0, 0, -size, x, figure.y * CELL)))
        x += width
    return f'<path d="{pen.getCommands()}" fill="{_paint(figure.colour)}"/>'


def _texts(figures: list[Figure]) -> list[str]:
    usual = figures[0].size
    parts = [
        '<g font-family="Open Sans, Helvetica, Arial, sans-serif" text-anchor="middle" '
        f'font-size="{_at(usual)}" fill="{_paint(INK)}">'
    ]
    for x, y, text, size, colour in figures:
        own = f' font-size="{_at(size)}"' * (size != usual) + f' fill="{_paint(colour)}"' * (colour != INK)
        parts.append(f'<text x="{_at(x)}" y="{_at(y)}"{own}>{escape(text)}</text>')
    return [*parts, "</g>"]


def _shape(shape: Circle | Stroke) -> str:
    pen = _pen(shape.colour, shape.width) if shape.width else 'stroke="none"'
    if isinstance(shape, Circle):
        fill = _paint(shape.fill) if shape.fill else "none"
        return f'<circle cx="{_at(shape.x)}" cy="{_at(shape.y)}" r="{_at(shape.radius)}" fill="{fill}" {pen}/>'
    points = " ".join(f"{_at(x)},{_at(y)}" for x, y in shape.points)
    return f'<polyline points="{points}" fill="none" {pen} stroke-linecap="round" stroke-linejoin="round"/>'


def _path(lines: Iterable[Segment]) -> str:
    return "".join(f"M{_at(x)} {_at(y)}L{_at(to_x)} {_at(to_y)}" for x, y, to_x, to_y in lines)


def _pen(colour: Colour, width: float) -> str:
    return f'stroke="{_paint(colour)}" stroke-width="{_at(width)}"'


def _at(length: float) -> str:
    return f"{length * CELL:g}"


def _paint(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
