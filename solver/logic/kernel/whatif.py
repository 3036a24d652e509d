"""What-ifs: assume a state for one cell, and play rounds until a rule breaks."""

from .board import (
    ANY_ROUNDS,
    ASSUMED,
    BROKEN,
    DEEP_WHAT_IF,
    LONG_ROUNDS,
    LONG_WHAT_IF,
    PAUSED,
    SHADED,
    SHORT_ROUNDS,
    STALLED,
    UNDECIDED,
    WHAT_IF,
    WHITE,
    Board,
    is_live,
)
from .jit import inner
from .spread import spread
from .trail import decide, undo


@inner
def assume(board: Board, cell: int, state: int, max_rounds: int) -> int:
    """The round in which the assumption breaks a rule, or 0. What followed from it stays on the trail."""
    board.spread_whites, board.spread_moves = board.decided, board.moves
    if not decide(board, cell, state, ASSUMED):
        return 1
    return spread(board, max_rounds, True)


@inner
def try_out(board: Board, cell: int, state: int, max_rounds: int) -> int:
    """Like `assume`, with all of it taken back."""
    mark = board.decided
    rounds = assume(board, cell, state, max_rounds)
    undo(board, mark)
    return rounds


@inner
def kind_of_what_if(rounds: int) -> int:
    if rounds <= SHORT_ROUNDS:
        return WHAT_IF
    return LONG_WHAT_IF if rounds <= LONG_ROUNDS else DEEP_WHAT_IF


@inner
def opposite(state: int) -> int:
    return WHITE + SHADED - state


@inner
def sweep(board: Board, max_rounds: int, use_answer: bool, work_limit: int) -> int:
    """Go round the cells, using every what-if of up to `max_rounds`, until a whole lap finds none.

    The result is STALLED, BROKEN, or PAUSED once `work_limit` is passed; call again to go on. Set `quiet`
    to 0 to start afresh. `use_answer` skips true assumptions, and must be off under a false one.
    """
    while board.quiet < board.cells:
        if board.work > work_limit:
            return PAUSED
        cell = board.cursor = board.cursor + 1 if board.cursor + 1 < board.cells else 0
        board.quiet += 1
        if board.state[cell] != UNDECIDED or not is_live(board, cell):
            continue
        for state in (SHADED, WHITE):
            rounds = 0 if use_answer and board.answer[cell] == state else try_out(board, cell, state, max_rounds)
            if rounds:
                board.quiet = 0
                board.refuted += 1
                if not decide(board, cell, opposite(state), kind_of_what_if(rounds)) or spread(board, ANY_ROUNDS, True):
                    return BROKEN
                break
    return STALLED
