"""What the front, the spine and the back of a cover share. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ....model.paper import INCH, SMALLEST_TEXT, STOCKS
from ....solver import Puzzle
from ...pictures.picture import PAPER, Colour, Point
from ..canvas import Canvas
from ..pages import Align, Panel, Text
from ..sheet import Sheet
from ..typeface import Style, Typeface
from .palette import palette_for
from .specimen import specimen

BLEED = 0.125 * INCH


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def between(self, top: float, bottom: float) -> "Area":
        return self._replace(y=top, height=bottom - top)

    def inset(self, margin: float) -> "Area":
        return Area(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom


class Design:
    def __init__(self, sheet: Sheet, title: str, puzzles: Sequence[Puzzle], pages: int) -> None:
        self.sheet, self.title, self.puzzles, self.pages = sheet, title, puzzles, pages
        self.notes: list[str] = []
        self.shown = specimen(title, puzzles)
        options, theme, (_, width, height) = sheet.options, sheet.theme, sheet.paper

        # The three panels as they are after trimming; then the whole, and the front, with their bleed.
        self.back = Area(BLEED, BLEED, width, height)
        self.spine = Area(self.back.right, BLEED, pages * STOCKS[options.stock], height)
        self.front = Area(self.spine.right, BLEED, width, height)
        self.whole = Area(0, 0, self.front.right + BLEED, height + 2 * BLEED)
        self.bled = Area(self.front.x, 0, width + BLEED, self.whole.height)

        self.unit = min(width, height * 0.72) / 100  # a hundredth of the front's width, or less on a squat paper
        self.safe = self.front.inset(max(7 * self.unit, 2 * BLEED))
        self.back_margin = min(width, height) * 0.11
        self.is_wide = width > height * 1.15
        colours = theme.cover_colour, *theme.later_colours
        colour = options.cover_colour or colours[((options.volume or 1) - 1) % len(colours)]
        self.palette = palette_for(colour, theme.cover_ink, theme.cover_accent)

        # The type is heavier than that of the pages: thin strokes fill in when they are white on a colour.
        text = max(theme.text_weight, 500 if self.palette.on_ink == PAPER else 600)
        bold = max(theme.bold_weight, theme.cover_weight)
        heavy = replace(theme, text_weight=text, bold_weight=bold, heading_weight=theme.cover_weight)
        self.face, self.figures = Typeface(heavy, options.font), Typeface(heavy).heading
        self.heading = self.face.heading

    @cached_property
    def canvas(self) -> Canvas:
        options = self.sheet.options
        texts = "".join(filter(None, (self.title, options.subtitle, options.author, options.blurb)))
        canvas = Canvas(self.face, texts + texts.upper())
        canvas.pdf.add_page(format=self.whole[2:])
        return canvas

    def fill(self, area: Area, colour: Colour, radius: float = 0) -> None:
        self.canvas.draw(Panel(*area, colour, radius))

    def say(
        self, text: str, at: Point, size: float, ink: Colour, align: Align = "centre", style: Style | None = None
    ) -> None:
        """In the title's type, unless there is a `style`. It is `at` half a capital's height. Tiny type is left out."""
        style = style or self.heading
        if size >= SMALLEST_TEXT:
            self.canvas.draw(Text(at[0], at[1] + size * style.capital / 2, text, size, style, align, ink))

    def one_line(self, text: str, area: Area, size: float, ink: Colour, align: Align = "centre") -> None:
        """In the middle of `area`'s height, and as much smaller or shorter as its width demands."""
        size = max(self.heading.size_to_fit(text, size, area.width), SMALLEST_TEXT)
        x = {"left": area.x, "centre": area.middle[0], "right": area.right}[align]
        self.say(self.heading.shorten(text, size, area.width), (x, area.middle[1]), size, ink, align)
