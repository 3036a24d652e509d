"""How a pack is printed: the flags of `generate` and `export`, and the [print] table of a recipe."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..solver import InputError
from ..solver.errors import quoted
from .language.words import Words, checked_language
from .values import choice, flag, text, whole_number
from .writers.pdf.paper import parse_paper

_LONGEST_PROSE = 50_000


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    book: bool = False
    paper: str | None = None  # by default A4, or 8.5x11 for a book; or larger if the grids need it
    per_page: int | str = "auto"
    large_print: bool = False
    answers: Literal["back", "separate", "none"] = "back"
    walkthrough: bool = False
    first_number: int = 1
    subtitle: str | None = None
    author: str | None = None
    copyright: str | None = None  # the text of a book's copyright page
    introduction: str | None = None  # empty lines part its paragraphs
    language: str = "en"
    words: Mapping[str, str] = field(default_factory=dict)  # overrides for the language's table
    font: str | os.PathLike[str] | None = None  # a TrueType or OpenType file for the text

    def __post_init__(self) -> None:
        for name in ("book", "large_print", "walkthrough"):
            flag(name, getattr(self, name))
        for name in ("subtitle", "author", "paper"):
            if getattr(self, name) is not None:
                text(name, getattr(self, name))
        for name in ("copyright", "introduction"):
            if getattr(self, name) is not None:
                text(name, getattr(self, name), _LONGEST_PROSE)
        if self.paper is not None:
            parse_paper(self.paper)
        if not isinstance(self.font, str | os.PathLike | None):
            raise InputError(f"font must be the path of a font file, not {quoted(self.font)}")
        if not isinstance(self.words, Mapping):
            raise InputError("words must be a table that starts with the line [print.words]")
        per_page = choice("per_page", str(self.per_page), ("1", "2", "4", "6", "auto"))
        vars(self).update(
            per_page=per_page if per_page == "auto" else int(per_page),
            answers=choice("answers", self.answers, ("back", "separate", "none")),
            first_number=whole_number("first_number", self.first_number, 0, 99_999_999),
            language=checked_language(self.language),
        )
        Words(self.language, self.words)
