"""`repair` on puzzles in which some numbers were spoilt at random. `make bench` runs this.

Each puzzle has one, two or three cells set to another number from 1 to the side. Times are of the whole call, both
proofs included, in CPU seconds. A repair is *longer* if it changes more cells than were spoilt, and a failure if
none was found.
"""

import argparse
import statistics
import time
from random import Random

from common import heading, machine, row

from hitori.generator import RequestNotMet, generate, repair
from hitori.solver import Grid

SIDE = 12
LEVELS = ["easy", "medium", "hard", "expert"]


def spoilt(grid: Grid, count: int, rng: Random) -> Grid:
    numbers = grid.to_lists()
    for r, c in rng.sample(list(grid.cells()), count):
        numbers[r][c] = rng.choice([number for number in range(1, SIDE + 1) if number != numbers[r][c]])
    return Grid(numbers)


def measure_repairs(grids: list[Grid], count: int) -> list[str]:
    rng, times, longer, proved, failures = Random(count), [], 0, 0, 0
    for grid in grids:
        draft, start = spoilt(grid, count, rng), time.process_time()
        try:
            result = repair(draft)
            longer += len(result.changes) > count
            proved += result.proved_least
        except RequestNotMet:
            failures += 1
        times.append(time.process_time() - start)
    seconds = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    return [*(f"{value:.2f}" for value in seconds), *(f"{part} of {len(grids)}" for part in (proved, longer, failures))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=15, help="puzzles of each level, from easy to expert")
    count = parser.parse_args().count
    print(machine())
    repair([[1, 1], [1, 1]])
    heading(f"Repair, {SIDE}x{SIDE}", "Spoilt", "Median, s", "95th", "Proved least", "Longer", "Failures")
    for style in ("plain", "crafted"):
        grids = [puzzle.grid for puzzle in generate(SIDE, LEVELS, count, seed=1, style=style, proof="logic", jobs=1)]
        for spoils in (1, 2, 3):
            row(style, spoils, *measure_repairs(grids, spoils))


if __name__ == "__main__":
    main()
