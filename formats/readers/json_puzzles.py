"""Puzzles in JSON: a pack, a list of puzzles, single objects, or JSON Lines."""

import json
import marshal
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO, Any

from ...model.limits import MAX_JSON, MAX_PUZZLES
from ...model.pack import JOURNAL_FORMAT, check_header
from ...model.paths import file_errors
from ...solver import InputError
from ...solver.errors import quoted
from .data_sets import Finder, has_plain_grid, is_bare_answer
from .entries import Entry, Part, at_line, failed
from .json_stream import SPACE, JsonStream, decode
from .text import Text

_HEAD, _IN_MEMORY = 1 << 16, 1 << 22
_PLAIN_GRID = re.compile(r'"grid" ?: ?\[ ?\[ ?[^\[ ]')
_WHOLE_LINE = re.compile(r"(?m)^\{(?! *[{\d]).*\}[ \t]*$")
_NOT_LINES = re.compile(r'"puzzles"|"hitori-pack"|^\s*\[\s*\{')
_JSON = re.compile(
    SPACE.pattern + r'(?:(?:\[\s*)*\{(?!\s*[{\d])|\[\s*"[^"\\]*\\[rn])'
)  # objects, or texts of several lines


def _line_entries(place: str, line: str, finder: Finder) -> list[Entry]:
    try:
        value, end = decode(line)
    except json.JSONDecodeError as error:
        return [failed(place, f"not valid JSON at character {error.colno}: {error.msg.lower()}")]
    except InputError as error:
        return [failed(place, error)]
    if line[end:].strip(", "):
        return [failed(place, f"more follows the puzzle, at character {end + 1}")]
    return finder.entries(place, value)


def _line_entry(place: str, line: str, finder: Finder) -> Entry:
    try:
        first, *others = _line_entries(place, line, finder)
    except InputError as error:
        return Entry(place, error=str(error))
    return failed(place, "this line holds several grids; give each a line") if others else first


def _marshalled_entry(place: str, content: bytes, finder: Finder) -> Entry:
    """Of a record with a plain "grid". Marshalled, it is several times quicker to load than JSON, and to send."""
    return finder.entries(place, marshal.loads(content))[0]


def format_of(text: Text) -> str | None:
    """JSON Lines is known by its first line, so that a pipe is not kept waiting; if that is spoilt, by the others."""
    first = text.peek(_HEAD, stop_at_line=True).lstrip().partition("\n")[0]
    if first.startswith(f'{{"format": "{JOURNAL_FORMAT}"'):
        return "journal"
    head = first if _WHOLE_LINE.match(first) else text.peek(_HEAD)
    if _WHOLE_LINE.search(head) and not _NOT_LINES.search(head):
        return "jsonl"
    return "json" if _JSON.match(head) else None


def read_json_lines(text: Text, finder: Finder) -> Iterator[Part]:
    for number, line in text.lines(MAX_JSON):
        if (content := line.strip()) and not content.startswith(("#", "//", "```")):
            place = at_line(text.name, number)
            is_plain = not finder.key and content.count('"grid"') == 1 and _PLAIN_GRID.search(content)
            pending = partial(_line_entry, place, content, finder)
            for found in [pending] if is_plain else _line_entries(place, content, finder):
                yield Part([number], found)


def read_journal(text: Text, finder: Finder) -> Iterator[Part]:
    """The finished puzzles of an unfinished run: each is the last item of a line. A torn line is left out."""
    for number, line in text.lines(MAX_JSON):
        found = partial(_line_entry, at_line(text.name, number), line[line.find("{") : -1], finder)
        yield Part([number], found if line.startswith("[") and line.endswith("}]") else None)


def read_json(text: Text, finder: Finder, cleanup: ExitStack) -> tuple[Iterator[Part], Any, int | None]:
    """Its puzzles, header and total. All is parsed first, since keys may follow the puzzles, or the end be lost."""
    headers: list[dict[str, Any]] = []
    count, all_plain = 0, True
    with file_errors("a temporary file", "write"):
        spool = cleanup.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY))  # noqa: SIM115
        for value in _values(JsonStream(text), headers):
            if count and is_bare_answer(value):
                continue
            count += 1
            if count > MAX_PUZZLES:
                raise InputError(f"{text.name} holds more than the limit of {MAX_PUZZLES:,} puzzles")
            is_plain = not finder.key and has_plain_grid(value)
            marshal.dump((marshal.dumps(value), is_plain), spool)
            all_plain &= is_plain
    if len(headers) > 1:
        raise InputError(f"{text.name} holds {len(headers)} packs, one after another; give each its own file")
    for header in headers:
        check_header(header, text.name)
    return _parts(spool, text.name, count, finder), headers[0] if headers else None, count if all_plain else None


def _parts(spool: IO[bytes], name: str, count: int, finder: Finder) -> Iterator[Part]:
    spool.seek(0)
    for number in range(1, count + 1):
        place, (content, is_plain) = f"{name}, puzzle {number}", marshal.load(spool)
        if is_plain:
            yield Part((), partial(_marshalled_entry, place, content, finder))
        else:
            yield from (Part((), one) for one in finder.entries(place if count > 1 else name, marshal.loads(content)))


def _values(stream: JsonStream, headers: list[dict[str, Any]]) -> Iterator[Any]:
    """Each puzzle. The other keys of a pack go to `headers`."""
    while character := stream.next_character():
        if character == "[":
            yield from (stream.value() for _ in stream.members("[]"))
            continue
        keys: dict[str, Any] = {}
        is_pack = False
        for _ in stream.members("{}"):
            key = stream.value()
            if not isinstance(key, str) or key in keys or (key == "puzzles" and is_pack):
                raise stream.error(f"the key {quoted(key)} is not text, or is given twice")
            stream.expect(":")
            if key == "puzzles" and stream.next_character() == "[":
                is_pack = True
                yield from (stream.value() for _ in stream.members("[]"))
            else:
                keys[key] = stream.value()
        if is_pack or (str(keys.get("format")).startswith("hitori-") and "grid" not in keys):
            headers.append(keys)
        else:
            yield keys
