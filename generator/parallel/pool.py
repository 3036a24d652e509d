"""What `Workers` asks of a pool, be it of local processes or of a cluster."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from ...solver.compiling import clock

Function = Callable[[Any], Any]
Timed = tuple[list[Any], float]  # the results for a chunk of items, and the seconds that they took


class WorkerLost(Exception):
    """A worker died, and its chunk must be submitted again."""


class Pool(Protocol):
    """A function may be large, so it goes to each worker once, and not with every chunk."""

    size: int

    def submit(self, function: Function, items: list[Any]) -> Any: ...
    def result(self, future: Any) -> Timed: ...


def run_chunk(function: Function, items: Iterable[Any]) -> Timed:
    start = clock()
    return [function(item) for item in items], clock() - start
