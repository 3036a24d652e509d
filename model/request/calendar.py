"""A calendar: a puzzle for each day from a start to an end, made by the section that claims that day of the week."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from ...solver.errors import InputError, quoted
from .section import WEEKDAYS, Section


def checked_date(name: str, value: Any) -> date:
    if isinstance(value, date) and not isinstance(value, datetime):
        return value
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):
            return date.fromisoformat(value)
    shown = str(value) if isinstance(value, datetime) else quoted(value)
    raise InputError(f"{name} must be a date such as 2027-01-31 (year, month, day), not {shown}")


class Calendar:
    """Both ends are included. A day that no section claims has no puzzle."""

    def __init__(self, start: date, end: date, sections: Sequence[Section]) -> None:
        if end < start:
            raise InputError(f"end, {end}, is before start, {start}", key="end")
        self._start, self._length = start, (end - start).days + 1
        self._places = _places_by_weekday(sections)
        self.counts = [0] * len(sections)  # of each section's days
        for weekday, place in self._places.items():
            self.counts[place] += len(range((weekday - start.weekday()) % 7, self._length, 7))
        if not any(self.counts):
            raise InputError(f"no day from {start} to {end} is among the days of a section", key="end")

    def place_of(self, day: date) -> int | None:
        """That of the section that has this day, if any has."""
        return self._places.get(day.weekday()) if 0 <= (day - self._start).days < self._length else None

    def __iter__(self) -> Iterator[tuple[int, date]]:
        """Each day in order, after the place of its section."""
        first = self._start.toordinal()
        for day in map(date.fromordinal, range(first, first + self._length)):
            if (place := self._places.get(day.weekday())) is not None:
                yield place, day


def _places_by_weekday(sections: Sequence[Section]) -> dict[int, int]:
    """A section that is alone has every day, unless it names some."""
    places: dict[int, int] = {}
    for place, section in enumerate(sections):
        name, key = _named(place, section), ("section", place)
        lacks_days = not section.days and len(sections) > 1
        faults = {
            "ramp": section.ramp and "is a ramp, but a calendar is in date order",
            "count": section.count != 1 and "has a count, but a calendar has one puzzle a day; give days in its place",
            "order": section.order != "made" and f"is ordered by {section.order}, but a calendar is in date order",
            "days": lacks_days and 'needs days, such as ["mon", "tue"], and one size and level for them',
        }
        for option in filter(faults.get, faults):
            raise InputError(f"{name} {faults[option]}", key=(*key, option))
        for day in section.days or WEEKDAYS:
            if (other := places.setdefault(WEEKDAYS.index(day), place)) != place:
                raise InputError(
                    f"{day} is claimed by both {_named(other, sections[other])} and {name}", key=(*key, "days")
                )
    return places


def _named(place: int, section: Section) -> str:
    return f"section {place + 1} ({quoted(section.name) if section.name else section})"
