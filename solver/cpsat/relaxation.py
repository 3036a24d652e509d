"""Why a grid has no solution, and how it could have one: the model, with a switch on each number that makes it blank.

It asks only whether some solution exists. Whitening a cell that has no twin never breaks a rule, so here, unlike in
a proof of uniqueness, such cells are fixed white.
"""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..grid import Cell, Grid, twin_groups
from ..verdicts import Deadline, OutOfTime
from .model import add_clause, build_model, is_shaded, is_white, new_variable, shaded_in
from .runner import Model, is_infeasible, run, solve
from .switches import core_among, shrink, waive_fewest, waived_in

_SHORT = 5  # cells; a longer conflict is worth a look for a shorter one
_TRIES = 4
_LARGE = 1000  # cells; in a larger grid, each further look would take a second or more


class Blanks(NamedTuple):
    """A way to give a grid a solution."""

    least: int  # no fewer cells will do
    cells: list[Cell]  # the fewest that were found
    shaded: frozenset[Cell]  # a solution, once they are blank


def find_conflict(grid: Grid, deadline: Deadline) -> tuple[Cell, ...]:
    """Cells whose numbers alone leave no solution, and of which none can be spared; () if the grid has a solution.

    Raises OutOfTime rather than name cells that are not proved to be all needed.
    """
    relaxation, cells = Relaxation(grid, deadline), set(grid.cells())
    best = relaxation.conflict(cells)
    with suppress(OutOfTime):
        for cell in best[:: len(best) // _TRIES + 1]:
            if len(best) > _SHORT and cell in best and len(cells) < _LARGE:
                best = min(best, relaxation.conflict(cells - {cell}) or best, key=len)
    return tuple(best)


class Relaxation:
    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._grid, self._twins, self._deadline = grid, twin_groups(grid), deadline

    def conflict(self, cells: Collection[Cell]) -> list[Cell]:
        core = self.core(cells) or []
        shrink(core, self.core)
        return core

    def core(self, cells: Collection[Cell]) -> list[Cell] | None:
        """Some of `cells` whose numbers alone leave no solution; None if the numbers of them all leave one."""
        return core_among(*self._model(set(cells)), partial(run, deadline=self._deadline))

    def fewest_blanks(self, kept: Collection[Cell], effort: float) -> Blanks | None:
        """The cells to make blank for a solution to exist, none of them `kept`; None if those are in conflict.

        If `effort`, in CP-SAT's deterministic time, is too little to prove the fewest, it makes do with few.
        """
        (model, blank), deadline = self._model(set(self._grid.cells())), self._deadline
        for cell in sorted(blank.keys() & kept):
            add_clause(model, [~blank[cell]])
        waive_fewest(model, blank)
        response = solve(model, deadline, max_deterministic_time=effort, optimize_with_core=True)
        least = response.inner_objective_lower_bound
        if response.status.name in ("UNKNOWN", "FEASIBLE"):
            model.solution_hint.vars.extend(list(blank.values()))
            model.solution_hint.values.extend([0] * len(blank))
            response = solve(
                model, deadline, max_deterministic_time=2 * effort, use_lns_only=True, interleave_search=True
            )
        if response.status.name == "UNKNOWN":
            model.clear_objective()
            response = run(model, deadline)
        if is_infeasible(response):
            return None
        return Blanks(least, waived_in(response, blank), shaded_in(self._grid, response))

    def _model(self, cells: Collection[Cell]) -> tuple[Model, dict[Cell, int]]:
        """The model for the numbers of `cells`, and the switch of each that has a twin among them."""
        groups = [among for group in self._twins if len(among := [cell for cell in group if cell in cells]) > 1]
        grid, model, blank, hidden = self._grid, build_model(self._grid), {}, {}
        twinned = sorted(set().union(*groups))
        for cell, shaded in zip(twinned, is_shaded(grid, twinned), strict=True):
            blank[cell], hidden[cell] = new_variable(model), new_variable(model)
            add_clause(model, [~hidden[cell], shaded, blank[cell]])  # a number is hidden by shading or by blanking
        for group in groups:
            model.constraints.add().at_most_one.literals.extend([~hidden[cell] for cell in group])
        model.constraints.add().bool_and.literals.extend(is_white(grid, (c for c in grid.cells() if c not in blank)))
        return model, blank
