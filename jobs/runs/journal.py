"""The journal: an unfinished run on disk, one line for each finished puzzle.

The first line is a JSON object with the keys of the pack to be. Each further line is the JSON array [checksum, puzzle];
more items may stand before those two, and the checksum covers them too.
A line {"writing": [name], "sha256": ...} tells of a file that the run was about to put in place, so that a resumed
run can tell its own files from a user's.
"""

import json
import os
import sys
import time
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from ...formats.outputs.atomic import digest
from ...formats.shelf import Shelf
from ...model.pack import JOURNAL_FORMAT, Pack, pack_from_header
from ...model.paths import file_errors, patiently
from ...model.records import line_of, puzzle_from_line
from ...model.upgrade import upgraded_journal, upgraded_line
from ...solver import InputError, Puzzle
from ...solver.cancelling import checkpoint

VERSION = 2
_SYNC_SECONDS = 2.0
_MAX_LINE = 1 << 25
_CLAIM = b'{"writing"'


def journal_path(output: Path) -> Path:
    return output.with_name(output.name + ".journal")


def read_header(path: Path) -> dict[str, Any] | None:
    """None if there is no journal, or if its run died before it had written one line."""
    line = b""
    with file_errors(path, "read"), suppress(FileNotFoundError), patiently(lambda: path.open("rb")) as file:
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
        known = header["format"] == JOURNAL_FORMAT and isinstance(header["seed"], int)
        newer, header = header["version"] > VERSION, upgraded_journal(header)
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
        self.appended = 0  # puzzles, since it was opened
        self._claims: set[tuple[str, str | None]] = (
            set()
        )  # the name and the digest of each file that an earlier run wrote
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

    def start(self, pack: Pack, *, extends: bool) -> None:
        """With `extends`, the run keeps the puzzles of another pack, which are not copied here."""
        header = {"format": JOURNAL_FORMAT, "version": VERSION, "title": pack.title, "request": pack.request}
        header |= {"seed": pack.seed, "generator": pack.generator, "extends": extends}
        self._file.truncate(0)
        self._write(json.dumps(header).encode() + b"\n")

    def append(self, puzzle: Puzzle) -> None:
        line = line_of(puzzle)
        self._write(b"[%d,%s]\n" % (zlib.crc32(b"[" + line), line))
        self.appended += 1

    def claim(self, path: Path, digest: str) -> None:
        self._write(json.dumps({"writing": [path.name], "sha256": digest}).encode() + b"\n")

    def _write(self, line: bytes) -> None:
        self._file.seek(0, os.SEEK_END)
        self._file.write(line)
        self._file.flush()
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

    def recover(self, into: list[Puzzle] | Shelf) -> Pack:
        """The finished puzzles. A torn or damaged line is cut off with all after it, to be made again."""
        header, end = self.header() or {}, self._file.tell()
        for line in iter(lambda: self._file.readline(_MAX_LINE), b""):
            checkpoint()
            if record := _record_in(line):
                is_current = header["version"] == VERSION
                into.append(puzzle_from_line(record) if is_current else upgraded_line(record, header))
            elif not self._recall(line):
                break
            end += len(line)
        self._file.truncate(end)
        return replace(pack_from_header({key: header[key] for key in header.keys() - {"extends"}}), puzzles=into)

    def _recall(self, line: bytes) -> bool:
        """False unless it is a whole claim."""
        with suppress(ValueError, KeyError, TypeError):
            if line.startswith(_CLAIM) and line.endswith(b"\n"):
                claim = json.loads(line)
                self._claims.update((name, claim.get("sha256")) for name in claim["writing"])
                return True
        return False

    def wrote(self, path: Path) -> bool:
        """Whether a file is as this run left it before it was interrupted. A power cut leaves empty ones."""
        if not path.stat().st_size:
            return any(name == path.name for name, _ in self._claims)
        return bool(self._claims) and (path.name, digest(path)) in self._claims

    def header(self) -> dict[str, Any] | None:
        self._file.seek(0)
        return _header(self._file.readline(_MAX_LINE), self.path)

    def close(self) -> None:
        with suppress(OSError):  # on a full disk, the torn line that is still buffered cannot be written
            self._file.close()

    def remove(self) -> None:
        """While it is still locked, where the system allows that, or the name might be another run's by then."""
        if sys.platform == "win32":
            self.close()
        patiently(lambda: self.path.unlink(missing_ok=True))
        self.close()


def _record_in(line: bytes) -> bytes | None:
    head, brace, rest = line.partition(b"{")
    before, record = head[:-1].rstrip(b"0123456789"), brace + rest[:-2]
    return record if rest.endswith(b"]\n") and b"%d," % zlib.crc32(before + record) == head[len(before) :] else None


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(1 << 30)  # a byte that no reader of the header touches
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
