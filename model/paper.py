"""Paper sizes, and what Amazon KDP asks of a book. Lengths are in points."""

import re
from typing import NamedTuple

from ..solver.errors import InputError, quoted

INCH = 72.0
MM = INCH / 25.4

FEWEST_PAGES = 24
SMALLEST_TEXT = 7.0
GUTTERS = ((150, 0.375 * INCH), (300, 0.5 * INCH), (500, 0.625 * INCH), (700, 0.75 * INCH), (828, 0.875 * INCH))
STOCKS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}  # what a page adds to the spine

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1.0}
_NAMED = {"a1": "594x841mm", "a2": "420x594mm", "a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm"}
_NAMED |= {"b5": "176x250mm", "letter": "8.5x11in", "legal": "8.5x14in", "tabloid": "11x17in"}
_MOST_WITHOUT_A_UNIT = 19  # inches; 21x29.7 means centimetres
_SMALLEST, _LARGEST = 4 * INCH, 50 * INCH


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    def most_pages(self, stock: str) -> int:
        """The large trims bind fewer, and so does the thicker paper."""
        if self.width < 8.2 * INCH:
            white, cream = 828, 776
        elif self.height < 8.4 * INCH:
            white, cream = 800, 750
        else:
            white, cream = (590, 550) if self.width > 8.4 * INCH else (780, 730)
        return cream if stock == "cream" else white


def gutter_for(pages: int) -> float:
    return next((gutter for most, gutter in GUTTERS if pages <= most), GUTTERS[-1][1])


def parse_paper(name: str) -> Paper:
    """'A4', 'Letter', inches such as '6x9', or WxH with a unit, such as '170x240mm'."""
    key = str(name).lower().replace(" ", "").replace("×", "x")
    match = re.fullmatch(r"(\d+(?:\.\d+)?)(mm|cm|in|pt)?x(\d+(?:\.\d+)?)(mm|cm|in|pt)?", _NAMED.get(key, key))
    if not match or not (match[2] or match[4] or max(float(match[1]), float(match[3])) <= _MOST_WITHOUT_A_UNIT):
        raise InputError(
            f"unknown paper {quoted(name)}; give A4, A5, Letter, Legal, inches such as 6x9 or 8.5x11, "
            "or WxH with a unit (mm, cm, in, pt), such as 170x240mm"
        )
    unit = match[4] or match[2] or "in"
    width, height = float(match[1]) * _UNITS[match[2] or unit], float(match[3]) * _UNITS[unit]
    if min(width, height) < _SMALLEST - 5 or max(width, height) > _LARGEST:
        raise InputError(f"paper {quoted(name)}: each side must be from 100 mm (4 in) to 1270 mm (50 in)")
    return Paper(name, width, height)


def parse_width(width: object) -> float:
    """'60mm', '6cm', '2.5in' or '170pt'."""
    match = re.fullmatch(r"\s*(\d{1,9}(?:\.\d{1,9})?) ?(mm|cm|in|pt)\s*", str(width).lower())
    if not match:
        raise InputError(f"width must be a length with a unit (mm, cm, in, pt), such as 60mm, not {quoted(width)}")
    points = float(match[1]) * _UNITS[match[2]]
    if not 10 * MM <= points <= 1000 * MM:
        raise InputError(f"width must be from 10mm to 1000mm, not {quoted(width)}")
    return points
