"""Mapping a function over items, in order, on this process, on all cores, or on a Dask cluster.

Work starts in this process, and moves to workers only once it is clear that they will earn their start-up.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from typing import Any, TypeVar

from ...model.values import whole_number
from ...solver import HitoriError
from ...solver.cancelling import checkpoint
from .cluster import ClusterPool
from .pool import Function, Pool, Timed, WorkerLost, run_chunk
from .processes import ProcessPool

T = TypeVar("T")
R = TypeVar("R")
_Chunk = tuple[list[Any], Any]  # some items, and the future of their results

MAX_JOBS = 1024
_WORTH_SECONDS = 2.5  # workers take about a second to start
_SAMPLE_SECONDS = 0.2
_CHUNK_SECONDS = 0.1
_MOMENT_SECONDS = 0.01  # the most finished work that this process holds back, and that a kill can lose
_MAX_CHUNK = 500
_RESTARTS = 3


class Workers(ExitStack):
    """A context manager. The functions that it maps must pickle, and give the same result wherever they run."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        super().__init__()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._jobs = cores if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        self._pool: Pool | None = None
        self._seconds = 0.0  # spent in this process, on so many items
        self._items = 0
        if scheduler is not None:
            self._pool = self.enter_context(closing(ClusterPool(scheduler)))

    @property
    def has_spare_cores(self) -> bool:
        """A worker of a `multiprocessing.Pool` has its share of them already. A frozen program has no Python."""
        is_daemon = "multiprocessing" in sys.modules and sys.modules["multiprocessing"].current_process().daemon
        return self._jobs > 1 and bool(sys.executable) and not (is_daemon or getattr(sys, "frozen", False))

    def map(
        self,
        function: Callable[[T], R],
        items: Iterable[T],
        needed: Callable[[], int] | None = None,
        later: int = 0,
    ) -> Iterator[R]:
        """The results, in order; `items` is read only a little ahead, and may be endless.

        `needed` tells how many more results the caller expects to take, and `later` how many other items follow.
        """
        rest = iter(items)
        while not self._pool:
            checkpoint()
            if self._worth_it(needed() + later if needed else self._items * 2):
                self._pool = self.enter_context(closing(ProcessPool(self._jobs)))
                break
            results, seconds = run_chunk(function, _for_a_moment(rest, max(needed(), 1) if needed else 1))
            if not results:
                return
            self._seconds, self._items = self._seconds + (seconds if self._items else 0), self._items + len(results)
            for result in results:
                yield result
                checkpoint()
        yield from _map_on(self._pool, function, rest, needed)

    def _worth_it(self, remaining: int) -> bool:
        """The first item is left out of the estimate: it pays for imports."""
        if remaining <= 1 or self._seconds < _SAMPLE_SECONDS:
            return False
        return self._seconds / (self._items - 1) * remaining > _WORTH_SECONDS and self.has_spare_cores


def _for_a_moment(rest: Iterator[T], most: int) -> Iterator[T]:
    """Quick items run faster in a row than in turns with their caller, whose code pushes theirs out of the caches."""
    end = time.perf_counter() + _MOMENT_SECONDS
    for item in islice(rest, most):
        yield item
        if time.perf_counter() > end:
            return


def _map_on(pool: Pool, function: Function, rest: Iterator[Any], needed: Callable[[], int] | None) -> Iterator[Any]:
    waiting: deque[_Chunk] = deque()
    pace = _CHUNK_SECONDS  # the latest estimate of the seconds that one item takes
    while True:
        size = max(1, min(_MAX_CHUNK, int(_CHUNK_SECONDS / pace)))
        while _wants_more(waiting, pool.size, needed) and (items := list(islice(rest, size))):
            waiting.append((items, pool.submit(function, items)))
        if not waiting:
            return
        results, seconds = _result(pool, function, *waiting.popleft())
        pace = (pace + seconds / len(results)) / 2
        yield from results


def _wants_more(waiting: deque[_Chunk], workers: int, needed: Callable[[], int] | None) -> bool:
    """Enough chunks are queued to keep every worker busy."""
    if len(waiting) < workers:
        return True
    return len(waiting) < 4 * workers and (not needed or sum(len(items) for items, _ in waiting) < needed())


def _result(pool: Pool, function: Function, items: list[Any], future: Any) -> Timed:
    for attempt in range(1 + _RESTARTS):
        with suppress(WorkerLost):
            return pool.result(pool.submit(function, items) if attempt else future)
    raise HitoriError("worker processes keep dying, perhaps for lack of memory; try fewer `jobs`")
