"""`solve`: the verdict and the solution."""

from collections.abc import Callable, Iterator
from typing import Any

from ... import solver
from ...formats.selection import Choices
from ...publish.terminal import draw_solution, paragraph
from ...solver import Outcome, Verdict
from ...solver.grid import cell_names
from ...solver.marks import shading
from ...solver.verdicts import DEFAULT_TIME_LIMIT
from ..inputs import Inputs, Puzzles, Tally
from .answer import Answer, differences, verdict_text
from .asking import Question, T, as_it_is


def solve(
    sources: Puzzles,
    *,
    format: str | None = None,
    key: str | None = None,
    number: Choices = (),
    jobs: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Tally | None = None,
    convert: Callable[[Answer], T] = as_it_is,
) -> Iterator[T]:
    """An answer for each puzzle, by CP-SAT. Its result is an `Outcome`."""
    question = Question(_Solved, solver.solve, time_limit, convert)
    return Inputs(sources, format, key, number).map(question, jobs, progress)


class _Solved(Answer):
    result: Outcome

    @property
    def ok(self) -> bool:
        return self.result.verdict is Verdict.UNIQUE

    @property
    def text(self) -> str:
        return verdict_text(self.result, self.time_limit, self._grid)

    def _found(self) -> dict[str, Any]:
        return self.result.to_dict()

    def _lines(self, colour: bool, draw: bool) -> list[str]:
        outcome = self.result
        if outcome.verdict is Verdict.NONE:
            return [self._heading, *self._why_not(colour)]
        starred = differences(outcome) if outcome.solutions else outcome.free
        solutions = [outcome.solution] if outcome.solution else outcome.solutions
        return [self._heading, *(draw_solution(self._grid, one, starred, colour) + "\n" for one in solutions)]

    def _why_not(self, colour: bool) -> list[str]:
        grid, conflict = self._grid, self.result.conflict
        if not conflict:
            return [f"No conflict was narrowed down in {self.time_limit:g} s; raise `time_limit`.\n"]
        text = f"conflict: the numbers at {cell_names(conflict)} alone leave no solution, so one of them must change"
        return [paragraph(text), draw_solution(grid, shading(grid, ()), set(conflict), colour) + "\n"]
