"""How lively the puzzles of each style are. `make bench` runs this; docs/techniques.md defines the figures.

Pace, run and opening are medians. The rest are shares over the whole pack.
"""

import argparse
from statistics import median

from common import heading, row

from hitori.formats import Pack
from hitori.generator import generate
from hitori.solver import Level, grade
from hitori.solver.grid import twin_groups

CASES = [  # size, level, style
    *((size, level, "crafted") for size in (10, 17) for level in Level),
    (17, "medium", "plain"),
    (17, "hard", "plain"),
]


def tell_and_near(pack: Pack) -> tuple[float, float]:
    """The shares of the shaded cells that have twins in both their lines, and a white twin within two cells."""
    shaded = crosses = near = 0
    for puzzle in pack:
        groups = list(twin_groups(puzzle.grid))
        for cell in (cell for cell in puzzle.grid.cells() if puzzle.solution[cell[0]][cell[1]] == "#"):
            own = [group for group in groups if cell in group]
            whites = [(r, c) for group in own for r, c in group if puzzle.solution[r][c] != "#"]
            shaded, crosses = shaded + 1, crosses + (len(own) == 2)
            near += any(abs(r - cell[0]) + abs(c - cell[1]) <= 2 for r, c in whites)
    return crosses / shaded, near / shaded


def figures(pack: Pack) -> list[float]:
    shapes = [grade(puzzle.grid).shape for puzzle in pack]
    ideas = [idea for shape in shapes for idea in shape.ideas]
    return [
        median(shape.pace for shape in shapes),
        min(shape.pace for shape in shapes),
        median(shape.longest_run for shape in shapes),
        median(shape.opening / shape.shaded for shape in shapes),
        sum(idea.rounds <= 1 for idea in ideas) / max(len(ideas), 1),
        *tell_and_near(pack),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=40, help="puzzles for each row")
    count = parser.parse_args().count
    heading("Style", "Size", "Level", "Pace", "Least", "Longest run", "Opening", "At a glance", "Crosses", "Near")
    for size, level, style in CASES:
        pack = generate(size, level, count, seed=1, style=style, proof="logic")
        row(style, f"{size}x{size}", level, *(f"{value:.2f}" for value in figures(pack)))


if __name__ == "__main__":
    main()
