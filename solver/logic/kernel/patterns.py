"""The techniques that rest on the numbers alone.

A pattern *claims* the cells that it decides, and each cell keeps the claim that the grader prefers.
In the diagrams, (x) is proved white and [x] is proved shaded.
"""

from .board import (
    BLANK,
    CORNER_PAIR,
    CORNER_SQUARE,
    CORNER_TRIPLE,
    EDGE_PAIRS,
    FLANKED_PAIR,
    NOTHING,
    OFFSET_PAIR,
    OUTSIDE,
    PAIR,
    SANDWICH,
    SHADED,
    WHITE,
    Board,
    shifted,
)
from .jit import inner, tiny

Premises = tuple[int, int, int, int]  # padded with OUTSIDE


@inner
def find_patterns(board: Board) -> None:
    """Replace the claims by those of the whole grid."""
    _drop_claims(board)
    for cell in range(board.cells):
        for axis in range(2):
            _patterns_from(board, axis, cell)
    _corners(board)


@inner
def find_new_patterns(board: Board, cell: int) -> None:
    """Replace the claims by some that include all those that the number in `cell` takes part in."""
    _drop_claims(board)
    for axis in range(2):
        member = board.twin[cell, axis]
        while True:
            _patterns_from(board, axis, member)
            if member == cell:
                break
            member = board.twin[member, axis]
    _corners(board)


@inner
def _drop_claims(board: Board) -> None:
    for index in range(board.claims):
        board.pattern[board.claimed[index]] = NOTHING
    board.claims = 0


@inner
def _claim(board: Board, cell: int, state: int, technique: int, premises: Premises) -> None:
    if cell == OUTSIDE or board.pattern[cell] <= technique:
        return
    if board.pattern[cell] == NOTHING:
        board.claimed[board.claims] = cell
        board.claims += 1
    board.pattern[cell], board.pattern_state[cell] = technique, state
    for index in range(4):
        board.pattern_cells[cell, index] = premises[index]


@tiny
def _equal(board: Board, one: int, other: int) -> bool:
    return board.number[one] == board.number[other] and board.number[one] != BLANK


@tiny
def _patterns_from(board: Board, axis: int, cell: int) -> None:
    twin = board.twin[cell, axis]
    while twin != cell:
        gap = board.place[twin, axis] - board.place[cell, axis]
        if gap == 1:
            _shade_others(board, axis, cell, twin, PAIR, (cell, twin, OUTSIDE, OUTSIDE))
            _edge_pairs(board, axis, cell, twin)
        if gap == 2:
            _sandwich(board, axis, cell, twin)
        if gap in (1, 3):
            _flanked_pair(board, axis, shifted(board, axis, cell, gap // 2, 0))
        _offset_pairs(board, axis, cell, twin)
        twin = board.twin[twin, axis]


@inner
def _shade_others(board: Board, axis: int, one: int, other: int, technique: int, premises: Premises) -> None:
    """One of two twins is known to be white, so the rest of their kind in the line are shaded.

    On its own this is `pair`:   4 4 . [4]     Two neighbours cannot both be shaded.
    """
    twin = board.twin[one, axis]
    while twin != one:
        if twin != other:
            _claim(board, twin, SHADED, technique, premises)
        twin = board.twin[twin, axis]


@inner
def _sandwich(board: Board, axis: int, first: int, last: int) -> None:
    """4 (7) 4     At least one 4 is shaded, and the 7 touches both."""
    _claim(board, shifted(board, axis, first, 1, 0), WHITE, SANDWICH, (first, last, OUTSIDE, OUTSIDE))


@inner
def _flanked_pair(board: Board, axis: int, left: int) -> None:
    """4 7 7 4 . [4] [7]     One 7 is shaded, so the 4 beside it is white, and so is the other 7."""
    before, right = shifted(board, axis, left, -1, 0), shifted(board, axis, left, 1, 0)
    after = shifted(board, axis, left, 2, 0)
    if _equal(board, left, right) and _equal(board, before, after) and not _equal(board, before, left):
        premises = (before, left, right, after)
        _shade_others(board, axis, before, after, FLANKED_PAIR, premises)
        _shade_others(board, axis, left, right, FLANKED_PAIR, premises)


@tiny
def _offset_pairs(board: Board, axis: int, near: int, far: int) -> None:
    """Twins in two adjacent lines, level at one end and one cell apart at the other.

    4 . .  4  (x)     The first 4 and the first 7 are not both shaded, so the last 4 or the last 7 is,
    7 . . (y)  7      and both touch x and y.
    """
    for side in (-1, 1):
        beside = shifted(board, axis, near, 0, side)
        if board.twin[beside, axis] == beside:
            continue
        for lean in (-1, 1):
            offset = shifted(board, axis, far, lean, side)
            if offset != beside and _equal(board, beside, offset):
                premises = (near, far, beside, offset)
                _claim(board, shifted(board, axis, far, lean, 0), WHITE, OFFSET_PAIR, premises)
                _claim(board, shifted(board, axis, far, 0, side), WHITE, OFFSET_PAIR, premises)


@inner
def _edge_pairs(board: Board, axis: int, first: int, second: int) -> None:
    """Two pairs that form a square against the border.

    (x) 4 4 (y)     One diagonal of the square is shaded. Shading x or y as well would force the diagonal
        7 7         that shuts in the cell next to it.
    """
    for side in (-1, 1):
        third, fourth = shifted(board, axis, first, 0, side), shifted(board, axis, second, 0, side)
        if not _equal(board, third, fourth):
            continue
        square = (first, second, third, fourth)
        for index in range(4):
            along, across = (1 if index & 1 else -1), (side if index & 2 else -side)
            past_end = shifted(board, axis, square[index], along, 0)
            past_side = shifted(board, axis, square[index], 0, across)
            if past_end == OUTSIDE or past_side == OUTSIDE:
                _claim(board, min(past_end, past_side), WHITE, EDGE_PAIRS, square)


@inner
def _corners(board: Board) -> None:
    if board.rows < 2 or board.columns < 2:
        return
    for index in range(4):
        corner = (index >> 1) * (board.cells - board.columns) + (index & 1) * (board.columns - 1)
        right, down = (-1 if index & 1 else 1), (-board.columns if index & 2 else board.columns)
        for along, across in ((right, down), (down, right)):
            _corner(board, corner, corner + along, corner + across, corner + along + across)


@inner
def _corner(board: Board, corner: int, beside: int, below: int, inside: int) -> None:
    """Shading both `beside` and `below` would shut the corner in. All these patterns follow from that.

    corner-pair     4  4    . (x)     corner-triple   [4] 4    .  4      corner-square   [4]  4
                   (x) .    4  4                       4  .    4 [4]                      7  [7]
    """
    outer, inner_pair = _equal(board, corner, beside), _equal(board, below, inside)
    if outer and inner_pair:
        square = (corner, beside, below, inside)
        _claim(board, corner, SHADED, CORNER_SQUARE, square)
        _claim(board, inside, SHADED, CORNER_SQUARE, square)
    if outer:
        _claim(board, below, WHITE, CORNER_PAIR, (corner, beside, OUTSIDE, OUTSIDE))
        if _equal(board, corner, below):
            _claim(board, corner, SHADED, CORNER_TRIPLE, (corner, beside, below, OUTSIDE))
    if inner_pair:
        _claim(board, beside, WHITE, CORNER_PAIR, (below, inside, OUTSIDE, OUTSIDE))
        if _equal(board, inside, beside):
            _claim(board, inside, SHADED, CORNER_TRIPLE, (inside, beside, below, OUTSIDE))
