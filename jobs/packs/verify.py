"""Proving and grading every puzzle of a pack again."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial

from ...formats.checking.audit import Finding, audit
from ...formats.readers.entries import Pending, load
from ...formats.readers.sources import open_source
from ...generator.parallel.workers import Workers
from ...model.pack import Pack, recorded_count
from ...model.paths import PathLike
from ...model.upgrade import Header, is_before_twins_ids
from ...model.values import counted
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..inputs import Tally
from ..stream import Stream
from .seen import Seen


def verify(
    source: PathLike | Pack,
    *,
    format: str | None = None,
    key: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    progress: Tally | None = None,
) -> Stream[Finding]:
    """A finding for each puzzle, in order. The pack is sound if all are `ok`, and whole if there are no `warnings`."""

    def work(stream: Stream[Finding]) -> Generator[Finding, None, None]:
        done = failed = 0
        checked_time_limit(time_limit)
        with Workers(jobs) as workers, open_source(source, format, key) as opened:
            results = workers.map(partial(_verify_one, opened.header, time_limit), opened.entries)
            for done, finding in enumerate(_with_duplicates(results, opened.header, stream.warnings), 1):
                failed += not finding.ok
                stream.warnings += [finding.entry.warning] if finding.entry.warning else []
                yield finding
                if progress:
                    progress(done, opened.total)
        name, puzzles = "the pack" if isinstance(source, Pack) else source, counted(done, "puzzle")
        if (made := recorded_count((opened.header or {}).get("request"))) not in (None, done):
            stream.warnings.append(f"{name} was made with {made:,} puzzles, but holds {done:,}")
        stream.summary = f"{name}: {failed:,} of {puzzles} failed" if failed else f"{name}: {puzzles} verified"

    return Stream(work)


def _verify_one(header: Header, time_limit: float, pending: Pending) -> tuple[Finding, list[str]]:
    """The finding; and the puzzle's two ids, so that the worker computes them."""
    entry = load(pending)
    return audit(entry, header, time_limit), [entry.grid.id, entry.grid.twins_id] if entry.grid else []


def _with_duplicates(
    results: Iterable[tuple[Finding, list[str]]], header: Header, warnings: list[str]
) -> Iterator[Finding]:
    """A release that did not compare twins promised nothing of them, so in its packs equal twins are only a warning."""
    seen = Seen()
    for number, (finding, ids) in enumerate(results, 1):
        same_grid, same_twins = [seen.earlier(id, number) for id in ids] or (None, None)
        problem = same_grid and f"it is a duplicate of puzzle {same_grid}, up to rotation, reflection and renaming"
        repeat = same_twins and f"it has the same twins as puzzle {same_twins}; `hitori replace` gives another"
        if repeat and not problem and is_before_twins_ids(header):
            warnings.append(f"{finding.entry.place}: {repeat}")
        elif problem or repeat:
            finding = replace(finding, problems=(*finding.problems, str(problem or repeat)))
        yield finding
