"""Make: the recipes in the folder, each with its pack, its pages and its outputs."""

import glob
import io
import os
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from starlette.responses import HTMLResponse, Response

from .. import jobs
from ..formats import Entry, listening
from ..solver import HitoriError, InputError, Puzzle
from .downloads import Downloads
from .folder import FILES, Folder, stamp
from .messages import Note
from .pages import Pages
from .routes import Routes
from .tasks import Progress, Task, Tasks

_STARTS = Path(__file__).with_name("starts")
_ENDINGS = (".toml", ".json", ".json.journal")
_AT_FIRST, _IN_EACH_ROUND = 0.1, 2  # seconds for the walkthroughs of a preview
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


class Making:
    def __init__(self, routes: Routes, folder: Folder, tasks: Tasks, downloads: Downloads) -> None:
        self._folder, self._tasks, self._downloads = folder, tasks, downloads
        self._desks: dict[str, _Desk] = {}
        routes.add("GET projects", self._listed)
        routes.add("GET starts/{name}", _start)
        routes.add("POST projects", self._begin)
        routes.add("POST opened", self._open)
        routes.add("POST packs/{name}", self._take_up)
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
        routes.add("POST projects/{name}/excludes", self._excludes)
        routes.add("GET projects/{name}/recipe", self._recipe)
        routes.add("POST projects/{name}/outputs", self._output)

    def adopt(self, stem: str, pack: Path | list[Entry] | None, recipe: Path | None = None) -> dict[str, Any]:
        """A task that makes a new project, from a recipe, or puzzles in any format, or both."""

        def work(progress: Progress) -> dict[str, str]:
            with self._new(stem) as name:
                project = jobs.Project(self._folder.path(f"{name}.toml"))
                if recipe:
                    jobs.Project(recipe).table()
                    self._folder.save(project.recipe_path, recipe.read_bytes())
                if pack:
                    project.adopt(pack)
            return {"name": name}

        return self._tasks.start(work).report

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
        for path in reversed(self._folder.listed("*")):
            listed.append({"name": path.stem, "file": path.name, "saved": path.stat().st_mtime})
            with suppress(HitoriError):
                listed[-1]["table"] = jobs.Project(path).table() if path.suffix == ".toml" else None
        return listed

    def _begin(self, name: str, table: dict[str, Any]) -> dict[str, str]:
        with self._new(name) as free:
            jobs.Project(self._folder.path(f"{free}.toml")).save(table)
        return {"name": free}

    def _take_up(self, name: str) -> dict[str, Any]:
        """A pack in the folder gets a recipe beside it. Spare puzzles belong to another, so they are copied."""
        path = self._folder.path(name)
        if ".spare-" in name or path.suffix != ".json":
            return self.adopt(path.stem.replace(".spare-", "-spare-"), path)
        project = jobs.Project(path.with_suffix(".toml"))
        return self._tasks.start(lambda progress: project.adopt(path) or {"name": path.stem}).report

    def _open(self, names: list[Any]) -> dict[str, Any]:
        paths = [self._folder.path(str(name), FILES) for name in names]
        recipes = [path for path in paths if path.suffix.lower() == ".toml"]
        packs = [path for path in paths if path not in recipes]
        if not paths or len(recipes) > 1 or len(packs) > 1:
            raise InputError("open one recipe, or one pack, or a recipe and its pack together")
        return self.adopt((recipes or packs)[0].stem, next(iter(packs), None), next(iter(recipes), None))

    def _state(self, name: str) -> dict[str, Any]:
        desk, notes = self._desk(name), list[Note]()
        desk.follow()
        with listening(lambda words, is_warning: notes.append(Note(words))):
            pulse, table, standing = self._pulse(name), desk.project.table(), desk.project.standing()
        held = {"table": table, "held": len(desk.project.puzzles()), "faults": _told(standing.faults)}
        return standing._asdict() | pulse | held | {"notes": notes}

    def _pulse(self, name: str) -> dict[str, Any]:
        desk = self._desk(name)
        return {"stamp": desk.stamp, "run": desk.run and desk.run.report}

    def _save(self, name: str, base: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
        """Nothing is saved if another tab has changed the recipe since `base`. This tab then joins the two."""
        desk = self._desk(name)
        with desk.saving:
            if is_saved := table != base and base == desk.project.table():
                desk.project.save(table)
        return self._state(name) | {"is_saved": is_saved}

    def _remove(self, name: str) -> str:
        desk = self._desk(name)
        if desk.run:
            desk.run.stop.set()
        with desk.changing_pack, desk.saving:
            del self._desks[name]
            spares = self._folder.listed(f"{glob.escape(name)}.spare-*.json")
            return self._folder.remove(name, *spares, *(self._folder.path(name + ending) for ending in _ENDINGS))

    def _make(self, name: str) -> dict[str, Any]:
        desk = self._desk(name)

        def work(progress: Progress) -> list[Note]:
            with desk.changing_pack:
                return list(map(Note, desk.project.make(progress)))

        with desk.saving:
            desk.run = self._tasks.start(work, in_place_of=desk.run)
            return desk.run.report

    def _pages(self, name: str) -> dict[str, Any]:
        """Until they are whole, each request lays out more of them."""
        desk = self._desk(name)
        with desk.planning:
            pages = desk.pages if desk.pages and desk.pages.stamp == desk.stamp else None
            if not (pages and pages.is_whole):
                pages = desk.pages = Pages(desk.project, desk.stamp, _IN_EACH_ROUND if pages else _AT_FIRST)
        described = {"printouts": pages.described(), "faults": _told(pages.faults), "isWhole": pages.is_whole}
        return {"version": pages.stamp} | described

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
        grid = (puzzle := self._puzzle(name, number)).grid
        return jobs.on_board(grid, next(jobs.explain(grid, jobs=1)).result) | {"id": grid.id, "motif": puzzle.motif}

    def _play(self, name: str, number: int) -> HTMLResponse:
        """The page has a stricter policy of its own, which holds as well."""
        page = jobs.page_of(self._puzzle(name, number), number)
        return HTMLResponse(page, headers={"content-security-policy": f"{_PLAYER_POLICY}; frame-ancestors 'self'"})

    def _swap(self, name: str, id: str) -> dict[str, Any]:
        desk = self._desk(name)

        def work(progress: Progress) -> dict[str, Any]:
            with desk.changing_pack:
                report = desk.project.swap(id, progress)
            return {"number": report.swaps[0].number, "notes": list(map(Note, [report.swaps[0].text, *report.notes]))}

        return self._tasks.start(work).report

    def _excludes(self, name: str, paths: list[Any]) -> bool:
        return self._desk(name).project.excludes([self._folder.path(Path(str(one)).name, FILES) for one in paths])

    def _recipe(self, name: str) -> Response:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in self._desk(name).project.files():
                archive.write(path, os.path.relpath(path, self._folder.root))
        return Response(content.getvalue(), media_type="application/zip")

    def _output(self, name: str, extension: str, series: str = "") -> dict[str, Any]:
        desk = self._desk(name)
        desk.follow()
        if not desk.project.standing().is_made:
            raise InputError("the puzzles are not made yet, or the recipe has changed since")
        stem = {"date": "{date}", "number": "{number}"}.get(series, name)
        return self._downloads.start(name, extension, lambda to, tell: desk.project.write(to.with_stem(stem), tell))


def _start(name: str) -> dict[str, Any]:
    if name not in (path.stem for path in _STARTS.glob("*.toml")):
        raise InputError(f"there is nothing called {name!r} to start from")
    return jobs.Project(_STARTS / f"{name}.toml").table()


def _told(faults: list[Any]) -> list[dict[str, Any]]:
    return [fault._asdict() | {"message": Note(fault.message)} for fault in faults]
