"""Our generator beside Simon Tatham's Singles, as whole processes on one core. `make bench` runs this.

The time of a further puzzle is (the time for N + 1 puzzles - the time for 1) / N, so start-up is left out of it.
The median, the 95th percentile and the failures come from timing each candidate inside one process.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from common import HITORI, heading, machine, measure, row

from hitori.generator import Section
from hitori.generator.runs.candidates import Made, Maker

SINGLES_COUNTS = {10: 4000, 20: 300, 30: 40, 50: 8}
CASES = [  # side, level, proof, count
    *((side, "medium", "logic", count) for side, count in ((10, 10000), (20, 3000), (30, 1000), (50, 200))),
    *((side, "medium", "cpsat", count) for side, count in ((10, 2000), (20, 500), (30, 200), (50, 60))),
    (10, "easy", "logic", 10000),
    (20, "easy", "logic", 3000),
    (10, "hard", "logic", 5000),
    (20, "hard", "logic", 1000),
    (10, "expert", "logic", 1000),
    (20, "expert", "logic", 200),
    (10, "extreme", "logic", 200),
    (20, "extreme", "logic", 60),
]


def further_ms(command: list[object], count: int) -> float:
    """`command` lacks only its count."""
    one = min(measure(*command, 1).seconds for _ in range(2))
    return (measure(*command, count + 1).seconds - one) / count * 1000


def spread(side: int, level: str, proof: str, count: int) -> tuple[float, float, int]:
    maker = Maker(1, 0, Section(side, level, proof=proof), 60)
    maker(count)
    times, failures = [], 0
    for candidate in range(count):
        start = time.perf_counter()
        failures += not isinstance(maker(candidate), Made)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times), statistics.quantiles(times, n=20)[-1], failures


def start_up(folder: Path) -> None:
    one = [*HITORI, "generate", "--size", 10, "--seed", 1, "--force", "--out", folder / "one.json"]
    heading("Start-up", "seconds")
    row("the first run, which compiles", f"{measure(*one, env={'NUMBA_CACHE_DIR': str(folder)}).seconds:.1f}")
    commands = {
        "`hitori --help`": [*HITORI, "--help"],
        "one 10x10 puzzle, `--proof logic`": [*one, "--proof", "logic"],
        "one 10x10 puzzle": one,
        "one 10x10 puzzle, and its PDF": [*one, "--out", folder / "one.pdf"],
    }
    for name, command in commands.items():
        row(name, f"{statistics.median(measure(*command).seconds for _ in range(5)):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sides", type=int, nargs="+", default=list(SINGLES_COUNTS), choices=list(SINGLES_COUNTS))
    sides = parser.parse_args().sides
    singles = shutil.which("sgt-singles") or shutil.which("sgt-singles", path="/usr/games")
    if not singles:
        sys.exit("sgt-singles is missing; on Debian, install the package sgt-puzzles")
    print(machine())
    heading("Singles, Tricky", "ms a puzzle")
    peer = {}
    for side in sides:
        peer[side] = further_ms([singles, f"{side}x{side}dk#1", "--generate"], SINGLES_COUNTS[side])
        row(f"{side}x{side}", f"{peer[side]:.2f}")
    with tempfile.TemporaryDirectory() as name:
        heading("Size", "Level", "Proof", "ms a puzzle", "Speed over Singles", "Median", "95th", "Failures")
        for side, level, proof, count in (case for case in CASES if case[0] in sides):
            request = ["--size", side, "--level", level, "--proof", proof, "--seed", 1, "--jobs", 1, "--force"]
            mean = further_ms([*HITORI, "generate", *request, "--out", Path(name, "bench.jsonl"), "--count"], count)
            median, slow, failures = spread(side, level, proof, count)
            figures = (f"{mean:.2f}", f"{peer[side] / mean:.2f}x", f"{median:.2f}", f"{slow:.2f}")
            row(f"{side}x{side}", level, proof, *figures, f"{failures} of {count}")
        start_up(Path(name))


if __name__ == "__main__":
    main()
