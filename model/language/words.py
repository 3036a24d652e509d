"""The printed words: a folder of tables for each language, beside this file, with a user's overrides on top.

Plurals, lists and dates come from Babel, which is imported when the first is asked for.
"""

import datetime
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ...solver.errors import InputError, quoted, suggest
from ..values import choice, text

if TYPE_CHECKING:
    from babel import Locale

DateForm = Literal["long", "medium", "short", "month"]

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in _FOLDER.glob("??/print.toml")))

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LONGEST = 2000
# No table has these, since the locale gives them. But a user may.
_OVER_THE_LOCALE = {
    **dict.fromkeys(("and", "weekdays", "months", "short_months"), ""),
    **dict.fromkeys(("date_medium", "date_short"), "{day} {month} {year}"),
    "date_long": "{weekday} {day} {month} {year}",
    "date_month": "{month} {year}",
}


def checked_language(language: str) -> str:
    """The code of a language, from its code or one of the names in its file."""
    if language in LANGUAGES:
        return language
    named = (code for code in LANGUAGES if str(language).lower() in _table(code)["language_names"].split())
    return choice("language", next(named, language), LANGUAGES)


def _table(language: str) -> dict[str, str]:
    return _read(f"{language}/*.toml")


@cache
def _read(files: str) -> dict[str, str]:
    return tomllib.loads("".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob(files))))


@lru_cache(4096)
def _for_percent(template: str) -> str:
    """As Python's % takes it, which is several times as fast as a search for each placeholder."""
    return _PLACEHOLDER.sub(r"%(\1)s", template.replace("%", "%%"))


class Words:
    """`words("puzzle", number=3)` is 'Puzzle 3'. `retired` has the keys of the overrides that are set aside."""

    def __init__(self, language: str | None = None, overrides: Mapping[str, str] | None = None) -> None:
        self.language = checked_language(language or "en")
        given = {key: text(f"words.{key}", value, _LONGEST) for key, value in (overrides or {}).items()}
        self.retired = [key for key, value in given.items() if _is_retired(key, value)]
        self._own = {key: value for key, value in given.items() if key not in self.retired}
        self.table = _table(self.language) | self._own if self._own else _table(self.language)
        self._locale = self.table["locale"]
        if "locale" in self._own:
            _locale_of(self._locale)

    def __call__(self, key: str, /, **values: object) -> str:
        return _for_percent(self.table[key]) % values

    def counted(self, count: int, one: str, other: str, /, **values: object) -> str:
        """The words of the key `one` or of the key `other`, by the language's rule for plurals."""
        return self(one if _is_singular(self._locale, count) else other, **values)

    def all_of(self, names: Sequence[str]) -> str:
        if len(names) > 1 and "and" in self._own:
            return f"{', '.join(names[:-1])} {self('and')} {names[-1]}"
        return names[0] if len(names) == 1 else _listed(self._locale, tuple(names))

    def date(self, date: datetime.date, form: DateForm = "long") -> str:
        """'Sunday, 31 January 2027', '31 January 2027', '31 Jan 2027' or 'January 2027'."""
        from babel.dates import format_date, format_skeleton

        locale = _locale_of(self._locale)
        weekday = locale.days["format"]["wide"][date.weekday()]
        month = locale.months["format"]["abbreviated" if form == "short" else "wide"][date.month]
        names = {
            weekday: self._nth("weekdays", date.weekday(), weekday),
            month: self._nth("short_months" if form == "short" else "months", date.month - 1, month),
        }
        if f"date_{form}" in self._own:
            return self(f"date_{form}", weekday=names[weekday], day=date.day, month=names[month], year=date.year)
        if form in ("long", "medium"):
            usual = format_date(date, "full" if form == "long" else "long", locale)
        else:
            usual = format_skeleton("yMMMd" if form == "short" else "yMMMM", date, locale=locale)
        return re.sub("|".join(map(re.escape, names)), lambda name: names[name[0]], usual).strip(", ")

    def _nth(self, key: str, index: int, usual: str) -> str:
        names = self._own[key].split() or [""] if key in self._own else [usual]
        return names[index % len(names)]

    def is_own(self, key: str) -> bool:
        return key in self._own


@cache
def _locale_of(tag: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(tag.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise InputError(f"words.locale must be a tag such as 'en-US' or 'de-AT', not {quoted(tag)}") from None


def browser_tag(tag: str) -> str:
    """Babel takes more than a browser does, such as 'de_DE.UTF-8'. Its 'root' is no language, which is 'und'."""
    locale = _locale_of(tag)
    return "-".join(filter(None, (locale.language.replace("root", "und"), locale.script, locale.territory)))


@cache
def _is_singular(tag: str, count: int) -> bool:
    return _locale_of(tag).plural_form(count) == "one"


@lru_cache(4096)
def _listed(tag: str, names: tuple[str, ...]) -> str:
    from babel.lists import format_list

    return format_list(names, locale=_locale_of(tag))


def _is_retired(key: str, template: str) -> bool:
    """Whether an override has a key or a placeholder that only an earlier release had. One that none had is refused."""
    current, former = _OVER_THE_LOCALE | _read("en/*.toml"), _read("retired.toml")
    if key not in current and key not in former:
        raise InputError(f"words: unknown key {quoted(key)}; {suggest(str(key), current)}")
    allowed = _PLACEHOLDER.findall(current.get(key, ""))
    others = [name for name in _PLACEHOLDER.findall(template) if name not in allowed]
    if unknown := [name for name in others if name not in former.get(key, "").split()]:
        has = ", ".join(f"{{{name}}}" for name in dict.fromkeys(allowed)) or "no placeholder"
        raise InputError(f"words.{key} cannot use {{{unknown[0]}}}; it has {has}")
    return key not in current or bool(others)
