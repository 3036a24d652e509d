"""`solve`: the verdict and the solution."""

from ... import solver
from ...publish.terminal import draw_solution, paragraph
from ...solver import Outcome, Verdict
from ...solver.grid import cell_names
from ...solver.marks import shading
from .answer import Answer, differences, verdict_text
from .asking import of_each_puzzle


class _Solved(Answer):
    """An answer for each puzzle, by CP-SAT. Its result is an `Outcome`."""

    result: Outcome

    @property
    def ok(self) -> bool:
        return self.result.verdict is Verdict.UNIQUE

    @property
    def text(self) -> str:
        return verdict_text(self.result, self.time_limit, self._grid)

    def _lines(self, colour: bool, draw: bool, full: bool) -> list[str]:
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


solve = of_each_puzzle("solve", solver.solve, _Solved)
