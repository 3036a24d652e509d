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
        pen.text(at(x, y), text, ink(colour), _font(size * cell), anchor="ms")


@lru_cache(maxsize=8)
def _font(size: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(find_font().path, max(size, 1))
    vars(font)["getmask2"] = lru_cache(1024)(font.getmask2)  # the same few numbers come over and over
    return font
