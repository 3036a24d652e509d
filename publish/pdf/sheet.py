"""The measures of one document: its paper, margins and type sizes, and the smallest cells that it allows."""

from collections.abc import Sequence
from typing import NamedTuple

from ...model.language.words import Words
from ...model.paper import GUTTERS, INCH, MM, SMALLEST_TEXT, Paper, parse_paper
from ...model.print_options import PrintOptions
from ...model.themes.theme import load_theme
from ...solver import InputError
from ..chapters import Preview
from ..pictures.picture import font_size
from .typeface import Typeface, tidy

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


class Sheet:
    def __init__(self, paper: Paper, inner_margin: float, options: PrintOptions, points_to_answers: bool) -> None:
        self.paper, self.inner_margin, self.options = paper, inner_margin, options
        self.points_to_answers = points_to_answers
        self.theme, self.words = load_theme(options.theme), Words(options.language, options.words)
        self.face = Typeface(self.theme, options.font)

        usual = 11 if paper.width > 6.5 * INCH else 10, 9, 7.5, SMALLEST_TEXT
        self.text_size, self.small_size, self.note_size, self.least_size = (16,) * 4 if options.large_print else usual

        # Large print has its page numbers in the head, so that its grids have no less room than ordinary ones.
        self.head_room = self.small_size * 1.4 + 14
        self.foot_room = 0 if options.large_print else self.small_size * 1.3 + 8
        self.width = paper.width - inner_margin - MARGIN - 2 * FRAME_ROOM
        self.height = paper.height - 2 * MARGIN - self.head_room - self.foot_room

        # Under each puzzle, for the solver's time and the page of its answer; and above them all, for the short rules.
        self.foot_line = self.note_size + 11 if options.time_boxes else (self.note_size + 6) * points_to_answers
        size, rules = self.text_size, map(self.words, SHORT_RULES) if options.rules == "short" else ()
        lines = sum(len(self.face.regular.wrap(rule, size, self.width - 2 * size)) for rule in rules)
        self.rules_room = size * (lines * LEADING + 1.8) if lines else 0

    def is_outgrown(self, pages: int) -> bool:
        """So many pages need the widest gutter, which this sheet lacks. The book is then planned again."""
        return self.options.book and pages > GUTTERS[-2][0] and self.inner_margin < GUTTERS[-1][1]

    def cased(self, heading: str) -> str:
        return self.face.regular.capitals(tidy(heading)) if self.theme.capitals else tidy(heading)

    def left(self, page_number: int) -> float:
        """Odd pages are right-hand pages, with the gutter on their left."""
        return (self.inner_margin if page_number % 2 else MARGIN) + FRAME_ROOM

    def caption_size(self, *, answer: bool) -> float:
        return self.small_size if answer else self.text_size

    def caption_room(self, *, answer: bool = False) -> float:
        usual = self.caption_size(answer=answer) * _CAPTION
        return usual if answer or self.theme.captions == "line" else max(usual, _TALL_CAPTION)

    def least_cell(self, largest: int, *, answer: bool = False) -> float:
        """A pencil needs 8 mm. Printers ask for figures of 7 pt, and large print for 16 or, to work on, 18."""
        figures = (16 if answer else 18) if self.options.large_print else SMALLEST_TEXT
        return max((4.5 if answer else 8) * MM, figures / font_size(largest))

    def slots(self, across: int, down: int, gap: float, top: float = 0, *, answer: bool = False) -> Slots:
        """Below `top`. The taller captions of large print take their room from the gap above them."""
        caption, foot = self.caption_room(answer=answer), 0 if answer else self.foot_line
        usual = self.caption_size(answer=answer) * _CAPTION
        plain = gap - (usual - 10 * _CAPTION if self.options.large_print and not answer else 0)
        between = max(plain, foot + 12) if foot else plain
        pitch = (self.height - top - FRAME_ROOM - foot + between) / down
        trimmings = caption - usual + (foot + (between - plain) * (down - 1)) / down
        width = (self.width - gap * (across - 1)) / across
        return Slots(across, down, width, pitch - between - caption, pitch, trimmings)

    def whole_page_cell(self, size: tuple[int, int], top: float = 0) -> float:
        return self.slots(1, 1, 0, top + self.rules_room).cell(size)

    def misfit(self, previews: Sequence[Preview]) -> Preview | None:
        """A puzzle that is too large for a page of its own."""
        return next((p for p in previews if self.whole_page_cell(p.size) < self.least_cell(p.largest)), None)


def choose_sheet(
    options: PrintOptions, previews: Sequence[Preview], gutter: float = GUTTERS[0][1]
) -> tuple[Sheet, list[str]]:
    """The sheet, and a note if the default paper had to grow. A paper that the user chose is never changed."""
    words = Words(options.language, options.words)
    points = options.book and options.answers == "back" and bool(words("answer_on_page", page="").strip())

    def on(paper: str) -> Sheet:
        """A book gives up the pencil's room beside the gutter, and its pointers to answers, before its paper.

        Large print gives it up as the gutter grows: its many pages must not make its grids the smaller ones.
        """
        usual = GUTTERS[0][1] + _BEYOND_GUTTER
        roomy = max(gutter, usual) if options.large_print else gutter + _BEYOND_GUTTER
        margins = (roomy, max(gutter, MARGIN)) if options.book else (MARGIN,)
        sheets = (Sheet(parse_paper(paper), margin, options, p) for p in (points, False) for margin in margins)
        fitting = (sheet for sheet in sheets if not sheet.misfit(previews))
        return next(fitting, None) or Sheet(parse_paper(paper), margins[-1], options, False)

    sheet = on(options.paper or ("8.5x11" if options.book else "A4"))
    misfit = sheet.misfit(previews)
    if misfit is None:
        no_room = f"{sheet.paper.name} has no room under the largest grids, so no puzzle names its answer's page"
        return sheet, [no_room] if points and not sheet.points_to_answers else []
    problem = (
        f"a {misfit.size[0]}x{misfit.size[1]} grid on {sheet.paper.name} paper would have cells of "
        f"{int(sheet.whole_page_cell(misfit.size) / MM * 10) / 10} mm, too small for "
        f"{'large print' if options.large_print else 'a pencil'} "
        f"({sheet.least_cell(misfit.largest) / MM:.1f} mm)"
    )
    if gutter > GUTTERS[0][1]:
        problem += " beside the gutter that so many pages need"
    usual = ("7x10", "8x10", "8.5x11", "A4") if options.book else ("A4", "Letter")
    larger = next((on(paper) for paper in (*usual, *_LARGER_PAPERS) if not on(paper).misfit(previews)), None)
    if larger and not options.paper:
        return larger, [f"{problem}, so the paper is {larger.paper.name}"]
    remedy = f"`paper={larger.paper.name}`" if larger else "a larger `paper`"
    raise InputError(f"{problem}; use {remedy}", key=("print", "paper"))
