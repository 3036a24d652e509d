"""A grid that a search has finished, as the grader sees it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..solver import Cell, Grade, Grid, ProofError, Verdict
from ..solver.grader import rate
from ..solver.grid import trusted_grid, twin_groups
from ..solver.logic.engine import Engine
from ..solver.logic.kernel.board import SOLVED
from ..solver.marks import Marks
from ..solver.puzzle import Style
from ..solver.verdicts import Deadline

_FOREVER = Deadline(math.inf)


class Found(NamedTuple):
    grid: Grid
    grade: Grade
    style: Style
    short_of: tuple[str, ...] = ()  # the parts of the crafted standard that it misses
    motif: str | None = None


def engine_for(numbers: NDArray[np.int64], columns: int) -> Engine:
    """`numbers` is a whole grid, row after row."""
    return Engine(trusted_grid(numbers.reshape(-1, columns).tolist()), _FOREVER, numbers)


def blanked(grid: Grid, kept: Iterable[Cell] = ()) -> Engine:
    """Without the numbers that have no twin, but for those of the `kept` cells.

    The twins are the same, and so is the level. The canonical form may turn, which can move the score.
    """
    shown = {cell for group in twin_groups(grid) for cell in group}
    shown.update(kept)
    rows = ([number if (r, c) in shown else None for c, number in enumerate(row)] for r, row in enumerate(grid))
    return Engine(trusted_grid(rows), _FOREVER)


def graded(engine: Engine, answer: Marks, *, nests: bool) -> Grade | None:
    """None if the grader's steps do not finish the grid. If they do, they must prove that answer the only one."""
    status = engine.climb()
    if status != SOLVED and nests:
        engine.know(answer)
        status = engine.finish(search=False)
    if status != SOLVED or (nests and engine.solution() != answer):
        return None
    grade = rate(engine)
    if (grade.verdict, grade.solution) != (Verdict.UNIQUE, answer):
        raise disagreement(engine.grid)
    return grade


def disagreement(grid: Grid) -> ProofError:
    return ProofError(f"the search and the grader disagree on this grid, which is a bug:\n{grid}")
