"""`hitori hint`."""

from ... import jobs as job
from .. import flags
from ..replies import deliver, replying


def hint(
    inputs: flags.Inputs,
    marks: flags.Marks = None,
    as_json: flags.Json = False,
    language: flags.Language = None,
    from_: flags.From = None,
    key: flags.Key = None,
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
    reading = {"format": from_, "key": key, "number": number or (), "time_limit": time_limit}
    return deliver(job.hint(inputs, marks, language=language or "en", convert=replying(as_json), **reading))
