"""`hitori stats`."""

import json

from ... import jobs as job
from .. import flags
from ..console import BAD_INPUT, DONE, progress_bar, say, show


def stats(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    from_: flags.From = None,
    key: flags.Key = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Show sizes, levels, kinds of step, scores and the shape of the solves.

    With --json, they come as one object.

    \b
    Example:
      hitori stats pack.json
    """
    with progress_bar() as progress:
        result = job.stats(inputs, format=from_, key=key, time_limit=time_limit, progress=progress)
    for message in (*(f"warning: {one}" for one in result.warnings), *(f"error: {one}" for one in result.errors)):
        say(message)
    if as_json or result.count:
        show(json.dumps(result.to_dict()) if as_json else result.report())
    return BAD_INPUT if result.errors else DONE
