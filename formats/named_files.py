"""Reading the files that options name, so that the rooms before this one see only plain data."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..model.paths import PathLike, named_path
from ..model.print_options import Manuscript, PrintOptions
from ..model.request.recipe import Recipe
from ..model.request.section import changed
from ..model.themes.theme import Theme, theme_from
from ..solver import HitoriError, InputError
from ..solver.errors import blaming, quoted, within
from .readers.marks import read_any_marks
from .readers.names import ColumnsInDoubt, read_names
from .readers.sheets import open_texts
from .readers.sources import read_grid
from .readers.toml import read_toml

_PROSE = ("introduction", "back_matter", "copyright", "blurb", "text")  # the last is a section's, in a recipe
_TEXT_FILE = re.compile(r"(?i)(?!.*://).{1,250}\.(md|markdown|txt)")
_OTHER_DOCUMENT = re.compile(r"(?i)(?!.*://)\S+\.(docx?|odt|rtf|pages|pdf)")


def _read_prose(value: Any, folder: Path) -> Any:
    """One line that ends in .md or .txt names a file. Its text gets a last line feed, and so never names another."""
    if isinstance(value, str) and _OTHER_DOCUMENT.fullmatch(value):
        raise InputError(f"{quoted(value)} cannot be read; save it as Markdown (.md) or as plain text (.txt)")
    if isinstance(value, os.PathLike) or (isinstance(value, str) and _TEXT_FILE.fullmatch(value)):
        with open_texts(named_path(folder, os.fspath(value))) as (_, texts):
            source = next(iter(texts.values()))
            value = Manuscript(source.whole() + "\n")
            value.notes = source.notes if value.strip() else [f"{source.name} is empty"]
            source.notes = []  # the manuscript tells them
    return value


def _read_theme(path: PathLike) -> Theme | PathLike:
    if not Path(path).suffix:
        return path
    table = read_toml(path, "theme")
    with within(f"the theme {path}"):
        return theme_from(table, Path(path).parent)


def contents(options: Mapping[str, Any], folder: Path = Path()) -> dict[str, Any]:
    """For each option that names a file, what the file holds. The names of prose start from `folder`."""
    columns = PrintOptions(name_columns=options.get("name_columns")).name_columns or ()
    readers: dict[str, Callable[[PathLike], Any]] = {
        "given": read_grid,
        "shading": read_any_marks,
        "pupils": partial(read_names, columns=columns),
        "theme": _read_theme,
    }
    found = {}
    for name, reader in readers.items():
        try:
            if isinstance(options.get(name), str | os.PathLike):
                found[name] = reader(options[name])
        except HitoriError as error:
            error.key = error.key if isinstance(error, ColumnsInDoubt) else (name,)
            raise
    for name in filter(options.get, _PROSE):
        with blaming(name):
            found[name] = _read_prose(options[name], folder)
    if isinstance(chapters := options.get("chapters"), Mapping):
        with blaming("chapters"):
            found["chapters"] = {name: _read_prose(text, folder) for name, text in chapters.items()}
    return found


def with_files_read(options: PrintOptions) -> PrintOptions:
    return replace(options, **contents(vars(options)))


def recipe_with_files_read(recipe: Recipe) -> Recipe:
    sections = [changed(one, **read) if (read := contents(vars(one))) else one for one in recipe.sections]
    return replace(recipe, sections=sections, print_options=with_files_read(recipe.print_options))
