"""One numbered grid under its caption."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...model.language.locales import DateForm
from ...solver import Grid
from ...solver.marks import Marks
from ..chapters import Numbered, level_label, rating_label
from ..pictures.picture import INK, PAPER, THINNEST, Picture, centred, draw, font_size, largest_number
from .ornaments import DARK_GREY, PALE
from .pages import Diagram, Link, Mark, Panel, Pips, Pointer, Text
from .sheet import FRAME_ROOM, Sheet
from .typeface import Typeface, tidy

_PIPS_WIDTH = 7.8  # in the size of one, with the space before them
_LONG_DAY = datetime.date(2027, 9, 29)  # every date is given its room, so that all take the same form


class _Form(NamedTuple):
    left: str
    right: str
    width: float


class _Style(NamedTuple):
    name: str
    face: Typeface  # of the number
    size: float
    pad: float  # at each end of the number
    pip: float  # in the size of small type


def _style(sheet: Sheet, item: Numbered, answer: bool) -> _Style:
    """An answer's caption is plain in every theme."""
    name, size = "line" if answer else sheet.theme.captions, sheet.caption_size(answer=answer)
    if name == "line":
        return _Style(name, sheet.face, size, 0, 0.5)
    size = max(size, 22 if name == "numeral" and not item.puzzle.date else 13)
    return _Style(name, sheet.headings, size, {"bar": 5, "bubble": 8}.get(name, 0), 0.8 if name == "bubble" else 0.55)


def _pips_width(sheet: Sheet, style: _Style, answer: bool) -> float:
    return 0 if answer or sheet.options.hide_level else sheet.small_size * style.pip * _PIPS_WIDTH


def captioned(
    sheet: Sheet,
    item: Numbered,
    x: float,
    y: float,
    room: float,
    cell: float,
    *,
    answer: bool,
    given: Marks | None = None,
) -> list[Mark]:
    """Centred in the `room` to the right of `x`. A caption may be wider than a narrow grid."""
    grid, number, marks = item.puzzle.grid, item.number, item.puzzle.solution if answer else given
    width, height, caption = cell * grid.columns, cell * grid.rows, sheet.caption_room(answer=answer)
    left = x + (room - width) / 2
    here, there = ("answer", "puzzle") if answer else ("puzzle", "answer")
    span = min(room, max(width, sheet.caption_size(answer=answer) * (7 if answer else 10)))
    form = _fitting(_forms(sheet, item, answer), span, room)
    span = min(room, max(span, form.width))
    return [
        *_caption(sheet, item, form, x + (room - span) / 2, y, span, answer),
        Diagram(left, y + caption, cell, grid, marks, _in_large_figures(sheet, grid, marks, cell)),
        Link(left, y, width, caption + height, f"{here} {number}", f"{there} {number}"),
        *([] if answer else _foot(sheet, number, x + (room - span) / 2, y + caption + height, span)),
    ]


def _fitting(forms: Iterator[_Form], span: float, room: float) -> _Form:
    """The fullest that is no wider than the grid. It spreads over the whole room rather than lose the level's name."""
    passed: list[_Form] = []
    for form in forms:
        if not form.right and passed and passed[-1].right and passed[-1].width <= room:
            break
        if form.width <= span:
            return form
        passed.append(form)
    return passed[-1]


def least_caption_width(sheet: Sheet, items: Sequence[Numbered], *, answer: bool) -> float:
    """The room in which the barest caption of each of these fits. A key makes room for names, up to four in a row."""
    dated = next((item for item in items if item.puzzle.date), items[-1])
    widest = dated._replace(number=max(item.number for item in items), pupil=None, shows_number=True)
    named = max((next(_forms(sheet, item, answer)).width for item in items if answer and item.pupil), default=0)
    return max(min(form.width for form in _forms(sheet, widest, answer)), min(named, sheet.width / 4.6))


def _in_large_figures(sheet: Sheet, grid: Grid, marks: Marks | None, cell: float) -> Picture | None:
    """For a cell whose usual figure would be too small for large print."""
    if not sheet.options.large_print or font_size(largest_number(grid.numbers)) * cell >= sheet.small_size:
        return None
    picture, size = draw(grid.numbers, marks, black=sheet.theme.shading == "black"), sheet.small_size / cell
    picture.figures = [centred(x, int(y) + 0.5, text, size, ink) for x, y, text, _, ink in picture.figures]
    return picture


def _forms(sheet: Sheet, item: Numbered, answer: bool) -> Iterator[_Form]:
    """From the fullest to the barest. Each keeps the number, the date, and a puzzle's dots."""
    face, words, puzzle, small = sheet.face, sheet.words, item.puzzle, sheet.small_size
    size, level = sheet.caption_size(answer=answer), level_label(puzzle, words)
    name, bare, style = words("puzzle", number=item.number), str(item.number), _style(sheet, item, answer)
    name = bare if style.name == "numeral" and not words.is_own("puzzle") else name
    cased = face.capitals if sheet.theme.capitals and style.name != "line" else str

    def dated(day: datetime.date, form: DateForm) -> str:
        return f"{bare} · " * item.shows_number + words.date(day, form)

    hidden = sheet.options.hide_level
    level, rating = "" if hidden else level, rating_label(puzzle, words, hidden)
    if answer and item.pupil:
        lefts = [(f"{bare} · {item.pupil}",) * 2]
        forms = [(lefts[0], level)]
    elif puzzle.date:
        lengths: list[DateForm] = ["medium", "short"] if answer else ["long", "medium", "short"]
        lefts = [(dated(puzzle.date, length), dated(_LONG_DAY, length)) for length in lengths]
        forms = list(product(lefts, [""] if answer else [rating, level]))
    else:
        lefts = [(name, name), (bare, bare)]
        forms = [(lefts[0], level), (lefts[0], "")] if answer else [(lefts[0], rating), *product(lefts, [level])]
    for alike, right in (*forms, (lefts[-1], "")):
        widest = max(style.face.width(cased(tidy(left)), style.size, True) for left in alike) + 2 * style.pad
        beside = face.width(tidy(right), small) + size * 0.7 if right else 0
        yield _Form(cased(tidy(alike[0])), tidy(right), widest + beside + _pips_width(sheet, style, answer))


def _caption(sheet: Sheet, item: Numbered, form: _Form, x: float, y: float, span: float, answer: bool) -> list[Mark]:
    style, small, height = _style(sheet, item, answer), sheet.small_size, sheet.caption_room(answer=answer)
    pips, is_bar = _pips_width(sheet, style, answer), style.name == "bar"
    left = style.face.shorten(form.left, style.size, span - pips - 2 * style.pad + 0.01, True)
    end, ink, capital = x + span - style.pad * is_bar, PAPER if is_bar else None, style.size * style.face.capital
    marks: list[Mark] = []
    if style.pad:
        height -= 0 if is_bar else 5
        width = style.face.width(left, style.size, True) + 2 * style.pad
        bar = Panel(x - FRAME_ROOM, y, span + 2 * FRAME_ROOM, height, INK)
        marks.append(bar if is_bar else Panel(x, y, width, height, PALE, height))
        baseline, beside = y + (height + capital) / 2, y + height / 2 + small * 0.35
    else:
        baseline = beside = y + (style.size * 1.05 if style.name == "line" else height - 7)
    marks.append(Text(x + style.pad, baseline, left, style.size, bold=True, ink=ink, face=style.face))
    if form.right:
        marks.append(Text(end - pips, beside, form.right, small, align="right", ink=ink))
    if pips:
        marks.append(Pips(end, beside - small * 0.36, small * style.pip, item.puzzle.level.rank + 1, ink))
    return marks


def _foot(sheet: Sheet, number: int, x: float, y: float, span: float) -> list[Mark]:
    """Boxes for the minutes and the seconds and, if there is room beside them, the page of the answer."""
    face, words, size, marks, used = sheet.face, sheet.words, sheet.note_size, [], 0.0
    baseline = y + sheet.foot_line - (3.8 if sheet.options.time_boxes else size * 0.25)
    if sheet.options.time_boxes:
        marks, used = _time_boxes(sheet, x, baseline, span)
    for key in ("answer_on_page", "answer_on_page_short") if sheet.points_to_answers else ():
        if used + face.width(tidy(words(key, page=888)), size) <= span:
            return [*marks, Pointer(x + span, baseline, key, size, f"answer {number}")]
    return marks


def _time_boxes(sheet: Sheet, x: float, baseline: float, span: float) -> tuple[list[Mark], float]:
    """With their width. Under a narrow grid they lose their labels."""
    size, radius, gap = sheet.note_size, 4 * (sheet.theme.frame == "round"), sheet.note_size * 0.4
    labels, box = [tidy(sheet.words(key)) for key in ("time", "minutes", "seconds")], min(size * 3, 30, span / 3)
    if sum(sheet.face.width(label, size) + 2 * gap for label in labels) + 2 * box > span:
        labels = ["", ":", ""]
    marks, at = [], x
    for index, label in enumerate(labels):
        marks.append(Text(at, baseline, label, size, ink=DARK_GREY))
        at += (sheet.face.width(label, size) + gap) * bool(label)
        if index < 2:
            marks.append(Panel(at, baseline - size - 1.7, box, size + 5, None, radius, THINNEST, DARK_GREY))
            at += box + gap
    return marks, at - x + gap
