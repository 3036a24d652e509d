"""`hitori check`."""

from functools import partial

from ... import solver
from ...formats import Entry, describe
from ...solver import Grid
from ...solver.marks import UNDECIDED, Marks, marked
from .. import flags
from ..console import in_colour
from ..inputs import reply_to_position
from ..replies import Asked, Reply, json_line, reply


def check(
    inputs: flags.Inputs,
    marks: flags.Marks,
    as_json: flags.Json = False,
    language: flags.Language = None,
    from_: flags.From = None,
    number: flags.Number = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Say which rules a position breaks, and where.

    The exit status is 1 if it breaks any.

    \b
    Example:
      hitori check puzzle.txt --marks marks.txt
    """
    asked = Asked(as_json, time_limit, in_colour(), language or "en")
    return reply_to_position(partial(_answer, asked), inputs, from_, number, marks, as_json)


def _answer(asked: Asked, marks: Marks, entry: Entry, grid: Grid) -> Reply:
    violations = solver.check(grid, marks)
    texts = [describe(violation, grid, asked.language) for violation in violations]
    left = len(marked(marks, UNDECIDED))
    if asked.as_json:
        told = [violation.to_dict() | {"text": text} for violation, text in zip(violations, texts, strict=True)]
        found = solver.solve(grid, time_limit=asked.time_limit).to_dict()
        found |= {"violations": told, "solved": not violations and not left}
        return reply(entry, json_line(entry, found), not violations)
    fine = f"No rule is broken so far. Undecided cells: {left}." if left else "No rule is broken: this is a solution."
    return reply(entry, texts or [fine], not violations)
