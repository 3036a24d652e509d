"""What other systems need, as nearly as it can be shown on this one."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import ROOT

from hitori.cli import streams
from hitori.cli.console import CompilingNotice
from hitori.generator import Recipe, Section
from hitori.generator.parallel.processes import ProcessPool
from hitori.jobs import generate as run
from hitori.jobs.runs.journal import Journal
from hitori.solver import compiling


def test_a_worker_leaves_its_standard_input_idle():
    pool = ProcessPool(1)
    try:
        (status,), _ = pool.result(pool.submit(os.fstat, [0]))
    finally:
        pool.close()
    assert os.path.samestat(status, os.stat(os.devnull))


def test_a_windows_console_is_told_to_obey_colour_codes(monkeypatch):
    calls = []
    monkeypatch.setitem(sys.modules, "colorama", SimpleNamespace(just_fix_windows_console=lambda: calls.append(1)))
    for platform in ("linux", "win32"):
        monkeypatch.setattr(streams, "sys", SimpleNamespace(platform=platform, stdin=1, stdout=1, stderr=1))
        streams.prepare_streams()
        assert len(calls) == (platform == "win32")


def test_a_locked_journal_is_never_opened_again(monkeypatch):
    """An SMB share would refuse to read or write through the second descriptor."""
    journals, start, path_open = [], Journal.__init__, Path.open

    def guarded(path, *arguments, **options):
        assert not any(one.path == path and not one._file.closed for one in journals)
        return path_open(path, *arguments, **options)

    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Journal, "__init__", lambda self, path: start(self, path) or journals.append(self))
    monkeypatch.setattr(Path, "open", guarded)
    recipe = Recipe([Section(5, "easy", 3, order="score"), Section(5, "easy", 2)], seed=1)
    with pytest.raises(KeyboardInterrupt):
        run(recipe, "p.json", progress=interrupt)
    assert run(recipe, ["p.json", "p.txt"], resume=True).count == 5 and len(journals) == 2


def test_the_notice_of_compiling_says_whether_the_result_is_kept(monkeypatch, capsys):
    notice = CompilingNotice()
    for is_kept, words in ((True, "not been used before"), (False, "each run does this again; set NUMBA_CACHE_DIR")):
        monkeypatch.setattr(compiling, "is_kept", is_kept)
        for is_busy in (True, True, False):
            notice(is_busy)
        told = capsys.readouterr().err
        assert told.count("Compiling") == 1 and words in told and ("is kept" in told) == is_kept


@pytest.mark.parametrize(
    ("machine", "words"),
    [
        (((3, 14), "macosx-10.15-universal2", "x86_64"), "Intel Mac"),
        (((3, 12), "win-arm64", "ARM64"), "x64 build"),
        (((3, 10), "linux-x86_64", "x86_64"), "not 3.10"),
        (((3, 13), "macosx-10.13-x86_64", "x86_64"), ""),
        (((3, 14), "macosx-10.15-universal2", "arm64"), ""),
        (((3, 14), "win-amd64", "ARM64"), ""),
    ],
)
def test_a_machine_without_wheels_is_told_so(machine, words):
    cause = runpy.run_path(str(ROOT / "setup.py"))["why_not"](*machine)
    assert words in cause and bool(cause) == bool(words)


def test_the_build_stops_with_that_message():
    on_arm = "import runpy, sys, sysconfig; sysconfig.get_platform = lambda: 'win-arm64'; "
    script = on_arm + "runpy.run_path(sys.argv[1], run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", script, ROOT / "setup.py"], capture_output=True)
    assert result.returncode == 1 and result.stderr.startswith(b"hitori-forge cannot be installed: OR-Tools")
