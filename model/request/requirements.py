"""What a section asks of each puzzle beyond its size and level: one object for each requirement.

A search gets their sum: techniques to plant and to bar, a range of scores, whether to nest, and a `misfit` to lower.
A new one that these cover needs only its class, named in `_requirements_of`. Any other needs the searches too: the
crafted one reads a wish from the section itself.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import TYPE_CHECKING

from ...solver import Grade, Grid, InputError, Level, Technique
from ...solver.errors import blaming
from ...solver.grader import names_told
from ...solver.logic.steps import PROOF_KINDS
from ...solver.puzzle import Style
from ..motif import size_of
from .reach import LADDER, MOST_NESTED_CELLS, RequestNotMet, crafted_scores, usual_scores

if TYPE_CHECKING:
    from .section import Section

IN_EVERY_SOLVE = (Technique.TWIN, Technique.NEIGHBOUR)

_SETS_WITHIN_REACH = {  # beyond these, a level's techniques and the size of its proofs exclude each other, or nearly
    Level.EASY: (0, 0),
    Level.MEDIUM: (0, 2),
    Level.HARD: (1, 3),
    Level.EXPERT: (2, 6),
    Level.EXTREME: (3, 6),
}
_USUAL_LEVELS = {"chain": Level.EXPERT, "fork": Level.EXTREME}
_TOLD_STEP = 1e-6  # the misfit of a wrong step in the explanation. It is below any other, so a search mends it last
_NOT_FOUND = "none was found within the budget. "


@dataclass(frozen=True)
class Requirement:
    """Each method's default is that of a requirement that has nothing to say."""

    section: "Section"

    option = "level"  # the one to blame if it cannot be met
    planted = barred = ()  # techniques to build into a grid, and to keep out of it
    low, high = 0.0, math.inf  # the scores that it allows
    nests = False  # whether it takes nested what-ifs
    is_special = True  # whether it is worth changing a grid, or lowering the standard, to meet it

    def __str__(self) -> str:
        return ""

    def check(self) -> None:
        """Refuse what cannot be met, before any work."""

    def misfit(self, grade: Grade) -> float:
        """How far a puzzle is from meeting it: 0 if it does, and about 1 for one wrong step."""
        return 0

    def misfit_as_told(self, names: Sequence[str]) -> int:
        """How many steps are wrong or lacking in an explanation that has these kinds and techniques."""
        return 0

    def advice(self, nearest_scores: Sequence[float]) -> str | None:
        """What to change, once the search has given up."""
        return None


class Uses(Requirement):
    option = "require"

    @property
    def planted(self) -> tuple[Technique, ...]:
        return _techniques_among(self.section.require)

    def __str__(self) -> str:
        return " ".join(f"with {technique}" for technique in self.section.require)

    def check(self) -> None:
        level = self.section.level
        for technique in self.section.require:
            if technique in self.section.forbid:
                raise InputError(f"{technique} is both required and forbidden")
            if technique is Technique.SEARCH:
                raise InputError("search cannot be required: no generated puzzle needs guessing")
            least = technique.level if isinstance(technique, Technique) else Level.HARD
            if least.rank > level.rank:
                raise InputError(
                    f"{technique} is required, but no {level} puzzle uses it; ask for {usual_level(technique)} or above"
                )
            if technique is Technique.FLANKED_PAIR and max(self.section.size) < 6:
                raise InputError("flanked-pair is needed only in lines of 6 cells or more; ask for size 6")

    def misfit(self, grade: Grade) -> float:
        return sum(technique not in grade.techniques for technique in self.planted)

    def misfit_as_told(self, names: Sequence[str]) -> int:
        return sum(name not in names for name in self.section.require if name not in IN_EVERY_SOLVE)

    def advice(self, nearest_scores: Sequence[float]) -> str | None:
        return _NOT_FOUND + "Require or forbid fewer techniques, or try another size"


class Avoids(Requirement):
    option = "forbid"

    @property
    def barred(self) -> tuple[Technique, ...]:
        return _techniques_among(self.section.forbid)

    def __str__(self) -> str:
        return " ".join(f"without {technique}" for technique in self.section.forbid)

    def check(self) -> None:
        for technique in set(IN_EVERY_SOLVE).intersection(self.barred):
            raise InputError(f"{technique} cannot be forbidden: it is one of the rules, and every solve uses it")
        if not leaves_a_way(self.section.level, self.section.forbid):
            raise InputError(
                f"every technique that makes a puzzle {self.section.level} is forbidden; "
                "allow one, or ask for another level"
            )

    def misfit(self, grade: Grade) -> float:
        return sum(grade.techniques.get(technique, 0) for technique in self.barred)

    def misfit_as_told(self, names: Sequence[str]) -> int:
        return sum(name in self.section.forbid for name in names)

    advice = Uses.advice


def _techniques_among(names: Sequence[str]) -> tuple[Technique, ...]:
    return tuple(name for name in names if isinstance(name, Technique))


def usual_level(name: str) -> Level:
    """Of a technique, or of a kind of proof. Any of those can turn up from hard on."""
    return name.level if isinstance(name, Technique) else _USUAL_LEVELS.get(name, Level.HARD)


@dataclass(frozen=True)
class Scores(Requirement):
    """The bounds of `allowed_scores`."""

    option = "score"
    low: float
    high: float

    @property
    def is_special(self) -> bool:
        return self.section.score is not None

    def __str__(self) -> str:
        ends = self.section.score
        return "scoring " + ":".join("" if end is None else f"{end:g}" for end in ends) if ends else ""

    def check(self) -> None:
        section, (rows, columns) = self.section, self.section.size
        least = rows * columns / 10
        if self.high <= least:
            low, high = usual_scores(section.size, section.level, section.style or "crafted")
            usual = f"{low:g} or more" if high == math.inf else f"{low:g} to {high:g}"
            raise InputError(
                f"every {rows}x{columns} puzzle scores above {least:g}; {section.level} ones score {usual}"
            )
        if (
            self.is_special
            and section.style == "crafted"
            and not (section.require or section.forbid or section.sets or section.has_wish)
        ):
            self._check_crafted()

    def _check_crafted(self) -> None:
        section, (least, most) = self.section, crafted_scores(self.section.size, self.section.level)
        if self.high < 0.75 * least or (self.low > 1.6 * most and section.level is not Level.EXTREME):
            raise RequestNotMet(
                f"crafted {section.level} puzzles of this size score about {least:.0f} to {most:.0f}; "
                "ask for another level or size, or for `style=plain`"
            )

    def gap(self, score: float) -> float:
        return max(self.low - score, score - self.high, 0)

    def misfit(self, grade: Grade) -> float:
        return self.gap(grade.score or 0) * 20 / math.prod(self.section.size)

    def advice(self, nearest_scores: Sequence[float]) -> str | None:
        if not (self.is_special and nearest_scores):
            return None
        nearest = min(nearest_scores, key=self.gap)
        other = "a higher level or a larger size" if nearest < self.low else "a lower level or a smaller size"
        return f"the nearest score found was {nearest:g}. Widen the range to take that in, or ask for {other}"


class Sets(Requirement):
    """A range for the least size of proof that solves it."""

    option = "sets"

    def __str__(self) -> str:
        return f"of {_span(self._range)}"

    @property
    def _range(self) -> tuple[int, int]:
        assert self.section.sets
        return self.section.sets

    def check(self) -> None:
        level, (least, most) = self.section.level, _SETS_WITHIN_REACH[self.section.level]
        if self._range[0] > most or self._range[1] < least:
            raise InputError(
                f"{level} puzzles take {_span((least, most))}, not {_span(self._range)}; change `level` or `sets`"
            )

    def misfit(self, grade: Grade) -> float:
        sets = math.inf if grade.sets is None else grade.sets
        return min(max(self._range[0] - sets, sets - self._range[1], 0), 2)

    def advice(self, nearest_scores: Sequence[float]) -> str | None:
        return _NOT_FOUND + f"Widen `sets`: most {self.section.level} puzzles take {_span(LADDER[self.section.level])}"


def _span(sets: tuple[int, int]) -> str:
    return " to ".join(map(str, dict.fromkeys(sets))) + " set" + "s" * (sets != (1, 1))


class Nests(Requirement):
    """An extreme puzzle that must have a nested what-if, or may have no deep one."""

    nests = True

    def check(self) -> None:
        if math.prod(self.section.size) > MOST_NESTED_CELLS:
            raise RequestNotMet(
                f"nested what-ifs cannot be made in grids of more than {MOST_NESTED_CELLS} cells; "
                "ask for 20x20 or less, or allow deep-what-if in their place"
            )

    def misfit(self, grade: Grade) -> float:
        """Ever harder grids come to need nesting."""
        wrong = Uses(self.section).misfit(grade) + Avoids(self.section).misfit(grade)
        return math.prod(self.section.size) / 10 / (grade.score or 1) if wrong else 0

    def advice(self, nearest_scores: Sequence[float]) -> str | None:
        return _NOT_FOUND + "Nested what-ifs are rare, and easiest to find from 8x8 to 12x12"


class Wished(Requirement):
    """A setter's numbers, picture or symmetry. The crafted search builds on these, so no grid of its misses them."""

    @property
    def option(self) -> str:
        return "style" if self.section.style == "plain" else "symmetry"

    def __str__(self) -> str:
        section = self.section
        parts = [section.given and "around the given numbers", section.shading and "to the given shading"]
        return " ".join(filter(None, [*parts, section.symmetry and f"with {section.symmetry} symmetry"]))

    def check(self) -> None:
        """Whether an answer can grant it takes a solver, so the job asks `wishes.check_wish`."""
        (rows, columns), section = self.section.size, self.section
        if section.style == "plain":
            raise InputError("`given`, `shading` and `symmetry` need the crafted style; leave out `style=plain`")
        if section.symmetry == "quarter-turn" and rows != columns:
            raise InputError(f"a quarter-turn needs a square, not {rows}x{columns}; try `symmetry=half-turn`")

    def advice(self, nearest_scores: Sequence[float]) -> str | None:
        section = self.section
        remedies = [section.given and "give fewer numbers", section.shading and "turn some of the marks into '?'"]
        remedies += [section.symmetry and "drop the symmetry", "ask for another level"]
        return _NOT_FOUND + "Loosen the wish: " + ", or ".join(filter(None, remedies))


class Shaped(Requirement):
    """A setter's own motif."""

    option = "motif"
    is_special = False

    def __str__(self) -> str:
        return f"on the motif {self.section.motif}"

    def check(self) -> None:
        """Whether the shape has a solution takes a solver, so the job asks `wishes.check_wish`."""
        section = self.section
        if section.style == "plain":
            raise InputError("a `motif` needs the crafted style; leave out `style=plain`")
        box = size_of(section.motif or "")
        if any(side > room for side, room in zip(sorted(box), sorted(section.size), strict=True)):
            raise InputError(
                f"the `motif` is {box[0]}x{box[1]}, and does not fit into {section.size[0]}x{section.size[1]}"
            )

    def advice(self, nearest_scores: Sequence[float]) -> str | None:
        return _NOT_FOUND + "This shape leaves too little room; try a smaller one, a larger size or another level"


def allowed_scores(section: "Section", style: Style) -> tuple[float, float]:
    """The range that was asked for; or else, for a plain puzzle with no special order, the level's band."""
    if section.score:
        return section.score[0] or 0, math.inf if section.score[1] is None else section.score[1]
    if style == "crafted" or section.require or section.forbid or section.sets:
        return 0, math.inf
    return usual_scores(section.size, section.level, style)


def leaves_a_way(level: Level, forbidden: Sequence[str]) -> bool:
    """Whether a technique is left that can make a puzzle of that level."""
    barred = {*forbidden, *IN_EVERY_SOLVE, Technique.SEARCH, Technique.LAST_EXIT, Technique.CLOSING}
    if level is Level.HARD and barred.issuperset(PROOF_KINDS):
        return False
    return any(technique.level is level and technique not in barred for technique in Technique)


def _requirements_of(section: "Section", style: Style) -> Iterator[Requirement]:
    """The later in this order, the better their advice."""
    if section.require:
        yield Uses(section)
    if section.forbid:
        yield Avoids(section)
    yield Scores(section, *allowed_scores(section, style))
    if section.sets:
        yield Sets(section)
    nested = Technique.NESTED_WHAT_IF in section.require or Technique.DEEP_WHAT_IF in section.forbid
    if nested and section.level is Level.EXTREME:
        yield Nests(section)
    if section.has_own_motif:
        yield Shaped(section)
    if section.has_wish:
        yield Wished(section)


class Requirements:
    """All those of a section, as the search of one style sees them."""

    def __init__(self, section: "Section", style: Style) -> None:
        self._all = list(_requirements_of(section, style))
        self.planted = tuple(technique for each in self._all for technique in each.planted)
        self.barred = tuple(technique for each in self._all for technique in each.barred)
        self.scores = max(each.low for each in self._all), min(each.high for each in self._all)
        self.nests = any(each.nests for each in self._all)
        self.is_special = any(each.is_special for each in self._all)
        self._is_retold = bool(section.require or section.forbid) and section.level.rank >= Level.HARD.rank
        self.nearest_score: float | None = None  # of the puzzles that missed only on their score

    def __str__(self) -> str:
        return " ".join(filter(None, map(str, self._all)))

    def check(self) -> None:
        for each in self._all:
            with blaming(each.option):
                each.check()

    def misfit(self, grid: Grid | None, grade: Grade) -> float:
        """Every search asks this of every puzzle.

        From hard up, the explanation has other steps than the grader. With no `grid`, only the grader's are looked at.
        """
        misfits = [each.misfit(grade) for each in self._all]
        missed = [each for each, misfit in zip(self._all, misfits, strict=True) if misfit]
        if len(missed) == 1 and isinstance(missed[0], Scores) and grade.score is not None:
            self.note_score(grade.score)
        if self._is_retold and grid and grade.solution and not missed:
            names = names_told(grid, grade.solution)
            return _TOLD_STEP * sum(each.misfit_as_told(names) for each in self._all)
        return reduce(add, misfits, 0)  # `sum` rounds otherwise from Python 3.12 on, and a seed must not notice

    def note_score(self, score: float) -> None:
        (scores,) = (each for each in self._all if isinstance(each, Scores))
        if scores.gap(score):
            self.nearest_score = min(score, self.nearest_score or score, key=scores.gap)

    def advice(self, nearest_scores: Sequence[float]) -> str:
        ranked = [*(each for each in self._all if isinstance(each, Scores)), *reversed(self._all)]
        advised = (each.advice(nearest_scores) for each in ranked)
        return next(filter(None, advised), _NOT_FOUND + "Ask for a larger size or a lower level")
