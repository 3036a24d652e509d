"""One run of CP-SAT, within a deadline, and open to Ctrl-C.

Models are written straight into CP-SAT's message, through `cp_model_helper`. That is not a public module, so
pyproject.toml bounds the version of ortools. The public `cp_model` layer imports pandas, which would add 0.3 s to
a command that takes 0.9 s.
"""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any, TypeAlias

from ..cancelling import checkpoint
from ..errors import ProofError
from ..verdicts import Deadline, OutOfTime

Model: TypeAlias = Any  # a CpModelProto
Response: TypeAlias = Any  # a CpSolverResponse

_QUICK_SECONDS = 0.5
_BARE = {  # these models are decided by propagation and a few conflicts; all that prepares for more is waste
    "num_workers": 1,
    "cp_model_presolve": False,
    "linearization_level": 0,
    "symmetry_level": 0,
    "cp_model_probing_level": 0,
    "auto_detect_greater_than_at_least_one_of": False,
    "new_linear_propagation": False,  # the older is up to twice as quick at refuting a wall
    "catch_sigint_signal": False,  # or Ctrl-C would pass for a timeout
}


@cache
def ortools() -> Any:
    """It is slow to import, so that waits until a model is needed."""
    from ortools.sat.python import cp_model_helper

    return cp_model_helper


def is_infeasible(response: Response) -> bool:
    return response.status.name == "INFEASIBLE"


def run(model: Model, deadline: Deadline) -> Response:
    """A solution, or INFEASIBLE."""
    response = _new_solver(min(_QUICK_SECONDS, deadline.remaining())).solve(model)
    if response.status.name in ("UNKNOWN", "MODEL_INVALID"):
        response = solve(model, deadline)
    if response.status.name == "UNKNOWN":
        raise OutOfTime
    return response


def solve(model: Model, deadline: Deadline, **parameters: Any) -> Response:
    """Whatever CP-SAT comes to. It works in a thread, so that this one stays free to receive Ctrl-C."""
    solver = _new_solver(deadline.remaining(), **parameters)
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model)
        try:
            while not solving.done():
                checkpoint()
                wait([solving], timeout=0.2)
        finally:
            while not solving.done():
                solver.stop_search()
                wait([solving], timeout=0.05)
    if solving.result().status.name == "MODEL_INVALID":
        raise ProofError(f"CP-SAT rejected its model, which is a bug: {solving.result().solution_info}")
    return solving.result()


def _new_solver(seconds: float, **own: Any) -> Any:
    parameters, solver = ortools().SatParameters(), ortools().SolveWrapper()
    for name, value in {**_BARE, "max_time_in_seconds": seconds, **own}.items():
        setattr(parameters, name, value)
    solver.set_parameters(parameters)
    return solver
