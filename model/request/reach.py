"""What can be made: the sizes of each level, and the scores that it is held to.

Below the limits a level is absent, or so rare that the search spends its budget. benchmarks/reach.py surveys the rest.
"""

import math

from ...solver import HitoriError, InputError, Level
from ...solver.logic.techniques import LEVELS
from ...solver.puzzle import Style
from ..pack import Pack
from ..values import Size, parse_size

MIN_SIDE = 4
MAX_SIDE = 50  # the search's arrays follow it; its sets of numbers are 64-bit masks, so 62 is the most
STANDARD_SIDE = 8  # a narrower grid has no room for the whole crafted standard
MOST_NESTED_CELLS = 400
LEAST_CELLS = {Level.EXPERT: 25, Level.EXTREME: 48}

LADDER = dict(zip(LEVELS, [(0, 0), (0, 1), (2, 2), (3, 3), (4, 6)], strict=True))  # the sets of a crafted puzzle
_CRAFTED_CELLS = dict.fromkeys(Level, (36, MAX_SIDE**2)) | {Level.EXPERT: (49, 900), Level.EXTREME: (64, 900)}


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


def is_worth_crafting(size: tuple[int, int], level: Level) -> bool:
    """A smaller grid has no room for ideas, and too few distinct puzzles; a larger one takes too long."""
    least, most = _CRAFTED_CELLS[level]
    return least <= size[0] * size[1] <= most


def usual_scores(size: tuple[int, int], level: Level, style: Style) -> tuple[float, float]:
    """The band of a level. The bounds, in points for 100 cells, lie where neighbouring levels meet unforced."""
    cells = size[0] * size[1]
    side = math.sqrt(cells)
    if style == "plain":
        rates = (10, 33, 45, 54 + side / 4, 68 + side * 0.4)
    else:
        bend = 1.35 * side + 0.03 * cells
        rates = (10, 34, 36.5 + 1.22 * side + 0.0115 * cells, 42 + bend, 52 + bend + 0.004 * cells)
    bounds = [round(rate * cells / 100, 1) for rate in rates]
    ceiling = math.inf if level is Level.EXTREME else round(bounds[level.rank + 1] - 0.1, 1)
    return bounds[level.rank], ceiling


def crafted_scores(size: tuple[int, int], level: Level) -> tuple[float, float]:
    """The scores that a crafted puzzle can be steered to."""
    (low, high), cells = usual_scores(size, level, "crafted"), size[0] * size[1]
    if level is Level.EASY:
        return 0.26 * cells, 0.29 * cells
    least = {Level.MEDIUM: 0.7 * high, Level.EXTREME: 0.95 * low}.get(level, 0.85 * low)
    return least, 1.4 * low if level is Level.EXTREME else 1.1 * high


def level_for_score(size: tuple[int, int], score: float, style: Style) -> Level:
    within = (level for level in LEVELS if is_within_reach(size, level))
    reached = [level for level in within if usual_scores(size, level, style)[0] <= score]
    return reached[-1] if reached else Level.EASY
