"""A setter's wish for the answer, and the *witness*: a whole answer that shows that it can still be granted.

The witness binds nothing. A move may contradict it, as long as another can be found.
"""

from typing import Annotated

from ....solver.logic.kernel.board import ANY_ROUNDS, ASSUMED, OUTSIDE, SHADED, UNDECIDED, WHITE, Board, distance
from ....solver.logic.kernel.jit import inner
from ....solver.logic.kernel.records import Ints
from ....solver.logic.kernel.spread import spread
from ....solver.logic.kernel.trail import closes_wall, decide, undo
from ...chance import random_below
from .lottery import CELLS, enter, winner
from .sketch import LIKELY, NEUTRAL, SURE, Sketch


class Wish:
    state: Annotated[Ints, CELLS]  # what the setter asked of each cell
    image: Annotated[Ints, CELLS]  # the next cell round its orbit under the symmetry
    witness: Annotated[Ints, CELLS]
    trial: Annotated[Ints, CELLS]  # the best attempt at the next witness
    order: Annotated[Ints, CELLS]  # all the cells, shuffled


_TRIES = 6
_FIRST_TRIES = 400  # for a witness with none before it
_REACH = 3  # how far around an unforced white the answer is drawn again


@inner
def can_be_granted(board: Board, sketch: Sketch, wish: Wish) -> bool:
    """Find a witness that agrees with the position, and set the leanings by it. The position is left as it was."""
    mark = board.decided
    found = _impose(board, wish)
    forced = board.decided
    found = found and _find_witness(board, sketch, wish)
    if found:
        for cell in range(board.cells):
            wish.witness[cell] = wish.trial[cell]
            sketch.setter.leaning[cell] = LIKELY if wish.witness[cell] == SHADED else NEUTRAL
        for index in range(forced):
            cell = board.trail[index]
            sketch.setter.leaning[cell] = SURE if board.state[cell] == SHADED else 0
    undo(board, mark)
    return found


@inner
def _impose(board: Board, wish: Wish) -> bool:
    """Decide all that the wish and the position imply."""
    board.spread_moves = 0
    if not _settle(board, wish, 0):
        return False
    for cell in range(board.cells):
        if wish.state[cell] != UNDECIDED and not _demand(board, wish, cell, wish.state[cell]):
            return False
    return True


@inner
def _demand(board: Board, wish: Wish, cell: int, state: int) -> bool:
    if board.state[cell] != UNDECIDED:
        return board.state[cell] == state
    mark = board.decided
    return decide(board, cell, state, ASSUMED) and _settle(board, wish, mark)


@inner
def _settle(board: Board, wish: Wish, index: int) -> bool:
    """Draw the consequences of the trail from `index` on, under the rules and the symmetry."""
    while not spread(board, ANY_ROUNDS, True):
        if index == board.decided:
            return True
        cell, index = board.trail[index], index + 1
        image = wish.image[cell]
        if board.state[image] == UNDECIDED and not decide(board, image, board.state[cell], ASSUMED):
            return False
        if board.state[image] != board.state[cell]:
            return False
    return False


@inner
def _find_witness(board: Board, sketch: Sketch, wish: Wish) -> bool:
    """Start from the last witness, and draw it again around a white that nothing forces, until there is none."""
    mark, fewest, trouble = board.decided, board.cells, OUTSIDE
    for cell in range(board.cells):
        wish.trial[cell] = wish.witness[cell]
    for _ in range(_FIRST_TRIES if sketch.struggle.is_stale else _TRIES):
        if _complete(board, sketch, wish, trouble):
            for cell in range(board.cells):
                enter(sketch.lottery, cell, 1.0 * _is_unforced(board, cell))
            count, unforced = sketch.lottery.tickets, winner(sketch.lottery)
            if count <= fewest:
                fewest, trouble = count, unforced
                for cell in range(board.cells):
                    wish.trial[cell] = board.state[cell]
        elif fewest == board.cells:
            trouble = board.broken_at[0]
        undo(board, mark)
        if not fewest:
            return True
    return False


@inner
def _complete(board: Board, sketch: Sketch, wish: Wish, trouble: int) -> bool:
    """Shade what fits: something that touches the trouble, then the trial away from it, then any cell."""
    for cell in range(board.cells):
        other = random_below(sketch.lottery, cell + 1)
        wish.order[cell] = wish.order[other]
        wish.order[other] = cell
    for stage in range(3):
        for index in range(board.cells):
            cell = wish.order[index]
            away = distance(board, cell, trouble) if trouble != OUTSIDE else board.cells
            wanted = away <= 1 if stage == 0 else stage == 2 or (away > _REACH and wish.trial[cell] == SHADED)
            if not wanted or board.state[cell] != UNDECIDED:
                continue
            mark = board.decided
            if not _demand(board, wish, cell, SHADED):
                undo(board, mark)
                if not _demand(board, wish, cell, WHITE):
                    return False
    return True


@inner
def _is_unforced(board: Board, cell: int) -> bool:
    """Whether a cell is white in a whole answer, though it could be shaded too."""
    unforced = board.state[cell] == WHITE and not closes_wall(board, cell)
    for index in range(4):
        unforced &= board.state[board.sides[cell, index]] != SHADED
    return unforced
