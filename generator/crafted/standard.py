"""The standard of a crafted puzzle, stated once. docs/techniques.md defines its words.

The figures that the standard asks of a pack are asked of each puzzle, so that any selection has them too. Only where a
small grid has too few steps or twins for a share to be exact is there some *grace*; the aim then lies well inside.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...model.request.reach import LADDER, STANDARD_SIDE
from ...model.request.section import Section
from ...solver import Level, Technique
from .kernel import figures as f
from .kernel.tally import DENSITY

ANY = 1e9
Range = tuple[float, float]

# For 100 cells. Effort grows faster than the grid: there are more steps, and each is harder to find.
_EFFORT = {Level.MEDIUM: (0, 6), Level.HARD: (7, 30), Level.EXPERT: (33, 85), Level.EXTREME: (90, ANY)}
_EFFORT_GROWTH = 1.45
_PROMISED_CELLS = 625  # above hard
_CELLS_FOR_A_WAY_IN = 72  # of an easy puzzle
_SCORE_WEIGHT = 50  # for a point, times the cells
_EFFORT_AIM = 1.2, 1.4  # times the band: a sketch overrates the effort, as it does not see all that is on offer
_CLIMAX_WEIGHT = 100  # for all the shading: no other gain is worth a climax


class Bound(NamedTuple):
    """A figure is to lie within so many times the figure `of`."""

    name: str | None  # under which a miss is reported; None if it only guides the search
    figure: int
    of: int
    gate: Range  # what a finished puzzle is held to
    aim: Range  # what a sketch is steered to: a margin for the end of the solve, where there is little choice
    weight: float  # of missing by one cell or step, against the slack of a move
    grace: float = 0  # by which the gate may be missed


def _least(name: str | None, figure: int, of: int, gate: float, aim: float, weight: float, grace: float = 0) -> Bound:
    return Bound(name, figure, of, (gate, ANY), (aim, ANY), weight, grace)


def _most(name: str | None, figure: int, of: int, gate: float, aim: float, weight: float, grace: float = 0) -> Bound:
    return Bound(name, figure, of, (0, gate), (0, aim), weight, grace)


def is_promised(terms: Section) -> bool:
    """Whether its size has room for the whole standard. Elsewhere a puzzle comes as close as it can."""
    return min(terms.size) >= STANDARD_SIDE and (
        math.prod(terms.size) <= _PROMISED_CELLS or terms.level.rank <= Level.HARD.rank
    )


def sets_of(terms: Section) -> tuple[int, int]:
    return terms.sets or LADDER[terms.level]


def _longest_run(terms: Section) -> float:
    return 0.2 if math.prod(terms.size) >= 100 else 0.3


def run_to_aim_at(terms: Section) -> float:
    """In a large grid, a run is a chore long before it is a fifth of the shading."""
    return min(_longest_run(terms) - 0.01, 0.06 + 14 / math.prod(terms.size))


def standard(terms: Section, scores: Range) -> list[Bound]:
    """The weights and the aims were tuned together for the time that a puzzle takes to pass the gate."""
    cells = math.prod(terms.size)
    return [
        Bound(None, f.SCORE, f.ONE, (scores[0], min(scores[1], ANY)), (0, ANY), _SCORE_WEIGHT / cells),
        _most(None, f.MISUSES, f.ONE, 0, 0, 6),
        _most(None, f.STRANDED, f.ONE, 0, 0, 0.75),
        *_fairness(),
        *(_easy_start(terms) if terms.level is Level.EASY else (*_shape(terms), *_ladder(terms))),
        *(_mix(terms) if terms.level.rank >= Level.HARD.rank else ()),
    ]


def _fairness() -> Iterator[Bound]:
    """Twins are not to be hunted for, and no look at a cell is to tell its state."""
    yield _least("near twins", f.NEAR, f.SHADED_CELLS, 0.6, 0.68, 0.4)
    yield _most("tells", f.CROSSES, f.WHOLE, 0.08, 0.045, 2.5, grace=0.7)
    yield Bound(None, f.CROSS_TILT, f.ONE, (-ANY, ANY), (-1, 1), 0.15)
    yield Bound(None, f.CORNER_TILT, f.ONE, (-ANY, 2), (-ANY, 0), 0.4)
    yield _most("tells", f.QUIET, f.SINGLES, 0.78, 0.68, 0.9, grace=0.8)


def _easy_start(terms: Section) -> Iterator[Bound]:
    """An easy puzzle has several ways in, and uses all the easy techniques."""
    kinds = {Technique.SANDWICH, Technique.PAIR, Technique.LAST_EXIT}.difference(terms.forbid)
    yield _least("ways in", f.WAYS_IN, f.ONE, 2 + math.prod(terms.size) // _CELLS_FOR_A_WAY_IN, 0, 1)
    yield _least("ways in", f.EASY_KINDS, f.ONE, len(kinds), 0, 1)


def _shape(terms: Section) -> Iterator[Bound]:
    is_medium = terms.level is Level.MEDIUM
    yield _least("pace", f.IDEAS, f.PROMISED, *((0.2, 0.28) if is_medium else (0.3, 0.43)), 1.5)
    yield _most("longest run", f.LONGEST_RUN, f.WHOLE, _longest_run(terms), run_to_aim_at(terms), 2)
    most = 0.5 if is_medium else 0.4
    yield Bound("opening", f.OPENING, f.WHOLE, (0.1, most), (0, most - 0.05), 2)
    if not is_medium:
        slow = 0.3 if terms.level is Level.HARD else 0.4
        yield _most("ideas at a glance", f.SLOW_IDEAS, f.IDEAS, slow, slow - 0.03, 0.2)


def _ladder(terms: Section) -> Iterator[Bound]:
    """An order for other sets leaves the ladder, and so the level's band of effort."""
    (least, most), cells = sets_of(terms), math.prod(terms.size)
    weight, is_laid = _CLIMAX_WEIGHT / (DENSITY * cells), terms.level.rank > Level.HARD.rank
    yield Bound("sets", f.SETS, f.ONE, (least, most), (0, most), 20)
    yield _least("climax", f.UNFOUND_BY_LEVEL, f.WHOLE, 0.2, 0.22 * is_laid, weight)
    if least:
        yield _least("climax", f.UNFOUND_BY_SETS, f.WHOLE, 0.2, 0.22, weight)
    if (least, most) == LADDER[terms.level]:
        scale = round((cells / 100) ** _EFFORT_GROWTH, 3)
        low, high = (scale * effort for effort in _EFFORT[terms.level])
        aim = low * _EFFORT_AIM[0], high * _EFFORT_AIM[1]
        yield Bound("effort", f.EFFORT, f.PROGRESS, (low, high), aim, 1 / max(low, 5 * scale))


def _mix(terms: Section) -> Iterator[Bound]:
    """Walls alone would meet the pace, and bore the solver. For more of a kind, raise its aim."""
    grace = 0.2 if math.prod(terms.size) >= 100 else 0  # with yet fewer steps, a whole pack could miss a share
    yield _most("mix", f.WALLS, f.IDEAS, 0.55, 0.47, 0.8, grace=0.6)
    yield _most("mix", f.PAIRS, f.SET_STEPS, 0.35, 0.28, 1.5, grace=0.6)
    yield _least("mix", f.APART, f.SET_STEPS, 0.15, 0.17, 3, grace)
    yield _least("mix", f.CROWDS, f.SET_STEPS, 0.15, 0.19, 1.5, grace)
    if sets_of(terms)[1] > 1:
        yield _least("mix", f.LARGER, f.SET_STEPS, 0.15, 0.24, 0.4, grace)
