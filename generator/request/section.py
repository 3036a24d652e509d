"""One part of a request: so many puzzles of one size and level, checked before any work is done."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, cast

from ...formats.limits import MAX_PUZZLES
from ...formats.values import choice, flag, text, whole_number
from ...solver import InputError, Level, Technique
from ...solver.errors import quoted, suggest
from ...solver.logic.techniques import WHAT_IFS
from ...solver.puzzle import PROOFS, Proof
from .reach import MAX_SIDE, MIN_SIDE, check_reach, level_for_score, usual_scores

Size = int | str | tuple[int, int]
Names = str | Iterable[str]
ScoreRange = str | tuple[float | None, float | None]
Order = Literal["made", "score"]

_ALL_WHAT_IFS = "what-ifs"
_REPORTED = [technique for technique in Technique if technique is not Technique.CLOSING]
_IN_EVERY_SOLVE = {Technique.TWIN, Technique.NEIGHBOUR}


@dataclass(frozen=True, init=False)
class Section:
    """`Section("10x12", "hard", 20, require="offset-pair", score="60:70")`.

    Without a level, it takes the one that `score`, `require` and `forbid` point to, or else medium.
    """

    size: tuple[int, int]
    level: Level
    count: int
    name: str | None
    require: tuple[Technique, ...]
    forbid: tuple[Technique, ...]
    score: tuple[float | None, float | None] | None
    order: Order
    proof: Proof
    with_steps: bool

    def __init__(
        self,
        size: Size = 8,
        level: str | None = None,
        count: int = 1,
        *,
        name: str | None = None,
        require: Names = (),
        forbid: Names = (),
        score: ScoreRange | None = None,
        order: str = "made",
        proof: str = "cpsat",
        with_steps: bool = False,
    ) -> None:
        shape, scores = parse_size(size), None if score is None else _score_range(score)
        required, forbidden = _techniques("require", require), _techniques("forbid", forbid)
        named = _implied_level(shape, required, forbidden, scores) if level is None else level
        vars(self).update(
            size=shape,
            level=Level(choice("level", named, Level)),
            count=whole_number("count", count, 1, MAX_PUZZLES),
            name=None if name is None else text("name", name),
            require=required,
            forbid=forbidden,
            score=scores,
            order=choice("order", order, ("made", "score")),
            proof=choice("proof", proof, PROOFS),
            with_steps=flag("with_steps", with_steps),
        )
        self._check_techniques()
        self._check_score()
        check_reach(self.size, self.level)

    def __str__(self) -> str:
        """What it asks of each puzzle, in words."""
        parts = [f"{self.level} {self.size[0]}x{self.size[1]}"]
        parts += [f"with {technique}" for technique in self.require]
        parts += [f"without {technique}" for technique in self.forbid]
        if self.score:
            parts.append("scoring " + ":".join("" if end is None else f"{end:g}" for end in self.score))
        return " ".join(parts)

    @property
    def score_bounds(self) -> tuple[float, float]:
        """The scores that may be handed over. Unless something is made to order, levels do not overlap."""
        if self.score:
            return self.score[0] or 0, math.inf if self.score[1] is None else self.score[1]
        return (0, math.inf) if self.require or self.forbid else usual_scores(self.size, self.level)

    def to_dict(self) -> dict[str, Any]:
        """As a pack records it. Options at their default are left out, so later ones can be added."""
        options = {
            "name": self.name,
            "size": f"{self.size[0]}x{self.size[1]}",
            "level": self.level.value,
            "count": self.count,
            "require": [technique.value for technique in self.require],
            "forbid": [technique.value for technique in self.forbid],
            "score": self.score and list(self.score),
            "order": self.order != "made" and self.order,
            "proof": self.proof,
            "with_steps": self.with_steps,
        }
        return {key: value for key, value in options.items() if value}

    def _check_techniques(self) -> None:
        for technique in self.require:
            if technique in self.forbid:
                raise InputError(f"{technique} is both required and forbidden")
            if technique is Technique.SEARCH:
                raise InputError("search cannot be required: no generated puzzle needs guessing")
            if technique.level.rank > self.level.rank:
                raise InputError(
                    f"{technique} is required, but it belongs to the level {technique.level}, so no "
                    f"{self.level} puzzle uses it; ask for {technique.level} or above"
                )
            if technique is Technique.FLANKED_PAIR and max(self.size) < 6:
                raise InputError("flanked-pair is needed only in lines of 6 cells or more; ask for size 6")
        for technique in _IN_EVERY_SOLVE.intersection(self.forbid):
            raise InputError(f"{technique} cannot be forbidden: it is one of the rules, and every solve uses it")
        if not _openings_left(self.level, self.forbid):
            raise InputError(
                f"every technique that makes a puzzle {self.level} is forbidden; allow one, or ask for another level"
            )

    def _check_score(self) -> None:
        least = self.size[0] * self.size[1] / 10
        if self.score_bounds[1] <= least:
            low, high = usual_scores(self.size, self.level)
            usual = f"{low:g} or more" if high == math.inf else f"{low:g} to {high:g}"
            raise InputError(
                f"every {self.size[0]}x{self.size[1]} puzzle scores above {least:g}; {self.level} ones score {usual}"
            )


def parse_size(size: Size) -> tuple[int, int]:
    """10, '10', '10x12' or (10, 12), as (rows, columns)."""
    sides: Any = size
    if isinstance(size, str) and (match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", size)):
        sides = (int(match[1]), int(match[2] or match[1]))
    elif isinstance(size, Real):
        sides = (size, size)
    if not isinstance(sides, tuple) or len(sides) != 2:
        raise InputError(f"size must be a side such as 10, or ROWSxCOLUMNS such as 8x12, not {quoted(size)}")
    rows, columns = (whole_number("each side of size", side, 0, 10**9) for side in sides)
    nearest = tuple(min(max(side, MIN_SIDE), MAX_SIDE) for side in (rows, columns))
    if nearest != (rows, columns):
        raise InputError(
            f"size {rows}x{columns} cannot be made: sides run from {MIN_SIDE} to {MAX_SIDE}. "
            f"The nearest size that works is {nearest[0]}x{nearest[1]}"
        )
    return rows, columns


def _techniques(option: str, names: Names) -> tuple[Technique, ...]:
    listed: list[Any] = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) for name in listed):
        raise InputError(f"{option} must be a technique or a list of techniques, not {quoted(names)}")
    known = [*_REPORTED, _ALL_WHAT_IFS] if option == "forbid" else _REPORTED
    chosen: set[str] = set()
    for name in (part.strip().lower() for names in listed for part in names.split(",")):
        if name not in known:
            raise InputError(f"{option}: unknown technique {quoted(name)}; {suggest(name, map(str, known))}")
        chosen.update(WHAT_IFS if name == _ALL_WHAT_IFS else [name])
    return tuple(technique for technique in _REPORTED if technique in chosen)


def _score_range(score: ScoreRange) -> tuple[float | None, float | None]:
    try:
        ends = [end.strip() or None for end in score.split(":")] if isinstance(score, str) else score
        low, high = (None if end is None else float(end) for end in ends)
    except (TypeError, ValueError, OverflowError):
        low = high = None
    given = [end for end in (low, high) if end is not None]
    if not given or not all(0 <= end < math.inf for end in given):
        raise InputError(f"score must be MIN:MAX, such as 40:55, 40: or :55, not {quoted(score)}")
    if given != sorted(given):
        raise InputError(f"score: the minimum, {low:g}, is above the maximum, {high:g}")
    if len(given) == 2 and math.ceil(round(given[0] * 10, 6)) > round(given[1] * 10, 6):
        raise InputError(f"score: scores have one decimal place, so none lies between {low:g} and {high:g}")
    return low, high


def _openings_left(level: Level, forbidden: tuple[Technique, ...]) -> bool:
    barred = {*forbidden, *_IN_EVERY_SOLVE, Technique.SEARCH, Technique.LAST_EXIT}
    return any(technique.level is level and technique not in barred for technique in _REPORTED)


def _implied_level(
    size: tuple[int, int],
    required: tuple[Technique, ...],
    forbidden: tuple[Technique, ...],
    scores: tuple[float | None, float | None] | None,
) -> Level:
    level = Level.MEDIUM
    if scores:
        given = cast(list[float], [end for end in scores if end is not None])
        level = level_for_score(size, sum(given) / len(given))
    while level.rank and not _openings_left(level, forbidden):
        level = list(Level)[level.rank - 1]
    return max([level, *(technique.level for technique in required)], key=lambda level: level.rank)
