"""The figures of a path, from its log and from the board at its end."""

import numpy as np

from ....solver.logic.kernel.board import (
    BLANK,
    NESTED_WHAT_IF,
    NOTHING,
    OUTSIDE,
    SHADED,
    UNDECIDED,
    WALL,
    WHITE,
    Board,
    distance,
    has_twin,
    is_live,
)
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.trail import closes_wall
from ....solver.logic.kernel.whatif import kind_of_what_if
from .figures import FIGURE_COUNT, Figures, flaw
from .prospects import is_corner, ways_on
from .sketch import (
    AT_WORK,
    COPY,
    DECIDED,
    FIRST_GROUP,
    FOUND,
    IS_UNNAMED,
    KIND,
    LIVE,
    NESTED,
    OFFERS,
    OPEN,
    ROUNDS,
    RUN,
    SIZE,
    STALLS,
    START,
    Path,
    Sketch,
)

DENSITY = 0.288  # the share of the cells that an answer shades

_FINDING_COSTS = np.array([0.01, 0.06, 0.45, 2, 4, 4, 4, 4])  # for effort, by the size of a step


@inner
def tally(board: Board, sketch: Sketch, path: Path) -> None:
    """All the figures and the flaw. Those of the grader are only foretold."""
    for index in range(FIGURE_COUNT):
        path.figures.all[index] = 0
    path.used = 0
    _tally_cells(board, sketch, path)
    _tally_steps(sketch, path)
    _foretell_grader(board, path)
    sum_up(sketch, path)


@inner
def sum_up(sketch: Sketch, path: Path) -> None:
    misused, path.figures.misuses = (path.used & sketch.plan.barred) | (sketch.plan.due & ~path.used), 0
    while misused:
        misused &= misused - 1
        path.figures.misuses += 1
    path.flaw = flaw(sketch.goal, path.figures, path.lacks)


@tiny
def _tally_cells(board: Board, sketch: Sketch, path: Path) -> None:
    figures, live = path.figures, 0
    for copy in range(sketch.setter.copies + 1):
        path.copy_state[copy] = DECIDED
    for cell in range(board.cells):
        figures.strays += 0 <= board.number[cell] < FIRST_GROUP and sketch.setter.given[cell] == BLANK
        if board.state[cell] != UNDECIDED:
            if has_twin(board, cell):
                path.used |= 1 << board.reason[cell]
                _tally_twinned(board, figures, cell)
        elif is_live(board, cell):
            live += 1
            figures.stranded += _is_stranded(board, cell)
            path.copy_state[sketch.setter.copy[cell]] = OPEN
        else:
            figures.room += not closes_wall(board, cell)
    figures.one, figures.shaded, figures.promised = 1, board.shaded, board.shaded + live / 2
    figures.room += live
    figures.whole = max(figures.promised, DENSITY * board.cells * (figures.room > 0))
    figures.progress = 1 - (1 - board.shaded / figures.whole) ** 2
    board.work += board.cells


@tiny
def _tally_twinned(board: Board, figures: Figures, cell: int) -> None:
    in_row, in_column, is_shaded = board.twin[cell, 0], board.twin[cell, 1], board.state[cell] == SHADED
    figures.twinned += 1
    figures.corner_tilt += (2 * is_shaded - 1) * is_corner(board, cell)
    figures.near += is_shaded and _has_near_twin(board, cell)
    if _has_both(board, cell):
        is_cross = not (_has_both(board, in_row) or _has_both(board, in_column))
        figures.crosses += is_shaded and is_cross
        figures.cross_tilt += (2 * is_shaded - 1) * is_cross
        return
    axis = int(in_row == cell)
    twin = board.twin[cell, axis]
    if board.twin[twin, axis] == cell:
        figures.couples += not _has_both(board, twin)
        if is_shaded and board.state[twin] == WHITE:
            louder = bustle(board, twin) - bustle(board, cell)
            figures.singles += louder != 0
            figures.quiet += louder > 0


@tiny
def _has_both(board: Board, cell: int) -> bool:
    """Whether it has twins in its row and in its column."""
    return (board.twin[cell, 0] != cell) & (board.twin[cell, 1] != cell)


@tiny
def bustle(board: Board, cell: int) -> int:
    """The share of a cell's neighbours that have a twin, in twelfths."""
    sides = twinned = 0
    for index in range(4):
        sides += board.sides[cell, index] != OUTSIDE
        twinned += has_twin(board, board.sides[cell, index])
    return twinned * (3 if sides == 4 else 4 if sides == 3 else 6)


@tiny
def _has_near_twin(board: Board, cell: int) -> bool:
    for axis in range(2):
        twin = board.twin[cell, axis]
        while twin != cell:
            if board.state[twin] != SHADED and distance(board, cell, twin) <= 2:
                return True
            twin = board.twin[twin, axis]
    return False


@inner
def _is_stranded(board: Board, cell: int) -> bool:
    """Whether no shading can come beside a cell or its twins, so that only one more twin could settle them."""
    ways = ways_on(board, cell)
    for axis in range(2):
        if board.state[board.twin[cell, axis]] == UNDECIDED:
            ways += ways_on(board, board.twin[cell, axis])
    return not ways


@tiny
def _tally_steps(sketch: Sketch, path: Path) -> None:
    figures, log = path.figures, path.log
    figures.ideas, figures.opening = path.steps, log[0, FOUND] if path.steps else figures.shaded
    for step in range(path.steps):
        size, unfound = log[step, SIZE], figures.whole - log[step, FOUND]
        figures.walls += not log[step, ROUNDS]
        figures.slow_ideas += log[step, ROUNDS] > 1
        figures.longest_run, figures.sets = max(figures.longest_run, log[step, RUN]), max(figures.sets, size)
        live = log[step, LIVE] or 2 * unfound  # a guess, while twins are being laid
        figures.effort += _FINDING_COSTS[size] * live / log[step, OFFERS]
        figures.set_steps += size > 0
        figures.all[log[step, KIND]] += size > 0
        path.copy_state[log[step, COPY]] = AT_WORK
        if size >= sketch.plan.least_sets and log[step, IS_UNNAMED]:
            figures.unfound_by_sets = max(figures.unfound_by_sets, unfound)
    figures.copies, path.copy_state[0] = sketch.setter.copies, DECIDED
    for copy in range(1, sketch.setter.copies + 1):
        figures.idle_copies += path.copy_state[copy] == DECIDED


@tiny
def _foretell_grader(board: Board, path: Path) -> None:
    """Which techniques the grader would most likely name on this path, and where the level below stalls."""
    figures, log = path.figures, path.log
    for step in range(path.steps):
        start, rounds = log[step, START], log[step, ROUNDS]
        pattern = board.pattern[board.trail[start]] if rounds else WALL
        what_if = NESTED_WHAT_IF if rounds == NESTED else kind_of_what_if(rounds)
        path.used |= 1 << (what_if if pattern == NOTHING else pattern)
        if rounds and start + 1 < board.decided:  # the twin that it shades may be the point of a larger pattern
            path.used |= 1 << board.pattern[board.trail[start + 1]]
        if log[step, STALLS]:
            figures.unfound_by_level = max(figures.unfound_by_level, figures.whole - log[step, FOUND])
