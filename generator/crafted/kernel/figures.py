"""The figures that are measured of a puzzle, and by how much they miss their bounds.

A new one is a field here, a count in `tally.py`, and a bound in `../standard.py`.
"""

from typing import Annotated

from ....solver.logic.kernel.jit import inner
from ....solver.logic.kernel.records import Floats, Ints


class Figures:
    one: float
    # Of the cells.
    shaded: float  # that are found so far,
    promised: float  # with those that the undecided twins will give,
    whole: float  # and in the whole answer, as far as that can be told
    progress: float  # the share of the whole solve's effort that comes this early
    room: float  # cells that are still to be decided,
    stranded: float  # and twins among them beside which nothing can be shaded
    strays: float  # further cells with a number of the motif, or of the setter
    near: float  # shaded cells with a white twin within two cells
    crosses: float  # shaded cells with twins in both their lines, of which none is such a cell too,
    cross_tilt: float  # less the white ones
    corner_tilt: float  # the same for the corners that have a twin
    singles: float  # shaded cells with one twin, and a share of twinned neighbours that differs from that twin's,
    quiet: float  # and those of them with the smaller share
    twinned: float  # decided cells with a twin,
    couples: float  # and those of them with just one, which has no other
    # Of the steps beyond routine.
    opening: float
    ideas: float
    walls: float
    slow_ideas: float  # those that are not seen at a glance
    longest_run: float
    sets: float  # of the largest proof
    set_steps: float  # those that need a set; the next four are their kinds
    pairs: float
    apart: float
    crowds: float
    larger: float
    effort: float
    unfound_by_sets: float  # shaded cells that the proofs of the level below leave, with the named patterns
    copies: float  # of the motif,
    idle_copies: float  # and those of them that were decided with none of their twins in a proof
    # Of the grader's solve.
    unfound_by_level: float  # shaded cells that the techniques of the level below leave
    misuses: float  # techniques that are forbidden and used, or required and unused
    score: float
    all: Floats


INDEX_OF = {name: index for index, name in enumerate(name for name in Figures.__annotations__ if name != "all")}
FIGURE_COUNT = len(INDEX_OF)


class Goal:
    """Each figure is to lie from `least` to `most` times the figure `of`."""

    of: Annotated[Ints, FIGURE_COUNT]
    least: Figures
    most: Figures
    weight: Figures  # of missing by one, where 1 is an idea too few


@inner
def flaw(goal: Goal, figures: Figures, lacks: Figures) -> float:
    """The sum of the weighted misses. `lacks` gets by how much each figure is too low; below 0 if too high."""
    total, values = 0.0, figures.all
    for index in range(FIGURE_COUNT):
        value, base = values[index], values[goal.of[index]]
        lacks.all[index] = max(goal.least.all[index] * base - value, 0.0) - max(
            value - goal.most.all[index] * base, 0.0
        )
        total += goal.weight.all[index] * abs(lacks.all[index])
    return total
