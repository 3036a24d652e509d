"""What a section asks of each puzzle beyond its size and level: techniques, scores, sets, a motif and a wish.

A search gets techniques to plant and to bar, a range of scores, whether to nest, and a `misfit` to lower. The crafted
search builds on a motif and on a wish, which it reads from the section itself, so no grid of its misses those.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...solver import Grade, Grid, Level, Technique
from ...solver.errors import InputError, blaming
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


class Requirements:
    """Those of a section, as the search of one style sees them."""

    def __init__(self, section: "Section", style: Style) -> None:
        self._section = section
        self.planted = tuple(name for name in section.require if isinstance(name, Technique))  # to build into a grid
        self.barred = tuple(name for name in section.forbid if isinstance(name, Technique))  # to keep out of it
        self.scores, self.nests = allowed_scores(section, style), _nests(section)
        # Whether it is worth changing a grid, or lowering the standard, to meet them.
        self.is_special = bool(section.require or section.forbid or section.score or section.sets or section.has_wish)
        self.nearest_score: float | None = None  # of the puzzles that missed only on their score

    def misfit(self, grid: Grid | None, grade: Grade) -> float:
        """How far a puzzle is from meeting them: 0 if it does, and about 1 for one wrong step.

        From hard up, the explanation has other steps than the grader. With no `grid`, only the grader's are looked at.
        """
        section, cells = self._section, math.prod(self._section.size)
        steps = sum(technique not in grade.techniques for technique in self.planted)
        steps += sum(grade.techniques.get(technique, 0) for technique in self.barred)
        score = _gap(grade.score or 0, self.scores) * 20 / cells
        sets = min(_gap(math.inf if grade.sets is None else grade.sets, section.sets), 2) if section.sets else 0
        nesting = cells / 10 / (grade.score or 1) if self.nests and steps else 0  # ever harder grids come to need it
        if not (steps or sets) and grade.score is not None:
            self.note_score(grade.score)
        misfit = steps + score + sets + nesting
        is_retold = (section.require or section.forbid) and section.level.rank >= Level.HARD.rank
        if is_retold and grid and grade.solution and not misfit:
            names = names_told(grid, grade.solution)
            lacking = sum(name not in names for name in section.require if name not in IN_EVERY_SOLVE)
            return _TOLD_STEP * (lacking + sum(name in section.forbid for name in names))
        return misfit

    def note_score(self, score: float) -> None:
        if _gap(score, self.scores):
            self.nearest_score = self._nearest([score, self.nearest_score or score])

    def _nearest(self, scores: Sequence[float]) -> float:
        return min(scores, key=lambda score: _gap(score, self.scores))

    def advice(self, nearest_scores: Sequence[float]) -> str:
        """What to change, once the search has given up."""
        if not (self._section.score and nearest_scores):
            return f"none was found within the budget. {_remedy(self._section)}"
        nearest = self._nearest(nearest_scores)
        other = "a higher level or a larger size" if nearest < self.scores[0] else "a lower level or a smaller size"
        return f"the nearest score found was {nearest:g}. Widen the range to take that in, or ask for {other}"


def _gap(value: float, bounds: tuple[float, float]) -> float:
    return max(bounds[0] - value, value - bounds[1], 0)


def _nests(section: "Section") -> bool:
    """Whether it is for extreme puzzles that must have a nested what-if, or may have no deep one."""
    nested = Technique.NESTED_WHAT_IF in section.require or Technique.DEEP_WHAT_IF in section.forbid
    return nested and section.level is Level.EXTREME


def _remedy(section: "Section") -> str:
    """For the requirement that is likeliest to be in the way."""
    if section.has_wish:
        remedies = [section.given and "give fewer numbers", section.shading and "turn some of the marks into '?'"]
        remedies += [section.symmetry and "drop the symmetry", "ask for another level"]
        return "Loosen the wish: " + ", or ".join(filter(None, remedies))
    if section.has_own_motif:
        return "This shape leaves too little room; try a smaller one, a larger size or another level"
    if _nests(section):
        return "Nested what-ifs are rare, and easiest to find from 8x8 to 12x12"
    if section.sets:
        return f"Widen `sets`: most {section.level} puzzles take {_span(LADDER[section.level])}"
    if section.require or section.forbid:
        return "Require or forbid fewer techniques, or try another size"
    return "Ask for a larger size or a lower level"


def in_words(section: "Section") -> str:
    parts = [
        *(f"with {technique}" for technique in section.require),
        *(f"without {technique}" for technique in section.forbid),
        section.score and "scoring " + ":".join("" if end is None else f"{end:g}" for end in section.score),
        section.sets and f"of {_span(section.sets)}",
        section.has_own_motif and f"on the motif {section.motif}",
        section.given and "around the given numbers",
        section.shading and "to the given shading",
        section.symmetry and f"with {section.symmetry} symmetry",
    ]
    return " ".join(part for part in parts if part)


def _span(sets: tuple[int, int]) -> str:
    return " to ".join(map(str, dict.fromkeys(sets))) + " set" + "s" * (sets != (1, 1))


def check_requirements(section: "Section") -> None:
    """Refuse what cannot be met, before any work. What takes a solver to know is left to `wishes.check_wish`."""
    (rows, columns), level, sets = section.size, section.level, section.sets
    _check_required(section)
    _check_forbidden(section)
    if section.score:
        _check_score(section)
    least, most = _SETS_WITHIN_REACH[level]
    if sets and (sets[0] > most or sets[1] < least):
        cause = f"{level} puzzles take {_span((least, most))}, not {_span(sets)}"
        raise InputError(f"{cause}; change `level` or `sets`", key="sets")
    if _nests(section) and rows * columns > MOST_NESTED_CELLS:
        with blaming("level"):
            raise RequestNotMet(
                f"nested what-ifs cannot be made in grids of more than {MOST_NESTED_CELLS} cells; "
                "ask for 20x20 or less, or allow deep-what-if in their place"
            )
    if section.has_own_motif:
        _check_motif(section)
    if section.has_wish and section.style == "plain":
        cause = "`given`, `shading` and `symmetry` need the crafted style"
        raise InputError(f"{cause}; leave out `style=plain`", key="style")
    if section.symmetry == "quarter-turn" and rows != columns:
        cause = f"a quarter-turn needs a square, not {rows}x{columns}"
        raise InputError(f"{cause}; try `symmetry=half-turn`", key="symmetry")


@blaming("require")
def _check_required(section: "Section") -> None:
    level = section.level
    for technique in section.require:
        if technique in section.forbid:
            raise InputError(f"{technique} is both required and forbidden")
        if technique is Technique.SEARCH:
            raise InputError("search cannot be required: no generated puzzle needs guessing")
        least = technique.level if isinstance(technique, Technique) else Level.HARD
        if least.rank > level.rank:
            raise InputError(
                f"{technique} is required, but no {level} puzzle uses it; ask for {usual_level(technique)} or above"
            )
        if technique is Technique.FLANKED_PAIR and max(section.size) < 6:
            raise InputError("flanked-pair is needed only in lines of 6 cells or more; ask for size 6")


@blaming("forbid")
def _check_forbidden(section: "Section") -> None:
    for technique in set(IN_EVERY_SOLVE).intersection(section.forbid):
        raise InputError(f"{technique} cannot be forbidden: it is one of the rules, and every solve uses it")
    if section.forbid and not leaves_a_way(section.level, section.forbid):
        raise InputError(
            f"every technique that makes a puzzle {section.level} is forbidden; allow one, or ask for another level"
        )


@blaming("score")
def _check_score(section: "Section") -> None:
    (rows, columns), level, (low, high) = section.size, section.level, allowed_scores(section, section.styles[0])
    if high <= (floor := rows * columns / 10):
        least, most = usual_scores(section.size, level, section.style or "crafted")
        usual = f"{least:g} or more" if most == math.inf else f"{least:g} to {most:g}"
        raise InputError(f"every {rows}x{columns} puzzle scores above {floor:g}; {level} ones score {usual}")
    if section.style == "crafted" and not (section.require or section.forbid or section.sets or section.has_wish):
        least, most = crafted_scores(section.size, level)
        if high < 0.75 * least or (low > 1.6 * most and level is not Level.EXTREME):
            raise RequestNotMet(
                f"crafted {level} puzzles of this size score about {least:.0f} to {most:.0f}; "
                "ask for another level or size, or for `style=plain`"
            )


@blaming("motif")
def _check_motif(section: "Section") -> None:
    if section.style == "plain":
        raise InputError("a `motif` needs the crafted style; leave out `style=plain`")
    box = size_of(section.motif or "")
    if any(side > room for side, room in zip(sorted(box), sorted(section.size), strict=True)):
        raise InputError(f"the `motif` is {box[0]}x{box[1]}, and does not fit into {section.size[0]}x{section.size[1]}")


def usual_level(name: str) -> Level:
    """Of a technique, or of a kind of proof. Any of those can turn up from hard on."""
    return name.level if isinstance(name, Technique) else _USUAL_LEVELS.get(name, Level.HARD)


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
