"""The grader's solve: one step at a time, always the easiest, each written to the log."""

from .board import (
    ANY_ROUNDS,
    BROKEN,
    LAST_EXIT,
    LONG_ROUNDS,
    NEIGHBOUR,
    NOTHING,
    OUTSIDE,
    PAUSED,
    SHADED,
    SHORT_ROUNDS,
    SOLVED,
    STALLED,
    TWIN,
    UNDECIDED,
    WALL,
    WHITE,
    Board,
    distance,
    is_live,
    twin_in_state,
)
from .jit import inner, tiny
from .spread import dead_end_beside, shade_twins, whiten_neighbours
from .trail import closes_wall, decide, undo, whiten
from .whatif import assume, kind_of_what_if, opposite


@inner
def start_ladder(board: Board) -> None:
    board.live = board.cells
    for cell in range(board.cells):
        board.live_cells[cell] = cell
    for technique in range(board.counts.shape[0]):
        board.counts[technique] = 0


@inner
def climb_ladder(board: Board, max_steps: int, work_limit: int) -> int:
    """Take steps until SOLVED, BROKEN or STALLED, or PAUSED at either limit; call again to go on."""
    while board.steps < max_steps and board.work <= work_limit:
        technique = NOTHING if board.cursor else survey(board)
        if not board.live:
            return SOLVED
        if technique == NOTHING:
            if not _survey_what_ifs(board, work_limit):
                return PAUSED
            if board.best_cell == OUTSIDE:
                return STALLED
            technique = kind_of_what_if(board.best_rounds)
        if not take_step(board, technique):
            return BROKEN
    return PAUSED


@inner
def survey(board: Board) -> int:
    """The easiest technique short of a what-if, or NOTHING. Of its cells, the nearest to the last step wins."""
    last = board.trail[board.step_start[board.steps - 1]] if board.steps else 0
    best, nearest = NOTHING, 0
    live = easy = medium = 0
    for index in range(board.live):
        cell = board.live_cells[index]
        kinds = _states_of_twins(board, cell) if board.state[cell] == UNDECIDED else 0
        if not kinds & ~(1 << SHADED):
            continue
        board.live_cells[live] = cell
        live += 1
        technique = TWIN if kinds >> WHITE & 1 else _easiest_for(board, cell)
        if technique == NOTHING:
            continue
        easy += technique < WALL
        medium += technique >= WALL
        away = distance(board, cell, last)
        if technique < best or (technique == best and away < nearest):
            best, nearest, board.best_cell = technique, away, cell
    board.work += board.live
    board.live, board.open = live, easy or medium
    return best


@tiny
def _states_of_twins(board: Board, cell: int) -> int:
    """A bit for each state that a twin has. Most rings are of one or two, and those take no branch."""
    kinds = 0
    for axis in range(2):
        twin = board.twin[cell, axis]
        kinds |= (twin != cell) << board.state[twin]
        twin = board.twin[twin, axis]
        while twin != cell:
            kinds |= 1 << board.state[twin]
            twin = board.twin[twin, axis]
    return kinds


@tiny
def _easiest_for(board: Board, cell: int) -> int:
    if board.pattern[cell] > WALL and closes_wall(board, cell):
        return WALL if dead_end_beside(board, cell) == OUTSIDE else LAST_EXIT
    return board.pattern[cell]


@inner
def _survey_what_ifs(board: Board, work_limit: int) -> bool:
    """Find the what-if of fewest rounds, then of fewest cells. False if paused before the end."""
    if not board.cursor:
        board.best_cell, board.best_rounds, board.open = OUTSIDE, ANY_ROUNDS, 0
    while board.cursor < board.live:
        cell = board.live_cells[board.cursor]
        for state in (SHADED, WHITE):
            if board.answer[cell] != state:
                _weigh_what_if(board, cell, state)
        board.cursor += 1
        if board.work > work_limit:
            return False
    board.cursor = 0
    return True


@inner
def _weigh_what_if(board: Board, cell: int, state: int) -> None:
    best, mark = board.best_rounds, board.decided
    limit = SHORT_ROUNDS if best <= SHORT_ROUNDS else LONG_ROUNDS if best <= LONG_ROUNDS else ANY_ROUNDS
    rounds = assume(board, cell, state, limit)
    length = board.decided - mark
    undo(board, mark)
    if not rounds:
        return
    board.open = board.open + 1 if kind_of_what_if(rounds) == kind_of_what_if(best) else 1
    if rounds < best or (rounds == best and length < board.best_length):
        board.best_cell, board.best_state = cell, opposite(state)
        board.best_rounds, board.best_length = rounds, length


@inner
def take_step(board: Board, technique: int) -> bool:
    """Use `technique` on the best cell, with its obvious consequences. False if a rule breaks."""
    start, row = board.decided, board.steps
    board.step_start[row], board.step_technique[row] = start, technique
    board.step_open[row], board.step_live[row] = board.open, board.live
    board.steps += 1
    board.counts[technique] += 1
    return _conclude(board, board.best_cell, technique) and follow_up(board, start)


@inner
def _conclude(board: Board, cell: int, technique: int) -> bool:
    if technique == NEIGHBOUR:
        return whiten_neighbours(board, cell)
    if technique == TWIN:
        return shade_twins(board, twin_in_state(board, cell, WHITE))
    if technique in (LAST_EXIT, WALL):
        return whiten(board, cell, technique, dead_end_beside(board, cell))
    if technique != board.pattern[cell]:
        return decide(board, cell, board.best_state, technique)
    for index in range(board.claims):
        other = board.claimed[index]
        if board.state[other] != UNDECIDED or not _same_claim(board, cell, other):
            continue
        if not decide(board, other, board.pattern_state[other], technique):
            return False
    return True


@inner
def _same_claim(board: Board, one: int, other: int) -> bool:
    same = board.pattern[one] == board.pattern[other]
    for index in range(4):
        same &= board.pattern_cells[one, index] == board.pattern_cells[other, index]
    return same


@inner
def follow_up(board: Board, start: int) -> bool:
    """Shade the twins of a step's whites, then whiten the neighbours of all that it shaded."""
    for index in range(start, board.decided):
        cell, before = board.trail[index], board.decided
        if board.state[cell] == WHITE and not shade_twins(board, cell):
            return False
        board.counts[TWIN] += board.decided > before
    for index in range(start, board.decided):
        cell, before = board.trail[index], board.decided
        if board.state[cell] == SHADED and not whiten_neighbours(board, cell):
            return False
        useful = False
        for later in range(before, board.decided):
            useful |= is_live(board, board.trail[later])
        board.counts[NEIGHBOUR] += useful
    return True
