"""The two decorators that compile kernel code."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

_KERNEL = Path(__file__).parent


def inner(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, cast(Any, register_jitable)(error_model="numpy")(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache its machine code on disk.

    Numba notices a change only in the function's own file, and ignores the bounds-check setting. It names
    cache files after the function, so a fingerprint of both goes into that name.
    """
    function.__qualname__ += "_" + _fingerprint(Path(inspect.getfile(function)).parent)
    try:
        return cast(F, numba.njit(cache=True, error_model="numpy")(function))
    except RuntimeError:  # no folder is writable: compile on every run
        return cast(F, numba.njit(error_model="numpy")(function))


@cache
def _fingerprint(folder: Path) -> str:
    sources = {*folder.glob("*.py"), *_KERNEL.glob("*.py"), _KERNEL.parent / "techniques.py"}
    digest = hashlib.sha256(str(getattr(config, "BOUNDSCHECK", None)).encode())
    for source in sorted(sources):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]
