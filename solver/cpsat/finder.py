"""Running CP-SAT: find a solution that meets one more demand, or prove that there is none.

A flow is exact, but CP-SAT refutes a long closed wall through it very slowly: on its own it often runs for
minutes on a 30x30 grid. So a *scout*, the model without the flow, goes first. Each closed wall in one of
its shadings becomes a clause, which the flow implies anyway. With those, the full model is quick.
"""

from ortools.sat.python.cp_model_helper import CpSolverStatus

from ..grid import Grid
from ..verdicts import Deadline
from ..walls import Walls
from .model import Clause, build_model, is_white, twin_cells
from .runner import run

SCOUT_ROUNDS = 1000


class Search:
    """Questions about one grid. What the scout learns about walls serves the later ones too."""

    def __init__(self, grid: Grid, deadline: Deadline, scout_rounds: int = SCOUT_ROUNDS) -> None:
        self.twins = twin_cells(grid)
        self._grid, self._size = grid, (grid.rows, grid.columns)
        self._deadline = deadline
        self._scout_rounds = scout_rounds
        self._wall_clauses: list[Clause] = []

    def forbid_closing(self, walls: Walls) -> None:
        """Add a clause for each wall that one more shaded cell would close."""
        for cell in walls.clear_cells():
            for wall in walls.closed_by(cell):
                self._wall_clauses.append([is_white(member) for member in (cell, *wall)])

    def find(self, *demands: Clause) -> frozenset[int] | None:
        """The shaded cells of a solution that meets the demands, or None if the full model is infeasible."""
        for _ in range(self._scout_rounds):
            shaded = self._solve(demands, flow=False)
            if shaded is None:
                break
            closed = [[is_white(cell) for cell in wall] for wall in Walls(*self._size, shaded).closed()]
            if not closed:
                return shaded
            self._wall_clauses += closed
        return self._solve(demands, flow=True)

    def _solve(self, demands: tuple[Clause, ...], *, flow: bool) -> frozenset[int] | None:
        self._deadline.remaining()
        model = build_model(self._size, self.twins, [*self._wall_clauses, *demands], flow=flow)
        response = run(model, self._deadline)
        if response.status == CpSolverStatus.INFEASIBLE:
            return None
        cells = range(self._size[0] * self._size[1])
        return frozenset(cell for cell, value in zip(cells, response.solution, strict=False) if value)
