"""The text of an input, read as it is needed, within the limits."""

import codecs
import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from typing import BinaryIO

from ...model.limits import MAX_LINE, MAX_SMALL_FILE, MAX_TEXT_LINES, MAX_TEXT_SIZE
from ...model.paths import PathLike, file_errors
from ...solver import InputError
from .refusals import check_signature

_CHUNK = 1 << 16


class Text:
    """A stream of text, with '\\n' for every line ending."""

    def __init__(self, chunks: Iterable[str], name: str) -> None:
        self.name = name
        self._chunks = filter(None, chunks)
        self._ahead = ""

    def peek(self, size: int, *, stop_at_line: bool = False) -> str:
        """The start of the text, left to be read again. `stop_at_line` waits for one line of content at most."""
        while len(self._ahead) < size and not (stop_at_line and "\n" in self._ahead.lstrip()):
            if not (chunk := next(self._chunks, "")):
                break
            self._ahead += chunk
        return self._ahead[:size]

    def read(self) -> str:
        """Some more text; none at the end."""
        ahead, self._ahead = self._ahead, ""
        return ahead or next(self._chunks, "")

    def lines(self, longest: int) -> Iterator[tuple[int, str]]:
        """Each line with its number, from 1."""
        number, parts, length = 1, [], 0
        while chunk := self.read():
            for index, part in enumerate(chunk.split("\n")):
                if index:
                    yield number, "".join(parts)
                    number, parts, length = number + 1, [], 0
                parts.append(part)
                length += len(part)
                if length > longest:
                    raise InputError(f"{self.name}, line {number}: longer than the limit of {longest:,} characters")
        if length:
            yield number, "".join(parts)

    def whole_lines(self) -> Iterator[tuple[int, str]]:
        """The lines of a text that is to be held whole, because one may depend on later ones."""
        size = 0
        for number, line in self.lines(MAX_LINE):
            size += len(line)
            if number > MAX_TEXT_LINES or size > MAX_TEXT_SIZE:
                raise InputError(
                    f"{self.name}, line {number}: past the limit of {MAX_TEXT_LINES:,} lines and "
                    f"{MAX_TEXT_SIZE:,} characters for text; split the file, or use JSON Lines"
                )
            yield number, line


def text_of(content: str, name: str) -> Text:
    return Text(_decoded(_chunks(io.BytesIO(content.encode(errors="replace")), name), "utf-8", name), name)


@contextmanager
def open_bytes(path: PathLike) -> Iterator[tuple[str, bytes, Iterator[bytes]]]:
    """A file, or the standard input for '-': its name in messages, its first bytes, and the rest."""
    if path == "-":
        if sys.stdin is None or getattr(sys.stdin, "closed", False):
            raise InputError("cannot read standard input: it is closed")
        name, opened = "standard input", nullcontext(sys.stdin.buffer)
    else:
        with file_errors(path, "read"):
            name, opened = str(path), open(path, "rb")  # noqa: SIM115 - the caller's errors must not pass for read errors
    with opened as stream:
        chunks = _chunks(stream, name)
        start = next(chunks, b"")
        yield name, start if len(start) > 3 else start + next(chunks, b""), chunks


def text_from(name: str, start: bytes, rest: Iterator[bytes]) -> Text:
    """The encoding is told from the first bytes. A grid holds too little language for a statistical guess."""
    check_signature(start, name)
    return Text(_decoded(chain([start], rest), json.detect_encoding(start), name), name)


def read_small_text(path: PathLike) -> str:
    with open_bytes(path) as opened:
        return small_text(text_from(*opened))


def small_text(source: Text) -> str:
    content = source.peek(MAX_SMALL_FILE + 1)
    if len(content) > MAX_SMALL_FILE:
        raise InputError(f"{source.name} is longer than the limit of {MAX_SMALL_FILE:,} characters")
    return content


def _chunks(stream: BinaryIO, name: str) -> Iterator[bytes]:
    with file_errors(name, "read"):
        while data := getattr(stream, "read1", stream.read)(_CHUNK):
            yield data


def _decoded(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[str]:
    characters = codecs.getincrementaldecoder(encoding)("hitori-western" if "8" in encoding else "strict")
    decoder, line = io.IncrementalNewlineDecoder(characters, translate=True), 1
    for data in chain(chunks, [b""]):
        try:
            chunk = decoder.decode(data, not data).replace("\ufeff", "").replace("\x1a", "")
        except UnicodeError as error:
            line += data.count(b"\n", 0, getattr(error, "start", 0))
            raise InputError(f"{name}, line {line}: unknown encoding; save the file as UTF-8") from None
        line += chunk.partition("\0")[0].count("\n")
        if "\0" in chunk:
            raise InputError(f"{name}, line {line}: this is not text (it holds a zero byte)")
        yield chunk


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """A stray accent is Windows-1252, wherever in the stream it comes. A word of them is another alphabet."""
    assert isinstance(error, UnicodeDecodeError)
    ahead = error.object[error.start : error.start + 3]
    if len(ahead) == 3 and min(ahead) >= 0xC0:
        raise error
    return ahead[:1].decode("cp1252"), error.start + 1


codecs.register_error("hitori-western", _as_western)
