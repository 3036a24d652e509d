"""`hitori explain`."""

from functools import partial
from typing import Annotated

from ... import solver
from ...formats import Entry
from ...formats.language.explanations import Teller, told_steps
from ...formats.language.words import Words
from ...solver import Grade, Grid
from ...solver.logic.scene import scene_of
from ...solver.marks import Marks, undecided, with_marks
from .. import flags
from ..console import in_colour
from ..drawing import draw_position, draw_scene, draw_solution, legend, step_lines
from ..flags import flag
from ..inputs import reply_to_each
from ..replies import Asked, Reply, free_cells, json_line, paragraph, rating, reply


def explain(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    draw: Annotated[bool, flag("--draw", None, "Draw each step.")] = False,
    language: flags.Language = None,
    from_: flags.From = None,
    number: flags.Number = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Tell the whole solve, step by step.

    For a grid with several solutions, tell the steps that they share; with none, those that lead to a broken rule.

    \b
    Examples:
      hitori explain puzzle.txt --draw
      hitori explain pack.json --number 3 --language it
    """
    task = partial(_answer, Asked(as_json, time_limit, in_colour(), language or "en"), draw)
    return reply_to_each(task, inputs, from_, number, jobs, as_json)


def _answer(asked: Asked, draw: bool, entry: Entry, grid: Grid) -> Reply:
    result = solver.explain(grid, time_limit=asked.time_limit)
    steps, teller = result.steps or (), Teller(grid, Words(asked.language))
    ending = teller.ending(result)
    if asked.as_json:
        found = result.to_dict() | {"steps": told_steps(steps, grid, teller.words)}
        shown = json_line(entry, found | ({"ending": ending} if ending else {}))
        return reply(entry, shown, result.level is not None, free_cells(entry, result))
    marks, lines = undecided(grid), [*rating(entry, grid, result, asked), ""]
    if result.solution or steps:
        signs = legend(map(scene_of, steps), teller.words) if draw else []
        lines += [draw_position(grid, marks, (), asked.colour), *signs, ""]
    for number, step in enumerate(steps, 1):
        lines += step_lines(teller, step, f"{number:>3}. ")
        if draw:
            lines += ["", draw_scene(grid, marks, scene_of(step), asked.colour), ""]
        marks = with_marks(marks, step.shaded, step.white)
    if ending:
        lines += [
            *[""] * (bool(steps) and not draw),
            paragraph(ending),
            *_left(teller, marks, result, asked.colour),
            "",
        ]
    elif result.solution and not draw:
        free = [f"* {teller.words('key_free')}"] if result.free else []
        lines += ["", draw_solution(grid, result.solution, result.free, asked.colour), *free, ""]
    return reply(entry, lines, result.level is not None, free_cells(entry, result))


def _left(teller: Teller, marks: Marks, result: Grade, colour: bool) -> list[str]:
    """The position at which the steps end, for a grid that is no puzzle."""
    grid, words = teller.grid, teller.words
    if result.broken:
        scene = scene_of(result.broken)
        return ["", draw_scene(grid, marks, scene, colour), *legend([scene], words)]
    starred, key = (result.differ, "key_differs") if result.differ else (result.conflict, "key_conflict")
    return (
        ["", draw_position(grid, marks, set(starred), colour), *legend([], words), f"  * {words(key)}"]
        if starred
        else []
    )
