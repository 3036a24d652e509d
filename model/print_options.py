"""How a pack is printed: the flags of `generate` and `export`, and the [print] table of a recipe."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, Literal

from ..solver.errors import InputError, blaming, quoted, suggest
from .language.words import LANGUAGES, Words, checked_language
from .options import Option, Plain, pick, switch
from .paper import STOCKS, parse_paper, parse_width
from .themes.theme import THEMES, Theme, colour, name_or_file
from .values import between, checked_names, choice, one_line, text, whole_number

_LAYOUT, _HELP, _WORDS, _COVER, _ART = "Print layout", "Help for the solver", "Printed words", "Cover", "Artwork"
_layout_option = partial(Option, group=_LAYOUT)
_words_option = partial(Option, group=_WORDS)
_cover_option = partial(Option, group=_COVER)

_PICTURES, _WORDED = "pdf svg png", "pdf html"
_NUMBERED = "pdf html svg png text csv tsv pzprv3"

File = str | os.PathLike[str]
Prose = Option[File | None, Any]  # Markdown, or the name of a file of it
SectionKey = tuple[str | None, tuple[int, int], str]  # its name, size and level
Starters = int | Mapping[SectionKey | None, int]  # for all; or for some sections, and under None for the rest


class Manuscript(str):
    """Prose from a file, with the warnings that reading it gave."""

    notes: Sequence[str] = ()


def _prose(name: str, value: Any, longest: int = 50_000) -> File:
    return value if isinstance(value, os.PathLike) else text(name, value, longest)


def _pupils(name: str, value: Any) -> File | tuple[str, ...]:
    if isinstance(value, str | os.PathLike):
        return value
    if not isinstance(value, list | tuple):
        raise InputError(f"{name} must be the path of a file, or a list of names, not {quoted(value)}")
    return checked_names(name, value)


def _columns(name: str, value: Any) -> tuple[int | str, ...]:
    """Each by its number, or by its heading."""
    listed = value.split(",") if isinstance(value, str) else value if isinstance(value, list | tuple) else [value]
    return tuple(_column(name, one) for one in listed)


def _column(name: str, value: Any) -> int | str:
    is_heading = isinstance(value, str) and not value.strip().isdecimal()
    return one_line(text(name, value)) if is_heading else whole_number(name, value, 1, 999)


def _paper(name: str, value: Any) -> str:
    return parse_paper(text(name, value)).name


def _per_page(name: str, value: Any) -> int | str:
    count = choice(name, str(value), ("1", "2", "4", "6", "auto"))
    return count if count == "auto" else int(count)


def _file(name: str, value: Any) -> File:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{name} must be the path of a file, not {quoted(value)}")
    return value


def _cover(name: str, value: Any) -> File | bool:
    if isinstance(value, bool) or value == "none":
        return value is True
    if not str(_file(name, value)).lower().endswith(".pdf"):
        raise InputError(f"{name} is the PDF file to write, not {quoted(value)}; a picture for it is `cover_image`")
    return value


def _manifest(name: str, value: Any) -> File:
    if not str(_file(name, value)).lower().endswith(".csv"):
        raise InputError(f"{name} is the .csv file to write, not {quoted(str(value))}")
    return value


def _starters(name: str, value: Any) -> Starters:
    if isinstance(value, Mapping) and None in value:
        return {section: whole_number(name, count, 0, 999) for section, count in value.items()}
    return whole_number(name, value, 0, 999)


def _width(name: str, value: Any) -> str:
    parse_width(value)
    return value


def number_spans(numbers: str | None) -> list[range]:
    """The printed numbers of the puzzles that a value of `walkthrough_for` chooses."""
    spans = []
    for part in () if numbers is None else numbers.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,9})(?:-([0-9]{1,9}))?\s*", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise InputError(f"walkthrough_for must be puzzle numbers such as 1,7,20-25, not {quoted(numbers)}")
        spans.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return spans


def _numbers(name: str, value: Any) -> str:
    numbers = text(name, ",".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value), 5000)
    number_spans(numbers)
    return numbers


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """`pupils`, `theme` and the prose may name files. A job reads those before any writer sees the options."""

    book: Plain[bool] = switch("PDF: a book for a printer, not a worksheet.", group=_LAYOUT, common=True)
    theme: Plain[File | Theme] = _layout_option(
        THEMES[0],
        name_or_file,
        "|".join(("FILE", *THEMES)),
        "PDF: the look of pages and cover. Default: classic.",
        is_path=True,
        common=True,
    )
    paper: Plain[str | None] = _layout_option(  # by default A4, or 8.5x11 for a book; or larger if the grids need it
        None, _paper, "SIZE", "A4, A5, Letter, Legal, inches such as 6x9, or 170x240mm.", common=True
    )
    per_page: Plain[int | str] = _layout_option(
        "auto", _per_page, "1|2|4|6|auto", "Puzzles on a page. Default: auto.", common=True
    )
    large_print: Plain[bool] = switch("All type at 16 pt or more.", group=_LAYOUT)
    answers: Plain[Literal["back", "next", "separate", "none"]] = pick(
        "back|next|separate|none", "Where they go.", _LAYOUT, common=True, outputs=_PICTURES
    )
    first_number: Plain[int] = _layout_option(
        1, between(0, 99_999_999), "N", "Of the first puzzle. Default: 1.", outputs=_NUMBERED
    )
    hide_level: Plain[bool] = switch("PDF: print no levels.", group=_LAYOUT)
    pupils: Option[File | Sequence[str] | None, Any] = _layout_option(
        None, _pupils, "FILE", "One name a line: a sheet for each, and one key.", is_path=True, common=True
    )
    name_columns: Option[str | int | Sequence[int | str] | None, Any] = _layout_option(
        None, _columns, "COLUMN,...", "Those of --pupils that hold the names, by heading or number."
    )
    manifest: Plain[File | None] = _layout_option(
        None, _manifest, "FILE.csv", "List the files, a row a puzzle.", is_path=True, outputs="*"
    )

    rules: Plain[Literal["full", "short", "none"]] = pick(
        "full|short|none", "PDF: 'short' is three lines above the puzzles.", _HELP
    )
    guide: Plain[bool] = switch("PDF: add a chapter on how to solve.", group=_HELP, flags="--guide/--no-guide")
    hints: Plain[bool] = switch("PDF: add up to three nudges for each puzzle.", group=_HELP, flags="--hints/--no-hints")
    starters: Plain[Starters] = Option(0, _starters, "N", "PDF: give each puzzle's first N shaded cells.", group=_HELP)
    time_boxes: Plain[bool] = switch("PDF: boxes for the solver's time, under each puzzle.", group=_HELP)
    walkthrough: Plain[bool] = switch("PDF: add illustrated solutions.", group=_HELP)
    walkthrough_for: Plain[str | None] = Option(
        None, _numbers, "N,N-N", "PDF: add them for these puzzles only.", group=_HELP
    )

    subtitle: Plain[str | None] = _words_option(None, text, "TEXT", "Printed under the title.", outputs=_WORDED)
    volume: Plain[int | None] = _words_option(  # by default the number in the title
        None, between(1, 999), "N", "Picks the exercises and the cover's colour."
    )
    author: Plain[str | None] = _words_option(None, text, "TEXT", "Printed on the first page.")
    copyright: Prose = _words_option(None, _prose, "TEXT", "The copyright page, or its .md or .txt file.")
    introduction: Prose = _words_option(None, _prose, "MARKDOWN", "The introduction, or its .md file.")
    back_matter: Prose = _words_option(None, _prose, "MARKDOWN", "The last pages, or their .md file.")
    chapters: Mapping[str, str] = field(default_factory=dict)  # the Markdown that opens a chapter, by its name
    language: Plain[str | None] = _words_option(  # by default English; stored steps keep their own
        None,
        lambda name, value: checked_language(value),
        "|".join(LANGUAGES),
        "Default: en.",
        common=True,
        outputs="pdf html mjs svg png json jsonl",
    )
    words: Mapping[str, str] = field(default_factory=dict)  # overrides for the language's table
    font: Plain[File | None] = _words_option(
        None, _file, "FILE", "A TrueType or OpenType font for the text.", is_path=True
    )

    cover: Plain[File | bool] = _cover_option(  # True is NAME-cover.pdf, beside the book
        False, _cover, "FILE.pdf|none", "Write the book's wrap-around cover too.", is_path=True
    )
    stock: Plain[Literal["white", "cream"]] = pick("|".join(STOCKS), "The paper, which sets the spine.", _COVER)
    blurb: Prose = _cover_option(None, partial(_prose, longest=3000), "MARKDOWN", "For the back, or a .md file.")
    cover_colour: Plain[str | None] = _cover_option(  # by default the theme's
        None, colour, "COLOUR", "A CSS name, or hex digits.", flags="--cover-colour --cover-color"
    )
    cover_image: Plain[File | None] = _cover_option(None, _file, "FILE", "A JPEG or PNG for the front.", is_path=True)
    cover_art: Plain[Literal["window", "full", "alone"]] = pick(
        "window|full|alone", "The image is beside the words, behind them, or in their place.", _COVER
    )

    bare: Plain[bool] = switch("PDF, SVG, PNG: the grid alone, in pure black.", group=_ART, outputs=_PICTURES)
    width: Plain[str | None] = Option(
        None, _width, "LENGTH", "Of a bare grid or a picture, such as 60mm.", group=_ART, outputs=_PICTURES
    )
    outlines: Plain[bool] = switch("SVG: figures as outlines, which need no font.", group=_ART, outputs="svg")
    draft: Plain[bool] = switch("SVG, PNG: any grid, unproved, and marked as a draft.", group=_ART, outputs="svg png")

    def __post_init__(self) -> None:
        for name in ("words", "chapters"):
            if not isinstance(getattr(self, name), Mapping):
                raise InputError(f"{name} must be a table that starts with the line [print.{name}]", key=name)
        if self.pupils and (self.book or self.bare):
            raise InputError(
                f"`pupils` get worksheets, so it cannot go with `{'book' if self.book else 'bare'}=True`", key="pupils"
            )
        with blaming("words"):
            Words(self.language, self.words)
        with blaming("chapters"):
            for name, opening in self.chapters.items():
                _prose(f"the text of the chapter {quoted(name)}", opening)


def overridden(options: PrintOptions, given: Mapping[str, Any]) -> PrintOptions:
    known = [one.name for one in fields(options)]
    for name in given.keys() - known:
        raise InputError(f"unknown option {name!r}; {suggest(name, known)}")
    return replace(options, **given)
