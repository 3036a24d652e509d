"""A grid as shapes, which PDF, SVG and PNG all draw.

Lengths are in cells, from the top left corner of the first cell.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from ...model.values import one_line
from ...solver import Grid

Colour = tuple[int, int, int]
Point = tuple[float, float]  # across and down
Segment = tuple[int, int, int, int]  # a straight line, from one point to another

INK: Colour = (0, 0, 0)
PAPER: Colour = (255, 255, 255)
SHADE: Colour = (176, 176, 176)  # pale enough for a black figure to be read
TINT: Colour = (222, 234, 246)  # undecided

LINE = 0.03
FRAME = 0.075
THINNEST = 0.75  # points: printers refuse thinner lines
FIGURE_HEIGHT = 0.714  # of a digit, for a font size of 1
_FONT_SIZES = (0.62, 0.56, 0.44, 0.35)  # by the digits of the longest number


class Box(NamedTuple):
    """A filled cell."""

    x: float
    y: float
    colour: Colour


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    width: float  # of its line; 0 for none
    colour: Colour = INK
    fill: Colour | None = None


class Stroke(NamedTuple):
    """A line with round ends and bends."""

    points: Sequence[Point]
    width: float
    colour: Colour = INK
    fill: Colour | None = None  # it makes a polygon, which only a PDF draws


class Figure(NamedTuple):
    x: float  # of its middle
    y: float  # of its baseline
    text: str
    size: float
    colour: Colour = INK


@dataclass
class Picture:
    """Draw the boxes, the lines, the frame, the shapes and the figures, in that order."""

    rows: int
    columns: int
    boxes: list[Box] = field(default_factory=list)
    shapes: list[Circle | Stroke] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    margin: float = 0  # above and to the left, for the numbers of the rows and columns
    foot: float = 0  # below, for a banner
    border: tuple[bool, ...] = (True,) * 4  # top, bottom, left, right: False where the grid goes on

    def lines(self) -> list[Segment]:
        across = [(0, y, self.columns, y) for y in range(1, self.rows)]
        down = [(x, 0, x, self.rows) for x in range(1, self.columns)]
        return across + down + self.frame(False)

    def frame(self, framed: bool = True) -> list[Segment]:
        """The sides that have a frame, or else those where the grid goes on. They are lines with square ends."""
        width, height = self.columns, self.rows
        sides = [(0, 0, width, 0), (0, height, width, height), (0, 0, 0, height), (width, 0, width, height)]
        return [side for side, has_frame in zip(sides, self.border, strict=True) if has_frame == framed]

    def extent(self, edge: float) -> tuple[float, float, float]:
        """The top left corner's x and y, which are equal, the width and the height, with `edge` all round."""
        room = self.margin + 2 * edge
        return -edge - self.margin, self.columns + room, self.rows + self.foot + room


def font_size(largest: int) -> float:
    """The font size, in cells, at which every number up to `largest` fits."""
    return _FONT_SIZES[len(str(largest)) - 1]


def figure_size(grid: Grid) -> float:
    return font_size(largest_number(grid.numbers))


def printed_lines(cell: float) -> tuple[float, float]:
    """The widths of the lines between printed cells of this size, and of their frame. All are in points."""
    line = min(max(LINE * cell, THINNEST), 1.0)
    return line, line * FRAME / LINE


def largest_number(numbers: Sequence[Sequence[int | None]]) -> int:
    return max(filter(None, chain.from_iterable(numbers)), default=0)


def centred(x: float, y: float, text: object, size: float, colour: Colour = INK) -> Figure:
    return Figure(x, y + size * FIGURE_HEIGHT / 2, str(text), size, colour)


def draw(grid: Grid, marks: Sequence[str] | None = None, black: bool = False, least_figure: float = 0) -> Picture:
    """A grid, with a position if there is one. `black` uses no tint: shading is solid, with white figures."""
    picture, size = Picture(grid.rows, grid.columns), max(figure_size(grid), least_figure)
    fills = {"#": INK} if black else {"#": SHADE, "?": TINT}
    baseline = 0.5 + size * FIGURE_HEIGHT / 2
    for row, line in enumerate(grid.numbers):
        for column, number in enumerate(line):
            fill = fills.get(marks[row][column]) if marks else None
            if fill:
                picture.boxes.append(Box(column, row, fill))
            if number is not None:
                ink = PAPER if fill == INK else INK
                picture.figures.append(Figure(column + 0.5, row + baseline, str(number), size, ink))
    return picture


def with_banner(picture: Picture, words: str | None) -> Picture:
    """A black band below the grid, unless there are no words."""
    if words := one_line(words or ""):
        picture.foot, size = 1, min(0.6, 1.3 * picture.columns / len(words))
        picture.boxes += [Box(column / 2, picture.rows, INK) for column in range(2 * picture.columns - 1)]  # no seams
        picture.figures.append(centred(picture.columns / 2, picture.rows + 0.5, words, size, PAPER))
    return picture
