"""What a reader finds: one entry for each puzzle, whether or not it could be read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ...solver import Grid, InputError
from ...solver.grid import GridLike, as_grid
from ...solver.marks import Marks


@dataclass(frozen=True)
class Entry:
    """One puzzle of an input. It has either a `grid` or an `error`."""

    place: str  # such as 'week.txt, line 12' or 'pack.json, puzzle 3'
    grid: Grid | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # the input's own keys, or a title
    error: str | None = None  # a whole message, with the place
    warning: str | None = None  # how something doubtful was read, or what was skipped near it
    marks: Marks | None = None  # the player's position, if the file holds one
    cause: str = ""  # the error, without the place


Pending = Entry | Callable[[], Entry]  # it may still have to be parsed, so that a worker can do that


def load(pending: Pending) -> Entry:
    return pending if isinstance(pending, Entry) else pending()


class Part(NamedTuple):
    """Lines that a reader has a use for, and their puzzle. An answer or a heading has none."""

    lines: Sequence[int]
    found: Pending | None = None


class Source(NamedTuple):
    entries: Iterator[Pending]
    header: Mapping[str, Any] | None = None  # a pack's keys, but for its puzzles
    total: int | None = None  # of the entries, if it is known


class LineError(InputError):
    """What spoils one puzzle of a text, and on which line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def caught(read: Callable[..., Entry], name: str, *arguments: Any) -> Entry:
    """What `read` gives for the text of that name, or the entry of its LineError."""
    try:
        return read(name, *arguments)
    except LineError as error:
        return failed(at_line(name, error.line), error)


def at_line(name: str, line: int) -> str:
    return f"{name}, line {line}"


def failed(place: str, cause: object, fields: Mapping[str, Any] | None = None) -> Entry:
    return Entry(place, None, fields or {}, f"{place}: {cause}", cause=str(cause))


def attempt(place: str, rows: GridLike, fields: Mapping[str, Any] | None = None) -> Entry:
    try:
        return Entry(place, as_grid(rows), fields or {})
    except InputError as error:
        return failed(place, error, fields)


def warned(entry: Entry, *warnings: str) -> Entry:
    return replace(entry, warning="; ".join(filter(None, (entry.warning, *warnings))) or None)


def grid_of(entry: Entry) -> Grid:
    if entry.grid is None:
        raise InputError(entry.error or "")
    return entry.grid


def is_plainly_a_grid(entry: Entry) -> bool:
    return entry.grid is not None and min(entry.grid.rows, entry.grid.columns) > 1
