"""What a reader finds: one entry for each puzzle, whether or not it could be read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from ...solver import Grid, InputError
from ...solver.grid import MAX_SIDE, GridLike, as_grid


@dataclass(frozen=True)
class Entry:
    """One puzzle of an input. It has either a `grid` or an `error`."""

    place: str  # such as 'week.txt, line 12' or 'pack.json, puzzle 3'
    grid: Grid | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # the input's own keys, or a title
    error: str | None = None  # a whole message, with the place
    warning: str | None = None  # how something doubtful was read

    def _load(self) -> "Entry":
        return self


class Pending(Protocol):
    """An entry that may still have to be parsed, so that a worker can do that."""

    def _load(self) -> Entry: ...


def load(pending: Pending) -> Entry:
    return pending._load()


class Source(NamedTuple):
    entries: Iterator[Pending]
    header: Mapping[str, Any] | None = None  # a pack's keys, but for its puzzles
    total: int | None = None  # of the entries, if it is known


class LineError(Exception):
    """What spoils one puzzle of a text, and on which line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line

    def entry(self, name: str) -> Entry:
        return failed(at_line(name, self.line), self)


def at_line(name: str, line: int) -> str:
    return f"{name}, line {line}"


def failed(place: str, cause: object, fields: Mapping[str, Any] | None = None) -> Entry:
    return Entry(place, None, fields or {}, f"{place}: {cause}")


def attempt(place: str, rows: GridLike, fields: Mapping[str, Any] | None = None) -> Entry:
    try:
        return Entry(place, as_grid(rows), fields or {})
    except InputError as error:
        return failed(place, error, fields)


def checked_side(digits: str) -> int:
    """A side that an input claims, refused before anything of that size is built."""
    if not (digits.isascii() and digits.isdigit() and len(digits) < 9 and 1 <= int(digits) <= MAX_SIDE):
        raise InputError(f"a side must be from 1 to {MAX_SIDE}, not {digits[:20]!r}")
    return int(digits)


def in_rows(cells: list[int | None], rows: int, columns: int) -> Grid:
    if len(cells) != rows * columns:
        raise InputError(f"{rows} rows of {columns} need {rows * columns} cells, but there are {len(cells)}")
    return Grid([cells[start : start + columns] for start in range(0, len(cells), columns)])
