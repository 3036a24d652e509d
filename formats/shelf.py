"""A list of puzzles that takes little memory: they are lines of a temporary file."""

import json
import os
import tempfile
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..model.paths import file_errors
from ..model.records import Draft, line_of, puzzle_from_line, record_line
from ..solver import Grid, Level, Puzzle

_IN_MEMORY = 1 << 18


class Shelf(Sequence[Puzzle]):
    """It may hold drafts too. With `remembers`, they also stay in memory, for a writer that needs them there anyway."""

    def __init__(self, puzzles: Iterable[Puzzle] = (), *, remembers: bool = False) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._offsets = array("q")
        self._remembered: dict[int, Puzzle | Draft] | None = {} if remembers else None  # by their offsets
        self._is_at_end = True
        self.extend(puzzles)

    def append(self, puzzle: Puzzle | Draft) -> None:
        if not self._is_at_end:
            self._file.seek(0, os.SEEK_END)
        self._is_at_end = True
        self._offsets.append(self._file.tell())
        if self._remembered is not None:
            self._remembered[self._offsets[-1]] = puzzle
        with file_errors("a temporary file", "write"):
            self._file.write((_draft_line(puzzle) if isinstance(puzzle, Draft) else line_of(puzzle)) + b"\n")

    def extend(self, puzzles: Iterable[Puzzle]) -> None:
        for puzzle in puzzles:
            self.append(puzzle)

    def reorder(self, indices: Iterable[int]) -> None:
        self._offsets = array("q", (self._offsets[index] for index in indices))

    def lines(self) -> Iterator[bytes]:
        return map(self._line_at, self._offsets)

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        if self._remembered:
            return self._remembered[self._offsets[index]]
        line = self._line_at(self._offsets[index])
        return _draft_from(line) if line.startswith(b"[") else puzzle_from_line(line)

    def _line_at(self, offset: int) -> bytes:
        self._is_at_end = False
        with file_errors("a temporary file", "write"):
            self._file.seek(offset)
            return self._file.readline()[:-1]


def lines_of(puzzles: Sequence[Puzzle]) -> Iterator[bytes]:
    """A shelf has them ready."""
    return puzzles.lines() if isinstance(puzzles, Shelf) else map(line_of, puzzles)


def _draft_line(draft: Draft) -> bytes:
    return b"[%s]" % record_line({"grid": draft.grid.to_lists(), "extra": draft.extra, "level": draft.level})


def _draft_from(line: bytes) -> Draft:
    (record,) = json.loads(line)
    return Draft(Grid(record["grid"]), record["extra"], record["level"] and Level(record["level"]))
