"""The commands that answer a question about each puzzle."""

import sys
from collections.abc import Sequence
from typing import Any

from ... import jobs
from ...solver import InputError
from ..console import progress_bar, report_written
from ..flags import FORCE, FROM, INPUTS, JOBS, JSON, KEY, LANGUAGE, MARKS, NUMBER, OUT, TIME_LIMIT, flag, with_flags
from ..replies import deliver, deliver_csv, deliver_table, replying

_FOR_EACH_PUZZLE = (FROM, KEY, NUMBER, JOBS, TIME_LIMIT)
_FOR_A_POSITION = (MARKS, JSON, LANGUAGE, FROM, KEY, NUMBER, TIME_LIMIT)


@with_flags(INPUTS, JSON, *_FOR_EACH_PUZZLE)
def solve(inputs: list[str], as_json: bool = False, **options: Any) -> int:
    """Give the verdict and the solution, by CP-SAT.

    Where there is no solution, it names a conflict: cells whose numbers alone leave none.
    The exit status is 1 unless every puzzle is unique.

    \b
    Examples:
      hitori solve puzzle.txt
      hitori solve 'https://puzz.link/p?hitori/4/3/214443243431' --json
    """
    with progress_bar() as progress:
        return deliver(jobs.solve(inputs, progress=progress, convert=replying(as_json), **options))


@with_flags(
    INPUTS,
    JSON,
    flag("--csv", None, "Print a row for each puzzle, for a spreadsheet.", sets="as_csv"),
    flag("--full", None, "Add the shape of each solve."),
    *_FOR_EACH_PUZZLE,
)
def grade(inputs: list[str], as_json: bool = False, as_csv: bool = False, full: bool = False, **options: Any) -> int:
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
    in_rows = as_csv or (sys.stdout.isatty() and not (as_json or full))
    with progress_bar() as progress:
        replies = jobs.grade(
            inputs, progress=progress, convert=replying(as_json, full=full, with_row=in_rows), **options
        )
        return (deliver_csv if as_csv else deliver_table if in_rows else deliver)(replies)


@with_flags(
    INPUTS,
    JSON,
    flag("--draw", None, "Draw each step."),
    flag("--full", None, "Add the closing step, which shows that the rest is white."),
    LANGUAGE,
    *_FOR_EACH_PUZZLE,
)
def explain(
    inputs: list[str], as_json: bool = False, draw: bool = False, full: bool = False, language: str = "", **options: Any
) -> int:
    """Tell the whole solve, step by step.

    For a grid with several solutions, tell the steps that they share; with none, those that lead to a broken rule.

    \b
    Examples:
      hitori explain puzzle.txt --draw
      hitori explain pack.json --number 3 --language it
    """
    reply = replying(as_json, draw, full)
    with progress_bar() as progress:
        return deliver(jobs.explain(inputs, language=language or "en", progress=progress, convert=reply, **options))


@with_flags(INPUTS, *_FOR_A_POSITION)
def hint(inputs: list[str], as_json: bool = False, language: str = "", **options: Any) -> int:
    """Point out a wrong mark, or give the easiest next step.

    The exit status is 1 if a mark is wrong.

    \b
    Examples:
      hitori hint puzzle.txt --marks marks.txt
      hitori hint pack.json --number 3 --marks marks.txt --json
    """
    return deliver(jobs.hint(inputs, language=language or "en", convert=replying(as_json), **options))


@with_flags(INPUTS, *_FOR_A_POSITION)
def check(inputs: list[str], as_json: bool = False, language: str = "", **options: Any) -> int:
    """Say which rules a position breaks, and where.

    The exit status is 1 if it breaks any.

    \b
    Examples:
      hitori check puzzle.txt --marks marks.txt
      hitori check games.jsonl --json
    """
    return deliver(jobs.check(inputs, language=language or "en", convert=replying(as_json), **options))


@with_flags(
    INPUTS,
    flag("--keep", "FILE", "Cells that must stay: one line a row, '#' stays and '.' may change; or their numbers."),
    flag("--level", "LEVEL", "The level to reach. Default: any."),
    OUT,
    FORCE,
    JSON,
    *_FOR_EACH_PUZZLE,
)
def repair(inputs: list[str], keep: str = "", out: Sequence[str] = (), as_json: bool = False, **options: Any) -> int:
    """Make a grid unique by changing few numbers.

    Where one change is enough, it finds one; otherwise it says whether its count is proved least. The exit
    status is 1 if a grid could not be repaired.

    \b
    Examples:
      hitori repair draft.txt
      hitori repair draft.txt --keep theme.txt --level hard --out mended.json
    """
    if as_json and "-" in out:
        raise InputError("--json prints to stdout, so the puzzles must go to a file; give --out FILE")
    with progress_bar() as progress:
        replies = jobs.repair(inputs, out, keep=keep or (), progress=progress, convert=replying(as_json), **options)
        status = deliver(replies, with_results="-" not in out)
    report_written(replies.written)
    return status
