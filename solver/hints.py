"""Help for a player: a wrong mark and its reason if there is one, or else the easiest next step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import TYPE_CHECKING, Any

from .grader import rate, solved, start_engine
from .grid import Cell, Grid, GridLike, as_grid, cell_lists, neighbours, twin_groups
from .logic.steps import Step
from .logic.techniques import Technique
from .marks import SHADED, UNDECIDED, WHITE, Marks, checked_marks, marked, shading, undecided, with_marks
from .rules import check
from .verdicts import DEFAULT_TIME_LIMIT, Outcome, OutOfTime, Verdict

if TYPE_CHECKING:
    from .logic.engine import Engine

_PATIENCE = 10.0  # seconds for the reason of a wrong mark, which only a vast grid uses up


@dataclass(frozen=True)
class Hint(Outcome):
    """With a solution but neither `wrong` nor `step`, the puzzle is finished."""

    wrong: tuple[Cell, ...] = ()
    step: Step | None = None
    why: Step | None = None  # from the right marks alone, it gives one of the wrong cells its other state

    def to_dict(self) -> dict[str, Any]:
        steps = {"step": self.step and self.step.to_dict(), "why": self.why and self.why.to_dict()}
        return super().to_dict() | {"wrong": cell_lists(self.wrong)} | steps


def hint(grid: GridLike, marks: Sequence[str], *, time_limit: float = DEFAULT_TIME_LIMIT) -> Hint:
    """The next step from a position. There is none unless the verdict names a solution."""
    grid = as_grid(grid)
    position = checked_marks(grid, marks)
    deadline = start_engine(grid, time_limit).deadline
    known = solved(grid, time_limit, rate)
    if known.solution is None:
        return Hint(known.verdict, solutions=known.solutions)
    wrong = _wrong_marks(grid, position, known.solution, known.free)
    result = Hint(known.verdict, known.solution, free=known.free, wrong=wrong)
    try:
        if wrong:
            return replace(result, why=_why(grid, position, known.solution, wrong, deadline.remaining()))
        return replace(result, step=next_step(grid, position, known.solution, deadline.remaining()))
    except OutOfTime:
        return result if wrong else Hint(Verdict.TIMEOUT)


def _why(grid: Grid, position: Marks, solution: Marks, wrong: tuple[Cell, ...], time_limit: float) -> Step | None:
    from .proofs.mistakes import refutation

    shaded, white = (set(marked(position, state)).difference(wrong) for state in (SHADED, WHITE))
    right = with_marks(undecided(grid), shaded, white)
    return refutation(_placed(grid, right, solution, min(time_limit, _PATIENCE)), right, wrong)


def _placed(grid: Grid, position: Marks, solution: Marks, time_limit: float) -> "Engine":
    engine = start_engine(grid, time_limit)
    engine.know(shading(grid, {*marked(position, SHADED), *marked(solution, SHADED)}))
    engine.place(position)
    return engine


def _wrong_marks(grid: Grid, position: Marks, solution: Marks, free: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Shading free cells is no mistake, as long as they fit together."""
    needed, shaded = set(marked(solution, SHADED)), set(marked(position, SHADED))
    extra = shaded.intersection(free)
    if extra and not check(grid, shading(grid, needed | extra)):
        shaded -= extra
    return tuple(sorted((shaded - needed) | needed.intersection(marked(position, WHITE))))


def next_step(grid: Grid, position: Marks, solution: Marks, time_limit: float) -> Step | None:
    """Marks imply that the cells beside shading are white, so every step shades a cell while one is left to shade."""
    from .proofs.walk import Walk

    shaded = marked(position, SHADED)
    implied = {cell: _undecided(position, neighbours(grid, cell)) for cell in shaded}
    implied = {cell: beside for cell, beside in implied.items() if beside}
    twins = _twins(grid, position)
    for cell, beside in implied.items():
        if any(white in twins for white in beside):
            return _neighbour_step(grid, position, cell, beside, twins)
    white = sorted({cell for beside in implied.values() for cell in beside})
    if white and set(shaded).issuperset(marked(solution, SHADED)):
        return Step(Technique.NEIGHBOUR, white=tuple(white), because=tuple(implied))
    engine = _placed(grid, with_marks(position, (), white), solution, time_limit)
    walk = Walk(engine)
    walk.finish(max_steps=1)
    return next(iter(walk.steps(closing=not engine.log())), None)


def _undecided(position: Marks, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted((row, column) for row, column in cells if position[row][column] == UNDECIDED))


def _twins(grid: Grid, position: Marks) -> dict[Cell, set[Cell]]:
    """The undecided twins of each undecided cell that has any."""
    found: dict[Cell, set[Cell]] = {}
    for group in twin_groups(grid):
        for cell, twin in permutations(_undecided(position, group), 2):
            found.setdefault(cell, set()).add(twin)
    return found


def _neighbour_step(
    grid: Grid, position: Marks, cause: Cell, beside: tuple[Cell, ...], twins: Mapping[Cell, set[Cell]]
) -> Step:
    """The cells beside `cause` are white, with the routine that follows."""
    shaded, white, then = [], list(beside), []
    for cell in beside:
        if fresh := tuple(sorted(twins.get(cell, set()).difference(shaded))):
            then.append(Step(Technique.TWIN, shaded=fresh, because=(cell,)))
            shaded += fresh
    for cell in shaded:
        if fresh := _undecided(position, set(neighbours(grid, cell)).difference(white)):
            then.append(Step(Technique.NEIGHBOUR, white=fresh, because=(cell,)))
            white += fresh
    return Step(Technique.NEIGHBOUR, tuple(shaded), tuple(white), (cause,), tuple(then))
