"""Taking one step beyond routine, and writing it in the log of the path that is being tried."""

from ....solver.logic.kernel.board import (
    ANY_ROUNDS,
    NOTHING,
    OUTSIDE,
    UNDECIDED,
    WHITE,
    Board,
    distance,
    is_live,
    open_twins,
)
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.path import play
from ....solver.logic.kernel.trail import undo
from ....solver.logic.kernel.whatif import opposite, try_out
from ....solver.proofs.kernel.offers import has_proof, start_look
from .figures import INDEX_OF
from .sketch import COPY, FOUND, IS_UNNAMED, KIND, LIVE, NESTED, OFFERS, ROUNDS, RUN, SIZE, STALLS, START, Sketch

_PAIRS, _APART, _CROWDS, _LARGER = (INDEX_OF[name] for name in ("pairs", "apart", "crowds", "larger"))
_MOTIF_REACH = 6


@inner
def widen_scope(board: Board, sketch: Sketch) -> None:
    """Look at the live cells, but for those of the motif that lie far from all that has just changed."""
    start_look(board, sketch.mind)
    scope, is_whole = sketch.scope, sketch.is_finished or sketch.struggle.is_stale
    moved, latest = sketch.links.cells[max(sketch.links.count - 1, 0)], board.trail[max(board.decided - 1, 0)]
    scope.count = 0
    for index in range(board.live):
        cell = scope.cells[scope.count] = board.live_cells[index]
        is_near = min(distance(board, cell, moved), distance(board, cell, latest)) <= _MOTIF_REACH
        scope.count += is_whole or is_near or not sketch.setter.copy[cell]


@inner
def take_smallest(board: Board, sketch: Sketch, most: int) -> bool:
    """Take one of the steps in scope with the fewest sets. False if there is none.

    While twins are being laid, it is the most rewarding that the level allows, as a sharp solver would skip all that
    can be skipped. In a finished puzzle it is the nearest to the last, by which effort is defined.
    """
    scope, row, log, smallest = sketch.scope, sketch.tried.steps, sketch.tried.log, most
    last = board.trail[log[row - 1, START]] if row else 0
    for size in range(most + 1):
        best, merit, offers = OUTSIDE, -board.cells, 0
        for index in range(scope.count):
            cell = scope.cells[index]
            if board.state[cell] == UNDECIDED and is_live(board, cell) and has_proof(board, sketch.mind, cell, size):
                offers, smallest = offers + 1, min(smallest, size)
                rounds = (try_out(board, cell, opposite(board.answer[cell]), ANY_ROUNDS) or NESTED) if size else 0
                if sketch.is_finished or rounds <= sketch.plan.most_rounds or board.pattern[cell] != NOTHING:
                    own = -distance(board, cell, last) if sketch.is_finished else _run_of(board, cell)
                    own += board.cells * (size > 1 and board.pattern[cell] != NOTHING and not sketch.is_finished)
                    if own > merit:
                        best, merit, log[row, ROUNDS] = cell, own, rounds
                        _log_proof(board, sketch, cell, size)
        if best != OUTSIDE:
            log[row, SIZE], log[row, OFFERS], log[row, LIVE] = smallest, offers, board.live * sketch.is_finished
            log[row, STALLS] = stalls_level_below(board, sketch, log[row, ROUNDS])
            log[row, IS_UNNAMED] = smallest != 2 or not has_pattern(board)
            take(board, sketch, best)
            return True
    return False


@tiny
def _log_proof(board: Board, sketch: Sketch, cell: int, size: int) -> None:
    """The one that the mind has just found. A step that a named pattern gives is told without its sets."""
    mind, log, row = sketch.mind, sketch.tried.log, sketch.tried.steps
    is_pair = distance(board, mind.members[0, 0], mind.members[0, 1]) == 1
    log[row, KIND] = _LARGER if size != 1 else _CROWDS if mind.member_count[0] > 2 else _PAIRS if is_pair else _APART
    log[row, COPY] = 0
    for held in range(size if board.pattern[cell] == NOTHING else 0):
        log[row, COPY] = max(log[row, COPY], sketch.setter.copy[mind.members[held, 0]])


@inner
def has_pattern(board: Board) -> bool:
    """Whether a named pattern decides a live cell."""
    for index in range(board.claims):
        if board.state[board.claimed[index]] == UNDECIDED and is_live(board, board.claimed[index]):
            return True
    return False


@inner
def take(board: Board, sketch: Sketch, cell: int) -> None:
    """Give a cell its state in the answer, with the routine that follows, as the next step of the log."""
    log, row = sketch.tried.log, sketch.tried.steps
    log[row, START], log[row, FOUND] = board.decided, board.shaded
    play(board, cell, board.answer[cell])
    log[row, RUN], sketch.tried.steps = board.shaded - log[row, FOUND], row + 1


@inner
def _run_of(board: Board, cell: int) -> int:
    mark, before = board.decided, board.shaded
    play(board, cell, board.answer[cell])
    run = board.shaded - before
    undo(board, mark)
    return run


@inner
def stalls_level_below(board: Board, sketch: Sketch, rounds: int) -> bool:
    """Whether the techniques of the level below decide no cell, where the best step takes so many rounds."""
    below = sketch.plan.rounds_below
    if rounds <= below or below < 0:
        return rounds > below
    if has_pattern(board):
        return False
    for index in range(board.live):
        cell = board.live_cells[index]
        if board.state[cell] != UNDECIDED or not is_live(board, cell):
            continue
        is_worth_trying = below > 0 and (board.answer[cell] == WHITE or open_twins(board, cell) > 1)
        if is_worth_trying and try_out(board, cell, opposite(board.answer[cell]), below):
            return False
    return True
