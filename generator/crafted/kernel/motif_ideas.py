"""Putting the motif to work: finding the cells that its twins prove white, and leading on from those."""

from ....solver.logic.kernel.board import BLANK, NOTHING, OUTSIDE, Board
from ....solver.logic.kernel.jit import inner
from .links import give_twin
from .lottery import enter, winner
from .prospects import closeness, refuting_copy
from .sketch import AT_WORK, SURE, Sketch

_ALREADY_AT_WORK = 0.24  # the weight of such a copy


@inner
def lay_motif_idea(board: Board, sketch: Sketch) -> bool:
    """Give a twin to a cell that cannot be shaded because of a copy, at best of one that is not yet at work."""
    for index in range(sketch.front.count):
        cell = sketch.front.cells[index]
        if board.number[cell] == BLANK and sketch.setter.leaning[cell] < SURE and board.pattern[cell] == NOTHING:
            copy = refuting_copy(board, sketch, cell)
            if copy:
                weight = _ALREADY_AT_WORK if sketch.kept.copy_state[copy] == AT_WORK else 1.0
                enter(sketch.lottery, cell, weight * closeness(board, sketch, cell))
    suspect = winner(sketch.lottery)
    return suspect != OUTSIDE and give_twin(board, sketch, suspect)
