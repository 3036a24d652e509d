"""Make: the recipes in the folder, each with its pack, its pages and its outputs."""

import datetime
import glob
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from starlette.responses import HTMLResponse, Response

from .. import jobs
from ..formats import Entry, listening
from ..solver import HitoriError, InputError, Puzzle
from .downloads import Downloads, attachment
from .folder import FILES, Folder, stamp
from .merging import merged
from .pages import Pages
from .routes import Routes
from .tasks import Progress, Task, Tasks

_STARTS = Path(__file__).with_name("starts")
_ENDINGS = (".toml", ".json", ".json.journal")
_CALENDAR_DAYS = 28
_PLAYER_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


class _Desk:
    """One project, as all tabs share it."""

    def __init__(self, recipe: Path) -> None:
        self.project = jobs.Project(recipe)
        self.saving, self.changing_pack, self.planning = threading.Lock(), threading.Lock(), threading.Lock()
        self.run: Task | None = None
        self.pages: Pages | None = None

    @property
    def stamp(self) -> str:
        return stamp(self.project.recipe_path, self.project.pack_path)

    def follow(self) -> None:
        """Work that is under way does so when it ends."""
        if self.changing_pack.acquire(blocking=False):
            try:
                self.project.follow()
            finally:
                self.changing_pack.release()

    def stop(self) -> None:
        if self.run:
            self.run.stop.set()


class Making:
    def __init__(self, folder: Folder, tasks: Tasks, downloads: Downloads) -> None:
        self._folder, self._tasks, self._downloads = folder, tasks, downloads
        self._desks: dict[str, _Desk] = {}

    def add_to(self, routes: Routes) -> None:
        routes.add("GET projects", self._listed)
        routes.add("POST projects", self._begin)
        routes.add("POST opened", self._open)
        routes.add("GET projects/{name}", self._state)
        routes.add("PUT projects/{name}", self._save)
        routes.add("DELETE projects/{name}", self._remove)
        routes.add("GET projects/{name}/stamp", self._pulse)
        routes.add("POST projects/{name}/run", self._make)
        routes.add("GET projects/{name}/pages", self._pages, cancellable=True)
        routes.add("GET projects/{name}/pages/{version}/{index:int}/{number:int}/{width:int}", self._page)
        routes.add("GET projects/{name}/puzzles", self._puzzles)
        routes.add("GET projects/{name}/puzzles/{number:int}", self._solution, cancellable=True)
        routes.add("GET projects/{name}/puzzles/{number:int}/play", self._play)
        routes.add("POST projects/{name}/puzzles/{id}/swap", self._swap)
        routes.add("GET projects/{name}/recipe", self._recipe)
        routes.add("POST projects/{name}/outputs", self._output)

    def adopt(self, stem: str, pack: Path | list[Entry] | None, recipe: Path | None = None) -> dict[str, str]:
        """A new project, from a recipe, or puzzles in any format, or both."""
        with self._new(stem) as name:
            project = jobs.Project(self._folder.path(f"{name}.toml"))
            if recipe:
                jobs.Project(recipe).table()
                self._folder.save(project.recipe_path, recipe.read_bytes())
            if pack:
                project.adopt(pack)
        return {"name": name}

    @contextmanager
    def _new(self, stem: str) -> Iterator[str]:
        """A free name. If the block fails, nothing is left under it."""
        with self._folder.naming:
            name = self._folder.free_stem(stem, "", *_ENDINGS)
            try:
                yield name
            except BaseException:
                for ending in _ENDINGS:
                    self._folder.path(name + ending).unlink(missing_ok=True)
                raise

    def _desk(self, name: str) -> _Desk:
        if not (recipe := self._folder.path(f"{name}.toml")).is_file():
            raise InputError(f"there is no {recipe.name} in the working folder")
        return self._desks.get(name) or self._desks.setdefault(name, _Desk(recipe))

    def _listed(self) -> list[dict[str, Any]]:
        listed = []
        for path in reversed(self._folder.listed("*.toml")):
            listed.append({"name": path.stem, "saved": path.stat().st_mtime})
            with suppress(HitoriError):
                listed[-1]["title"] = jobs.Project(path).table().get("title")
        return listed

    def _begin(self, start: str) -> dict[str, str]:
        if start not in (path.stem for path in _STARTS.glob("*.toml")):
            raise InputError(f"there is nothing called {start!r} to start from")
        table, today = jobs.Project(_STARTS / f"{start}.toml").table(), datetime.date.today()
        if "start" in table:
            table |= {"start": str(today), "end": str(today + datetime.timedelta(_CALENDAR_DAYS - 1))}
        with self._new(start) as name:
            jobs.Project(self._folder.path(f"{name}.toml")).save(table)
        return {"name": name}

    def _open(self, names: list[Any]) -> dict[str, Any]:
        paths = [self._folder.path(str(name), FILES) for name in names]
        recipes = [path for path in paths if path.suffix.lower() == ".toml"]
        packs = [path for path in paths if path not in recipes]
        if not paths or len(recipes) > 1 or len(packs) > 1:
            raise InputError("open one recipe, or one pack, or a recipe and its pack together")
        stem, pack, recipe = (recipes or packs)[0].stem, next(iter(packs), None), next(iter(recipes), None)
        return self._tasks.start(lambda progress: self.adopt(stem, pack, recipe)).report

    def _state(self, name: str) -> dict[str, Any]:
        desk = self._desk(name)
        desk.follow()
        notes: list[str] = []
        with listening(lambda words, is_warning: notes.append(self._folder.told(words))):
            pulse, table, standing = self._pulse(name), desk.project.table(), desk.project.standing()
        held = {"table": table, "held": len(desk.project.puzzles()), "faults": self._told(standing.faults)}
        return standing._asdict() | pulse | held | {"notes": notes}

    def _told(self, faults: list[Any]) -> list[dict[str, Any]]:
        return [fault._asdict() | {"message": self._folder.told(fault.message)} for fault in faults]

    def _pulse(self, name: str) -> dict[str, Any]:
        desk = self._desk(name)
        return {"stamp": desk.stamp, "run": desk.run and desk.run.report}

    def _save(self, name: str, base: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
        desk = self._desk(name)
        with desk.saving:
            desk.project.save(merged(base, table, desk.project.table()))
        return self._state(name)

    def _remove(self, name: str) -> None:
        desk = self._desk(name)
        desk.stop()
        with desk.changing_pack, desk.saving:
            spares = self._folder.listed(f"{glob.escape(name)}.spare-*.json")
            self._folder.remove(name, *spares, *(self._folder.path(name + ending) for ending in _ENDINGS))
            del self._desks[name]

    def _make(self, name: str) -> dict[str, Any]:
        desk = self._desk(name)

        def work(progress: Progress) -> list[str]:
            with desk.changing_pack:
                return list(desk.project.make(progress))

        with desk.saving:
            desk.stop()
            desk.run = self._tasks.start(work)
            return desk.run.report

    def _pages(self, name: str) -> dict[str, Any]:
        desk = self._desk(name)
        with desk.planning:
            if not desk.pages or desk.pages.faults or desk.pages.stamp != desk.stamp:
                desk.pages = Pages(desk.project, desk.stamp)
            pages = desk.pages
        return {"version": pages.stamp, "printouts": pages.described(), "faults": self._told(pages.faults)}

    def _page(self, name: str, version: str, index: int, number: int, width: int) -> Response:
        pages = self._desk(name).pages
        if not pages or pages.stamp != version:
            return Response(status_code=204)
        return Response(pages.png(index, number, width), media_type="image/png")

    def _puzzles(self, name: str) -> list[dict[str, Any]]:
        keys = ("section", "date", "level", "score", "sets")
        puzzles = self._desk(name).project.puzzles()
        return [{key: getattr(puzzle, key) for key in keys} | {"size": puzzle.grid.size} for puzzle in puzzles]

    def _puzzle(self, name: str, number: int) -> Puzzle:
        puzzles = self._desk(name).project.puzzles()
        if not 0 < number <= len(puzzles):
            raise InputError(f"there is no puzzle number {number}")
        return puzzles[number - 1]

    def _solution(self, name: str, number: int) -> dict[str, Any]:
        grid = self._puzzle(name, number).grid
        return jobs.on_board(grid, next(jobs.explain(grid, jobs=1)).result) | {"id": grid.id}

    def _play(self, name: str, number: int) -> HTMLResponse:
        """The page has a stricter policy of its own, which holds as well."""
        page = jobs.page_of(self._puzzle(name, number), number)
        return HTMLResponse(page, headers={"content-security-policy": f"{_PLAYER_POLICY}; frame-ancestors 'self'"})

    def _swap(self, name: str, id: str) -> dict[str, Any]:
        desk = self._desk(name)

        def work(progress: Progress) -> dict[str, Any]:
            with desk.changing_pack:
                report = desk.project.swap(id, progress)
            return {
                "text": report.swaps[0].text,
                "number": report.swaps[0].number,
                "notes": list(map(self._folder.told, report.notes)),
            }

        return self._tasks.start(work).report

    def _recipe(self, name: str) -> Response:
        return attachment(self._desk(name).project.recipe_path)

    def _output(self, name: str, extension: str, series: str = "") -> dict[str, Any]:
        desk = self._desk(name)
        desk.follow()
        if not desk.project.standing().is_made:
            raise InputError("the puzzles are not made yet, or the recipe has changed since")

        stem = {"date": "{date}", "number": "{number}"}.get(series, name)

        def work(progress: Progress) -> dict[str, Any]:
            return self._downloads.prepare(name, extension, lambda to: desk.project.write(to.with_stem(stem), progress))

        return self._tasks.start(work).report
