"""The pack: puzzles with their solutions and ratings, and the request that made them. See pack.schema.json."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from typing import Any, cast, overload

from ..solver import Grid, InputError, Level, Puzzle, Step, Technique
from ..solver.errors import quoted
from ..solver.logic.score import GRADER_VERSION
from ..solver.logic.steps import MALFORMED, MOST_SETS, step_from_dict
from ..solver.marks import checked_marks
from ..solver.puzzle import PROOFS, STYLES, Proof
from .language.explanations import WORDING, told_steps
from .language.words import Words
from .paths import PathLike
from .values import choice, text

FORMAT = "hitori-pack"
JOURNAL_FORMAT = "hitori-journal"
VERSION = 1
FIRST_GRADER = 1  # a puzzle that names no grader, in a file that names none, was rated by this one

PUZZLE_KEYS = ("id", "grid", "solution", "level", "score", "techniques", "proof")
OWN_KEYS = {*PUZZLE_KEYS, "section", "steps", "grader"}
NOTED_KEYS = ("style", "date", "label")  # version 1.0 left these to users, so a value of another form stays theirs
GUARANTEES = {
    "unique": "Exactly one shading obeys the three rules.",
    "graded": "The level is the easiest whose techniques solve the puzzle.",
    "distinct": "No two puzzles are equal up to rotation, reflection and renaming of the numbers.",
}

_HEADER_KEYS = {"format", "version", "title", "seed", "generator", "grader", "request", "guarantees"}
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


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


Sources = PathLike | Pack | Sequence[PathLike | Pack]


def as_sources(sources: Sources) -> list[PathLike | Pack]:
    return [sources] if isinstance(sources, str | os.PathLike | Pack) else list(sources)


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


def is_version(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value >= 1 and value % 1 == 0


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


def recorded_count(header: Mapping[str, Any] | None) -> int | None:
    """How many puzzles a pack was made with, if its request says."""
    try:
        request = (header or {})["request"]
        asked = sum(section["count"] for section in request["sections"])
        return int(asked - sum(request.get("missing", ())) + request.get("surplus", 0))
    except MALFORMED:
        return None


def grader_of(record: Mapping[str, Any], header: Mapping[str, Any] | None) -> Any:
    return record.get("grader", (header or {}).get("grader", FIRST_GRADER))


def is_pack_record(record: Mapping[str, Any]) -> bool:
    return all(key in record for key in PUZZLE_KEYS)


def step_records(steps: Iterable[Step], grid: Grid, language: str | None) -> list[dict[str, Any]]:
    return told_steps(steps, grid, Words(language)) if language else [step.to_dict() for step in steps]


def puzzle_record(puzzle: Puzzle, language: str | None = "en") -> dict[str, Any]:
    """`language` is that of the text of its steps; None leaves the text out."""
    record: dict[str, Any] = {
        "id": puzzle.id,
        "grid": puzzle.grid.to_lists(),
        "solution": list(puzzle.solution),
        "level": str(puzzle.level),
        "score": puzzle.score,
        "techniques": {str(technique): count for technique, count in puzzle.techniques.items()},
        "proof": puzzle.proof,
    }
    if puzzle.section is not None:
        record["section"] = puzzle.section
    record |= {key: str(value) for key in NOTED_KEYS if (value := getattr(puzzle, key)) is not None}
    if puzzle.sets is not None:
        record["sets"] = puzzle.sets
    if puzzle.steps is not None:
        record["steps"] = step_records(puzzle.steps, puzzle.grid, language)
        record = worded(record) if language else record
    if puzzle.grader != FIRST_GRADER:
        record["grader"] = puzzle.grader
    return record | {key: value for key, value in puzzle.extra.items() if key not in OWN_KEYS}


def record_line(record: Mapping[str, Any]) -> bytes:
    """One line of JSON Lines, without its ending."""
    return _ENCODER.encode(record).encode()


def puzzle_line(puzzle: Puzzle, language: str | None = "en") -> bytes:
    return record_line(puzzle_record(puzzle, language))


def puzzle_from_line(line: bytes) -> Puzzle:
    return puzzle_from_record(json.loads(line))


def puzzle_from_record(
    record: Mapping[str, Any], grid: Grid | None = None, steps: tuple[Step, ...] | None = None
) -> Puzzle:
    """Checks the form of each value, and not its truth. Pass the record's grid and steps if they are parsed already."""
    grid, noted = grid or Grid(record["grid"]), _noted(record)
    try:
        if steps is None and record.get("steps") is not None:
            steps = tuple(map(step_from_dict, record["steps"]))
        return Puzzle(
            grid,
            checked_marks(grid, record["solution"], "the solution"),
            Level(choice("level", record["level"], Level)),
            float(record["score"]),
            {Technique(name): int(count) for name, count in record["techniques"].items()},
            cast(Proof, choice("proof", record["proof"], PROOFS)),
            None if record.get("section") is None else text("section", record["section"]),
            steps,
            {key: value for key, value in unworded(record).items() if key not in OWN_KEYS and key not in noted},
            record.get("grader", FIRST_GRADER),
            **noted,
        )
    except InputError:
        raise
    except MALFORMED:
        raise InputError("its score, techniques or steps are malformed") from None


def _noted(record: Mapping[str, Any]) -> dict[str, Any]:
    noted: dict[str, Any] = {}
    if record.get("style") in STYLES:
        noted["style"] = record["style"]
    if isinstance(record.get("label"), str):
        noted["label"] = record["label"]
    if day := date_of(record):
        noted["date"] = day
    if is_sets(record.get("sets")):
        noted["sets"] = record["sets"]
    return noted


def is_sets(value: Any) -> bool:
    return type(value) is int and 0 <= value <= MOST_SETS


def wording_of(record: Mapping[str, Any]) -> int | None:
    """The version of the wording of its steps. Releases 1.0 and 1.1 recorded none, and left the key to users."""
    return int(record["wording"]) if "steps" in record and is_version(record.get("wording")) else None


def worded(record: dict[str, Any]) -> dict[str, Any]:
    """The record of a puzzle whose steps have just been put into words."""
    return record | {"wording": record.get("wording", WORDING)}


def unworded(record: Mapping[str, Any]) -> Mapping[str, Any]:
    return {key: value for key, value in record.items() if key != "wording"} if wording_of(record) else record


def date_of(record: Mapping[str, Any]) -> date | None:
    with suppress(TypeError, ValueError):
        if str(day := date.fromisoformat(record.get("date", ""))) == record["date"]:
            return day
    return None


def header_of(pack: Pack) -> dict[str, Any]:
    """All of its keys but the puzzles."""
    header = {"format": FORMAT, "version": VERSION, "title": pack.title, "seed": pack.seed}
    header |= {"generator": pack.generator, "grader": pack.grader, "request": pack.request}
    header = {key: value for key, value in header.items() if value is not None} | {"guarantees": GUARANTEES}
    return header | {key: value for key, value in pack.extra.items() if key not in (*_HEADER_KEYS, "puzzles")}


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
