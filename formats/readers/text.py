"""The text of an input, read as it is needed, within the limits."""

import codecs
import io
import re
import sys
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from typing import BinaryIO

from ...model.limits import MAX_LINE, MAX_SMALL_FILE, MAX_TEXT_LINES, MAX_TEXT_SIZE
from ...model.paths import PathLike, file_errors, patiently
from ...solver import InputError
from ...solver.errors import quoted

Numbered = tuple[int, str]  # a line, after its number

_CHUNK = 1 << 16
_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_EXCEL_HINT = re.compile(r'(?i)"?sep=.?"?[,;]*')
_HOW_TO_SAVE = "save the file as UTF-8 (in a spreadsheet: Save As, CSV UTF-8)"


class Text:
    """A stream of text, with '\\n' for every line ending."""

    def __init__(self, name: str, content: str | Iterable[bytes], *, is_pipe: bool = False) -> None:
        self.name, self.is_pipe = name, is_pipe
        self.is_table = False  # if a reader finds that it is, each of its lines is a table's row
        self.notes: list[str] = []  # warnings about all of it
        self.unclaimed: OrderedDict[int, str] = OrderedDict()  # the lines that were read, until ledger.py settles them
        self.held = 0  # the characters that were read since the last puzzle
        chunks = [content.encode(errors="replace")] if isinstance(content, str) else content
        self._chunks = filter(None, self._decoded(chunks))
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

    def whole(self) -> str:
        """All of a small file, such as a recipe."""
        content = self.peek(MAX_SMALL_FILE + 1)
        if len(content) > MAX_SMALL_FILE:
            raise InputError(f"{self.name} is longer than the limit of {MAX_SMALL_FILE:,} characters")
        return content

    def lines(self, longest: int = MAX_LINE) -> Iterator[Numbered]:
        """Each line with its number, from 1."""
        for number, line in self._lines(longest):
            line = "" if number == 1 and _EXCEL_HINT.fullmatch(line) else line
            self.unclaimed[number] = line
            self.held += len(line)
            if len(self.unclaimed) > MAX_TEXT_LINES or self.held > MAX_TEXT_SIZE:
                raise InputError(
                    f"{self.name}, line {number}: past the limit of {MAX_TEXT_LINES:,} lines and "
                    f"{MAX_TEXT_SIZE:,} characters for text; split the file, or use JSON Lines"
                )
            yield number, line

    def _lines(self, longest: int) -> Iterator[Numbered]:
        number, line = 1, ""
        while chunk := self.read():
            for index, part in enumerate(chunk.split("\n")):
                if index:
                    yield number, line
                    number, line = number + 1, ""
                line += part
                if len(line) > longest:
                    raise InputError(f"{self.name}, line {number}: longer than the limit of {longest:,} characters")
        if line:
            yield number, line

    def _decoded(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """chardet takes a tenth of a second to start, so it is asked only when the bytes stop being UTF-8."""
        decoder, encoding, line = codecs.getincrementaldecoder("utf-8")("replace"), None, 1
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        for data in chain(chunks, [b""]):
            undecoded = decoder.getstate()[0] + data
            try:
                chunk = decoder.decode(data, not data)
                if not encoding and ("\ufffd" in chunk or "\0" in chunk):
                    encoding = _encoding_of(undecoded)
                    decoder = codecs.getincrementaldecoder(encoding)()
                    chunk = decoder.decode(undecoded, not data)
                    self.notes += [_western_note(self.name, chunk)] if encoding == "cp1252" else []
            except UnicodeError as error:
                line += undecoded.count(b"\n", 0, getattr(error, "start", 0))
                raise InputError(f"{self.name}, line {line}: unknown encoding; {_HOW_TO_SAVE}") from None
            chunk = newlines.decode(chunk, not data).replace("\ufeff", "").replace("\x1a", "")
            line += chunk.partition("\0")[0].count("\n")
            if "\0" in chunk:
                raise InputError(f"{self.name}, line {line}: this is not text (it holds a zero byte)")
            yield chunk


def _encoding_of(data: bytes) -> str:
    import chardet

    plain = re.sub(rb"(?<=\0)\xa0|\x1a", b" ", data)  # to chardet, Ctrl-Z and wide no-break spaces are signs of no text
    return chardet.detect(plain, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def _western_note(name: str, chunk: str) -> str:
    """The same bytes are other letters in Polish or Turkish, and only the user can tell."""
    word = next((word for word in re.split(r'[ \t\r\n,;"]', chunk) if not word.isascii()), "")
    return f"{name} is not Unicode, and was read as Windows-1252; if {quoted(word)} is wrong, {_HOW_TO_SAVE}"


@contextmanager
def open_bytes(path: PathLike) -> Iterator[tuple[str, bytes, Iterator[bytes]]]:
    """A file, or the standard input for '-': its name in messages, its first bytes, and all of them."""
    if path == "-":
        if sys.stdin is None or getattr(sys.stdin, "closed", False):
            raise InputError("cannot read standard input: it is closed")
        name, opened = "standard input", nullcontext(sys.stdin.buffer)
    else:
        with file_errors(path, "read"):
            name, opened = str(path), patiently(lambda: open(path, "rb"))  # noqa: SIM115 - the caller's errors are its own
    with opened as stream:
        chunks = _chunks(stream, name)
        start = next(chunks, b"")
        start += next(chunks, b"") if len(start) < 4 else b""
        yield name, start, chain([start], chunks)


def _chunks(stream: BinaryIO, name: str) -> Iterator[bytes]:
    with file_errors(name, "read"):
        while data := getattr(stream, "read1", stream.read)(_CHUNK):
            yield data
