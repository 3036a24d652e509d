"""A switch is a variable that, while it is true, waives one demand of a model: a number, or a part of a wish.

A core is some demands that no solution meets together.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar

from .runner import Model, Response, is_infeasible

D = TypeVar("D")  # a demand


def core_among(model: Model, switches: Mapping[D, int], run: Callable[[Model], Response]) -> list[D] | None:
    """Some of these demands that make a core; None if a solution meets them all."""
    model.assumptions.extend([~switch for switch in switches.values()])
    try:
        response = run(model)
    finally:
        model.assumptions.clear()
    used = set(response.sufficient_assumptions_for_infeasibility)
    return [demand for demand, switch in switches.items() if ~switch in used] if is_infeasible(response) else None


def shrink(core: list[D], core_of: Callable[[list[D]], list[D] | None]) -> None:
    """Take out each demand that can be spared. The list is a core at all times, so a deadline may cut this short.

    Fewer demands never mean fewer solutions, so one that was needed once is needed in every smaller core.
    """
    for demand in tuple(core):
        if demand in core and (smaller := core_of([other for other in core if other != demand])) is not None:
            core[:] = smaller


def waive_fewest(model: Model, switches: Mapping[D, int]) -> None:
    model.objective.vars.extend(list(switches.values()))
    model.objective.coeffs.extend([1] * len(switches))


def waived_in(response: Response, switches: Mapping[D, int]) -> list[D]:
    values = list(response.solution)
    return [demand for demand, switch in switches.items() if values[switch]]
