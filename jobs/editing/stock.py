"""A pack in memory, and what becomes of its puzzles when its recipe is edited."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ...formats import Pack
from ...formats.checking.intake import Intake
from ...formats.outputs.output import Output
from ...formats.readers.entries import load
from ...formats.reading import open_source
from ...generator.barred import Ids
from ...generator.records import request_record
from ...model.limits import MAX_DRAWN
from ...model.pack import FIRST_GRADER, pack_from_header, puzzle_record
from ...model.paths import PathLike
from ...model.request.ramp import blocks
from ...model.request.recipe import Recipe, calendar
from ...model.request.section import WEEKDAYS, Section, changed
from ...publish.job import Item
from ...solver import HitoriError, InputError
from ...solver.cancelling import checkpoint
from ...solver.logic.steps import MALFORMED
from ...solver.verdicts import DEFAULT_TIME_LIMIT
from ..runs.resume import difference

_NAMES = ("name", "label")  # of a section; no puzzle depends on them


class Stock(NamedTuple):
    pack: Pack  # its keys, without the puzzles
    items: list[Item]

    @classmethod
    def read(cls, source: PathLike) -> "Stock":
        """Each puzzle is checked, as by `export`."""
        intake, items = Intake(DEFAULT_TIME_LIMIT), []
        with open_source(source) as opened:
            for pending in opened.entries:
                checkpoint()
                check_count(max(opened.total or 0, len(items) + 1))
                items.append(intake.adopt(load(pending), opened.header))
            return cls(pack_from_header(opened.header), items)

    def write(self, path: Path) -> None:
        Output(path).write(self.pack, self.items, len(self.items), replace=True)

    @property
    def header(self) -> dict[str, Any]:
        return {"seed": self.pack.seed, "title": self.pack.title, "request": self.pack.request}

    def following(self, recipe: Recipe, excluded: Ids) -> "Stock":
        """Under the recipe's names, and with only those puzzles that it still asks for. It may be empty."""
        request, items = request_record(recipe, excluded), []
        old: Any = self.pack.request
        with suppress(*MALFORMED, HitoriError):
            if recipe.seed == self.pack.seed and old.get("excluded") == request.get("excluded"):
                staying = _staying_days if recipe.start else _staying_sections
                items = [_named(item, section) for item, section in staying(self, recipe, request["sections"])]
                request |= {"missing": old["missing"]} if "missing" in old else {}
        return Stock(replace(self.pack, title=recipe.title, request=request), items)


def check_count(count: int) -> None:
    if count > MAX_DRAWN:
        raise InputError(f"a `count` of at most {MAX_DRAWN:,} puzzles in all can be edited; the command takes more")


def as_stored(recipe: Recipe, stored: Mapping[str, Any] | None, excluded: Ids) -> Recipe | None:
    """The recipe under the names that a pack or a journal has, if nothing else tells the two apart."""
    with suppress(*MALFORMED, HitoriError):
        if stored:
            sections = _with_names_of(recipe, stored["request"]["sections"])
            named = replace(recipe, title=stored.get("title"), sections=sections)
            if blocks(sections) == blocks(recipe.sections) and not difference(stored, named, excluded):
                return named
    return None


def _with_names_of(recipe: Recipe, records: list[Any]) -> list[Section]:
    pairs = zip(recipe.sections, records, strict=False)
    named = [changed(section, **{key: record.get(key) for key in _NAMES}) for section, record in pairs]
    return [*named, *recipe.sections[len(named) :]]


def _asks_the_same(old: Mapping[str, Any], new: Mapping[str, Any], *but: str) -> bool:
    old = {"style": "auto" if new["style"] == "auto" else "plain", **old}  # version 1.0 named none, and all was plain
    return all(old.get(key) == new.get(key) for key in {*old, *new}.difference(_NAMES, but))


def _staying_days(stock: Stock, recipe: Recipe, records: list[Any]) -> Iterator[tuple[Item, Section]]:
    """A day's puzzle depends on its date and on what is asked of it."""
    days, request = calendar(recipe), stock.pack.request or {}
    by_weekday = {day: record for record in request["sections"] for day in record.get("days", WEEKDAYS)}
    for item in stock.items:
        if days and item.date and (place := days.place_of(item.date)) is not None:  # noqa: SIM102
            if _asks_the_same(by_weekday[WEEKDAYS[item.date.weekday()]], records[place], "count", "days"):
                yield item, recipe.sections[place]


def _staying_sections(stock: Stock, recipe: Recipe, records: list[Any]) -> Iterator[tuple[Item, Section]]:
    """A section's puzzles depend on its place and on what is asked of them. Its count may rise, but not a ramp's."""
    request = stock.pack.request or {}
    old, sections = request["sections"], recipe.sections
    if "start" in request:
        return

    def stays(place: int) -> bool:
        grows = () if sections[place].ramp or old[place]["count"] > records[place]["count"] else ("count",)
        return _asks_the_same(old[place], records[place], *grows)

    own, before = blocks(sections), blocks([Section(name=one.get("name"), ramp="ramp" in one) for one in old])
    whole = [now.places == then.places and all(map(stays, now.places)) for now, then in zip(own, before, strict=False)]
    lacks = request.get("missing", [0] * len(old))
    places = [place for place, one in enumerate(old) for _ in range(one["count"] - lacks[place])]
    for item, place in zip(stock.items, places, strict=True):
        if place < len(whole) and whole[place]:
            kind, block = ((item.grid.rows, item.grid.columns), item.puzzle.level), own[place].places
            alike = (sections[one] for one in block if (sections[one].size, sections[one].level) == kind)
            yield item, next(alike, sections[place])


def _named(item: Item, section: Section) -> Item:
    if (item.puzzle.section, item.puzzle.label) == (section.name, section.label):
        return item
    puzzle = replace(item.puzzle, section=section.name, label=section.label)
    leading = puzzle_record(replace(puzzle, steps=None, grader=FIRST_GRADER, extra={}))  # for the order of the keys
    rest = {key: value for key, value in item.record.items() if key not in ("section", "label")}
    return Item(puzzle=puzzle, record=leading | rest)
