"""The mind: the sets that a solver holds, and the shading that they suppose on top of the board's position."""

from typing import Annotated, Any

import numpy as np

from ...grid import MAX_SIDE
from ...logic.kernel.board import BORDER, NO_WALL, OUTSIDE, SHADED, UNDECIDED, Board
from ...logic.kernel.jit import inner, tiny
from ...logic.kernel.records import Bytes, Ints, new_record

MOST_SETS = 6
NO_PROOF = MOST_SETS + 1  # in place of a size

_SLOTS = BORDER + 1


class Mind:
    kept_white: int  # the cell that is supposed white, or OUTSIDE
    supposed: int  # the length of `trail`
    visit: int  # counts the escapes, so that no mark of an earlier one needs clearing
    losses: int  # the length of `lost`
    size: int  # of the proofs that are being looked for
    cursor: int  # where a paused look through the board's live cells goes on,
    quiet: int  # and how many it has tried in vain
    offers: int  # the length of `offered`
    held: Annotated[Ints, MOST_SETS]  # a set is named by twice the first cell of its ring of twins, plus its axis
    members: Annotated[Ints, MOST_SETS, MAX_SIDE]  # of each held set, the answer's white one first
    member_count: Annotated[Ints, MOST_SETS]
    kept: Annotated[Ints, MOST_SETS]  # which member stays white,
    settled_from: Annotated[Ints, MOST_SETS]  # and where on the trail the others start
    first_left: Annotated[Ints, MOST_SETS + 1]  # where each depth's sets start in `left`,
    next_left: Annotated[Ints, MOST_SETS]  # and which of them is held next
    left: Annotated[Ints, 2 * _SLOTS * MOST_SETS]  # the sets that the escapes leave unsettled
    listed_at: Annotated[Ints, 2 * _SLOTS]  # the visit that last put a set there
    trail: Annotated[Ints, _SLOTS]  # the cells that are supposed shaded
    joined: Annotated[Ints, _SLOTS, 4]  # the walls that each of them joined, padded with OUTSIDE
    merged_into: Annotated[Ints, _SLOTS]  # for a wall, the supposed cell that joined it, or itself
    parent: Annotated[Ints, _SLOTS]  # the walls of the answer, as a forest
    depth: Annotated[Ints, _SLOTS]
    root: Annotated[Ints, _SLOTS]  # NO_WALL for a white cell
    anchor: Annotated[Ints, _SLOTS]  # for a root, the first cell at which this escape meets its tree
    anchored_at: Annotated[Ints, _SLOTS]
    lost: Annotated[Ints, _SLOTS]  # the answer's shaded cells that this escape leaves white
    lost_at: Annotated[Ints, _SLOTS]
    offered: Annotated[Ints, _SLOTS]  # the cells with a proof of `size`
    is_supposed: Annotated[Bytes, _SLOTS]
    is_spent: Annotated[Bytes, 2 * _SLOTS]  # every proof with this set has been tried on an earlier branch


def new_mind() -> Any:
    mind = new_record(Mind)
    mind["merged_into"], mind["kept_white"] = np.arange(_SLOTS), OUTSIDE
    return mind


@inner
def suppose(board: Board, mind: Mind, cell: int) -> bool:
    """Shade a cell in the mind. False, with nothing changed, if the second or the third rule forbids it."""
    if mind.is_supposed[cell]:
        return True
    barred = (board.state[cell] != UNDECIDED) | (cell == mind.kept_white)
    for index in range(4):
        side = board.sides[cell, index]
        barred |= (board.state[side] == SHADED) | (mind.is_supposed[side] != 0)
    if barred:
        return False
    a, b = _wall_at(board, mind, cell, 0), _wall_at(board, mind, cell, 1)
    c, d = _wall_at(board, mind, cell, 2), _wall_at(board, mind, cell, 3)
    if (
        ((a != OUTSIDE) & ((a == b) | (a == c) | (a == d)))
        | ((b != OUTSIDE) & ((b == c) | (b == d)))
        | ((c != OUTSIDE) & (c == d))
    ):
        return False
    place = mind.supposed
    mind.trail[place], mind.is_supposed[cell], mind.supposed = cell, 1, place + 1
    mind.joined[place, 0], mind.joined[place, 1], mind.joined[place, 2], mind.joined[place, 3] = a, b, c, d
    mind.merged_into[a] = mind.merged_into[b] = mind.merged_into[c] = mind.merged_into[d] = cell
    return True


@tiny
def _wall_at(board: Board, mind: Mind, cell: int, index: int) -> int:
    corner = board.corners[cell, index]
    wall = corner if mind.is_supposed[corner] else board.wall[corner]
    if wall == NO_WALL:
        return OUTSIDE
    while mind.merged_into[wall] != wall:
        wall = mind.merged_into[wall]
    return wall


@tiny
def forget(board: Board, mind: Mind, mark: int) -> None:
    """Take back all but the first `mark` supposed cells."""
    for place in range(mark, mind.supposed):
        mind.is_supposed[mind.trail[place]] = 0
        for index in range(4):
            mind.merged_into[mind.joined[place, index]] = mind.joined[place, index]
    board.work += mind.supposed - mark + 1
    mind.supposed = mark
