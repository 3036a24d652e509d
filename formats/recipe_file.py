"""Reading a recipe from a TOML file. Its keys follow from the options that `Section` and `PrintOptions` declare."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ..model.options import options_of
from ..model.paths import PathLike, is_confined, named_path
from ..model.print_options import PrintOptions, SectionKey
from ..model.request.recipe import Recipe, check_section_count, mix
from ..model.request.section import Section
from ..model.values import text
from ..solver import InputError
from ..solver.errors import blaming, quoted, suggest, within
from .named_files import contents
from .readers.toml import read_toml

_SECTION_KEYS = [*(option.name for option in options_of(Section)), "text", "starters"]
_SHARED_KEYS = [option.name for option in options_of(Section) if option.help]  # like a flag, they can serve all
_PRINT_KEYS = [option.name for option in fields(PrintOptions)]
_RECIPE_KEYS = ["title", "seed", "start", "end"]
_TOP_KEYS = [*_RECIPE_KEYS, "exclude", "section", "print", *_SHARED_KEYS]


def load_recipe(path: str | os.PathLike[str], *, name_columns: Any = None) -> Recipe:
    """Read a TOML recipe. Paths in it are relative to its folder. `name_columns` overrides its own."""
    table = read_toml(path, "recipe")
    if name_columns and isinstance(printing := table.get("print"), dict):
        printing.pop("name-columns", None)
        printing["name_columns"] = name_columns
    with within(path):
        return recipe_from(table, Path(path).parent)


def as_recipe(recipe: Recipe | PathLike, options: Mapping[str, Any]) -> Recipe:
    """A job's `name_columns` are those of the recipe's class list, unless the job has a list of its own."""
    columns = None if options.get("pupils") else options.get("name_columns")
    return recipe if isinstance(recipe, Recipe) else load_recipe(recipe, name_columns=columns)


def recipe_from(table: dict[str, Any], folder: Path) -> Recipe:
    if not table:
        raise InputError("the recipe is empty; it needs at least a [[section]]")
    if "sections" in table and "section" not in table:
        table["section"] = table.pop("sections")
    table = _known_keys(table, _TOP_KEYS, "")
    printing = _print_options(table.get("print", {}), folder)
    shared = {key: table[key] for key in _SHARED_KEYS if key in table}
    sections: list[Section] = []
    starters: dict[SectionKey | None, Any] = {None: printing.starters}
    for number, own in enumerate(_section_tables(table.get("section", [{}])), 1):
        with within(f"section {number}", "section", number - 1):
            settings = _with_paths(shared | _known_keys(own, _SECTION_KEYS, "[[section]]"), Section, folder)
            if "count" in settings and "days" in settings:
                raise InputError("days goes in place of count: a calendar has one puzzle a day", key="count")
            opening, own_starters = settings.pop("text", None), settings.pop("starters", None)
            sections += (mixed := mix(**settings))
            _note_starters(starters, mixed, starters[None] if own_starters is None else own_starters)
            if opening is not None:
                printing = _with_opening(printing, sections[-1].name, opening)
        check_section_count(len(sections))
    if len(set(starters.values())) > 1:
        printing = replace(printing, starters=starters)
    excluded = table.get("exclude", [])
    names = excluded if isinstance(excluded, list) else [excluded]
    with blaming("exclude"):
        paths = [named_path(folder, text("exclude", name)) for name in names]
    return Recipe(sections, exclude=paths, print_options=printing, **{key: table.get(key) for key in _RECIPE_KEYS})


def _section_tables(listed: Any) -> list[dict[str, Any]]:
    listed = [listed] if isinstance(listed, dict) else listed
    if not isinstance(listed, list) or not all(isinstance(section, dict) for section in listed):
        raise InputError("each section must be a table that starts with the line [[section]]")
    return listed


def _with_opening(printing: PrintOptions, chapter: str | None, opening: Any) -> PrintOptions:
    if not chapter:
        raise InputError("text opens a chapter, so the section needs a name", key="text")
    if printing.chapters.get(chapter, opening) != opening:
        raise InputError(f"the chapter {quoted(chapter)} has another text already", key="text")
    return replace(printing, chapters={**printing.chapters, chapter: opening})


def _note_starters(starters: dict[SectionKey | None, Any], sections: list[Section], given: Any) -> None:
    count = PrintOptions(starters=given).starters
    for section in sections:
        if starters.setdefault((section.name, section.size, section.level), count) != count:
            raise InputError(
                f"an earlier section of {section} has other starters; give each a name of its own", key="starters"
            )


def _print_options(settings: Any, folder: Path) -> PrintOptions:
    with within("[print]", "print"):
        if not isinstance(settings, dict):
            raise InputError("this must be a table that starts with the line [print]")
        settings = {"language": "en"} | settings  # a recipe describes the whole book, so its steps are reworded
        return PrintOptions(**_with_paths(_known_keys(settings, _PRINT_KEYS, "[print]"), PrintOptions, folder))


def _with_paths(settings: Mapping[str, Any], owner: type, folder: Path) -> dict[str, Any]:
    """Paths start from the recipe's folder. Several lines are no path, nor is a word that the option offers."""
    joined = dict(settings)
    for option in options_of(owner):
        value, offered = settings.get(option.name), (option.metavar or "").split("|")[1:]
        if option.is_path and isinstance(value, str) and value not in offered and ("\n" not in value or is_confined()):
            with blaming(option.name):
                joined[option.name] = named_path(folder, text(option.name, value))
    return joined | contents(joined, folder)


def _known_keys(table: Mapping[str, Any], known: Iterable[str], home: str) -> dict[str, Any]:
    """The table with '-' in keys read as '_', as in the command's flags."""
    checked = {}
    for written, value in table.items():
        key = written.replace("-", "_")
        if key in checked:
            raise InputError(f"the key {quoted(written)} is given twice", key=written)
        if key not in known:
            raise InputError(
                f"unknown key {quoted(written)}; {_right_place(key, home) or suggest(key, known)}", key=written
            )
        checked[key] = value
    return checked


def _right_place(key: str, home: str) -> str | None:
    if key == "title" and home == "[[section]]":
        return "did you mean 'name'? The pack's title goes at the top, above the first table"
    if key in _TOP_KEYS:
        return "it goes at the top, above the first table"
    if key in _SECTION_KEYS:
        return "it goes under a [[section]]" + " or [print]" * (key in _PRINT_KEYS)
    if key in _PRINT_KEYS:
        return "it goes under [print]"
    if key in ("jobs", "out", "force", "resume", "scheduler", "time_limit"):
        return f"it is not part of a pack, so give it on the command line, as --{key.replace('_', '-')}"
    return None
