"""The chain: one move that lays every kind of idea. Each function gives False if it found no place.

Two cells *clash* (~) if they cannot both be shaded: they touch, or together they close a wall. With = for twins,

    c ~ a = a' ~ b = b' ~ c

proves the *suspect* c white by two sets: shading it whitens a and b', which shades a' and b. A chain of no links is a
wall, and one of one link is a pair or apart. The suspect is then given a twin, so that its whiteness leads on.
Two cells of one line that clash may instead be given a third twin, which is then shaded: those are a crowd.
"""

from ....solver.logic.kernel.board import (
    ANY_ROUNDS,
    BLANK,
    OUTSIDE,
    SHADED,
    UNDECIDED,
    WALL,
    WHITE,
    Board,
    distance,
    has_twin,
    twin_in_state,
)
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.path import walls_met
from ....solver.logic.kernel.trail import closes_wall, undo
from ....solver.logic.kernel.whatif import assume, try_out
from .links import affinity, give_twin, link, unlink, within_reach
from .lottery import enter, winner
from .prospects import closeness, is_corner, may_shade, promise, ways_on
from .sketch import APART_IDEA, CLIMAX, CROWD_IDEA, MANY, PAIR_IDEA, SURE, TWO, WALL_IDEA, Sketch

_TWO_CELLS = OUTSIDE + 1  # the base in which a ticket holds two cells
_MOST_WHITES = 48  # that one shaded cell forces, among which twins are sought
_LINK_REACH = 3  # a chain of longer links is a hunt, and seldom finds its way back
_THIRD_REACH = 6  # of a crowd's third twin
_PIVOT_REACH = 4  # two cells that are further apart seldom close one wall
_WAYS_TO_THE_PIVOT = 40  # that are tried, since a pivot with its wall is too rare to waste on one

# Weights.
_LONE_SUSPECT = 7.0  # one that has a twin already would get a third
_JOINS_WALLS = 8.5  # a suspect that does so clashes with every other gap between them
_IN_THE_OPEN = 0.27  # a suspect that meets no wall, which only a longer chain can use
_OLD_LINK = 60.0  # twins that are there already cost the pace nothing
_LINK_AT_WALL = 12.0  # for each wall that a link's shaded cell meets, since it then has more clashes
_WAY_ON = 4.0  # for each side of the last twins from which later shading could settle them


@inner
def lay_chain(board: Board, sketch: Sketch, kind: int) -> bool:
    links, mark = _links_of(sketch, kind), board.decided
    suspect = _choose_suspect(board, sketch, kind)
    if suspect == OUTSIDE:
        return False
    is_refuted = assume(board, suspect, SHADED, 1) > 0  # by a wall, or by twins that are there
    if kind == CROWD_IDEA:
        return _add_third(board, sketch, mark)
    if kind == CLIMAX:
        is_refuted = not is_refuted and _lay_one_way(board, sketch, mark, links)
    elif not is_refuted or links > 1:
        first_end = board.decided
        fresh = OUTSIDE if is_refuted else _walk(board, sketch, mark, links - 1)
        is_refuted = fresh != OUTSIDE and _close(board, sketch, mark, first_end, fresh, kind)
    undo(board, mark)
    return is_refuted and give_twin(board, sketch, suspect)


@tiny
def _links_of(sketch: Sketch, kind: int) -> int:
    if kind >= MANY:
        return sketch.plan.climax_links if kind == CLIMAX else max(sketch.plan.least_sets, 4)
    return kind - TWO + 2 if kind >= TWO else int(kind != WALL_IDEA)


@inner
def _choose_suspect(board: Board, sketch: Sketch, kind: int) -> int:
    """For a wall, a gap. Otherwise a cell that could be shaded."""
    in_the_open, at_one_wall = _IN_THE_OPEN * (TWO <= kind < CLIMAX), 1.0 * (kind != CROWD_IDEA)
    for index in range(sketch.front.count):
        cell = sketch.front.cells[index]
        is_free = sketch.setter.leaning[cell] < SURE and not sketch.setter.copy[cell]
        if is_free and closes_wall(board, cell) == (kind == WALL_IDEA):
            met = walls_met(board, cell)
            weight = _JOINS_WALLS * met if met > 1 else at_one_wall if met else in_the_open
            weight *= 1.0 if has_twin(board, cell) else _LONE_SUSPECT
            enter(sketch.lottery, cell, weight * closeness(board, sketch, cell))
    return winner(sketch.lottery)


@inner
def _walk(board: Board, sketch: Sketch, fresh: int, links: int) -> int:
    """Go on by so many links from the shaded cell at `fresh` on the trail. Where the last starts, or OUTSIDE."""
    home = board.trail[fresh]
    for _ in range(links):
        cell, fresh = _next_link(board, sketch, home, fresh), board.decided
        if cell == OUTSIDE or assume(board, cell, SHADED, 1):
            return OUTSIDE
    return fresh


@inner
def _next_link(board: Board, sketch: Sketch, home: int, fresh: int) -> int:
    """A twin, old or new, of one of the whites after `fresh`."""
    for index in range(fresh + 1, min(board.decided, fresh + _MOST_WHITES)):
        white = board.trail[index]
        twin, nearness = twin_in_state(board, white, UNDECIDED), 1 / max(distance(board, white, home), 2) ** 2
        if twin != OUTSIDE:
            enter(sketch.lottery, white * _TWO_CELLS + twin, _OLD_LINK * nearness)
            continue
        for axis in range(2):
            for cell in within_reach(board, axis, white, _LINK_REACH):
                if board.number[cell] == BLANK and may_shade(board, sketch, cell):
                    weight = affinity(board, sketch, white, cell) * (1 + _LINK_AT_WALL * walls_met(board, cell))
                    enter(sketch.lottery, white * _TWO_CELLS + cell, weight * nearness)
    return _link_winner(board, sketch)


@inner
def _link_winner(board: Board, sketch: Sketch) -> int:
    """Make twins of the two cells of the ticket that is drawn. The second of them, or OUTSIDE."""
    ticket = winner(sketch.lottery)
    if ticket == OUTSIDE:
        return OUTSIDE
    one, other = divmod(ticket, _TWO_CELLS)
    link(board, sketch, one, other)
    return other


@inner
def _close(board: Board, sketch: Sketch, start: int, end: int, fresh: int, kind: int) -> bool:
    """Make twins of a white on the trail between `start` and `end`, and a later one after `fresh`."""
    for early in range(start + 1, min(end, start + _MOST_WHITES)):
        for late in range(max(fresh, early) + 1, min(board.decided, fresh + _MOST_WHITES)):
            one, other = board.trail[early], board.trail[late]
            if _in_line(board, one, other) and _suits(board, sketch, one, other, kind):
                reach = max(distance(board, board.trail[start], one), distance(board, board.trail[fresh], other), 2)
                room = 1 + _WAY_ON * (ways_on(board, one) + ways_on(board, other))
                enter(sketch.lottery, one * _TWO_CELLS + other, room * affinity(board, sketch, one, other) / reach**2)
    return _link_winner(board, sketch) != OUTSIDE


@tiny
def _suits(board: Board, sketch: Sketch, one: int, other: int, kind: int) -> bool:
    gap = distance(board, one, other)
    is_sandwich = gap == 2 and board.state[(one + other) // 2] == SHADED
    if board.state[one] != WHITE or board.state[other] != WHITE or is_sandwich:
        return False
    fits = gap == 1 if kind == PAIR_IDEA else gap > 1 or kind != APART_IDEA
    return fits and sketch.setter.leaning[one] + sketch.setter.leaning[other] > 0


@inner
def _lay_one_way(board: Board, sketch: Sketch, mark: int, links: int) -> bool:
    """A chain whose what-if takes a round for each link, where a ring can be followed from both ends in half as many.

        c ~ a = a' ~ ... ~ p' = p ~ b = b' ~ d = d'      and c, p and d' together close a wall

    Without that wall, the *pivot* p would have a short proof of its own. It is the rare part, so it is laid first.
    """
    suspect, first_end = board.trail[mark], board.decided
    pivot = _choose_pivot(board, sketch, suspect)
    gap = OUTSIDE if pivot == OUTSIDE else _gap_of_both(board, sketch, mark, pivot)
    fresh = OUTSIDE if gap == OUTSIDE else _walk(board, sketch, first_end, 1)
    if fresh == OUTSIDE or not _link_to_white(board, sketch, gap, fresh):
        return False
    undo(board, mark)
    if _has_short_cut(board, sketch):
        return False
    laid = sketch.links.count
    for _ in range(_WAYS_TO_THE_PIVOT):
        if _lead_to_pivot(board, sketch, suspect, pivot, links - 3):
            return True
        undo(board, mark)
        unlink(board, sketch, laid)
    return False


@inner
def _lead_to_pivot(board: Board, sketch: Sketch, suspect: int, pivot: int, links: int) -> bool:
    """Lay the first part of a one-way chain. True if the whole has the length of the level."""
    mark = board.decided
    fresh = OUTSIDE if assume(board, suspect, SHADED, 1) else _walk(board, sketch, mark, links)
    if fresh == OUTSIDE or board.state[pivot] != UNDECIDED or not _link_to_white(board, sketch, pivot, fresh):
        return False
    undo(board, mark)
    if _has_short_cut(board, sketch):
        return False
    return sketch.plan.rounds_below < assume(board, suspect, SHADED, ANY_ROUNDS) <= sketch.plan.most_rounds


@inner
def _has_short_cut(board: Board, sketch: Sketch) -> bool:
    """Whether the level below already decides one of the cells that this move has linked."""
    links = sketch.links
    for index in range(links.move_start[links.moves], links.count):
        cell = links.cells[index]
        if board.state[cell] != UNDECIDED or try_out(board, cell, SHADED, sketch.plan.rounds_below):
            return True
    return False


@inner
def _choose_pivot(board: Board, sketch: Sketch, suspect: int) -> int:
    for index in range(sketch.front.count):
        cell = sketch.front.cells[index]
        if distance(board, cell, suspect) <= _PIVOT_REACH and may_shade(board, sketch, cell):
            enter(sketch.lottery, cell, 1.0 * walls_met(board, cell) ** 2 * (board.number[cell] == BLANK))
    return winner(sketch.lottery)


@inner
def _gap_of_both(board: Board, sketch: Sketch, mark: int, pivot: int) -> int:
    """A cell that closes a wall with the suspect at `mark` and the pivot, but with neither alone. Both stay shaded."""
    suspect, lottery = board.trail[mark], sketch.lottery
    for is_both in (False, True):
        undo(board, mark)
        if is_both:
            assume(board, suspect, SHADED, 1)
        start = board.decided
        if assume(board, pivot, SHADED, 1):
            return OUTSIDE
        for index in range(start + 1, board.decided):
            cell = board.trail[index]
            if not is_both:
                sketch.forced_by[cell] = pivot
            elif sketch.forced_by[cell] != pivot and board.reason[cell] == WALL and not sketch.setter.copy[cell]:
                enter(lottery, cell, 1 / distance(board, cell, pivot) ** 2)
    return winner(lottery)


@inner
def _link_to_white(board: Board, sketch: Sketch, cell: int, fresh: int) -> bool:
    """Make a cell the twin of one of the whites after `fresh`."""
    for index in range(fresh + 1, min(board.decided, fresh + _MOST_WHITES)):
        white = board.trail[index]
        if _in_line(board, white, cell) and board.state[white] == WHITE:
            enter(sketch.lottery, white * _TWO_CELLS + cell, affinity(board, sketch, white, cell))
    return _link_winner(board, sketch) != OUTSIDE


@inner
def _add_third(board: Board, sketch: Sketch, mark: int) -> bool:
    """Make a crowd of the suspect at `mark`, a cell that would close a wall with it, and a third."""
    one = board.trail[mark]
    for index in range(mark + 1, board.decided):
        cell = board.trail[index]
        if board.reason[cell] == WALL and _in_line(board, one, cell):
            enter(sketch.lottery, one * _TWO_CELLS + cell, affinity(board, sketch, one, cell))
    undo(board, mark)
    other = _link_winner(board, sketch)
    if other == OUTSIDE:
        return False
    for cell in within_reach(board, int(board.place[one, 0] == board.place[other, 0]), one, _THIRD_REACH):
        gap = min(distance(board, cell, one), distance(board, cell, other))
        if gap > 1 and board.number[cell] == BLANK and not is_corner(board, cell) and may_shade(board, sketch, cell):
            enter(sketch.lottery, one * _TWO_CELLS + cell, promise(board, sketch, cell) / gap**2)
    sketch.struggle.target = _link_winner(board, sketch)
    return sketch.struggle.target != OUTSIDE


@tiny
def _in_line(board: Board, one: int, other: int) -> bool:
    return (board.place[one, 0] == board.place[other, 0]) | (board.place[one, 1] == board.place[other, 1])
