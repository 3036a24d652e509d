"""What a section asks of each puzzle, for the code that `Section` itself is built on."""

from typing import NamedTuple

from ...solver import Grid, Level, Technique
from ...solver.marks import Marks
from ...solver.puzzle import Style


class Terms(NamedTuple):
    size: tuple[int, int]
    level: Level
    require: tuple[Technique, ...]
    forbid: tuple[Technique, ...]
    score: tuple[float | None, float | None] | None
    sets: tuple[int, int] | None
    style: Style | None
    given: Grid | None
    shading: Marks | None
    symmetry: str | None
    has_wish: bool
