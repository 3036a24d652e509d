"""Reading the files that options name, so that the rooms before this one see only plain data."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..model.paths import PathLike
from ..model.print_options import PrintOptions
from ..model.request.recipe import Recipe
from ..model.request.section import changed
from ..model.themes.theme import Theme, theme_from
from ..solver.errors import blaming, within
from .readers.marks import read_any_marks
from .readers.names import read_names
from .readers.sources import read_grid
from .readers.toml import read_toml


def _read_theme(path: PathLike) -> Theme | PathLike:
    if not Path(path).suffix:
        return path
    table = read_toml(path, "theme", example='pips = "stars"')
    with within(f"the theme {path}"):
        return theme_from(table, Path(path).parent)


_READERS: dict[str, Callable[[PathLike], Any]] = {
    "given": read_grid,
    "shading": read_any_marks,
    "pupils": read_names,
    "theme": _read_theme,
}


def contents(options: Mapping[str, Any]) -> dict[str, Any]:
    """For each option that names a file, what the file holds."""
    found = {}
    for name, reader in _READERS.items():
        if isinstance(options.get(name), str | os.PathLike):
            with blaming(name):
                found[name] = reader(options[name])
    return found


def with_files_read(options: PrintOptions) -> PrintOptions:
    return replace(options, **contents(vars(options)))


def recipe_with_files_read(recipe: Recipe) -> Recipe:
    sections = [changed(one, **read) if (read := contents(vars(one))) else one for one in recipe.sections]
    return replace(recipe, sections=sections, print_options=with_files_read(recipe.print_options))
