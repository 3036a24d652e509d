"""`hitori grade`."""

from functools import partial

from ... import solver
from ...formats import Entry
from ...solver import Grade, Grid
from ...solver.logic.shape import Shape
from .. import flags
from ..console import counted, in_colour
from ..inputs import reply_to_each
from ..replies import Asked, Reply, free_cells, json_line, rating, reply

_IDEAS = {0: "w", 1: "1", 2: "2", 4: "4"}
_BY_EFFORT = "-.w124+?"
_WIDTH = 90


def grade(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    from_: flags.From = None,
    number: flags.Number = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Give the level, the score, the techniques and the shape of the solve.

    The picture of the solve has a sign for each shaded cell: '-' in the opening, '.' by routine, 'w' by a wall, and
    1, 2, 4 or + by a what-if of up to so many rounds.

    The exit status is 1 if a puzzle has no level: it has no solution, or several, or time ran out.

    \b
    Examples:
      hitori grade puzzle.txt
      hitori grade 4x3:214443243431
      hitori grade bank.jsonl --json
    """
    task = partial(_answer, Asked(as_json, time_limit, in_colour()))
    return reply_to_each(task, inputs, from_, number, jobs, as_json)


def _answer(asked: Asked, entry: Entry, grid: Grid) -> Reply:
    result = solver.grade(grid, time_limit=asked.time_limit)
    shown = json_line(entry, result.to_dict()) if asked.as_json else rating(entry, grid, result, asked) + _shape(result)
    return reply(entry, shown, result.level is not None, free_cells(entry, result))


def _shape(result: Grade) -> list[str]:
    if not (result.shape and result.shape.shaded):
        return []
    figures = f"{counted(result.ideas or 0, 'idea')}, pace {result.pace:g}, longest run {result.longest_run:.0%}"
    return [f"  shape: {figures}", f"  solve: {_picture(result.shape)}"]


def _picture(shape: Shape) -> str:
    """A character for each shaded cell, in order; in a large grid, for the hardest of several."""
    cells = "-" * shape.opening + "".join(_IDEAS.get(rounds, "+").ljust(run, ".") for rounds, run in shape.ideas)
    cells, step = cells.ljust(shape.shaded, "?"), -(-shape.shaded // _WIDTH)
    return "".join(max(cells[start : start + step], key=_BY_EFFORT.index) for start in range(0, len(cells), step))
