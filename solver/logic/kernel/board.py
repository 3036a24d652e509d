"""The board: all the state of one solve, in one flat record, and the geometry that is computed once.

A cell is its row-major index. A record reaches compiled code as a single pointer, so calls between the
small functions of the kernel cost nothing; a tuple of arrays would be copied and counted on each.
"""

from typing import Annotated, Any

from ...grid import MAX_NUMBER, MAX_SIDE
from ..techniques import TECHNIQUES, Technique
from .jit import inner, tiny
from .records import Bytes, Ints, new_record

MAX_CELLS = MAX_SIDE * MAX_SIDE
OUTSIDE = MAX_CELLS  # stands for any place off the grid
BORDER = MAX_CELLS + 1  # the border, as one piece of wall
_SLOTS = MAX_CELLS + 2
_MOVES = 8 * MAX_CELLS  # half the cells are shaded at most, and each changes wall 15 times at most

BLANK = -1
NO_WALL = -1

UNDECIDED, WHITE, SHADED, OFF_GRID = range(4)
INTACT, WHITE_TWINS, SHADED_NEIGHBOURS, CLOSED_WALL = range(4)
SOLVED, BROKEN, STALLED, PAUSED = range(4)

# Technique codes: a lower code is preferred.
NEIGHBOUR = TECHNIQUES.index(Technique.NEIGHBOUR)
TWIN = TECHNIQUES.index(Technique.TWIN)
SANDWICH = TECHNIQUES.index(Technique.SANDWICH)
PAIR = TECHNIQUES.index(Technique.PAIR)
LAST_EXIT = TECHNIQUES.index(Technique.LAST_EXIT)
WALL = TECHNIQUES.index(Technique.WALL)
CORNER_SQUARE = TECHNIQUES.index(Technique.CORNER_SQUARE)
EDGE_PAIRS = TECHNIQUES.index(Technique.EDGE_PAIRS)
FLANKED_PAIR = TECHNIQUES.index(Technique.FLANKED_PAIR)
OFFSET_PAIR = TECHNIQUES.index(Technique.OFFSET_PAIR)
CORNER_TRIPLE = TECHNIQUES.index(Technique.CORNER_TRIPLE)
CORNER_PAIR = TECHNIQUES.index(Technique.CORNER_PAIR)
WHAT_IF = TECHNIQUES.index(Technique.WHAT_IF)
LONG_WHAT_IF = TECHNIQUES.index(Technique.LONG_WHAT_IF)
DEEP_WHAT_IF = TECHNIQUES.index(Technique.DEEP_WHAT_IF)
NESTED_WHAT_IF = TECHNIQUES.index(Technique.NESTED_WHAT_IF)
SEARCH = TECHNIQUES.index(Technique.SEARCH)
CLOSING = TECHNIQUES.index(Technique.CLOSING)
ASSUMED = len(TECHNIQUES)  # the reason of an assumption, and of a player's mark
NOTHING = ASSUMED + 1

# The most rounds that each kind of what-if may take.
SHORT_ROUNDS = 2
LONG_ROUNDS = 4
ANY_ROUNDS = MAX_CELLS


class Board:
    rows: int
    columns: int
    cells: int
    decided: int  # the length of the trail
    shaded: int  # how many cells are shaded
    moves: int  # the length of the log of walls
    spread_whites: int  # the twins of trail[:this] are shaded
    spread_moves: int  # the cells around moved[:this] are whitened
    broken: int  # which rule, and at which cells
    broken_at: Annotated[Ints, 2]
    claims: int  # the length of `claimed`
    work: int  # a count of effort, by which slices and budgets are measured
    cursor: int  # where a paused scan for what-ifs goes on
    quiet: int  # how many cells a sweep has tried in a row in vain
    refuted: int  # how many what-ifs sweeps have used
    best_cell: int  # the easiest step found so far
    best_state: int
    best_rounds: int
    best_length: int
    best_run: int
    open: int  # how many steps of its level are open
    live: int  # the length of `live_cells`
    steps: int  # the length of the log of steps
    opening: int  # how many cells the opening of the path shades
    ideas: int  # the length of the log of ideas
    spelled: int  # the length of `spelling`
    counts: Annotated[Ints, len(TECHNIQUES)]
    number: Annotated[Ints, _SLOTS]
    place: Annotated[Ints, _SLOTS, 2]  # along axis 0, a row, and along axis 1, a column
    sides: Annotated[Ints, _SLOTS, 4]
    corners: Annotated[Ints, _SLOTS, 4]  # where walls join: diagonal cells, and BORDER
    twin: Annotated[Ints, _SLOTS, 2]  # the next cell in the ring of twins, for each axis
    wall: Annotated[Ints, _SLOTS]  # the cell that names a shaded cell's wall
    wall_size: Annotated[Ints, _SLOTS]
    trail: Annotated[Ints, _SLOTS]  # the decided cells, in order
    moves_before: Annotated[Ints, _SLOTS]  # for each place on the trail
    reason: Annotated[Ints, _SLOTS]  # the technique that decided a cell
    cause: Annotated[Ints, _SLOTS]  # the cell behind `neighbour`, `twin` or `last-exit`
    moved: Annotated[Ints, _MOVES, 2]  # a shaded cell, and the wall that it left
    claimed: Annotated[Ints, _SLOTS]  # the cells that a pattern decides
    pattern: Annotated[Ints, _SLOTS]  # the preferred pattern that decides a cell
    pattern_state: Annotated[Ints, _SLOTS]
    pattern_cells: Annotated[Ints, _SLOTS, 4]
    live_cells: Annotated[Ints, _SLOTS]  # undecided, with a twin that is not shaded
    step_start: Annotated[Ints, _SLOTS]  # the log of steps: where each starts on the trail,
    step_technique: Annotated[Ints, _SLOTS]
    step_open: Annotated[Ints, _SLOTS]  # how many moves of its level were open,
    step_live: Annotated[Ints, _SLOTS]  # and how many cells were live
    idea_start: Annotated[Ints, _SLOTS]  # the log of ideas: where each starts on the trail,
    idea_rounds: Annotated[Ints, _SLOTS]  # the limit on rounds that found it,
    idea_run: Annotated[Ints, _SLOTS]  # and how many cells it shaded
    names: Annotated[Ints, _SLOTS]  # the canonical cells
    name_of: Annotated[Ints, MAX_NUMBER + 1]  # all 0, except while a grid is renamed
    spelling: Annotated[Bytes, 6 * _SLOTS]  # the canonical cells as text
    state: Annotated[Bytes, _SLOTS]
    answer: Annotated[Bytes, _SLOTS]  # a solution, if one is known; assuming it can break no rule


def new_board() -> Any:
    """`lay_out` makes it usable."""
    return new_record(Board)


@inner
def lay_out(board: Board, rows: int, columns: int) -> None:
    """Make the board an undecided grid of blanks."""
    measured = board.rows == rows and board.columns == columns
    board.rows, board.columns, board.cells = rows, columns, rows * columns
    board.decided = board.shaded = board.moves = board.spread_whites = board.spread_moves = 0
    board.claims = board.work = board.cursor = board.quiet = board.refuted = board.steps = 0
    board.broken = INTACT
    for cell in range(rows * columns):
        _clear(board, cell, UNDECIDED)
        if not measured:
            board.place[cell, 0], board.place[cell, 1] = cell % columns, cell // columns
            _find_surroundings(board, cell)
    _clear(board, OUTSIDE, OFF_GRID)
    _clear(board, BORDER, OFF_GRID)
    board.wall[BORDER] = BORDER
    board.wall_size[BORDER] = MAX_CELLS


@inner
def _clear(board: Board, cell: int, state: int) -> None:
    board.state[cell] = state
    board.answer[cell] = UNDECIDED
    board.number[cell] = BLANK
    board.twin[cell, 0] = board.twin[cell, 1] = cell
    board.wall[cell] = NO_WALL
    board.pattern[cell] = NOTHING


@inner
def _find_surroundings(board: Board, cell: int) -> None:
    for index in range(4):
        one, other = 2 * (index & 1) - 1, (index & 2) - 1
        board.sides[cell, index] = shifted(board, index >> 1, cell, one, 0)
        board.corners[cell, index] = shifted(board, 0, cell, one, other)
    # In a single line, any cell but the two ends meets the border twice; so does the only cell of 1x1.
    thin = board.rows == 1 or board.columns == 1
    meetings = 2 if board.cells == 1 or (thin and 0 < cell < board.cells - 1) else 1
    for index in range(4):
        if meetings and board.corners[cell, index] == OUTSIDE:
            board.corners[cell, index] = BORDER
            meetings -= 1


@tiny
def shifted(board: Board, axis: int, cell: int, along: int, across: int) -> int:
    """The cell so many steps along and across the line through `cell`, or OUTSIDE."""
    column = board.place[cell, 0] + (across if axis else along)
    row = board.place[cell, 1] + (along if axis else across)
    inside = 0 <= row < board.rows and 0 <= column < board.columns
    return row * board.columns + column if inside else OUTSIDE


@tiny
def line_through(board: Board, axis: int, cell: int) -> range:
    """The cells of the row (axis 0) or the column (axis 1) of `cell`."""
    if axis:
        return range(board.place[cell, 0], board.cells, board.columns)
    first = cell - board.place[cell, 0]
    return range(first, first + board.columns, 1)


@inner
def renumber(board: Board, cell: int, number: int) -> None:
    """Write a number, or BLANK, and keep the rings of twins in step."""
    board.number[cell] = number
    for axis in range(2):
        before = cell
        while board.twin[before, axis] != cell:
            before = board.twin[before, axis]
        board.twin[before, axis] = board.twin[cell, axis]
        board.twin[cell, axis] = cell
        if number == BLANK:
            continue
        for other in line_through(board, axis, cell):
            if board.number[other] == number and other != cell:
                board.twin[cell, axis] = board.twin[other, axis]
                board.twin[other, axis] = cell
                break


@tiny
def twin_in_state(board: Board, cell: int, state: int) -> int:
    """A twin of `cell` in that state, or OUTSIDE."""
    for axis in range(2):
        twin = board.twin[cell, axis]
        while twin != cell:
            if board.state[twin] == state:
                return twin
            twin = board.twin[twin, axis]
    return OUTSIDE


@tiny
def is_live(board: Board, cell: int) -> bool:
    """Whether `cell` has a twin that is not shaded. Whitening any other cell leads nowhere."""
    for axis in range(2):
        twin = board.twin[cell, axis]
        while twin != cell:
            if board.state[twin] != SHADED:
                return True
            twin = board.twin[twin, axis]
    return False


@tiny
def has_twin(board: Board, cell: int) -> bool:
    return (board.twin[cell, 0] != cell) | (board.twin[cell, 1] != cell)


@tiny
def open_twins(board: Board, cell: int) -> int:
    """How many twins of `cell` are not shaded."""
    count = 0
    for axis in range(2):
        twin = board.twin[cell, axis]
        while twin != cell:
            count += board.state[twin] != SHADED
            twin = board.twin[twin, axis]
    return count


@tiny
def distance(board: Board, one: int, other: int) -> int:
    return abs(board.place[one, 0] - board.place[other, 0]) + abs(board.place[one, 1] - board.place[other, 1])
