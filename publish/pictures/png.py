"""A Picture as a PNG."""

import io
import zlib
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from ..fonts import find_font
from .picture import INK, TINT, Circle, Colour, Picture, Point
from .svg import Fit

_CELL = 120  # pixels: 10 mm at 300 dots an inch
_DPI, _ONE_BIT_DPI = 300, 1200
_MOST_PIXELS = 6000  # on a side, unless a stated width needs more for 300 dots an inch
_VAST = 12_000
_INCH = 25.4


def png(picture: Picture, fit: Fit, *, one_bit: bool = False) -> bytes:
    """In greys, unless there are undecided cells; with `one_bit`, in black and white alone."""
    _, across, down = picture.extent(fit.edge)
    pixels, dpi = _resolution(picture, fit, _ONE_BIT_DPI if one_bit else _DPI)
    size = pixels, round(pixels * down / across)
    finer = 2 if picture.shapes and max(size) <= _MOST_PIXELS // 2 else 1  # Pillow does not smooth a curve
    mode = "1" if one_bit else "RGB" if any(box.colour == TINT for box in picture.boxes) else "L"
    image = Image.new(mode, (size[0] * finer, size[1] * finer), "white")
    _draw(image, picture, fit)
    output = io.BytesIO()
    image = image.reduce(finer) if finer > 1 else image
    image.save(output, "PNG", dpi=(dpi, dpi), compress_type=zlib.Z_RLE)  # twice as fast, and a grid is mostly runs
    return output.getvalue()


def _resolution(picture: Picture, fit: Fit, dpi: float) -> tuple[int, float]:
    """The width in pixels, and the dots an inch that make it the stated width exactly."""
    _, across, down = picture.extent(fit.edge)
    share = across / max(across, down)
    inches = fit.width / _INCH if fit.width else across * _CELL / _DPI
    least = min(inches * _DPI, _VAST * share) if fit.width else 1
    pixels = ceil(max(min(inches * dpi, _MOST_PIXELS * share), least) - 1e-6)
    return pixels, pixels / inches if fit.width else max(min(round(pixels / inches), dpi), _DPI)


def _draw(image: Image.Image, picture: Picture, fit: Fit) -> None:
    pen, (start, across, _) = ImageDraw.Draw(image), picture.extent(fit.edge)
    cell = image.width / across

    def at(x: float, y: float) -> Point:
        return (x - start) * cell, (y - start) * cell

    def ink(colour: Colour | None) -> Colour | int | None:
        return colour and (colour if image.mode == "RGB" else colour[0])

    def bar(x: float, y: float, to_x: float, to_y: float, colour: Colour, width: float) -> None:
        """Lines of one width are the same number of pixels thick, wherever they fall."""
        thick = ceil(width * cell)
        left, top, right, bottom = (round(value - thick / 2) for value in (*at(x, y), *at(to_x, to_y)))
        pen.rectangle((left, top, max(right + thick - 1, left), max(bottom + thick - 1, top)), ink(colour))

    for x, y, colour in picture.boxes:
        bar(x, y, x + 1, y + 1, colour, 0)
    for lines, width in ((picture.lines(), fit.line), (picture.frame(), fit.frame)):
        for line in lines:
            bar(*line, INK, width)
    for shape in picture.shapes:
        width, line = shape.width * cell, ink(shape.colour)
        if isinstance(shape, Circle):
            pen.circle(at(shape.x, shape.y), shape.radius * cell + width / 2, ink(shape.fill), line, ceil(width))
            continue
        pen.line([at(*point) for point in shape.points], line, round(width))
        for point in shape.points:
            pen.circle(at(*point), width / 2, line)
    for x, y, text, size, colour in picture.figures:
        (left, across), (top, down) = (divmod(round(value * 64), 64) for value in at(x, y))
        stamp, corner = _stamp(text, size * cell, across / 64, down / 64, pen.fontmode)
        pen.bitmap((left + corner[0], top + corner[1]), stamp, ink(colour))


@lru_cache(maxsize=256)
def _stamp(text: str, size: float, across: float, down: float, mode: str) -> tuple[Image.Image, tuple[int, int]]:
    """The text, moved by these parts of a pixel; and where its corner lies from the middle of its baseline."""
    left, top, right, bottom = map(int, _font(size).getbbox(text, mode, anchor="ms"))
    stamp = Image.new(mode, (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(stamp).text((2 - left + across, 2 - top + down), text, "white", _font(size), anchor="ms")
    return stamp, (left - 2, top - 2)


@lru_cache(maxsize=8)
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(find_font().path, max(size, 1))
