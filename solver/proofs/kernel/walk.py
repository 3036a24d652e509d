"""The solve as it is told: the ladder up to the medium patterns, and where that gives out, the nearest smallest proof.

One argument is one step. So a step decides one cell, unless it rests on a single set of two: the two cases of that
set are one argument, and decide all that they can.
"""

import numpy as np
from numpy.typing import NDArray

from ...logic.kernel.board import (
    NESTED_WHAT_IF,
    NOTHING,
    OUTSIDE,
    PAUSED,
    SHADED,
    SOLVED,
    STALLED,
    Board,
    distance,
)
from ...logic.kernel.jit import inner
from ...logic.kernel.ladder import follow_up, survey, take_step
from ...logic.kernel.trail import decide
from ...logic.kernel.whatif import kind_of_what_if
from .mind import MOST_SETS, Mind, forget, suppose
from .offers import look, start_look
from .refute import prove, settle, settle_all

Log = NDArray[np.int32]  # a row for each step: its count of sets; the size and the gap of the first; then their names

_NESTED = MOST_SETS + 2  # in place of a number of rounds: each round but the first settles a set
_NOBODY = -1


@inner
def walk(board: Board, mind: Mind, log: Log, is_looking: bool, max_steps: int, work_limit: int) -> int:
    """Take steps until SOLVED, or STALLED above MOST_SETS; or PAUSED at either limit, to go on with `is_looking`."""
    while board.steps < max_steps:
        if not is_looking:
            technique = survey(board)
            if not board.live:
                return SOLVED
            if technique != NOTHING:
                take_step(board, technique)
                continue
            start_look(board, mind)
            mind.size = 1  # the ladder found no wall
        if not look(board, mind, MOST_SETS, work_limit):
            return PAUSED
        if not mind.offers:
            return STALLED
        _take_nearest(board, mind, log)
        is_looking = False
    return PAUSED


@inner
def _take_nearest(board: Board, mind: Mind, log: Log) -> None:
    step, start = board.steps, board.decided
    last = board.trail[board.step_start[step - 1]] if step else 0
    nearest = mind.offered[0]
    for index in range(mind.offers):
        if distance(board, mind.offered[index], last) < distance(board, nearest, last):
            nearest = mind.offered[index]
    log[step, 0] = prove(board, mind, nearest, mind.size)
    log[step, 1], log[step, 2] = mind.member_count[0], distance(board, mind.members[0, 0], mind.members[0, 1])
    for level in range(mind.size):
        log[step, 3 + level] = mind.held[level]
    board.step_start[step], board.step_open[step], board.step_live[step] = start, mind.offers, board.live
    rounds = _keep_proved(board, mind, last)
    technique = board.step_technique[step] = NESTED_WHAT_IF if rounds == _NESTED else kind_of_what_if(rounds)
    for index in range(mind.offers if mind.size == 1 and mind.member_count[0] == 2 else 1):
        decide(board, mind.offered[index], board.answer[mind.offered[index]], technique)
    follow_up(board, start)
    board.steps += 1


@inner
def _keep_proved(board: Board, mind: Mind, last: int) -> int:
    """Keep the offers that the held sets prove. The nearest of the fewest rounds comes first. Its rounds."""
    count, best = 0, (_NESTED + 1, 0, 0)
    for index in range(mind.offers):
        cell = mind.offered[index]
        rank = _rounds_against(board, mind, cell), distance(board, cell, last), cell
        if rank[0]:
            mind.offered[count] = cell
            if rank < best:
                best, mind.offered[count], mind.offered[0] = rank, mind.offered[0], cell
            count += 1
    mind.offers = count
    return best[0]


@inner
def _rounds_against(board: Board, mind: Mind, cell: int) -> int:
    """In how many rounds the held sets alone refute a cell's wrong state; 0 if they do not refute it at all."""
    if board.answer[cell] == SHADED:
        mind.kept_white = cell
    else:
        suppose(board, mind, cell)
    mark = mind.supposed
    is_proved = not settle_all(board, mind, mind.size)
    forget(board, mind, mark)
    rounds = _play_rounds(board, mind) if is_proved else 0
    forget(board, mind, 0)
    mind.kept_white = OUTSIDE
    return rounds


@inner
def _play_rounds(board: Board, mind: Mind) -> int:
    for level in range(mind.size):
        mind.kept[level] = _NOBODY
        for index in range(mind.member_count[level]):
            if mind.members[level, index] == mind.kept_white:
                mind.kept[level] = index
    for played in range(1, _NESTED):
        for level in range(mind.size):
            if mind.kept[level] != _NOBODY and not settle(board, mind, level, mind.kept[level]):
                return played
        for level in range(mind.size):
            if _count_whites(board, mind, level) > 1:
                return played
    return _NESTED


@inner
def _count_whites(board: Board, mind: Mind, level: int) -> int:
    """How many members of a held set cannot be shaded. One of them is left in `kept`."""
    mark, count = mind.supposed, 0
    for index in range(mind.member_count[level]):
        if not suppose(board, mind, mind.members[level, index]):
            mind.kept[level], count = index, count + 1
        forget(board, mind, mark)
    return count
