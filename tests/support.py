"""Grids and commands that several test files use."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from hitori.cli.app import app
from hitori.generator import generate

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
HITORI = [sys.executable, "-m", "hitori.cli"]
COMMANDS = list(get_command(app).commands)
CASES = [json.loads(line) for line in (DATA / "verdicts.jsonl").read_text().splitlines()]
SMALL = [[2, 1, 4, 4], [4, 3, 2, 4], [3, 4, 3, 1]]
SMALL_SOLUTION = ("...#", "#...", "..#.")
IS_WINDOWS = sys.platform == "win32"


def windows_lacks(what):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {what}")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def hitori(*arguments, stdin=None):
    """Run the command in this process. A traceback fails the test."""
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], input=stdin, catch_exceptions=False)
    return Result(result.exit_code, result.stdout, result.stderr)


def spawn(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*HITORI, *map(str, arguments)], **pipes | options)


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def copy_of_the_project(name):
    """As a download has it: with nothing that was installed, compiled or made."""
    made = ("__pycache__", "*.egg-info", "build", "node_modules", "output", "uv.lock", ".git", ".uv", ".venv")
    return Path(shutil.copytree(ROOT, name, ignore=shutil.ignore_patterns(*made)))


def as_text(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def program(*names):
    path = os.environ["PATH"] + os.pathsep + "/usr/games"
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    assert found, f"this test needs {names[0]}"
    return found


def small_grids(seed, count):
    """Random grids of all shapes, and proper puzzles with a number or two changed, so that every verdict is common."""
    rng = random.Random(seed)
    proper = generate([4, "4x5", 5], ["easy", "medium", "hard"], count // 20 + 1, seed=seed, proof="logic", jobs=1)
    for _ in range(count):
        if rng.random() < 0.5:
            rows, columns = rng.randint(1, 4), rng.randint(1, 5)
            numbers = [*range(rng.randint(1, max(rows, columns) + 2)), *[None] * (rng.random() < 0.2)]
            yield [[rng.choice(numbers) for _ in range(columns)] for _ in range(rows)]
            continue
        grid = rng.choice(proper.puzzles).grid.to_lists()
        for _ in range(rng.randint(0, 2)):
            rng.choice(grid)[rng.randrange(len(grid[0]))] = rng.randint(1, 6)
        yield grid


def symmetries(grid):
    for _ in range(4):
        grid = [list(row) for row in zip(*grid[::-1], strict=True)]
        yield grid
        yield grid[::-1]
