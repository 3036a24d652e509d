"""A finished puzzle: a grid with its one solution and its rating."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from .grid import Grid
from .logic.score import GRADER_VERSION
from .logic.steps import Step
from .logic.techniques import Level, Technique
from .marks import Marks

Proof = Literal["cpsat", "logic"]
PROOFS = get_args(Proof)
Style = Literal["crafted", "plain"]
STYLES = get_args(Style)


@dataclass(frozen=True)
class Puzzle:
    grid: Grid
    solution: Marks
    level: Level
    score: float
    techniques: Mapping[Technique, int]
    proof: Proof  # 'logic': sound steps decide every cell; 'cpsat': CP-SAT proved it too
    section: str | None = None  # the chapter that it belongs to
    steps: tuple[Step, ...] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)  # keys that a user added to the pack
    grader: int = GRADER_VERSION  # the version of the grader behind the level, score, techniques and steps
    style: Style | None = None  # how it was made; None if that is not known
    date: datetime.date | None = None  # its day in a calendar
    label: str | None = None  # printed in place of the level's name
    sets: int | None = None  # the least size of proof that solves it; None if that is above 6, or was not worked out
    order: Mapping[str, Any] = field(default_factory=dict)  # the special order that it was made to, as a pack has it
    short_of: tuple[str, ...] = ()  # the parts of the crafted standard that it misses
    motif: str | None = None  # the shape of equal numbers that it repeats, such as 'a.a/.b./a.a/.b.'
    pupil: str | None = None  # in a class set, the tag that stands for its pupil's name
    language: str | None = field(default="en", compare=False)  # in which a pack words its steps; None for no words

    @property
    def id(self) -> str:
        return self.grid.id

    def _repr_svg_(self) -> str:
        return self.grid._repr_svg_()
