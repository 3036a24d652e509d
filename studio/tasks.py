"""Long work. It outlives the request that began it, so that any tab can watch it or cancel it."""

import secrets
import threading
from collections.abc import Callable
from contextvars import copy_context
from typing import Any

from .. import jobs
from ..solver import HitoriError, InputError

Progress = Callable[[int, int | None], None]
Work = Callable[[Progress], Any]

_PATIENCE = 0.25  # seconds that a report waits for the end
_REMEMBERED = 100  # tasks that have ended


class Task:
    def __init__(self, work: Work) -> None:
        self.id, self.stop, self.ended = secrets.token_hex(8), threading.Event(), threading.Event()
        self.report: dict[str, Any] = {"id": self.id, "state": "running", "done": 0, "total": None}
        threading.Thread(target=copy_context().run, args=(self._run, work), daemon=True).start()

    def _run(self, work: Work) -> None:
        ending: dict[str, Any] = {"state": "failed", "error": "this failed, through a bug in the studio"}
        try:
            with jobs.cancelled_by(self.stop):
                ending = {"state": "done", "result": work(self._advance)}
        except jobs.Cancelled:
            ending = {"state": "cancelled"}
        except (HitoriError, OSError) as error:
            ending["error"] = error
        finally:
            self.report = self.report | ending
            self.ended.set()

    def _advance(self, done: int, total: int | None) -> None:
        self.report = self.report | {"done": done, "total": total}


class Tasks:
    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}

    def start(self, work: Work, in_place_of: Task | None = None) -> Task:
        if in_place_of:
            in_place_of.stop.set()
        for old in [task for task in list(self._tasks.values()) if task.ended.is_set()][:-_REMEMBERED]:
            self._tasks.pop(old.id, None)
        task = Task(work)
        self._tasks[task.id] = task
        return task

    def report(self, id: str) -> dict[str, Any]:
        task = self._find(id)
        task.ended.wait(_PATIENCE)
        return task.report

    def cancel(self, id: str) -> None:
        self._find(id).stop.set()

    def cancel_all(self) -> None:
        """And give each the time to close its journal and let its workers go."""
        for task in list(self._tasks.values()):
            task.stop.set()
            task.ended.wait(5)

    def _find(self, id: str) -> Task:
        if id not in self._tasks:
            raise InputError("that work has ended")
        return self._tasks[id]
