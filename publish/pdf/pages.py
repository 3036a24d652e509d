"""Planned pages. Lengths are in points from the top left of the type area, which is the same on every page."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ...solver import Grid
from ...solver.marks import Marks
from ..pictures.picture import INK, THINNEST, Circle, Colour, Picture, Stroke
from .typeface import Style

Align = Literal["left", "centre", "right"]


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    size: float
    style: Style | None = None  # in place of the regular one
    align: Align = "left"
    ink: Colour = INK
    page_of: str = ""  # a link target, whose page stands for '{page}' in the text once all pages are planned


class Line(NamedTuple):
    x: float
    y: float
    length: float
    weight: float = THINNEST
    ink: Colour = INK


class Panel(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: Colour | None
    radius: float = 0  # of its corners
    line: float = 0
    ink: Colour = INK


class Diagram(NamedTuple):
    x: float
    y: float
    cell: float
    grid: Grid
    marks: Marks | None = None
    picture: Picture | None = None  # drawn in place of the grid and its marks
    least_figure: float = 0
    paint: Callable[[], Picture] | None = None  # it gives the picture to draw, and `picture` is then only its size

    @property
    def bottom(self) -> float:
        return self.y + (self.picture or self.grid).rows * self.cell


class Link(NamedTuple):
    """An area that is the target `name`, and that leads to the target `to` if the document has it."""

    x: float
    y: float
    width: float
    height: float
    name: str
    to: str


class Later(NamedTuple):
    """It stands for marks that are laid out only if their page is drawn."""

    y: float  # how far down they reach
    marks: Callable[[], list["Mark"]]


Mark = Text | Line | Panel | Circle | Stroke | Diagram | Link | Later


@dataclass
class Page:
    marks: list[Mark] = field(default_factory=list)
    heading: str | None = None  # of the running head
    numbered: bool = True
    bookmarks: list[tuple[str, int]] = field(default_factory=list)  # title and depth
    name_line: bool = False  # for a pupil's name and the date
    pupil: str | None = None  # printed on that line
    parity: int | None = None  # in a book, 0 if it must be a left-hand page, and 1 if a right-hand one

    @property
    def depth(self) -> float:
        """How far down its text, panels and grids reach."""
        depths = [mark.y for mark in self.marks if isinstance(mark, Text | Later)]
        depths += [mark.y + mark.height for mark in self.marks if isinstance(mark, Panel)]
        return max([0, *depths, *(mark.bottom for mark in self.marks if isinstance(mark, Diagram))])

    def in_full(self) -> "Page":
        parts = (mark.marks() if isinstance(mark, Later) else [mark] for mark in self.marks)
        return replace(self, marks=[mark for part in parts for mark in part])
