"""Weights for where to go on. Ideas are found at the gaps and the open ends of long walls, so those are grown."""

from ....solver.logic.kernel.board import (
    ASSUMED,
    BLANK,
    BORDER,
    NEIGHBOUR,
    OUTSIDE,
    SHADED,
    SHORT_ROUNDS,
    UNDECIDED,
    WHITE,
    Board,
    distance,
    has_twin,
)
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.path import play, walls_met
from ....solver.logic.kernel.trail import closes_wall, undo
from ....solver.logic.kernel.whatif import try_out
from .sketch import OPEN, Sketch

# The factors of a cell that is to be shaded.
_GAP, _OPEN_END = 800.0, 9.0  # for each that it makes,
_LOST_GAP, _LOST_END = 0.2, 0.15  # and for each that it whitens
_MOST_COUNTED = 3  # of either: more are not all used before other shading takes them
_STRAIT, _STRAIT_IF_LACKING = 60.0, 1400.0  # the second for each crowd that the path lacks; there is little other room
_SETTLES_TWINS = 5.5  # twins that stay open to the end need a third, which is a tell
_BESIDE_AN_IDEA = 0.012  # a solver who came here first would skip that idea
_DECIDES_A_COPY, _WALLS_OFF_A_COPY = 0.02, 0.003  # for each cell of a copy of the motif that is not yet at work
_MEETS_A_COPY, _GIVES_A_COPY_WORK = 42.0, 63.0
_FAILURES_FOR_A_LONGER_RUN = 32


@tiny
def may_shade(board: Board, sketch: Sketch, cell: int) -> bool:
    return board.state[cell] == UNDECIDED and sketch.setter.leaning[cell] > 0 and not closes_wall(board, cell)


@tiny
def is_corner(board: Board, cell: int) -> bool:
    return cell in (0, board.columns - 1, board.cells - board.columns, board.cells - 1)


@tiny
def closeness(board: Board, sketch: Sketch, cell: int) -> float:
    """A weight that keeps a move near the last one."""
    return 1 / max(distance(board, cell, sketch.front.centre), 2) ** 3


@inner
def ways_on(board: Board, cell: int) -> int:
    """How many neighbours of a cell could still be shaded, but for its twins."""
    count = 0
    for index in range(4):
        side = board.sides[cell, index]
        twin = board.number[side] == board.number[cell] and board.number[cell] != BLANK
        count += board.state[side] == UNDECIDED and not twin and not closes_wall(board, side)
    return count


@inner
def promise(board: Board, sketch: Sketch, cell: int) -> float:
    """A weight for shading a cell, by what that leaves for later moves. 0 if it breaks a rule or runs too far."""
    mark, before, moved = board.decided, board.shaded, board.moves
    weight = sketch.setter.leaning[cell] / (1 + sketch.struggle.shunned[cell]) ** 3
    for index in range(4):
        side = board.sides[cell, index]
        is_idea = board.state[side] == WHITE and board.reason[side] == ASSUMED
        weight *= _BESIDE_AN_IDEA if is_idea and sketch.position.after_step[side] < sketch.kept.steps else 1.0
    longest = sketch.plan.longest_run + sketch.struggle.failures // _FAILURES_FOR_A_LONGER_RUN
    if play(board, cell, SHADED) and board.shaded - before <= longest:
        strait = _STRAIT + _STRAIT_IF_LACKING * max(sketch.kept.lacks.crowds, 0)
        weight *= _growth(board, moved) * _damage(board, mark) * (1 + strait * _straits(board, cell))
        weight *= (
            _work_for_the_motif(board, sketch, mark) if sketch.plan.most_rounds > 0 and sketch.setter.copies else 1.0
        )
        weight *= _SETTLES_TWINS if board.shaded > before + 1 else 1.0
    else:
        weight = 0.0
    undo(board, mark)
    return weight


@inner
def refuting_copy(board: Board, sketch: Sketch, cell: int) -> int:
    """The copy of the motif whose twins keep an undecided cell from being shaded, if one does; or 0."""
    if closes_wall(board, cell) or not try_out(board, cell, SHADED, min(sketch.plan.most_rounds, SHORT_ROUNDS)):
        return 0
    return sketch.setter.copy[board.broken_at[0]]


@inner
def _work_for_the_motif(board: Board, sketch: Sketch, mark: int) -> float:
    """A copy that is not yet at work is not to be decided by routine. A wall that comes near it may give an idea."""
    weight, gives_work = 1.0, False
    for index in range(mark, board.decided):
        cell = board.trail[index]
        if board.state[cell] == WHITE:
            weight *= _DECIDES_A_COPY if _is_waiting(sketch, sketch.setter.copy[cell]) else 1.0
            continue
        for corner in range(4):
            other = board.corners[cell, corner]
            if board.state[other] == UNDECIDED:
                if _is_waiting(sketch, sketch.setter.copy[other]):
                    weight *= _WALLS_OFF_A_COPY if closes_wall(board, other) else _MEETS_A_COPY
                gives_work = gives_work or _is_waiting(sketch, refuting_copy(board, sketch, other))
    return weight * _GIVES_A_COPY_WORK if gives_work else weight


@tiny
def _is_waiting(sketch: Sketch, copy: int) -> bool:
    return sketch.kept.copy_state[copy] == OPEN


@tiny
def _growth(board: Board, moved: int) -> float:
    gaps = ends = 0
    for index in range(moved, board.moves):
        shaded = board.moved[index, 0]
        long = board.wall_size[board.wall[shaded]] > 1
        for corner in range(4):
            cell = board.corners[shaded, corner]
            if board.state[cell] == UNDECIDED:
                gap = closes_wall(board, cell)
                gaps, ends = gaps + gap, ends + (long and not gap)
    return (1 + _GAP * min(gaps, _MOST_COUNTED)) * _OPEN_END ** min(ends, _MOST_COUNTED)


@inner
def _damage(board: Board, mark: int) -> float:
    weight = 1.0
    for index in range(mark, board.decided):
        white = board.trail[index]
        if board.state[white] != WHITE:
            continue
        if board.reason[white] == NEIGHBOUR and walls_met(board, white):
            weight *= _LOST_GAP if closes_wall(board, white) else _LOST_END
    return weight


@tiny
def _straits(board: Board, cell: int) -> int:
    """How many whites beside a shaded cell face another wall, and have an open cell on each side.

    . # .
    x o y     x and y cannot both be shaded, and lie in one line: two thirds of a crowd.
    . # .
    """
    count = 0
    for index in range(4):
        white = board.sides[cell, index]
        if white == OUTSIDE or has_twin(board, white):
            continue
        beyond = BORDER if board.sides[white, index] == OUTSIDE else board.sides[white, index]
        if (beyond == BORDER or board.state[beyond] == SHADED) and board.wall[beyond] != board.wall[cell]:
            count += _is_open(board, board.sides[white, index ^ 2]) and _is_open(board, board.sides[white, index ^ 3])
    return count


@tiny
def _is_open(board: Board, cell: int) -> bool:
    return board.state[cell] == UNDECIDED and board.number[cell] == BLANK and not closes_wall(board, cell)
