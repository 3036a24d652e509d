"""The sums over the grader's log from which the score is made. `score.py` says what each means."""

import math

import numpy as np

from ..score import STEP_COSTS
from .board import Board
from .jit import inner

_COSTS = np.array(STEP_COSTS, np.int64)

Tally = tuple[int, int, float, float, int]  # lone, stall, finding, thinking, and the hardest step


@inner
def tally(board: Board) -> Tally:
    """The hardest step is, among the costliest, the first with the most live cells for each open move."""
    stall, hardest, most, scarcest = 0, 0, -1, 0.0
    finding = thinking = (0.0, 0.0)
    for step in range(board.steps):
        cost, live, open_moves = _COSTS[board.step_technique[step]], board.step_live[step], board.step_open[step]
        finding = _add(finding, math.sqrt(live / open_moves))
        thinking = _add(thinking, cost * live / math.sqrt(open_moves))
        if cost and not stall:
            stall = live
        if cost > most or (cost == most and live / open_moves > scarcest):
            hardest, most, scarcest = step, cost, live / open_moves
    lone = board.cells - (board.step_live[0] if board.steps else 0)
    return lone, stall, finding[0] + finding[1], thinking[0] + thinking[1], hardest


@inner
def _add(total: tuple[float, float], term: float) -> tuple[float, float]:
    """A sum with its rounding error beside it, so that the result is that of `math.fsum`."""
    rough = total[0] + term
    share = rough - total[0]
    return rough, total[1] + (total[0] - (rough - share)) + (term - share)
