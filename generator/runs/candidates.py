"""Candidate j of a section: found, proved and written as a line of JSON, wherever it runs."""

import hashlib
import math
import threading
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ...formats.packs.pack import puzzle_line
from ...solver import Grid, ProofError, Puzzle, Verdict, explain
from ...solver.cpsat.proof import solve_from
from ...solver.marks import Marks
from ..request.section import Section, seed_text

if TYPE_CHECKING:
    from ..search.search import Search

_local = threading.local()  # a search owns its board, and Dask runs tasks in threads


class Made(NamedTuple):
    """A finished puzzle, with what the parent needs to take it without parsing it."""

    section: int
    candidate: int
    score: float
    id: str
    line: bytes


class Miss(NamedTuple):
    """A candidate whose budget ran out."""

    nearest_score: float | None


@dataclass(frozen=True)
class Maker:
    """Call it with j. The grid depends on the seed, the section's place and puzzle options, and j alone."""

    seed: int
    place: int
    section: Section
    time_limit: float

    def __call__(self, candidate: int) -> Made | Miss | ProofError:
        """An error is returned, not raised: it counts only if the parent gets as far as this candidate."""
        try:
            return self._make(candidate)
        except ProofError as error:
            return error

    def _make(self, candidate: int) -> Made | Miss:
        section, search = self.section, self._search()
        found = search.find(self._seed_of(candidate))
        if found is None:
            return Miss(search.nearest_score)
        grid, grade, style = found
        assert grade.solution and grade.level and grade.score is not None
        if section.proof == "cpsat":
            self._prove(grid, grade.solution)
        steps = explain(grid, time_limit=math.inf).steps if section.with_steps else None
        puzzle = Puzzle(
            grid,
            grade.solution,
            grade.level,
            grade.score,
            grade.techniques,
            section.proof,
            section.name,
            steps,
            style=style,
            label=section.label,
        )
        return Made(self.place, candidate, puzzle.score, puzzle.id, puzzle_line(puzzle))

    def _search(self) -> "Search":
        if getattr(_local, "section", None) != self.section:
            from ..search.search import Search  # Numba is slow to import

            _local.search, _local.section = Search(self.section), self.section
        return _local.search

    @cached_property
    def _seed_text(self) -> str:
        return seed_text(self.section)

    def _seed_of(self, candidate: int) -> int:
        key = f"{self.seed}/{self.place}/{self._seed_text.replace('{}', str(candidate), 1)}"
        return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest())

    def _prove(self, grid: Grid, solution: Marks) -> None:
        outcome = solve_from(grid, solution, self.time_limit)
        if outcome.verdict is Verdict.TIMEOUT:
            raise ProofError(
                f"CP-SAT did not finish its proof in {self.time_limit:g} s; raise `time_limit`. The grid:\n{grid}"
            )
        if outcome.verdict is not Verdict.UNIQUE or outcome.solution != solution:
            raise ProofError(f"the two proofs disagree on this grid, which is a bug; please report it:\n{grid}")
