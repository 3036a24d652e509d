"""Turning an entry into a puzzle of a pack, without trusting anything that it says of itself."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ...model.records import (
    FIRST_GRADER,
    OWN_KEYS,
    is_pack_record,
    is_sets,
    language_of,
    noted_and_extra,
    puzzle_from_record,
    puzzle_record,
    record_line,
    with_line,
)
from ...model.upgrade import Header, upgraded_record, with_its_order
from ...model.values import text
from ...solver import Grade, Grid, HitoriError, InputError, Puzzle, Verdict, explain, grade
from ...solver.cpsat.proof import solve_from
from ...solver.errors import within
from ..readers.entries import Entry, grid_of
from .audit import WHY_NOT_UNIQUE, audit_by_logic, claims_to_be_ours


class UnsoundPuzzle(HitoriError):
    """A puzzle that cannot go into a pack or into print: it is not `unique`, or its stored claims are false."""


class Intake(NamedTuple):
    """A pack's puzzle is checked by deduction, and kept as it is. Any other is graded, and proved by CP-SAT.

    The text of steps is never copied: it is made afresh.
    """

    time_limit: float
    with_steps: bool = False  # add them where there are none
    language: str | None = None  # of their text; by default the one that it has
    with_text: bool = True

    def __call__(self, entry: Entry, header: Header) -> Puzzle:
        grid, record = grid_of(entry), upgraded_record(entry.fields, header)
        with within(entry.place):
            is_ours = claims_to_be_ours(entry, header)
            puzzle = self._checked(entry, grid, header, record) if is_ours else self._proved(grid, record)
        has_text = self.with_text and (puzzle.language or self.with_steps)
        return replace(puzzle, language=(self.language or puzzle.language or "en") if has_text else None)

    def _checked(self, entry: Entry, grid: Grid, header: Header, record: Mapping[str, Any]) -> Puzzle:
        finding, steps = audit_by_logic(entry, grid, header, self.time_limit, with_steps=self.with_steps)
        if not finding.ok:
            raise UnsoundPuzzle("; ".join(finding.problems))
        assert isinstance(finding.outcome, Grade)
        if self.with_steps and (steps is None or finding.changes):
            language = language_of(record["steps"]) if steps else None
            return replace(_rated(grid, finding.outcome, record["proof"], record), language=language)
        return puzzle_from_record(record, grid, steps)

    def _proved(self, grid: Grid, record: Mapping[str, Any]) -> Puzzle:
        result = (explain if self.with_steps else grade)(grid, time_limit=self.time_limit)
        verdict = result.verdict
        if verdict is Verdict.UNIQUE:
            verdict = solve_from(grid, result.solution, self.time_limit).verdict
        if verdict is not Verdict.UNIQUE:
            raise UnsoundPuzzle(f"{WHY_NOT_UNIQUE[verdict]}, so it cannot go into a pack or into print")
        puzzle = _rated(grid, result, "cpsat", record)
        ours = puzzle_record(replace(puzzle, steps=None))
        theirs = [key for key in record if key in OWN_KEYS - {"grid"} or (key == "sets" and is_sets(record[key]))]
        originals = {f"original_{key}": record[key] for key in theirs if record[key] != ours.get(key)}
        return replace(puzzle, extra={**originals, **puzzle.extra})  # the user's own id or level must not be lost


def _rated(grid: Grid, result: Grade, proof: Any, record: Mapping[str, Any]) -> Puzzle:
    """With the record's other keys."""
    assert result.solution and result.level and result.score is not None
    section = text("section", record["section"]) if isinstance(record.get("section"), str) else None
    noted, extra = noted_and_extra(record)
    noted |= {"language": None} | ({"sets": result.sets} if "sets" in noted else {})
    rating = (result.level, result.score, result.techniques)
    return Puzzle(grid, result.solution, *rating, proof, section, result.steps, extra, **noted)


def as_stored(entry: Entry, header: Header) -> Puzzle:
    """A pack's puzzle that is only copied, and so is not checked."""
    grid, record = grid_of(entry), dict(upgraded_record(entry.fields, header))
    if not is_pack_record(record):
        raise InputError(f"{entry.place} is not a puzzle of a pack; make one first, with `hitori export`")
    if record.get("grader") == FIRST_GRADER:
        del record["grader"]
    with within(entry.place):
        return with_line(with_its_order(puzzle_from_record(record, grid), record, header), record_line(record))
