"""`hitori stats`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .. import flags
from ..console import BAD_INPUT, DONE, counted, prepare_kernels, progress_bar, say, show

if TYPE_CHECKING:
    from ...formats import Entry

_BAR = 40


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

    from ...formats.packs.stats import count_entries
    from ...formats.readers.entries import load
    from ..inputs import Inputs

    result = count_entries(_watched(map(load, Inputs(inputs, from_))), time_limit)
    for error in result.errors:
        say(f"error: {error}")
    if as_json or result.count:
        show(json.dumps(result.to_dict()) if as_json else "\n".join(_tables(result.to_dict())))
    return BAD_INPUT if result.errors else DONE


def _watched(entries: "Iterable[Entry]") -> "Iterator[Entry]":
    """A pack is only counted; the compiled grader is loaded when the first puzzle needs it."""
    from ...formats.packs.pack import is_pack_record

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
