"""Refusing, before any puzzle is made, what could not be printed afterwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...model.paper import GUTTERS, gutter_for
from ...model.print_options import PrintOptions, walkthrough_numbers
from ...model.themes.theme import load_theme
from ...solver import Grid, InputError, Puzzle
from ...solver.errors import quoted
from ..chapters import Numbered, Preview
from .document import Planner
from .markdown import printed_text
from .sheet import choose_sheet
from .typeface import Typeface

_CELLS_TO_A_WALKTHROUGH_PAGE = 10  # cautious guesses, for before the puzzles are made
_GUIDE_PAGES = 48


def check_printable(title: str | None, previews: Counter[Preview], options: PrintOptions) -> None:
    _check_texts(title, previews, options)
    sheet, _ = choose_sheet(options, list(previews), GUTTERS[0][1])
    if options.book and options.paper and replace(sheet, inner_margin=GUTTERS[-1][1]).misfit(list(previews)):
        # Whether the grids fit depends on the gutter, and so on the page count: lay out stand-ins.
        unsolved = replace(options, walkthrough=False, walkthrough_for=None, guide=False, starters=0)
        items = [Numbered(*pair) for pair in enumerate(stand_ins(previews), options.first_number)]
        pages = len(Planner(title, items, unsolved).plan().pages)
        choose_sheet(options, list(previews), gutter_for(pages + _pages_of_steps(previews, options)))


def check_walkthrough_numbers(options: PrintOptions, printed: Sequence[int]) -> None:
    first, last = min(printed), max(printed)
    for number in (end for span in walkthrough_numbers(options) for end in (span[0], span[-1])):
        if number not in printed:
            but = "it is not selected" if first < number < last else f"the puzzles are numbered {first} to {last}"
            raise InputError(f"`walkthrough_for` names puzzle {number}, but {but}")


def stand_ins(previews: Counter[Preview]) -> list[Puzzle]:
    return [puzzle for preview, count in previews.items() for puzzle in [_stand_in(preview)] * count]


def _stand_in(preview: Preview) -> Puzzle:
    grid = Grid([[preview.largest] * preview.size[1]] * preview.size[0])
    return Puzzle(grid, (), preview.level, 0, {}, "logic", preview.section, label=preview.label)


def _pages_of_steps(previews: Counter[Preview], options: PrintOptions) -> int:
    cells = sorted((preview.size[0] * preview.size[1] for preview in previews.elements()), reverse=True)
    walked = sum(map(len, walkthrough_numbers(options))) or options.walkthrough * len(cells)
    return sum(cells[:walked]) // _CELLS_TO_A_WALKTHROUGH_PAGE + options.guide * _GUIDE_PAGES


def _check_texts(title: str | None, previews: Iterable[Preview], options: PrintOptions) -> None:
    plain = [("the title", title), *((f"words.{key}", word) for key, word in options.words.items())]
    plain += [(f"the {name}", getattr(preview, name)) for preview in previews for name in ("section", "label")]
    plain += [(f"the {name}", getattr(options, name)) for name in ("subtitle", "author", "copyright")]
    plain += [("a pupil's name", name) for name in options.pupils or ()]
    marked_up = [("the introduction", options.introduction), ("the back matter", options.back_matter)]
    marked_up += [(f"the text of the chapter {quoted(name)}", text) for name, text in options.chapters.items()]
    marked_up += [(f"words.{key}", word) for key, word in options.words.items()]
    face = Typeface(options.font, load_theme(options.theme))
    face.load()
    for what, text in (*plain, *((what, printed_text(what, text)) for what, text in marked_up if text)):
        face.check(what, text or "")
