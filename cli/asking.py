"""The commands that ask about puzzles: `solve`, `grade`, `explain`, `hint` and `check`."""

from functools import partial
from typing import Annotated

from . import flags
from .console import in_colour, prepare_kernels
from .flags import flag


def solve(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    from_: flags.From = None,
    number: flags.Number = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Give the verdict and the solution, by CP-SAT.

    The exit status is 1 unless every puzzle is unique.

    \b
    Examples:
      hitori solve puzzle.txt
      hitori solve 'https://puzz.link/p?hitori/4/3/214443243431' --json
    """
    from . import replies, streaming

    asked = replies.Asked(as_json, time_limit, in_colour())
    return streaming.reply_to_each(partial(replies.solve, asked), inputs, from_, number, jobs, as_json)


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
    from . import replies, streaming

    task = partial(replies.grade, replies.Asked(as_json, time_limit, in_colour()))
    return streaming.reply_to_each(task, inputs, from_, number, jobs, as_json, prepare_kernels)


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
    from . import replies, streaming

    task = partial(replies.explain, replies.Asked(as_json, time_limit, in_colour(), language or "en"), draw)
    return streaming.reply_to_each(task, inputs, from_, number, jobs, as_json, prepare_kernels)


def hint(
    inputs: flags.Inputs,
    marks: flags.Marks,
    as_json: flags.Json = False,
    language: flags.Language = None,
    from_: flags.From = None,
    number: flags.Number = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Point out a wrong mark, or give the easiest next step.

    The exit status is 1 if a mark is wrong.

    \b
    Examples:
      hitori hint puzzle.txt --marks marks.txt
      hitori hint pack.json --number 3 --marks marks.txt --json
    """
    from . import replies, streaming

    asked = replies.Asked(as_json, time_limit, in_colour(), language or "en")
    return streaming.reply_to_position(
        partial(replies.hint, asked), inputs, from_, number, marks, as_json, prepare_kernels
    )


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
    from . import replies, streaming

    asked = replies.Asked(as_json, time_limit, in_colour(), language or "en")
    return streaming.reply_to_position(partial(replies.check, asked), inputs, from_, number, marks, as_json)
