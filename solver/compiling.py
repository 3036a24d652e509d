"""Compiling can happen at any first use of the kernel. It is reported, and no time limit pays for it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

watchers: list[Callable[[bool], None]] = []  # each is called with True for every function, and with False at the end
is_kept = True  # False once there proves to be no folder for the machine code, so that every run compiles afresh

_excused = 0.0


def clock() -> float:
    """Seconds, but for those spent on loading and compiling."""
    return time.perf_counter() - _excused


@contextmanager
def excused() -> Iterator[None]:
    global _excused
    start = clock()
    try:
        yield
    finally:
        _excused = time.perf_counter() - start
        report(False)


def report(is_busy: bool) -> None:
    for watcher in watchers:
        watcher(is_busy)
