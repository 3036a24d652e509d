"""One numbered grid under its caption."""

import datetime
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...model.language.words import DateForm
from ...solver.marks import Marks
from ..chapters import Numbered, level_label, rating_label
from ..pictures.picture import INK, PAPER, THINNEST
from .ornaments import DARK_GREY, PALE, pips
from .pages import Diagram, Link, Mark, Panel, Text
from .sheet import FRAME_ROOM, Sheet
from .typeface import tidy

_PIPS_WIDTH = 7.8  # in the size of one, with the space before them
_POINTERS = ("answer_on_page", "answer_on_page_short")
_LONG_DAY = datetime.date(2027, 9, 29)  # every date is given its room, so that all take the same form


class _Form(NamedTuple):
    left: str
    right: str
    width: float


def captioned(
    sheet: Sheet, item: Numbered, x: float, y: float, room: float, cell: float, answer: bool, given: Marks | None = None
) -> list[Mark]:
    """Centred in the `room` to the right of `x`. A caption may be wider than a narrow grid."""
    grid, number, caption = item.puzzle.grid, item.number, _Caption(sheet, item, answer)
    width, height, top = cell * grid.columns, cell * grid.rows, y + sheet.caption_room(answer=answer)
    left = x + (room - width) / 2
    here, there = ("answer", "puzzle") if answer else ("puzzle", "answer")
    span = min(room, max(width, sheet.caption_size(answer=answer) * (7 if answer else 10)))
    form = _fitting(caption.forms(), span, room)
    span = min(room, max(span, form.width))
    return [
        *caption.marks(form, x + (room - span) / 2, y, span),
        Diagram(left, top, cell, grid, item.puzzle.solution if answer else given, least_figure=sheet.least_size),
        Link(left, y, width, top + height - y, f"{here} {number}", f"{there} {number}"),
        *([] if answer else _foot(sheet, number, x + room / 2, top + height, span, room)),
    ]


def _fitting(forms: Iterator[_Form], span: float, room: float) -> _Form:
    """The fullest that is no wider than the grid. It spreads over the whole room rather than lose the level's name."""
    chosen = next(forms)
    for form in forms:
        if chosen.width <= (room if chosen.right and not form.right else span):
            break
        chosen = form
    return chosen


def least_caption_width(sheet: Sheet, items: Sequence[Numbered], *, answer: bool = False) -> float:
    """The room for the barest caption and foot of each of these. A key has room for names, up to four in a row."""
    dated = next((item for item in items if item.puzzle.date), items[-1])
    widest = dated._replace(number=max(item.number for item in items), pupil=None, shows_number=True)
    named = max((next(_Caption(sheet, one, answer).forms()).width for one in items if answer and one.pupil), default=0)
    foot = 0 if answer else _foot_width(sheet, _POINTERS[-1], labelled=False)
    return max(min(form.width for form in _Caption(sheet, widest, answer).forms()), min(named, sheet.width / 4.6), foot)


class _Caption:
    """The number or the date at the left, and the level at the right. An answer's is plain in every theme."""

    def __init__(self, sheet: Sheet, item: Numbered, answer: bool) -> None:
        self._sheet, self._item, self._answer = sheet, item, answer
        manner = self._manner = "line" if answer else sheet.theme.captions
        least = 0 if manner == "line" else 22 if manner == "numeral" and not item.puzzle.date else 13
        self._style = sheet.face.bold if manner == "line" else sheet.face.heading
        self._size = max(sheet.caption_size(answer=answer), least)
        self._pad = {"bar": 5, "bubble": 8}.get(manner, 0)  # at each end of the number
        pip = {"line": 0.5, "bubble": 0.8}.get(manner, 0.55) * sheet.small_size
        self._pip = 0 if answer or sheet.options.hide_level else pip

    def forms(self) -> Iterator[_Form]:
        """From the fullest to the barest. Each keeps the number, the date, and a puzzle's dots."""
        sheet, item, answer, words = self._sheet, self._item, self._answer, self._sheet.words
        puzzle, hidden, bare = item.puzzle, sheet.options.hide_level, str(item.number)
        level, rating = "" if hidden else level_label(puzzle, words), rating_label(puzzle, words, hidden)
        name = bare if self._manner == "numeral" and not words.is_own("puzzle") else words("puzzle", number=bare)

        def dated(day: datetime.date, form: DateForm) -> str:
            return f"{bare} · " * item.shows_number + words.date(day, form)

        if answer and item.pupil:
            lefts = [[f"{bare} · {item.pupil}"]]
            forms = [(lefts[0], level)]
        elif puzzle.date:
            lengths: list[DateForm] = ["medium", "short"] if answer else ["long", "medium", "short"]
            lefts = [[dated(puzzle.date, length), dated(_LONG_DAY, length)] for length in lengths]
            forms = list(product(lefts, [""] if answer else [rating, level]))
        else:
            lefts = [[name], [bare]]
            forms = [(lefts[0], level), (lefts[0], "")] if answer else [(lefts[0], rating), *product(lefts, [level])]
        cased, gap = tidy if self._manner == "line" else sheet.cased, sheet.caption_size(answer=answer) * 0.7
        for alike, right in (*forms, (lefts[-1], "")):
            widest = max(self._style.width(cased(left), self._size) for left in alike) + 2 * self._pad
            beside = sheet.face.regular.width(tidy(right), sheet.small_size) + gap if right else 0
            yield _Form(cased(alike[0]), tidy(right), widest + beside + self._pip * _PIPS_WIDTH)

    def marks(self, form: _Form, x: float, y: float, span: float) -> Iterator[Mark]:
        sheet, style, size, pad, is_bar = self._sheet, self._style, self._size, self._pad, self._manner == "bar"
        small, height, dots = sheet.small_size, sheet.caption_room(answer=self._answer), self._pip * _PIPS_WIDTH
        left, end = style.shorten(form.left, size, span - dots - 2 * pad), x + span - pad * is_bar
        ink, ground = (PAPER, INK) if is_bar else (INK, PAPER)
        baseline = beside = y + (size * 1.05 if self._manner == "line" else height - 7)
        if pad:
            height -= 0 if is_bar else 5
            bar = Panel(x - FRAME_ROOM, y, span + 2 * FRAME_ROOM, height, INK)
            yield bar if is_bar else Panel(x, y, style.width(left, size) + 2 * pad, height, PALE, height)
            baseline, beside = y + (height + size * style.capital) / 2, y + height / 2 + small * 0.35
        yield Text(x + pad, baseline, left, size, style, ink=ink)
        yield Text(end - dots, beside, form.right, small, align="right", ink=ink)
        if dots:
            rank = self._item.puzzle.level.rank
            yield from pips(sheet.theme.pips, end, beside - small * 0.36, self._pip, rank, ink, ground)


def _foot(sheet: Sheet, number: int, middle: float, y: float, span: float, room: float) -> list[Mark]:
    """Boxes for the solver's time, and the page of the answer: in the fullest way that fits the grid, or else its room.

    Large print gives up all else before the full words. If nothing fits, the page's number stands alone.
    """
    ways = list(product((span, room), (True, False), _POINTERS))
    ways.sort(key=lambda way: sheet.options.large_print and way[2] != _POINTERS[0])
    fitting = ((labelled, key) for most, labelled, key in ways if _foot_width(sheet, key, labelled) <= most)
    labelled, key = next(fitting, (False, ""))
    span = max(span, _foot_width(sheet, key, labelled)) if key else room
    baseline = y + sheet.foot_line - (3.8 if sheet.options.time_boxes else sheet.note_size / 4)
    marks, _ = _time_boxes(sheet, middle - span / 2, baseline, labelled)
    return marks + [pointer(sheet, middle + span / 2, baseline, key, f"answer {number}")] * sheet.points_to_answers


@lru_cache(16)
def _foot_width(sheet: Sheet, key: str, labelled: bool) -> float:
    words = tidy(sheet.words(key, page=888)) * sheet.points_to_answers
    return _time_boxes(sheet, 0, 0, labelled)[1] + sheet.face.regular.width(words, sheet.note_size)


def pointer(sheet: Sheet, right: float, baseline: float, key: str, target: str) -> Text:
    """The words of that key, which name the page of a link's target."""
    text = tidy(sheet.words(key, page="{page}")) if key else "{page}"
    return Text(right, baseline, text, sheet.note_size, align="right", ink=DARK_GREY, page_of=target)


def _time_boxes(sheet: Sheet, x: float, baseline: float, labelled: bool) -> tuple[list[Mark], float]:
    """For the minutes and the seconds, if they are asked for. With their width."""
    if not sheet.options.time_boxes:
        return [], 0
    size, radius, gap = sheet.note_size, 4 * (sheet.theme.frame == "round"), sheet.note_size * 0.4
    labels = [tidy(sheet.words(key)) for key in ("time", "minutes", "seconds")] if labelled else ["", ":", ""]
    marks, at, box = [], x, min(size * 3, 30)
    for index, label in enumerate(labels):
        marks.append(Text(at, baseline, label, size, ink=DARK_GREY))
        at += (sheet.face.regular.width(label, size) + gap) * bool(label)
        if index < 2:
            marks.append(Panel(at, baseline - size - 1.7, box, size + 5, None, radius, THINNEST, DARK_GREY))
            at += box + gap
    return marks, at - x + gap
