"""The standard, as crafted puzzles meet it. `make bench` runs this; docs/techniques.md defines the figures.

Effort, pace, run, opening, repeat, interlock and couples are medians. The rest are shares over the whole pack.
"""

import argparse
from statistics import mean, median, pstdev

import numpy as np
from common import heading, row

from hitori.formats import Pack
from hitori.generator import Section, generate
from hitori.generator.crafted.search import CraftedSearch
from hitori.model.motif import copies_in, links_of, marks_of, spelled, turns_of
from hitori.model.request.requirements import Requirements
from hitori.solver import Level, explain
from hitori.solver.grader import start_engine

SIDES = (8, 10, 17)
MEDIANS = {"Longest run": ("longest_run", "whole"), "Opening": ("opening", "whole"), "Couples": ("couples", "twinned")}
SHARES = {"Walls": ("walls", "ideas"), "Slow": ("slow_ideas", "ideas"), "Near": ("near", "whole")}
SHARES |= {"Crosses": ("crosses", "whole"), "Quiet twin": ("quiet", "singles")}
SHARES |= {kind.title(): (kind, "set_steps") for kind in ("pairs", "apart", "crowds", "larger")}


def path_figures(pack: Pack) -> tuple[dict[str, float], np.ndarray]:
    section = Section(pack[0].grid.rows, pack[0].level)
    search = CraftedSearch(section, Requirements(section, "crafted"))
    of = np.array([search.measured(start_engine(one.grid, 60), one.solution)["figures"].copy() for one in pack])
    found = {"Effort": np.median(of["effort"]), "Pace": np.median(10 * of["ideas"] / of["whole"])}
    found |= {name: np.median(of[part] / of[whole]) for name, (part, whole) in MEDIANS.items()}
    found |= {name: of[part].sum() / max(of[whole].sum(), 1) for name, (part, whole) in SHARES.items()}
    return found, of["effort"]


def design_figures(pack: Pack) -> dict[str, float]:
    repeat, interlock, at_work = [], [], []
    for one in pack:
        links = links_of(tuple((*cell, one.grid[cell]) for cell in one.grid.cells()))
        in_rows, in_columns = (
            {cell for link in links for cell in link if link[0][axis] == link[1][axis]} for axis in (0, 1)
        )
        interlock.append(len(in_rows & in_columns) / len(in_rows | in_columns))
        copies = copies_in(one.grid, one.motif) if one.motif else []
        repeat.append((len(copies) - 1) * len(links_of(marks_of(one.motif))) / len(links) if copies else 0)
        held = {cell for step in explain(one.grid).steps for twins in step.sets for cell in twins}
        at_work += [not held.isdisjoint(ways[0]) for ways in copies]
    motifs = {min(map(spelled, turns_of(one.motif))) for one in pack if one.motif}
    found = {"Repeat": median(repeat), "Interlock": median(interlock), "Its deviation": pstdev(interlock)}
    return found | {"At work": mean(at_work), "Motifs": len(motifs)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=100, help="puzzles for each row")
    count = parser.parse_args().count
    for side in SIDES:
        below = [-1.0]
        for level in Level:
            pack = generate(side, level, count, seed=1, style="crafted", proof="logic")
            found, efforts = path_figures(pack)
            found |= {"Overlap": mean(float(easier >= harder) for easier in below for harder in efforts)}
            found, below = found | design_figures(pack), efforts
            if (side, level) == (SIDES[0], Level.EASY):
                heading("Size", "Level", *found)
            row(f"{side}x{side}", level, *(f"{value:.{0 if value >= 10 else 2}f}" for value in found.values()))


if __name__ == "__main__":
    main()
