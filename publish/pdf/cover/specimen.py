"""The puzzle that a cover shows solved. It is made for that cover, so that it gives no answer away."""

import math
from collections.abc import Sequence
from random import Random

from ....solver import Grid, Level, Puzzle, Verdict, check
from ....solver.grader import rate, start_engine
from ....solver.logic.kernel.board import SOLVED
from ....solver.marks import Marks, shading

SIDE = 6  # its numbers can still be read in a thumbnail


def specimen(title: str, puzzles: Sequence[Puzzle]) -> tuple[Grid, Marks]:
    """An easy or medium one, with its only solution, which none of the `puzzles` has. The same book gets the same."""
    answers = ["".join(puzzle.solution) for puzzle in puzzles]
    random = Random(" ".join([title, *answers]))
    while True:
        engine = start_engine(grid := _drafted(random), math.inf)
        graded = rate(engine) if engine.climb() == SOLVED else None
        is_fit = graded and graded.verdict is Verdict.UNIQUE and graded.level in (Level.EASY, Level.MEDIUM)
        if is_fit and "".join(engine.solution()) not in answers:
            return grid, engine.solution()


def _drafted(random: Random) -> Grid:
    """Cells are shaded until no more fit. In a Latin square, each then takes the number of a white in its line."""
    blank, shaded = Grid([[None] * SIDE] * SIDE), []
    for cell in random.sample(list(blank.cells()), SIDE * SIDE):
        shaded += [] if check(blank, shading(blank, [*shaded, cell])) else [cell]
    downs, acrosses = (random.sample(range(SIDE), SIDE) for _ in range(2))
    numbers = [[(down + across) % SIDE + 1 for across in acrosses] for down in downs]
    for row, column in shaded:
        r, c = random.choice([(r, c) for r, c in blank.cells() if (r == row or c == column) and (r, c) not in shaded])
        numbers[row][column] = numbers[r][c]
    return Grid(numbers)
