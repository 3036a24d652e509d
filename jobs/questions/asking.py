"""Putting a question to each puzzle of some inputs, or to one position."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ...formats import read_marks
from ...formats.readers.entries import Entry, Pending, load
from ...formats.readers.marks import has_numbers, holds_only_a_puzzle
from ...model.language.words import checked_language
from ...model.paths import PathLike
from ...solver import Grid, InputError
from ...solver.marks import Marks, checked_marks
from ...solver.verdicts import checked_time_limit
from ..inputs import Inputs
from .answer import Answer

T = TypeVar("T")

Position = PathLike | Sequence[str]  # a file, or one string a row


def as_it_is(answer: Answer) -> Answer:
    return answer


@dataclass
class Question(Generic[T]):
    """It is asked in a worker, and `convert` runs there too, since putting an answer into words takes time."""

    kind: type[Answer]
    solver: Callable[..., Any]
    time_limit: float
    convert: Callable[[Answer], T]
    language: str = "en"

    def __post_init__(self) -> None:
        self.time_limit, self.language = checked_time_limit(self.time_limit), checked_language(self.language)

    def __call__(self, pending: Pending) -> T:
        entry = load(pending)
        if entry.grid is None:
            return self.convert(Answer(entry))
        result = self.solver(entry.grid, time_limit=self.time_limit)
        return self.convert(self.kind(entry, result, self.time_limit, self.language))


def position_of(inputs: Inputs, marks: Position | None) -> tuple[Entry, Grid | None, Marks]:
    """Without `marks`, they are the file's own. There is no grid, and no marks, if the puzzle cannot be read."""
    if marks == "-" and inputs.uses_stdin:
        raise InputError("the puzzle and the marks cannot both come from stdin")
    entry = inputs.only("marks belong to")
    grid = entry.grid
    if isinstance(marks, str | os.PathLike) and not has_numbers(entry) and holds_only_a_puzzle(marks):
        raise InputError(f"the puzzle and `marks` seem swapped: {marks} holds a puzzle, and {entry.place} has none")
    if grid is None:
        return entry, None, ()
    if isinstance(marks, str | os.PathLike):
        return entry, grid, read_marks(marks, grid)
    if marks is not None:
        return entry, grid, checked_marks(grid, marks)
    if entry.marks is None:
        raise InputError(f"{entry.place} holds no marks of its own, as a pzprv3 file may; give them with `marks`")
    return entry, grid, entry.marks
