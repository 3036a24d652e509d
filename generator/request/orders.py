"""Special orders: techniques that are required or forbidden, and ranges of scores."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ...solver import InputError, Level, Technique
from ...solver.errors import quoted, suggest
from ...solver.logic.techniques import LEVELS, WHAT_IFS
from .reach import level_for_score, usual_scores

if TYPE_CHECKING:
    from .section import Section

Names = str | Iterable[str]
ScoreRange = str | tuple[float | None, float | None]

_ALL_WHAT_IFS = "what-ifs"
_REPORTED = [technique for technique in Technique if technique is not Technique.CLOSING]
_IN_EVERY_SOLVE = {Technique.TWIN, Technique.NEIGHBOUR}


def techniques(option: str, names: Names) -> tuple[Technique, ...]:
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


def score_range(option: str, score: ScoreRange) -> tuple[float | None, float | None]:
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


def score_bounds(section: "Section") -> tuple[float, float]:
    if section.score:
        return section.score[0] or 0, math.inf if section.score[1] is None else section.score[1]
    return (0, math.inf) if section.require or section.forbid else usual_scores(section.size, section.level)


def implied_level(section: "Section") -> Level:
    level = Level.MEDIUM
    if section.score:
        given = [end for end in section.score if end is not None]
        level = level_for_score(section.size, sum(given) / len(given))
    while level.rank and not _openings_left(level, section.forbid):
        level = LEVELS[level.rank - 1]
    return max([level, *(technique.level for technique in section.require)], key=lambda level: level.rank)


def check_order(section: "Section") -> None:
    """Refuse an order that contradicts itself."""
    _check_techniques(section)
    _check_score(section)


def _check_techniques(section: "Section") -> None:
    for technique in section.require:
        if technique in section.forbid:
            raise InputError(f"{technique} is both required and forbidden")
        if technique is Technique.SEARCH:
            raise InputError("search cannot be required: no generated puzzle needs guessing")
        if technique.level.rank > section.level.rank:
            raise InputError(
                f"{technique} is required, but it belongs to the level {technique.level}, so no "
                f"{section.level} puzzle uses it; ask for {technique.level} or above"
            )
        if technique is Technique.FLANKED_PAIR and max(section.size) < 6:
            raise InputError("flanked-pair is needed only in lines of 6 cells or more; ask for size 6")
    for technique in _IN_EVERY_SOLVE.intersection(section.forbid):
        raise InputError(f"{technique} cannot be forbidden: it is one of the rules, and every solve uses it")
    if not _openings_left(section.level, section.forbid):
        raise InputError(
            f"every technique that makes a puzzle {section.level} is forbidden; allow one, or ask for another level"
        )


def _check_score(section: "Section") -> None:
    rows, columns = section.size
    least = rows * columns / 10
    if section.score_bounds[1] <= least:
        low, high = usual_scores(section.size, section.level)
        usual = f"{low:g} or more" if high == math.inf else f"{low:g} to {high:g}"
        raise InputError(f"every {rows}x{columns} puzzle scores above {least:g}; {section.level} ones score {usual}")


def _openings_left(level: Level, forbidden: tuple[Technique, ...]) -> bool:
    barred = {*forbidden, *_IN_EVERY_SOLVE, Technique.SEARCH, Technique.LAST_EXIT}
    return any(technique.level is level and technique not in barred for technique in _REPORTED)
