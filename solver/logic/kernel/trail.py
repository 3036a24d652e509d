"""Deciding cells and taking decisions back. Every decision is checked against the three rules at once.

With no shaded cells side by side, the whites are connected exactly when no wall closes a loop. Each shaded
cell names its wall directly; when walls meet, the smaller ones are renamed, and the log of those moves
serves both to undo them and to find the cells that may have come to close a loop.
"""

from .board import (
    CLOSED_WALL,
    INTACT,
    NO_WALL,
    OUTSIDE,
    SHADED,
    SHADED_NEIGHBOURS,
    UNDECIDED,
    WHITE,
    WHITE_TWINS,
    Board,
    twin_in_state,
)
from .jit import inner, tiny


@inner
def decide(board: Board, cell: int, state: int, reason: int) -> bool:
    """Decide an undecided cell. False if that breaks a rule; the cell is on the trail either way."""
    if state == WHITE:
        return whiten(board, cell, reason, OUTSIDE)
    return shade(board, cell, reason, OUTSIDE)


@tiny
def whiten(board: Board, cell: int, reason: int, cause: int) -> bool:
    _record(board, cell, WHITE, reason, cause)
    twin = twin_in_state(board, cell, WHITE)
    return twin == OUTSIDE or _break(board, WHITE_TWINS, twin, cell)


@inner
def shade(board: Board, cell: int, reason: int, cause: int) -> bool:
    _record(board, cell, SHADED, reason, cause)
    board.shaded += 1
    for index in range(4):
        if board.state[board.sides[cell, index]] == SHADED:
            return _break(board, SHADED_NEIGHBOURS, board.sides[cell, index], cell)
    if closes_wall(board, cell):
        return _break(board, CLOSED_WALL, cell, cell)
    _join_walls(board, cell)
    return True


@tiny
def closes_wall(board: Board, cell: int) -> bool:
    """Whether one wall meets `cell` at two corners, so that shading it would close a loop."""
    a, b = board.wall[board.corners[cell, 0]], board.wall[board.corners[cell, 1]]
    c, d = board.wall[board.corners[cell, 2]], board.wall[board.corners[cell, 3]]
    return (
        ((a != NO_WALL) & ((a == b) | (a == c) | (a == d)))
        | ((b != NO_WALL) & ((b == c) | (b == d)))
        | ((c != NO_WALL) & (c == d))
    )


@inner
def undo(board: Board, mark: int) -> None:
    """Take back all but the first `mark` decisions."""
    if mark >= board.decided:
        return
    moves = board.moves_before[mark]
    for index in range(board.moves - 1, moves - 1, -1):
        cell = board.moved[index, 0]
        board.wall_size[board.wall[cell]] -= 1
        board.wall[cell] = board.moved[index, 1]
    for index in range(mark, board.decided):
        cell = board.trail[index]
        board.shaded -= board.state[cell] == SHADED
        board.state[cell] = UNDECIDED
    board.work += board.decided - mark
    board.decided, board.moves, board.broken = mark, moves, INTACT
    board.spread_whites = min(board.spread_whites, mark)
    board.spread_moves = min(board.spread_moves, moves)


@tiny
def _record(board: Board, cell: int, state: int, reason: int, cause: int) -> None:
    place = board.decided
    board.state[cell] = state
    board.reason[cell], board.cause[cell] = reason, cause
    board.trail[place], board.moves_before[place] = cell, board.moves
    board.decided = place + 1


@tiny
def _break(board: Board, rule: int, one: int, other: int) -> bool:
    board.broken = rule
    board.broken_at[0], board.broken_at[1] = one, other
    return False


@inner
def _join_walls(board: Board, cell: int) -> None:
    largest = cell
    board.wall_size[cell] = 0
    for index in range(4):
        wall = board.wall[board.corners[cell, index]]
        if wall != NO_WALL and board.wall_size[wall] > board.wall_size[largest]:
            largest = wall
    head = board.moves
    _move(board, cell, largest)
    while head < board.moves:
        for index in range(4):
            other = board.corners[board.moved[head, 0], index]
            if board.wall[other] != NO_WALL and board.wall[other] != largest:
                _move(board, other, largest)
        head += 1


@tiny
def _move(board: Board, cell: int, wall: int) -> None:
    board.moved[board.moves, 0], board.moved[board.moves, 1] = cell, board.wall[cell]
    board.moves += 1
    board.wall[cell] = wall
    board.wall_size[wall] += 1
