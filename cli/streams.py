"""Making the standard streams safe to use, however the command was started, and to leave, however they broke."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any

# A closed stream is opened on the null device, so that no file of ours gets its number. Input and results are opened
# the wrong way round, so that using them is an error; messages just vanish.
_STAND_INS = (("stdin", os.O_WRONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w"))


class _WindowsOutput(io.FileIO):
    """Windows calls a write to a pipe that has lost its reader an invalid argument."""

    def isatty(self) -> bool:
        return False  # Windows takes its null device for a terminal

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def prepare_streams() -> None:
    for name, access, mode in _STAND_INS:
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="replace", closefd=False))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Outside a console, the encoding that Windows would choose lacks most letters.
        if sys.platform == "win32" and not (sys.__stdout__ and sys.__stdout__.isatty()):
            output = io.BufferedWriter(_WindowsOutput(sys.stdout.fileno(), "w", closefd=False))
            sys.stdout = io.TextIOWrapper(output, sys.stdout.encoding if os.getenv("PYTHONIOENCODING") else "utf-8")
        elif isinstance(sys.stdout.buffer, io.RawIOBase):  # under `python -u`, a write may stop halfway in silence
            sys.stdout = os.fdopen(sys.stdout.fileno(), "w", encoding=sys.stdout.encoding, closefd=False)
        sys.stdout.reconfigure(errors="replace")
    if sys.platform == "win32":  # or the classic console shows the codes of colours
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def settle_streams() -> None:
    """Or Python would complain, on its way out, of what it cannot flush, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
