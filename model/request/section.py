"""One part of a request: so many puzzles of one size and level, checked before any work is done.

Each option is declared once, here. Its flag, its recipe key, its record in a pack, its part of the seed and its
comparison on resume follow from that.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal

from ...solver import Grid, InputError, Level
from ...solver.errors import blaming, quoted
from ...solver.grid import GridLike
from ...solver.marks import Marks
from ...solver.puzzle import PROOFS, STYLES, Proof, Style
from ..limits import MAX_PUZZLES
from ..motif import NO_MOTIF, checked_motif
from ..options import Option, Plain, options_of, pick, switch
from ..paths import PathLike
from ..values import Size, between, choice, one_of, text
from .orders import Names, ScoreRange, SetsRange, implied_level, score_range, sets_range, styles_for, techniques
from .reach import check_reach, generated_size
from .requirements import allowed_scores, check_requirements, in_words
from .wish import SYMMETRIES, given_grid, wished_marks

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_PUZZLES, _SETTING, _PACK = "Puzzles", "Setting", "Pack"
_DEFAULT_SIZE = (8, 8)  # unless a wish has another
_AUTO = "auto"  # how a pack records that no style was named
_FIRST_SEED_OPTIONS = ("size", "level", "score", "require", "forbid")  # seeds made from these alone never change
# Any other option is part of a special order: a puzzle shows the first of these itself, and the second are not its own.
_SHOWN = ("size", "level", "style", "name", "label", "proof", "with_steps", "steps_without_text")
_OF_THE_SECTION = ("count", "days", "order", "ramp")

_puzzle_option = partial(Option, group=_PUZZLES, shapes_puzzles=True)
_wish_option = partial(Option, group=_SETTING, shapes_puzzles=True, is_path=True)


def _style(name: str, value: Any) -> str | None:
    return None if value == _AUTO else choice(name, value, STYLES)


def _days(name: str, value: Any) -> tuple[str, ...]:
    listed = value.split(",") if isinstance(value, str) else value
    if not isinstance(listed, list | tuple):
        raise InputError(f'{name} must be a list such as ["mon", "tue"], not {quoted(value)}')
    ends = [WEEKDAYS.index(day) for day in re.findall("|".join(WEEKDAYS), str(listed[:1]).lower())]
    if len(ends) == 2 and re.search(r"-|–|\.\.| to ", str(listed[0])):
        days = (WEEKDAYS * 2)[ends[0] :][: (ends[1] - ends[0]) % 7 + 1]
        raise InputError(f"{name} must list each day, as in {json.dumps(days)}")
    chosen = {choice("day", day, WEEKDAYS) for day in listed}
    return tuple(day for day in WEEKDAYS if day in chosen)


def _words(values: Iterable[object]) -> list[str]:
    return [str(value) for value in values]


@dataclass(frozen=True)
class Section:
    """`Section("10x12", "hard", 20, require="offset-pair", score="60:70")`.

    Without a level, it takes the one that `score`, `require` and `forbid` point to, or else medium.
    """

    size: Option[Size | None, tuple[int, int]] = _puzzle_option(
        None,
        generated_size,
        "SIZE",
        "10, 8x12 (rows x columns), or a list: 6,8,10. Default: 8.",
        common=True,
        always_recorded=True,
        record=lambda size: f"{size[0]}x{size[1]}",
    )
    level: Option[str | None, Level] = _puzzle_option(
        None, one_of(*Level), "LEVEL", f"{', '.join(Level)}, or a list. Default: medium.", common=True, record=str
    )
    count: Plain[int] = Option(
        1,
        between(1, MAX_PUZZLES),
        "N",
        "Puzzles of each size and level. Default: 1.",
        group=_PUZZLES,
        flags="--count -n",
        common=True,
        always_recorded=True,
    )
    _: KW_ONLY
    ramp: Plain[bool] = switch(
        "--count puzzles in all, whose scores rise evenly through the sizes and levels.",
        group=_PUZZLES,
        common=True,
        shapes_puzzles=True,
    )
    name: Plain[str | None] = Option(None, text)
    label: Plain[str | None] = Option(None, text)  # printed in place of the level's name
    days: Option[Names, tuple[str, ...]] = Option((), _days, record=list)  # of a recipe's calendar
    require: Option[Names, tuple[str, ...]] = _puzzle_option(
        (), techniques, "STEP", "Every solve has one, such as crowd. Repeatable.", repeatable=True, record=_words
    )
    forbid: Option[Names, tuple[str, ...]] = _puzzle_option(
        (), techniques, "STEP", "No solve has one; 'what-ifs' is all above medium.", repeatable=True, record=_words
    )
    score: Option[ScoreRange | None, tuple[float | None, float | None] | None] = _puzzle_option(
        None, score_range, "MIN:MAX", "Only these scores. Either end may be left out.", record=list
    )
    sets: Option[SetsRange | None, tuple[int, int] | None] = _puzzle_option(
        None,
        sets_range,
        "N|MIN:MAX",
        "The sets of twins that its hardest step takes. Default: its level's.",
        record=list,
    )
    style: Option[str | None, Style | None] = Option(
        None,
        _style,
        "|".join(STYLES),
        "'plain' is quicker, and duller. Default: crafted where it can be.",
        group=_PUZZLES,
        always_recorded=True,
        record=lambda style: style or _AUTO,
    )
    given: Option[PathLike | GridLike | None, Grid | None] = _wish_option(
        None, given_grid, "FILE", "A grid whose numbers stay, and whose blanks are filled.", record=Grid.to_lists
    )
    shading: Option[PathLike | Sequence[str] | None, Marks | None] = _wish_option(
        None, wished_marks, "FILE", "Marks for the answer: '#' shaded, '.' white, '?' free.", record=list
    )
    symmetry: Plain[str | None] = _wish_option(
        None, one_of(*SYMMETRIES), "KIND", f"Of the answer: {', '.join(SYMMETRIES)}.", is_path=False
    )
    motif: Plain[str | None] = _wish_option(
        None,
        checked_motif,
        "SHAPE|none",
        "A shape to repeat, such as a.a/.b./a.a/.b. Default: a new one for each puzzle.",
        is_path=False,
    )
    blanks: Plain[bool] = switch("Leave out the numbers that have no twin.", group=_SETTING)
    order: Option[str, Literal["made", "score"]] = pick("made|score", "The order within each section.", _PACK)
    proof: Option[str, Proof] = pick("|".join(PROOFS), "'logic' skips the second proof.", _PACK, always_recorded=True)
    with_steps: Plain[bool] = switch("Store each puzzle's steps in the pack.", group=_PACK)
    steps_without_text: Plain[bool] = switch("Store the steps as data alone, in less room.", group=_PACK)

    def __post_init__(self) -> None:
        vars(self)["_named"] = {name: getattr(self, name) for name in ("size", "level", "with_steps", "motif")}
        if self.ramp and self.score:
            raise InputError(
                "a `ramp` takes its scores from its sizes and levels, so it cannot go with `score`", key="score"
            )
        if any(isinstance(wish, str | os.PathLike) for wish in (self.given, self.shading)):
            return  # the rest is settled once a job has read the file
        with blaming("size"):
            vars(self).update(size=self._settled_size(), with_steps=self.with_steps or self.steps_without_text)
        if self.motif == NO_MOTIF and self.style == "plain":  # which has none anyway
            vars(self).update(motif=None)
        vars(self).update(level=self.level or implied_level(self))
        check_requirements(self)
        with blaming("level"):
            check_reach(self.size, self.level)

    def _settled_size(self) -> tuple[int, int]:
        sizes = {"size": self.size}
        if self.given:
            sizes["given"] = generated_size("the given grid's size", (self.given.rows, self.given.columns))
        if self.shading:
            sizes["shading"] = generated_size("the shading's size", (len(self.shading), len(self.shading[0])))
        named = {name: size for name, size in sizes.items() if size}
        if len(set(named.values())) > 1:
            stated = ", but ".join(f"`{name}` is {rows}x{columns}" for name, (rows, columns) in named.items())
            raise InputError(f"the sizes differ: {stated}")
        return next(iter(named.values()), _DEFAULT_SIZE)

    def __str__(self) -> str:
        """What it asks of each puzzle, in words."""
        return f"{self.level} {self.size[0]}x{self.size[1]} {in_words(self)}".rstrip()

    @property
    def has_wish(self) -> bool:
        return bool(self.given or self.shading or self.symmetry)

    @property
    def has_own_motif(self) -> bool:
        return self.motif not in (None, NO_MOTIF)

    @cached_property
    def styles(self) -> tuple[Style, ...]:
        """Those in which its puzzles may be made, the preferred one first."""
        return styles_for(self)

    @property
    def largest(self) -> int:
        """The largest number that its grids can hold."""
        return max([*self.size, *(number or 0 for row in self.given or () for number in row)])

    @property
    def score_bounds(self) -> tuple[float, float]:
        """The scores that may be handed over. Plain levels do not overlap, unless something is made to order."""
        return allowed_scores(self, self.styles[0])

    @cached_property
    def special_order(self) -> dict[str, Any]:
        """Each of its puzzles records this, because JSON Lines and merged packs have no request of their own."""
        return special_order(self.to_dict())

    def to_dict(self) -> dict[str, Any]:
        """As a pack records it. Options at their default are left out, so later ones can be added."""
        values = ((option, getattr(self, option.name)) for option in options_of(Section))
        return {
            option.name: option.record(value)
            for option, value in values
            if option.always_recorded or value != option.default
        }


def special_order(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name not in (*_SHOWN, *_OF_THE_SECTION)}


def changed(section: Section, **options: Any) -> Section:
    """The section as if these options had been given too. What was only implied is worked out again."""
    return replace(section, **vars(section)["_named"] | options)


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
