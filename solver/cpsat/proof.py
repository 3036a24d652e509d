"""The five verdicts, by CP-SAT. It sees the numbers and at most one known shading, never a deduction."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from ..errors import ProofError
from ..grid import Grid, GridLike, as_grid
from ..marks import SHADED, Marks, marked, shading
from ..rules import check
from ..verdicts import DEFAULT_TIME_LIMIT, Deadline, Outcome, OutOfTime, Verdict
from ..walls import Walls
from .conflict import find_conflict

if TYPE_CHECKING:
    from .finder import Search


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
    from .finder import Search  # ortools is slow to import

    search = Search(grid, Deadline(time_limit))
    try:
        if known is not None and not check(grid, known):
            first = frozenset(row * grid.columns + column for row, column in marked(known, SHADED))
            return _judge(grid, search, first)
        first = search.find()
        if first is None:
            return Outcome(Verdict.NONE)
        _checked_solution(grid, first)
        return _judge(grid, search, first)
    except OutOfTime:
        return Outcome(Verdict.TIMEOUT)


def _judge(grid: Grid, search: "Search", first: frozenset[int]) -> Outcome:
    from .model import is_white

    search.forbid_closing(first)
    differs = [is_white(cell) if cell in first else cell for cell in range(grid.rows * grid.columns)]
    second = search.find(differs)
    if second is None:
        return Outcome(Verdict.UNIQUE, _marks(grid, first))
    # Every solution holds one without needless shading. So there is just one of those if all hold this one.
    least = _without_needless_shading(search.twins, first)
    rival = search.find([is_white(cell) for cell in least]) if least <= second else second
    solution = _checked_solution(grid, least)
    if rival is not None:
        return Outcome(
            Verdict.MULTIPLE,
            solutions=(solution, _checked_solution(grid, _without_needless_shading(search.twins, rival))),
        )
    walls = Walls(grid.rows, grid.columns, least)
    free = tuple(divmod(cell, grid.columns) for cell in walls.clear_cells() if not walls.closed_by(cell))
    return Outcome(Verdict.UNIQUE_MINIMAL, solution, free=free)


def _without_needless_shading(twins: list[list[int]], shaded: frozenset[int]) -> frozenset[int]:
    """Whiten, one at a time, the shaded cells that have no white twin."""
    groups: dict[int, list[list[int]]] = {}
    for cells in twins:
        for cell in cells:
            groups.setdefault(cell, []).append(cells)
    needed = set(shaded)
    for cell in sorted(shaded):
        if all(needed.issuperset(group) for group in groups.get(cell, ())):
            needed.remove(cell)
    return frozenset(needed)


def _marks(grid: Grid, shaded: Iterable[int]) -> Marks:
    return shading(grid, (divmod(cell, grid.columns) for cell in shaded))


def _checked_solution(grid: Grid, shaded: Iterable[int]) -> Marks:
    solution = _marks(grid, shaded)
    if check(grid, solution):
        raise ProofError(f"CP-SAT and the rule checker disagree on this grid, which is a bug:\n{grid}")
    return solution
