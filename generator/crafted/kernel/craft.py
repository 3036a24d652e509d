"""The setter at work: choose a move, lay it, follow the path, and keep the move unless the path is worse."""

import numpy as np

from ....solver.logic.kernel.board import OUTSIDE, WALL, Board
from ....solver.logic.kernel.jit import inner, tiny
from ....solver.logic.kernel.patterns import find_patterns
from ....solver.logic.kernel.trail import undo
from .chains import lay_chain
from .figures import INDEX_OF
from .following import copy_path, find_answer, follow_on, keep, restore, retrace
from .links import lay_routine, unlink
from .lottery import chance, enter, winner
from .motif_ideas import lay_motif_idea
from .patterns import CODES, SIZES, TECHNIQUE_BITS, WEIGHTS
from .placing import lay_pattern
from .sketch import (
    ABANDONED,
    APART_IDEA,
    CLIMAX,
    CROWD_IDEA,
    FINISHED,
    KINDS,
    MANY,
    MOTIF_IDEA,
    PAIR_IDEA,
    PATTERN,
    ROUTINE,
    THREE,
    TWO,
    WALL_IDEA,
    WAY_IN,
    WORKING,
    Sketch,
)
from .wish import Wish, can_be_granted

# The figure that each kind of move adds to.
_ADDS_TO = {WALL_IDEA: "walls", PAIR_IDEA: "pairs", APART_IDEA: "apart", CROWD_IDEA: "crowds", TWO: "larger"}
_ADDS_TO |= dict.fromkeys((THREE, MANY), "effort")
_FEEDS = np.array([INDEX_OF[_ADDS_TO.get(kind, "one")] for kind in range(KINDS)])

_CLIMAX_TRIES = 160  # at one position
_SETBACKS_FOR_A_CLIMAX = 6  # so many more are borne once it is laid, as it is the rare part
_INSIST = 24  # so many failures go to an opening or a pattern that is due, before other moves are tried
_RECENT_STEPS = 2  # that are searched afresh after each move. More cost more time than they save
_SLACK, _OPENING_SLACK = 0.2, 1.0  # the flaw that any move may add; no way in can help costing the pace
_DESPAIR = 12  # rejections, after which each further one counts double
_PULL, _PUSH = 5.7, 3.5  # toward a kind of move, and away from it, for each unit of flaw that it would mend or add


@inner
def craft(board: Board, sketch: Sketch, wish: Wish | None, work: int) -> int:
    """Lay twins for so much work. Call again while it is WORKING."""
    limit, struggle = board.work + work, sketch.struggle
    while board.work <= limit:
        kind = ROUTINE if struggle.is_stale else _choose_kind(sketch)
        board.work += sketch.front.count
        is_laid = struggle.is_stale or _lay(board, sketch, kind)
        if is_laid and _judge(board, sketch, wish, kind):
            struggle.climax_move = sketch.links.moves if kind == CLIMAX else struggle.climax_move
            if not sketch.kept.figures.room:
                return FINISHED
        elif struggle.is_stale or not _give_way(board, sketch, kind, is_laid):
            return ABANDONED
    return WORKING


@inner
def _judge(board: Board, sketch: Sketch, wish: Wish | None, kind: int) -> bool:
    """Follow the path on from where it stood, then from the empty grid, and keep it if it will do both times.

    A stale path is kept as it comes.
    """
    is_stale = sketch.struggle.is_stale
    if is_stale:
        undo(board, 0)
    find_patterns(board)
    if not find_answer(board, sketch):
        return False
    if not is_stale:
        copy_path(sketch.kept, sketch.tried)
        follow_on(board, sketch)
        if not _will_do(sketch, kind):
            return False
    if not retrace(board, sketch, 0 if is_stale else sketch.kept.steps - _RECENT_STEPS):
        return False
    follow_on(board, sketch)
    if not (is_stale or _will_do(sketch, kind)) or (wish is not None and not can_be_granted(board, sketch, wish)):
        return False
    keep(board, sketch)
    _start_next_move(board, sketch)
    return True


@tiny
def _will_do(sketch: Sketch, kind: int) -> bool:
    """The more moves have been rejected, the more the next may spoil: some cells can be shaded in no good way."""
    kept, tried, rejections = sketch.kept, sketch.tried, sketch.struggle.rejections
    has_its_sets = tried.figures.unfound_by_sets > 0 or sketch.plan.least_sets > sketch.plan.climax_links
    if kind == CLIMAX and not (tried.figures.unfound_by_level and has_its_sets):
        return False  # the path goes round it, and its twins would only take up the room for a true one
    keeps_level = tried.figures.unfound_by_level > 0 or not kept.figures.unfound_by_level
    if sketch.plan.is_strict and not (
        keeps_level and (tried.figures.unfound_by_sets or not kept.figures.unfound_by_sets)
    ):
        return False  # no despair is worth the climax
    slack = _OPENING_SLACK if kind == WAY_IN else _SLACK
    slack += sketch.plan.yielding * rejections * (1 + rejections / _DESPAIR)
    return tried.figures.shaded > kept.figures.shaded and tried.flaw <= kept.flaw + slack


@tiny
def _start_next_move(board: Board, sketch: Sketch) -> None:
    links, struggle = sketch.links, sketch.struggle
    links.moves += not struggle.is_stale
    links.move_start[links.moves] = links.count
    struggle.failures, struggle.rejections, struggle.is_stale = 0, 0, False
    for kind in range(KINDS):
        struggle.misses[kind] = 0
    for cell in range(board.cells):
        struggle.shunned[cell] = 0


@inner
def _give_way(board: Board, sketch: Sketch, kind: int, was_laid: bool) -> bool:
    """Take a failed move back; and earlier ones too, once nothing will do. False to give up."""
    links, struggle, shaded = sketch.links, sketch.struggle, sketch.kept.figures.shaded
    struggle.failures += 1
    struggle.misses[kind] += 1
    struggle.rejections += was_laid and kind != CLIMAX
    if struggle.target != OUTSIDE:
        struggle.shunned[struggle.target] += 1
    if (
        struggle.rejections > sketch.plan.patience
        or struggle.misses[ROUTINE] > sketch.plan.patience
        or _is_too_late(sketch)
    ):
        struggle.setbacks = 1 if shaded > struggle.furthest else struggle.setbacks + 1
        struggle.furthest = max(struggle.furthest, shaded)
        links.moves, struggle.is_stale = max(links.moves - (1 << struggle.setbacks), struggle.climax_move), True
    unlink(board, sketch, links.move_start[links.moves])
    if was_laid:
        restore(board, sketch)
    return struggle.setbacks <= sketch.plan.setbacks + _SETBACKS_FOR_A_CLIMAX * (struggle.climax_move > 0)


@tiny
def _is_too_late(sketch: Sketch) -> bool:
    """Whether a climax is lacking, and would come in the last corner by now."""
    figures, goal = sketch.kept.figures, sketch.goal
    unfound = figures.whole - figures.shaded
    lacking = max(
        goal.least.unfound_by_level * (not figures.unfound_by_level),
        goal.least.unfound_by_sets * (not figures.unfound_by_sets),
    )
    return unfound < lacking * figures.whole * sketch.plan.is_strict


@inner
def _choose_kind(sketch: Sketch) -> int:
    """By the plan's weights, leaning toward what the path lacks, and away from what has failed here."""
    plan, kept, struggle = sketch.plan, sketch.kept, sketch.struggle
    if struggle.failures < _INSIST and plan.due & TECHNIQUE_BITS & ~kept.used:
        return PATTERN
    if struggle.failures < _INSIST and max(kept.figures.opening, sketch.links.moves - 1) < plan.opening:
        return WAY_IN
    is_time = kept.figures.shaded >= plan.climax_from * kept.figures.whole
    if is_time and plan.climax_links and not kept.figures.unfound_by_level:
        if struggle.misses[CLIMAX] < _CLIMAX_TRIES:
            return CLIMAX
    elif is_time and plan.least_sets > 1 and not kept.figures.unfound_by_sets:
        kind = min(TWO + plan.least_sets - 2, MANY)
        if struggle.misses[kind] < _INSIST:
            return kind
    for kind in range(CLIMAX):
        lack = kept.lacks.all[_FEEDS[kind]] * sketch.goal.weight.all[_FEEDS[kind]]
        pull = 1 + _PULL * lack if lack >= 0 else 1 / (1 - _PUSH * lack)
        tired = 1 + struggle.misses[kind] * (kind != ROUTINE)
        enter(sketch.lottery, kind, plan.weights[kind] * pull / tired**2)
    return winner(sketch.lottery)


@inner
def _lay(board: Board, sketch: Sketch, kind: int) -> bool:
    sketch.struggle.target = OUTSIDE
    if kind >= WALL_IDEA:
        return lay_chain(board, sketch, kind)
    if kind == MOTIF_IDEA:
        return lay_motif_idea(board, sketch)
    is_opened = sketch.kept.figures.opening > 0
    if kind == ROUTINE or (kind == WAY_IN and is_opened and chance(sketch.lottery, sketch.plan.opening_routine)):
        return lay_routine(board, sketch)
    pattern = _choose_pattern(sketch, kind)
    return pattern != OUTSIDE and lay_pattern(board, sketch, pattern, kind == PATTERN)


@inner
def _choose_pattern(sketch: Sketch, kind: int) -> int:
    plan = sketch.plan
    due = plan.due & TECHNIQUE_BITS & ~sketch.kept.used if kind == PATTERN else 0
    for pattern in range(len(CODES)):
        fits = (CODES[pattern] > WALL) == (kind == PATTERN) and SIZES[pattern] <= max(plan.most_sets, 0)
        is_wanted = due >> CODES[pattern] & 1 if due else fits and not plan.barred >> CODES[pattern] & 1
        enter(sketch.lottery, pattern, 1.0 * WEIGHTS[pattern] * is_wanted)
    return winner(sketch.lottery)
