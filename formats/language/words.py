"""The printed words: one table for each language, beside this file, with a user's overrides on top."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ...solver import InputError
from ...solver.errors import quoted, suggest
from ..values import choice, text

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("??.toml")))

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LONGEST = 2000


def checked_language(language: str) -> str:
    """The code of a language, from its code or one of the names in its file."""
    if language in LANGUAGES:
        return language
    named = (code for code in LANGUAGES if str(language).lower() in _table(code)["language_names"].split())
    return choice("language", next(named, language), LANGUAGES)


@cache
def _table(language: str) -> dict[str, str]:
    return tomllib.loads("\n".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob(f"{language}*.toml"))))


class Words:
    """`words("puzzle", number=3)` is 'Puzzle 3'."""

    def __init__(self, language: str = "en", overrides: Mapping[str, str] | None = None) -> None:
        self.language = checked_language(language)
        self.table = _table(self.language)
        if overrides:
            self.table = self.table | {key: self._checked(key, value) for key, value in overrides.items()}

    def __call__(self, key: str, /, **values: object) -> str:
        return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), self.table[key])

    def _checked(self, key: str, value: str) -> str:
        if key not in self.table:
            raise InputError(f"words: unknown key {quoted(key)}; {suggest(str(key), self.table)}")
        allowed = _PLACEHOLDER.findall(self.table[key])
        for name in _PLACEHOLDER.findall(text(f"words.{key}", value, _LONGEST)):
            if name not in allowed:
                has = ", ".join(f"{{{known}}}" for known in dict.fromkeys(allowed)) or "no placeholder"
                raise InputError(f"words.{key} cannot use {{{name}}}; it has {has}")
        return value
