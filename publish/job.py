"""What a writer is given, and what it gives back."""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..model.pack import Pack, date_of, puzzle_from_record, puzzle_record, record_line
from ..model.print_options import PrintOptions
from ..solver import Grid, Puzzle

Progress = Callable[[int, int], object]  # the count done, and the total


class Item:
    """A puzzle on its way out. It starts in any of its forms, and each other one is made once, when it is needed."""

    def __init__(self, **forms: Any) -> None:
        vars(self).update(forms)

    @cached_property
    def line(self) -> bytes:
        return record_line(self.record)

    @cached_property
    def record(self) -> Mapping[str, Any]:
        return json.loads(self.line) if "line" in vars(self) else puzzle_record(self.puzzle)

    @cached_property
    def puzzle(self) -> Puzzle:
        """Only for a format that needs solutions."""
        return puzzle_from_record(self.record)

    @cached_property
    def grid(self) -> Grid:
        return self.puzzle.grid if "puzzle" in vars(self) else Grid(self.record["grid"])

    @property
    def date(self) -> datetime.date | None:
        return self.puzzle.date if "puzzle" in vars(self) else date_of(self.record)

    def lightened(self) -> "Item":
        """For keeping many in memory: a record's steps take ten times the room of its line."""
        return Item(line=self.line, puzzle=self.puzzle) if "puzzle" in vars(self) and self.puzzle.steps else self


class Numbered(NamedTuple):
    number: int  # as printed
    puzzle: Puzzle
    pupil: str | None = None
    shows_number: bool = True  # the day before a selection that is numbered afresh has only its date


@dataclass(frozen=True)
class Target:
    """What is known of an output before its puzzles are."""

    path: Path
    options: PrintOptions
    count: int  # of puzzles
    is_pipe: bool = False  # then it must come to one file
    in_series: bool = False  # it is one puzzle's share of a name such as '{date}.pdf'
    kept: Sequence[int] = ()  # the puzzles' numbers, unless they run on from the first

    @property
    def printed(self) -> Sequence[int]:
        """The number of each puzzle."""
        return self.kept or range(self.options.first_number, self.options.first_number + self.count)

    def beside(self, ending: str) -> Path:
        return self.path.with_stem(self.path.stem + ending)

    def numbered(self, endings: Iterable[str] = ("",)) -> list[Path]:
        """For a format that holds one puzzle: a path for each puzzle and ending."""
        if self.count == 1:
            return list(map(self.beside, endings))
        return [self.beside(f"-{number}{ending}") for number in self.numbers(3) for ending in endings]

    def numbers(self, digits: int) -> list[str]:
        """Of equal length, so that the names sort in order."""
        digits = max(digits, len(str(max(self.printed, default=0))))
        return [f"{number:0{digits}}" for number in self.printed]


@dataclass(frozen=True)
class Job:
    target: Target
    pack: Pack  # for its title and keys; its puzzles are not in it
    items: Iterable[Item]  # to be gone through once
    progress: Progress | None = None  # for a writer that counts pages; files are counted for it
    previous: Numbered | None = None  # the puzzle before the first, whose answer may be printed with it

    @property
    def options(self) -> PrintOptions:
        return self.target.options

    def puzzles(self) -> Iterator[Puzzle]:
        return (item.puzzle for item in self.items)

    def numbered(self) -> list[Numbered]:
        return [Numbered(*pair) for pair in zip(self.target.printed, self.puzzles(), strict=True)]


class Place(NamedTuple):
    """Where a puzzle is written."""

    file: Path | None
    answer_file: Path | None


class Content(NamedTuple):
    """Of one file."""

    chunks: Iterable[bytes]
    pages: int | None = None  # an output reports those of its first file
    notes: Iterable[str] = ()  # adjustments and warnings
