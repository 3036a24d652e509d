"""The one description of how a grid looks. PDF, SVG, PNG and the playable page all follow it.

Lengths are in cells, from the top left corner of the first cell. It lives beside the grid so that a grid can
show itself in a notebook.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Colour = tuple[int, int, int]

INK: Colour = (0, 0, 0)
PAPER: Colour = (255, 255, 255)
SHADE: Colour = (176, 176, 176)  # pale enough for a black figure to be read
TINT: Colour = (222, 234, 246)  # undecided
NEW_SHADE: Colour = (240, 140, 30)
NEW_WHITE: Colour = (255, 226, 184)
NEW_RING: Colour = (200, 90, 0)

LINE = 0.03
FRAME = 0.075
RING_RADIUS, RING_LINE = 0.41, 0.05
FIGURE_HEIGHT = 0.714  # of a digit, for a font size of 1
_FONT_SIZES = (0.62, 0.56, 0.44, 0.35)  # by the digits of the longest number
_SVG_CELL = 40


class Box(NamedTuple):
    x: float
    y: float
    colour: Colour


class Figure(NamedTuple):
    x: float  # of its middle
    y: float  # of its baseline
    text: str


@dataclass
class Picture:
    """Draw the boxes, the lines, the rings, the frame and the figures, in that order."""

    rows: int
    columns: int
    font_size: float
    boxes: list[Box] = field(default_factory=list)
    rings: list[tuple[float, float]] = field(default_factory=list)  # their centres
    figures: list[Figure] = field(default_factory=list)

    def lines(self) -> list[tuple[float, float, float, float]]:
        across = [(0.0, float(y), float(self.columns), float(y)) for y in range(1, self.rows)]
        return across + [(float(x), 0.0, float(x), float(self.rows)) for x in range(1, self.columns)]

    def frame(self) -> list[tuple[float, float, float, float]]:
        width, height = float(self.columns), float(self.rows)
        return [(0, 0, width, 0), (0, height, width, height), (0, 0, 0, height), (width, 0, width, height)]

    def svg(self) -> str:
        def at(length: float) -> str:
            return f"{length * _SVG_CELL:g}"

        def paint(colour: Colour) -> str:
            return "#" + bytes(colour).hex()

        edge, width, height = at(-FRAME), at(self.columns + 2 * FRAME), at(self.rows + 2 * FRAME)
        path = "".join(f"M{at(x)} {at(y)}L{at(to_x)} {at(to_y)}" for x, y, to_x, to_y in self.lines())
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{edge} {edge} {width} {height}" role="img" aria-label="Hitori {self.rows}x{self.columns}">',
            f'<rect x="{edge}" y="{edge}" width="{width}" height="{height}" fill="{paint(PAPER)}"/>',
            *(
                f'<rect x="{at(x)}" y="{at(y)}" width="{at(1)}" height="{at(1)}" fill="{paint(colour)}"/>'
                for x, y, colour in self.boxes
            ),
            f'<path d="{path}" fill="none" stroke="{paint(INK)}" stroke-width="{at(LINE)}"/>',
            *(
                f'<circle cx="{at(x)}" cy="{at(y)}" r="{at(RING_RADIUS)}" fill="none" '
                f'stroke="{paint(NEW_RING)}" stroke-width="{at(RING_LINE)}"/>'
                for x, y in self.rings
            ),
            f'<rect width="{at(self.columns)}" height="{at(self.rows)}" fill="none" '
            f'stroke="{paint(INK)}" stroke-width="{at(FRAME)}"/>',
            '<g font-family="Open Sans, Helvetica, Arial, sans-serif" text-anchor="middle" '
            f'font-size="{at(self.font_size)}" fill="{paint(INK)}">',
            *(f'<text x="{at(x)}" y="{at(y)}">{text}</text>' for x, y, text in self.figures),
            "</g></svg>\n",
        ]
        return "\n".join(parts)


def font_size(largest: int) -> float:
    """The font size, in cells, at which every number up to `largest` fits."""
    return _FONT_SIZES[len(str(largest)) - 1]


def largest_number(numbers: Sequence[Sequence[int | None]]) -> int:
    return max(number or 0 for row in numbers for number in row)


def draw(
    numbers: Sequence[Sequence[int | None]],
    marks: Sequence[str] | None = None,
    new: Collection[tuple[int, int]] = (),
) -> Picture:
    """A grid, with a position if there is one. New decisions are orange; new whites are ringed as well."""
    picture = Picture(len(numbers), len(numbers[0]), font_size(largest_number(numbers)))
    baseline = 0.5 + picture.font_size * FIGURE_HEIGHT / 2
    for row, line in enumerate(numbers):
        for column, number in enumerate(line):
            mark, is_new = marks[row][column] if marks else ".", (row, column) in new
            if mark == "#":
                picture.boxes.append(Box(column, row, NEW_SHADE if is_new else SHADE))
            elif mark == "?":
                picture.boxes.append(Box(column, row, TINT))
            elif is_new:
                picture.boxes.append(Box(column, row, NEW_WHITE))
                picture.rings.append((column + 0.5, row + 0.5))
            if number is not None:
                picture.figures.append(Figure(column + 0.5, row + baseline, str(number)))
    return picture
