"""The journal: an unfinished run on disk, one line for each finished puzzle.

The first line is a JSON object with the request. Each further line is the JSON array
[section, candidate, score, id, checksum, puzzle], which can be taken apart without parsing the puzzle.
A line {"writing": [name], "sha256": ...} tells of a file that the run was about to put in place, so that a resumed
run can tell its own files from a user's. Version 1.0 gave only the name.
A run that extends a pack starts with that pack's puzzles; "kept" in the first line counts them.
"""

import json
import os
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from ...generator.candidates import Made
from ...model.pack import JOURNAL_FORMAT
from ...model.paths import file_errors
from ...model.request.ramp import Block
from ...solver import InputError

VERSION = 1
_SYNC_SECONDS = 2.0
_MAX_LINE = 1 << 25
_CLAIM = b'{"writing"'


def journal_path(output: Path) -> Path:
    return output.with_name(output.name + ".journal")


def read_header(path: Path) -> dict[str, Any] | None:
    """None if there is no journal, or if its run died before it had written one line."""
    line = b""
    with file_errors(path, "read"), suppress(FileNotFoundError), path.open("rb") as file:
        try:
            line = file.readline(_MAX_LINE)
        except PermissionError:  # on an SMB share, another run's lock bars reading
            raise JournalInUse(path) from None
    return _header(line, path)


def _header(line: bytes, path: Path) -> dict[str, Any] | None:
    if not line.endswith(b"\n"):
        return None
    try:
        header = json.loads(line)
        known = header["format"] == JOURNAL_FORMAT and isinstance(header["seed"] + header.get("kept", 0), int)
        newer = header["version"] > VERSION
    except (ValueError, KeyError, TypeError, RecursionError):
        header, known, newer = {}, False, False
    if newer:
        raise InputError(f"{path} was written by a newer hitori-forge; upgrade to resume it")
    if not known:
        raise InputError(f"{path} is not the journal of a run; move it away, or start afresh with `force=True`")
    return header


class JournalInUse(InputError):
    def __init__(self, path: Path | str) -> None:
        super().__init__(f"another run is using {path}; wait for it, or choose another output")


class Journal:
    """Opens or creates the file, and locks it against a second run.

    It is read and written through that one descriptor, since on an SMB share the lock bars any other, even our own.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.digests: set[str] = set()  # of the files that an earlier run wrote
        self.names: set[str] = set()  # of those that version 1.0 may have written
        self._synced = time.monotonic()
        self._file = path.open("a+b")
        self.was_left = self._file.seek(0, os.SEEK_END) > 0  # by a run that did not end
        try:
            _lock(self._file)
            ours = os.path.samestat(os.fstat(self._file.fileno()), path.stat())  # its run may just have ended
        except (BlockingIOError, PermissionError, FileNotFoundError):
            ours = False
        if not ours:
            self.close()
            raise JournalInUse(path)

    def start(self, header: dict[str, Any]) -> None:
        self._file.truncate(0)
        self._write(json.dumps({"format": JOURNAL_FORMAT, "version": VERSION} | header).encode() + b"\n")

    def append(self, made: Made) -> None:
        head = f'[{made.section},{made.candidate},{made.score},"{made.id}",'.encode()
        self._write(b"%s%d,%s]\n" % (head, zlib.crc32(head + made.line), made.line))

    def claim(self, path: Path, digest: str) -> None:
        self._write(json.dumps({"writing": [path.name], "sha256": digest}).encode() + b"\n")

    def _write(self, line: bytes) -> None:
        self._file.seek(0, os.SEEK_END)
        self._file.write(line)
        self._file.flush()
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

    def recover(self) -> Iterator[Made]:
        """The finished puzzles. A torn or damaged line is cut off with all after it, to be made again."""
        self._file.seek(0)
        end = len(self._file.readline(_MAX_LINE))
        for line in iter(lambda: self._file.readline(_MAX_LINE), b""):
            if made := _parsed(line):
                yield made
            elif not self._recall(line):
                break
            end += len(line)
        self._file.truncate(end)

    def _recall(self, line: bytes) -> bool:
        """False unless it is a whole claim."""
        with suppress(ValueError, KeyError, TypeError):
            if line.startswith(_CLAIM) and line.endswith(b"\n"):
                claim = json.loads(line)
                if "sha256" in claim:
                    self.digests.add(claim["sha256"])
                else:
                    self.names.update(claim["writing"])
                return True
        return False

    def lines(self, blocks: list[Block]) -> Iterator[bytes]:
        """The puzzles as JSON, in the pack's order. A block that is sorted is sorted by its offsets."""
        for block, run in groupby(self._located(), key=lambda item: blocks[item[1].section]):
            if block.by_score:
                yield from self._in_order(run, lambda made: made.score)
            else:
                yield from (made.line for _, made in run)

    def sorted_lines(self, key: Callable[[Made], Any]) -> Iterator[bytes]:
        """The same, for puzzles that were not appended in the pack's order."""
        return self._in_order(self._located(), key)

    def _in_order(self, located: Iterable[tuple[int, Made]], key: Callable[[Made], Any]) -> Iterator[bytes]:
        for _, offset in sorted((key(made), offset) for offset, made in located):
            made = _parsed(self._line_at(offset))
            assert made
            yield made.line

    def _located(self) -> Iterator[tuple[int, Made]]:
        offset = len(self._line_at(0))
        while line := self._line_at(offset):
            if made := _parsed(line):
                yield offset, made
            elif not line.startswith(_CLAIM):
                raise InputError(f"{self.path} was damaged during the run; `resume=True` makes the lost part again")
            offset += len(line)

    def _line_at(self, offset: int) -> bytes:
        self._file.seek(offset)
        return self._file.readline(_MAX_LINE)

    def header(self) -> dict[str, Any] | None:
        return _header(self._line_at(0), self.path)

    def close(self) -> None:
        with suppress(OSError):  # on a full disk, the torn line that is still buffered cannot be written
            self._file.close()

    def remove(self) -> None:
        """While it is still locked, where the system allows that, or the name might be another run's by then."""
        if sys.platform == "win32":
            self.close()
        self.path.unlink(missing_ok=True)
        self.close()


def _parsed(line: bytes) -> Made | None:
    try:
        section, candidate, score, name, checksum, rest = line.split(b",", 5)
        head = line[: len(line) - len(rest) - len(checksum) - 1]
        if not rest.endswith(b"]\n") or zlib.crc32(head + rest[:-2]) != int(checksum):
            return None
        return Made(int(section[1:]), int(candidate), float(score), name[1:-1].decode(), rest[:-2])
    except ValueError:
        return None


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(1 << 30)  # a byte that no reader of the header touches
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
