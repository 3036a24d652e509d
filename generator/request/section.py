"""One part of a request: so many puzzles of one size and level, checked before any work is done.

Each option is declared once, here. Its flag, its recipe key, its record in a pack, its part of the seed and its
comparison on resume follow from that.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, Literal

from ...formats.limits import MAX_PUZZLES
from ...formats.options import Option, Plain, options_of, switch
from ...formats.values import Size, choice, one_of, text, whole_number
from ...solver import InputError, Level, Technique
from ...solver.errors import quoted
from ...solver.puzzle import PROOFS, Proof
from .orders import Names, ScoreRange, check_order, implied_level, score_bounds, score_range, techniques
from .reach import check_reach, generated_size

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_PUZZLES, _PACK = "Puzzles", "Pack"
_FIRST_SEED_OPTIONS = ("size", "level", "score", "require", "forbid")  # seeds made from these alone never change
_puzzle_option = partial(Option, group=_PUZZLES, shapes_puzzles=True)


def _level(name: str, value: Any) -> Level:
    return Level(choice(name, value, Level))


def _days(name: str, value: Any) -> tuple[str, ...]:
    listed = value.split(",") if isinstance(value, str) else value
    if not isinstance(listed, list | tuple):
        raise InputError(f'{name} must be a list such as ["mon", "tue"], not {quoted(value)}')
    chosen = {choice("day", day, WEEKDAYS) for day in listed}
    return tuple(day for day in WEEKDAYS if day in chosen)


def _words(values: Iterable[object]) -> list[str]:
    return [str(value) for value in values]


@dataclass(frozen=True)
class Section:
    """`Section("10x12", "hard", 20, require="offset-pair", score="60:70")`.

    Without a level, it takes the one that `score`, `require` and `forbid` point to, or else medium.
    """

    size: Option[Size, tuple[int, int]] = _puzzle_option(
        8,
        generated_size,
        "SIZE",
        "10, 8x12 (rows x columns), or a list: 6,8,10. Default: 8.",
        always_recorded=True,
        record=lambda size: f"{size[0]}x{size[1]}",
    )
    level: Option[str | None, Level] = _puzzle_option(
        None, _level, "LEVEL", f"{', '.join(Level)}, or a list. Default: medium.", record=str
    )
    count: Plain[int] = Option(
        1,
        partial(whole_number, least=1, most=MAX_PUZZLES),
        "N",
        "Puzzles of each size and level. Default: 1.",
        group=_PUZZLES,
        flags="--count -n",
        always_recorded=True,
    )
    _: KW_ONLY
    name: Plain[str | None] = Option(None, text)
    label: Plain[str | None] = Option(None, text)  # printed in place of the level's name
    days: Option[Names, tuple[str, ...]] = Option((), _days, record=list)  # of a recipe's calendar
    require: Option[Names, tuple[Technique, ...]] = _puzzle_option(
        (), techniques, "TECHNIQUE", "Every puzzle uses it. Repeatable.", repeatable=True, record=_words
    )
    forbid: Option[Names, tuple[Technique, ...]] = _puzzle_option(
        (), techniques, "TECHNIQUE", "No puzzle uses it; 'what-ifs' is all four.", repeatable=True, record=_words
    )
    score: Option[ScoreRange | None, tuple[float | None, float | None] | None] = _puzzle_option(
        None, score_range, "MIN:MAX", "Only these scores. Either end may be left out.", record=list
    )
    order: Option[str, Literal["made", "score"]] = Option(
        "made", one_of("made", "score"), "made|score", "The order within each section. Default: made.", group=_PACK
    )
    proof: Option[str, Proof] = Option(
        "cpsat",
        one_of(*PROOFS),
        "|".join(PROOFS),
        "'logic' skips the second proof. Default: cpsat.",
        group=_PACK,
        always_recorded=True,
    )
    with_steps: Plain[bool] = switch("Store each puzzle's steps in the pack.", group=_PACK)

    def __post_init__(self) -> None:
        vars(self)["_named_level"] = self.level
        vars(self)["level"] = self.level or implied_level(self)
        check_order(self)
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
        return score_bounds(self)

    def to_dict(self) -> dict[str, Any]:
        """As a pack records it. Options at their default are left out, so later ones can be added."""
        values = ((option, getattr(self, option.name)) for option in options_of(Section))
        return {
            option.name: option.record(value)
            for option, value in values
            if option.always_recorded or value != option.default
        }


def changed(section: Section, **options: Any) -> Section:
    """The section as if these options had been given too. A level that was implied is worked out again."""
    return replace(section, **{"level": vars(section)["_named_level"]} | options)


def seed_text(section: Section) -> str:
    """All of a section that its puzzles depend on, with '{}' where the number of a candidate goes."""
    record = section.to_dict()
    later = [
        f"{option.name}={record[option.name]}"
        for option in options_of(Section)
        if option.shapes_puzzles and option.name in record and option.name not in _FIRST_SEED_OPTIONS
    ]
    parts = (section.size, section.level, section.score, "{}", *section.require, "not", *section.forbid, *later)
    return "/".join(map(str, parts))
