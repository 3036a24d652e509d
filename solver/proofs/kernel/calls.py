"""What Python may call. Each of these is compiled on first use and cached."""

from ...logic.kernel.jit import Boxed, entry
from ...logic.kernel.path import open_path
from ...logic.kernel.trail import undo
from . import escape, offers, refute, walk
from .mind import MOST_SETS


@entry
def learn_answer(board: Boxed, mind: Boxed) -> None:
    escape.learn_answer(board[0], mind[0])


@entry
def prove(board: Boxed, mind: Boxed, cell: int, most: int) -> int:
    return refute.prove(board[0], mind[0], cell, most)


@entry
def solve(board_box: Boxed, mind_box: Boxed, afresh: bool, work: int) -> int:
    """Solve from the empty grid by ever larger proofs; or PAUSED after so much work, to be called again."""
    board, mind = board_box[0], mind_box[0]
    if afresh:
        undo(board, 0)
        open_path(board)
        offers.start_look(board, mind)
        mind.quiet = 0
    return offers.solve_within(board, mind, MOST_SETS, board.work + work)


@entry
def walk_on(board: Boxed, mind: Boxed, log: walk.Log, max_steps: int, afresh: bool, work: int) -> int:
    return walk.walk(board[0], mind[0], log, not afresh, max_steps, board[0].work + work)
