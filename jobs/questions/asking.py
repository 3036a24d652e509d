"""Putting a question to each puzzle of some inputs, or to each position."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from ...formats.readers.entries import Entry, Pending, failed, load
from ...formats.readers.marks import has_numbers, holds_only_a_puzzle, read_marks
from ...formats.selection import Choices
from ...model.language.words import checked_language
from ...model.paths import PathLike
from ...solver import InputError
from ...solver.marks import checked_marks
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..inputs import Inputs, Puzzles, Tally
from .answer import Answer

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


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


def of_positions(name: str, question: Callable[..., Any], kind: type[Answer]):  # noqa: ANN201
    """The job that asks about a puzzle with these `marks`, or each with its own. `convert` gets each at once."""

    def job(
        source: Puzzles,
        marks: PathLike | Sequence[str] | None = None,  # a file, or one string a row
        *,
        language: str = "en",
        format: str | None = None,
        key: str | None = None,
        number: Choices = (),
        time_limit: float = DEFAULT_TIME_LIMIT,
        convert: Callable[[Answer], Any] | None = None,
    ) -> Any:
        answer = partial(kind, time_limit=checked_time_limit(time_limit), language=checked_language(language))
        ask = partial(_at_position, partial(question, time_limit=time_limit), answer, marks)
        inputs = Inputs(source, format, key, number)
        if marks == "-" and inputs.uses_stdin:
            raise InputError("the puzzle and the marks cannot both come from stdin")
        entries = map(load, inputs) if marks is None else [inputs.only("`marks` belong to")]
        if convert:
            return (convert(ask(entry, in_batch=marks is None)) for entry in entries)
        first, *second = islice(entries, 2)
        return (ask(entry, in_batch=True) for entry in chain([first], second, entries)) if second else ask(first)

    return _named(job, name, kind)


def _named(job: F, name: str, kind: type[Answer]) -> F:
    """A job takes its module and its help from its kind of answer."""
    job.__name__ = job.__qualname__ = name
    job.__module__, job.__doc__ = kind.__module__, kind.__doc__
    return job


def _at_position(question: Callable, answer: Callable, marks: Any, entry: Entry, in_batch: bool = False) -> Answer:
    """Without `marks`, they are the puzzle's own. In a batch, marks that do not fit spoil their puzzle alone."""
    own: Any = (entry.marks or entry.fields.get("marks")) if marks is None else marks
    is_file = isinstance(marks, str | os.PathLike)
    if is_file and not has_numbers(entry) and holds_only_a_puzzle(marks):
        raise InputError(f"the puzzle and `marks` seem swapped: {marks} holds a puzzle, and {entry.place} has none")
    if entry.grid is None:
        return Answer(entry)
    try:
        if own is None:
            raise InputError('the puzzle has no marks of its own, from a saved game or a key "marks"; give `marks`')
        given = read_marks(own, entry.grid) if is_file else checked_marks(entry.grid, own)
    except InputError as error:
        if not in_batch:
            raise
        return Answer(failed(entry.place, error, entry.fields))
    return answer(entry, question(entry.grid, given), marks=given)
