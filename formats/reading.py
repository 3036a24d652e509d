"""Reading puzzles from a file or a string."""

from collections.abc import Iterator

from ..model.pack import Pack
from ..model.paths import PathLike
from ..solver import Grid
from .readers.entries import Entry, load
from .readers.sources import grid_of, open_source, read_text


def read(source: PathLike | Pack, format: str | None = None, *, key: str | None = None) -> Iterator[Entry]:
    """Each puzzle in a file, '-', a link, a game ID or a pack.

    A puzzle that cannot be read is an entry with an `error`; a fault of the whole input raises InputError.
    `key` names the JSON key that holds the grids, if several could.
    """
    with open_source(source, format, key) as opened:
        yield from map(load, opened.entries)


def parse(text: str, format: str | None = None, *, key: str | None = None) -> list[Grid]:
    """The grids in a string, in any format that `read` knows. The first fault raises InputError."""
    return list(map(grid_of, read_text("text", text, format, key)))
