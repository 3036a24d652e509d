"""Writing files so that a reader finds either the old content or all of the new."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from ...model.paths import PathLike, file_errors, patiently
from ...solver import InputError

Paths = PathLike | Sequence[PathLike]
Claim = Callable[[Path, str], object]  # told a path and the `digest` of the file that is about to take it

_NAME_PART = 60  # so that the temporary name is legal wherever the real one is


def as_paths(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


class NameTaken(InputError):
    """There is a file of that name, and it may not be replaced."""


def publish(
    path: Path,
    chunks: Iterable[bytes],
    *,
    replace: bool,
    sync: bool,
    claim: Claim | None = None,
    unless_same: bool = False,
) -> bool:
    """Write a temporary file, and give it the name `path` once it is whole. A replaced file's mode is kept.

    False if `unless_same` left a file alone that has these bytes already.
    """
    target = Path(os.path.realpath(path))
    temporary = _temporary(target)
    try:
        with file_errors(path, "write"):
            with temporary.open("xb") as file:
                if replace and sys.platform != "win32":  # where the only mode, read-only, would bar deleting it
                    with suppress(OSError):  # there may be no such file, or no modes on this disk
                        shutil.copymode(target, temporary)
                file.writelines(chunks)
                file.flush()
                if sync:
                    os.fsync(file.fileno())
            if unless_same and target.exists() and digest(target) == digest(temporary):
                return False
            if claim:
                claim(path, digest(temporary))
            if replace:
                patiently(lambda: temporary.replace(target))
            elif not _take_name(temporary, target):
                raise NameTaken(f"{path} exists")
    finally:
        with suppress(OSError):
            temporary.unlink()
    return True


def _take_name(temporary: Path, target: Path) -> bool:
    """Unless it is in use. Of two writers that try at once, the system lets exactly one have it."""
    try:
        try:
            os.link(temporary, target)
        except OSError:  # a disk with no hard links, such as a memory stick: reserve the name with an empty file
            target.touch(exist_ok=False)
            patiently(lambda: temporary.replace(target))
    except FileExistsError:
        return False
    return True


def digest(path: Path) -> str:
    with file_errors(path, "read"), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_writable(path: Path) -> None:
    with file_errors(path, "write"):
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not a plain file'}")
        probe = _temporary(Path(os.path.realpath(path)))
        probe.touch()
        probe.unlink()


def check_closed(path: Path) -> None:
    """Windows does not replace a file that a program holds open. Then it does not rename it to its own name either."""
    if sys.platform == "win32":
        with file_errors(path, "write"):
            patiently(lambda: path.rename(path))


def remove_leftovers(paths: Iterable[Path]) -> None:
    """Delete the temporary files that a killed process left on its way to these paths."""
    wanted = {(path.parent, "." + path.name[:_NAME_PART]) for path in paths}
    for folder in {folder for folder, _ in wanted}:
        for leftover in folder.glob(".*.*.part"):
            if (folder, leftover.name.rsplit(".", 2)[0]) in wanted:
                leftover.unlink(missing_ok=True)


def _temporary(path: Path) -> Path:
    return path.with_name(f".{path.name[:_NAME_PART]}.{os.urandom(6).hex()}.part")
