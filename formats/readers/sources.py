"""Opening any input: a file, '-', a link or a game ID. The format is told from the content."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, count, islice

from ...model.limits import MAX_PUZZLES
from ...model.pack import Pack, header_of, puzzle_record
from ...model.paths import PathLike
from ...model.values import choice
from ...solver import Grid, InputError, Puzzle
from ..codecs.singles import from_game_id
from . import janko, json_puzzles, lists, pencilbox, pzprv3, records
from .coded import SAVE_FILE, coded_entry, codes_in, decoder_for, read_coded, read_saved_games
from .data_sets import Finder
from .entries import Entry, Pending, Source, is_plainly_a_grid, load
from .refusals import markup_kind, unread_kind
from .sheets import WORKBOOKS, read_sheets, sheets_in
from .text import Text, open_bytes, text_from, text_of
from .typed import read_typed

Reader = Callable[[Text], Iterator[Pending]]

_HEAD = 1 << 16


def _read_singles(text: Text) -> Iterator[Entry]:
    return read_saved_games(text) if SAVE_FILE.match(text.peek(100)) else read_coded(text, from_game_id)


_READERS: dict[str, Reader] = {
    "list": lists.read_lists,
    "link": partial(read_coded, decoder=pzprv3.from_any_link),
    "singles": _read_singles,
    "pzprv3": pzprv3.read_pzprv3,
    "janko": janko.read_janko,
    "pencilbox": pencilbox.read_pencilbox,
}
INPUT_FORMATS = ("json", "jsonl", *_READERS, "text", "csv", "tsv")
_ALIASES = {  # each name of an output format is good for reading it back
    alias: name
    for name, aliases in {
        "json": "pack",
        "jsonl": "ndjson",
        "text": "txt xlsx ods xls",
        "link": "links url puzzlink puzz.link",
        "singles": "ids id game-id sgt",
        "pzprv3": "pzpr",
    }.items()
    for alias in aliases.split()
}


def read_grid(source: PathLike) -> Grid:
    """The grid of an input that must hold just one."""
    with open_input(source) as opened:
        first, *others = map(load, islice(opened.entries, 2))
    if others:
        raise InputError(f"one grid is needed, but {source} holds several")
    return grid_of(first)


def reads_back(text: str, grid: Grid) -> bool:
    with suppress(InputError):
        return [entry.grid for entry in _read_text("text", text)] == [grid]
    return False


def _read_text(name: str, text: str) -> Iterator[Entry]:
    with open_string(text, name) as opened:
        yield from map(load, opened.entries)


def grid_of(entry: Entry) -> Grid:
    if entry.grid is None:
        raise InputError(entry.error)
    return entry.grid


@contextmanager
def open_input(source: PathLike | Pack, format: str | None = None, key: str | None = None) -> Iterator[Source]:
    """What it holds, by its layout alone: there may be `Readings` among the entries."""
    if isinstance(source, Pack):
        yield Source(map(_entry_of, source, count(1)), header_of(source), len(source))
        return
    if isinstance(source, str) and decoder_for(source) and not os.path.exists(source):
        _checked_format(format)
        yield Source(iter([coded_entry(source if len(source) < 50 else source[:46] + "...", source)]), None, 1)
        return
    with open_bytes(source) as (name, start, rest), ExitStack() as cleanup:
        if start.startswith(WORKBOOKS):
            sheets = sheets_in(name, chain([start], rest))
            yield Source(_counted(read_sheets(sheets, lambda text: _source(text, format, key, cleanup)), name))
        else:
            yield _source(text_from(name, start, rest), format, key, cleanup)


@contextmanager
def open_string(text: str, name: str, format: str | None = None, key: str | None = None) -> Iterator[Source]:
    with ExitStack() as cleanup:
        yield _source(text_of(text, name), format, key, cleanup)


def _entry_of(puzzle: Puzzle, number: int) -> Entry:
    return Entry(f"puzzle {number}", puzzle.grid, puzzle_record(puzzle) | {"grader": puzzle.grader})


def _checked_format(format: str | None) -> str | None:
    return format and choice("input format", _ALIASES.get(format.lower(), format), INPUT_FORMATS)


def _source(text: Text, format: str | None, key: str | None, cleanup: ExitStack) -> Source:
    finder = Finder(key or None, _read_text)
    format = _checked_format(format) or _json_format(text)
    if format == "json" and not re.match(r"\s*\[\s*\[(?!\s*\{)", text.peek(_HEAD)):
        source = json_puzzles.read_json(text, finder, cleanup)
    elif format in ("jsonl", "journal"):
        source = Source(
            (json_puzzles.read_json_lines if format == "jsonl" else json_puzzles.read_journal)(text, finder)
        )
    elif format in ("text", "csv", "tsv"):
        source = Source(_table_reader(text, finder)(text))
    else:
        reader = _READERS["list" if format == "json" else format] if format else _reader_for(text, finder)
        source = Source(reader(text))
    return source._replace(entries=_counted(source.entries, text.name))


def _json_format(text: Text) -> str | None:
    """JSON Lines is known by its first line, so that a pipe is not kept waiting."""
    first = text.peek(_HEAD, stop_at_line=True)
    if json_puzzles.is_journal(first):
        return "journal"
    if json_puzzles.starts_with_whole_puzzle(first) or json_puzzles.has_puzzle_lines(text.peek(_HEAD)):
        return "jsonl"
    return "json" if json_puzzles.is_json(text.peek(_HEAD)) else None


def _reader_for(text: Text, finder: Finder) -> Reader:
    head = text.peek(_HEAD)
    if pzprv3.START.match(head):
        return pzprv3.read_pzprv3
    if SAVE_FILE.match(head):
        return read_saved_games
    if janko.is_janko(head):
        return janko.read_janko
    if (kind := unread_kind(head)) and not any(map(codes_in, head.split("\n"))):
        raise InputError(f"{text.name} holds {kind}")
    if kind := markup_kind(head):
        return partial(_read_markup, lists.read_lists if lists.has_lists(head) else read_typed, kind)
    if lists.has_lists(head):
        return lists.read_lists
    whole_lines = head.split("\n")[:-1]
    if len(head) == _HEAD and whole_lines and all(map(decoder_for, whole_lines)):
        return read_coded  # a long list of links needs no lookahead, and so has no limit on its lines
    return pencilbox.read_pencilbox if pencilbox.is_pencilbox(head) else _table_reader(text, finder)


def _table_reader(text: Text, finder: Finder) -> Reader:
    layout = records.layout_of(text.peek(_HEAD), text.name, finder)
    return partial(records.read_records, layout=layout, finder=finder) if layout else read_typed


def _read_markup(reader: Reader, kind: str, text: Text) -> Iterator[Pending]:
    """Tags around plain rows or lists do no harm."""
    found: list[Pending] = []
    with suppress(InputError):
        found = list(reader(text))
    if not any(map(is_plainly_a_grid, found)):
        raise InputError(f"{text.name} is {kind}")
    yield from found


def _counted(entries: Iterator[Pending], name: str) -> Iterator[Pending]:
    seen = 0
    for seen, entry in enumerate(entries, 1):
        if seen > MAX_PUZZLES:
            raise InputError(f"{name} holds more than the limit of {MAX_PUZZLES:,} puzzles")
        yield entry
    if not seen:
        raise InputError(f"{name} holds no puzzle; a grid is rows of numbers, one row a line")
