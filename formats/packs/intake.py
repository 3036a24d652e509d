"""Turning an entry into the record of a pack, without trusting anything that it says of itself."""

from collections.abc import Mapping
from typing import Any

from ...solver import HitoriError, InputError, Puzzle, Verdict, explain, grade
from ...solver.cpsat.proof import solve_from
from ..readers.entries import Entry
from ..readers.sources import grid_of
from .audit import audit, claims_to_be_ours, why_not_unique
from .pack import FIRST_GRADER, OWN_KEYS, grader_of, puzzle_from_record, puzzle_record


class UnsoundPuzzle(HitoriError):
    """A puzzle that cannot go into a pack or into print: it is not `unique`, or its stored claims are false."""


def adopt(entry: Entry, header: Mapping[str, Any] | None, time_limit: float, *, with_steps: bool) -> dict[str, Any]:
    """A pack's puzzle is checked by deduction, and kept as it is. Any other is graded, and proved by CP-SAT."""
    grid = grid_of(entry)
    if not claims_to_be_ours(entry, header):
        return _rated(entry, time_limit, with_steps=with_steps)
    finding = audit(entry, header, time_limit, cpsat=False)
    if not finding.ok:
        raise UnsoundPuzzle(f"{entry.place}: {'; '.join(finding.problems)}")
    if with_steps and (entry.fields.get("steps") is None or finding.changes):
        return _rated(entry, time_limit, with_steps=True, proved=True)
    record = {**entry.fields, "grid": grid.to_lists(), "grader": grader_of(entry.fields, header)}
    if record["grader"] == FIRST_GRADER:
        del record["grader"]
    try:
        puzzle_from_record(record)
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None
    return record


def _rated(entry: Entry, time_limit: float, *, with_steps: bool, proved: bool = False) -> dict[str, Any]:
    grid, fields = grid_of(entry), entry.fields
    result = (explain if with_steps else grade)(grid, time_limit=time_limit)
    verdict = result.verdict
    if verdict is Verdict.UNIQUE and not proved:
        verdict = solve_from(grid, result.solution, time_limit).verdict
    if verdict is not Verdict.UNIQUE or not (result.solution and result.level) or result.score is None:
        raise UnsoundPuzzle(f"{entry.place}: {why_not_unique(verdict)}, so it cannot go into a pack or into print")
    section = fields["section"] if isinstance(fields.get("section"), str) else None
    proof = fields["proof"] if proved else "cpsat"
    puzzle = Puzzle(grid, result.solution, result.level, result.score, result.techniques, proof, section, result.steps)
    record = puzzle_record(puzzle)
    for key, value in fields.items():
        if key not in OWN_KEYS:
            record[key] = value
        elif not proved and key != "grid" and value != record.get(key):
            record.setdefault(f"original_{key}", value)  # the user's own id or level must not be lost
    return record
