"""Running CP-SAT: find a solution that meets one more demand, or prove that there is none.

A flow is exact, but CP-SAT refutes a long closed wall through it very slowly: on its own it often runs for
minutes on a 30x30 grid. So a *scout*, the model without the flow, goes first. Each closed wall in one of
its shadings becomes a clause, which the flow implies anyway. With those, the full model is quick.
"""

from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from .errors import ProofError
from .grid import Grid
from .model import Clause, build_model, is_white, read_shading
from .verdicts import Deadline, OutOfTime
from .walls import Walls

SCOUT_ROUNDS = 1000
_QUICK_SECONDS = 0.5


class Search:
    """Questions about one grid. What the scout learns about walls serves the later ones too."""

    def __init__(self, grid: Grid, deadline: Deadline, scout_rounds: int = SCOUT_ROUNDS) -> None:
        self._grid = grid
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
            walls = Walls(self._grid.rows, self._grid.columns, shaded)
            closed = [[is_white(cell) for cell in wall] for wall in walls.closed()]
            if not closed:
                return shaded
            self._wall_clauses += closed
        return self._solve(demands, flow=True)

    def _solve(self, demands: tuple[Clause, ...], *, flow: bool) -> frozenset[int] | None:
        self._deadline.remaining()
        model = build_model(self._grid, [*self._wall_clauses, *demands], flow=flow)
        solver = _new_solver(min(_QUICK_SECONDS, self._deadline.remaining()))
        status = solver.solve(model)
        if status == cp_model.UNKNOWN:
            solver = _new_solver(self._deadline.remaining())
            status = _solve_interruptibly(solver, model)
        if status == cp_model.INFEASIBLE:
            return None
        if status == cp_model.UNKNOWN:
            raise OutOfTime
        if status == cp_model.MODEL_INVALID:
            raise ProofError(f"CP-SAT rejected the model of this grid, which is a bug:\n{self._grid}")
        return read_shading(solver.response_proto.solution, self._grid)


def _new_solver(seconds: float) -> cp_model.CpSolver:
    """These models are decided by propagation and a few conflicts; all that prepares for more is waste."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.max_time_in_seconds = seconds
    parameters.num_workers = 1
    parameters.cp_model_presolve = False
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 0
    parameters.catch_sigint_signal = False  # or Ctrl-C would pass for a timeout
    return solver


def _solve_interruptibly(solver: cp_model.CpSolver, model: cp_model.CpModel) -> cp_model.CpSolverStatus:
    """Solve in a thread, so that this one stays free to receive Ctrl-C."""
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model)
        try:
            while not solving.done():
                wait([solving], timeout=0.2)
        finally:
            while not solving.done():
                solver.stop_search()
                wait([solving], timeout=0.05)
        return solving.result()
