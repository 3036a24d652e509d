"""What the commands print: results on stdout; messages, the progress bar and the notice of compilation on stderr."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..jobs import Written
from ..solver import InputError, compiling

DONE, NO, BAD_INPUT = range(3)

_KEPT = "Compiling a part that has not been used before. This takes up to a minute, and is kept for later runs."
_NOT_KEPT = (
    "Compiling, which takes up to a minute. The result cannot be saved, so each run does this again; "
    "set NUMBA_CACHE_DIR to a folder that you can write to."
)

_bars: list[Any] = []  # the one on show, if any


def as_flags(message: str) -> str:
    """The other rooms name arguments, as `time_limit`, `force=True` or `paper=A3`. A terminal's user needs flags."""
    return re.sub(
        r"`([a-z_]+)(?:=True|=([^`\s]+))?`",
        lambda match: " ".join(filter(None, ["--" + match[1].replace("_", "-"), match[2]])),
        message,
    )


def say(message: str) -> None:
    """One message, on stderr. If nobody can read it, the work goes on, and the exit status still tells."""
    with suppress(OSError):
        _clear_bar()
        print(as_flags(message), file=sys.stderr, flush=True)


def show(result: str) -> None:
    """One result, on stdout. It is flushed so that the next program in a pipe need not wait."""
    if _bars and sys.stdout.isatty():
        _clear_bar()
    try:
        print(result, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write the standard output: {error.strerror or error}") from None


def _clear_bar() -> None:
    for bar in _bars:
        bar.clear()


def in_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int | None], None]]:
    """A `progress` callback. The bar shows only on a terminal, and only once the work has taken a second.

    A count that starts again is one of pages.
    """
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from tqdm import tqdm

    def advance(done: int, total: int | None) -> None:
        unit = "puzzle"
        if _bars and done < _bars[0].n:
            _bars.pop().close()
            unit = "page"
        if not _bars:
            _bars.append(tqdm(initial=done, total=total, unit=unit, delay=1, leave=False, smoothing=0.05, miniters=0))
        _bars[0].total = total
        _bars[0].update(done - _bars[0].n)

    try:
        yield advance
    finally:
        while _bars:
            _bars.pop().close()


def beside_the_bar(remark: str) -> None:
    """It shows with the bar's next step."""
    for bar in _bars:
        bar.set_postfix_str(remark, refresh=False)


class CompilingNotice:
    """A watcher of `solver.compiling`. It says why nothing happens, and on a terminal counts the seconds."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._is_counting = False
        self._was_kept: bool | None = None  # as the latest notice said

    def __call__(self, is_busy: bool) -> None:
        if is_busy and self._was_kept != compiling.is_kept:
            self._was_kept = compiling.is_kept
            say(_KEPT if compiling.is_kept else _NOT_KEPT)
        if sys.stderr.isatty() and (is_busy or self._is_counting):
            self._is_counting = is_busy
            with suppress(OSError):
                _clear_bar()
                count = f"{time.monotonic() - self._start:.0f} s" if is_busy else ""
                print(f"\r{count:<16}\r", end="", file=sys.stderr, flush=True)


def report_written(outputs: Iterable[Written], ending: str = "") -> None:
    for written in outputs:
        for note in written.notes:
            say(f"note: {note}")
        if list(map(str, written.paths)) not in ([], ["-"]):
            say(f"Wrote {written.text}{ending}")
        ending = ""
