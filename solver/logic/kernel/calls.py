"""What Python may call. Each of these is compiled on first use and cached."""

import numpy as np
from numpy.typing import NDArray

from . import ladder, trail, whatif
from .board import ASSUMED, CLOSING, UNDECIDED, Board, lay_out, renumber
from .jit import entry
from .patterns import find_patterns


@entry
def load(board: Board, rows: int, columns: int, names: NDArray[np.int64]) -> None:
    """Start a solve of canonical cells, in which 0 is a blank."""
    lay_out(board, rows, columns)
    for cell in range(rows * columns):
        renumber(board, cell, names[cell] - 1)
    find_patterns(board)
    ladder.start_ladder(board)


@entry
def place_marks(board: Board, states: NDArray[np.int64]) -> None:
    """Copy a player's position, which must be part of a solution."""
    for cell in range(board.cells):
        if states[cell] != UNDECIDED:
            trail.decide(board, cell, states[cell], ASSUMED)


@entry
def climb_ladder(board: Board, max_steps: int, work_limit: int) -> int:
    return ladder.climb_ladder(board, max_steps, work_limit)


@entry
def impose(board: Board, cell: int, state: int, technique: int) -> None:
    """Take a step that was found outside the ladder, and that agrees with the known solution."""
    board.best_cell, board.best_state, board.cursor = cell, state, 0
    ladder.take_step(board, technique)


@entry
def close(board: Board) -> int:
    """The closing step: whiten the leftover cells that close a wall. How many cells stay free."""
    for cell in range(board.cells):
        if board.state[cell] == UNDECIDED and trail.closes_wall(board, cell):
            trail.whiten(board, cell, CLOSING, cell)
    return board.cells - board.decided


@entry
def assume(board: Board, cell: int, state: int, max_rounds: int) -> int:
    return whatif.assume(board, cell, state, max_rounds)


@entry
def sweep(board: Board, max_rounds: int, work_limit: int) -> int:
    return whatif.sweep(board, max_rounds, False, work_limit)


@entry
def undo(board: Board, mark: int) -> None:
    trail.undo(board, mark)
