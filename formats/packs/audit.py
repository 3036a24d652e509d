"""Holding what a file says of a puzzle against what can be proved of it. `verify` and `export` both do this."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...solver import Grade, Grid, InputError, Outcome, Verdict, explain, grade
from ...solver.cpsat.proof import solve_from
from ...solver.errors import quoted
from ...solver.logic.score import GRADER_VERSION
from ...solver.marks import Marks, checked_marks
from ...solver.puzzle import PROOFS
from ..readers.entries import Entry
from .pack import FORMAT, PUZZLE_KEYS, grader_of, is_pack_record

_NOT_UNIQUE = {
    Verdict.UNIQUE_MINIMAL: "it has several solutions, because some cells may be shaded or not (unique-minimal)",
    Verdict.MULTIPLE: "it has more than one solution (multiple)",
    Verdict.NONE: "it has no solution (none)",
    Verdict.TIMEOUT: "nothing was proved within the time limit (timeout); raise `time_limit`",
}


@dataclass(frozen=True)
class Finding:
    """What `verify` found of one puzzle."""

    entry: Entry
    outcome: Outcome | None  # None if the puzzle could not be read
    problems: tuple[str, ...] = ()  # any one of these fails it
    changes: tuple[str, ...] = ()  # grades that differ because another version of the grader made them

    @property
    def ok(self) -> bool:
        return not self.problems


def claims_to_be_ours(entry: Entry, header: Mapping[str, Any] | None) -> bool:
    return is_pack_record(entry.fields) or (header or {}).get("format") == FORMAT


def audit(entry: Entry, header: Mapping[str, Any] | None, time_limit: float, *, cpsat: bool) -> Finding:
    """Grade the puzzle again and, with `cpsat`, prove it again. Only the claims that it makes are checked."""
    if entry.grid is None:
        return Finding(entry, None, ((entry.error or "").removeprefix(f"{entry.place}: "),))
    grid, record = entry.grid, entry.fields
    result = (explain if record.get("steps") is not None else grade)(grid, time_limit=time_limit)
    outcome = solve_from(grid, result.solution, time_limit) if cpsat and result.solution else result
    problems = [why_not_unique(o.verdict) for o in (result, outcome) if o.verdict is not Verdict.UNIQUE][:1]
    if not problems and outcome.solution != result.solution:
        problems.append("the two proofs disagree on it, which is a bug; please report it")
    ours = claims_to_be_ours(entry, header)
    problems += [f"the key {key!r} is missing" for key in PUZZLE_KEYS if ours and key not in record]
    problems += _false_claims(grid, record, result.solution, ours=ours)
    differences = _other_grades(record, result) if result.level else []
    grader = grader_of(record, header)
    if isinstance(grader, bool) or not isinstance(grader, int | float):
        problems.append(f"its grader is {quoted(grader)}, which is not a version number")
    if grader == GRADER_VERSION:
        return Finding(entry, result, (*problems, *differences))
    return Finding(entry, result, tuple(problems), tuple(differences))


def why_not_unique(verdict: Verdict) -> str:
    return _NOT_UNIQUE[verdict]


def _false_claims(grid: Grid, record: Mapping[str, Any], solution: Marks | None, *, ours: bool) -> list[str]:
    problems = []
    stored_id = record.get("id", grid.id)
    if stored_id != grid.id and (ours or re.fullmatch("[0-9a-f]{32}", str(stored_id))):
        problems.append("its id does not match its grid: a number or the id was altered")
    if ours and record.get("proof", "logic") not in PROOFS:
        problems.append(f"its proof is {quoted(record['proof'])}, not 'cpsat' or 'logic'")
    if "solution" in record:
        try:
            stored = checked_marks(grid, record["solution"], "the solution")
        except InputError as error:
            return [*problems, str(error)]
        if solution and stored != solution:
            row = next(index for index, line in enumerate(solution) if line != stored[index])
            problems.append(f"its solution is wrong: row {row + 1} is {stored[row]}, but should be {solution[row]}")
    return problems


def _other_grades(record: Mapping[str, Any], result: Grade) -> list[str]:
    fresh = result.to_dict()
    differences = [
        f"its {key} is {quoted(record[key])}, but the grader gives {quoted(fresh[key])}"
        for key in ("level", "score")
        if key in record and record[key] != fresh[key]
    ]
    if record.get("techniques", fresh["techniques"]) != fresh["techniques"]:
        differences.append("its techniques are not those that the grader counts")
    if "steps" in fresh and not _holds(record["steps"], fresh["steps"]):
        differences.append("its steps are not those that the grader takes")
    return differences


def _holds(stored: Any, fresh: Any) -> bool:
    """Whether they are equal, but for keys that only `stored` has, such as the text."""
    if isinstance(fresh, dict):
        return isinstance(stored, dict) and all(_holds(stored.get(key), value) for key, value in fresh.items())
    if isinstance(fresh, list) and stored != fresh:
        return isinstance(stored, list) and len(stored) == len(fresh) and all(map(_holds, stored, fresh))
    return stored == fresh
