"""`hitori explain`."""

from functools import partial
from typing import Annotated

from ... import solver
from ...formats import Entry
from ...formats.language.explanations import Teller, told_steps
from ...formats.language.words import Words
from ...solver import Grid
from ...solver.marks import undecided, with_marks
from .. import flags
from ..console import in_colour, prepare_kernels
from ..drawing import LEGEND, draw_position, draw_solution
from ..flags import flag
from ..inputs import reply_to_each
from ..replies import Asked, Reply, free_cells, json_line, paragraph, rating, reply


def explain(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    draw: Annotated[bool, flag("--draw", None, "Draw the grid after each step.")] = False,
    language: flags.Language = None,
    from_: flags.From = None,
    number: flags.Number = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Tell the whole solve, step by step.

    \b
    Examples:
      hitori explain puzzle.txt --draw
      hitori explain pack.json --number 3 --language it
    """
    task = partial(_answer, Asked(as_json, time_limit, in_colour(), language or "en"), draw)
    return reply_to_each(task, inputs, from_, number, jobs, as_json, prepare_kernels)


def _answer(asked: Asked, draw: bool, entry: Entry, grid: Grid) -> Reply:
    result = solver.explain(grid, time_limit=asked.time_limit)
    steps, words = result.steps or (), Words(asked.language)
    if asked.as_json:
        shown = json_line(entry, result.to_dict() | {"steps": told_steps(steps, grid, words)})
        return reply(entry, shown, result.level is not None, free_cells(entry, result))
    marks, teller = undecided(grid), Teller(grid, words)
    lines = [*rating(entry, grid, result, asked), ""]
    if result.solution:
        lines += [draw_position(grid, marks, (), asked.colour), *([LEGEND] if draw else []), ""]
    for number, step in enumerate(steps, 1):
        lines.append(paragraph(f"{number:>3}. {step.technique}: {teller.step(step)}", "     "))
        if draw:
            marks = with_marks(marks, step.shaded, step.white)
            lines += ["", draw_position(grid, marks, {*step.shaded, *step.white}, asked.colour), ""]
    if result.solution and not draw:
        lines += [
            "",
            draw_solution(grid, result.solution, result.free, asked.colour),
            *(["* free"] if result.free else []),
            "",
        ]
    return reply(entry, lines, result.level is not None, free_cells(entry, result))
