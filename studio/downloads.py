"""Outputs on their way to the browser. Each is written to an empty temporary folder; several files become a zip."""

import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from starlette.responses import FileResponse

from ..jobs import Written
from ..publish import EXTENSIONS
from ..solver import InputError
from .messages import Note
from .tasks import Progress, Tasks

_KEPT = 20  # files
_FEW = 3  # files that are offered one by one


class Downloads:
    def __init__(self, scratch: Path, tasks: Tasks) -> None:
        self._scratch, self._tasks, self._ready = scratch, tasks, dict[str, Path]()

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def start(self, stem: str, extension: str, write: Callable[[Path, Progress], Iterable[Written]]) -> dict[str, Any]:
        """A task that ends with the `files` to fetch, and the writer's `notes`."""

        def work(progress: Progress) -> dict[str, Any]:
            if extension not in EXTENSIONS:
                raise InputError(f"there is no output of the kind {extension!r}")
            folder = self._new_folder()
            written = list(write(folder / f"{stem}.{extension}", progress))
            paths = [path for one in written for path in one.paths]
            if len(paths) > _FEW:
                paths = [Path(shutil.make_archive(str(self._new_folder() / f"{stem}-{extension}"), "zip", folder))]
                shutil.rmtree(folder)
            return {"files": list(map(self._offer, paths)), "notes": [Note(n) for one in written for n in one.notes]}

        return self._tasks.start(work).report

    def fetch(self, id: str) -> FileResponse:
        if id not in self._ready:
            raise InputError("that download has expired; ask for it again")
        return FileResponse(self._ready[id], filename=self._ready[id].name, media_type="application/octet-stream")

    def _offer(self, path: Path) -> dict[str, Any]:
        for old in list(self._ready)[:-_KEPT]:
            self._ready.pop(old).unlink(missing_ok=True)
        self._ready[id := secrets.token_hex(8)] = path
        return {"name": path.name, "address": f"api/downloads/{id}", "bytes": path.stat().st_size}
