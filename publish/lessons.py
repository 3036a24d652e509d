"""The lessons of the guide and of the playable page: for each kind of step, an example and a few exercises."""

import math
import re
import tomllib
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..model.language.explanations import name_of
from ..model.language.words import Words
from ..solver import Cell, Grid, Level, Puzzle, Step, Technique, explain
from ..solver.grader import walk_of
from ..solver.hints import next_step
from ..solver.logic.outline import common_twins, is_supposing
from ..solver.logic.scene import Scene, scene_of
from ..solver.logic.steps import MOST_SETS
from ..solver.marks import Marks, shading, undecided, with_marks
from .chapters import REMEMBERED

ROUTINE = ("neighbour", "twin")
FIRST_LESSONS = (*ROUTINE, "sandwich", "pair", "last-exit")  # those of the easy level
_BEYOND_PROOFS = "what-if"  # one lesson, for every step that takes more sets than a proof may have
CHAINS = ("chain", "fork", _BEYOND_PROOFS)
_EXERCISES = 2  # to a lesson, in one volume


class Position(NamedTuple):
    """A small grid, partly marked, where the lesson's idea decides a cell and nothing easier does."""

    grid: Grid
    marks: Marks
    step: Step
    scene: Scene
    decided: dict[Cell, bool]  # each unmarked cell that the rules settle, and whether it is shaded


class Solve(NamedTuple):
    heading: str  # the key of its words
    grid: Grid
    steps: Sequence[Step]
    keys: set[str]  # of its lessons


class Lesson(NamedTuple):
    key: str
    example: Position  # its cells are blank where their numbers do not matter
    exercises: tuple[Position, ...]

    def title(self, words: Words) -> str:
        return name_of(self.key, words)

    def text(self, words: Words) -> str:
        """The idea, and where to look for it, in Markdown."""
        return words("lesson_" + self.key.replace("-", "_"))

    def solves(self) -> list[Solve]:
        """Whole puzzles that bring it into play, from the richest down."""
        drawn = _drawings()[self.key]
        return [_solve(drawn["heading"], rows) for rows in drawn.get("solves", ())]


def lesson_key(kind: str) -> str | None:
    """For a kind of step. The closing step has no lesson."""
    return kind if kind in _drawings() else None if kind == Technique.CLOSING else _BEYOND_PROOFS


def lesson_of(step: Step) -> str | None:
    """Two sets have a lesson for each of their three methods."""
    if step.kind != "two-sets":
        return lesson_key(step.kind)
    return "supposing" if is_supposing(step) else "crossing" if common_twins(step) else "two-sets"


def difficulty(step: Step) -> float:
    """By the sets to hold in mind, and then by the order of the lessons."""
    key, keys = lesson_of(step), [None, *_drawings()]
    return (MOST_SETS + 1 if key == _BEYOND_PROOFS else len(step.sets)) + keys.index(key) / len(keys)


def lessons(keys: Collection[str | None] | None = None, volume: int = 1) -> list[Lesson]:
    """Easiest first. Each volume has other exercises, until they run out and start again."""
    return [_lesson(key, volume) for key in _drawings() if keys is None or key in keys]


def keys_needed(puzzles: Iterable[Puzzle]) -> set[str]:
    """The lessons for the steps that explain these puzzles, with their groundwork."""
    kinds: set[str] = set()
    for puzzle in puzzles:  # below hard, the grader's steps are those that are told
        is_hard = puzzle.level.rank >= Level.HARD.rank
        kinds.update(_kinds_told(puzzle.grid, tuple(puzzle.solution)) if is_hard else map(str, puzzle.techniques))
    return with_groundwork(map(lesson_key, kinds))


def with_groundwork(wanted: Iterable[str | None]) -> set[str]:
    """These lessons, and those that they build on."""
    keys = {*ROUTINE, *filter(None, wanted)}
    for key, drawn in reversed(_drawings().items()):
        keys.update(drawn.get("needs", ()) if key in keys else ())
    return keys


@lru_cache(REMEMBERED)
def _kinds_told(grid: Grid, solution: Marks) -> frozenset[str]:
    return frozenset(walk_of(grid, solution).kinds())


@cache
def _drawings() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def _lesson(key: str, volume: int) -> Lesson:
    drawn = _drawings()[key]
    first = (volume - 1) * _EXERCISES % len(drawn["exercises"])
    return Lesson(key, _position(drawn["example"]), tuple(map(_position, drawn["exercises"][first:][:_EXERCISES])))


@cache
def _solve(heading: str, rows: str) -> Solve:
    steps = explain(grid := Grid([list(map(int, row)) for row in rows.split()])).steps or ()
    return Solve(heading, grid, steps, with_groundwork(lesson_key(step.kind) for step in steps))


def _position(drawing: str) -> Position:
    """Its step is the hint that a player would get there."""
    rows = [row.split() for row in re.split("[/\n]", drawing.strip())]
    grid = Grid([[None if token[0] == "." else int(token[0]) for token in row] for row in rows])

    def having(sign: str) -> list[Cell]:
        return [(r, c) for r, row in enumerate(rows) for c, token in enumerate(row) if sign in token]

    marks, shaded = with_marks(undecided(grid), having("#"), having("o")), having("#") + having("*")
    step = next_step(grid, marks, shading(grid, shaded), math.inf)
    assert step
    decided = {cell: cell in shaded for cell in (*step.shaded, *step.white, *having("!"))}
    return Position(grid, marks, step, scene_of(step, grid), decided)
