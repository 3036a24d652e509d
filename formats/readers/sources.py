"""Opening any input: a file, '-', a link or a game ID. The format is told from the content."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count, islice

from ...model.limits import MAX_TEXT_SIZE
from ...model.pack import Pack, header_of
from ...model.paths import PathLike
from ...model.records import puzzle_record
from ...model.values import choice
from ...publish.extensions import ALIASES
from ...solver import Grid, InputError, Puzzle
from ..codecs.singles import from_game_id
from . import json_puzzles, lists, records, saved
from .answers import ANSWER_HEADING
from .coded import coded_entry, codes_in, is_code, read_coded
from .data_sets import Finder
from .entries import Entry, Part, Source, grid_of, is_plainly_a_grid, load
from .ledger import accounted
from .refusals import markup_kind, unread_kind
from .sheets import open_texts
from .text import Text
from .typed import read_typed

_HEAD = 1 << 16

_READERS: dict[str, Callable[[Text], Iterator[Part]]] = {
    "list": lists.read_lists,
    "link": partial(read_coded, decoder=saved.from_any_link),
    "singles": partial(read_coded, decoder=from_game_id),
    "pzprv3": saved.read_pzprv3,
    "janko": saved.read_janko,
    "pencilbox": saved.read_pencilbox,
}
_SIGNS = {
    "pzprv3": saved.PZPRV3.match,
    "janko": saved.JANKO.match,
    "list": lists.has_lists,
    "pencilbox": saved.is_pencilbox,
}
INPUT_FORMATS = ("json", "jsonl", *_READERS, "text", "csv", "tsv")
_ALIASES = {alias: name for alias, name in ALIASES.items() if name in INPUT_FORMATS}  # an output's name reads it back
_ALIASES |= dict.fromkeys(("xlsx", "ods", "xls"), "text")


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


def read_grid(source: PathLike) -> Grid:
    """The grid of an input that must hold just one."""
    with open_source(source) as opened:
        first, *others = map(load, islice(opened.entries, 2))
    if others:
        raise InputError(f"one grid is needed, but {source} holds several")
    return grid_of(first)


def reads_back(text: str, grid: Grid) -> bool:
    with suppress(InputError):
        return parse(text) == [grid]
    return False


def read_text(name: str, text: str, format: str | None = None, key: str | None = None) -> Iterator[Entry]:
    with ExitStack() as cleanup:
        yield from map(load, _source(name, {"": Text(name, text)}, format, key, cleanup).entries)


@contextmanager
def open_source(
    source: PathLike | Pack | Grid | Entry, format: str | None = None, key: str | None = None
) -> Iterator[Source]:
    """Like `read`, with a pack's header, and with entries that a worker can `load`."""
    if isinstance(source, Grid | Entry):
        yield Source(iter([Entry("the grid", source) if isinstance(source, Grid) else source]), None, 1)
        return
    if isinstance(source, Pack):
        yield Source(map(_entry_of, source, count(1)), header_of(source), len(source))
        return
    if isinstance(source, str) and is_code(source) and not os.path.exists(source):
        _checked_format(format)
        yield Source(iter([coded_entry(source if len(source) < 50 else source[:46] + "...", source)]), None, 1)
        return
    with open_texts(source) as (name, texts), ExitStack() as cleanup:
        yield _source(name, texts, format, key, cleanup)


def _entry_of(puzzle: Puzzle, number: int) -> Entry:
    return Entry(f"puzzle {number}", puzzle.grid, puzzle_record(puzzle) | {"grader": puzzle.grader})


def _checked_format(format: str | None) -> str | None:
    return format and choice("input format", _ALIASES.get(format.lower(), format), INPUT_FORMATS)


def _source(name: str, texts: dict[str, Text], format: str | None, key: str | None, cleanup: ExitStack) -> Source:
    finder, format = Finder(key or None, read_text), _checked_format(format)
    if len(texts) > 1:
        wanted = [text for title, text in texts.items() if not ANSWER_HEADING.fullmatch(title)] or texts.values()
        return Source(accounted(name, ((text, _sheet_parts(text, format, finder)) for text in wanted)))
    (text,) = texts.values()
    format = format or json_puzzles.format_of(text)
    if format == "json" and not re.match(r"\s*\[\s*\[(?!\s*\{)", text.peek(_HEAD)):
        parts, header, total = json_puzzles.read_json(text, finder, cleanup)
        return Source(accounted(name, [(text, parts)]), header, total)
    at_once = text.is_pipe and format == "jsonl"
    return Source(accounted(name, [(text, _parts(text, format, finder))], at_once=at_once))


def _parts(text: Text, format: str | None, finder: Finder) -> Iterable[Part]:
    if format in ("jsonl", "journal"):
        return (json_puzzles.read_json_lines if format == "jsonl" else json_puzzles.read_journal)(text, finder)
    head = text.peek(_HEAD)
    if format in (None, "singles") and saved.SINGLES.match(head):
        return saved.read_singles(text)
    if not format and (kind := unread_kind(head)) and not _has_codes(head):
        raise InputError(f"{text.name} holds {kind}")
    if not format and (kind := markup_kind(head)):  # tags around plain rows, lists or links do no harm
        if not (parts := _if_any_grid(_parts(text, "list" if lists.has_lists(head) else "text", finder))):
            raise InputError(f"{text.name} is {kind}")
        return parts
    if not format and lists.has_lists(head) and _has_codes(head) and not _if_any_grid(lists.read_lists(Text("", head))):
        format = "text"  # whatever brackets its markup has
    format = format or next((name for name, is_shown in _SIGNS.items() if is_shown(head)), "text")
    if reader := _READERS.get("list" if format == "json" else format):
        return reader(text)
    layout = records.layout_of(head, text.name, finder)
    return records.read_records(text, layout, finder) if layout else read_typed(text)


def _has_codes(head: str) -> bool:
    return any(map(codes_in, head.split("\n")))


def _sheet_parts(text: Text, format: str | None, finder: Finder) -> Iterable[Part]:
    """Of several sheets, one with no numbers side by side may hold only notes."""
    may_be_notes = not re.search(r"\d\t+\d|\d{5}", text.peek(MAX_TEXT_SIZE))
    parts = _parts(text, format, finder)
    return _if_any_grid(parts) if may_be_notes else parts


def _if_any_grid(parts: Iterable[Part]) -> list[Part]:
    with suppress(InputError):
        listed = list(parts)
        if any(found and is_plainly_a_grid(load(found)) for _, found in listed):
            return listed
    return []
