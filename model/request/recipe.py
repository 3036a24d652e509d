"""A recipe: a whole request."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from itertools import product
from typing import Any

from ...solver import InputError
from ..limits import MAX_PUZZLES
from ..options import Option, Plain
from ..pack import Sources, as_sources
from ..print_options import PrintOptions
from ..values import Size, between, text
from .calendar import Calendar, checked_date
from .ramp import shared_out
from .reach import RequestNotMet
from .section import Section

MAX_SEED = 2**63 - 1
MAX_SECTIONS = 1000

_RAMP_LEVELS, _RAMP_COUNT = "easy,medium,hard", 12  # unless others are given


@dataclass(frozen=True)
class Recipe:
    """What a pack is to hold. Without a seed, each run draws a fresh one and records it in the pack.

    With `start` and `end` it is a calendar: its sections have `days` in place of `count`. With `pupils` among the
    print options, each count is for one pupil.
    """

    sections: Sequence[Section]
    title: Plain[str | None] = Option(None, text)
    seed: Plain[int | None] = Option(None, between(0, MAX_SEED))
    exclude: Sources = ()  # files or packs whose puzzles must not come back
    print_options: PrintOptions = field(default_factory=lambda: PrintOptions())
    _: KW_ONLY
    start: Option[date | str | None, date | None] = Option(None, checked_date)
    end: Option[date | str | None, date | None] = Option(None, checked_date)

    def __post_init__(self) -> None:
        check_section_count(len(self.sections))
        vars(self)["exclude"] = tuple(as_sources(self.exclude))
        if self.start and self.print_options.pupils:
            raise InputError("a calendar has one puzzle a day, so it cannot go with `pupils`", key=("print", "pupils"))
        if self.count > MAX_PUZZLES:
            raise InputError(f"a pack holds at most {MAX_PUZZLES:,} puzzles, not {self.count:,}")

    @property
    def count(self) -> int:
        return sum(counts(self))

    @property
    def pupils(self) -> tuple[str, ...]:
        """Their names, once a job has read the file that lists them."""
        return self.print_options.pupils if isinstance(self.print_options.pupils, tuple) else ()

    @property
    def steps_language(self) -> str:
        """The one print option that reaches a pack, and only one with steps."""
        return (any(one.with_steps for one in self.sections) and self.print_options.language) or "en"


def calendar(recipe: Recipe) -> Calendar | None:
    start, end, sections = recipe.start, recipe.end, recipe.sections
    if start and end:
        return Calendar(start, end, sections)
    if start or end or any(section.days for section in sections):
        missing = " and ".join(name for name, given in (("a start", start), ("an end", end)) if not given)
        raise InputError(
            f"a calendar needs {missing} at the top of the recipe, as a date such as 2027-01-31",
            key="end" if start else "start",
        )
    return None


def counts(recipe: Recipe) -> list[int]:
    """Of the puzzles of each section."""
    days, pupils = calendar(recipe), len(recipe.pupils) or 1
    return days.counts if days else [section.count * pupils for section in recipe.sections]


def request_of(recipe: Recipe, excluded: Mapping[str, Any] | None) -> dict[str, Any]:
    """What a pack records of its recipe. `excluded` is the count and the digest of the excluded puzzles."""
    sections = zip(recipe.sections, counts(recipe), strict=True)
    request: dict[str, Any] = {"sections": [section.to_dict() | {"count": count} for section, count in sections]}
    if recipe.start:
        request |= {"start": str(recipe.start), "end": str(recipe.end)}
    if recipe.steps_language != "en":
        request["language"] = recipe.steps_language
    return request | ({"excluded": excluded} if excluded else {})


def check_section_count(count: int) -> None:
    if not 0 < count <= MAX_SECTIONS:
        raise InputError(f"a recipe needs from 1 to {MAX_SECTIONS} sections, not {count}")


def mix(size: Size | list[Size] | None = None, level: str | list[str] | None = None, **options: Any) -> list[Section]:
    """A section for each level at each size. Either may be a list, or a string with commas.

    A `ramp` shares its count among them, and leaves out the levels that a size is too small for.
    """
    if options.get("ramp"):
        level = level or (None if options.get("require") or options.get("forbid") else _RAMP_LEVELS)
    sizes, levels = [{}] if size is None else [{"size": one} for one in _each(size)], _each(level)
    check_section_count(len(sizes) * len(levels))
    if not options.get("ramp"):
        return [Section(**sized, level=one, **options) for sized, one in product(sizes, levels)]
    sections = _within_reach(sizes, levels, {"count": _RAMP_COUNT} | options)
    return shared_out(sections, sections[0].count)


def _within_reach(sizes: list[dict[str, Any]], levels: list[Any], options: dict[str, Any]) -> list[Section]:
    """Each size must have a level, and each level a size."""
    made: dict[tuple[int, int], Section] = {}
    refused: dict[tuple[int, int], RequestNotMet] = {}
    for (row, sized), (column, level) in product(enumerate(sizes), enumerate(levels)):
        try:
            made[row, column] = Section(**sized, level=level, **options)
        except RequestNotMet as error:
            refused[row, column] = error
    for (row, column), error in refused.items():
        if all(row != other for other, _ in made) or all(column != other for _, other in made):
            raise error
    return list(dict.fromkeys(made.values()))


def _each(value: Any) -> list[Any]:
    if isinstance(value, str):
        return value.split(",")
    return value if isinstance(value, list) and value else [value]
