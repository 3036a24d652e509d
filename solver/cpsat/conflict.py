"""Why a grid has no solution."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ..grid import Cell, Grid
from ..verdicts import Deadline, OutOfTime

if TYPE_CHECKING:
    from .relaxation import Relaxation

_SHORT = 5  # cells; a longer conflict is worth a look for a shorter one
_TRIES = 4
_LARGE = 1000  # cells; in a larger grid, each further look would take a second or more


def find_conflict(grid: Grid, deadline: Deadline) -> tuple[Cell, ...]:
    """Cells whose numbers alone leave no solution, and of which none can be spared; () if the grid has a solution.

    Raises OutOfTime rather than name cells that are not proved to be all needed.
    """
    from .relaxation import Relaxation  # ortools is slow to import

    relaxation, everything = Relaxation(grid, deadline), set(range(grid.rows * grid.columns))
    best = _conflict_among(relaxation, everything)
    with suppress(OutOfTime):
        for cell in best[:: len(best) // _TRIES + 1]:
            if len(best) > _SHORT and cell in best and len(everything) < _LARGE:
                best = min(best, _conflict_among(relaxation, everything - {cell}) or best, key=len)
    return tuple(divmod(cell, grid.columns) for cell in best)


def _conflict_among(relaxation: "Relaxation", cells: set[int]) -> list[int]:
    """Fewer numbers never mean fewer solutions, so a cell that was needed once is needed in every smaller core."""
    core = relaxation.core(cells) or []
    for cell in tuple(core):
        if cell in core:
            core = relaxation.core([other for other in core if other != cell]) or core
    return core
