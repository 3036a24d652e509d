"""Following the path through the twins laid so far: routine, then the most rewarding of the smallest proofs, and so on.

Later twins can open a short cut to earlier cells. Following the path again from the empty grid sees that at once.
"""

from ....solver.logic.kernel.board import (
    ANY_ROUNDS,
    INTACT,
    OUTSIDE,
    SHADED,
    UNDECIDED,
    WHITE,
    Board,
    distance,
    has_twin,
    is_live,
    twin_in_state,
)
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.path import open_path
from ....solver.logic.kernel.trail import closes_wall, decide, undo
from ....solver.logic.kernel.whatif import assume, opposite
from ....solver.proofs.kernel.escape import learn_answer
from ....solver.proofs.kernel.mind import MOST_SETS
from .figures import FIGURE_COUNT
from .sketch import IS_UNNAMED, NO_IDEAS, ROUNDS, RUN_CELLS, SIZE, STALLS, START, Path, Sketch
from .steps import has_pattern, stalls_level_below, take, take_smallest, widen_scope
from .tally import tally

_SHORT_CUT_REACH = 4  # new twins rarely help to prove a cell that is further away, but for a climax
_FRONT_ROOM = 40  # the least room in the front, in cells
_GUESSES = 200  # twins that take more to settle are not worth keeping


@inner
def find_answer(board: Board, sketch: Sketch) -> bool:
    """Play the routine of the new twins, and find a shading that settles them all, for the prover. False if none does.

    It binds nothing: the next move may lead to another.
    """
    for index in range(sketch.links.move_start[sketch.links.moves], sketch.links.count):
        cell = sketch.links.cells[index]
        if board.state[cell] == WHITE and twin_in_state(board, cell, WHITE) != OUTSIDE:
            return False
    if not open_path(board):
        return False
    widen_scope(board, sketch)
    mark, found = board.decided, _guess_the_rest(board, sketch)
    for cell in range(board.cells if found else 0):
        board.answer[cell] = max(board.state[cell], WHITE)
    undo(board, mark)
    if found:
        learn_answer(board, sketch.mind)
    return found


@inner
def _guess_the_rest(board: Board, sketch: Sketch) -> bool:
    """Depth first, from the last answer."""
    marks, depth, index, is_retry = sketch.guesses, 0, 0, False
    for _ in range(_GUESSES + board.live):
        while index < board.live and board.state[board.live_cells[index]] != UNDECIDED:
            index += 1
        if index == board.live:
            return True
        cell = board.live_cells[index]
        marks[depth], depth = board.decided, depth + (not is_retry)
        state = max(board.answer[cell], WHITE)
        is_retry = assume(board, cell, opposite(state) if is_retry else state, ANY_ROUNDS) > 0
        if is_retry:
            if not depth:
                return False
            depth, index = depth - 1, 0
            undo(board, marks[depth])
    return False


@inner
def follow_on(board: Board, sketch: Sketch) -> None:
    """Go on from the position until the path ends, and sum it up."""
    most = MOST_SETS if sketch.is_finished else sketch.plan.most_sets
    while sketch.plan.most_sets != NO_IDEAS:
        widen_scope(board, sketch)
        if not take_smallest(board, sketch, most):
            break
    tally(board, sketch, sketch.tried)


@inner
def retrace(board: Board, sketch: Sketch, steps: int) -> bool:
    """From the empty grid, take so many steps of the kept path again, after any smaller ones that the new twins allow.

    To search afresh for all of them would make the time grow with the cube of the cells. False if a climax is lost.
    """
    kept, tried = sketch.kept, sketch.tried
    undo(board, 0)
    open_path(board)
    tried.steps = 0
    _narrow_scope(board, sketch)
    for step in range(steps):
        cell, size = sketch.position.trail[kept.log[step, START]], kept.log[step, SIZE]
        is_climax = kept.log[step, STALLS] and sketch.plan.rounds_below > 0
        if size > 1:
            _take_short_cuts(board, sketch, cell, size - 1, is_climax or size > 2)
        is_needed = board.state[cell] == UNDECIDED and is_live(board, cell)
        is_lost = is_climax and not (is_needed and stalls_level_below(board, sketch, kept.log[step, ROUNDS]))
        if is_lost and sketch.plan.is_strict:
            return False
        if is_needed:
            _copy_step(kept, step, tried, tried.steps)
            tried.log[tried.steps, STALLS] &= not is_lost
            tried.log[tried.steps, IS_UNNAMED] = size != 2 or not has_pattern(board)
            take(board, sketch, cell)
    return True


@inner
def _take_short_cuts(board: Board, sketch: Sketch, cell: int, most: int, is_wide: bool) -> None:
    """A short cut is first sought near the latest move, but may lead anywhere."""
    while board.state[cell] == UNDECIDED:
        if is_wide:
            widen_scope(board, sketch)
        if not take_smallest(board, sketch, most):
            break
        is_wide = True
    if is_wide:
        _narrow_scope(board, sketch)


@inner
def _narrow_scope(board: Board, sketch: Sketch) -> None:
    links, scope = sketch.links, sketch.scope
    scope.count = 0
    for index in range(board.live):
        cell = scope.cells[scope.count] = board.live_cells[index]
        is_near = False
        for link in range(links.move_start[links.moves], links.count):
            is_near |= distance(board, cell, links.cells[link]) <= _SHORT_CUT_REACH
        scope.count += is_near


@tiny
def _copy_step(source: Path, step: int, target: Path, row: int) -> None:
    for column in range(source.log.shape[1]):
        target.log[row, column] = source.log[step, column]


@inner
def copy_path(source: Path, target: Path) -> None:
    target.steps, target.used, target.flaw = source.steps, source.used, source.flaw
    for index in range(FIGURE_COUNT):
        target.figures.all[index], target.lacks.all[index] = source.figures.all[index], source.lacks.all[index]
    for index in range(RUN_CELLS):
        target.long_run[index] = source.long_run[index]
    for copy in range(int(source.figures.copies) + 1):
        target.copy_state[copy] = source.copy_state[copy]
    for step in range(source.steps):
        _copy_step(source, step, target, step)


@inner
def keep(board: Board, sketch: Sketch) -> None:
    """Make the path that was just followed the one to build on."""
    kept, position, steps = sketch.kept, sketch.position, 0
    copy_path(sketch.tried, kept)
    position.decided = board.decided
    for cell in range(board.cells):
        position.after_step[cell] = board.cells
    for index in range(board.decided):
        cell = board.trail[index]
        steps += steps < kept.steps and kept.log[steps, START] == index
        position.trail[index], position.state[index] = cell, board.state[cell]
        position.reason[index], position.after_step[cell] = board.reason[cell], steps
        if board.state[cell] == SHADED:
            sketch.front.centre = cell
    if sketch.struggle.target != OUTSIDE and not sketch.struggle.is_stale:
        sketch.front.centre = sketch.struggle.target
    radius = 3  # at least 2, for it to grow
    while _gather_front(board, sketch, radius) < _FRONT_ROOM and radius < board.rows + board.columns:
        radius += radius // 2


@inner
def _gather_front(board: Board, sketch: Sketch, radius: int) -> int:
    """List the undecided cells in a square round the centre. How many of them are room."""
    front, room = sketch.front, 0
    left, top, front.count = board.place[front.centre, 0], board.place[front.centre, 1], 0
    for row in range(max(top - radius, 0), min(top + radius + 1, board.rows)):
        for column in range(max(left - radius, 0), min(left + radius + 1, board.columns)):
            cell = front.cells[front.count] = row * board.columns + column
            if board.state[cell] == UNDECIDED:
                front.count += 1
                room += has_twin(board, cell) or not closes_wall(board, cell)
    return room


@inner
def restore(board: Board, sketch: Sketch) -> None:
    """Go back to the end of the kept path."""
    position = sketch.position
    same, sound = 0, board.decided - (board.broken != INTACT)
    while same < min(sound, position.decided) and board.trail[same] == position.trail[same]:
        if board.state[board.trail[same]] != position.state[same]:
            break
        same += 1
    undo(board, same)
    for index in range(same, position.decided):
        decide(board, position.trail[index], position.state[index], position.reason[index])
    board.spread_whites, board.spread_moves = board.decided, board.moves
