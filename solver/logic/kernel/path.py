"""The path of a sharp solver: routine until it stalls, then the most rewarding of the easiest ideas, and so on.

routine  what the easy techniques give
opening  the cells that routine shades from the empty grid
idea     a wall or a what-if that leads to some shading
run      the cells that one idea shades, with the routine after it
"""

from .board import (
    ANY_ROUNDS,
    ASSUMED,
    BROKEN,
    LONG_ROUNDS,
    NO_WALL,
    OUTSIDE,
    PAUSED,
    SHADED,
    SHORT_ROUNDS,
    SOLVED,
    STALLED,
    UNDECIDED,
    WALL,
    WHITE,
    Board,
    has_twin,
    is_live,
    open_twins,
)
from .jit import inner
from .spread import spread
from .trail import closes_wall, decide, undo
from .whatif import try_out


@inner
def open_path(board: Board) -> bool:
    """Play all the routine that the position and the current claims give. False if a rule breaks."""
    board.live = board.spread_whites = 0
    for cell in range(board.cells):
        board.live_cells[board.live] = cell
        board.live += has_twin(board, cell)
    for index in range(board.claims):
        cell = board.claimed[index]
        if board.pattern[cell] >= WALL or board.state[cell] != UNDECIDED:
            continue
        if not decide(board, cell, board.pattern_state[cell], board.pattern[cell]):
            return False
    intact = not spread(board, ANY_ROUNDS, False)
    if not board.ideas:
        board.opening = board.shaded
    return intact


@inner
def take_idea(board: Board, max_rounds: int) -> int:
    """Take one idea and log it. PAUSED if that was done; else SOLVED, STALLED or BROKEN."""
    board.best_cell, board.best_run = OUTSIDE, 0
    _weigh_walls(board)
    if not board.live:
        return SOLVED
    rounds = 0
    while board.best_cell == OUTSIDE and rounds < max_rounds:
        rounds = rounds + 1 if rounds < SHORT_ROUNDS else LONG_ROUNDS if rounds < LONG_ROUNDS else max_rounds
        _weigh_what_ifs(board, rounds)
    if board.best_cell == OUTSIDE:
        return STALLED
    idea, before = board.ideas, board.shaded
    board.idea_start[idea], board.idea_rounds[idea] = board.decided, rounds
    intact = play(board, board.best_cell, board.best_state)
    board.idea_run[idea], board.ideas = board.shaded - before, idea + 1
    return PAUSED if intact else BROKEN


@inner
def play(board: Board, cell: int, state: int) -> bool:
    """Decide a cell, and go on by routine. False if a rule breaks."""
    return decide(board, cell, state, ASSUMED) and not spread(board, ANY_ROUNDS, False)


@inner
def _weigh(board: Board, cell: int, state: int) -> None:
    """Keep a conclusion if its run is the longest so far. One that breaks a rule beats all."""
    mark, before = board.decided, board.shaded
    run = board.shaded - before if play(board, cell, state) else board.cells
    undo(board, mark)
    if run > board.best_run:
        board.best_cell, board.best_state, board.best_run = cell, state, run


@inner
def _weigh_walls(board: Board) -> None:
    """This also drops the cells that are no longer live."""
    live = 0
    for index in range(board.live):
        cell = board.live_cells[index]
        if board.state[cell] == UNDECIDED and open_twins(board, cell):
            board.live_cells[live] = cell
            live += 1
            if closes_wall(board, cell):
                _weigh(board, cell, WHITE)
    board.work += board.live
    board.live = live


@inner
def _weigh_what_ifs(board: Board, rounds: int) -> None:
    """Two kinds of assumption need no trial.

    Shading a cell that meets no wall whitens only its neighbours in the first round, and if two of those were
    twins, it would be a sandwich; and only a live neighbour leads to a second round. Keeping a cell that has one twin
    left is the same as shading that twin.
    """
    for index in range(board.live):
        cell = board.live_cells[index]
        leads_on = walls_met(board, cell) or (rounds > 1 and _has_live_side(board, cell))
        if leads_on and board.answer[cell] != SHADED and try_out(board, cell, SHADED, rounds):
            _weigh(board, cell, WHITE)
        elif open_twins(board, cell) > 1 and board.answer[cell] != WHITE and try_out(board, cell, WHITE, rounds):
            _weigh(board, cell, SHADED)


@inner
def _has_live_side(board: Board, cell: int) -> bool:
    for index in range(4):
        side = board.sides[cell, index]
        if board.state[side] == UNDECIDED and is_live(board, side):
            return True
    return False


@inner
def walls_met(board: Board, cell: int) -> int:
    """At how many corners `cell` meets a wall or the border."""
    count = 0
    for index in range(4):
        count += board.wall[board.corners[cell, index]] != NO_WALL
    return count
