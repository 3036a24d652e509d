"""Opening any input: a file, '-', a link or a game ID. The format is told from the content."""

import io
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count

from ...solver import Grid, InputError, Puzzle
from ..codecs import pzprv3
from ..codecs.puzzlink import from_link
from ..codecs.singles import from_game_id
from ..files import PathLike
from ..limits import MAX_PUZZLES
from ..packs.pack import Pack, header_of, puzzle_record
from ..values import choice
from ..writers.table import BY_NAME
from . import janko, json_puzzles, lists
from .coded import coded_entry, decoder_for, read_coded
from .encoding import Text, open_text
from .entries import Entry, Pending, Source, load
from .typed import read_typed

Sources = PathLike | Pack | Sequence[PathLike | Pack]

_HEAD = 1 << 16
_READERS: dict[str, Callable[[Text], Iterator[Pending]]] = {
    "jsonl": json_puzzles.read_json_lines,
    "list": lists.read_lists,
    "link": partial(read_coded, decoder=from_link),
    "singles": partial(read_coded, decoder=from_game_id),
    "pzprv3": pzprv3.read_pzprv3,
    "janko": janko.read_janko,
    "text": read_typed,
    "csv": read_typed,
    "tsv": read_typed,
}
INPUT_FORMATS = ("json", *_READERS)


def as_sources(sources: Sources) -> list[PathLike | Pack]:
    return [sources] if isinstance(sources, str | os.PathLike | Pack) else list(sources)


def read(source: PathLike | Pack, format: str | None = None) -> Iterator[Entry]:
    """Each puzzle in a file, '-', a link, a game ID or a pack.

    A puzzle that cannot be read is an entry with an `error`; a fault of the whole input raises InputError.
    """
    with open_source(source, format) as opened:
        yield from map(load, opened.entries)


def parse(text: str, format: str | None = None) -> list[Grid]:
    """The grids in a string, in any format that `read` knows. The first fault raises InputError."""
    with ExitStack() as cleanup:
        stream = io.BytesIO(text.encode(errors="replace"))
        return [grid_of(load(pending)) for pending in _source(Text(stream, "text"), format, cleanup).entries]


def keyed(format: str | None, key: str | None) -> str | None:
    """A format and the JSON key that holds the grids, as the one word that `open_source` takes."""
    return f"{format or ''}:{key}" if key else format


def grid_of(entry: Entry) -> Grid:
    if entry.grid is None:
        raise InputError(entry.error)
    return entry.grid


@contextmanager
def open_source(source: PathLike | Pack, format: str | None = None) -> Iterator[Source]:
    if isinstance(source, Pack):
        yield Source(map(_entry_of, source, count(1)), header_of(source), len(source))
        return
    if isinstance(source, str) and decoder_for(source) and not os.path.exists(source):
        _checked_format(format)
        yield Source(iter([coded_entry(source if len(source) < 50 else source[:46] + "...", source)]), None, 1)
        return
    with ExitStack() as cleanup:
        yield _source(cleanup.enter_context(open_text(source)), format, cleanup)


def _entry_of(puzzle: Puzzle, number: int) -> Entry:
    return Entry(f"puzzle {number}", puzzle.grid, puzzle_record(puzzle) | {"grader": puzzle.grader})


def _checked_format(format: str | None) -> str | None:
    written = BY_NAME.get((format or "").lower())
    return format and choice("input format", written.name if written else format, INPUT_FORMATS)


def _source(text: Text, format: str | None, cleanup: ExitStack) -> Source:
    format = _checked_format(format)
    if format == "json" and re.match(r"\s*\[\s*\[", text.peek(_HEAD)):
        format = "list"
    reader = _READERS.get(format) if format else _detect(text)
    source = Source(reader(text)) if reader else json_puzzles.read_json(text, cleanup)
    return source._replace(entries=_counted(source.entries, text.name))


def _detect(text: Text) -> Callable[[Text], Iterator[Pending]] | None:
    """None for a JSON document. JSON Lines is known by its first line, so that a pipe is not kept waiting."""
    if json_puzzles.is_journal(text.peek(_HEAD, stop_at_line=True)):
        return json_puzzles.read_journal
    if json_puzzles.starts_with_whole_puzzle(text.peek(_HEAD, stop_at_line=True)):
        return json_puzzles.read_json_lines
    head = text.peek(_HEAD)
    if json_puzzles.has_puzzle_lines(head):
        return json_puzzles.read_json_lines
    if json_puzzles.is_json(head):
        return None
    if pzprv3.SIGNATURE.match(head.lstrip()):
        return pzprv3.read_pzprv3
    if janko.is_janko(head):
        return janko.read_janko
    if lists.START.search(head):
        return lists.read_lists
    whole_lines = head.split("\n")[:-1]
    if len(head) == _HEAD and whole_lines and all(map(decoder_for, whole_lines)):
        return read_coded  # a long list of links needs no lookahead, and so has no limit on its lines
    return read_typed


def _counted(entries: Iterator[Pending], name: str) -> Iterator[Pending]:
    seen = 0
    for seen, entry in enumerate(entries, 1):
        if seen > MAX_PUZZLES:
            raise InputError(f"{name} holds more than the limit of {MAX_PUZZLES:,} puzzles")
        yield entry
    if not seen:
        raise InputError(f"{name} holds no puzzle; a grid is rows of numbers, one row a line")
