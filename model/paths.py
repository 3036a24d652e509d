"""Paths, and the system's refusals as our own errors."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from ..solver import InputError
from ..solver.errors import quoted

PathLike = str | os.PathLike[str]
T = TypeVar("T")

_PATIENCE = 3  # seconds
_bounds: ContextVar[tuple[Path, set[Path]] | None] = ContextVar("bounds", default=None)


@contextmanager
def file_errors(path: PathLike, action: str) -> Iterator[None]:
    """Turn the system's refusal into our own error. A closed pipe is left to the caller."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and isinstance(error, PermissionError) and os.path.isfile(path):
            cause = "it is open in another program, or protected; close it there, and try again"
            raise InputError(f"cannot {action} {path}: {cause}") from None
        has_escapes = not set(str(path)).isdisjoint("\b\f\n\r\t")  # as a recipe makes of "lists\new.txt"
        advice = "; in a recipe, a backslash needs single quotes, or / in its place" * has_escapes
        raise InputError(f"cannot {action} {path}: {error.strerror or error}{advice}") from None


def patiently(action: Callable[[], T]) -> T:
    """Windows does not replace, move or delete a file that is open, nor open one that is being replaced.

    Another thread or a virus scanner soon lets go of it, so the action is tried again for a few seconds.
    """
    end = time.monotonic() + _PATIENCE
    while sys.platform == "win32" and time.monotonic() < end:
        with suppress(PermissionError):
            return action()
        time.sleep(0.002)
    return action()


@contextmanager
def confined_to(folder: Path) -> Iterator[set[Path]]:
    """In this block, a path that a recipe or a theme names must lead into `folder`. It gives all that are named."""
    token = _bounds.set((Path(os.path.realpath(folder)), named := set()))
    try:
        yield named
    finally:
        _bounds.reset(token)


def is_confined() -> bool:
    return _bounds.get() is not None


def named_path(folder: Path, name: str) -> Path:
    """Where a name in one of the files of `folder` leads. Links are followed, to see that it stays in bounds."""
    path, (bounds, named) = folder / name, _bounds.get() or (None, set())
    named.add(path)
    # Another drive is refused unseen: on Windows, looking at a network share would sign in to it.
    is_near = bounds and path.drive in (folder.drive, bounds.drive)
    if bounds and not (is_near and Path(os.path.realpath(path)).is_relative_to(bounds)):
        raise InputError(f"{quoted(name)} leads outside the working folder; put the file in it")
    return path
