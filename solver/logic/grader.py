"""Level, score and steps. A finished logic proof settles the verdict; otherwise CP-SAT does."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ..cpsat.proof import solve_from
from ..errors import ProofError
from ..grid import Cell, Grid, GridLike, as_grid, cell_lists
from ..rules import Violation
from ..verdicts import DEFAULT_TIME_LIMIT, Deadline, Outcome, OutOfTime, Verdict
from .score import score
from .shape import Shape
from .steps import Step
from .techniques import TECHNIQUES, Level, Technique

if TYPE_CHECKING:
    from .engine import Engine

_SLICES_BEFORE_CPSAT = 20  # on a huge grid with many solutions, CP-SAT is far quicker than a stall


class Hardest(NamedTuple):
    """Where a puzzle is hardest."""

    step: int  # its number in the explanation, from 1
    technique: Technique
    cell: Cell
    open: int  # how many cells could be decided at that point, at that level


@dataclass(frozen=True)
class Grade(Outcome):
    """An outcome with a rating. `level` and `score` are None unless the verdict names a solution."""

    level: Level | None = None
    score: float | None = None
    techniques: dict[Technique, int] = field(default_factory=dict)
    hardest: Hardest | None = None
    steps: tuple[Step, ...] | None = None  # only from `explain`
    shape: Shape | None = None
    open: tuple[Cell, ...] = ()  # from `explain`, for `multiple`: the cells that the steps leave undecided
    differ: tuple[Cell, ...] = ()  # those of them that have a twin left, and are shaded in some solutions only
    broken: Violation | None = None  # from `explain`, for `none`: where the steps end, unless only a search does

    @property
    def ideas(self) -> int | None:
        """How many steps beyond routine a sharp solver needs."""
        return self.shape and len(self.shape.ideas)

    @property
    def pace(self) -> float | None:
        """Ideas for each 10 shaded cells."""
        return self.shape and round(self.shape.pace, 2)

    @property
    def longest_run(self) -> float | None:
        """The most that one idea sets off, as a share of the shaded cells."""
        return self.shape and round(self.shape.longest_run, 2)

    def to_dict(self) -> dict[str, Any]:
        hardest = self.hardest
        record = super().to_dict() | {
            "level": self.level and self.level.value,
            "score": self.score,
            "techniques": {technique.value: count for technique, count in self.techniques.items()},
            "hardest": hardest
            and hardest._asdict() | {"technique": hardest.technique.value, "cell": list(hardest.cell)},
            "ideas": self.ideas,
            "pace": self.pace,
            "longest_run": self.longest_run,
        }
        if self.steps is not None:
            record["steps"] = [step.to_dict() for step in self.steps]
        if self.open:
            record |= {"open": cell_lists(self.open), "differ": cell_lists(self.differ)}
        if self.broken:
            record["broken"] = self.broken.to_dict()
        return record


def grade(grid: GridLike, *, time_limit: float = DEFAULT_TIME_LIMIT) -> Grade:
    """Rate a grid by the techniques that it needs. `time_limit` is in seconds."""
    return _grade(as_grid(grid), time_limit, with_steps=False)


def explain(grid: GridLike, *, time_limit: float = DEFAULT_TIME_LIMIT) -> Grade:
    """Like `grade`, with every step of the solve in `steps`.

    For `multiple` they are the steps that hold in every solution, and for `none` those that lead to a broken rule.
    """
    grid = as_grid(grid)
    deadline = start_engine(grid, time_limit).deadline
    result = _grade(grid, time_limit, with_steps=True)
    if result.verdict in (Verdict.MULTIPLE, Verdict.NONE):
        from .why_not import why_not

        result = why_not(grid, result, deadline)
    return replace(result, steps=result.steps or ())


def start_engine(grid: Grid, time_limit: float) -> "Engine":
    from .engine import Engine  # Numba is slow to import

    return Engine(grid, Deadline(time_limit))


def _grade(grid: Grid, time_limit: float, *, with_steps: bool) -> Grade:
    from .kernel.board import BROKEN, SOLVED

    engine = start_engine(grid, time_limit)
    try:
        status = engine.climb(slices=_SLICES_BEFORE_CPSAT)
        if status == BROKEN:
            return Grade(Verdict.NONE)
        if status == SOLVED:
            return _in_full(engine, with_steps=with_steps)
        outcome = solve_from(grid, None, engine.deadline.remaining())
        if outcome.solution is None:
            return Grade(outcome.verdict, solutions=outcome.solutions)
        engine.know(outcome.solution)
        if engine.finish() != SOLVED or engine.solution() != outcome.solution:
            raise ProofError(f"CP-SAT and the deductions disagree on this grid, which is a bug:\n{grid}")
        return _in_full(engine, with_steps=with_steps)
    except OutOfTime:
        return Grade(Verdict.TIMEOUT)


def _in_full(engine: "Engine", *, with_steps: bool) -> Grade:
    solved_at = int(engine.board["decided"])
    result, steps = rate(engine), None
    if with_steps:
        from .replay import tell

        steps = tell(engine, solved_at)
    assert result.solution
    return replace(result, steps=steps, shape=engine.shape(result.solution))


def rate(engine: "Engine") -> Grade:
    """The grade of an engine that has solved its grid, without steps or shape."""
    board, free = engine.board, engine.close()
    terms, place = engine.effort()
    hardest = None
    if place is not None:
        step = engine.logged(place)
        hardest = Hardest(place + 1, step.technique, engine.origin(board["trail"][step.start]), step.open)
    return Grade(
        Verdict.UNIQUE_MINIMAL if free else Verdict.UNIQUE,
        engine.solution(),
        free=free,
        level=hardest.technique.level if hardest else Level.EASY,
        score=score(terms),
        techniques={name: count for name, count in zip(TECHNIQUES, board["counts"].tolist(), strict=True) if count},
        hardest=hardest,
    )
