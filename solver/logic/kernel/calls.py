"""What Python may call. Each of these is compiled on first use and cached."""

from . import canon, ladder, path, trail, whatif
from .board import ANY_ROUNDS, ASSUMED, CLOSING, PAUSED, UNDECIDED, lay_out, renumber
from .jit import Boxed, entry
from .patterns import find_patterns
from .tally import Tally, tally


@entry
def load(board_box: Boxed, rows: int, columns: int, numbers: Boxed, orders: Boxed) -> int:
    """Start a solve of the canonical form, which has so many rows and columns. The reading order that gives it."""
    board = board_box[0]
    lay_out(board, rows, columns)
    order = canon.choose_order(board, numbers, orders)
    canon.spell_names(board)
    for cell in range(rows * columns):
        renumber(board, cell, board.names[cell] - 1)
    find_patterns(board)
    ladder.start_ladder(board)
    return order


@entry
def place_marks(board_box: Boxed, states: Boxed) -> None:
    """Copy a player's position, which must be part of a solution."""
    board = board_box[0]
    for cell in range(board.cells):
        if states[cell] != UNDECIDED:
            trail.decide(board, cell, states[cell], ASSUMED)


@entry
def climb_ladder(board: Boxed, max_steps: int, work: int) -> int:
    return ladder.climb_ladder(board[0], max_steps, board[0].work + work)


@entry
def impose(board_box: Boxed, cell: int, state: int, technique: int) -> bool:
    board = board_box[0]
    board.best_cell, board.best_state, board.cursor, board.open = cell, state, 0, 1
    return ladder.take_step(board, technique)


@entry
def close(board_box: Boxed) -> int:
    """The closing step: whiten the leftover cells that close a wall. How many cells stay free."""
    board = board_box[0]
    for cell in range(board.cells):
        if board.state[cell] == UNDECIDED and trail.closes_wall(board, cell):
            trail.whiten(board, cell, CLOSING, cell)
    return board.cells - board.decided


@entry
def sum_up(board: Boxed) -> Tally:
    return tally(board[0])


@entry
def follow_path(board_box: Boxed, afresh: bool, work: int) -> int:
    """Take ideas until there are no more; or PAUSED after so much work, to be called again."""
    board = board_box[0]
    if afresh:
        trail.undo(board, 0)
        board.ideas = 0
        path.open_path(board)
    status, limit = PAUSED, board.work + work
    while status == PAUSED and board.work <= limit:
        status = path.take_idea(board, ANY_ROUNDS)
    return status


@entry
def assume(board: Boxed, cell: int, state: int, max_rounds: int) -> int:
    return whatif.assume(board[0], cell, state, max_rounds)


@entry
def sweep(board: Boxed, max_rounds: int, afresh: bool, work: int) -> int:
    if afresh:
        board[0].quiet = 0
    return whatif.sweep(board[0], max_rounds, False, board[0].work + work)


@entry
def undo(board: Boxed, mark: int) -> None:
    trail.undo(board[0], mark)
