"""The guide's lessons as lessons.js plays them: a page for the example, and one for each exercise."""

from collections.abc import Iterable
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...solver import Grid
from ...solver.marks import SHADED, WHITE
from ..lessons import Lesson, Position
from .assets import board_data

_RULES = ("twins", "neighbours", "connected")
_SOLVED = Grid([[1, 4, 4, 2], [3, 1, 3, 4], [3, 2, 4, 2], [4, 4, 2, 1]])
_SOLUTION = "??#?" + "#???" + "???#" + "?#??"
_TWINS = [[1, 2], [9, 11]]

Page = dict[str, Any]


def course(lessons: Iterable[Lesson], words: Words) -> dict[str, tuple[str, list[Page]]]:
    """The title and the pages of each lesson, by its key. The rules come first."""
    taught = {"rules": (words("study_rules"), _rules(words))}
    sets_are_new = True
    for lesson in lessons:
        example: Page = _page(lesson.example, words) | {"idea": lesson.text(words)}
        pages = [example, *(_page(one, words) | {"answers": _answers(one)} for one in lesson.exercises)]
        if sets_are_new and lesson.example.step.sets:
            sets = {"scene": {"rests": example["scene"]["rests"]}, "idea": words("guide_sets"), "why": ""}
            pages, sets_are_new = [example | sets, *pages], False
        taught[lesson.key] = lesson.title(words), pages
    return taught


def _rules(words: Words) -> list[Page]:
    puzzle = board_data(_SOLVED)
    rules = [f"**{number}.** {words(f'rule_{key}')}" for number, key in enumerate(_RULES, 1)]
    return [
        {"puzzle": puzzle, "marks": _SOLUTION, "idea": "\n\n".join([words("goal"), *rules])},
        {"puzzle": puzzle, "marks": "?" * len(_SOLUTION), "scene": {"rests": _TWINS}, "idea": words("study_terms")},
    ]


def _page(position: Position, words: Words) -> Page:
    grid, told = position.grid, Teller(position.grid, words).told(position.step)
    return {
        "puzzle": board_data(grid),
        "marks": "".join(position.marks),
        "scene": position.scene.compact(grid),
        "why": told.reason,
        "then": told.routine,
    }


def _answers(position: Position) -> dict[int, str]:
    columns = position.grid.columns
    return {row * columns + column: SHADED if shaded else WHITE for (row, column), shaded in position.decided.items()}
