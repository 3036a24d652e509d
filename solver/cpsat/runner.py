"""One run of CP-SAT, within a deadline, and open to Ctrl-C."""

import math
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python.cp_model_helper import (
    CpModelProto,
    CpSolverResponse,
    CpSolverStatus,
    SatParameters,
    SolveWrapper,
)

from ..errors import ProofError
from ..verdicts import Deadline, OutOfTime

_QUICK_SECONDS = 0.5


def run(model: CpModelProto, deadline: Deadline, effort: float = math.inf) -> CpSolverResponse:
    """`effort` is in CP-SAT's deterministic time. The status is UNKNOWN or FEASIBLE only if that was used up."""

    def settled(response: CpSolverResponse) -> bool:
        done = response.status in (CpSolverStatus.OPTIMAL, CpSolverStatus.INFEASIBLE)
        return done or response.deterministic_time >= effort

    response = _new_solver(min(_QUICK_SECONDS, deadline.remaining()), effort).solve(model)
    if response.status == CpSolverStatus.MODEL_INVALID:
        raise ProofError(f"CP-SAT rejected its model, which is a bug: {response.solution_info}")
    if not settled(response):
        response = _solve_interruptibly(_new_solver(deadline.remaining(), effort), model)
    if not settled(response):
        raise OutOfTime
    return response


def _new_solver(seconds: float, effort: float) -> SolveWrapper:
    """These models are decided by propagation and a few conflicts; all that prepares for more is waste."""
    parameters = SatParameters()
    parameters.max_time_in_seconds = seconds
    parameters.max_deterministic_time = effort
    parameters.num_workers = 1
    parameters.cp_model_presolve = False
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 0
    parameters.optimize_with_core = True  # where there is an objective, it is a small count
    parameters.catch_sigint_signal = False  # or Ctrl-C would pass for a timeout
    solver = SolveWrapper()
    solver.set_parameters(parameters)
    return solver


def _solve_interruptibly(solver: SolveWrapper, model: CpModelProto) -> CpSolverResponse:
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
