"""The data in a playable page, as content.js reads it. A cell is its row-major index."""

import base64
import hashlib
import json
import zlib
from collections.abc import Container, Iterable, Sequence
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.locales import browser_tag
from ...model.language.words import Words
from ...solver import Cell, Puzzle, Step, Technique
from ...solver.logic.scene import scene_of
from ...solver.logic.techniques import PATTERNS
from ...solver.marks import SHADED
from ..chapters import Chapter, level_label, rating_label, steps_of
from ..lessons import FIRST_LESSONS, lesson_key, lessons, with_groundwork
from .assets import board_data
from .lesson_pages import course

_BATCH = 16  # puzzles whose steps are compressed together
_ALWAYS_TAUGHT = (*FIRST_LESSONS, "wall")  # the page finds walls by itself


def page_content(chapters: Sequence[Chapter], words: Words, used: Container[str]) -> str:
    """Of the words, it holds those whose keys are `used`."""
    puzzles = [item.puzzle for chapter in chapters for item in chapter.puzzles]
    alone = len(puzzles) == 1
    listed = [
        {"title": chapter.title, "puzzles": [_playable(*item[:2], words, alone) for item in chapter.puzzles]}
        for chapter in chapters
    ]
    batches, keys = [], set(_ALWAYS_TAUGHT)
    for start in range(0, len(puzzles), _BATCH):
        hints = [_hints(puzzle, words) for puzzle in puzzles[start : start + _BATCH]]
        batches.append(_packed(hints))
        keys.update(hint["lesson"] for steps in hints for hint in steps)
    taught = course(lessons(with_groundwork(keys)), words)
    table = words.table | {"locale": browser_tag(words("locale"))}
    return _json(
        {
            "words": {key: text for key, text in table.items() if key in used},
            "chapters": listed,
            "stepBatches": batches,
            "batchSize": _BATCH,
            "lessons": [{"key": key, "title": title} for key, (title, _) in taught.items()],
            "lessonPages": _packed([pages for _, pages in taught.values()]),
            "lastEasyLesson": FIRST_LESSONS[-1],
        }
    )


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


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


def _packed(value: object) -> str:
    return base64.b64encode(zlib.compress(_json(value).encode(), 9)).decode()


def _hints(puzzle: Puzzle, words: Words) -> list[dict[str, Any]]:
    teller = Teller(puzzle.grid, words)
    return [_hint(step, puzzle, teller) for step in steps_of(puzzle) if step.technique is not Technique.CLOSING]


def _hint(step: Step, puzzle: Puzzle, teller: Teller) -> dict[str, Any]:
    """The routine is not drawn: the page finds it from the player's own marks."""

    def indices(*groups: Iterable[Cell]) -> list[int]:
        return [row * puzzle.grid.columns + column for cells in groups for row, column in cells]

    told, decides = teller.told(step), indices(*step.conclusion())
    look = step.sets or [[step.assume.cell] if step.assume else step.because]
    earlier = () if step.technique in PATTERNS else step.because  # a pattern needs only the numbers
    return {
        "where": teller.look(step),
        "look": indices(*look) or decides,
        "idea": told.name,
        "lesson": lesson_key(step.kind),
        "why": told.reason,
        "then": told.routine,
        "scene": scene_of(step, puzzle.grid).compact(puzzle.grid),
        "isProof": step.assume is not None,
        "decides": decides,
        "routine": [cell for cell in indices(step.shaded, step.white) if cell not in decides],
        "needs": indices((row, column) for row, column in earlier if puzzle.solution[row][column] == SHADED),
    }
