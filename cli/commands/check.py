"""`hitori check`."""

from ... import jobs as job
from .. import flags
from ..replies import deliver, replying


def check(
    inputs: flags.Inputs,
    marks: flags.Marks = None,
    as_json: flags.Json = False,
    language: flags.Language = None,
    from_: flags.From = None,
    key: flags.Key = None,
    number: flags.Number = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Say which rules a position breaks, and where.

    The exit status is 1 if it breaks any.

    \b
    Examples:
      hitori check puzzle.txt --marks marks.txt
      hitori check games.jsonl --json
    """
    reading = {"format": from_, "key": key, "number": number or (), "time_limit": time_limit}
    return deliver(job.check(inputs, marks, language=language or "en", convert=replying(as_json), **reading))
