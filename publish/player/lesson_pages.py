"""The guide's lessons as lessons.js plays them: a page for the example, and one for each exercise."""

from functools import lru_cache
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...solver.marks import SHADED, WHITE
from ..lessons import FIRST_LESSONS, Position, lessons
from .assets import board_data, packed

Page = dict[str, Any]


@lru_cache(16)
def course(words: Words) -> dict[str, Any]:
    """Every page has all the lessons, so that one met yesterday can be found again today."""
    taught, sets_are_new = {}, True
    for lesson in lessons():
        example: Page = _page(lesson.example, words) | {"idea": lesson.text(words), "answers": None}
        pages = [example, *(_page(one, words) for one in lesson.exercises)]
        if sets_are_new and lesson.example.step.sets:
            sets = {"scene": {"rests": example["scene"]["rests"]}, "idea": words("guide_sets"), "why": ""}
            pages, sets_are_new = [example | sets, *pages], False
        taught[lesson.key] = pages
    titles = [{"key": lesson.key, "title": lesson.title(words)} for lesson in lessons()]
    return {"lessons": titles, "lessonPages": packed(taught), "lastEasyLesson": FIRST_LESSONS[-1]}


def _page(position: Position, words: Words) -> Page:
    grid, told = position.grid, Teller(position.grid, words).told(position.step)
    return {
        "puzzle": board_data(grid),
        "marks": "".join(position.marks),
        "scene": position.scene.compact(grid),
        "why": told.reason,
        "then": told.routine,
        "answers": {r * grid.columns + c: SHADED if shaded else WHITE for (r, c), shaded in position.decided.items()},
    }
