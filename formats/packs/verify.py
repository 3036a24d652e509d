"""Proving and grading every puzzle of a pack again."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..files import PathLike
from ..readers.entries import Pending, load
from ..readers.sources import open_source
from .audit import Finding, audit
from .pack import Pack


def verify(
    source: PathLike | Pack, *, format: str | None = None, time_limit: float = DEFAULT_TIME_LIMIT
) -> Iterator[Finding]:
    """A finding for each puzzle, in order. The pack is sound if all of them are `ok`."""
    with open_source(source, format) as opened:
        task = partial(verify_one, opened.header, checked_time_limit(time_limit))
        yield from with_duplicates_failed(map(task, opened.entries))


def verify_one(header: Mapping[str, Any] | None, time_limit: float, pending: Pending) -> tuple[Finding, str | None]:
    """The finding and the puzzle's id, which is dear to compute again."""
    entry = load(pending)
    return audit(entry, header, time_limit, cpsat=True), entry.grid and entry.grid.id


def with_duplicates_failed(results: Iterable[tuple[Finding, str | None]]) -> Iterator[Finding]:
    first_seen: dict[bytes, int] = {}
    for number, (finding, name) in enumerate(results, 1):
        earlier = first_seen.setdefault(bytes.fromhex(name), number) if name else number
        if earlier != number:
            problem = f"it is a duplicate of puzzle {earlier}, up to rotation, reflection and renaming"
            finding = replace(finding, problems=(*finding.problems, problem))
        yield finding
