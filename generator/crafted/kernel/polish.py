"""Polishing a finished sketch: with the answer fixed, give one shaded cell at a time another twin."""

from ....solver.logic.kernel.board import BLANK, BORDER, OUTSIDE, SHADED, WHITE, Board, distance, has_twin, renumber
from ....solver.logic.kernel.jit import inner
from ...chance import random_below
from .following import copy_path
from .links import fresh_name, within_reach
from .lottery import chance, enter, winner
from .measure import UNSOLVED, may_be_within, measure
from .sketch import RUN_CELLS, Sketch

_REACH = 6
_NEAR, _FAR = 6.0, 3.0  # the weights of a twin within two cells, and over its distance
_CROWD = 20.0  # the factor of a twin that may make one, while they are too few
_FROM_THE_RUN = 0.7  # the share of the changes that move a cell of the longest run, while that is too long
_TO_A_GAP = 0.4  # and of those that lay a new idea, while ideas are too few


@inner
def polish(board: Board, sketch: Sketch, work: int) -> float:
    """Measure the twins, then keep the changes that do no harm, for so much work or until the goal is met.

    The flaw that is left. Its figures are the kept path's.
    """
    flaw, limit = UNSOLVED, board.work + work
    cell = white = OUTSIDE
    before = (BLANK, BLANK)
    while True:
        tried = measure(board, sketch) if flaw == UNSOLVED or may_be_within(board, sketch, flaw) else 2 * UNSOLVED
        if tried <= flaw:
            flaw = tried
            copy_path(sketch.tried, sketch.kept)
        else:
            renumber(board, cell, before[0])
            renumber(board, white, before[1])
        cell, white = _choose_twins(board, sketch, limit) if flaw else (OUTSIDE, OUTSIDE)
        if white == OUTSIDE:
            return flaw
        before = (board.number[cell], board.number[white])
        if board.number[white] == BLANK:
            renumber(board, white, fresh_name(sketch))
        renumber(board, cell, board.number[white])


@inner
def _choose_twins(board: Board, sketch: Sketch, limit: int) -> tuple[int, int]:
    """A shaded cell and a white; OUTSIDE for the white once the work has reached its limit."""
    cell, white, lacks, lottery = OUTSIDE, OUTSIDE, sketch.kept.lacks, sketch.lottery
    while white == OUTSIDE and board.work < limit:
        cell = random_below(lottery, board.cells)
        if lacks.longest_run and chance(lottery, _FROM_THE_RUN):
            cell = sketch.kept.long_run[random_below(lottery, min(RUN_CELLS, int(sketch.kept.figures.longest_run)))]
        white = _choose_white(board, sketch, cell, lacks.ideas > lacks.longest_run and chance(lottery, _TO_A_GAP))
    return cell, white


@inner
def _choose_white(board: Board, sketch: Sketch, cell: int, wants_a_gap: bool) -> int:
    """A new twin for a shaded cell whose number is ours; OUTSIDE for any other cell."""
    board.work += 1
    if board.answer[cell] != SHADED or sketch.setter.given[cell] != BLANK:
        return OUTSIDE
    for axis in range(2):
        for white in within_reach(board, axis, cell, _REACH):
            is_new = board.number[white] != board.number[cell] or board.number[white] == BLANK
            is_free = board.answer[white] == WHITE and not (sketch.setter.sealed[white] or sketch.setter.copy[white])
            if is_new and is_free and (not wants_a_gap or _is_unused_gap(board, white)):
                gap = distance(board, white, cell)
                weight = _NEAR if gap <= 2 else _FAR / gap
                if sketch.kept.lacks.crowds > 0 and _would_crowd(board, cell, white, board.twin[white, axis]):
                    weight *= _CROWD
                enter(sketch.lottery, white, weight)
    return winner(sketch.lottery)


@inner
def _is_unused_gap(board: Board, white: int) -> bool:
    """No routine reaches a white with no shaded neighbour, so its twin would take an idea."""
    is_reached = has_twin(board, white)
    for index in range(4):
        is_reached |= board.answer[board.sides[white, index]] == SHADED
    return not is_reached


@inner
def _would_crowd(board: Board, cell: int, white: int, twin: int) -> bool:
    """Three twins of which no two touch, where the white one lies at a wall and so may clash with another."""
    meets_wall = False
    for index in range(4):
        corner = board.corners[white, index]
        meets_wall |= corner == BORDER or board.answer[corner] == SHADED
    gap = min(distance(board, white, twin), distance(board, white, cell), distance(board, twin, cell))
    return meets_wall and gap > 1
