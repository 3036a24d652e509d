"""Special orders: techniques that are required or forbidden, and ranges of scores or of sets."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ...solver import InputError, Level, Technique
from ...solver.errors import quoted, suggest
from ...solver.logic.steps import PROOF_KINDS
from ...solver.logic.techniques import LEVELS, WHAT_IFS
from ...solver.puzzle import STYLES, Style
from ..values import whole_number
from .reach import LADDER, crafted_scores, is_worth_crafting, level_for_score
from .requirements import allowed_scores, leaves_a_way, usual_level

if TYPE_CHECKING:
    from .section import Section

Names = str | Iterable[str]
ScoreRange = str | tuple[float | None, float | None]
SetsRange = int | str | tuple[int | None, int | None]

_ALL_WHAT_IFS = "what-ifs"
# The kinds of step, and the techniques behind them. Their order goes into seeds.
ORDERABLE = (*(technique for technique in Technique if technique is not Technique.CLOSING), *PROOF_KINDS)


def techniques(option: str, names: Names) -> tuple[str, ...]:
    listed: list[Any] = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) for name in listed):
        raise InputError(f"{option} must be a technique or a list of techniques, not {quoted(names)}")
    known = [*ORDERABLE, _ALL_WHAT_IFS] if option == "forbid" else ORDERABLE
    chosen: set[str] = set()
    for name in (part.strip().lower() for names in listed for part in names.split(",")):
        if name not in known:
            raise InputError(f"{option}: unknown technique {quoted(name)}; {suggest(name, map(str, known))}")
        chosen.update(WHAT_IFS if name == _ALL_WHAT_IFS else [name])
    return tuple(technique for technique in ORDERABLE if technique in chosen)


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


def sets_range(option: str, sets: SetsRange) -> tuple[int, int]:
    """3, '3', '2:4', ':2' or (2, None)."""
    ends = sets.split(":") if isinstance(sets, str) else sets if isinstance(sets, list | tuple) else [sets]
    ends = [(end.strip() or None) if isinstance(end, str) else end for end in ends]
    if len(ends) not in (1, 2) or not any(end is not None for end in ends):
        raise InputError(f"{option} must be N or MIN:MAX, such as 2, 2:4 or :1, not {quoted(sets)}")
    most = LADDER[Level.EXTREME][1]
    low, high = (
        whole_number(option, unset if end is None else end, 0, most) for end, unset in ((ends[0], 0), (ends[-1], most))
    )
    if low > high:
        raise InputError(f"{option}: the minimum, {low}, is above the maximum, {high}")
    return low, high


def implied_level(section: "Section") -> Level:
    """The level that the sets, the score, or else the default, points to, within what is required and forbidden."""
    level = Level.MEDIUM
    if section.sets:
        level = next(level for level in LEVELS[1:] if section.sets[0] <= LADDER[level][1])
    elif section.score:
        given = [end for end in section.score if end is not None]
        middle, styles = sum(given) / len(given), _styles_by_size(section)
        level = level_for_score(section.size, middle, "plain")
        if "crafted" in styles and (section.style or section.has_wish or not (section.require or section.forbid)):
            crafted = level_for_score(section.size, middle, "crafted")
            level = crafted if "plain" not in styles or _can_craft_score(section, crafted) else level
    while level.rank and not leaves_a_way(level, section.forbid):
        level = LEVELS[level.rank - 1]
    return max([level, *map(usual_level, section.require)], key=lambda level: level.rank)


def styles_for(section: "Section") -> tuple[Style, ...]:
    """With no style named, plain stands behind crafted; and alone, for an order that crafted is known to miss."""
    styles = _styles_by_size(section)
    if len(styles) > 1 and not (is_worth_crafting(section.size, section.level) and _can_craft_score(section)):
        return ("plain",)
    return styles


def _styles_by_size(section: "Section") -> tuple[Style, ...]:
    if section.style or section.has_wish or section.has_own_motif:
        return (section.style or "crafted",)
    return STYLES if is_worth_crafting(section.size, Level.EASY) else ("plain",)


def _can_craft_score(section: "Section", level: Level | None = None) -> bool:
    if not section.score:
        return True
    level = level or section.level
    (low, high), (least, most) = allowed_scores(section, "crafted"), crafted_scores(section.size, level)
    return low <= most and high >= least and is_worth_crafting(section.size, level)
