"""The CPU time of `grade` and `explain` on crafted hard puzzles, as the best of five passes. `make bench` runs this."""

import time
from collections.abc import Callable

from common import heading, row

from hitori.generator import generate
from hitori.solver import Grid, explain, grade

COUNTS = {10: 100, 20: 20, 50: 2}  # puzzles of each size


def one_pass(call: Callable[[Grid], object], grids: list[Grid]) -> float:
    """The milliseconds for a puzzle."""
    start = time.process_time()
    for grid in grids:
        call(grid)
    return (time.process_time() - start) / len(grids) * 1000


def main() -> None:
    made = (generate(size, "hard", count, seed=1, proof="logic") for size, count in COUNTS.items())
    packs = [[puzzle.grid for puzzle in pack] for pack in made]
    heading("Crafted hard, ms", *(f"{size}x{size}" for size in COUNTS))
    for call in (grade, explain):
        row(f"`{call.__name__}`", *(f"{min(one_pass(call, grids) for _ in range(5)):.2f}" for grids in packs))


if __name__ == "__main__":
    main()
