"""Laying a pattern whole. False if it found no place."""

from ....solver.logic.kernel.board import BLANK, OUTSIDE, UNDECIDED, Board, shifted
from ....solver.logic.kernel.jit import inner
from ...chance import random_below
from .links import give_twin, link
from .lottery import enter, winner
from .patterns import ACROSS, ANCHORS, ANYWHERE, CORNER, DOWN, LETTERS, PROVED_WHITE, STARTS
from .prospects import closeness
from .sketch import Sketch


@inner
def lay_pattern(board: Board, sketch: Sketch, pattern: int, near: bool) -> bool:
    """At a random place, turned at random."""
    axis = random_below(sketch.lottery, 2)
    forward, inward = 2 * random_below(sketch.lottery, 2) - 1, 2 * random_below(sketch.lottery, 2) - 1
    origin, white = _origin(board, sketch, ANCHORS[pattern], axis, forward, inward, near), OUTSIDE
    if origin == OUTSIDE:
        return False
    for mark in range(STARTS[pattern], STARTS[pattern + 1]):
        cell = shifted(board, axis, origin, ACROSS[mark] * forward, DOWN[mark] * inward)
        if board.state[cell] != UNDECIDED or board.number[cell] != BLANK:
            return False
        white = cell if LETTERS[mark] == PROVED_WHITE else white
        for earlier in range(STARTS[pattern], mark):
            if LETTERS[earlier] == LETTERS[mark]:
                twin = shifted(board, axis, origin, ACROSS[earlier] * forward, DOWN[earlier] * inward)
                link(board, sketch, twin, cell)
    return white == OUTSIDE or give_twin(board, sketch, white)


@inner
def _origin(board: Board, sketch: Sketch, anchor: int, axis: int, forward: int, inward: int, near: bool) -> int:
    if anchor == ANYWHERE:
        for index in range(sketch.front.count if near else board.cells):
            cell = sketch.front.cells[index] if near else index
            if board.state[cell] == UNDECIDED and board.number[cell] == BLANK:
                enter(sketch.lottery, cell, closeness(board, sketch, cell) if near else 1.0)
        return winner(sketch.lottery)
    length, depth = (board.rows, board.columns) if axis else (board.columns, board.rows)
    along = (length - 1) * (forward < 0) if anchor == CORNER else random_below(sketch.lottery, length)
    return shifted(board, axis, 0, along, (depth - 1) * (inward < 0))
