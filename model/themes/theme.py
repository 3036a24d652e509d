"""A theme: the type, the ornaments and the cover of a book. classic.toml explains its keys."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from ...solver.errors import InputError, quoted, suggest
from ..paths import PathLike, named_path
from ..values import between, choice, flag, one_of, text

THEMES = ("classic", "modern", "bold", "kids")


def colour(name: str, value: Any) -> str:
    """As '#rrggbb'."""
    from PIL.ImageColor import colormap, getrgb

    written = text(name, value).strip().lower()
    if match := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", written):
        written = "#" + match[1]
    elif written not in colormap:
        raise InputError(f"{name} must be a CSS name such as navy, or like '#1d3557', not {quoted(value)}")
    return "#" + bytes(getrgb(written)).hex()


Font = Annotated[str | Path, text]  # the name of a family, or a file
Weight = Annotated[int, between(100, 900)]
Colour = Annotated[str, colour]


@dataclass(frozen=True)
class Theme:
    """Each key has its check beside its type."""

    text_font: Font
    text_weight: Weight
    bold_weight: Weight
    heading_font: Font
    heading_weight: Weight
    figure_font: Font
    figure_weight: Weight
    capitals: Annotated[bool, flag]
    titles: Annotated[str, one_of("rule", "open", "bar", "wave")]
    openings: Annotated[str, one_of("centred", "numeral", "block", "faces")]
    captions: Annotated[str, one_of("line", "numeral", "bar", "bubble")]
    pips: Annotated[str, one_of("dots", "steps", "squares", "stars")]
    frame: Annotated[str, one_of("plain", "fine", "heavy", "round")]
    shading: Annotated[str, one_of("grey", "black")]
    cover_layout: Annotated[str, one_of("card", "field", "poster", "playground")]
    cover_colour: Colour
    later_colours: Annotated[tuple[str, ...], lambda key, one: tuple(colour(key, c) for c in text(key, one).split())]
    cover_ink: Colour
    cover_accent: Colour
    cover_weight: Weight


_CHECKS = {key: kind.__metadata__[0] for key, kind in Theme.__annotations__.items()} | {"based_on": one_of(*THEMES)}


def name_or_file(name: str, value: Any) -> PathLike | Theme:
    """A file has an extension. A name may come behind a folder, as a recipe puts its own before every path."""
    if isinstance(value, Theme):
        return value
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{name} must be one of {', '.join(THEMES)}, or a .toml file, not {quoted(value)}")
    return value if Path(value).suffix else choice(name, Path(value).name, THEMES)


@lru_cache(16)
def load_theme(source: PathLike | Theme = THEMES[0]) -> Theme:
    if isinstance(source, Theme):
        return source
    path = Path(__file__).with_name(choice("theme", source, THEMES) + ".toml")
    return Theme(**_checked(tomllib.loads(path.read_text("utf-8")), path.parent))


def theme_from(table: Mapping[str, Any], folder: Path) -> Theme:
    """What a user's file leaves out comes from the theme that it is `based_on`. Its own colour is for every volume."""
    settings = _checked(table, folder)
    settings = {"later_colours": ()} | settings if "cover_colour" in settings else settings
    return replace(load_theme(settings.pop("based_on", THEMES[0])), **settings)


def _checked(table: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    if not table:
        raise InputError('it is empty; it needs at least one line, such as based_on = "modern"')
    settings: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_").replace("color", "colour")
        if isinstance(value, dict):
            raise InputError(f"it has the table {quoted(written)}, but a theme is only lines of key = value")
        if key not in _CHECKS:
            raise InputError(f"unknown key {quoted(written)}; {suggest(key, _CHECKS)}")
        if key in settings:
            raise InputError(f"the key {quoted(written)} is given twice")
        value = _CHECKS[key](key, value)
        settings[key] = named_path(folder, value) if key.endswith("_font") and Path(value).suffix else value
    return settings
