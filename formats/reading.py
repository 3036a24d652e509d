"""Reading puzzles. Where the layout of a text allows two readings, solving them shows which was meant."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..model.pack import Pack
from ..model.paths import PathLike
from ..solver import Grid, Verdict, solve
from ..solver.cpsat.proof import solve_from
from .readers.entries import Entry, Pending, Readings, Source, failed, load
from .readers.sources import grid_of, open_input, open_string

_SECONDS = 5  # for each grid that is tried


def read(source: PathLike | Pack, format: str | None = None, *, key: str | None = None) -> Iterator[Entry]:
    """Each puzzle in a file, '-', a link, a game ID or a pack.

    A puzzle that cannot be read is an entry with an `error`; a fault of the whole input raises InputError.
    `key` names the JSON key that holds the grids, if several could.
    """
    with open_source(source, format, key) as opened:
        yield from map(load, opened.entries)


def parse(text: str, format: str | None = None, *, key: str | None = None) -> list[Grid]:
    """The grids in a string, in any format that `read` knows. The first fault raises InputError."""
    with open_string(text, "text", format, key) as opened:
        return [grid_of(load(pending)) for pending in _settled(opened.entries)]


@contextmanager
def open_source(source: PathLike | Pack, format: str | None = None, key: str | None = None) -> Iterator[Source]:
    """Like `read`, with a pack's header, and with entries that a worker can `load`."""
    with open_input(source, format, key) as opened:
        yield opened._replace(entries=_settled(opened.entries))


def _settled(entries: Iterator[Pending]) -> Iterator[Pending]:
    for found in entries:
        yield from _chosen(found) if isinstance(found, Readings) else [found]


def _chosen(readings: Readings) -> list[Entry]:
    """A part of a puzzle, or two joined, all but never have one solution."""
    joined, parted = readings.joined, readings.parted
    whole = joined[0].grid
    if 1 not in readings.heights and all(map(_is_unique, parted)):
        return readings.told(parted)
    if readings.are_squares or _is_unique(joined[0]):
        return readings.told(joined)
    if len(readings.heights) > 1:
        advice = "if these are two puzzles, put a size line such as 5x5 above each"
        return [failed(readings.place, f"this gap may part two puzzles or lie inside one; {advice}")]
    is_one = whole and not any(map(_is_unique, parted)) and _has_one_slip(whole, len(parted))
    return readings.told(joined if is_one else parted)


def _is_unique(entry: Entry) -> bool:
    return entry.grid is not None and solve_from(entry.grid, None, _SECONDS).verdict is Verdict.UNIQUE


def _has_one_slip(whole: Grid, parts: int) -> bool:
    """Whether it is nearer to a square than its parts are, and has a solution but for one number."""
    if whole.rows**2 >= parts * whole.columns**2:
        return False
    outcome = solve(whole, time_limit=_SECONDS)
    blanked = (
        Grid([None if (r, c) == slip else number for c, number in enumerate(row)] for r, row in enumerate(whole))
        for slip in outcome.conflict
    )
    outcomes = (solve_from(grid, None, _SECONDS) for grid in blanked) if outcome.conflict else [outcome]
    return any(one.solution or one.solutions for one in outcomes)
