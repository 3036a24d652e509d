"""The data in a playable page, as content.js and lessons.js read it. A cell is its row-major index."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...solver import Cell, Grid, Puzzle, Step
from ...solver.grader import walk_of
from ...solver.logic.scene import scene_of
from ...solver.marks import SHADED, WHITE
from ..chapters import Chapter, level_label, rating_label
from ..lessons import FIRST_LESSONS, Position, lesson_of, lessons
from .assets import as_json, board_data, packed

_BATCH = 16  # puzzles whose steps are compressed together


def page_content(chapters: Sequence[Chapter], words: Words) -> str:
    puzzles = [item.puzzle for chapter in chapters for item in chapter.puzzles]
    alone = len(puzzles) == 1
    listed = [
        {"title": chapter.title, "puzzles": [_playable(*item[:2], words, alone) for item in chapter.puzzles]}
        for chapter in chapters
    ]
    hints = (_hints(puzzle, words) for puzzle in puzzles)
    batches = [packed(list(islice(hints, _BATCH))) for _ in range(0, len(puzzles), _BATCH)]
    return as_json({"chapters": listed, "stepBatches": batches, "batchSize": _BATCH, **_course(words)})


def _playable(number: int, puzzle: Puzzle, words: Words, alone: bool) -> dict[str, Any]:
    grid, date = puzzle.grid, puzzle.date
    name = words.date(date, "long" if alone else "short") if date else words("puzzle", number=number)
    return {
        "name": f"{name} · {rating_label(puzzle, words)}",
        "solvedName": f"✓ {name} · {level_label(puzzle, words)} · {words('done')}",  # a narrow list cuts off the end
        "number": number,
        "date": date and date.isoformat(),
        "id": puzzle.id,
        "key": hashlib.sha256(str(grid).encode()).hexdigest()[:16],  # not the id, which rotations share
        "solution": "".join(puzzle.solution),
        **board_data(grid),
    }


def _hints(puzzle: Puzzle, words: Words) -> list[dict[str, Any]]:
    return [_hint(step, puzzle.grid, words) for step in walk_of(puzzle.grid, puzzle.solution).steps(closing=False)]


def _hint(step: Step, grid: Grid, words: Words) -> dict[str, Any]:
    """A `ToldStep` of hints.js. The page finds the twins and neighbours that follow from the player's own marks."""

    def indices(*groups: Iterable[Cell]) -> list[int]:
        return [row * grid.columns + column for cells in groups for row, column in cells]

    teller, decides = Teller(grid, words), indices(*step.conclusion())
    told, look = teller.told(step), step.sets or [[step.assume.cell] if step.assume else step.because]
    return {
        "where": teller.look(step),
        "look": indices(*look) or decides,
        "idea": told.name,
        "lesson": lesson_of(step),
        "why": told.reason,
        "scene": scene_of(step, grid).compact(grid),
        "isProof": step.assume is not None,
        "decides": decides,
    }


@lru_cache(16)
def _course(words: Words) -> dict[str, Any]:
    """A lesson has a page for its example, and one for each exercise.

    Every file has all the lessons, so that one met yesterday can be found again today.
    """
    taught, sets_are_new = {}, True
    for lesson in lessons():
        example = _lesson_page(lesson.example, words) | {"idea": lesson.text(words), "answers": None}
        pages = [example, *(_lesson_page(one, words) for one in lesson.exercises)]
        if sets_are_new and lesson.example.step.sets:
            sets = {"scene": {"rests": example["scene"]["rests"]}, "idea": words("guide_sets"), "why": ""}
            pages, sets_are_new = [example | sets, *pages], False
        taught[lesson.key] = pages
    titles = [{"key": lesson.key, "title": lesson.title(words)} for lesson in lessons()]
    return {"lessons": titles, "lessonPages": packed(taught), "lastEasyLesson": FIRST_LESSONS[-1]}


def _lesson_page(position: Position, words: Words) -> dict[str, Any]:
    grid, told = position.grid, Teller(position.grid, words).told(position.step)
    return {
        "puzzle": board_data(grid),
        "marks": "".join(position.marks),
        "scene": position.scene.compact(grid),
        "why": told.reason,
        "then": told.routine,
        "answers": {r * grid.columns + c: SHADED if shaded else WHITE for (r, c), shaded in position.decided.items()},
    }
