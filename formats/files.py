"""Writing files so that a reader finds either the old content or all of the new."""

import glob
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..solver import InputError

PathLike = str | os.PathLike[str]
Paths = PathLike | Sequence[PathLike]

_NAME_PART = 60  # so that the temporary name is legal wherever the real one is


def as_paths(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


@contextmanager
def file_errors(path: PathLike, action: str) -> Iterator[None]:
    """Turn the system's refusal into our own error. A closed pipe is left to the caller."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot {action} {path}: {error.strerror or error}") from None


@contextmanager
def replacing(path: Path, *, sync: bool = True) -> Iterator[BinaryIO]:
    """A temporary file that takes the name `path` once the block has ended well."""
    target = Path(os.path.realpath(path))
    temporary = _temporary(target)
    try:
        with file_errors(path, "write"):
            with temporary.open("wb") as file:
                yield file
                file.flush()
                if sync:
                    os.fsync(file.fileno())
            temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def check_writable(path: Path) -> None:
    with file_errors(path, "write"):
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not a plain file'}")
        probe = _temporary(Path(os.path.realpath(path)))
        probe.touch()
        probe.unlink()


def remove_leftovers(path: Path) -> None:
    """Delete the temporary files that a killed process left on its way to `path`."""
    for leftover in path.parent.glob(f".{glob.escape(path.name[:_NAME_PART])}.*.part"):
        leftover.unlink(missing_ok=True)


def _temporary(path: Path) -> Path:
    return path.with_name(f".{path.name[:_NAME_PART]}.{os.getpid()}.part")
