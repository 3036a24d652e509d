"""Ctrl-C, a request to terminate and a closed terminal raise KeyboardInterrupt: at once, or as soon as that is safe.

It is not safe inside an import, which then fails in ways of its own, as that of ortools does with an ImportError. Nor
in a finaliser, or in llvmlite, through which Numba loads machine code: there it is printed and lost, or it crashes.
"""

import signal
import sys
from traceback import walk_stack
from types import FrameType
from typing import Any

INTERRUPTED = 130  # as a shell reports SIGINT


def handle_interrupts() -> None:
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a job in the background ignores it
        signal.signal(signal.SIGINT, _interrupt)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # `nohup` ignores it
        signal.signal(signal.SIGHUP, _hang_up)


def _hang_up(number: int, frame: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # the shell and the terminal each send one, and tidying up must go on
    signal.raise_signal(signal.SIGTERM)  # for which the studio's server has a handler of its own


def _interrupt(number: int, frame: FrameType | None) -> None:
    unsafe = [caller for caller, _ in walk_stack(frame) if _is_unsafe(caller)]
    if not unsafe:
        raise KeyboardInterrupt  # from a profile function, this also removes it

    def wait(frame: FrameType, event: str, value: Any) -> None:
        if frame is unsafe[-1] and event == "return":
            sys.setprofile(lambda frame, *_: _interrupt(number, frame))

    sys.setprofile(wait)


def _is_unsafe(frame: FrameType) -> bool:
    is_llvm = frame.f_globals.get("__name__", "").startswith("llvmlite")
    return is_llvm or frame.f_code.co_name in ("_find_and_load", "__del__")
