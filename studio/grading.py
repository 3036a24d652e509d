"""Grade: the files of the stack, a row for each of their puzzles, and what is done with a selection."""

import threading
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from starlette.responses import Response

from .. import jobs
from ..formats import Entry, read
from ..publish import csv_file
from ..solver import InputError
from .downloads import Downloads
from .folder import STACKS, Folder, stamp
from .making import Making
from .routes import Routes
from .tasks import Progress, Task, Tasks

_MOST_ROWS = 20_000  # of one file


class _File(NamedTuple):
    entries: list[Entry]
    rows: list[dict[str, Any]]  # of the entries that are graded so far


class Grading:
    """The files are what is saved. Their grades are kept in memory, and worked out again after a restart.

    A file's id changes with its content. So a row, which is that id and a place in the file, is always one puzzle.
    """

    def __init__(self, routes: Routes, folder: Folder, tasks: Tasks, downloads: Downloads, making: Making) -> None:
        self._folder, self._tasks, self._downloads, self._making = folder, tasks, downloads, making
        self._told, self._known, self._grading = routes.told, dict[str, _File](), threading.Lock()
        self._run: Task | None = None
        routes.add("POST stack", self._state)
        routes.add("POST stack/run", self._grade)
        routes.add("DELETE stack/{name}", self._remove)
        routes.add("GET stack/{id}/{index:int}", self._grid)
        routes.add("GET stack/grades.csv", self._csv)
        routes.add("POST stack/outputs", self._output)
        routes.add("POST stack/project", self._print)

    def _paths(self) -> dict[str, Path]:
        return {f"{path.name} {stamp(path)}": path for path in self._folder.listed("*", STACKS)}

    def _state(self, have: dict[str, Any]) -> dict[str, Any]:
        """Of each file's rows, only those after the count that the page says it has."""
        run, files = self._run and self._run.report, []
        for id, path in self._paths().items():
            entries, rows = self._known.get(id, ([], []))
            fresh = rows[have[id] if isinstance(have.get(id), int) else 0 :]
            files.append({"id": id, "name": path.name, "total": len(entries) or None, "rows": fresh})
        return {"files": files, "run": run}

    def _grade(self) -> dict[str, Any]:
        """It takes the place of any run before it, and goes on from there."""

        def work(progress: Progress) -> None:
            with self._grading:
                self._known = {id: self._known.get(id) or _opened(path) for id, path in self._paths().items()}
                files = self._known.values()
                done, total = sum(len(one.rows) for one in files), sum(len(one.entries) for one in files)
                for entries, rows in (one for one in files if len(one.rows) < len(one.entries)):
                    progress(done, total)
                    for row in jobs.grade(entries[len(rows) :], convert=jobs.grade_row):
                        rows.append(
                            row | {key: row[key] and self._told(row[key], "grade") for key in ("source", "note")}
                        )
                        progress(done := done + 1, total)

        self._run = self._tasks.start(work, in_place_of=self._run)
        return self._run.report

    def _remove(self, name: str) -> str:
        removed = self._folder.remove(name, self._folder.path(name, STACKS))
        if self._run and not self._run.stop.is_set():
            self._grade()
        return removed

    def _chosen(self, id: object, index: object) -> Entry:
        entries, _ = self._known.get(str(id), ([], []))
        if not isinstance(index, int) or not 0 <= index < len(entries):
            raise InputError("the stack has changed; select the rows again")
        return entries[index]

    def _grid(self, id: str, index: int) -> dict[str, Any]:
        grid = self._chosen(id, index).grid
        return {"grid": grid and grid.to_lists()}

    def _csv(self) -> Response:
        rows = [row for file in self._state({})["files"] for row in file["rows"]]
        content = b"".join(csv_file([*(row.keys() for row in rows[:1]), *(row.values() for row in rows)]))
        return Response(content, media_type="text/csv", headers={"content-disposition": "attachment"})

    def _selected(self, rows: list[Any]) -> list[Entry]:
        if not rows or not all(isinstance(row, list) and len(row) == 2 for row in rows):
            raise InputError("select some rows first")
        return [self._chosen(*row) for row in rows]

    def _output(self, rows: list[Any], extension: str) -> dict[str, Any]:
        entries = self._selected(rows)
        return self._downloads.start("selection", extension, lambda to, tell: jobs.export(entries, to, progress=tell))

    def _print(self, rows: list[Any]) -> dict[str, Any]:
        return self._making.adopt("selection", self._selected(rows))


def _opened(path: Path) -> _File:
    entries: list[Entry] = []
    try:
        entries.extend(islice(read(path), _MOST_ROWS + 1))
    except InputError as error:
        entries.append(Entry(path.name, error=str(error)))
    if entries[_MOST_ROWS:]:
        entries[_MOST_ROWS:] = [Entry(path.name, error=f"only the first {_MOST_ROWS:,} puzzles of a file are graded")]
    return _File(entries or [Entry(path.name, error="it holds no puzzle")], [])
