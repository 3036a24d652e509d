"""The standard, as crafted puzzles meet it. `make bench` runs this; docs/techniques.md defines the figures.

Pace, run, opening and effort are medians. The rest are shares over the whole pack.
"""

import argparse
from statistics import mean

import numpy as np
from common import heading, row

from hitori.generator import Section, generate
from hitori.generator.crafted.kernel import figures as f
from hitori.generator.crafted.search import CraftedSearch
from hitori.model.request.requirements import Requirements
from hitori.solver import Level
from hitori.solver.grader import start_engine

SIDES = (10, 17)


def figures(side: int, level: Level, count: int) -> np.ndarray:
    """A row for each figure, and a column for each puzzle."""
    section = Section(side, level)
    search = CraftedSearch(section, Requirements(section, "crafted"))
    pack = generate(side, level, count, seed=1, style="crafted", proof="logic")
    return np.array([search.figures(start_engine(one.grid, 60), one.solution)["figures"].copy() for one in pack]).T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=30, help="puzzles for each row")
    count = parser.parse_args().count
    shapes = ("Pace", "Longest run", "Opening", "Walls", "Slow", "Near", "Crosses", "Quiet twin")
    heading("Size", "Level", "Effort", "Overlap", *shapes, "Pair", "Apart", "Crowd", "Larger")
    for side in SIDES:
        below = [-1.0]
        for level in Level:
            of = figures(side, level, count)
            overlap = mean(float(easier >= harder) for easier in below for harder in of[f.EFFORT])
            medians = np.median([10 * of[f.IDEAS], of[f.LONGEST_RUN], of[f.OPENING]] / of[f.WHOLE], axis=1)
            parts = [(f.WALLS, f.IDEAS), (f.SLOW_IDEAS, f.IDEAS), (f.NEAR, f.WHOLE), (f.CROSSES, f.WHOLE)]
            parts += [(f.QUIET, f.SINGLES), *((kind, f.SET_STEPS) for kind in (f.PAIRS, f.APART, f.CROWDS, f.LARGER))]
            shares = [of[part].sum() / max(of[whole].sum(), 1) for part, whole in parts]
            values = (f"{value:.2f}" for value in (overlap, *medians, *shares))
            row(f"{side}x{side}", level, f"{np.median(of[f.EFFORT]):.0f}", *values)
            below = of[f.EFFORT]


if __name__ == "__main__":
    main()
