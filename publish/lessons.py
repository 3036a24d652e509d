"""The lessons of the guide and of the playable page: for each kind of step, an example and a few exercises."""

import math
import tomllib
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..model.language.explanations import name_of
from ..model.language.words import Words
from ..solver import Cell, Grid, Level, Puzzle, Step, Technique
from ..solver.grader import walk_of
from ..solver.hints import next_step
from ..solver.logic.scene import Scene, scene_of
from ..solver.logic.steps import PROOF_KINDS
from ..solver.marks import Marks, shading, undecided, with_marks
from .chapters import REMEMBERED

ROUTINE = ("neighbour", "twin")
FIRST_LESSONS = (*ROUTINE, "sandwich", "pair", "last-exit")  # those of the easy level
_BEYOND_PROOFS = "what-if"  # one lesson, for every step that takes more sets than a proof may have


class Position(NamedTuple):
    """A small grid, partly marked, where the lesson's idea decides a cell and nothing easier does."""

    grid: Grid
    marks: Marks
    step: Step
    scene: Scene
    decided: dict[Cell, bool]  # each unmarked cell that the rules settle, and whether it is shaded


class Lesson(NamedTuple):
    key: str
    example: Position  # its cells are blank where their numbers do not matter
    exercises: tuple[Position, ...]

    def title(self, words: Words) -> str:
        return name_of(self.key, words)

    def text(self, words: Words) -> str:
        """The idea, and where to look for it, in Markdown."""
        return words("lesson_" + self.key.replace("-", "_"))


def lesson_key(kind: str) -> str | None:
    """For a kind of step. The closing step has no lesson."""
    return kind if kind in _drawings() else None if kind == Technique.CLOSING else _BEYOND_PROOFS


def lessons(keys: Collection[str | None]) -> list[Lesson]:
    """Easiest first."""
    return [_lesson(key) for key in _drawings() if key in keys]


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
    if keys & {"fork", _BEYOND_PROOFS}:
        keys.add("chain")
    return keys | {"wall"} if keys.intersection(PROOF_KINDS) else keys


@lru_cache(REMEMBERED)
def _kinds_told(grid: Grid, solution: Marks) -> frozenset[str]:
    return frozenset(walk_of(grid, solution).kinds())


@cache
def _drawings() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def _lesson(key: str) -> Lesson:
    example, *exercises = map(_position, _drawings()[key])
    return Lesson(key, example, tuple(exercises))


def _position(drawing: str) -> Position:
    """Its step is the hint that a player would get there."""
    rows = [row.split() for row in drawing.splitlines()]
    grid = Grid([[None if token[0] == "." else int(token[0]) for token in row] for row in rows])

    def having(sign: str) -> list[Cell]:
        return [(r, c) for r, row in enumerate(rows) for c, token in enumerate(row) if sign in token]

    marks, shaded = with_marks(undecided(grid), having("#"), having("o")), having("#") + having("*")
    step = next_step(grid, marks, shading(grid, shaded), math.inf)
    assert step
    decided = {cell: cell in shaded for cell in (*step.shaded, *step.white, *having("!"))}
    return Position(grid, marks, step, scene_of(step, grid), decided)
