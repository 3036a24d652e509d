"""The techniques that follow from decided cells: `twin`, `neighbour`, `last-exit` and `wall`.

Each returns False as soon as a rule is broken.
"""

from .board import LAST_EXIT, NEIGHBOUR, NO_WALL, OUTSIDE, TWIN, UNDECIDED, WALL, WHITE, Board
from .jit import inner, tiny
from .trail import closes_wall, shade, whiten


@tiny
def shade_twins(board: Board, white: int) -> bool:
    """`twin`: the twins of a white cell are shaded."""
    for axis in range(2):
        twin = board.twin[white, axis]
        while twin != white:
            if board.state[twin] == UNDECIDED and not shade(board, twin, TWIN, white):
                return False
            twin = board.twin[twin, axis]
    return True


@tiny
def whiten_neighbours(board: Board, shaded: int) -> bool:
    """`neighbour`: the cells beside a shaded cell are white."""
    for index in range(4):
        cell = board.sides[shaded, index]
        if board.state[cell] == UNDECIDED and not whiten(board, cell, NEIGHBOUR, shaded):
            return False
    return True


@tiny
def dead_end_beside(board: Board, cell: int) -> int:
    """For a cell that closes a wall, the neighbour whose `last-exit` it is, or OUTSIDE.

    # 5 #      Shading the 3 would make the 5 white, and leave it alone. A last exit always closes a
      3        wall, and that condition rules out the grids that are too small to hold a third cell.
    """
    for index in range(4):
        side = board.sides[cell, index]
        if board.state[side] <= WHITE:
            exits = 0
            for way in range(4):
                exits += board.state[board.sides[side, way]] <= WHITE
            if exits == 1:
                return side
    return OUTSIDE


@inner
def spread(board: Board, max_rounds: int, walls: bool) -> int:
    """Play rounds from the latest decisions. The round in which a rule breaks, or 0 if none does.

    Without `walls`, only last exits are whitened for the sake of connectivity.
    """
    for played in range(1, max_rounds + 1):
        if not (_shade_new_twins(board) and _whiten_around_new_walls(board, walls)):
            return played
        if board.spread_whites == board.decided:
            break
    return 0


@tiny
def _shade_new_twins(board: Board) -> bool:
    for index in range(board.spread_whites, board.decided):
        cell = board.trail[index]
        if board.state[cell] == WHITE and not shade_twins(board, cell):
            return False
    board.spread_whites = board.decided
    return True


@inner
def _whiten_around_new_walls(board: Board, walls: bool) -> bool:
    first, board.spread_moves = board.spread_moves, board.moves
    for index in range(first, board.moves):
        if board.moved[index, 1] == NO_WALL and not whiten_neighbours(board, board.moved[index, 0]):
            return False
    for index in range(first, board.moves):
        for corner in range(4):
            cell = board.corners[board.moved[index, 0], corner]
            if board.state[cell] != UNDECIDED or not closes_wall(board, cell):
                continue
            dead_end = OUTSIDE if walls else dead_end_beside(board, cell)
            if (walls or dead_end != OUTSIDE) and not whiten(board, cell, WALL if walls else LAST_EXIT, dead_end):
                return False
    return True
