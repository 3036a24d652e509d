"""Plurals, lists and dates as each language has them. Babel is imported when the first is asked for."""

import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from ...solver import InputError
from ...solver.errors import quoted

if TYPE_CHECKING:
    from babel import Locale

DateForm = Literal["long", "medium", "short", "month"]


@cache
def locale_of(tag: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(tag.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise InputError(f"words.locale must be a tag such as 'en-US' or 'de-AT', not {quoted(tag)}") from None


def browser_tag(tag: str) -> str:
    """Babel takes more than a browser does, such as 'de_DE.UTF-8'. Its 'root' is no language, which is 'und'."""
    locale = locale_of(tag)
    return "-".join(filter(None, (locale.language.replace("root", "und"), locale.script, locale.territory)))


@cache
def is_singular(tag: str, count: int) -> bool:
    return locale_of(tag).plural_form(count) == "one"


@lru_cache(4096)
def listed(tag: str, names: tuple[str, ...]) -> str:
    from babel.lists import format_list

    return format_list(names, locale=locale_of(tag))


def date_text(tag: str, date: datetime.date, form: DateForm) -> str:
    from babel.dates import format_date, format_skeleton

    if form in ("long", "medium"):
        return format_date(date, "full" if form == "long" else "long", locale_of(tag))
    return format_skeleton("yMMMd" if form == "short" else "yMMMM", date, locale=locale_of(tag))


def date_names(tag: str, date: datetime.date, form: DateForm) -> tuple[str, str]:
    """Those of its weekday and its month."""
    locale = locale_of(tag)
    months = locale.months["format"]["abbreviated" if form == "short" else "wide"]
    return locale.days["format"]["wide"][date.weekday()], months[date.month]
