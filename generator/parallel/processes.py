"""A pool of local worker processes that never outlive their parent.

Each is a fresh Python with its own pair of pipes, minded by one thread. The executors of the standard library and of
loky share one pipe for results, and wait for ever if a worker dies halfway through sending one. The first also runs
the caller's script again in each worker, and forking is unsafe beside the threads of a notebook or of CP-SAT.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import traceback
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import LifoQueue, SimpleQueue
from typing import IO, Any, cast

from ...solver import HitoriError
from ...solver.cancelling import checkpoint
from .pool import Function, Timed, WorkerLost, run_chunk

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_READY = b"hitori worker ready\n"  # ends whatever a start-up script has printed


class ProcessPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size)
        self._workers = [_Worker() for _ in range(size)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, function: Function, items: list[Any]) -> Future[Timed]:
        return self._threads.submit(self._run, function, items)

    def _run(self, function: Function, items: list[Any]) -> Timed:
        worker = self._idle.get()
        try:
            return worker.run(function, items)
        finally:
            self._idle.put(worker)

    def result(self, future: Future[Timed]) -> Timed:
        checkpoint()
        while wait([future], timeout=0.2).not_done:  # on Windows, an endless wait ignores Ctrl-C
            checkpoint()
        return future.result()

    def close(self) -> None:
        for worker in self._workers:
            worker.dismiss()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.reap()


class _Worker:
    """The parent's side of a process. It starts on demand, and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._function: Function | None = None  # the one that the process holds
        self._dismissed = False
        self._starting = threading.Lock()

    def run(self, function: Function, items: list[Any]) -> Timed:
        task = pickle.dumps((None if function is self._function else function, items))
        try:
            process = self._process or self._start()
            assert process.stdin and process.stdout
            process.stdin.write(task)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.reap()
            raise WorkerLost from None
        self._function = function
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        """In a process group of its own, so that Ctrl-C reaches only the parent."""
        flags, group = (subprocess.CREATE_NEW_PROCESS_GROUP, None) if sys.platform == "win32" else (0, 0)
        command = [sys.executable, "-c", _START, *map(str, sys.path)]
        with self._starting:
            if self._dismissed:
                raise WorkerLost
            process = self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=flags, process_group=group
            )
        while (line := cast(IO[bytes], process.stdout).readline()) and not line.endswith(_READY):
            pass
        return process

    def dismiss(self) -> None:
        with self._starting:
            self._dismissed = True
            if process := self._process:
                process.kill()

    def reap(self) -> None:
        process, self._process, self._function = self._process, None, None
        if process:
            with suppress(OSError), process:  # leaving it closes the pipes, and waits
                process.kill()


def serve() -> None:
    """A worker's life: tasks come on what was the standard input, and replies leave on what was the standard output.

    On Windows, a thread that waits on the standard input itself blocks each library that touches it as it loads.
    """
    tasks: SimpleQueue[tuple[Function | None, list[Any]]] = SimpleQueue()
    threading.Thread(target=_receive, args=(_taken_over(0, "rb"), tasks), daemon=True).start()
    held: Any = None
    gc.set_threshold(100_000)  # allocations; at the default of 700, imports and compiling take a fifth longer
    with suppress(BrokenPipeError), _taken_over(1, "wb") as replies:
        replies.write(_READY)
        while True:
            replies.flush()
            function, items = tasks.get()
            held = function or held
            replies.write(_reply(held, items))
    os._exit(1)


def _taken_over(descriptor: int, mode: str) -> IO[bytes]:
    """A duplicate of a standard stream, which is left on the null device."""
    duplicate = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return duplicate


def _reply(function: Function, items: list[Any]) -> bytes:
    try:
        return pickle.dumps(run_chunk(function, items))
    except Exception as error:
        if not isinstance(error, HitoriError):
            error.add_note("In a worker:\n" + traceback.format_exc())
        return pickle.dumps(error)


def _receive(pipe: IO[bytes], tasks: SimpleQueue[Any]) -> None:
    """The pipe closes when the parent dies, however it does. That ends the worker, even halfway through a task."""
    try:
        while True:
            tasks.put(pickle.load(pipe))
    except (EOFError, pickle.UnpicklingError):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)
