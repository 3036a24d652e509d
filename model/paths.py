"""Paths, and the system's refusals as our own errors."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..solver import InputError
from ..solver.errors import quoted

PathLike = str | os.PathLike[str]

_bounds: ContextVar[tuple[Path, set[Path]] | None] = ContextVar("bounds", default=None)


@contextmanager
def file_errors(path: PathLike, action: str) -> Iterator[None]:
    """Turn the system's refusal into our own error. A closed pipe is left to the caller."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        has_escapes = not set(str(path)).isdisjoint("\b\f\n\r\t")  # as a recipe makes of "lists\new.txt"
        advice = "; in a recipe, a backslash needs single quotes, or / in its place" * has_escapes
        raise InputError(f"cannot {action} {path}: {error.strerror or error}{advice}") from None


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
    if bounds and not (path.drive == bounds.drive and Path(os.path.realpath(path)).is_relative_to(bounds)):
        raise InputError(f"{quoted(name)} leads outside the working folder; put the file in it")
    return path
