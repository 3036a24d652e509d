"""One candidate: found, proved and finished for its section, wherever it runs."""

import hashlib
import math
import threading
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model.records import line_of
from ..model.request.ramp import Aims
from ..model.request.reach import RequestNotMet
from ..model.request.section import WEEKDAYS, Section, seed_text
from ..model.request.slots import STANDS_IN, Part
from ..solver import ProofError, Puzzle, Verdict, explain
from ..solver.cpsat.proof import solve_from
from .barred import Barred, key_of

if TYPE_CHECKING:
    from .found import Found
    from .search import Search

_DRAWS = 8  # at most, for each puzzle of a ramp

_local = threading.local()  # a search owns its board, and Dask runs tasks in threads


class Candidate(NamedTuple):
    part: Part
    number: int  # counted within the part


class Miss(NamedTuple):
    """A candidate whose budget ran out."""

    nearest_score: float | None


class Known(NamedTuple):
    """A candidate that was dropped before its proof, because it is barred."""

    key: int


Result = Puzzle | Miss | Known | ProofError | RequestNotMet


def lacks_work(puzzle: Puzzle, section: Section) -> bool:
    """Whether it takes more than new names to finish it for that section."""
    return (section.proof == "cpsat" != puzzle.proof) or (section.with_steps and puzzle.steps is None)


@dataclass(frozen=True)
class Maker:
    """A grid depends on the seed, the candidate's number, its day or its place and pupil, and the puzzle options."""

    seed: int
    sections: tuple[Section, ...]
    barred: Barred
    time_limit: float
    language: str  # of the text of steps

    def __call__(self, candidate: Candidate) -> Result:
        """An error is returned, not raised: it counts only if the parent gets as far as this candidate."""
        try:
            return self._make(candidate)
        except (ProofError, RequestNotMet) as error:
            return error

    def finished(self, puzzle: Puzzle, part: Part) -> Puzzle:
        """With all that its section gives to a puzzle, be it new or kept."""
        section = self.sections[part.place]
        given: dict[str, Any] = {"section": section.name, "label": section.label, "pupil": part.pupil or puzzle.pupil}
        if section.proof == "cpsat" != puzzle.proof:
            self._prove(puzzle)
            given["proof"] = "cpsat"
        if section.with_steps:
            given["steps"] = puzzle.steps or explain(puzzle.grid, time_limit=math.inf).steps
            given["language"] = None if section.steps_without_text else self.language
        else:
            given["steps"] = None
        changes = {name: value for name, value in given.items() if getattr(puzzle, name) != value}
        return replace(puzzle, **changes) if changes else puzzle

    def _make(self, candidate: Candidate) -> Result:
        part = candidate.part
        section = self.sections[part.place]
        search = _search(part.place, section)
        found = self._nearest(search, candidate) if section.ramp else search.find(self._seed_of(candidate))
        if found is None:
            return Miss(search.nearest_score)
        grid, grade, style, short_of, motif = found
        key = key_of(grid.twins_id)
        if self.barred.has(grid):
            return Known(key)
        assert grade.solution and grade.level and grade.score is not None
        puzzle = Puzzle(
            *(grid, grade.solution, grade.level, grade.score, grade.techniques, "logic", section.name),
            style=style,
            date=part.day,
            label=section.label,
            sets=grade.sets,
            motif=motif,
            order=section.special_order,
            short_of=short_of if style == section.styles[0] else (STANDS_IN,),
        )
        line_of(puzzle := self.finished(puzzle, part))  # here, so that the workers share that work too
        return puzzle

    def _nearest(self, search: "Search", candidate: Candidate) -> "Found | None":
        """To the candidate's aim, of a few. To steer the search to one score would be far slower."""
        aims, seed, drawn = self._aims[candidate.part.place], self._seed_of(candidate), []
        while len(drawn) < _DRAWS and (found := search.find(seed ^ (len(drawn) << 32))):
            drawn.append((aims.miss(candidate.number, found.grade.score or 1), found))
            if drawn[-1][0] <= 1:
                break
        return min(drawn, key=lambda pair: pair[0])[1] if drawn else None

    @cached_property
    def _aims(self) -> dict[int, Aims]:
        return {place: Aims(self.sections, place) for place, section in enumerate(self.sections) if section.ramp}

    @cached_property
    def _seed_texts(self) -> list[str]:
        return [seed_text(section) for section in self.sections]

    def _seed_of(self, candidate: Candidate) -> int:
        (place, day, pupil), number = candidate
        options = self._seed_texts[place].replace("{}", str(number), 1)
        key = f"{self.seed}/{day or place}{f'-{pupil}' if pupil else ''}/{options}"
        return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest())

    def _prove(self, puzzle: Puzzle) -> None:
        grid, solution = puzzle.grid, puzzle.solution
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
