"""Results that come one at a time, with what is known only after the last."""

from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

from ..formats.outputs.output import Written

T = TypeVar("T")


class Stream(Iterator[T]):
    """The work is done as it is read. The attributes are filled in at its end."""

    def __init__(self, work: Callable[["Stream[T]"], Generator[T, None, None]]) -> None:
        self.summary = ""
        self.warnings: list[str] = []  # about the whole input
        self.written: list[Written] = []
        self._results = work(self)

    def __next__(self) -> T:
        return next(self._results)

    def close(self) -> None:
        """Stop early, and let the workers go."""
        self._results.close()
