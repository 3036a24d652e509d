"""The pack: puzzles with their solutions and ratings, and the request that made them. See pack.schema.json."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, overload

from ..solver import Grid, InputError, Puzzle
from ..solver.errors import quoted
from ..solver.logic.score import GRADER_VERSION
from ..solver.logic.steps import MALFORMED
from .paths import PathLike
from .records import FIRST_GRADER, is_version, record_line
from .values import text

FORMAT = "hitori-pack"
JOURNAL_FORMAT = "hitori-journal"
VERSION = 1
GUARANTEES = {
    "unique": "Exactly one shading obeys the three rules.",
    "graded": "The level is the easiest whose techniques solve the puzzle.",
    "distinct": "No two puzzles are equal up to rotation, reflection and renaming of the numbers.",
}

_HEADER_KEYS = {"format", "version", "title", "seed", "generator", "grader", "request", "guarantees"}


@cache
def product_version() -> str:
    from importlib.metadata import version

    return version("hitori-forge")


@dataclass(frozen=True)
class Pack:
    """Puzzles, in order. It can be indexed, sliced and iterated like them."""

    puzzles: Sequence[Puzzle]
    title: str | None = None
    seed: int | None = None
    request: Mapping[str, Any] | None = None
    generator: str = field(default_factory=product_version)  # the version that made it
    grader: int = GRADER_VERSION  # the version that rated it, unless a puzzle names another
    extra: Mapping[str, Any] = field(default_factory=dict)  # keys that a user added

    def __len__(self) -> int:
        return len(self.puzzles)

    def __iter__(self) -> Iterator[Puzzle]:
        return iter(self.puzzles)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> "Pack": ...
    def __getitem__(self, index: int | slice) -> "Puzzle | Pack":
        """A slice is a pack too, but no longer the one that the seed and the request describe."""
        if isinstance(index, slice):
            return replace(self, puzzles=self.puzzles[index], seed=None, request=None)
        return self.puzzles[index]


Sources = PathLike | Pack | Grid | Iterable[Any]  # one, or several, among which may be the entries of a reader


def as_sources(sources: Any) -> list[Any]:
    if isinstance(sources, str | os.PathLike | Pack | Grid) or not isinstance(sources, Iterable):
        return [sources]
    return list(sources)


def check_header(header: Mapping[str, Any], name: str) -> None:
    if header.get("format", FORMAT) != FORMAT:
        raise InputError(f"{name} is not a Hitori pack: its format is {quoted(header['format'])}")
    if "format" not in header:
        return
    version = header.get("version")
    if isinstance(version, bool) or not isinstance(version, int | float) or version < 1:
        raise InputError(f"{name}: the pack's version must be a number such as {VERSION}, not {quoted(version)}")
    if version > VERSION:
        raise InputError(
            f"{name} is a pack of version {version}, newer than this hitori-forge reads ({VERSION}); upgrade to open it"
        )
    if not is_version(grader := header.get("grader", FIRST_GRADER)):
        raise InputError(f"{name}: the pack's grader is {quoted(grader)}, which is not a version number such as 1")


def pack_from_header(header: Mapping[str, Any] | None) -> Pack:
    """A pack with no puzzles yet."""
    header = header or {}
    title = header.get("title")
    return Pack(
        (),
        None if title is None else text("the pack's title", title),
        header.get("seed"),
        header.get("request"),
        header.get("generator", product_version()),
        header.get("grader", FIRST_GRADER),
        {key: value for key, value in header.items() if key not in _HEADER_KEYS},
    )


def recorded_count(request: Any) -> int | None:
    """How many puzzles a pack was made with, if its request says."""
    try:
        asked = sum(section["count"] for section in request["sections"])
        return int(asked - sum(request.get("missing", ())) + request.get("surplus", 0))
    except MALFORMED:
        return None


def header_of(pack: Pack) -> dict[str, Any]:
    """All of its keys but the puzzles. A calendar's seed gives every day away, so only the whole calendar has it."""
    header = {"format": FORMAT, "version": VERSION, "title": pack.title, "seed": pack.seed}
    header |= {"generator": pack.generator, "grader": pack.grader, "request": pack.request}
    header = {key: value for key, value in header.items() if value is not None} | {"guarantees": GUARANTEES}
    header |= {key: value for key, value in pack.extra.items() if key not in (*_HEADER_KEYS, "puzzles")}
    return _without_seeds(header, is_whole=len(pack) == recorded_count(pack.request))


def _without_seeds(header: Any, is_whole: bool = False) -> Any:
    if not isinstance(header, dict):
        return header
    is_secret = not is_whole and isinstance(request := header.get("request"), Mapping) and "start" in request
    header = {key: value for key, value in header.items() if not (key == "seed" and is_secret)}
    sources = header.get("sources")
    return header | ({"sources": list(map(_without_seeds, sources))} if isinstance(sources, list) else {})


def pack_chunks(pack: Pack, lines: Iterable[bytes]) -> Iterator[bytes]:
    """The JSON of a pack whose puzzles are `lines`, one a line."""
    keys = "".join(f"{json.dumps(key)}: {json.dumps(value)},\n " for key, value in header_of(pack).items())
    yield f'{{{keys}"puzzles": ['.encode()
    for index, line in enumerate(lines):
        yield (b",\n  " if index else b"\n  ") + (line if pack.grader == FIRST_GRADER else _under(pack.grader, line))
    yield b"\n]}\n"


def _under(grader: int, line: bytes) -> bytes:
    """A puzzle's line, naming its grader only if that is not the pack's."""
    ending = b',"grader":%d}' % grader
    if line.endswith(ending):
        return line.removesuffix(ending) + b"}"
    record = json.loads(line)
    own = record.pop("grader", FIRST_GRADER)
    return record_line(record if own == grader else record | {"grader": own})
