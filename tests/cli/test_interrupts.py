"""Ctrl-C where a KeyboardInterrupt would be turned into another error, or be lost."""

import signal
import subprocess
import sys

import pytest

COMMAND = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def press(*_):
    signal.raise_signal(signal.SIGINT)
{setup}
from hitori.cli import main
sys.argv = ["hitori", {verb!r}, "4x3:214443243431"]
main()
"""
ON_IMPORT = "sys.addaudithook(lambda event, details: event == 'import' and details[0] == {!r} and press())"
ON_LOADING = """
from numba.core.codegen import CPUCodeLibrary
hook = CPUCodeLibrary._object_getbuffer_hook
CPUCodeLibrary._object_getbuffer_hook = staticmethod(lambda module: press() or hook(module))
"""


@pytest.mark.parametrize(
    ("verb", "setup"),
    [
        ("solve", ON_IMPORT.format("typer")),
        ("solve", ON_IMPORT.format("ortools.util.python.sorted_interval_list")),
        ("grade", ON_IMPORT.format("numba.core")),
        ("grade", ON_LOADING),
    ],
    ids=["start-up", "ortools", "numba", "machine code"],
)
def test_it_ends_the_command_without_a_traceback(verb, setup):
    ended = subprocess.run(
        [sys.executable, "-c", COMMAND.format(verb=verb, setup=setup)], capture_output=True, text=True
    )
    assert (ended.returncode, ended.stdout) == (128 + signal.SIGINT, "") and ended.stderr in ("", "Interrupted.\n")
