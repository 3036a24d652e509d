"""Putting a question to each puzzle of some inputs, or to one position."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from ...formats import read_marks
from ...formats.readers.entries import Entry, Pending, load
from ...formats.readers.marks import has_numbers, holds_only_a_puzzle
from ...formats.selection import Choices
from ...model.language.words import checked_language
from ...model.paths import PathLike
from ...solver import InputError
from ...solver.marks import Marks, checked_marks
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..inputs import Inputs, Puzzles, Tally
from .answer import Answer

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

Position = PathLike | Sequence[str]  # a file, or one string a row


def as_it_is(answer: Answer) -> Answer:
    return answer


def of_each_puzzle(name: str, question: Callable[..., Any], kind: type[Answer]):  # noqa: ANN201 (it is inferred)
    """The job that puts one of the solver's questions to each puzzle, and gives answers of this kind."""

    def job(
        sources: Puzzles,
        *,
        language: str = "en",
        format: str | None = None,
        key: str | None = None,
        number: Choices = (),
        jobs: int | None = None,
        time_limit: float = DEFAULT_TIME_LIMIT,
        progress: Tally | None = None,
        convert: Callable[[Answer], T] = as_it_is,
    ) -> Iterator[T]:
        answer = partial(kind, time_limit=checked_time_limit(time_limit), language=checked_language(language))
        task = partial(_asked, partial(question, time_limit=time_limit), answer, convert)
        return Inputs(sources, format, key, number).map(task, jobs, progress)

    return _named(job, name, kind)


def _asked(question: Callable, answer: Callable[..., Answer], convert: Callable[[Answer], T], pending: Pending) -> T:
    """This runs in a worker, and so does `convert`, since putting an answer into words takes time."""
    entry = load(pending)
    return convert(answer(entry, question(entry.grid)) if entry.grid else Answer(entry))


def of_a_position(name: str, question: Callable[..., Any], kind: type[Answer]):  # noqa: ANN201
    """The job that puts a question to one puzzle with its marks."""

    def job(
        source: Puzzles,
        marks: Position | None = None,
        *,
        language: str = "en",
        format: str | None = None,
        key: str | None = None,
        number: Choices = (),
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> Answer:
        asked = checked_time_limit(time_limit), checked_language(language)
        entry, position = _position_of(Inputs(source, format, key, number), marks)
        if entry.grid is None:
            return Answer(entry)
        return kind(entry, question(entry.grid, position, time_limit=time_limit), *asked, marks=position)

    return _named(job, name, kind)


def _named(job: F, name: str, kind: type[Answer]) -> F:
    """A job takes its module and its help from its kind of answer."""
    job.__name__ = job.__qualname__ = name
    job.__module__, job.__doc__ = kind.__module__, kind.__doc__
    return job


def _position_of(inputs: Inputs, marks: Position | None) -> tuple[Entry, Marks]:
    """Without `marks`, they are the file's own. There are none if the puzzle cannot be read."""
    if marks == "-" and inputs.uses_stdin:
        raise InputError("the puzzle and the marks cannot both come from stdin")
    entry = inputs.only("marks belong to")
    grid = entry.grid
    if isinstance(marks, str | os.PathLike) and not has_numbers(entry) and holds_only_a_puzzle(marks):
        raise InputError(f"the puzzle and `marks` seem swapped: {marks} holds a puzzle, and {entry.place} has none")
    if grid is None:
        return entry, ()
    if isinstance(marks, str | os.PathLike):
        return entry, read_marks(marks, grid)
    if marks is not None:
        return entry, checked_marks(grid, marks)
    if entry.marks is None:
        raise InputError(f"{entry.place} holds no marks of its own, as a pzprv3 file may; give them with `marks`")
    return entry, entry.marks
