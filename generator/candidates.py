"""One candidate: found, proved and written as a line of JSON, wherever it runs."""

import hashlib
import json
import math
import threading
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..model.pack import date_of, puzzle_line
from ..model.request.ramp import Aims
from ..model.request.reach import RequestNotMet
from ..model.request.section import WEEKDAYS, Section, seed_text
from ..solver import Grid, ProofError, Puzzle, Verdict, explain
from ..solver.cpsat.proof import solve_from
from ..solver.marks import Marks
from .barred import Ids
from .lapses import SHORT_OF
from .records import order_keys

if TYPE_CHECKING:
    from .found import Found
    from .search import Search

_DRAWS = 8  # at most, for each puzzle of a ramp
_local = threading.local()  # a search owns its board, and Dask runs tasks in threads


class Candidate(NamedTuple):
    place: int  # of its section
    number: int  # counted within the section; in a calendar, within the day
    day: date | None = None


class Made(NamedTuple):
    """A finished puzzle, with what the parent needs to take it without parsing it."""

    section: int
    candidate: int
    score: float
    id: str
    line: bytes

    @property
    def day(self) -> date | None:
        return date_of(json.loads(self.line))


class Miss(NamedTuple):
    """A candidate whose budget ran out."""

    nearest_score: float | None


class Excluded(NamedTuple):
    """A candidate that was dropped before its proof."""

    id: str


Result = Made | Miss | Excluded | ProofError | RequestNotMet


@dataclass(frozen=True)
class Maker:
    """A grid depends on the seed, the candidate's number, its day or else its place, and the puzzle options alone."""

    seed: int
    sections: tuple[Section, ...]
    excluded: Ids
    time_limit: float
    language: str = "en"  # of the text of steps

    def __call__(self, candidate: Candidate) -> Result:
        """An error is returned, not raised: it counts only if the parent gets as far as this candidate."""
        try:
            return self._make(candidate)
        except (ProofError, RequestNotMet) as error:
            return error

    def _make(self, candidate: Candidate) -> Result:
        section = self.sections[candidate.place]
        search = _search(candidate.place, section)
        found = self._nearest(search, candidate) if section.ramp else search.find(self._seed_of(candidate))
        if found is None:
            return Miss(search.nearest_score)
        grid, grade, style, short_of = found
        if grid.id in self.excluded:
            return Excluded(grid.id)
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
            self._order_keys[candidate.place] | ({SHORT_OF: list(short_of)} if short_of else {}),
            style=style,
            date=candidate.day,
            label=section.label,
            sets=grade.sets,
        )
        line = puzzle_line(puzzle, None if section.steps_without_text else self.language)
        return Made(candidate.place, candidate.number, puzzle.score, puzzle.id, line)

    def _nearest(self, search: "Search", candidate: Candidate) -> "Found | None":
        """To the candidate's aim, of a few. To steer the search to one score would be far slower."""
        aims, seed, drawn = self._aims[candidate.place], self._seed_of(candidate), []
        while len(drawn) < _DRAWS and (found := search.find(seed ^ (len(drawn) << 32))):
            drawn.append((aims.miss(candidate.number, found.grade.score or 1), found))
            if drawn[-1][0] <= 1:
                break
        return min(drawn, key=lambda pair: pair[0])[1] if drawn else None

    @cached_property
    def _aims(self) -> dict[int, Aims]:
        return {place: Aims(self.sections, place) for place, section in enumerate(self.sections) if section.ramp}

    @cached_property
    def _order_keys(self) -> list[dict[str, object]]:
        return [order_keys(section) for section in self.sections]

    @cached_property
    def _seed_texts(self) -> list[str]:
        return [seed_text(section) for section in self.sections]

    def _seed_of(self, candidate: Candidate) -> int:
        options = self._seed_texts[candidate.place].replace("{}", str(candidate.number), 1)
        key = f"{self.seed}/{candidate.day or candidate.place}/{options}"
        return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest())

    def _prove(self, grid: Grid, solution: Marks) -> None:
        outcome = solve_from(grid, solution, self.time_limit)
        if outcome.verdict is Verdict.TIMEOUT:
            raise ProofError(
                f"CP-SAT did not finish its proof in {self.time_limit:g} s; raise `time_limit`. The grid:\n{grid}"
            )
        if outcome.verdict is not Verdict.UNIQUE or outcome.solution != solution:
            raise ProofError(f"the two proofs disagree on this grid, which is a bug; please report it:\n{grid}")


def _search(place: int, section: Section) -> "Search":
    """This thread's search for a section. Enough are kept for the sections of a week."""
    searches: dict[int, tuple[Section, Search]] = vars(_local).setdefault("searches", {})
    slot = place % len(WEEKDAYS)
    if slot not in searches or section not in searches[slot][:1]:  # identity is tried first, and is much quicker
        from . import search  # Numba is slow to import

        searches[slot] = section, search.Search(section)
    return searches[slot][1]
