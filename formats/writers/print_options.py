"""How a pack is printed: the flags of `generate` and `export`, and the [print] table of a recipe."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from ...solver import InputError
from ...solver.errors import quoted
from ..language.words import LANGUAGES, Words, checked_language
from ..options import Option, Plain, switch
from ..values import choice, one_of, text, whole_number
from .pdf.paper import parse_paper

_LAYOUT, _WORDS = "Print layout", "Printed words"
_prose = partial(text, longest=50_000)


def _paper(name: str, value: Any) -> str:
    return parse_paper(text(name, value)).name


def _per_page(name: str, value: Any) -> int | str:
    count = choice(name, str(value), ("1", "2", "4", "6", "auto"))
    return count if count == "auto" else int(count)


def _file(name: str, value: Any) -> str | os.PathLike[str]:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{name} must be the path of a file, not {quoted(value)}")
    return value


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    book: Plain[bool] = switch("PDF: a book for a printer, not a worksheet.", group=_LAYOUT)
    paper: Plain[str | None] = Option(  # by default A4, or 8.5x11 for a book; or larger if the grids need it
        None, _paper, "SIZE", "A4, A5, Letter, a trim size such as 6x9, or 170x240mm.", group=_LAYOUT
    )
    per_page: Plain[int | str] = Option(
        "auto", _per_page, "1|2|4|6|auto", "Puzzles on a page. Default: auto.", group=_LAYOUT
    )
    large_print: Plain[bool] = switch("All type at 16 pt or more.", group=_LAYOUT)
    answers: Plain[Literal["back", "separate", "none"]] = Option(
        "back", one_of("back", "separate", "none"), "back|separate|none", "Where they go. Default: back.", group=_LAYOUT
    )
    walkthrough: Plain[bool] = switch("PDF: add illustrated solutions.", group=_LAYOUT)
    first_number: Plain[int] = Option(
        1, partial(whole_number, least=0, most=99_999_999), "N", "Of the first puzzle. Default: 1.", group=_LAYOUT
    )
    subtitle: Plain[str | None] = Option(None, text, "TEXT", "Printed under the title.", group=_WORDS)
    author: Plain[str | None] = Option(None, text, "TEXT", "Printed on the first page.", group=_WORDS)
    copyright: Plain[str | None] = Option(None, _prose, "TEXT", "The text of the copyright page.", group=_WORDS)
    introduction: Plain[str | None] = Option(None, _prose, "TEXT", "The text of the introduction.", group=_WORDS)
    language: Plain[str] = Option(
        "en", lambda _, value: checked_language(value), "|".join(LANGUAGES), "Default: en.", group=_WORDS
    )
    words: Mapping[str, str] = field(default_factory=dict)  # overrides for the language's table
    font: Plain[str | os.PathLike[str] | None] = Option(
        None, _file, "FILE", "A TrueType or OpenType font for the text.", group=_WORDS, is_path=True
    )

    def __post_init__(self) -> None:
        if not isinstance(self.words, Mapping):
            raise InputError("words must be a table that starts with the line [print.words]")
        Words(self.language, self.words)
