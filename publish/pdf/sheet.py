"""The measures of one document: its paper, margins and type sizes, and the smallest cells that it allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...model.language.words import Words
from ...model.paper import GUTTERS, INCH, MM, Paper, parse_paper
from ...model.print_options import PrintOptions
from ...model.themes.theme import Theme, load_theme
from ...solver import InputError
from ..chapters import Preview
from ..pictures.picture import font_size
from .typeface import Typeface

MARGIN = 0.5 * INCH
FRAME_ROOM = 1.5  # a grid's frame is drawn half outside it
LEADING = 1.45
SHORT_RULES = ("short_twins", "short_neighbours", "short_connected")

_BEYOND_GUTTER = 0.25 * INCH  # the printer's gutter is a minimum; a pencil needs more room from the spine
_CAPTION = 1.65  # its height, in type sizes
_TALL_CAPTION = 24.0  # of a puzzle, in every style but "line"
_LARGER_PAPERS = ("A3", "A2", "A1", "841x1189mm")


class Slots(NamedTuple):
    """A page cut into equal places for grids."""

    across: int
    down: int
    width: float
    height: float  # without the caption
    pitch: float  # from the top of one row to the top of the next
    trimmings: float = 0  # the height that a tall caption and a foot line took from each grid

    @property
    def places(self) -> int:
        return self.across * self.down

    def cell(self, size: tuple[int, int]) -> float:
        return min(self.width / size[1], self.height / size[0])


@dataclass(frozen=True)
class Sheet:
    paper: Paper
    inner_margin: float
    options: PrintOptions
    face: Typeface
    words: Words
    points_to_answers: bool = False

    @property
    def theme(self) -> Theme:
        return self.face.theme

    @cached_property
    def headings(self) -> Typeface:
        return Typeface(self.options.font, self.theme, headings=True)

    @cached_property
    def width(self) -> float:
        return self.paper.width - self.inner_margin - MARGIN - 2 * FRAME_ROOM

    @cached_property
    def height(self) -> float:
        """Between the running head and the page number."""
        return self.paper.height - 2 * MARGIN - self.head_room - self.foot_room

    @cached_property
    def text_size(self) -> float:
        return 16 if self.options.large_print else 11 if self.paper.width > 6.5 * INCH else 10

    @property
    def small_size(self) -> float:
        return 16 if self.options.large_print else 9

    @property
    def head_room(self) -> float:
        return self.small_size * 1.4 + 14

    @property
    def foot_room(self) -> float:
        """Large print has its page numbers in the head, so that its grids have no less room than ordinary ones."""
        return 0 if self.options.large_print else self.small_size * 1.3 + 8

    @cached_property
    def rules_room(self) -> float:
        """What the short rules take from the top of each page of puzzles."""
        if self.options.rules != "short":
            return 0
        size = self.text_size
        lines = sum(len(self.face.wrap(self.words(rule), size, self.width - 2 * size)) for rule in SHORT_RULES)
        return size * (lines * LEADING + 1.8)

    def left(self, page_number: int) -> float:
        """Odd pages are right-hand pages, with the gutter on their left."""
        return (self.inner_margin if page_number % 2 else MARGIN) + FRAME_ROOM

    def caption_size(self, *, answer: bool) -> float:
        return self.small_size if answer else self.text_size

    def caption_room(self, *, answer: bool) -> float:
        usual = self.caption_size(answer=answer) * _CAPTION
        return usual if answer or self.theme.captions == "line" else max(usual, _TALL_CAPTION)

    @property
    def note_size(self) -> float:
        return 16 if self.options.large_print else 7.5

    @property
    def foot_line(self) -> float:
        """The room under a puzzle for the solver's time, and the page of its answer."""
        return self.note_size + 11 if self.options.time_boxes else (self.note_size + 6) * self.points_to_answers

    def least_cell(self, largest: int, *, answer: bool) -> float:
        """A pencil needs 8 mm. Printers ask for figures of 7 pt, and large print for 16 or, to work on, 18."""
        figures = (16 if answer else 18) if self.options.large_print else 7
        return max((4.5 if answer else 8) * MM, figures / font_size(largest))

    def slots(self, across: int, down: int, gap: float, *, answer: bool, top: float = 0) -> Slots:
        """Below `top`. The taller captions of large print take their room from the gap above them."""
        caption, foot = self.caption_room(answer=answer), 0 if answer else self.foot_line
        usual = self.caption_size(answer=answer) * _CAPTION
        plain = gap - (usual - 10 * _CAPTION if self.options.large_print and not answer else 0)
        between = max(plain, foot + 12) if foot else plain
        pitch = (self.height - top - FRAME_ROOM - foot + between) / down
        trimmings = caption - usual + (foot + (between - plain) * (down - 1)) / down
        return Slots(
            across, down, (self.width - gap * (across - 1)) / across, pitch - between - caption, pitch, trimmings
        )

    def whole_page_cell(self, size: tuple[int, int], top: float = 0) -> float:
        return self.slots(1, 1, 0, answer=False, top=top + self.rules_room).cell(size)

    def misfit(self, previews: Sequence[Preview]) -> Preview | None:
        """A puzzle that is too large for a page of its own."""
        return next(
            (p for p in previews if self.whole_page_cell(p.size) < self.least_cell(p.largest, answer=False)), None
        )


def choose_sheet(options: PrintOptions, previews: Sequence[Preview], gutter: float) -> tuple[Sheet, list[str]]:
    """The sheet, and a note if the default paper had to grow. A paper that the user chose is never changed."""
    face, words = Typeface(options.font, load_theme(options.theme)), Words(options.language, options.words)
    points = options.book and options.answers == "back" and bool(words("answer_on_page", page="").strip())

    def on(paper: str) -> Sheet:
        """A book gives up the pencil's room beside the gutter, and its pointers to answers, before its paper.

        Large print gives it up as the gutter grows: its many pages must not make its grids the smaller ones.
        """
        usual = GUTTERS[0][1] + _BEYOND_GUTTER
        roomy = max(gutter, usual) if options.large_print else gutter + _BEYOND_GUTTER
        margins = (roomy, max(gutter, MARGIN)) if options.book else (MARGIN,)
        sheets = [
            Sheet(parse_paper(paper), margin, options, face, words, p) for p in (points, False) for margin in margins
        ]
        return next((sheet for sheet in sheets if not sheet.misfit(previews)), sheets[-1])

    sheet = on(options.paper or ("8.5x11" if options.book else "A4"))
    misfit = sheet.misfit(previews)
    if misfit is None:
        return sheet, []
    problem = (
        f"a {misfit.size[0]}x{misfit.size[1]} grid on {sheet.paper.name} paper would have cells of "
        f"{int(sheet.whole_page_cell(misfit.size) / MM * 10) / 10} mm, too small for "
        f"{'large print' if options.large_print else 'a pencil'} "
        f"({sheet.least_cell(misfit.largest, answer=False) / MM:.1f} mm)"
    )
    if gutter > GUTTERS[0][1]:
        problem += " beside the gutter that so many pages need"
    usual = ("7x10", "8x10", "8.5x11", "A4") if options.book else ("A4", "Letter")
    larger = next((on(paper) for paper in (*usual, *_LARGER_PAPERS) if not on(paper).misfit(previews)), None)
    if larger and not options.paper:
        return larger, [f"{problem}, so the paper is {larger.paper.name}"]
    raise InputError(f"{problem}; use " + (f"`paper={larger.paper.name}`" if larger else "a larger `paper`"))
