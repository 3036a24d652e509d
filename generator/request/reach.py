"""What can be made: the sizes of each level, and the scores that it is held to.

Below the limits a level is absent, or so rare that the search spends its budget. benchmarks/reach.py surveys the rest.
"""

import math

from ...formats import Pack
from ...formats.values import Size, parse_size
from ...solver import HitoriError, InputError, Level
from ...solver.logic.techniques import LEVELS

MIN_SIDE = 4
MAX_SIDE = 50  # the search's arrays follow it; its sets of numbers are 64-bit masks, so 62 is the most
LEAST_CELLS = {Level.EXPERT: 25, Level.EXTREME: 48}


class RequestNotMet(HitoriError):
    """A request that could not be met, or only in part. `pack` holds what `generate` did make, if anything."""

    def __init__(self, message: str, pack: Pack | None = None) -> None:
        super().__init__(message)
        self.pack = pack


def generated_size(name: str, size: Size) -> tuple[int, int]:
    rows, columns = parse_size(size)
    nearest = tuple(min(max(side, MIN_SIDE), MAX_SIDE) for side in (rows, columns))
    if nearest != (rows, columns):
        raise InputError(
            f"{name} {rows}x{columns} cannot be made: sides run from {MIN_SIDE} to {MAX_SIDE}. "
            f"The nearest size that works is {nearest[0]}x{nearest[1]}"
        )
    return rows, columns


def is_within_reach(size: tuple[int, int], level: Level) -> bool:
    return size[0] * size[1] >= LEAST_CELLS.get(level, 0)


def check_reach(size: tuple[int, int], level: Level) -> None:
    if is_within_reach(size, level):
        return
    rows, columns = size
    while not is_within_reach((rows, columns), level):
        rows, columns = rows + (rows <= columns), columns + (columns <= rows)
    highest = [lower for lower in LEVELS if is_within_reach(size, lower)][-1]
    raise RequestNotMet(
        f"{level} puzzles cannot be made at {size[0]}x{size[1]}: they need {LEAST_CELLS[level]} cells or more. "
        f"The nearest requests that work are {level} at {rows}x{columns}, and {highest} at {size[0]}x{size[1]}"
    )


def usual_scores(size: tuple[int, int], level: Level) -> tuple[float, float]:
    """The band of a level. The bounds, in points for 100 cells, lie where neighbouring levels meet unforced."""
    cells = size[0] * size[1]
    side = math.sqrt(cells)
    bounds = [round(rate * cells / 100, 1) for rate in (10, 33, 45, 54 + side / 4, 68 + side * 0.4)]
    ceiling = math.inf if level is Level.EXTREME else round(bounds[level.rank + 1] - 0.1, 1)
    return bounds[level.rank], ceiling


def level_for_score(size: tuple[int, int], score: float) -> Level:
    reached = [level for level in LEVELS if is_within_reach(size, level) and usual_scores(size, level)[0] <= score]
    return reached[-1] if reached else Level.EASY
