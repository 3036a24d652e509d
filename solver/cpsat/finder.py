"""Find a solution that meets one more demand, or prove that there is none, in one solve of the model."""

from ortools.sat.python.cp_model_helper import CpSolverStatus

from ..grid import Grid
from ..verdicts import Deadline
from ..walls import Walls
from .model import Clause, build_model, not_all_shaded, shaded_cells, twin_cells
from .runner import run


class Search:
    """Questions about one grid."""

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self.twins = twin_cells(grid)
        self._size = grid.rows, grid.columns
        self._deadline = deadline
        self._wall_clauses: list[Clause] = []

    def forbid_closing(self, shaded: frozenset[int]) -> None:
        """Add a clause for each wall that one more shaded cell would close, if that cell has a twin or room.

        The flow implies these clauses. With them, most proofs need no search.
        """
        walls = Walls(*self._size, shaded)
        for cell in sorted(set(walls.clear_cells()).union(*self.twins) - shaded):
            for wall in walls.closed_by(cell):
                self._wall_clauses.append(not_all_shaded([cell, *wall]))

    def find(self, *demands: Clause) -> frozenset[int] | None:
        """The shaded cells of a solution that meets the demands, or None if the model is infeasible."""
        self._deadline.remaining()
        response = run(build_model(self._size, self.twins, [*self._wall_clauses, *demands]), self._deadline)
        if response.status == CpSolverStatus.INFEASIBLE:
            return None
        return shaded_cells(response, self._size[0] * self._size[1])
