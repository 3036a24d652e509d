"""The playable page's board, for another page: its code, and a grid or a solve in the form that it draws."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from ...generator import Section
from ...generator.wishes import check_wish
from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...model.print_options import PrintOptions
from ...publish.job import Numbered
from ...publish.pictures.picture import font_size
from ...publish.player import assets
from ...publish.player.writer import playable_page
from ...solver import Cell, Grade, Grid, Puzzle, Technique
from ...solver.grader import start_engine
from ...solver.grid import MAX_NUMBER
from ...solver.logic.scene import scene_of
from ...solver.marks import undecided, with_marks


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


def suggest(section: Section, cursor: int) -> Iterator[list[tuple[int, int]]]:
    """Next twins for the section's given numbers, the best first. Each is a list of cells with their numbers."""
    from ...generator.crafted.suggesting import suggestions  # Numba is slow to import

    check_wish(section)
    for twins in suggestions(section, divmod(cursor, columns := section.size[1]), Random()):
        yield [(row * columns + column, number) for (row, column), number in twins.items()]


def on_board(grid: Grid, result: Grade) -> dict[str, Any]:
    """A result of `grade` or `explain`. A cell is its row-major index, and marks are one string."""

    def indices(cells: Iterable[Cell]) -> list[int]:
        return [row * grid.columns + column for row, column in cells]

    teller, marks, steps = Teller(grid, Words()), undecided(grid), []
    for step in result.steps or ():
        if not (result.level and step.technique is Technique.CLOSING):
            told, scene = teller.told(step), scene_of(step, grid).compact(grid)
            steps.append({"idea": told.name, "why": told.reason, "then": told.routine, "scene": scene})
            steps[-1] |= {"level": step.technique.level.value, "sets": len(step.sets), "marks": "".join(marks)}
            steps[-1]["cells"] = indices(step.shaded + step.white)
            marks = with_marks(marks, step.shaded, step.white)
    if result.solutions:  # the path of a sharp solver goes as far as it can, whichever solution guides it
        engine = start_engine(grid)
        shape = engine.shape(result.solutions[0])
        result = replace(result, shape=shape._replace(shaded=int(engine.board["shaded"])))
        marks = marks if steps else engine.position()
    return {
        "puzzle": assets.board_data(grid),
        "verdict": result.verdict.value,
        "level": result.level and result.level.value,
        "score": result.score,
        "sets": result.sets,
        "pace": result.pace,
        "ideas": result.ideas,
        "hardest": result.hardest and result.hardest.step - 1,
        "marks": "".join(with_marks(result.solution, (), (), result.free) if result.solution else marks),
        "conflict": indices(result.conflict),
        "open": indices(result.differ or result.free),
        "steps": steps,
        "ending": "" if result.steps is None else teller.ending(result),
        "broken": scene_of(result.broken, grid).compact(grid) if result.broken else {},
    }
