"""Refusing, before any puzzle is made, what could not be printed afterwards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from typing import get_args

from ...model.language.words import DateForm
from ...model.paper import GUTTERS, gutter_for
from ...model.print_options import PrintOptions, number_spans
from ...solver import Grid, InputError, Puzzle
from ...solver.errors import blaming, quoted, within
from ..chapters import Numbered, Preview
from ..job import Target
from .document import Planner
from .markdown import manuscripts, printed_text
from .sheet import Sheet, choose_sheet
from .typeface import tidy

_CELLS_TO_A_WALKTHROUGH_PAGE = 10  # cautious guesses, for before the puzzles are made
_GUIDE_PAGES = 72
_SAMPLE_DAYS = [date(2027, 1, 1) + timedelta(days) for days in range(0, 365, 29)]  # in each month, on each weekday


def check_printable(target: Target, title: str | None, previews: Counter[Preview]) -> Sheet:
    options, (sheet, _) = target.options, choose_sheet(target.options, list(previews))
    _check_texts(sheet, title, previews)
    thickest = Sheet(sheet.paper, GUTTERS[-1][1], options, sheet.points_to_answers)
    if options.book and options.paper and thickest.misfit(list(previews)):
        # Whether the grids fit depends on the gutter, and so on the page count: lay out stand-ins.
        unsolved = replace(options, walkthrough=False, walkthrough_for=None, guide=False, starters=0)
        puzzles = (puzzle for preview, count in previews.items() for puzzle in [_stand_in(preview)] * count)
        items = [Numbered(*pair) for pair in enumerate(puzzles, options.first_number)]
        pages = len(Planner(title, items, unsolved).plan().pages)
        choose_sheet(options, list(previews), gutter_for(pages + _pages_of_steps(previews, options)))
    ends = (end for span in number_spans(options.walkthrough_for) for end in (span[0], span[-1]))
    for number in (end for end in ends if previews and not target.in_series and end not in target.printed):
        first, last = min(target.printed), max(target.printed)
        but = "it is not selected" if first < number < last else f"the puzzles are numbered {first} to {last}"
        raise InputError(f"`walkthrough_for` names puzzle {number}, but {but}", key=("print", "walkthrough_for"))
    return sheet


def _stand_in(preview: Preview) -> Puzzle:
    grid = Grid([[preview.largest] * preview.size[1]] * preview.size[0])
    return Puzzle(grid, (), preview.level, 0, {}, "logic", preview.section, label=preview.label)


def _pages_of_steps(previews: Counter[Preview], options: PrintOptions) -> int:
    cells = sorted((preview.size[0] * preview.size[1] for preview in previews.elements()), reverse=True)
    walked = sum(map(len, number_spans(options.walkthrough_for))) or options.walkthrough * len(cells)
    return sum(cells[:walked]) // _CELLS_TO_A_WALKTHROUGH_PAGE + options.guide * _GUIDE_PAGES


def _check_texts(sheet: Sheet, title: str | None, previews: Iterable[Preview]) -> None:
    """Measuring a text refuses each character that cannot be set."""
    options = sheet.options
    own_words = [(f"words.{key}", word, ("print", "words", key)) for key, word in options.words.items()]
    plain = [("the title", title, ("title",)), *own_words]
    plain += [(f"the {name}", getattr(options, name), ("print", name)) for name in ("subtitle", "author")]
    plain += [("a pupil's name", name, ("print", "pupils")) for name in options.pupils or ()]
    plain += [("the section", name, ("print", "font")) for one in previews for name in (one.section, one.label)]
    if options.words and any(one.is_dated for one in previews):
        dates = (sheet.words.date(day, form) for day in _SAMPLE_DAYS for form in get_args(DateForm))
        plain += [("the date", text, ("print", "words", "locale")) for text in dates]
    for printed, texts in ((str, plain), (printed_text, [*manuscripts(options), *own_words])):
        for what, text, key in texts:
            with blaming(*key), within(f"{what} {quoted(text)}"):
                sheet.face.regular.width(tidy(printed(text or "")), 1)
