"""What a writer is given, with the answers and the pupils' sheets that follow from it, and what it gives back."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..model.pack import Pack, recorded_count
from ..model.print_options import PrintOptions
from ..model.pupils import hands
from ..solver import Puzzle

Progress = Callable[[int, int], object]  # the count done, and the total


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
    pack: Pack  # for a format that needs no solutions, it may hold drafts
    progress: Progress | None = None  # for a writer that counts pages; files are counted for it
    previous: Numbered | None = None  # the puzzle before the first, whose answer may be printed with it

    @property
    def options(self) -> PrintOptions:
        return self.target.options

    def numbered(self) -> list[Numbered]:
        return [Numbered(*pair) for pair in zip(self.target.printed, self.pack, strict=True)]


class Place(NamedTuple):
    """Where a puzzle is written."""

    file: Path | None
    answer_file: Path | None


class Content(NamedTuple):
    """Of one file."""

    chunks: Iterable[bytes]
    pages: int | None = None  # an output reports those of its first file
    notes: Iterable[str] = ()  # adjustments and warnings


def sheets_of(items: Sequence[Numbered], pupils: Sequence[str]) -> list[list[Numbered]]:
    """Each pupil's puzzles, under their name."""
    own = hands([item.puzzle for item in items], pupils)
    return [[items[index]._replace(pupil=name) for index in hand] for name, hand in zip(pupils, own, strict=True)]


class Answers(NamedTuple):
    beside: dict[int, Numbered]  # by the number of the puzzle that each is printed with
    at_the_back: list[Numbered]


def answers_for(items: Sequence[Numbered], options: PrintOptions, job: Job | None = None) -> Answers:
    """Which answers a PDF holds, and where. With `answers="next"`, none comes before its time.

    A dated puzzle's answer is due on a later day. So the answers of a file's last day belong to the next file.
    Only a book or a whole calendar, of more than one day, has no next file, and holds those too.
    """
    if options.answers != "next":
        return Answers({}, [] if options.answers == "none" else list(items))
    days = {item.puzzle.date for item in items if item.puzzle.date}

    def is_due(item: Numbered, day: datetime.date | None = None) -> bool:
        return not (item.puzzle.date and days) or item.puzzle.date < (day or max(days))

    pairs = pairwise([job.previous, *items] if job and job.previous else items)
    beside = {after.number: item for item, after in pairs if is_due(item, after.puzzle.date)}
    has_no_next = len(days) > 1 and (options.book or (job and len(items) == recorded_count(job.pack.request)))
    placed = {item.number for item in beside.values()}
    left = [item for item in items if item.number not in placed and (has_no_next or is_due(item))]
    return Answers(beside, [] if job and job.target.in_series else left)
