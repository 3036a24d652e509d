"""The journal: an unfinished run on disk, one line for each finished puzzle.

The first line is a JSON object with the request. Each further line is the JSON array
[section, candidate, score, id, checksum, puzzle], which can be taken apart without parsing the puzzle.
Lines {"writing": [...]} name the outputs that the run has begun to put in place.
"""

import json
import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from ...formats.packs.pack import JOURNAL_FORMAT
from ...solver import InputError
from .candidates import Made

VERSION = 1
_SYNC_SECONDS = 2.0
_MAX_LINE = 1 << 25


def journal_path(output: Path) -> Path:
    return output.with_name(output.name + ".journal")


def read_header(path: Path) -> dict[str, Any] | None:
    """None if there is no journal, or if its run died before it had written one line."""
    try:
        with path.open("rb") as file:
            line = file.readline(_MAX_LINE)
    except FileNotFoundError:
        return None
    if not line.endswith(b"\n"):
        return None
    try:
        header = json.loads(line)
        known = header["format"] == JOURNAL_FORMAT and isinstance(header["seed"], int)
        newer = header["version"] > VERSION
    except (ValueError, KeyError, TypeError, RecursionError):
        header, known, newer = {}, False, False
    if newer:
        raise InputError(f"{path} was written by a newer hitori-forge; upgrade to resume it")
    if not known:
        raise InputError(f"{path} is not the journal of a run; move it away, or start afresh with `force=True`")
    return header


class Journal:
    """Takes over an open file, and locks it against a second run."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._synced = time.monotonic()
        self.writing: list[str] = []
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            file.close()
            raise InputError(f"another run is using {file.name}; wait for it, or choose another output") from None

    def start(self, header: dict[str, Any]) -> None:
        self.cut(0)
        self._write(json.dumps({"format": JOURNAL_FORMAT, "version": VERSION} | header).encode() + b"\n")

    def append(self, made: Made) -> None:
        head = f'[{made.section},{made.candidate},{made.score},"{made.id}",'.encode()
        self._write(b"%s%d,%s]\n" % (head, zlib.crc32(head + made.line), made.line))

    def claim(self, name: str) -> int:
        """Note that an output is about to be put in place. The length to `cut` to, to take that back."""
        before = self._file.seek(0, os.SEEK_END)
        self._write(json.dumps({"writing": [name]}).encode() + b"\n")
        os.fsync(self._file.fileno())
        return before

    def cut(self, length: int) -> None:
        self._file.truncate(length)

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
            elif line.startswith(b'{"writing"') and line.endswith(b"]}\n"):
                self.writing += json.loads(line)["writing"]
            else:
                break
            end += len(line)
        self.cut(end)

    def lines(self, by_score: list[bool]) -> Iterator[bytes]:
        """The puzzles as JSON, in the pack's order. A section that is sorted is sorted by its offsets."""
        for place, run in groupby(self._located(), key=lambda item: item[1].section):
            if not by_score[place]:
                yield from (made.line for _, made in run)
                continue
            order = sorted((made.score, offset) for offset, made in run)
            resume_at = self._file.tell()
            for _, offset in order:
                self._file.seek(offset)
                made = _parsed(self._file.readline())
                assert made
                yield made.line
            self._file.seek(resume_at)

    def _located(self) -> Iterator[tuple[int, Made]]:
        self._file.seek(0)
        offset = len(self._file.readline())
        for line in iter(self._file.readline, b""):
            if made := _parsed(line):
                yield offset, made
            elif not line.startswith(b'{"writing"'):
                raise InputError(
                    f"{self._file.name} was damaged during the run; `resume=True` makes the lost part again"
                )
            offset += len(line)

    def close(self) -> None:
        with suppress(OSError):  # on a full disk, the torn line that is still buffered cannot be written
            self._file.close()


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
