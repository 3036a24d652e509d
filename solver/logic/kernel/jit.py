"""The decorators that compile kernel code, and the care of Numba's cache."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from inspect import ismodule
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import config, event
from numba.extending import register_jitable

from ... import compiling
from ...errors import InputError

F = TypeVar("F", bound=Callable[..., Any])
Boxed: TypeAlias = Any  # an array. A record reaches an entry as an array of one: Numba takes 20 µs to accept it bare

_HERE = Path(__file__)
_IS_TESTED = (0, 62) <= numba.version_info.short <= (0, 68)  # any other Numba is used in the public way alone
_COMPILED = "is_compiled"  # an attribute of each inner function
_CONSTANTS = ("techniques", "score")  # beside the kernel, and compiled into it


def tiny(function: F) -> F:
    """Like `inner`, for a function so small and so hot that it must be inlined."""
    return inner(function, is_inlined=True)


def inner(function: F, is_inlined: bool = False) -> F:
    """Compile a function that only other compiled functions call."""
    setattr(function, _COMPILED, True)
    return cast(Any, register_jitable)(forceinline=is_inlined, **_options(is_entry=False))(function)


def entry(function: F) -> F:
    """Compile a function that Python calls, on its first call, and cache its machine code on disk."""
    return cast(F, _Entry(function))


def _options(is_entry: bool) -> dict[str, Any]:
    options: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}  # nothing allocates
    if _IS_TESTED:
        from .linking import EntryCompiler, InnerCompiler

        options["pipeline_class"] = EntryCompiler if is_entry else InnerCompiler
    return options


class _Reporter(event.Listener):
    def on_start(self, event: object) -> None:
        compiling.report(True)

    on_end = on_start


class _Entry:
    """Numba notices a change only in the function's own file, and ignores the bounds-check setting.

    It names cache files after the function, so a fingerprint of both goes into that name.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._fingerprint = _fingerprint(_sources(function))
        function.__qualname__ += f"_{self._fingerprint}{'_checked' if getattr(config, 'BOUNDSCHECK', 0) else ''}"
        self._function = function
        self._compiled: Callable[..., Any] | None = None

    def __call__(self, *given: Any) -> Any:
        arguments = [value.base if type(value) is np.void else value for value in given]
        return (self._compiled or self.prepare(*arguments))(*arguments)

    def prepare(self, *arguments: Any) -> Callable[..., Any]:
        """Load or compile it for arguments of these types, without running it."""
        with compiling.excused(), event.install_listener("numba:compile", _Reporter()):
            self._compiled = self._load(tuple(map(numba.typeof, arguments)))
        return self._compiled

    def _load(self, signature: tuple[Any, ...]) -> Callable[..., Any]:
        """From the cache; or compiled into it, if it is damaged; or compiled without it, if it cannot be used."""
        if getattr(config, "DISABLE_JIT", 0):
            raise InputError("NUMBA_DISABLE_JIT is set, but the solver runs only when it is compiled; unset it")
        for _ in range(2):
            compiled: Any = None
            try:
                compiled = numba.njit(cache=True, **_options(is_entry=True))(self._function)
                if _IS_TESTED:  # the public way first loads all of the compiler, which takes 0.1 s and 20 MB
                    compiled._cache.load_overload = compiled._cache._load_overload
                compiled.compile(signature)
            except Exception:  # unpickling a damaged file can raise anything; a true fault comes back below
                if compiled is not None and not compiled.signatures:
                    _remove(compiled, lambda name: f".{self._function.__qualname__}-" in name)
            if compiled is not None and compiled.signatures:
                if compiled.stats.cache_misses:
                    _remove(compiled, lambda name: self._fingerprint not in name)
                return compiled
        compiling.is_kept = False
        compiled = numba.njit(**_options(is_entry=True))(self._function)
        compiled.compile(signature)
        return compiled

    # Python keeps the frames of calls in blocks of 16 kB, and asks the system for one whenever a call crosses the end
    # of the last. That takes a sixth of the compiler's time. A frame this large gets a block with room for them all.
    _load.__code__ = _load.__code__.replace(co_stacksize=1 << 17)


def _remove(compiled: Any, is_useless: Callable[[str], bool]) -> None:
    """Numba keeps a folder of cache files for each folder of source, so all that are in it are ours."""
    with suppress(OSError):
        for path in Path(compiled.stats.cache_path).glob("*.nb[ic]"):
            if is_useless(path.name):
                path.unlink(missing_ok=True)


def _sources(function: Callable[..., Any]) -> frozenset[Path]:
    """The files that go into a function's machine code: its own, those that it calls into, and their whole kernels."""
    found: set[Path] = set()
    waiting = [function.__globals__]
    for names in waiting:
        if (file := Path(names["__file__"])) not in found:
            found.add(file)
            waiting += [value.__globals__ for value in names.values() if getattr(value, _COMPILED, None) is True]
            waiting += [vars(value) for value in names.values() if ismodule(value) and ".kernel." in value.__name__]
    ending = _HERE.suffix  # '.pyc' where no source is installed
    kernels = {file.parent for file in found if file.parent.name == "kernel"} | {_HERE.parent}
    beside = {_HERE.parent.parent / (name + ending) for name in _CONSTANTS}
    return frozenset(found.union(beside, *(folder.glob("*" + ending) for folder in kernels)))


@cache
def _fingerprint(sources: frozenset[Path]) -> str:
    return hashlib.sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()[:12]
