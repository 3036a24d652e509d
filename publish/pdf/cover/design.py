"""What the front, the spine and the back of a cover share. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ....model.language.words import Words
from ....model.paper import INCH, STOCKS
from ....model.paths import PathLike
from ....solver import Puzzle
from ...pictures.picture import PAPER, Colour
from ..canvas import Canvas
from ..drawing import set_fill
from ..pages import Align, Text
from ..sheet import Sheet
from ..typeface import Typeface
from .palette import Palette, palette_for

BLEED = 0.125 * INCH
NO_ROOM = "the words on the front of the cover leave no room for a picture"

_SMALLEST_PICTURE = INCH
_SHOWN_BEST = 6  # the side of a grid whose numbers can be read in a thumbnail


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


def puzzles_word(count: int, words: Words) -> str:
    return words.counted(count, "cover_puzzle", "cover_puzzles")


@dataclass(frozen=True)
class Design:
    """The three panels are given as they are after trimming."""

    sheet: Sheet
    title: str
    puzzles: Sequence[Puzzle]
    pages: int

    @property
    def back(self) -> Area:
        return Area(BLEED, BLEED, self.sheet.paper.width, self.sheet.paper.height)

    @property
    def spine(self) -> Area:
        return self.back._replace(x=self.back.right, width=self.pages * STOCKS[self.sheet.options.stock])

    @property
    def front(self) -> Area:
        return self.back._replace(x=self.spine.right)

    @property
    def whole(self) -> Area:
        return Area(0, 0, self.front.right + BLEED, self.front.bottom + BLEED)

    @property
    def bled(self) -> Area:
        """The front with its bleed."""
        return Area(self.front.x, 0, self.front.width + BLEED, self.whole.height)

    @property
    def unit(self) -> float:
        """A hundredth of the front's width, or less on a squat paper."""
        return min(self.front.width, self.front.height * 0.72) / 100

    @property
    def safe(self) -> Area:
        return self.front.inset(max(7 * self.unit, 2 * BLEED))

    @property
    def back_margin(self) -> float:
        return min(self.back.width, self.back.height) * 0.11

    @property
    def is_wide(self) -> bool:
        return self.front.width > self.front.height * 1.15

    def is_safe(self, area: Area) -> bool:
        """For text on the front."""
        room = self.front.inset(BLEED)
        return room.x <= area.x and area.right <= room.right and room.y <= area.y and area.bottom <= room.bottom

    def halves(self, bottom: float, share: float) -> tuple[Area, Area]:
        """The room for the words, and for the picture: beside them on a wide paper, or below their `share` of it."""
        room = self.safe.between(self.safe.y, bottom)
        if self.is_wide:
            words = room._replace(width=room.width * 0.48)
            return words, words._replace(x=room.x + room.width * 0.52)
        return room._replace(y=room.y + self.unit, height=self.front.height * share), room

    def settled(self, words: Area, picture: Area, height: float) -> tuple[Area, Area]:
        """The `halves`, now that the words are known to take so much height."""
        if self.is_wide:
            return words._replace(y=max(words.middle[1] - height / 2, self.front.y + BLEED), height=height), picture
        return words._replace(height=height), picture.between(words.y + height + 4 * self.unit, picture.bottom)

    def has_room(self, picture: Area) -> bool:
        return picture.height >= _SMALLEST_PICTURE

    def to_the_edge(self, picture: Area, bottom: float) -> Area:
        if self.is_wide:
            return Area(picture.x, 0, self.bled.right - picture.x, bottom)
        return self.bled.between(picture.y + self.unit, bottom)

    @cached_property
    def palette(self) -> Palette:
        theme = self.sheet.theme
        return palette_for(self.sheet.options.cover_colour or theme.cover_colour, theme.cover_ink, theme.cover_accent)

    @cached_property
    def face(self) -> Typeface:
        """Its bold is the title's type."""
        return self._face(self.sheet.options.font, self.sheet.theme.cover_weight, headings=True)

    @cached_property
    def text_face(self) -> Typeface:
        return self._face(self.sheet.options.font, self.sheet.theme.cover_weight, headings=False)

    @cached_property
    def figures(self) -> Typeface:
        """A user's font sets no grid."""
        return self._face(None, self.sheet.theme.cover_weight, headings=True)

    @cached_property
    def light_figures(self) -> Typeface:
        return self._face(None, self.sheet.theme.heading_weight, headings=True)

    def _face(self, own: PathLike | None, weight: int, *, headings: bool) -> Typeface:
        """Heavier than that of the pages: thin strokes fill in when they are white on a colour."""
        theme = self.sheet.theme
        text = max(theme.text_weight, 500 if self.palette.on_ink == PAPER else 600)
        heavier = replace(theme, text_weight=text, bold_weight=max(theme.bold_weight, weight), heading_weight=weight)
        return Typeface(own, heavier, headings=headings)

    @cached_property
    def canvas(self) -> Canvas:
        options = self.sheet.options
        texts = "".join(filter(None, (self.title, options.subtitle, options.author, options.blurb)))
        canvas = Canvas(self.whole.width, self.whole.height, self.text_face, texts + texts.upper())
        canvas.pdf.add_page()
        return canvas

    @cached_property
    def shown(self) -> Puzzle:
        """The puzzle that the design is made from."""
        return min(self.puzzles, key=lambda p: abs(p.grid.rows - _SHOWN_BEST) + abs(p.grid.columns - _SHOWN_BEST))

    def fill(self, area: Area, colour: Colour) -> None:
        set_fill(self.canvas.pdf, colour)
        self.canvas.pdf.rect(*area, "F")

    def say(
        self, text: str, x: float, y: float, size: float, ink: Colour, *, bold: bool = True, align: Align = "centre"
    ) -> None:
        """`y` is halfway up a capital."""
        self.canvas.ink = ink
        self.canvas.draw(Text(x, y + size * self.face.capital / 2, text, size, bold, align, face=self.face))

    def figure(self, number: int, x: float, y: float, size: float, ink: Colour) -> None:
        baseline = y + size * self.figures.capital / 2
        self.canvas.draw(Text(x, baseline, str(number), size, True, "centre", ink=ink, face=self.figures))

    def size_to_fit(self, text: str, size: float, room: float, *, bold: bool = True) -> float:
        return min(size, room / max(self.face.width(text, 1, bold), 0.01))
