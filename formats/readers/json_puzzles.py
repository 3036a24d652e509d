"""Puzzles in JSON: a pack, a list of puzzles, single objects, or JSON Lines."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any, NamedTuple

from ...solver import InputError
from ...solver.errors import quoted
from ..files import file_errors
from ..limits import MAX_JSON, MAX_PUZZLES
from ..packs.pack import JOURNAL_FORMAT, check_header
from .encoding import Text
from .entries import Entry, Pending, Source, at_line, attempt, failed
from .json_stream import SPACE, JsonStream, decode

_IN_MEMORY = 1 << 22
_WHOLE_LINE = re.compile(r"(?m)^\{.*\}[ \t]*$")


class _Line(NamedTuple):
    place: str
    content: str

    def _load(self) -> Entry:
        try:
            value, end = decode(self.content)
        except json.JSONDecodeError as error:
            return failed(self.place, f"not valid JSON at character {error.colno}: {error.msg.lower()}")
        except InputError as error:
            return failed(self.place, error)
        if self.content[end:].strip(", "):
            return failed(self.place, f"more follows the puzzle, at character {end + 1}")
        return _entry(self.place, value)


def starts_with_whole_puzzle(head: str) -> bool:
    first = head.lstrip().partition("\n")[0].strip()
    return bool(_WHOLE_LINE.fullmatch(first)) and '"puzzles"' not in first and '"hitori-pack"' not in first


def is_json(head: str) -> bool:
    """Whether it starts with an object, or with a list of them."""
    return bool(re.match(SPACE.pattern + r"(\[\s*)?\{", head))


def has_puzzle_lines(head: str) -> bool:
    """For JSON Lines whose first line is spoilt or very long. A pack has commas after such lines."""
    return '"puzzles"' not in head and not re.match(r"\s*\[\s*\{", head) and bool(_WHOLE_LINE.search(head))


def read_json_lines(text: Text) -> Iterator[Pending]:
    for number, line in text.lines(MAX_JSON):
        if (content := line.strip()) and not content.startswith(("#", "//", "```")):
            yield _Line(at_line(text.name, number), content)


def is_journal(head: str) -> bool:
    return head.startswith(f'{{"format": "{JOURNAL_FORMAT}"')


def read_journal(text: Text) -> Iterator[Pending]:
    """The finished puzzles of an unfinished run: each is the last item of a line. A torn line is left out."""
    for number, line in text.lines(MAX_JSON):
        if line.startswith("[") and line.endswith("}]"):
            yield _Line(at_line(text.name, number), line[line.find("{") : -1])


def read_json(text: Text, cleanup: ExitStack) -> Source:
    """Two passes: keys may follow the puzzles, and a file that is cut short must not pass for a shorter pack."""
    with file_errors("a temporary file", "write"):
        copy = cleanup.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8"))  # noqa: SIM115

        def read_and_copy() -> str:
            copy.write(chunk := text.read())
            return chunk

        headers: list[dict[str, Any]] = []
        count = 0
        for count, _ in enumerate(_values(JsonStream(read_and_copy, text.name), headers), 1):
            if count > MAX_PUZZLES:
                raise InputError(f"{text.name} holds more than the limit of {MAX_PUZZLES:,} puzzles")
    if len(headers) > 1:
        raise InputError(f"{text.name} holds {len(headers)} packs, one after another; give each its own file")
    for header in headers:
        check_header(header, text.name)
    return Source(_entries(copy, text.name), headers[0] if headers else None, count)


def _entries(copy: IO[str], name: str) -> Iterator[Entry]:
    copy.seek(0)
    for number, value in enumerate(_values(JsonStream(lambda: copy.read(1 << 16), name), []), 1):
        yield _entry(f"{name}, puzzle {number}", value)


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
        if is_pack or ("format" in keys and "grid" not in keys):
            headers.append(keys)
        else:
            yield keys


def _entry(place: str, value: Any) -> Entry:
    if isinstance(value, list):
        return attempt(place, _numbers(value))
    if not isinstance(value, dict):
        return failed(place, f'a puzzle is an object with a "grid", not {quoted(value)}')
    if "grid" not in value:
        return failed(place, 'the key "grid" is missing', value)
    return attempt(place, _numbers(value["grid"]), value)


def _numbers(grid: Any) -> Any:
    """Some tools write every number as a string."""
    if not isinstance(grid, list) or not all(isinstance(row, list) for row in grid):
        return grid
    return [[_unquoted(cell) for cell in row] if str in map(type, row) else row for row in grid]


def _unquoted(cell: Any) -> Any:
    return int(cell) if isinstance(cell, str) and re.fullmatch("[0-9]{1,4}", cell) else cell
