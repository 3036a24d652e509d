"""Turning an entry into a puzzle of a pack, without trusting anything that it says of itself."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...model.pack import (
    FIRST_GRADER,
    OWN_KEYS,
    grader_of,
    is_sets,
    puzzle_from_record,
    puzzle_record,
    unworded,
    worded,
)
from ...publish.job import Item
from ...solver import Grade, Grid, HitoriError, InputError, Puzzle, Verdict, explain, grade
from ...solver.cpsat.proof import solve_from
from ..readers.entries import Entry
from ..readers.sources import grid_of
from .audit import audit_by_logic, claims_to_be_ours, why_not_unique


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

    def adopt(self, entry: Entry, header: Mapping[str, Any] | None) -> Item:
        grid = grid_of(entry)
        try:
            if claims_to_be_ours(entry, header):
                return self._checked(entry, grid, header)
            return self._proved(entry, grid)
        except (InputError, UnsoundPuzzle) as error:
            raise type(error)(f"{entry.place}: {error}") from None

    def _checked(self, entry: Entry, grid: Grid, header: Mapping[str, Any] | None) -> Item:
        finding, stored = audit_by_logic(entry, grid, header, self.time_limit, with_steps=self.with_steps)
        if not finding.ok:
            raise UnsoundPuzzle("; ".join(finding.problems))
        fields = entry.fields
        assert isinstance(finding.outcome, Grade)
        if self.with_steps and (not stored or finding.changes):
            record = self._rated(grid, finding.outcome, fields["proof"], fields, stored and stored.language())
            record |= {key: value for key, value in unworded(fields).items() if key not in OWN_KEYS}
            return Item(record=record, puzzle=puzzle_from_record(record, grid, finding.outcome.steps))
        record = {**unworded(fields), "grid": grid.to_lists(), "grader": grader_of(fields, header)}
        if record["grader"] == FIRST_GRADER:
            del record["grader"]
        if stored:
            language = self._language(stored.language())
            record["steps"] = stored.retold(language)
            record = worded(record) if language else record
        return Item(record=record, puzzle=puzzle_from_record(record, grid, stored and stored.steps))

    def _proved(self, entry: Entry, grid: Grid) -> Item:
        result = (explain if self.with_steps else grade)(grid, time_limit=self.time_limit)
        verdict = result.verdict
        if verdict is Verdict.UNIQUE:
            verdict = solve_from(grid, result.solution, self.time_limit).verdict
        if verdict is not Verdict.UNIQUE:
            raise UnsoundPuzzle(f"{why_not_unique(verdict)}, so it cannot go into a pack or into print")
        record = self._rated(grid, result, "cpsat", entry.fields)
        for key, value in unworded(entry.fields).items():
            if key == "sets" and is_sets(value) and value != result.sets:
                record.setdefault("original_sets", value)
            elif key not in OWN_KEYS:
                record[key] = value
            elif key != "grid" and value != record.get(key):
                record.setdefault(f"original_{key}", value)  # the user's own id or level must not be lost
        return Item(record=record, puzzle=puzzle_from_record(record, grid, result.steps))

    def _rated(
        self, grid: Grid, result: Grade, proof: Any, fields: Mapping[str, Any], language: str | None = None
    ) -> dict[str, Any]:
        assert result.solution and result.level and result.score is not None
        section = fields["section"] if isinstance(fields.get("section"), str) else None
        rating = (result.level, result.score, result.techniques)
        return puzzle_record(
            Puzzle(grid, result.solution, *rating, proof, section, result.steps), self._language(language or "en")
        )

    def _language(self, stored: str | None) -> str | None:
        if not self.with_text or not (stored or self.with_steps):
            return None
        return self.language or stored or "en"
