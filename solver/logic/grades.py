"""A grid's rating, as `grade` and `explain` return it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..grid import Cell, cell_lists
from ..rules import Violation
from ..verdicts import Outcome
from .steps import Step
from .techniques import Level, Technique


class Idea(NamedTuple):
    rounds: int  # 0 for a wall; for a what-if 1, 2, 4 (3 or 4), or more
    run: int  # how many cells it shades, with the routine after it


class Shape(NamedTuple):
    """The path of a solver who always takes the most rewarding of the easiest ideas on offer."""

    shaded: int  # in the solution
    opening: int  # how many cells routine shades before the first idea
    ideas: tuple[Idea, ...]  # they end early where only a nested what-if goes on


class Hardest(NamedTuple):
    """Where a puzzle is hardest."""

    step: int  # its number in the explanation, from 1
    technique: Technique
    cell: Cell
    open: int  # how many cells could be decided at that point, at that level
    kind: str


@dataclass(frozen=True)
class Grade(Outcome):
    """An outcome with a rating. `level` and `score` are None unless the verdict names a solution."""

    level: Level | None = None
    score: float | None = None
    techniques: dict[Technique, int] = field(default_factory=dict)
    hardest: Hardest | None = None
    steps: tuple[Step, ...] | None = None  # only from `explain`
    shape: Shape | None = None
    open: tuple[Cell, ...] = ()  # from `explain`, for `multiple`: the cells that the steps leave undecided
    differ: tuple[Cell, ...] = ()  # those of them that have a twin left, and are shaded in some solutions only
    broken: Violation | None = None  # from `explain`, for `none`: where the steps end, unless only a search does
    sets: int | None = None  # the least size of proof that solves it; None above 6
    kinds: dict[str, int] = field(default_factory=dict)  # how many steps of each kind the explanation has

    @property
    def ideas(self) -> int | None:
        """How many steps beyond routine a sharp solver needs."""
        return self.shape and len(self.shape.ideas)

    @property
    def pace(self) -> float | None:
        """Ideas for each 10 shaded cells."""
        return self.shape and round(10 * len(self.shape.ideas) / max(self.shape.shaded, 1), 2)

    @property
    def longest_run(self) -> float | None:
        """The most that one idea sets off, as a share of the shaded cells."""
        shape = self.shape
        return shape and round(max((idea.run for idea in shape.ideas), default=0) / max(shape.shaded, 1), 2)

    def to_dict(self) -> dict[str, Any]:
        hardest = self.hardest
        record = super().to_dict() | {
            "level": self.level and self.level.value,
            "score": self.score,
            "techniques": {technique.value: count for technique, count in self.techniques.items()},
            "kinds": dict(self.kinds),
            "hardest": hardest
            and hardest._asdict() | {"technique": hardest.technique.value, "cell": list(hardest.cell)},
            "sets": self.sets,
            "ideas": self.ideas,
            "pace": self.pace,
            "longest_run": self.longest_run,
        }
        if self.steps is not None:
            record["steps"] = [step.to_dict() for step in self.steps]
        if self.open:
            record |= {"open": cell_lists(self.open), "differ": cell_lists(self.differ)}
        if self.broken:
            record["broken"] = self.broken.to_dict()
        return record
