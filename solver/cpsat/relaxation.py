"""A model in which each number can be switched off, as if its cell were blank.

It asks only whether some solution exists. Whitening a cell that has no twin never breaks a rule, so here, unlike in
a proof of uniqueness, such cells are left out. Closed walls are forbidden as they turn up, in place of a flow.
"""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ortools.sat.python.cp_model_helper import CpModelProto, CpSolverResponse, CpSolverStatus

from ..grid import Grid
from ..verdicts import Deadline
from ..walls import Walls, side_links
from .model import add_clause, new_variable, twin_cells
from .runner import run


class Blanks(NamedTuple):
    """A way to give a grid a solution."""

    least: int  # no fewer cells will do
    shaded: frozenset[int]  # the best shading that was found; it may close a wall if the effort ran out


class Relaxation:
    """Questions about one grid. The walls that one of them finds serve the later ones too."""

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self.twins = twin_cells(grid)
        self._size, self._deadline = (grid.rows, grid.columns), deadline
        self._sides = side_links(*self._size)
        self._walls = list(self._sides) if len(self._sides) > 3 else []

    def core(self, cells: Collection[int]) -> list[int] | None:
        """Some of `cells` whose numbers alone leave no solution; None if the numbers of them all leave one."""
        model, index = self._model(cells)
        model.assumptions.extend([~(place + 1) for place in index.values()])
        while (response := run(model, self._deadline)).status != CpSolverStatus.INFEASIBLE:
            if not self._forbid_closed_walls(model, index, _shaded(response, index)):
                return None
        used = set(response.sufficient_assumptions_for_infeasibility)
        return [cell for cell, place in index.items() if ~(place + 1) in used]

    def fewest_blanks(self, cells: Collection[int], effort: float) -> Blanks:
        """How many of `cells` must be blank for a solution to exist. The others must not be in conflict."""
        model, index = self._model(range(len(self._sides)))
        switches = [place + 1 for cell, place in index.items() if cell in cells]
        model.objective.vars.extend(switches)
        model.objective.coeffs.extend([1] * len(switches))
        for cell in index.keys() - cells:
            add_clause(model, [~(index[cell] + 1)])
        best = Blanks(0, frozenset())
        while effort > 0:
            response = run(model, self._deadline, effort)
            effort -= response.deterministic_time
            shaded = _shaded(response, index) if len(response.solution) else best.shaded
            best = Blanks(max(best.least, math.ceil(response.best_objective_bound - 1e-6)), shaded)
            if not self._forbid_closed_walls(model, index, shaded):
                break
        return best

    def _model(self, cells: Collection[int]) -> tuple[CpModelProto, dict[int, int]]:
        """For each cell that has a twin among `cells`: a variable for shaded, and the next one for blank."""
        model, among = CpModelProto(), set(cells)
        groups = [kept for group in self.twins if len(kept := [cell for cell in group if cell in among]) > 1]
        index: dict[int, int] = {}
        for cell in sorted({cell for group in groups for cell in group}):
            index[cell] = new_variable(model, 0, 1)
            new_variable(model, 0, 1)
        _forbid_white_twins(model, index, groups)
        pairs = ([cell, other] for cell in index for other in self._sides[cell] if other > cell)
        _forbid_shading(model, index, [*pairs, *self._walls])
        return model, index

    def _forbid_closed_walls(self, model: CpModelProto, index: dict[int, int], shaded: frozenset[int]) -> bool:
        """Whether there were any."""
        closed = list(Walls(*self._size, shaded).closed())
        self._walls += closed
        _forbid_shading(model, index, closed)
        return bool(closed)


def _forbid_white_twins(model: CpModelProto, index: dict[int, int], groups: list[list[int]]) -> None:
    """A cell is shaded, blank or shown, and of a group of twins at most one is shown."""
    shown = {cell: new_variable(model, 0, 1) for cell in index}
    for cell, place in index.items():
        add_clause(model, [place, place + 1, shown[cell]])
    for group in groups:
        model.constraints.add().at_most_one.literals.extend([shown[cell] for cell in group])


def _forbid_shading(model: CpModelProto, index: dict[int, int], sets: Iterable[list[int]]) -> None:
    for cells in sets:
        if all(cell in index for cell in cells):
            add_clause(model, [~index[cell] for cell in cells])


def _shaded(response: CpSolverResponse, index: dict[int, int]) -> frozenset[int]:
    values = list(response.solution)
    return frozenset(cell for cell, place in index.items() if values[place])
