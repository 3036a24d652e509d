"""Choosing puzzles by level, size, number, id or date."""

import datetime
import re
import sys
from collections.abc import Iterable

from ..model.values import choice, parse_size
from ..solver import Grid, InputError, Level
from ..solver.errors import quoted
from .dates import Days

Choices = str | int | Iterable[str | int]
Dates = str | datetime.date | Iterable[str | datetime.date]


def _listed(choices: Choices | Dates) -> list[str]:
    items = [choices] if isinstance(choices, str | int | datetime.date) else choices
    return [part.strip() for item in items for part in str(item).split(",")]


class Selection:
    """A puzzle is taken if it meets every kind of choice that was made."""

    def __init__(
        self, level: Choices = (), size: Choices = (), number: Choices = (), id: Choices = (), date: Dates = ()
    ) -> None:
        self.days = Days(_listed(date))
        self.levels = {choice("level", name, Level) for name in _listed(level)}
        self._sizes = {parse_size(name) for name in _listed(size)}
        self._numbers = [_span(span) for span in _listed(number)]
        self._ids = dict.fromkeys(_listed(id), False)  # whether each has been found
        if "" in self._ids:
            raise InputError("an id must not be empty")

    def __bool__(self) -> bool:
        return bool(self.levels or self._sizes or self._numbers or self._ids or self.days)

    def takes_number(self, number: int) -> bool:
        return not self._numbers or any(number in span for span in self._numbers)

    def takes_grid(self, grid: Grid, own_id: object) -> bool:
        named = [name for name in self._ids if _is_named(name, grid, own_id)]
        self._ids.update(dict.fromkeys(named, True))
        return (not self._sizes or (grid.rows, grid.columns) in self._sizes) and (not self._ids or bool(named))

    @property
    def names_puzzles(self) -> bool:
        return bool(self._numbers or self._ids)

    def rank(self, number: int, grid: Grid, own_id: object) -> int:
        """Where a puzzle that is taken stands among the numbers, or else the ids, as they were given."""
        if self._numbers:
            return next(place for place, span in enumerate(self._numbers) if number in span)
        return next((place for place, name in enumerate(self._ids) if _is_named(name, grid, own_id)), 0)

    def check_found(self, total: int) -> None:
        """A puzzle that was asked for by name must not be missed in silence."""
        self.days.check_found()
        for span in self._numbers:
            if (named := span.start if span.stop == sys.maxsize else span[-1]) > total:
                raise InputError(f"there is no puzzle number {named}: the input has {total}")
        for name, found in self._ids.items():
            if not found:
                raise InputError(f"no selected puzzle has the id {quoted(name)}; give at least its first 6 digits")


def _is_named(name: str, grid: Grid, own_id: object) -> bool:
    """An id is ours, or its first six or more digits, or the input's own."""
    return name == own_id or (len(name) >= 6 and grid.id.startswith(name.lower()))


def _span(span: str) -> range:
    """'7', '1-20', or '21-' for all from there on."""
    match = re.fullmatch(r"([0-9]{1,9})(-([0-9]{1,9})?)?", span)
    if not match or not 1 <= int(match[1]) <= int(match[3] or match[1]):
        raise InputError(f"number must be like 7, 1-20 or 21-, counting from 1, not {quoted(span)}")
    return range(int(match[1]), sys.maxsize if match[2] == "-" else int(match[3] or match[1]) + 1)
