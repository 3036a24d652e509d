"""The playable page's board, for another page: its code, and a grid or a solve in the form that it draws."""

from collections.abc import Iterable
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...model.print_options import PrintOptions
from ...publish.job import Numbered
from ...publish.pictures.picture import font_size
from ...publish.player import assets
from ...publish.player.writer import playable_page
from ...solver import Cell, Grade, Grid, Puzzle, Technique
from ...solver.grid import MAX_NUMBER
from ...solver.logic.scene import scene_of
from ...solver.marks import undecided, with_marks
from ..questions.answer import verdict_text


def board_assets() -> dict[str, Any]:
    """Its `script`, its `style`, its `words`, and its `font_sizes` for numbers of one digit and more."""
    return {
        "script": assets.script(assets.BOARD_SCRIPTS),
        "style": assets.style(assets.BOARD_STYLES),
        "words": Words().table,
        "font_sizes": [font_size(10**digits) for digits in range(len(str(MAX_NUMBER)))],
    }


def page_of(puzzle: Puzzle, number: int) -> str:
    """The playable page of one puzzle."""
    return playable_page(None, [Numbered(number, puzzle)], PrintOptions())


def on_board(grid: Grid, result: Grade) -> dict[str, Any]:
    """A result of `grade` or `explain`. A cell is its row-major index, and marks are one string."""

    def indices(cells: Iterable[Cell]) -> list[int]:
        return [row * grid.columns + column for row, column in cells]

    teller, marks, steps = Teller(grid, Words()), undecided(grid), []
    for step in result.steps or ():
        if not (result.level and step.technique is Technique.CLOSING):
            told, scene = teller.told(step), scene_of(step, grid).compact(grid)
            steps.append({"idea": told.name, "why": told.reason, "then": told.routine, "scene": scene})
            steps[-1]["marks"], marks = "".join(marks), with_marks(marks, step.shaded, step.white)
    return {
        "puzzle": assets.board_data(grid),
        "verdict": result.verdict.value,
        "text": verdict_text(result, 0).partition(": ")[2] if result.verdict != "timeout" else "",
        "level": result.level and result.level.value,
        "score": result.score,
        "sets": result.sets,
        "marks": "".join(result.solution or marks),
        "conflict": indices(result.conflict),
        "open": indices(result.differ or result.free),
        "steps": steps,
        "ending": "" if result.steps is None else teller.ending(result),
        "broken": scene_of(result.broken, grid).compact(grid) if result.broken else {},
    }
