"""Help for a player: a wrong mark if there is one, or else the easiest next step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..grid import Cell, Grid, GridLike, as_grid, cell_lists, neighbours
from ..marks import SHADED, UNDECIDED, WHITE, Marks, checked_marks, marked, shading
from ..rules import check
from ..verdicts import DEFAULT_TIME_LIMIT, Outcome, OutOfTime, Verdict
from .grader import grade, start_engine
from .steps import Step
from .techniques import Technique


@dataclass(frozen=True)
class Hint(Outcome):
    """With a solution but neither `wrong` nor `step`, the puzzle is finished."""

    wrong: tuple[Cell, ...] = ()
    step: Step | None = None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"wrong": cell_lists(self.wrong), "step": self.step and self.step.to_dict()}


def hint(grid: GridLike, marks: Sequence[str], *, time_limit: float = DEFAULT_TIME_LIMIT) -> Hint:
    """The next step from a position. There is none unless the verdict names a solution."""
    grid = as_grid(grid)
    position = checked_marks(grid, marks)
    deadline = start_engine(grid, time_limit).deadline
    known = grade(grid, time_limit=time_limit)
    if known.solution is None:
        return Hint(known.verdict, solutions=known.solutions)
    wrong = _wrong_marks(grid, position, known.solution, known.free)
    try:
        step = None if wrong else _next_step(grid, position, known.solution, deadline.remaining())
    except OutOfTime:
        return Hint(Verdict.TIMEOUT)
    return Hint(known.verdict, known.solution, free=known.free, wrong=wrong, step=step)


def _wrong_marks(grid: Grid, position: Marks, solution: Marks, free: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Shading free cells is no mistake, as long as they fit together."""
    needed, shaded = set(marked(solution, SHADED)), set(marked(position, SHADED))
    extra = shaded.intersection(free)
    if extra and not check(grid, shading(grid, needed | extra)):
        shaded -= extra
    return tuple(sorted((shaded - needed) | needed.intersection(marked(position, WHITE))))


def _next_step(grid: Grid, position: Marks, solution: Marks, time_limit: float) -> Step | None:
    from .replay import tell

    shaded = marked(position, SHADED)
    for cell in shaded:
        unmarked = tuple((r, c) for r, c in neighbours(grid, cell) if position[r][c] == UNDECIDED)
        if unmarked:
            return Step(Technique.NEIGHBOUR, white=unmarked, because=(cell,))
    engine = start_engine(grid, time_limit)
    engine.know(shading(grid, {*shaded, *marked(solution, SHADED)}))
    engine.place(position)
    engine.finish(max_steps=1)
    solved_at = int(engine.board["decided"])
    if not engine.log():
        engine.close()
    return next(iter(tell(engine, solved_at)), None)
