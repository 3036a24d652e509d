"""`hitori grade`."""

from functools import partial

from ... import solver
from ...formats import Entry
from ...solver import Grid
from .. import flags
from ..console import in_colour, prepare_kernels
from ..inputs import reply_to_each
from ..replies import Asked, Reply, free_cells, json_line, rating, reply


def grade(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    from_: flags.From = None,
    number: flags.Number = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Give the level, the score and the techniques.

    The exit status is 1 if a puzzle has no level: it has no solution, or several, or time ran out.

    \b
    Examples:
      hitori grade puzzle.txt
      hitori grade 4x3:214443243431
      hitori grade bank.jsonl --json
    """
    task = partial(_answer, Asked(as_json, time_limit, in_colour()))
    return reply_to_each(task, inputs, from_, number, jobs, as_json, prepare_kernels)


def _answer(asked: Asked, entry: Entry, grid: Grid) -> Reply:
    result = solver.grade(grid, time_limit=asked.time_limit)
    shown = json_line(entry, result.to_dict()) if asked.as_json else rating(entry, grid, result, asked)
    return reply(entry, shown, result.level is not None, free_cells(entry, result))
