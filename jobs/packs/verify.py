"""Proving and grading every puzzle of a pack again."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from ...formats.checking.audit import Finding, audit
from ...formats.readers.entries import Pending, load
from ...formats.reading import open_source
from ...generator.parallel.workers import Workers
from ...model.pack import Pack, recorded_count
from ...model.paths import PathLike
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
            for done, finding in enumerate(_with_duplicates_failed(results), 1):
                failed += not finding.ok
                stream.warnings += [finding.entry.warning] if finding.entry.warning else []
                yield finding
                if progress:
                    progress(done, opened.total)
        name, puzzles = "the pack" if isinstance(source, Pack) else source, counted(done, "puzzle")
        if (made := recorded_count(opened.header)) not in (None, done):
            stream.warnings.append(f"{name} was made with {made:,} puzzles, but holds {done:,}")
        stream.summary = f"{name}: {failed:,} of {puzzles} failed" if failed else f"{name}: {puzzles} verified"

    return Stream(work)


def _verify_one(header: Mapping[str, Any] | None, time_limit: float, pending: Pending) -> tuple[Finding, str | None]:
    """The finding and the puzzle's id, which is dear to compute again."""
    entry = load(pending)
    return audit(entry, header, time_limit), entry.grid and entry.grid.id


def _with_duplicates_failed(results: Iterable[tuple[Finding, str | None]]) -> Iterator[Finding]:
    with closing(Seen()) as seen:
        for number, (finding, name) in enumerate(results, 1):
            if name and (earlier := seen.earlier(name, number)):
                problem = f"it is a duplicate of puzzle {earlier}, up to rotation, reflection and renaming"
                finding = replace(finding, problems=(*finding.problems, problem))
            yield finding
