"""The commands that review a whole pack: `verify` and `stats`."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from . import flags
from .console import BAD_INPUT, DONE, NO, counted, prepare_kernels, progress_bar, say, show

if TYPE_CHECKING:
    from ..formats import Entry, Finding

_BAR = 40


def verify(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    from_: flags.From = None,
    jobs: flags.Jobs = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Prove and grade every puzzle of a pack again.

    The exit status is 1 if a puzzle is not unique, is a duplicate, or has a false id, solution or rating.

    \b
    Example:
      hitori verify pack.json
    """
    from ..formats.pack import recorded_count
    from ..formats.reading import open_source
    from ..formats.verifying import verify_one, with_duplicates_failed
    from ..generator.workers import Workers
    from ..solver.verdicts import checked_time_limit
    from .streaming import prepared

    checked_time_limit(time_limit)
    status = DONE
    for source in inputs:
        done = failed = 0
        with Workers(jobs) as workers, open_source(source, from_) as opened, progress_bar() as progress:
            results = workers.map(
                partial(verify_one, opened.header, time_limit), prepared(opened.entries, prepare_kernels)
            )
            for done, finding in enumerate(with_duplicates_failed(results), 1):
                failed += not finding.ok
                _show_finding(finding, as_json)
                progress(done, opened.total)
        if (made := recorded_count(opened.header)) not in (None, done):
            say(f"warning: {source} was made with {made:,} puzzles, but holds {done:,}")
        outcome = f"{failed:,} of {counted(done, 'puzzle')} failed" if failed else f"{counted(done, 'puzzle')} verified"
        (say if as_json else show)(f"{source}: {outcome}")
        status = NO if failed else status
    return status


def _show_finding(finding: "Finding", as_json: bool) -> None:
    from .replies import json_line, name_of

    entry = finding.entry
    if as_json:
        found = {"ok": finding.ok, "problems": finding.problems, "changes": finding.changes}
        proved = finding.outcome.to_dict() if finding.outcome else {"error": entry.error}
        show(json_line(entry, {key: value for key, value in proved.items() if key not in ("steps", "hardest")} | found))
        return
    for problem in finding.problems:
        show(f"{name_of(entry)}: FAILED: {problem}")
    for change in finding.changes:
        show(f"{name_of(entry)}: changed, as another version graded it: {change}")


def stats(
    inputs: flags.Inputs,
    as_json: flags.Json = False,
    from_: flags.From = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Show sizes, levels, techniques and a histogram of scores.

    With --json, they come as one object.

    \b
    Example:
      hitori stats pack.json
    """
    import json

    from ..formats.counting import count_entries
    from ..formats.entries import load
    from .streaming import Inputs

    result = count_entries(_watched(map(load, Inputs(inputs, from_))), time_limit)
    for error in result.errors:
        say(f"error: {error}")
    if as_json or result.count:
        show(json.dumps(result.to_dict()) if as_json else "\n".join(_tables(result.to_dict())))
    return BAD_INPUT if result.errors else DONE


def _watched(entries: "Iterable[Entry]") -> "Iterator[Entry]":
    """A pack is only counted; the compiled grader is loaded when the first puzzle needs it."""
    from ..formats.pack import is_pack_record

    loaded = False
    with progress_bar() as progress:
        for done, entry in enumerate(entries):
            if not loaded and entry.grid and not is_pack_record(entry.fields):
                prepare_kernels()
                loaded = True
            progress(done, None)
            yield entry


def _tables(record: dict[str, Any]) -> Iterator[str]:
    yield counted(record["count"], "puzzle")
    tables = {
        "Sizes": record["sizes"],
        "Verdicts": record["verdicts"] if set(record["verdicts"]) != {"unique"} else {},
        "Levels": record["levels"],
        "Techniques (puzzles that use each)": record["techniques"],
        "Scores": {f"{row['from']} to {row['to']}": row["count"] for row in record["scores"]},
    }
    for title, counts in tables.items():
        if counts:
            yield f"\n{title}"
        for name, count in counts.items():
            yield f"  {name:<16}{count:>9,}  {'#' * -(-count * _BAR // max(counts.values()))}".rstrip()
