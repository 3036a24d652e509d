"""What a pack holds: sizes, levels, techniques and scores."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from ...formats.readers.entries import Entry, load
from ...model.records import is_pack_record
from ...model.values import counted
from ...solver import DEFAULT_TIME_LIMIT, Level, Technique, Verdict, grade
from ...solver.logic.steps import KINDS
from ...solver.puzzle import STYLES
from ..inputs import Inputs, Puzzles, Tally

_BINS = 12
_BAR = 40
_SHAPE = ("ideas", "pace", "longest_run")
_LEVELS = [level.value for level in Level]


@dataclass
class Stats:
    count: int = 0  # of the puzzles that could be read
    sizes: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    levels: Counter[str] = field(default_factory=Counter)
    techniques: Counter[str] = field(default_factory=Counter)  # how many puzzles use each
    scores: Counter[float] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    styles: Counter[str] = field(default_factory=Counter)  # of the puzzles that record one
    ideas: Counter[float] = field(default_factory=Counter)  # these three count the puzzles with each value
    pace: Counter[float] = field(default_factory=Counter)
    longest_run: Counter[float] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    sets: Counter[int | None] = field(default_factory=Counter)  # None is above 6
    kinds: Counter[str] = field(default_factory=Counter)  # how many puzzles are explained with each

    def histogram(self) -> list[tuple[float, float, int]]:
        """Bins of a round width, as (from, up to but not including, count)."""
        if not self.scores:
            return []
        low, high = min(self.scores), max(self.scores)
        width = next(
            step * 10**power for power in range(20) for step in (1, 2, 5) if step * 10**power * _BINS > high - low
        )
        counts: Counter[int] = Counter()
        for score, count in self.scores.items():
            counts[math.floor(score / width)] += count
        return [(bin * width, (bin + 1) * width, counts[bin]) for bin in range(min(counts), max(counts) + 1)]

    def to_dict(self) -> dict[str, Any]:
        """The keys that `--json` prints, each table in its natural order."""
        sizes = sorted(self.sizes, key=lambda size: [int(side) for side in size.split("x")])
        return {
            "count": self.count,
            "sizes": _in_order(self.sizes, sizes),
            "verdicts": _in_order(self.verdicts, Verdict),
            "levels": _in_order(self.levels, Level),
            "techniques": _in_order(self.techniques, Technique),
            "kinds": _in_order(self.kinds, KINDS),
            "scores": [{"from": low, "to": high, "count": count} for low, high, count in self.histogram()],
            "errors": self.errors,
            "styles": _in_order(self.styles, STYLES),
            "sets": {json.dumps(size): self.sets[size] for size in sorted(self.sets, key=lambda n: (n is None, n))},
        } | {name: _spread(getattr(self, name)) for name in _SHAPE}

    def report(self) -> str:
        """What the command prints."""
        return "\n".join(_tables(self.to_dict()))


def stats(
    source: Puzzles,
    *,
    format: str | None = None,
    key: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Tally | None = None,
) -> Stats:
    """A pack's own ratings are counted as they stand. Every puzzle is graded all the same, for its steps and shape."""
    result, inputs = Stats(), Inputs(source, format, key)
    for done, entry in enumerate(map(load, inputs)):
        if progress:
            progress(done, inputs.total)
        result.warnings += [entry.warning] if entry.warning else []
        if entry.grid is None:
            result.errors.append(entry.error or "")
            continue
        fresh = grade(entry.grid, time_limit=time_limit).to_dict()
        record = {**entry.fields, "verdict": fresh["verdict"]} if _is_rated(entry) else fresh
        for name in _SHAPE if fresh["level"] else ():
            getattr(result, name)[fresh[name]] += 1
        result.sets.update([fresh["sets"]] if fresh["level"] else [])
        result.kinds.update(fresh["kinds"].keys())
        if entry.fields.get("style") in STYLES:
            result.styles[entry.fields["style"]] += 1
        result.count += 1
        result.sizes[entry.grid.size] += 1
        result.verdicts[record["verdict"]] += 1
        if record["level"]:
            result.levels[record["level"]] += 1
            result.scores[record["score"]] += 1
            result.techniques.update(record["techniques"].keys())
    return result


def _is_rated(entry: Entry) -> bool:
    record = entry.fields
    if not is_pack_record(record) or record["level"] not in _LEVELS or not isinstance(record["techniques"], dict):
        return False
    return isinstance(record["score"], int | float) and 0 <= record["score"] < 1e12


def _in_order(counts: Counter[str], order: Iterable[str]) -> dict[str, int]:
    return {str(key): counts[key] for key in order if counts[key]}


def _spread(counts: Counter[float]) -> dict[str, float] | None:
    if not counts:
        return None
    return {"least": min(counts), "median": round(median(counts.elements()), 3), "most": max(counts)}


def _tables(record: dict[str, Any]) -> Iterator[str]:
    yield counted(record["count"], "puzzle")
    tables = {
        "Sizes": record["sizes"],
        "Verdicts": record["verdicts"] if set(record["verdicts"]) != {"unique"} else {},
        "Levels": record["levels"],
        "Styles": record["styles"],
        "Sets": {size.replace("null", "over 6"): count for size, count in record["sets"].items()},
        "Steps (puzzles that have each)": record["kinds"],
        "Scores": {f"{row['from']} to {row['to']}": row["count"] for row in record["scores"]},
    }
    for title, counts in tables.items():
        if counts:
            yield f"\n{title}"
        for name, count in counts.items():
            yield f"  {name:<16}{count:>9,}  {'#' * -(-count * _BAR // max(counts.values()))}".rstrip()
    if record["ideas"]:
        yield f"\n{'Shape':<18}{'least':>9}{'median':>9}{'most':>9}"
        for name, form in (("ideas", "g"), ("pace", ".1f"), ("longest_run", ".0%")):
            yield f"  {name.replace('_', ' '):<16}" + "".join(f"{value:>9{form}}" for value in record[name].values())
