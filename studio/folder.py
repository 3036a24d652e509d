"""The working folder. Every name in a request becomes a path here, and nowhere else."""

import os
import re
import threading
from functools import partial
from itertools import count
from pathlib import Path

from ..jobs import patiently
from ..solver import InputError

FILES, STACKS, DRAFTS, REMOVED = "files", "stacks", "drafts", "removed"  # its shelves; recipes and packs are at the top

_NAME = re.compile(
    r'(?!\.|(con|prn|aux|nul|com\d|lpt\d)(\.|$))[^\x00-\x1f\x7f\ud800-\udfff/\\:*?"<>|{}]+(?<![. ])', re.I
)
_LONGEST_NAME = 200  # bytes


class Folder:
    def __init__(self, root: str | os.PathLike[str]) -> None:
        try:
            Path(root).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot use the folder {root}: {error.strerror}") from None
        self.root = Path(os.path.realpath(root))
        self.naming = threading.RLock()  # held from choosing a free name until it is taken

    def path(self, name: str, shelf: str = "") -> Path:
        if not _is_name(name):
            raise InputError(f"{name[:60]!r} cannot be the name of a file here; rename it")
        if not self._is_inside(path := self.root / shelf / name):
            raise InputError(f"{name!r} is a link that leads outside the working folder")
        return path

    def listed(self, pattern: str, shelf: str = "") -> list[Path]:
        """The oldest first."""
        found = (path for path in (self.root / shelf).glob(pattern) if _is_name(path.name) and self._is_inside(path))
        return sorted(filter(Path.is_file, found), key=lambda path: (path.stat().st_mtime_ns, path.name))

    def free_stem(self, stem: str, shelf: str, *suffixes: str) -> str:
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(one for one in stems if not any(self.path(one + end, shelf).exists() for end in suffixes))

    def save(self, path: Path, content: bytes) -> None:
        """A reader finds the old content, or all of the new."""
        path.parent.mkdir(exist_ok=True)
        temporary = path.with_name(f".{os.urandom(6).hex()}.part")
        try:
            with temporary.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            patiently(lambda: temporary.replace(path))
        finally:
            temporary.unlink(missing_ok=True)

    def upload(self, shelf: str, name: str, content: bytes) -> dict[str, str]:
        """It never replaces another file."""
        if shelf not in (FILES, STACKS):
            raise InputError("nothing can be uploaded there")
        with self.naming:
            path = self.path(name, shelf)
            if not (path.is_file() and path.read_bytes() == content):
                path = self.path(self.free_stem(path.stem, shelf, path.suffix) + path.suffix, shelf)
                self.save(path, content)
        return {"name": path.name, "path": f"{shelf}/{path.name}"}

    def remove(self, name: str, *paths: Path) -> str:
        """They are only moved, into a folder whose name is returned."""
        with self.naming:
            target = self.path(self.free_stem(name, REMOVED, ""), REMOVED)
            self._move({path: target / path.relative_to(self.root) for path in paths if path.exists()})
        return target.name

    def restore(self, name: str) -> None:
        with self.naming:
            source = self.path(name, REMOVED)
            self._move({path: self.root / path.relative_to(source) for path in source.rglob("*") if path.is_file()})

    def _move(self, targets: dict[Path, Path]) -> None:
        for taken in (path for path in targets.values() if path.exists() or not self._is_inside(path)):
            raise InputError(f"there is another {taken.name} now; remove that first")
        for path, target in targets.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            patiently(partial(path.rename, target))

    def _is_inside(self, path: Path) -> bool:
        return all(Path(os.path.realpath(one)).is_relative_to(self.root) for one in (path, path.parent))


def stamp(*paths: Path) -> str:
    """It changes whenever one of the files does."""
    states = (path.stat() for path in paths if path.exists())
    return "-".join(f"{state.st_ino:x}.{state.st_mtime_ns:x}.{state.st_size:x}" for state in states)


def _is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and len(name.encode()) <= _LONGEST_NAME
