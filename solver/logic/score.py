"""The score: one formula for the total effort of a solve. docs/techniques.md explains it.

benchmarks/fit_score.py fits WEIGHTS. Any change to the steps, the costs or the weights needs a new
GRADER_VERSION, so that stored packs still verify.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .techniques import TECHNIQUES, Level, Technique

GRADER_VERSION = 1

_LEVEL_COSTS = {Level.EASY: 0, Level.MEDIUM: 1, Level.HARD: 4, Level.EXPERT: 12, Level.EXTREME: 36}
_OWN_COSTS = {Technique.NESTED_WHAT_IF: 72, Technique.SEARCH: 108}
_COSTS = [_OWN_COSTS.get(technique, _LEVEL_COSTS[technique.level]) for technique in TECHNIQUES]


class Effort(NamedTuple):
    """The terms of the score. A cell is *live* while it is undecided and has a twin that is not shaded."""

    cells: float
    lone: float  # cells with no twin: they have to be read, and give no lead
    stall: float  # live cells when the easy techniques first give out
    finding: float  # the sum over the steps of sqrt(live / open)
    thinking: float  # the sum over the steps of cost * live / sqrt(open)


WEIGHTS = Effort(cells=1.0, lone=2.6, stall=3.2, finding=1.0, thinking=0.32)


def effort(cells: int, log: Sequence[Sequence[int]]) -> Effort:
    """`log` has, for each step: its start, its technique's index, the open steps, and the live cells."""
    costly = [(_COSTS[technique], open_, live) for _, technique, open_, live in log if _COSTS[technique]]
    return Effort(
        cells=cells,
        lone=cells - (log[0][3] if log else 0),
        stall=costly[0][2] if costly else 0,
        finding=math.fsum(math.sqrt(live / open_) for _, _, open_, live in log),
        thinking=math.fsum(cost * live / math.sqrt(open_) for cost, open_, live in costly),
    )


def score(terms: Effort) -> float:
    return round(math.fsum(weight * term for weight, term in zip(WEIGHTS, terms, strict=True)) / 10, 1)


def hardest_row(log: Sequence[Sequence[int]]) -> int:
    """Among the costliest steps, the one with the most live cells for each open step."""
    return max(range(len(log)), key=lambda row: (_COSTS[log[row][1]], log[row][3] / log[row][2]))
