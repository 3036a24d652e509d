"""Set: drafts, and the questions that their editor asks."""

import json
import threading
from pathlib import Path
from typing import Any

from .. import jobs
from ..formats import Entry, PrintOptions, parse, to_game_id, to_link
from ..generator import Recipe, Section, fill
from ..solver import Grid, HitoriError, InputError
from .downloads import Downloads
from .folder import DRAFTS, Folder, stamp
from .making import Making
from .messages import Note
from .routes import Routes
from .tasks import Progress, Tasks

Rows = list[Any]

_REPAIR_SECONDS = 10  # then the best so far is offered
_SUGGESTIONS = 8  # of which the page offers the best few
_NOT_FOUND = "no {} puzzle was found that keeps all that is yours. Choose another `level`, or leave more cells free"


class Setting:
    """A draft is a JSON file whose `grid` any command reads. Its other keys are the editor's."""

    def __init__(self, routes: Routes, folder: Folder, tasks: Tasks, downloads: Downloads, making: Making) -> None:
        self._folder, self._tasks, self._downloads, self._making = folder, tasks, downloads, making
        self._saving = threading.Lock()
        routes.add("GET drafts", lambda: [path.stem for path in reversed(self._folder.listed("*.json", DRAFTS))])
        routes.add("GET drafts/{name}", self._load)
        routes.add("PUT drafts/{name}", self._save)
        routes.add("DELETE drafts/{name}", self._remove)
        routes.add("POST grid/outputs", self._output)
        routes.add("POST grid/project", self._print)
        routes.add("POST grid/read", _read, cancellable=True)
        routes.add("POST grid/examine", _examine, cancellable=True)
        routes.add("POST grid/repair", _repair, cancellable=True)
        routes.add("POST grid/fill", self._fill)
        routes.add("POST grid/suggest", self._suggest)

    def _path(self, name: str) -> Path:
        return self._folder.path(f"{name}.json", DRAFTS)

    def _remove(self, name: str) -> str:
        return self._folder.remove(name, self._path(name))

    def _load(self, name: str) -> dict[str, Any]:
        with self._saving:
            version, content = stamp(self._path(name)), self._path(name).read_bytes()
        try:
            draft = json.loads(content)
            return {"version": version, "draft": draft | {"grid": Grid(draft["grid"]).to_lists()}}
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{name}.json is damaged: it holds no grid") from None

    def _save(self, name: str, version: str, draft: dict[str, Any]) -> dict[str, str]:
        """If another tab has saved it since `version`, this one goes on under a new name."""
        draft = draft | {"grid": Grid(draft.get("grid", ())).to_lists()}
        with self._saving:
            if stamp(self._path(name)) != version:
                name = self._folder.free_stem("draft", DRAFTS, ".json")
            self._folder.save(self._path(name), json.dumps(draft).encode() + b"\n")
            return {"name": name, "version": stamp(self._path(name))}

    def _output(self, name: str, grid: Rows, extension: str, is_draft: bool) -> dict[str, Any]:
        source, options = [Entry(name, Grid(grid))], PrintOptions(draft=is_draft)
        return self._downloads.start(self._path(name).stem, extension, lambda to, _: jobs.export(source, to, options))

    def _print(self, name: str, grid: Rows) -> dict[str, Any]:
        return self._making.adopt(name, [Entry(name, Grid(grid))])

    def _suggest(self, wish: dict[str, Any], cursor: int) -> dict[str, Any]:
        return self._tasks.start(lambda _: list(jobs.suggest(_section(wish), cursor))[:_SUGGESTIONS]).report

    def _fill(self, wish: dict[str, Any]) -> dict[str, Any]:
        def work(progress: Progress) -> dict[str, Any]:
            filling = fill(Recipe([_section(wish)]))
            for puzzle in list(filling.puzzles()):
                return {"grid": puzzle.grid.to_lists(), "warnings": list(map(Note, filling.warnings))}
            raise InputError(_NOT_FOUND.format(wish.get("level")))

        return self._tasks.start(work).report


def _section(wish: dict[str, Any]) -> Section:
    grid, shading = Grid(wish.get("given", ())), list(map(str, wish.get("shading", ())))
    given = grid if any(grid[cell] is not None for cell in grid.cells()) else None
    shading = shading if "".join(shading).strip("?") else None
    return Section(grid.size, wish.get("level"), given=given, shading=shading, symmetry=wish.get("symmetry") or None)


def _read(text: str) -> dict[str, Any]:
    first, *others = parse(text)
    return {"grid": first.to_lists(), "others": len(others)}


def _examine(grid: Rows, with_steps: bool) -> dict[str, Any]:
    own, links = Grid(grid), dict[str, Any]()
    for name, written in (("id", to_game_id), ("link", to_link)):
        try:
            links[name] = written(own)
        except HitoriError as error:
            links[f"no_{name}"] = error
    (answer,) = (jobs.explain if with_steps else jobs.grade)(own, jobs=1)
    return jobs.on_board(own, answer.result) | {"links": links}


def _repair(grid: Rows, keep: Rows) -> dict[str, Any]:
    own = Grid(grid)
    cells = [cell for index, cell in enumerate(own.cells()) if index in keep]
    (answer,) = jobs.repair(own, keep=cells, jobs=1, time_limit=_REPAIR_SECONDS)
    if not answer.ok:
        return {"text": Note(answer.cause), "changes": []}
    changes = [[row * own.columns + column, old, new] for (row, column), old, new in answer.result.changes]
    return {"text": Note(answer.text), "changes": changes}
