"""All that a level can decide, in any order: the generator's fast view of the grader's techniques."""

from .board import ANY_ROUNDS, LONG_ROUNDS, SHORT_ROUNDS, UNDECIDED, WALL, Board
from .jit import inner
from .spread import spread
from .trail import decide
from .whatif import sweep

EASY, MEDIUM, HARD, EXPERT, EXTREME = range(5)
_NO_LIMIT = 1 << 62


@inner
def close_at(board: Board, level: int, barred: int) -> None:
    """Go on from the latest decisions and the current claims. The board's answer must be a solution.

    `barred` has a bit set for each pattern that is not to be used.
    Extreme stops short of nested what-ifs. Use `reopen_walls` before going from easy to a higher level.
    """
    for index in range(board.claims):
        cell = board.claimed[index]
        allowed = (level > EASY or board.pattern[cell] < WALL) and not barred >> board.pattern[cell] & 1
        if allowed and board.state[cell] == UNDECIDED:
            decide(board, cell, board.pattern_state[cell], board.pattern[cell])
    spread(board, ANY_ROUNDS, level > EASY)
    if level >= HARD:
        board.quiet = 0
        rounds = SHORT_ROUNDS if level == HARD else LONG_ROUNDS if level == EXPERT else ANY_ROUNDS
        sweep(board, rounds, True, _NO_LIMIT)


@inner
def reopen_walls(board: Board) -> None:
    """Have the next round look again around every wall, where the easy level saw only last exits."""
    board.spread_moves = 0
