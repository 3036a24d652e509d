"""The standard of a crafted puzzle, stated once. docs/techniques.md defines its words.

Each puzzle must pass the *gate*: its level's sets, effort, climax and least pace. The other figures are asked only of a
pack. They are *aims*, to which a sketch is steered.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...model.request.reach import LADDER, STANDARD_SIDE
from ...model.request.section import Section
from ...solver import Level
from .kernel.tally import DENSITY

ANY = 1e9

Range = tuple[float, float]

# For 100 cells. Effort grows faster than the grid: there are more steps, and each is harder to find.
_EFFORT = {Level.MEDIUM: (0, 6), Level.HARD: (7, 30), Level.EXPERT: (33, 85), Level.EXTREME: (90, ANY)}
_EFFORT_GROWTH = 1.45
_PROMISED_CELLS = 625  # above hard
_TIGHT, _WIDE = {Level.HARD: 80, Level.EXPERT: 120}, 150  # cells
_SCORE_WEIGHT = 50  # for a point, times the cells
_EFFORT_AIM = 1.2, 1.4  # times the band: a sketch overrates the effort, as it does not see all that is on offer
_CLIMAX_WEIGHT = 100  # for all the shading: no other gain is worth a climax


class Bound(NamedTuple):
    """A figure is to lie within so many times the figure `of`."""

    figure: str
    of: str
    aim: Range
    weight: float  # of missing by one cell or step, against the slack of a move
    gate: Range = (-ANY, ANY)
    name: str | None = None  # under which a miss of the gate is reported


def is_promised(section: Section) -> bool:
    """Whether its size has room for the whole standard. Elsewhere a puzzle comes as close as it can."""
    return min(section.size) >= STANDARD_SIDE and (
        math.prod(section.size) <= _PROMISED_CELLS or section.level.rank <= Level.HARD.rank
    )


def sets_of(section: Section) -> tuple[int, int]:
    return section.sets or LADDER[section.level]


def least_pace(level: Level) -> float:
    return {Level.EASY: 0, Level.MEDIUM: 1}.get(level, 1.5)


def grown(section: Section, power: float) -> float:
    """A factor that grows as that power of the cells, from 1 at 10x10."""
    return round(max(math.prod(section.size) / 100, 1) ** power, 3)


def _longest_run(cells: int) -> float:
    """The most for the median of a pack."""
    return 0.2 if cells >= 100 else 0.3


def run_to_aim_at(section: Section) -> float:
    """In a large grid, a run is a chore long before it is a fifth of the shading."""
    cells = math.prod(section.size)
    return min(0.19 if cells >= 100 else 0.29, 0.06 + 14 / cells)


def standard(section: Section, scores: Range) -> list[Bound]:
    """The weights and the aims were tuned together, for the figures of a pack and the time that it takes."""
    score = scores[0], min(scores[1], ANY)
    return [
        Bound("score", "one", (0, ANY), _SCORE_WEIGHT / math.prod(section.size), score),
        Bound("misuses", "one", (0, 0), 60, (0, 0)),
        Bound("stranded", "one", (0, 0), 0.15),
        Bound("strays", "one", (0, 0), 18 * (not section.given)),
        *_fairness(),
        *(() if section.level is Level.EASY else (*_shape(section), *_ladder(section))),
        *(_mix(section) if section.level.rank >= Level.HARD.rank else ()),
    ]


def last_aims(section: Section) -> list[Bound]:
    """Those of a last polish. Where a climax or a small grid leaves a sketch little choice, that has more to mend."""
    cells = math.prod(section.size)
    if section.level is Level.EASY:
        return []
    run = Bound("longest_run", "whole", (0, _longest_run(cells)), 6)
    if section.level is Level.MEDIUM or (section.level is Level.HARD and cells >= 100):
        return [run]
    return [
        run,
        Bound("ideas", "promised", (0.3, ANY), 1),
        Bound("couples", "twinned", (0, 0.36), 0.5),
        Bound("idle_copies", "copies", (0, 0.1), 1),
        Bound("apart", "set_steps", (0.17, ANY), 2.5),
        Bound("crowds", "set_steps", (0.3, ANY), 2.5),
    ]


def scarce(section: Section) -> list[Bound]:
    """Aims that steering does not reach often enough at that size. A miss is kept with the chance `weight`."""
    cells = math.prod(section.size)
    if section.level is Level.MEDIUM and cells > _WIDE:
        return [Bound("ideas", "whole", (0.2, ANY), 0.4)]
    if section.level is Level.HARD and cells > _WIDE:
        return [Bound("ideas", "whole", (0.28, ANY), 0.5), Bound("idle_copies", "copies", (0, 0.5), 0.6)]
    if not is_promised(section) or cells > _TIGHT.get(section.level, 0):
        return []
    return [
        Bound("longest_run", "whole", (0, _longest_run(cells)), 0.5),
        Bound("couples", "twinned", (0, 0.4), 0.8),
        Bound("apart", "set_steps", (0.15, ANY), 0.7),
        Bound("crowds", "set_steps", (0.15, ANY), 0.6),
    ]


def _fairness() -> Iterator[Bound]:
    """Twins are not to be hunted for, and no look at a cell is to tell its state."""
    yield Bound("near", "shaded", (0.68, ANY), 0.8)
    yield Bound("crosses", "whole", (0, 0.045), 2)
    yield Bound("cross_tilt", "one", (-3, 1), 0.15)
    yield Bound("corner_tilt", "one", (-ANY, 0), 0.4)
    yield Bound("quiet", "singles", (0, 0.68), 3.3)
    yield Bound("couples", "twinned", (0, 0.36), 0.4)


def _shape(section: Section) -> Iterator[Bound]:
    is_medium = section.level is Level.MEDIUM
    weight = 4.4 * grown(section, 0.55)  # with many fronts, a solver skips more ideas
    gate = least_pace(section.level) / 10, ANY
    yield Bound("ideas", "promised", (0.28 if is_medium else 0.4, ANY), weight, gate, "pace")
    yield Bound("longest_run", "whole", (0, run_to_aim_at(section)), 3.2)
    yield Bound("opening", "whole", (0, 0.45 if is_medium else 0.32), 0.7)
    if not is_medium:
        yield Bound("slow_ideas", "ideas", (0, 0.27 if section.level is Level.HARD else 0.37), 0.2)


def _ladder(section: Section) -> Iterator[Bound]:
    """An order for other sets leaves the ladder, and so the level's band of effort."""
    (least, most), cells = sets_of(section), math.prod(section.size)
    weight, is_laid = _CLIMAX_WEIGHT / (DENSITY * cells), section.level.rank > Level.HARD.rank
    yield Bound("sets", "one", (0, most), 20, (least, most), "sets")
    yield Bound("unfound_by_level", "whole", (0.22 * is_laid, ANY), weight, (0.2, ANY), "climax")
    if least:
        yield Bound("unfound_by_sets", "whole", (0.22, ANY), weight, (0.2, ANY), "climax")
    if (least, most) == LADDER[section.level]:
        scale = round((cells / 100) ** _EFFORT_GROWTH, 3)
        low, high = (scale * effort for effort in _EFFORT[section.level])
        aim = low * _EFFORT_AIM[0], high * _EFFORT_AIM[1]
        yield Bound("effort", "progress", aim, 1 / max(low, 5 * scale), (low, high), "effort")


def _mix(section: Section) -> Iterator[Bound]:
    """Walls alone would meet the pace, and bore the solver. For more of a kind, raise its aim."""
    yield Bound("idle_copies", "copies", (0, 0.1), 5.3 * grown(section, 0.25))
    yield Bound("walls", "ideas", (0, 0.47), 0.75)
    yield Bound("pairs", "set_steps", (0, 0.28), 1.8)
    yield Bound("apart", "set_steps", (0.17, ANY), 1.6 if section.level is Level.HARD else 4.5)
    yield Bound("crowds", "set_steps", (0.3, ANY), 1.9)
    if sets_of(section)[1] > 1:
        yield Bound("larger", "set_steps", (0.24, ANY), 0.3)
