"""A puzzle as JSON holds it: its record, and that record as one line."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any, cast

from ..solver import Grid, InputError, Level, Puzzle, Step, Technique
from ..solver.grid import trusted_grid
from ..solver.logic.steps import MALFORMED, MOST_SETS, step_from_dict
from ..solver.marks import checked_marks
from ..solver.puzzle import PROOFS, STYLES, Proof
from .language.explanations import WORDING, told_steps
from .language.words import LANGUAGES, Words
from .motif import is_motif
from .pupils import is_tag
from .values import choice, text

FIRST_GRADER = 1  # a puzzle that names no grader, in a file that names none, was rated by this one
PUZZLE_KEYS = ("id", "grid", "solution", "level", "score", "techniques", "proof")
OWN_KEYS = {*PUZZLE_KEYS, "section", "steps", "grader"}
UNTELLABLE = (*MALFORMED, AssertionError, IndexError)  # another grader's step may lack the cells that ours have

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_FIELD_OF = {"pupil_tag": "pupil", "made_to_order": "order"}  # the keys that are named otherwise than their fields


@dataclass(frozen=True)
class Draft:
    """A grid that is written without being proved, with its input's keys. It has what a writer of bare grids reads."""

    grid: Grid
    extra: Mapping[str, Any]
    level: Level | None = None

    @property
    def section(self) -> Any:
        return self.extra.get("section")

    @property
    def date(self) -> date | None:
        return date_of(self.extra)


def is_pack_record(record: Mapping[str, Any]) -> bool:
    return all(key in record for key in PUZZLE_KEYS)


def is_version(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value >= 1 and value % 1 == 0


def is_sets(value: Any) -> bool:
    return type(value) is int and 0 <= value <= MOST_SETS


def date_of(record: Mapping[str, Any]) -> date | None:
    with suppress(TypeError, ValueError):
        if "date" in record and str(day := date.fromisoformat(record["date"])) == record["date"]:
            return day
    return None


def wording_of(record: Mapping[str, Any]) -> int | None:
    """The version of the wording of its steps, if it records one."""
    return int(record["wording"]) if "steps" in record and is_version(record.get("wording")) else None


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    record: dict[str, Any] = {
        "id": puzzle.id,
        "grid": puzzle.grid.to_lists(),
        "solution": list(puzzle.solution),
        "level": str(puzzle.level),
        "score": puzzle.score,
        "techniques": {str(technique): count for technique, count in puzzle.techniques.items()},
        "proof": puzzle.proof,
        "section": puzzle.section,
        "style": puzzle.style,
        "date": puzzle.date and str(puzzle.date),
        "label": puzzle.label,
        "pupil_tag": puzzle.pupil,
        "sets": puzzle.sets,
        "motif": puzzle.motif,
        **({} if puzzle.steps is None else _step_keys(puzzle, puzzle.steps)),
        "grader": None if puzzle.grader == FIRST_GRADER else puzzle.grader,
        "made_to_order": puzzle.order or None,
        "short_of": list(puzzle.short_of) or None,
    }
    record = {key: value for key, value in record.items() if value is not None}
    return record | {key: value for key, value in puzzle.extra.items() if key not in OWN_KEYS}


def _step_keys(puzzle: Puzzle, steps: tuple[Step, ...]) -> dict[str, Any]:
    if not puzzle.language:
        return {"steps": [step.to_dict() for step in steps]}
    try:
        return {"steps": told_steps(steps, puzzle.grid, Words(puzzle.language)), "wording": WORDING}
    except UNTELLABLE:
        raise InputError("its steps cannot be put into words; make them afresh with `with_steps=True`") from None


def puzzle_from_record(record: Mapping[str, Any], grid: Grid, steps: tuple[Step, ...] | None = None) -> Puzzle:
    """Checks the form of each value, and not its truth. Pass the record's steps if they are parsed already."""
    noted, extra = noted_and_extra(record)
    try:
        if steps is None and record.get("steps") is not None:
            steps = tuple(map(step_from_dict, record["steps"]))
        return Puzzle(
            grid,
            checked_marks(grid, record["solution"], "the solution"),
            choice("level", record["level"], Level),
            float(record["score"]),
            {Technique(name): int(count) for name, count in record["techniques"].items()},
            cast(Proof, choice("proof", record["proof"], PROOFS)),
            None if record.get("section") is None else text("section", record["section"]),
            steps,
            extra,
            record.get("grader", FIRST_GRADER),
            language=language_of(record["steps"]) if steps else None,
            **noted,
        )
    except InputError:
        raise
    except MALFORMED:
        raise InputError("its score, techniques or steps are malformed") from None


def noted_and_extra(record: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields of a puzzle that a record need not have; and the user's own keys.

    Each of those keys was once free for users, so a value of another form than ours is theirs.
    """
    extra = {key: value for key, value in record.items() if key not in OWN_KEYS}
    if wording_of(record):
        del extra["wording"]
    short_of = extra.get("short_of")
    is_ours = {
        "style": extra.get("style") in STYLES,
        "label": isinstance(extra.get("label"), str),
        "sets": is_sets(extra.get("sets")),
        "motif": is_motif(extra.get("motif")),
        "pupil_tag": is_tag(extra.get("pupil_tag")),
        "made_to_order": isinstance(extra.get("made_to_order"), dict),
    }
    noted = {_FIELD_OF.get(key, key): extra.pop(key) for key, ours in is_ours.items() if ours}
    if short_of and isinstance(short_of, list) and all(isinstance(part, str) for part in short_of):
        noted["short_of"] = tuple(extra.pop("short_of"))
    if day := date_of(extra):
        noted["date"], _ = day, extra.pop("date")
    return noted, extra


def language_of(steps: list[Any]) -> str | None:
    """That of the text of stored steps, or English if it cannot be told. None if no step has any.

    It goes by how they say that cells are white or shaded, which no wording has changed.
    """
    texts = [str(step["text"]) for step in steps if "text" in step]
    sample, keys = " ".join(texts[:3]), ("is_white", "are_white", "is_shaded", "are_shaded")

    def hits(language: str) -> int:
        return sum(sample.count(Words(language)(key, cells="")) for key in keys)

    return max(("en", *LANGUAGES), key=hits) if texts else None


def record_line(record: Mapping[str, Any]) -> bytes:
    """One line of JSON Lines, without its ending."""
    return _ENCODER.encode(record).encode()


def line_of(puzzle: Puzzle) -> bytes:
    """Wording the steps is slow. So the puzzle remembers its line, and brings it along from a worker or a file."""
    return vars(puzzle).get("_line") or vars(with_line(puzzle, record_line(puzzle_record(puzzle))))["_line"]


def with_line(puzzle: Puzzle, line: bytes) -> Puzzle:
    vars(puzzle)["_line"] = line
    return puzzle


def puzzle_from_line(line: bytes) -> Puzzle:
    """For a line that this program wrote, whose grid and id need no check."""
    record = json.loads(line)
    grid = trusted_grid(record["grid"])
    vars(grid)["id"] = record["id"]
    return with_line(puzzle_from_record(record, grid), line)
