"""A head start: the first cells that the solve of a puzzle shades."""

from collections.abc import Sequence
from functools import lru_cache

from ...model.print_options import Starters
from ...solver import Cell, Grid, Puzzle
from ...solver.grader import walk_of
from ...solver.marks import SHADED, Marks, marked, shading
from ..chapters import REMEMBERED, Numbered


def starters(items: Sequence[Numbered], asked: Starters) -> tuple[dict[int, Marks], list[str]]:
    """The marks for each puzzle's number, and a note if some got fewer: a puzzle keeps one cell to be found."""
    given, fewer = {}, 0
    for number, puzzle, *_ in items:
        if not (count := _count_for(puzzle, asked)):
            continue
        most = max(len(marked(puzzle.solution, SHADED)) - 1, 0)
        given[number] = shading(puzzle.grid, _first_shaded(puzzle.grid, tuple(puzzle.solution), min(count, most)))
        fewer += most < count
    note = f"the starters would finish {fewer} of the puzzles, so those have all but their last shaded cell"
    return given, [note] if fewer else []


def _count_for(puzzle: Puzzle, asked: Starters) -> int:
    if isinstance(asked, int):
        return asked
    return asked.get((puzzle.section, (puzzle.grid.rows, puzzle.grid.columns), puzzle.level), asked[None])


@lru_cache(REMEMBERED)
def _first_shaded(grid: Grid, solution: Marks, count: int) -> tuple[Cell, ...]:
    """In the order of `explain`."""
    cells, most_steps = [], count
    while len(cells) < count:
        steps, most_steps = walk_of(grid, solution, most_steps).steps(closing=False), most_steps * 2
        parts = ([step.conclusion()[0], *(later.shaded for later in step.then)] for step in steps)
        cells = [cell for part in parts for shaded in part for cell in shaded]
    return tuple(cells[:count])
