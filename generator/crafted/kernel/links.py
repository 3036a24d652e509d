"""Making two cells twins, and choosing which."""

from ....solver.logic.kernel.board import (
    BLANK,
    LAST_EXIT,
    OUTSIDE,
    SHADED,
    UNDECIDED,
    WHITE,
    Board,
    distance,
    has_twin,
    line_through,
    renumber,
)
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.path import play, walls_met
from ....solver.logic.kernel.trail import undo
from .lottery import enter, winner
from .prospects import closeness, is_corner, may_shade, promise
from .sketch import FIRST_GROUP, Sketch
from .tally import bustle

_REACH = 7  # twins that are further apart make a solver hunt
_REMOTE = 4  # cells in the open, and further than this from the last move, are not worth a trial each

# The factors of two cells that are to be twins.
_ONE_APART, _SIDE_BY_SIDE, _FAR = 10.0, 0.6, 3.0  # the last over their distance. Too many pairs become one trick
_THIRD_TWIN = 0.125  # a third in a group, which leads to runs and to crosses
_TO_THE_MOTIF = 0.05  # a further cell in its number blurs its shape
_SHADED_CROSS, _WHITE_CROSS = 12.0, 4.0  # for the kind that is the rarer so far, so that a cross tells nothing
_CROSS_TILT = 2  # so many more crosses may be white than shaded
_SHADED_CORNER, _WHITE_CORNER = 0.02, 30.0
_LOUDER, _AS_LOUD = 13.0, 4.0  # the cell to be shaded has more twinned neighbours than its twin, or as many
_LATEST_WHITE = 3.0  # over the steps since it was proved: an older white moves the shading to an earlier idea's run
_TOO_EARLY = 0.17  # a white whose twin would give an idea away, once others have failed
_LAST_EXIT = 4.0  # which is otherwise too rare in an easy puzzle
_REMOTE_PROMISE = 0.05
_SHY = 0.07  # a cell to be shaded that lies in a corner, or has a twin already


@inner
def link(board: Board, sketch: Sketch, one: int, other: int) -> None:
    """Put two cells, of which one at least is blank, into one group."""
    name = max(board.number[one], board.number[other])
    name = fresh_name(sketch) if name == BLANK else name
    for cell in (one, other):
        if board.number[cell] == BLANK:
            renumber(board, cell, name)
            sketch.links.cells[sketch.links.count] = cell
            sketch.links.count += 1
        sketch.links.laid_after[cell] = sketch.kept.steps + 1


@tiny
def fresh_name(sketch: Sketch) -> int:
    sketch.links.groups += 1
    return FIRST_GROUP + sketch.links.groups


@inner
def unlink(board: Board, sketch: Sketch, links: int) -> None:
    """Take back all but so many links."""
    while sketch.links.count > links:
        sketch.links.count -= 1
        renumber(board, sketch.links.cells[sketch.links.count], BLANK)


@tiny
def within_reach(board: Board, axis: int, cell: int, reach: int) -> range:
    """The cells of a line that lie so near to `cell`, and itself."""
    place, stride = board.place[cell, axis], board.columns if axis else 1
    last = (board.rows if axis else board.columns) - 1
    return range(cell - stride * min(reach, place), cell + stride * min(reach, last - place) + 1, stride)


@inner
def affinity(board: Board, sketch: Sketch, white: int, cell: int) -> float:
    """A weight for making twins of two cells of one line: near is better than far, and lone than twinned."""
    numbered = board.number[white] != BLANK and board.number[cell] != BLANK
    if white == cell or numbered or sketch.setter.sealed[white] or sketch.setter.sealed[cell]:
        return 0
    gap = distance(board, white, cell)
    if gap == 2 and sketch.kept.steps and has_twin(board, (white + cell) // 2):
        return 0  # a sandwich would give that cell away at the start
    weight = _FAR / gap if gap > 2 else _ONE_APART if gap == 2 else _SIDE_BY_SIDE
    weight *= _corner_weight(board, white, cell, gap)
    weight *= _TO_THE_MOTIF if sketch.setter.copy[white] or sketch.setter.copy[cell] else 1.0
    across = int(board.place[white, 0] != board.place[cell, 0])
    surplus = sketch.kept.figures.cross_tilt + (sketch.plan.most_rounds > 0)  # chains leave shaded ones for the end
    if board.twin[cell, across] != cell:
        return weight * (_SHADED_CROSS if surplus < 0 else _SHY)
    if board.twin[white, across] != white and surplus > -_CROSS_TILT:
        return weight * _WHITE_CROSS
    third = _THIRD_TWIN * (1 + max(-sketch.kept.lacks.couples, 0))
    return weight * third if has_twin(board, white) or has_twin(board, cell) else weight


@inner
def _interlock(board: Board, sketch: Sketch, white: int, target: int) -> None:
    """Give a cell that is to be white the number of a couple, whose shaded cell lies across the line to its twin."""
    across = int(board.place[white, 1] == board.place[target, 1])
    for cell in within_reach(board, across, white, _REACH):
        twin = board.twin[cell, 1 - across]
        is_couple = twin != cell and board.twin[cell, across] == cell and board.twin[twin, across] == twin
        is_clear = board.place[twin, 1 - across] != board.place[target, 1 - across]
        if board.state[cell] == SHADED and is_couple and is_clear and board.number[cell] >= FIRST_GROUP:
            enter(sketch.lottery, cell, 1 / distance(board, cell, white))
    cell = winner(sketch.lottery)
    if cell != OUTSIDE:
        renumber(board, white, board.number[cell])
        sketch.links.cells[sketch.links.count] = white
        sketch.links.count += 1


@inner
def _make_twins(board: Board, sketch: Sketch, white: int, target: int) -> None:
    are_blank = board.number[white] == BLANK and board.number[target] == BLANK
    if are_blank and sketch.kept.lacks.couples < 0:
        _interlock(board, sketch, white, target)
    link(board, sketch, white, target)


@tiny
def _loudness(board: Board, white: int, cell: int) -> float:
    """A weight against the tell of the quiet twin: the shaded one is not to have the fewer twinned neighbours."""
    louder = bustle(board, cell) - bustle(board, white)
    return _LOUDER if louder > 0 else _AS_LOUD if louder == 0 else 1.0


@inner
def _corner_weight(board: Board, white: int, cell: int, gap: int) -> float:
    """A corner cell is easy to shade, so one with a twin would be a tell. In a pair, it is shaded in any puzzle."""
    if is_corner(board, cell) or (is_corner(board, white) and board.state[white] == WHITE and gap == 1):
        return _SHADED_CORNER
    return _WHITE_CORNER if is_corner(board, white) else 1.0


@inner
def give_twin(board: Board, sketch: Sketch, white: int) -> bool:
    """Give a twin to a cell that is, or is about to be, proved white. False if none would do."""
    mark = board.decided
    if board.state[white] == WHITE or play(board, white, WHITE):
        for axis in range(2):
            for cell in within_reach(board, axis, white, _REACH):
                weight = affinity(board, sketch, white, cell) if may_shade(board, sketch, cell) else 0.0
                if weight:
                    enter(sketch.lottery, cell, weight * promise(board, sketch, cell) * _loudness(board, white, cell))
    undo(board, mark)
    sketch.struggle.target = winner(sketch.lottery)
    if sketch.struggle.target != OUTSIDE:
        _make_twins(board, sketch, white, sketch.struggle.target)
    return sketch.struggle.target != OUTSIDE


@inner
def lay_routine(board: Board, sketch: Sketch) -> bool:
    """Shade a cell through a white twin."""
    for index in range(sketch.front.count):
        cell = sketch.front.cells[index]
        if may_shade(board, sketch, cell):
            is_remote = distance(board, cell, sketch.front.centre) > _REMOTE and not walls_met(board, cell)
            if is_remote:
                weight = _REMOTE_PROMISE * sketch.setter.leaning[cell] / (1 + sketch.struggle.shunned[cell])
            else:
                weight = promise(board, sketch, cell)
            is_shy = has_twin(board, cell) or is_corner(board, cell)
            enter(sketch.lottery, cell, weight * closeness(board, sketch, cell) * (_SHY if is_shy else 1.0))
    cell = sketch.struggle.target = winner(sketch.lottery)
    return cell != OUTSIDE and _take_twin(board, sketch, cell)


@inner
def _take_twin(board: Board, sketch: Sketch, cell: int) -> bool:
    """Make an undecided cell the twin of a white one; at best of one that is proved too late to spoil an idea."""
    needed = _safe_after(board, sketch, cell)
    for axis in range(2):
        if distance(board, cell, board.twin[cell, axis]) == 1:
            continue  # both of the pair would be shaded
        for white in line_through(board, axis, cell):
            if board.state[white] != WHITE:
                continue
            time = sketch.position.after_step[white]
            weight = 1 + _LATEST_WHITE / (1 + sketch.kept.steps - time)
            weight = weight if time >= needed else _TOO_EARLY * (sketch.struggle.shunned[cell] > 1)
            weight *= _LAST_EXIT if board.reason[white] == LAST_EXIT else 1.0
            weight *= affinity(board, sketch, white, cell)
            enter(sketch.lottery, white, weight * _loudness(board, white, cell))
    white = winner(sketch.lottery)
    if white != OUTSIDE:
        _make_twins(board, sketch, white, cell)
    return white != OUTSIDE


@inner
def _safe_after(board: Board, sketch: Sketch, cell: int) -> int:
    """After how many ideas a cell can be shaded, without giving away twins that an idea rests on."""
    needed = max(sketch.links.laid_after[cell] * has_twin(board, cell), int(sketch.kept.lacks.opening < 0))
    for index in range(4):
        side = board.sides[cell, index]
        if has_twin(board, side):
            needed = max(
                needed,
                sketch.links.laid_after[side] if board.state[side] == UNDECIDED else sketch.position.after_step[side],
            )
    return min(needed, sketch.kept.steps)
