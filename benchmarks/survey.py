"""Every command on a small and a large input, in CPU time with start-up. `make bench-scale` runs this."""

import json
import os
import resource
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from common import HITORI, heading, machine, measure, row

PACKS = {  # the puzzles of each pack, and the size of the one that is asked about alone
    "small": ("--size 6x9 --level medium --count 3", "6x9"),
    "large": ("--size 9x13,14 --level easy,medium,hard --count 100", "37x42"),
}
COMMANDS = [
    *(f"{name} pack.json" for name in ("solve", "grade", "explain", "verify", "stats")),
    *(f"{name} one.json" for name in ("solve", "grade", "explain", "explain --draw")),
    *(f"{name} one.json --marks marks.txt" for name in ("check", "hint")),
    *(f"{name} spoilt.txt" for name in ("solve", "explain", "repair")),
    *(f"export pack.json --out out/pack.{ending}" for ending in ("jsonl", "csv", "penpa", "svg", "png", "html", "pdf")),
    "export pack.json --with-steps --out out/pack.json",
    "export pack.json --outlines --out out/pack.svg",
    "export pack.json --book --guide --hints --starters 2 --cover out/cover.pdf --out out/book.pdf",
    "export pack.json --bare --out out/{number}.pdf",
    "export one.json --walkthrough --paper A2 --out out/one.pdf",
    "replace pack.json --number 2 --seed 1 --out out/pack.json",
]


def seconds(command: str) -> float:
    shutil.rmtree("out", ignore_errors=True)
    os.mkdir("out")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    measure(*HITORI, *command.split(), may_say_no=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def timings(pack: str, size: str) -> list[float]:
    """Of making the pack, and then of each command."""
    seconds(f"generate --size {size} --level medium --seed 7 --out one.json")
    (puzzle,) = json.loads(Path("one.json").read_text())["puzzles"]
    half, grid = len(puzzle["grid"]) // 2, puzzle["grid"]
    Path("marks.txt").write_text("\n".join(puzzle["solution"][:half] + ["?" * len(grid[0])] * (len(grid) - half)))
    grid[half][:4] = [grid[half][0]] * 4
    Path("spoilt.txt").write_text("\n".join(" ".join(map(str, numbers)) for numbers in grid))
    seconds("repair spoilt.txt")  # it may have to compile
    return [seconds(command) for command in (f"generate {pack} --seed 7 --out pack.json", *COMMANDS)]


def main() -> None:
    print(machine())
    columns, home = [], os.getcwd()
    for inputs in PACKS.values():
        with TemporaryDirectory() as folder:
            os.chdir(folder)
            columns.append(timings(*inputs))
            os.chdir(home)
    heading("Command", *(f"{name}, s" for name in PACKS))
    for command, *times in zip(["generate", *COMMANDS], *columns, strict=True):
        row(f"`{command}`", *(f"{one:.1f}" for one in times))


if __name__ == "__main__":
    main()
