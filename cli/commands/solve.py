"""`hitori solve`."""

from functools import partial

from ... import solver
from ...formats import Entry
from ...solver import Cell, Grid, Verdict
from ...solver.marks import shading
from ...solver.naming import cell_names
from .. import flags
from ..console import in_colour
from ..drawing import draw_solution
from ..inputs import reply_to_each
from ..replies import Asked, Reply, differences, json_line, name_of, paragraph, reply, verdict_text


def solve(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    from_: flags.From = None,
    number: flags.Number = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Give the verdict and the solution, by CP-SAT.

    Where there is no solution, it names a conflict: cells whose numbers alone leave none.
    The exit status is 1 unless every puzzle is unique.

    \b
    Examples:
      hitori solve puzzle.txt
      hitori solve 'https://puzz.link/p?hitori/4/3/214443243431' --json
    """
    asked = Asked(as_json, time_limit, in_colour())
    return reply_to_each(partial(_answer, asked), inputs, from_, number, jobs, as_json)


def _answer(asked: Asked, entry: Entry, grid: Grid) -> Reply:
    outcome = solver.solve(grid, time_limit=asked.time_limit)
    succeeded = outcome.verdict is Verdict.UNIQUE
    if asked.as_json:
        return reply(entry, json_line(entry, outcome.to_dict()), succeeded)
    heading = f"{name_of(entry)}: {verdict_text(outcome, asked, grid)}"
    if outcome.verdict is Verdict.NONE:
        return reply(entry, [heading, *_why_not(grid, outcome.conflict, asked)], succeeded)
    starred = differences(outcome) if outcome.solutions else outcome.free
    solutions = [outcome.solution] if outcome.solution else outcome.solutions
    pictures = [draw_solution(grid, solution, starred, asked.colour) + "\n" for solution in solutions]
    return reply(entry, [heading, *pictures], succeeded)


def _why_not(grid: Grid, conflict: tuple[Cell, ...], asked: Asked) -> list[str]:
    if not conflict:
        return [f"No conflict was narrowed down in {asked.time_limit:g} s; raise --time-limit.\n"]
    text = f"conflict: the numbers at {cell_names(conflict)} alone leave no solution, so one of them must change"
    picture = draw_solution(grid, shading(grid, ()), set(conflict), asked.colour)
    return [paragraph(text), picture + "\n"]
