"""Whole commands beside those of release 1.2, in turns and by the clock. `make bench` runs this.

Release 1.2 is installed once from the git history, into .venv/release-1.2, unless HITORI_1_2 names its command.
Both releases read the same files, which 1.2 makes. A figure is the best of a few runs.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from common import HITORI, Cost, heading, machine, measure, row

COMMIT = "1dbbfb4"
ROOT = Path(__file__).resolve().parent.parent
HARD = "--size 10 --level hard --count 300 --seed 1"
PLAIN = "--style plain --size 8 --proof logic --seed 1"
INPUTS = [
    f"generate {HARD} --with-steps --out steps.json",  # these two also fill the cache
    f"generate {HARD} --out hard.json",
    f"generate {PLAIN} --level easy,medium --count 10000 --out bank.jsonl",
    "export bank.jsonl --out bank.links",
]


class Work(NamedTuple):
    name: str
    command: str
    aim: float = 1  # so many times as fast
    compiles: bool = False


PARTS = {
    "first": [Work("the first `generate`, which compiles", f"generate {HARD} --out out/first.json", 2, True)],
    "exports": [
        Work("`export --book --walkthrough`", "export hard.json --book --walkthrough --out out/book.pdf", 3),
        Work("a PNG for each puzzle and answer", "export hard.json --out out/picture.png", 2.5),
        Work("a PDF for each puzzle", "export hard.json --out out/{number}.pdf", 2.5),
        Work("a page for each puzzle", "export hard.json --out out/{number}.html", 2.5),
    ],
    "everyday": [
        Work("`--help`", "--help"),
        Work("`generate` of 20,000 plain 8x8", f"generate {PLAIN} --count 20000 --out out/bank.jsonl"),
        Work("`grade` of 20,000 easy and medium 8x8", "grade bank.jsonl --json"),
        Work("`verify` of those", "verify bank.jsonl"),
        Work("`export` of those, from links to text", "export bank.links --out out/bank.txt"),
    ],
    "memory": [Work("`generate` of 100,000 plain 8x8", f"generate {PLAIN} --count 100000 --out out/bank.jsonl")],
}


def released() -> str:
    """The path of its command."""
    home = ROOT / ".venv" / "release-1.2"
    command = Path(os.environ.get("HITORI_1_2", home / "bin" / "hitori"))
    if not command.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run(["git", "archive", "--output", home / "source.zip", COMMIT], cwd=ROOT, check=True)
        subprocess.run([home / "bin" / "pip", "install", "--quiet", home / "source.zip"], check=True)
    return str(command.absolute())


def cost(program: list[str], cache: str, work: Work) -> Cost:
    cache = "out/cache" if work.compiles else cache
    shutil.rmtree("out", ignore_errors=True)
    os.mkdir("out")
    return measure(*program, *work.command.split(), env={"NUMBA_CACHE_DIR": os.path.abspath(cache)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--runs", type=int, default=2)
    arguments, programs = parser.parse_args(), {"then": [released()], "now": HITORI}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed release has its bytecode, so ours must too
    print(machine())
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for cache, program in reversed(programs.items()):
            for command in INPUTS:
                cost(program, cache, Work("", f"{command} --force"))
        heading("Work", "1.2, s", "Now, s", "Times as fast", "Aim", "1.2, MB", "Now, MB")
        for work in (work for part in arguments.only for work in PARTS[part]):
            turns = [[cost(program, cache, work) for cache, program in programs.items()] for _ in range(arguments.runs)]
            then, now = map(min, zip(*turns, strict=True))
            times = f"{then.seconds:.2f}", f"{now.seconds:.2f}", f"{then.seconds / now.seconds:.2f}"
            row(work.name, *times, work.aim, f"{then.megabytes:.0f}", f"{now.megabytes:.0f}")
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
