"""However the studio is told to end, it tidies up."""

import os
import signal
import sys
from pathlib import Path

import pytest
from served import Studio
from support import spawn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


def started(name, handling):
    """A studio that has inherited this handling of a signal, and whose temporary folders are in `temporary`."""
    Path("temporary").mkdir()
    own = {"env": os.environ | {"TMPDIR": os.path.abspath("temporary")}, "start_new_session": True}
    own["preexec_fn"] = lambda: signal.signal(signal.Signals[name], handling)
    return Studio("work", lambda folder: spawn("studio", folder, "--no-browser", **own))


@pytest.mark.parametrize(("name", "times"), [("SIGINT", 1), ("SIGTERM", 1), ("SIGHUP", 3)])
def test_no_download_is_left_behind(name, times):
    studio = started(name, signal.SIG_DFL)
    try:
        project = studio.made(studio.opened(toml="seed = 1\nsize = 5"))
        studio.fetched(f"POST projects/{project}/outputs", extension="txt")
        assert list(Path("temporary").glob("hitori-studio-*/*/*.txt"))
        for _ in range(times):
            os.killpg(studio.process.pid, signal.Signals[name])
        assert studio.process.wait() == 0 and not list(Path("temporary").iterdir())
    finally:
        assert studio.stop() == []


def test_under_nohup_it_outlasts_its_terminal():
    studio = started("SIGHUP", signal.SIG_IGN)
    try:
        studio.ask("GET about")
        studio.process.send_signal(signal.SIGHUP)
        assert studio.made(studio.opened(toml="seed = 1\nsize = 5")) and studio.process.poll() is None
    finally:
        assert studio.stop() == []
