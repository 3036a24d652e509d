"""A grid as an SVG or a PNG."""

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ...solver import picture as style
from ...solver.grid import GridLike, as_grid
from ...solver.marks import checked_marks
from ...solver.picture import Picture, draw
from .fonts import open_sans

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_PIXELS = 120  # a cell: 10 mm at 300 dots an inch
_MOST_PIXELS = 6000


def to_svg(grid: GridLike, marks: Sequence[str] | None = None) -> str:
    """The grid, with a solution or a position if one is given."""
    return _picture(grid, marks).svg()


def to_png(grid: GridLike, marks: Sequence[str] | None = None) -> bytes:
    """Like `to_svg`, in greys if there are no undecided cells, with 10 mm cells at 300 dots an inch."""
    from PIL import Image, ImageDraw

    picture = _picture(grid, marks)
    cell = min(_PIXELS, _MOST_PIXELS // max(picture.rows, picture.columns))
    edge = round(style.FRAME * cell)
    width, height = picture.columns * cell, picture.rows * cell
    image = Image.new("RGB", (width + 2 * edge, height + 2 * edge), style.PAPER)
    pen = ImageDraw.Draw(image)

    def fill(x: float, y: float, to_x: float, to_y: float, colour: style.Colour, stroke: float = 0) -> None:
        thick = round(stroke * cell)
        left, top, right, bottom = (edge + round(value * cell) - thick // 2 for value in (x, y, to_x, to_y))
        pen.rectangle((left, top, right + thick - 1, bottom + thick - 1), colour)

    for x, y, colour in picture.boxes:
        fill(x, y, x + 1, y + 1, colour)
    for line in picture.lines():
        fill(*line, style.INK, style.LINE)
    for line in picture.frame():
        fill(*line, style.INK, style.FRAME)
    font = _font(picture.font_size * cell)
    for x, y, text in picture.figures:
        pen.text((edge + x * cell, edge + y * cell), text, style.INK, font, anchor="ms")
    output = io.BytesIO()
    in_colour = any(colour != style.SHADE for _, _, colour in picture.boxes)
    (image if in_colour else image.convert("L")).save(output, "PNG", dpi=(300, 300))
    return output.getvalue()


def _picture(grid: GridLike, marks: Sequence[str] | None) -> Picture:
    grid = as_grid(grid)
    return draw(grid.numbers, None if marks is None else checked_marks(grid, marks))


@lru_cache(maxsize=8)
def _font(size: float) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(open_sans(), size)
