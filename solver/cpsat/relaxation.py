"""The model, with a switch on each number that makes its cell blank.

It asks only whether some solution exists. Whitening a cell that has no twin never breaks a rule, so here, unlike in
a proof of uniqueness, such cells are fixed white.
"""

from collections.abc import Collection
from typing import NamedTuple

from ortools.sat.python.cp_model_helper import CpModelProto, CpSolverStatus

from ..grid import Grid
from ..verdicts import Deadline
from .model import add_clause, build_model, is_white, new_variable, shaded_cells, twin_cells
from .runner import minimise, run


class Blanks(NamedTuple):
    """A way to give a grid a solution."""

    least: int  # no fewer cells will do
    cells: list[int]  # the fewest that were found
    shaded: frozenset[int]  # a solution, once they are blank


class Relaxation:
    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._twins = twin_cells(grid)
        self._size, self._cells = (grid.rows, grid.columns), grid.rows * grid.columns
        self._deadline = deadline

    def core(self, cells: Collection[int]) -> list[int] | None:
        """Some of `cells` whose numbers alone leave no solution; None if the numbers of them all leave one."""
        model, blank = self._model(set(cells))
        model.assumptions.extend([~switch for switch in blank.values()])
        response = run(model, self._deadline)
        if response.status != CpSolverStatus.INFEASIBLE:
            return None
        used = set(response.sufficient_assumptions_for_infeasibility)
        return [cell for cell, switch in blank.items() if ~switch in used]

    def fewest_blanks(self, kept: Collection[int], effort: float) -> Blanks | None:
        """The cells to make blank for a solution to exist, none of them `kept`; None if those are in conflict.

        If `effort` is too little to prove the fewest, it makes do with few.
        """
        model, blank = self._model(range(self._cells))
        for cell in blank.keys() & kept:
            add_clause(model, [~blank[cell]])
        model.objective.vars.extend(list(blank.values()))
        model.objective.coeffs.extend([1] * len(blank))
        response = minimise(model, self._deadline, effort, from_below=True)
        least = response.inner_objective_lower_bound
        if response.status in (CpSolverStatus.UNKNOWN, CpSolverStatus.FEASIBLE):
            model.solution_hint.vars.extend(list(blank.values()))
            model.solution_hint.values.extend([0] * len(blank))
            response = minimise(model, self._deadline, 2 * effort, from_below=False)
        if response.status == CpSolverStatus.UNKNOWN:
            model.clear_objective()
            response = run(model, self._deadline)
        if response.status == CpSolverStatus.INFEASIBLE:
            return None
        values = list(response.solution)
        cells = [cell for cell, switch in blank.items() if values[switch]]
        return Blanks(least, cells, shaded_cells(response, self._cells))

    def _model(self, cells: Collection[int]) -> tuple[CpModelProto, dict[int, int]]:
        """The model for the numbers of `cells`, and the switch of each that has a twin among them."""
        groups = [among for group in self._twins if len(among := [cell for cell in group if cell in cells]) > 1]
        model, blank, hidden = build_model(self._size, [], []), {}, {}
        for cell in sorted(set().union(*groups)):
            blank[cell], hidden[cell] = new_variable(model, 0, 1), new_variable(model, 0, 1)
            add_clause(model, [~hidden[cell], cell, blank[cell]])  # a number is hidden by shading or by blanking
        for group in groups:
            model.constraints.add().at_most_one.literals.extend([~hidden[cell] for cell in group])
        idle = [is_white(cell) for cell in range(self._cells) if cell not in blank]
        model.constraints.add().bool_and.literals.extend(idle)
        return model, blank
