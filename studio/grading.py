"""Grade: the files of the stack, a row for each of their puzzles, and what is done with a selection."""

import threading
from pathlib import Path
from typing import Any, NamedTuple

from starlette.responses import Response

from .. import jobs
from ..formats import Entry
from ..publish import csv_file
from ..solver import InputError
from .downloads import Downloads
from .folder import STACKS, Folder, stamp
from .making import Making
from .routes import Routes
from .tasks import Progress, Task, Tasks

_MOST_ROWS = 20_000  # of one file


class _Graded(NamedTuple):
    row: dict[str, Any]
    entry: Entry


def _graded(answer: "jobs.Answer") -> _Graded:
    return _Graded(jobs.grade_row(answer), answer.entry)


class Grading:
    """The files are what is saved. Their grades are kept in memory, and worked out again after a restart."""

    def __init__(self, folder: Folder, tasks: Tasks, downloads: Downloads, making: Making) -> None:
        self._folder, self._tasks, self._downloads, self._making = folder, tasks, downloads, making
        self._known: dict[str, tuple[str, list[_Graded]]] = {}  # by file: its stamp, and its puzzles
        self._run: Task | None = None
        self._grading = threading.Lock()

    def add_to(self, routes: Routes) -> None:
        routes.add("GET stack", self._state)
        routes.add("GET stack/stamp", self._stamp)
        routes.add("POST stack/run", self._grade)
        routes.add("DELETE stack/{name}", self._remove)
        routes.add("GET stack/{name}/{index:int}", self._grid)
        routes.add("GET stack/grades.csv", self._csv)
        routes.add("POST stack/outputs", self._output)
        routes.add("POST stack/project", self._print)

    def _rows(self, path: Path) -> list[_Graded] | None:
        version, rows = self._known.get(path.name, ("", []))
        return rows if version == stamp(path) else None

    def _stamp(self) -> str:
        return stamp(*self._folder.listed("*", STACKS))

    def _state(self) -> dict[str, Any]:
        version = self._stamp()
        files = [(path.name, self._rows(path)) for path in self._folder.listed("*", STACKS)]
        listed = [{"name": name, "rows": rows and [one.row for one in rows]} for name, rows in files]
        return {"files": listed, "stamp": version, "run": self._run and self._run.report}

    def _grade(self) -> dict[str, Any]:
        def work(progress: Progress) -> None:
            with self._grading:
                for path in self._folder.listed("*", STACKS):
                    if self._rows(path) is None:
                        self._known[path.name] = stamp(path), self._grade_file(path, progress)

        self._run = self._tasks.start(work)
        return self._run.report

    def _grade_file(self, path: Path, progress: Progress) -> list[_Graded]:
        found: list[_Graded] = []
        for row, entry in jobs.grade([path], progress=progress, convert=_graded):
            told = {key: self._folder.told(value) if isinstance(value, str) else value for key, value in row.items()}
            if len(found) == _MOST_ROWS:
                note = f"only the first {_MOST_ROWS:,} puzzles of a file are graded here; the command takes more"
                told = dict.fromkeys(row) | {"source": path.name, "verdict": "error", "note": note}
                return [*found, _Graded(told, Entry(path.name, error=note))]
            found.append(_Graded(told, entry))
        return found

    def _remove(self, name: str) -> None:
        self._folder.remove(name, self._folder.path(name, STACKS))
        self._known.pop(name, None)

    def _chosen(self, name: object, index: object) -> _Graded:
        rows = self._rows(self._folder.path(str(name), STACKS)) or []
        if not isinstance(index, int) or not 0 <= index < len(rows):
            raise InputError("the stack has changed; select the rows again")
        return rows[index]

    def _grid(self, name: str, index: int) -> dict[str, Any]:
        grid = self._chosen(name, index).entry.grid
        return {"grid": grid and grid.to_lists()}

    def _csv(self) -> Response:
        rows = [one.row for path in self._folder.listed("*", STACKS) for one in self._rows(path) or ()]
        content = b"".join(csv_file([*(row.keys() for row in rows[:1]), *(row.values() for row in rows)]))
        return Response(content, media_type="text/csv", headers={"content-disposition": "attachment"})

    def _selected(self, rows: list[Any]) -> list[Entry]:
        """`rows` are pairs of a file and a place in it."""
        if not rows or not all(isinstance(row, list) and len(row) == 2 for row in rows):
            raise InputError("select some rows first")
        return [self._chosen(*row).entry for row in rows]

    def _output(self, rows: list[Any], extension: str) -> dict[str, Any]:
        entries = self._selected(rows)

        def work(progress: Progress) -> dict[str, Any]:
            return self._downloads.prepare(
                "selection", extension, lambda to: jobs.export(entries, to, progress=progress)
            )

        return self._tasks.start(work).report

    def _print(self, rows: list[Any]) -> dict[str, Any]:
        entries = self._selected(rows)
        return self._tasks.start(lambda progress: self._making.adopt("selection", entries)).report
