"""Outputs on their way to the browser. Each is written to an empty temporary folder; several files become a zip."""

import re
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

from starlette.responses import FileResponse

from ..jobs import Written
from ..publish import EXTENSIONS
from ..solver import InputError

_KEPT = 20  # files
_FEW = 3  # files that are offered one by one


class Downloads:
    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="hitori-studio-", ignore_cleanup_errors=True)
        self._ready: dict[str, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._scratch.cleanup()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch.name))

    def prepare(self, stem: str, extension: str, write: Callable[[Path], Iterable[Written]]) -> dict[str, Any]:
        """The `files` to fetch, and the writer's `notes`."""
        if extension not in EXTENSIONS:
            raise InputError(f"there is no output of the kind {extension!r}")
        folder = self.new_folder()
        written = list(write(folder / f"{stem}.{extension}"))
        paths = [path for one in written for path in one.paths]
        if len(paths) > _FEW:
            paths = [Path(shutil.make_archive(str(self.new_folder() / f"{stem}-{extension}"), "zip", folder))]
            shutil.rmtree(folder)
        return {"files": list(map(self._offer, paths)), "notes": [note for one in written for note in one.notes]}

    def told(self, message: str) -> str:
        """Without the temporary folders."""
        return re.sub(re.escape(self._scratch.name) + r"[/\\]\w+[/\\]", "", message)

    def fetch(self, id: str) -> FileResponse:
        if id not in self._ready:
            raise InputError("that download has expired; ask for it again")
        return attachment(self._ready[id])

    def _offer(self, path: Path) -> dict[str, Any]:
        for old in list(self._ready)[:-_KEPT]:
            self._ready.pop(old).unlink(missing_ok=True)
        self._ready[id := secrets.token_hex(8)] = path
        return {"name": path.name, "address": f"api/downloads/{id}", "bytes": path.stat().st_size}


def attachment(path: Path) -> FileResponse:
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")
