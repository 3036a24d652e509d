"""The data in a playable page, as content.js reads it. A cell is its row-major index."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...solver import Cell, Grid, Puzzle, Step
from ...solver.grader import walk_of
from ...solver.logic.scene import scene_of
from ..chapters import Chapter, level_label, rating_label
from ..lessons import lesson_of
from .assets import as_json, board_data, packed
from .lesson_pages import course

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
    return as_json({"chapters": listed, "stepBatches": batches, "batchSize": _BATCH, **course(words)})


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
