"""The lottery: every choice of the search is drawn by weight, so that no puzzle follows a template."""

from typing import Annotated

import numpy as np

from ....model.request.reach import MAX_SIDE
from ....solver.logic.kernel.board import OUTSIDE
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.records import Floats, Ints
from ...chance import random_below

CELLS = MAX_SIDE * MAX_SIDE


class Lottery:
    random: np.uint64
    tickets: int
    ticket: Annotated[Ints, CELLS + 1]
    running_sum: Annotated[Floats, CELLS + 2]  # of the weights


_LOTS = 1 << 30


@tiny
def chance(lottery: Lottery, share: float) -> bool:
    return random_below(lottery, _LOTS) < share * _LOTS


@tiny
def enter(lottery: Lottery, choice: int, weight: float) -> None:
    """Put in a choice, most often a cell."""
    lottery.ticket[lottery.tickets] = choice
    lottery.running_sum[lottery.tickets + 1] = lottery.running_sum[lottery.tickets] + weight
    lottery.tickets += (weight > 0) & (lottery.tickets < CELLS)


@inner
def winner(lottery: Lottery) -> int:
    """Draw by weight, and empty the lottery. OUTSIDE if it was empty."""
    tickets, lottery.tickets = lottery.tickets, 0
    lot = random_below(lottery, _LOTS) / _LOTS * lottery.running_sum[tickets]
    for ticket in range(tickets):
        if lot < lottery.running_sum[ticket + 1]:
            return lottery.ticket[ticket]
    return OUTSIDE
