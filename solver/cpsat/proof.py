"""The five verdicts, by CP-SAT. It sees the numbers and at most one known shading, never a deduction."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..errors import ProofError
from ..grid import Cell, Grid, GridLike, as_grid, twin_groups
from ..marks import SHADED, Marks, marked, shading
from ..rules import check
from ..verdicts import DEFAULT_TIME_LIMIT, Deadline, Outcome, OutOfTime, Verdict
from ..walls import Walls
from .model import Clause, build_model, is_white, shaded_in
from .relaxation import find_conflict
from .runner import is_infeasible, run

Shading = frozenset[Cell]  # the shaded cells; the rest are white


def solve(grid: GridLike, *, time_limit: float = DEFAULT_TIME_LIMIT) -> Outcome:
    """Find the verdict of a grid, and its solution if it has just one. `time_limit` is in seconds.

    `none` comes with a conflict, unless the time ran out while that was being narrowed down.
    """
    grid, deadline = as_grid(grid), Deadline(time_limit)
    outcome = solve_from(grid, None, time_limit)
    if outcome.verdict is Verdict.NONE:
        with suppress(OutOfTime):
            return Outcome(Verdict.NONE, conflict=find_conflict(grid, deadline))
    return outcome


def solve_from(grid: Grid, known: Marks | None, time_limit: float) -> Outcome:
    """Like `solve`, with no conflict, and quicker if `known` is a solution. One that breaks a rule is ignored."""
    search = Search(grid, Deadline(time_limit))
    try:
        first = frozenset(marked(known, SHADED)) if known and not check(grid, known) else search.find()
        return Outcome(Verdict.NONE) if first is None else search.judge(first)
    except OutOfTime:
        return Outcome(Verdict.TIMEOUT)


class Search:
    """Questions about one grid."""

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._grid, self._twins, self._deadline = grid, twin_groups(grid), deadline

    def find(self, *demands: Clause, white: Iterable[Cell] = ()) -> Shading | None:
        """A solution that meets the demands, or None if the model is infeasible."""
        response = run(build_model(self._grid, self._twins, demands, white), self._deadline)
        if is_infeasible(response):
            return None
        if check(self._grid, shading(self._grid, shaded := shaded_in(self._grid, response))):
            raise ProofError(f"CP-SAT and the rule checker disagree on this grid, which is a bug:\n{self._grid}")
        return shaded

    def judge(self, first: Shading) -> Outcome:
        """The verdict of a grid that has this solution."""
        grid, idle = self._grid, self._idle_beside(first)
        differs = [~x if cell in first else x for x, cell in enumerate(grid.cells()) if cell not in idle]
        second = self.find(differs, white=idle)
        if second is None:
            return Outcome(Verdict.UNIQUE, shading(grid, first))
        # Every solution holds one without needless shading. So there is just one of those if all hold this one.
        least = self._without_needless_shading(first)
        rival = self.find(is_white(grid, least), white=idle) if least <= second else second
        if rival is None:
            free = tuple(Walls(grid, least).free(grid.cells()))
            return Outcome(Verdict.UNIQUE_MINIMAL, shading(grid, least), free=free)
        other = self._without_needless_shading(rival)
        return Outcome(Verdict.MULTIPLE, solutions=(shading(grid, least), shading(grid, other)))

    def _idle_beside(self, shaded: Shading) -> set[Cell]:
        """The cells that touch this solution's shading and have no twin. A search for another may leave them white.

        Take any other solution, and whiten what it shades needlessly, which leaves only twins shaded. If that is not
        this solution, it will do. If it is, the other held all of this shading, and so had these cells white.
        """
        sides = {side for r, c in shaded for side in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))}
        return sides.intersection(self._grid.cells()).difference(*self._twins)

    def _without_needless_shading(self, shaded: Shading) -> Shading:
        """Whiten, one at a time, the shaded cells that have no white twin. That breaks no rule."""
        groups: dict[Cell, list[Sequence[Cell]]] = {}
        for cells in self._twins:
            for cell in cells:
                groups.setdefault(cell, []).append(cells)
        needed = set(shaded)
        for cell in sorted(shaded):
            if all(needed.issuperset(group) for group in groups.get(cell, ())):
                needed.remove(cell)
        return frozenset(needed)
