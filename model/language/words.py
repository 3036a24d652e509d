"""The printed words: a folder of tables for each language, beside this file, with a user's overrides on top."""

import datetime
import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

from ...solver import InputError
from ...solver.errors import quoted, suggest
from ..values import choice, text
from . import locales

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in _FOLDER.glob("??/print.toml")))

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LONGEST = 2000
# No table has these, since the locale gives them. But a user may.
_OVER_THE_LOCALE = ("and", "weekdays", "months", "short_months", "date_long", "date_medium", "date_short", "date_month")


def checked_language(language: str) -> str:
    """The code of a language, from its code or one of the names in its file."""
    if language in LANGUAGES:
        return language
    named = (code for code in LANGUAGES if str(language).lower() in _table(code)["language_names"].split())
    return choice("language", next(named, language), LANGUAGES)


@cache
def _table(language: str) -> dict[str, str]:
    return tomllib.loads("".join(path.read_text("utf-8") for path in sorted((_FOLDER / language).glob("*.toml"))))


@cache
def _released() -> dict[str, str]:
    return tomllib.loads((_FOLDER / "released.toml").read_text("utf-8"))


class Words:
    """`words("puzzle", number=3)` is 'Puzzle 3'.

    An override may be written for version 1.0. It is used wherever its placeholders can still be filled.
    """

    def __init__(self, language: str | None = None, overrides: Mapping[str, str] | None = None) -> None:
        self.language = checked_language(language or "en")
        self.table = _table(self.language)
        self._own = {key: self._checked(key, value) for key, value in (overrides or {}).items()}
        self.retired = [key for key in self._own if key not in self.table and key not in _OVER_THE_LOCALE]
        if self._own:
            current = {key: value for key, value in self._own.items() if key not in self.retired}
            self.table = self.table | {k: v for k, v in current.items() if _fills(v, _names(self.table.get(k, v)))}
        self._locale = self.table["locale"]
        if "locale" in self._own:
            locales.locale_of(self._locale)

    def __call__(self, key: str, /, **values: object) -> str:
        template = self._own[key] if key in self._own and _fills(self._own[key], values) else self.table[key]
        return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)

    def counted(self, count: int, one: str, other: str, /, **values: object) -> str:
        """The words of the key `one` or of the key `other`, by the language's rule for plurals."""
        return self(one if locales.is_singular(self._locale, count) else other, **values)

    def all_of(self, names: Sequence[str]) -> str:
        if len(names) > 1 and "and" in self._own:
            return f"{', '.join(names[:-1])} {self('and')} {names[-1]}"
        return locales.listed(self._locale, names, "standard")

    def one_of(self, names: Sequence[str]) -> str:
        return locales.listed(self._locale, names, "or")

    def date(self, date: datetime.date, form: locales.DateForm = "long") -> str:
        """'Sunday, 31 January 2027', '31 January 2027', '31 Jan 2027' or 'January 2027'."""
        weekday, month = locales.date_names(self._locale, date, form)
        names = {
            weekday: self._nth("weekdays", date.weekday(), weekday),
            month: self._nth("short_months" if form == "short" else "months", date.month - 1, month),
        }
        if f"date_{form}" in self._own:
            return self(f"date_{form}", weekday=names[weekday], day=date.day, month=names[month], year=date.year)
        usual = locales.date_text(self._locale, date, form)
        return re.sub("|".join(map(re.escape, names)), lambda name: names[name[0]], usual).strip(", ")

    def _nth(self, key: str, index: int, usual: str) -> str:
        names = self._own[key].split() or [""] if key in self._own else [usual]
        return names[index % len(names)]

    def is_own(self, key: str) -> bool:
        return key in self._own

    def _checked(self, key: str, value: str) -> str:
        if key not in self.table and key not in _released():
            raise InputError(f"words: unknown key {quoted(key)}; {suggest(str(key), self.table)}")
        allowed = [*_names(self.table.get(key, "")), *_released().get(key, "").split()]
        for name in _names(text(f"words.{key}", value, _LONGEST)):
            if name not in allowed:
                has = ", ".join(f"{{{known}}}" for known in dict.fromkeys(allowed)) or "no placeholder"
                raise InputError(f"words.{key} cannot use {{{name}}}; it has {has}")
        return value


def _names(template: str) -> list[str]:
    return _PLACEHOLDER.findall(template)


def _fills(template: str, names: Collection[str]) -> bool:
    return all(name in names for name in _names(template))
