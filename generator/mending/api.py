"""`repair`: its arguments, its proofs and its refusals."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model.request.reach import RequestNotMet
from ...model.values import choice
from ...solver import Cell, Grid, InputError, Level, ProofError, Puzzle, Verdict, grade
from ...solver.cpsat.proof import solve_from
from ...solver.errors import quoted
from ...solver.grid import GridLike, as_grid
from ...solver.verdicts import DEFAULT_TIME_LIMIT, Deadline, OutOfTime, checked_time_limit

if TYPE_CHECKING:
    from .workbench import Changes

JSON_KEYS = ("repaired", "changes", "proved_least", "least", "repaired_solution", "repaired_level")


class Change(NamedTuple):
    cell: Cell
    old: int | None
    new: int


@dataclass(frozen=True)
class Repair:
    """A grid made `unique`, with what that took."""

    puzzle: Puzzle  # the repaired grid, proved and graded
    changes: tuple[Change, ...]
    least: int  # it is proved that no fewer changes will do

    @property
    def proved_least(self) -> bool:
        return len(self.changes) == self.least

    def to_dict(self) -> dict[str, Any]:
        """The keys that `--json` adds."""
        puzzle = self.puzzle
        changes = [{"cell": list(cell), "from": old, "to": new} for cell, old, new in self.changes]
        values = (
            puzzle.grid.to_lists(),
            changes,
            self.proved_least,
            self.least,
            list(puzzle.solution),
            puzzle.level.value,
        )
        return dict(zip(JSON_KEYS, values, strict=True))


def repair(
    grid: GridLike, *, keep: Iterable[Cell] = (), level: str | None = None, time_limit: float = DEFAULT_TIME_LIMIT
) -> Repair:
    """Change as few numbers as can be found, none of them in `keep`, to make a grid `unique`, and of `level` if given.

    Where one change is enough, one is found. If `time_limit` cuts the search short, the best repair so far is
    returned. RequestNotMet says why there is none, and what to loosen.
    """
    grid, time_limit = as_grid(grid), checked_time_limit(time_limit)
    kept, wanted = _checked_cells(grid, keep), checked_level(level)
    from .mender import Mender  # Numba and ortools are slow to import
    from .refusals import refuse_conflict, why_not
    from .workbench import Workbench

    bench = Workbench(grid, wanted, Deadline(time_limit))
    mender = Mender(bench, kept)
    with suppress(OutOfTime):
        refuse_conflict(bench, kept)
        mender.mend()
        if mender.best is None:
            raise RequestNotMet(why_not(bench, mender, kept))
    if mender.best is None:
        raise RequestNotMet(f"no repair was found in {time_limit:g} s; raise `time_limit`")
    return Repair(_proved(bench.grid(mender.best), wanted, time_limit), _listed(grid, mender.best), mender.least)


def checked_level(level: str | None) -> Level | None:
    return None if level is None else Level(choice("level", level, Level))


def _checked_cells(grid: Grid, cells: Iterable[Cell]) -> set[int]:
    places: dict[object, int] = {cell: place for place, cell in enumerate(grid.cells())}
    found = set()
    for cell in cells if isinstance(cells, Iterable) else [cells]:
        try:
            found.add(places[tuple(cell)])
        except (KeyError, TypeError):
            shown = str(cell)[:40] if isinstance(cell, list | tuple) else quoted(cell)
            raise InputError(
                f"`keep` must list cells of the {grid.size} grid, as (row, column) from 0, not {shown}"
            ) from None
    return found


def _listed(grid: Grid, changes: "Changes") -> tuple[Change, ...]:
    cells = ((divmod(place, grid.columns), number) for place, number in sorted(changes.items()))
    return tuple(Change(cell, grid[cell], number) for cell, number in cells)


def _proved(grid: Grid, level: Level | None, time_limit: float) -> Puzzle:
    rating = grade(grid, time_limit=time_limit)
    outcome = solve_from(grid, rating.solution, time_limit)
    if Verdict.TIMEOUT in (rating.verdict, outcome.verdict):
        raise ProofError(f"a repair was found, but not proved in {time_limit:g} s; raise `time_limit`")
    agreed = rating.verdict is outcome.verdict is Verdict.UNIQUE and rating.solution == outcome.solution
    if not agreed or level not in (None, rating.level):
        raise ProofError(f"the repair and the proofs disagree on this grid, which is a bug; please report it:\n{grid}")
    assert rating.solution and rating.level and rating.score is not None
    return Puzzle(grid, rating.solution, rating.level, rating.score, rating.techniques, "cpsat")
