"""Small drawings that pages and covers share, as marks."""

import math

from ..pictures.picture import INK, PAPER, THINNEST, Circle, Colour, Point, Stroke
from .pages import Mark, Panel

DARK_GREY: Colour = (96, 96, 96)  # for text
GREY: Colour = (150, 150, 150)  # for lines
PALE: Colour = (226, 226, 226)  # printers may drop a tint of under 10%

PIPS_SPAN = 6.6  # the width of all five, in the size of one


def disc(x: float, y: float, radius: float, fill: Colour) -> Circle:
    return Circle(x, y, radius, 0, fill=fill)


def star(x: float, y: float, radius: float, points: int = 5, depth: float = 0.5) -> list[Point]:
    turns = [(radius * (depth if n % 2 else 1), math.pi * n / points) for n in range(2 * points)]
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for reach, turn in turns]


def wave(x: float, y: float, length: float, line: float = 1.5, ink: Colour = INK) -> Stroke:
    steps = 8 * max(round(length / 14), 1)
    return Stroke([(x + length * n / steps, y + 1.8 * math.sin(n * math.pi / 4)) for n in range(steps + 1)], line, ink)


def face(x: float, y: float, side: float, mood: int, fill: Colour = (60, 60, 60)) -> list[Mark]:
    """A shaded cell that smiles. Each `mood` looks another way."""
    look, line = (0.035, -0.035, 0)[mood % 3] * side, max(side * 0.05, THINNEST)
    marks: list[Mark] = [Panel(x, y, side, side, fill, side * 0.22)]
    for eye in (x + side * 0.32, x + side * 0.68):
        marks += [disc(eye, y + side * 0.39, side * 0.14, PAPER), disc(eye + look, y + side * 0.41, side * 0.07, fill)]
    top, wide, deep = (0.65, 0.17, 0.17) if mood % 2 else (0.62, 0.23, 0.16)
    turns = [math.pi * n / 10 for n in range(11)]
    mouth = [(x + side * (0.5 + wide * math.cos(turn)), y + side * (top + deep * math.sin(turn))) for turn in turns]
    return [*marks, Stroke(mouth, 0, fill=PAPER) if mood % 2 else Stroke(mouth[1:-1], line, PAPER)]


def pips(style: str, right: float, y: float, size: float, rank: int, ink: Colour, ground: Colour) -> list[Mark]:
    """A level, as so many filled dots out of five. `y` is their middle, and they stand on the colour `ground`."""
    marks, faint = [], mixed(ground, ink, 0.38 if ground == INK else 0.25)
    for index in range(5):
        x, fill = right - size / 2 - (4 - index) * size * 1.4, ink if index <= rank else None
        if style == "dots":
            marks.append(Circle(x, y, size / 2, THINNEST, ink, fill))
        elif style == "stars":
            marks.append(Stroke(star(x - size * 0.2, y, size * 0.74), 0, fill=fill or faint))
        else:
            height, foot = (0.5 + index * 0.3, 0.7) if style == "steps" else (1.1, 0.55)
            marks.append(Panel(x - size * 0.6, y + size * (foot - height), size * 1.1, size * height, fill or faint))
    return marks


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
