"""Level, score and steps. A finished logic proof settles the verdict; otherwise CP-SAT does."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from .cpsat.proof import solve_from
from .errors import ProofError
from .grid import Grid, GridLike, as_grid
from .logic.grades import Grade
from .logic.score import score
from .logic.steps import KINDS
from .logic.techniques import TECHNIQUES, Level
from .marks import Marks
from .verdicts import DEFAULT_TIME_LIMIT, Deadline, OutOfTime, Verdict

if TYPE_CHECKING:
    from .logic.engine import Engine
    from .proofs.walk import Walk

_SLICES_BEFORE_CPSAT = 20  # on a huge grid with many solutions, CP-SAT is far quicker than a stall


def grade(grid: GridLike, *, time_limit: float = DEFAULT_TIME_LIMIT) -> Grade:
    """Rate a grid by the techniques that it needs. `time_limit` is in seconds."""
    return solved(as_grid(grid), time_limit, _in_full)


def explain(grid: GridLike, *, time_limit: float = DEFAULT_TIME_LIMIT) -> Grade:
    """Like `grade`, with every step of the solve in `steps`.

    For `multiple` they are the steps that hold in every solution, and for `none` those that lead to a broken rule.
    """
    grid = as_grid(grid)
    deadline = start_engine(grid, time_limit).deadline
    result = solved(grid, time_limit, partial(_in_full, with_steps=True))
    if result.verdict in (Verdict.MULTIPLE, Verdict.NONE):
        from .why_not import why_not

        result = why_not(grid, result, deadline)
    return replace(result, steps=result.steps or ())


def start_engine(grid: Grid, time_limit: float = math.inf) -> "Engine":
    from .logic.engine import Engine  # Numba is slow to import

    return Engine(grid, Deadline(time_limit))


def solved(grid: Grid, time_limit: float, then: Callable[["Engine"], Grade]) -> Grade:
    """The verdict. If it names a solution, whatever `then` makes of the engine that found it."""
    from .logic.kernel.board import BROKEN, SOLVED

    engine = start_engine(grid, time_limit)
    try:
        status = engine.climb(slices=_SLICES_BEFORE_CPSAT)
        if status == BROKEN:
            return Grade(Verdict.NONE)
        if status == SOLVED:
            return then(engine)
        outcome = solve_from(grid, None, engine.deadline.remaining())
        if outcome.solution is None:
            return Grade(outcome.verdict, solutions=outcome.solutions)
        engine.know(outcome.solution)
        if engine.finish() != SOLVED or engine.solution() != outcome.solution:
            raise ProofError(f"CP-SAT and the deductions disagree on this grid, which is a bug:\n{grid}")
        return then(engine)
    except OutOfTime:
        return Grade(Verdict.TIMEOUT)


def _in_full(engine: "Engine", *, with_steps: bool = False) -> Grade:
    """The grader's own steps give the rating. From its first what-if on, the solve is told by other steps."""
    from .proofs.walk import Walk

    result = rate(engine)
    assert result.solution and result.level
    shape = engine.shape(result.solution)
    walk, hardest, is_retold = Walk(engine), result.hardest, result.level.rank >= Level.HARD.rank
    steps, sets, kinds = None, None, []
    with suppress(OutOfTime):  # the level is known by now, and is not given up for want of time
        if is_retold or with_steps:
            engine.restart()
            walk.finish()
        kinds = walk.kinds()
        if is_retold and hardest:
            hardest = walk.hardest(hardest.technique)
            hardest = hardest._replace(kind=kinds[hardest.step - 1])
        if with_steps:
            steps = walk.steps(closing=True)
        sets = walk.sets()
    if with_steps and steps is None:
        raise OutOfTime
    counts = {kind: kinds.count(kind) for kind in sorted(set(kinds), key=KINDS.index)}
    return replace(result, hardest=hardest, steps=steps, shape=shape, sets=sets, kinds=counts)


def walk_of(grid: Grid, solution: Marks, most_steps: int | None = None, time_limit: float = math.inf) -> "Walk":
    """The steps of `explain`, or the first of them, before they are told. Telling takes most of the time."""
    from .proofs.walk import Walk

    engine = start_engine(grid, time_limit)
    engine.know(solution)
    walk = Walk(engine)
    walk.finish(grid.rows * grid.columns if most_steps is None else most_steps)
    return walk


def names_told(grid: Grid, solution: Marks) -> list[str]:
    """The kind of each step of the explanation, and its technique where that has another name."""
    walk = walk_of(grid, solution)
    named = zip(walk.kinds(), walk.engine.logged("technique"), strict=True)
    return [name for kind, technique in named for name in {kind, TECHNIQUES[technique].value}]


def rate(engine: "Engine") -> Grade:
    """The grade of an engine that has solved its grid, without steps or shape. `hardest` counts the grader's steps."""
    board, free = engine.board, engine.close()
    terms, hardest = engine.effort()
    return Grade(
        Verdict.UNIQUE_MINIMAL if free else Verdict.UNIQUE,
        engine.solution(),
        free=free,
        level=hardest.technique.level if hardest else Level.EASY,
        score=score(terms),
        techniques={name: count for name, count in zip(TECHNIQUES, board["counts"].tolist(), strict=True) if count},
        hardest=hardest,
    )
