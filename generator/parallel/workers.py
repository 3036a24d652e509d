"""Mapping a function over items, in order, on this process, on all cores, or on a Dask cluster.

Work starts in this process, and moves to workers only once it is clear that they will earn their start-up.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from types import TracebackType
from typing import Any, Protocol, Self, TypeVar

from ...formats.values import whole_number
from ...solver import HitoriError

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 1024
_WORTH_SECONDS = 2.5  # workers take about a second to start
_SAMPLE_SECONDS = 0.2
_CHUNK_SECONDS = 0.1
_MAX_CHUNK = 500
_RESTARTS = 3


class WorkerLost(Exception):
    """A pool lost a worker, and with it every task that was under way."""


class Pool(Protocol):
    size: int

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any: ...
    def result(self, future: Any) -> Any: ...
    def close(self) -> None: ...


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_chunk(function: Callable[[T], R], items: list[T]) -> tuple[list[R], float]:
    start = time.perf_counter()
    return [function(item) for item in items], time.perf_counter() - start


class Workers:
    """A context manager. The functions that it maps must pickle, and give the same result wherever they run."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._jobs = available_cores() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        self._pool: Pool | None = None
        self._seconds = 0.0  # spent in this process, on so many items
        self._items = 0
        self._pace = _CHUNK_SECONDS  # the latest estimate of the seconds that one item takes
        if scheduler is not None:
            from .cluster import ClusterPool

            self._pool = ClusterPool(scheduler)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._pool:
            self._pool.close()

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
            if self._jobs > 1 and self._worth_it(needed() + later if needed else self._items * 2):
                self._pool = self._new_pool()
                break
            chunk = list(islice(rest, 1))
            if not chunk:
                return
            results, seconds = run_chunk(function, chunk)
            self._seconds, self._items = self._seconds + (seconds if self._items else 0), self._items + 1
            yield from results
        yield from self._map_on_pool(function, rest, needed)

    def _worth_it(self, remaining: int) -> bool:
        """The first item is left out of the estimate: it pays for imports."""
        if self._seconds < _SAMPLE_SECONDS:
            return False
        return remaining > 1 and self._seconds / (self._items - 1) * remaining > _WORTH_SECONDS

    def _new_pool(self) -> Pool:
        from .processes import ProcessPool

        return ProcessPool(self._jobs)

    def _map_on_pool(
        self, function: Callable[[T], R], rest: Iterator[T], needed: Callable[[], int] | None
    ) -> Iterator[R]:
        assert self._pool
        waiting: deque[list[T]] = deque()
        futures: deque[Any] = deque()  # for the first of the waiting chunks
        self._pace, losses = _CHUNK_SECONDS, 0
        # Futures that are left over are dropped, not cancelled: a cancelled one trips the executor when it closes.
        while self._top_up(waiting, rest, needed):
            try:
                for chunk in islice(waiting, len(futures), None):
                    futures.append(self._pool.submit(run_chunk, function, chunk))
                results, seconds = self._pool.result(futures[0])
            except WorkerLost:
                losses += 1
                futures.clear()
                self._replace_pool(losses)
                continue
            futures.popleft()
            self._pace, losses = (self._pace + seconds / len(waiting.popleft())) / 2, 0
            yield from results

    def _top_up(self, waiting: deque[list[T]], rest: Iterator[T], needed: Callable[[], int] | None) -> bool:
        """Queue enough chunks to keep every worker busy. False when nothing is left."""
        assert self._pool
        workers = self._pool.size
        size = max(1, min(_MAX_CHUNK, int(_CHUNK_SECONDS / self._pace)))
        while len(waiting) < 4 * workers:
            if needed and len(waiting) >= workers and sum(map(len, waiting)) >= needed():
                break
            chunk = list(islice(rest, size))
            if not chunk:
                break
            waiting.append(chunk)
        return bool(waiting)

    def _replace_pool(self, losses: int) -> None:
        assert self._pool
        self._pool.close()
        if losses > _RESTARTS:
            raise HitoriError("worker processes keep dying, perhaps for lack of memory; try fewer `jobs`")
        self._pool = self._new_pool()
