"""The puzzles of a job's sources."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from ..formats.readers.entries import Entry, Pending, load
from ..formats.readers.sources import open_source
from ..formats.selection import Choices, Selection
from ..generator.parallel.workers import Workers
from ..model.pack import Pack, as_sources
from ..model.paths import PathLike
from ..solver import Grid, InputError

T = TypeVar("T")

Input = PathLike | Pack | Grid | Entry
Puzzles = Input | Sequence[Input]
Tally = Callable[[int, int | None], object]  # the count done, and the total if it is known


class Inputs:
    """A source that cannot be read raises InputError; in a list it becomes one entry, and does not stop the rest."""

    def __init__(self, sources: Puzzles, format: str | None, key: str | None, number: Choices = ()) -> None:
        self._is_list = not isinstance(sources, str | os.PathLike | Pack | Grid | Entry)
        self._sources = as_sources(sources)
        if not self._sources or any(isinstance(source, list | tuple) for source in self._sources):
            raise InputError("give a file, a link, a game ID, a Pack or a Grid, or a list of those")
        self._format, self._key = format, key
        self._selection = Selection(number=number)
        self.total: int | None = None  # if it is known

    @property
    def uses_stdin(self) -> bool:
        return "-" in self._sources

    def __iter__(self) -> Iterator[Pending]:
        seen, selection = 0, self._selection
        for source in self._sources:
            try:
                for pending in self._entries(source):
                    seen += 1
                    if selection.takes_number(seen):
                        yield pending
            except InputError as error:
                if not self._is_list:
                    raise
                selection = Selection() if len(self._sources) == 1 else selection
                yield Entry(str(source), error=str(error))
        selection.check_found(seen)

    def _entries(self, source: Input) -> Iterator[Pending]:
        with open_source(source, self._format, self._key) as opened:
            self.total = opened.total if len(self._sources) == 1 and not self._selection else None
            yield from opened.entries

    def only(self, why: str) -> Entry:
        """The one puzzle. `why` says what allows no more."""
        entry, *others = map(load, islice(self, 2))
        if others and entry.grid:
            raise InputError(others[0].error or f"{why} one puzzle, but there are several; pick one with `number`")
        return entry

    def map(self, task: Callable[[Pending], T], jobs: int | None, progress: Tally | None) -> Generator[T, None, None]:
        """On all cores, and in order."""
        with Workers(jobs) as workers:
            for done, result in enumerate(workers.map(task, self), 1):
                yield result
                if progress:
                    progress(done, self.total)
