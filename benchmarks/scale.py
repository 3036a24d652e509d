"""Long runs, large books, the grader's rate and hostile grids. `make bench-scale` runs this."""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from common import HITORI, heading, machine, measure, row

from hitori.generator import generate
from hitori.model.themes.theme import THEMES
from hitori.solver import Level, grade, solve

TIME_LIMIT = 2.0


def grading(folder: Path) -> None:
    heading("`grade()` on 10x10, one core", "puzzles a second")
    for level in Level:
        count = 2000 if level.rank <= Level.HARD.rank else 100
        grids = [puzzle.grid.to_lists() for puzzle in generate(10, level, count, seed=1, proof="logic")]
        grade(grids[0])
        start = time.perf_counter()
        if any(grade(grid).level is not level for grid in grids):
            raise SystemExit("the grader disagrees with the generator")
        row(level, f"{count / (time.perf_counter() - start):,.0f}")


def hostile_grids() -> Iterator[tuple[str, list[list[int]]]]:
    """Twins on the dark squares of a chessboard never touch, so connectivity alone decides."""
    rng, side = random.Random(1), 100
    for name, shuffled in (("twins half a row apart", False), ("twins anywhere in a row", True)):
        grid = [list(range(row * side, (row + 1) * side)) for row in range(side)]
        for index, numbers in enumerate(grid):
            dark = list(range(index % 2, side, 2))
            if shuffled:
                rng.shuffle(dark)
            for one, other in zip(dark, dark[len(dark) // 2 :], strict=False):
                numbers[other] = numbers[one]
        yield name, grid
    yield "random numbers", [[rng.randrange(4000) for _ in range(side)] for _ in range(side)]


def hostile(folder: Path) -> None:
    heading(f"100x100, limit {TIME_LIMIT:g} s", "`grade`", "`solve`")
    grade([[1, 1]])
    for name, grid in hostile_grids():
        results = []
        for method in (grade, solve):
            start = time.perf_counter()
            results.append(f"{method(grid, time_limit=TIME_LIMIT).verdict}, {time.perf_counter() - start:.1f} s")
        row(name, *results)


def workers(folder: Path) -> None:
    heading("4,000 hard 10x10, with CP-SAT", "seconds", "rate")
    request = ["generate", "--size", 10, "--level", "hard", "--count", 4000, "--seed", 1, "--force"]
    seconds = {jobs: measure(*HITORI, *request, "-j", jobs, "-o", folder / f"{jobs}.jsonl").seconds for jobs in (1, 2)}
    if (folder / "1.jsonl").read_bytes() != (folder / "2.jsonl").read_bytes():
        raise SystemExit("the number of workers changed the pack")
    for jobs, taken in seconds.items():
        row(f"`--jobs {jobs}`", f"{taken:.1f}", f"{seconds[1] / taken:.2f}x")


def bank(folder: Path) -> None:
    heading("Plain medium 8x8 in `.jsonl`, all cores", "seconds", "MB, largest process")
    for count in (10_000, 100_000):
        request = ["--style", "plain", "--size", 8, "--count", count, "--proof", "logic", "--seed", 1, "--force"]
        bank = folder / "bank.jsonl"
        for command in (["generate", *request, "--out", bank], ["grade", bank, "--json"], ["verify", bank]):
            cost = measure(*HITORI, *command)
            row(f"`{command[0]}` of {count:,}", f"{cost.seconds:.0f}", f"{cost.megabytes:.0f}")


def book(folder: Path) -> None:
    heading("`export --book` of 1,000 medium 10x10, best of 3", "seconds", "MB")
    pack = folder / "book.json"
    measure(*HITORI, "generate", "--size", 10, "-n", 1000, "--proof", "logic", "--seed", 1, "-o", pack, "--force")
    export = ["export", pack, "--book", "--out", folder / "book.pdf", "--force"]
    complete = ["--guide", "--cover", folder / "cover.pdf"]
    runs = {"with answers": [*HITORI, *export]}
    runs |= {f"`{theme}`, with guide and cover": [*HITORI, *export, *complete, "--theme", theme] for theme in THEMES}
    for name, command in runs.items():
        cost = min(measure(*command) for _ in range(3))
        row(name, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}")


def main() -> None:
    # A child's peak memory starts at its parent's, so the parts that load the kernel in this process come last.
    parts = {part.__name__: part for part in (workers, bank, book, grading, hostile)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    chosen = parser.parse_args().only
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        measure(*HITORI, "generate", "--size", "4,8", "--with-steps", "--out", Path(folder, "warm.json"))
        for name in (name for name in parts if name in chosen):
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
