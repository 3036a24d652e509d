"""`hitori grade`."""

import sys
from functools import partial
from typing import Annotated

from ... import jobs as job
from ...solver import InputError
from .. import flags
from ..console import progress_bar
from ..flags import flag
from ..grade_table import deliver_csv, deliver_table, with_row
from ..replies import deliver, replying


def grade(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    as_csv: Annotated[bool, flag("--csv", None, "Print a row for each puzzle, for a spreadsheet.")] = False,
    full: Annotated[bool, flag("--full", None, "Add the shape of each solve.")] = False,
    from_: flags.From = None,
    key: flags.Key = None,
    number: flags.Number = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Give the level, the score and the kinds of step.

    On a terminal, four puzzles or more come as a table. With --full, a picture of each solve has a sign for each
    shaded cell: '-' in the opening, '.' by routine, 'w' by a wall, and 1, 2, 4 or + by a what-if of up to so many
    rounds.

    The exit status is 1 if a puzzle has no level: it has no solution, or several, or time ran out.

    \b
    Examples:
      hitori grade puzzle.txt
      hitori grade 4x3:214443243431
      hitori grade bank.jsonl --csv > grades.csv
    """
    if as_json and as_csv:
        raise InputError("give --json or --csv, not both")
    reply = replying(as_json, full=full)
    with progress_bar() as progress:
        ask = partial(
            job.grade,
            inputs,
            format=from_,
            key=key,
            number=number or (),
            jobs=jobs,
            time_limit=time_limit,
            progress=progress,
        )
        if as_csv or (sys.stdout.isatty() and not (as_json or full)):
            return (deliver_csv if as_csv else deliver_table)(ask(convert=partial(with_row, reply)))
        return deliver(ask(convert=reply))
