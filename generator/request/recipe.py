"""Recipes: a whole request, written in Python or in a TOML file."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import product
from pathlib import Path
from typing import Any

from ...formats import PrintOptions
from ...formats.limits import MAX_PUZZLES
from ...formats.readers.encoding import read_small_text
from ...formats.readers.sources import Sources, as_sources
from ...formats.values import Size, text, whole_number
from ...solver import InputError
from ...solver.errors import quoted, suggest
from .reach import RequestNotMet
from .section import Section

MAX_SEED = 2**63 - 1
MAX_SECTIONS = 1000

_SECTION_KEYS = [option.name for option in fields(Section)]
_SHARED_KEYS = [key for key in _SECTION_KEYS if key != "name"]
_PRINT_KEYS = [option.name for option in fields(PrintOptions)]
_TOP_KEYS = ["title", "seed", "exclude", "section", "print", *_SHARED_KEYS]


@dataclass(frozen=True)
class Recipe:
    """What a pack is to hold. Without a seed, each run draws a fresh one and records it in the pack."""

    sections: Sequence[Section]
    title: str | None = None
    seed: int | None = None
    exclude: Sources = ()  # files or packs whose puzzles must not come back
    print_options: PrintOptions = field(default_factory=lambda: PrintOptions())

    def __post_init__(self) -> None:
        if not 0 < len(self.sections) <= MAX_SECTIONS:
            raise InputError(f"a recipe needs from 1 to {MAX_SECTIONS} sections, not {len(self.sections)}")
        if self.count > MAX_PUZZLES:
            raise InputError(f"a pack holds at most {MAX_PUZZLES:,} puzzles, not {self.count:,}")
        if self.title is not None:
            text("title", self.title)
        if self.seed is not None:
            object.__setattr__(self, "seed", whole_number("seed", self.seed, 0, MAX_SEED))
        object.__setattr__(self, "exclude", tuple(as_sources(self.exclude)))

    @property
    def count(self) -> int:
        return sum(section.count for section in self.sections)


def mix(size: Size | list[Size] = 8, level: str | list[str] | None = None, **options: Any) -> list[Section]:
    """A section for each level at each size. Either may be a list, or a string with commas."""
    return [Section(one_size, one_level, **options) for one_size, one_level in product(_each(size), _each(level))]


def _each(value: Any) -> list[Any]:
    if isinstance(value, str):
        return value.split(",")
    return value if isinstance(value, list) and value else [value]


def load_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Read a TOML recipe. Paths in it are relative to its folder."""
    table = _read_table(path)
    try:
        return _recipe(table, Path(path).parent)
    except (InputError, RequestNotMet) as error:
        raise type(error)(f"{path}: {error}") from None


def _read_table(path: str | os.PathLike[str]) -> dict[str, Any]:
    source = read_small_text(path)
    # Pasted text brings no-break spaces; where they only indent or surround '=', they are plain ones.
    source = re.sub(r"(?m)^[\w \t\xa0.-]*(=[ \t\xa0]*)?", lambda match: match[0].replace("\xa0", " "), source)
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise InputError(f"{path}: the recipe is nested too deeply") from None
    except ValueError as error:
        advice = '; text needs straight quotes, as in level = "hard"' if "Invalid value" in str(error) else ""
        raise InputError(f"{path}: not valid TOML: {error}{advice}") from None


def _recipe(table: dict[str, Any], folder: Path) -> Recipe:
    if not table:
        raise InputError("the recipe is empty; it needs at least a [[section]]")
    if "sections" in table and "section" not in table:
        table["section"] = table.pop("sections")
    table = _known_keys(table, _TOP_KEYS, "")
    listed = table.get("section", [{}])
    listed = [listed] if isinstance(listed, dict) else listed
    if not isinstance(listed, list) or not all(isinstance(section, dict) for section in listed):
        raise InputError("each section must be a table that starts with the line [[section]]")
    shared = {key: table[key] for key in _SHARED_KEYS if key in table}
    sections = []
    for number, section in enumerate(listed, 1):
        try:
            sections += mix(**shared | _known_keys(section, _SECTION_KEYS, "[[section]]"))
        except (InputError, RequestNotMet) as error:
            raise type(error)(f"section {number}: {error}") from None
    excluded = table.get("exclude", [])
    paths = [folder / text("exclude", path) for path in (excluded if isinstance(excluded, list) else [excluded])]
    return Recipe(sections, table.get("title"), table.get("seed"), paths, _print_options(table, folder))


def _print_options(table: dict[str, Any], folder: Path) -> PrintOptions:
    settings = table.get("print", {})
    try:
        if not isinstance(settings, dict):
            raise InputError("this must be a table that starts with the line [print]")
        options = PrintOptions(**_known_keys(settings, _PRINT_KEYS, "[print]"))
    except InputError as error:
        raise InputError(f"[print]: {error}") from None
    return replace(options, font=folder / options.font) if options.font else options


def _known_keys(table: Mapping[str, Any], known: Iterable[str], home: str) -> dict[str, Any]:
    """The table with '-' in keys read as '_', as in the command's flags."""
    checked = {}
    for written, value in table.items():
        key = written.replace("-", "_")
        if key in checked:
            raise InputError(f"the key {quoted(written)} is given twice")
        if key not in known:
            raise InputError(f"unknown key {quoted(written)}; {_right_place(key, home) or suggest(key, known)}")
        checked[key] = value
    return checked


def _right_place(key: str, home: str) -> str | None:
    if key == "title" and home == "[[section]]":
        return "did you mean 'name'? The pack's title goes at the top, above the first table"
    if key in _TOP_KEYS:
        return "it goes at the top, above the first table"
    if key in _PRINT_KEYS:
        return "it goes under [print]"
    if key in ("jobs", "out", "force", "resume", "scheduler", "time_limit"):
        return f"it is not part of a pack, so give it on the command line, as --{key.replace('_', '-')}"
    return None
