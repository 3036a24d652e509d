"""Bytes to text, however the file was saved: any Unicode encoding or Western Windows, and any line ending."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ...solver import InputError
from ..files import PathLike, file_errors
from ..limits import MAX_SMALL_FILE

_CHUNK = 1 << 16
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or an archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as CSV or plain text",
    b"%PDF": "a PDF; give the JSON pack that it was made from",
    b"\x89PNG": "a picture; type its numbers into a text file",
    b"\xff\xd8\xff": "a picture; type its numbers into a text file",
    b"\x1f\x8b": "compressed; unpack it first",
    b"{\\rtf": "rich text; save it as plain text",
}


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """Stray accents are Windows-1252. Whole words of them are some other code page, which cannot be guessed."""
    assert isinstance(error, UnicodeDecodeError)
    ahead = error.object[error.start : error.start + 3]
    if len(ahead) == 3 and min(ahead) >= 0xC0:
        raise error
    return ahead[:1].decode("cp1252"), error.start + 1


codecs.register_error("hitori-western", _as_western)


class Text:
    """A stream of decoded text, with '\\n' for every line ending. Nothing is read before it is needed."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.name = name
        self._stream = stream
        self._decoder: io.IncrementalNewlineDecoder | None = None
        self._ahead = ""
        self._lines_decoded = 0
        self._ended = False

    def peek(self, size: int, *, stop_at_line: bool = False) -> str:
        """The start of the text, left to be read again. `stop_at_line` waits for one line of content at most."""
        while len(self._ahead) < size and not (stop_at_line and "\n" in self._ahead.lstrip()):
            chunk = self._decode_more()
            if not chunk:
                break
            self._ahead += chunk
        return self._ahead[:size]

    def read(self) -> str:
        """Some more text; none at the end."""
        ahead, self._ahead = self._ahead, ""
        return ahead or self._decode_more()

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

    def _decode_more(self) -> str:
        chunk = ""
        while not chunk and not self._ended:
            data = self._read_bytes()
            self._ended = not data
            self._decoder = self._decoder or self._decoder_for(data)
            try:
                chunk = self._decoder.decode(data, self._ended).replace("\ufeff", "").replace("\x1a", "")
            except UnicodeError as error:
                line = self._lines_decoded + 1 + data.count(b"\n", 0, getattr(error, "start", 0))
                raise InputError(f"{self.name}, line {line}: unknown encoding; save the file as UTF-8") from None
        if "\0" in chunk:
            line = self._lines_decoded + 1 + chunk.count("\n", 0, chunk.index("\0"))
            raise InputError(f"{self.name}, line {line}: this is not text (it holds a zero byte)")
        self._lines_decoded += chunk.count("\n")
        return chunk

    def _read_bytes(self) -> bytes:
        with file_errors(self.name, "read"):
            data = getattr(self._stream, "read1", self._stream.read)(_CHUNK)
            if not self._decoder and 0 < len(data) < 4:
                data += self._stream.read(4)
        return data

    def _decoder_for(self, start: bytes) -> io.IncrementalNewlineDecoder:
        for signature, kind in _NOT_TEXT.items():
            if start.startswith(signature):
                raise InputError(f"{self.name} is {kind}")
        encoding = next((name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark)), None)
        if not encoding and start[:2].count(0) == 1:
            encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
        decoder = codecs.getincrementaldecoder(encoding or "utf-8")("strict" if encoding else "hitori-western")
        return io.IncrementalNewlineDecoder(decoder, translate=True)


@contextmanager
def open_text(path: PathLike) -> Iterator[Text]:
    """The text of a file, or of the standard input for '-'."""
    if path == "-":
        if sys.stdin is None or getattr(sys.stdin, "closed", False):
            raise InputError("cannot read standard input: it is closed")
        yield Text(sys.stdin.buffer, "standard input")
        return
    with file_errors(path, "read"):
        file = open(path, "rb")  # noqa: SIM115 - errors of the caller's block must not pass for read errors
    with file:
        yield Text(file, str(path))


def read_small_text(path: PathLike) -> str:
    with open_text(path) as source:
        content = source.peek(MAX_SMALL_FILE + 1)
    if len(content) > MAX_SMALL_FILE:
        raise InputError(f"{source.name} is longer than the limit of {MAX_SMALL_FILE:,} characters")
    return content
