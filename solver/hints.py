"""Help for a player: a wrong mark and its reason if there is one, or else the easiest next step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from .grader import rate, solved, start_engine, walk_of
from .grid import Cell, Grid, GridLike, as_grid, cell_lists, neighbours, twin_groups
from .logic.steps import Step
from .logic.techniques import Technique
from .marks import SHADED, UNDECIDED, WHITE, Marks, checked_marks, marked, shading, with_marks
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
        step = next_step(grid, position, known.solution, deadline.remaining())
        if step and step.shaded and step.technique is not Technique.NEIGHBOUR:
            step = _as_explained(grid, position, known.solution, deadline.remaining()) or step
        return replace(result, step=step)
    except OutOfTime:
        return result if wrong else Hint(Verdict.TIMEOUT)


def _as_explained(grid: Grid, position: Marks, solution: Marks, time_limit: float) -> Step | None:
    """Of equally easy steps, a player who has kept to the explanation gets its next one, and so its whole solve."""
    walk, shaded, done = walk_of(grid, solution, 0, time_limit), len(marked(position, SHADED)), 0
    while done < shaded and walk.engine.board["shaded"] < shaded:
        walk.finish(done := done + 1)
    if walk.engine.board["shaded"] != shaded or not walk.engine.agrees_with(position):
        return None
    walk.finish(done + 1)
    return next(iter(walk.steps(closing=False, skip=done)), None)


def _why(grid: Grid, position: Marks, solution: Marks, wrong: tuple[Cell, ...], time_limit: float) -> Step | None:
    from .proofs.mistakes import refutations

    right, shaded = with_marks(position, (), (), wrong), marked(solution, SHADED)
    engine = _placed(grid, right, solution, min(time_limit, _PATIENCE))
    return next(refutations(engine, right, {cell: cell in shaded for cell in wrong}), None)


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

    shaded, undecided = marked(position, SHADED), set(marked(position, UNDECIDED))
    implied = {cell: beside for cell in shaded if (beside := undecided.intersection(neighbours(grid, cell)))}
    groups = [twins for group in twin_groups(grid) if len(twins := undecided.intersection(group)) > 1]
    live, white = set().union(*groups), sorted(set().union(*implied.values()))
    cause = next((cell for cell, beside in implied.items() if beside & live), None)
    if white and not cause and set(shaded).issuperset(marked(solution, SHADED)):
        return Step(Technique.NEIGHBOUR, white=tuple(white), because=tuple(implied))
    engine = _placed(grid, with_marks(position, (), () if cause else white), solution, time_limit)
    walk = Walk(engine)
    if cause:
        engine.impose(engine.cells.index(cause), 0, Technique.NEIGHBOUR)
    walk.finish(max_steps=1)
    return next(iter(walk.steps(closing=not engine.board["steps"])), None)
