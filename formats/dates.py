"""Choosing puzzles by their day."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from ..model.records import date_of
from ..solver import InputError
from ..solver.errors import quoted
from .readers.entries import Entry

_DAY = re.compile(r"([0-9]{4})(?:[-/.]([0-9]{1,2})(?:[-/.]([0-9]{1,2}))?|([0-9]{2})([0-9]{2}))")
_TO = re.compile(r"\s*(?::|\.\.|–| to )\s*")


class _Span(NamedTuple):
    first: date
    last: date

    def __str__(self) -> str:
        if self.first == self.last:
            return str(self.first)
        ends = [f"from {self.first}"] * (self.first > date.min) + [f"up to {self.last}"] * (self.last < date.max)
        return " ".join(ends)


class Days:
    """Each is a day, a month, or a range of those, whose ends are included. Either end may be left out."""

    def __init__(self, asked: Iterable[str]) -> None:
        self._found = dict.fromkeys(map(_span, asked), False)
        self._first, self._last = date.max, date.min  # of the input

    def __bool__(self) -> bool:
        return bool(self._found)

    def takes(self, entry: Entry) -> bool:
        if not self._found:
            return True
        if not (day := date_of(entry.fields)):
            if entry.error or entry.fields.get("date"):
                unknown = f"{entry.place}: its date must be like 2027-03-01, not {quoted(entry.fields.get('date'))}"
                raise InputError(entry.error or unknown)
            return False
        self._first, self._last = min(self._first, day), max(self._last, day)
        within = [span for span in self._found if span.first <= day <= span.last]
        self._found.update(dict.fromkeys(within, True))
        return bool(within)

    def check_found(self) -> None:
        if self and self._first > self._last:
            raise InputError("no puzzle has a date, as those of a calendar do; select by `number`")
        for span, found in self._found.items():
            if not found:
                raise InputError(f"no puzzle is dated {span}: {self._extent}")

    @property
    def notes(self) -> list[str]:
        """An editor who asks for a week must hear that the pack ran out on Thursday."""
        beyond = (s for s in self._found if date.min < s.first < self._first or self._last < s.last < date.max)
        return [f"the days {span} were asked for, but {self._extent}" for span in beyond]

    @property
    def _extent(self) -> str:
        return f"the puzzles run from {self._first} to {self._last}"


def _span(asked: str) -> _Span:
    start, *rest = _TO.split(asked, maxsplit=1)
    end = rest[0] if rest else start
    try:
        span = _Span(date.min if end and not start else _days(start).first, _days(end).last if end else date.max)
    except ValueError:
        raise InputError(
            "`date` must be a real day as year-month-day (2027-03-01), a month (2027-03) or a range "
            f"(2027-03-01:2027-03-07), not {quoted(asked)}"
        ) from None
    if span.last < span.first:
        raise InputError(f"`date` {quoted(asked)} ends before it starts")
    return span


def _days(written: str) -> _Span:
    """The year comes first, since nobody can tell which day 01/03/2027 is."""
    if not (match := _DAY.fullmatch(written)):
        raise ValueError(written)
    year, month, *day = map(int, filter(None, match.groups()))
    first, last = day * 2 or (1, monthrange(year, month)[1])
    return _Span(date(year, month, first), date(year, month, last))
