"""A pool of local worker processes that never outlive their parent.

They are spawned on every system, because forking is unsafe beside the threads of a notebook or of CP-SAT.
"""

import multiprocessing
import os
import signal
import sys
import threading
import types
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any

from .workers import WorkerLost

_WINDOWS_MAX_WORKERS = 61


class ProcessPool:
    def __init__(self, size: int) -> None:
        self.size = min(size, _WINDOWS_MAX_WORKERS) if sys.platform == "win32" else size
        context = multiprocessing.get_context("spawn")
        self._lifeline, self._parent_end = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(self.size, context, _start_worker, (self._lifeline,))
        self._workers: set[Any] = set()
        self._closed = False

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        with _quiet_spawning():
            others = set(multiprocessing.active_children())
            try:
                return self._executor.submit(function, *arguments)
            except BrokenProcessPool:
                raise WorkerLost from None
            finally:
                self._workers |= set(multiprocessing.active_children()) - others

    def result(self, future: Future[Any]) -> Any:
        # The executor misses a death that happens halfway through sending a result.
        while not wait([future], timeout=0.5).done:
            if not all(worker.is_alive() for worker in self._workers):
                raise WorkerLost
        try:
            return future.result()
        except BrokenProcessPool:
            raise WorkerLost from None

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        for worker in self._workers:
            worker.kill()
        # With the last writer gone, the executor stops waiting for the rest of a half-sent result.
        with suppress(AttributeError, OSError):
            getattr(self._executor, "_result_queue")._writer.close()  # noqa: B009
        self._executor.shutdown()
        self._parent_end.close()
        self._lifeline.close()


@contextmanager
def _quiet_spawning() -> Iterator[None]:
    """New workers neither run the caller's script again, so it needs no main guard, nor see Ctrl-C."""
    main, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT}) if sys.platform != "win32" else None
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if mask is not None:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()  # nothing is ever sent; the pipe closes when the parent dies, however it does
    os._exit(1)
