"""The studio from a wheel, outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from served import Studio
from support import ROOT, SMALL, as_text

pytestmark = pytest.mark.install

COMPILING = 600_000  # milliseconds


def test_each_part_works(tab):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "PYTHON"))}

    def run(*command):
        subprocess.run(command, check=True, env=environment)

    def start(folder):
        command = ["env/bin/hitori", "studio", "--no-browser"]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment)

    run(sys.executable, "-m", "venv", "env")
    run("git", "clone", ROOT, "clone")
    run("env/bin/pip", "wheel", "--no-deps", "--wheel-dir", "dist", "./clone")
    run("env/bin/pip", "install", *Path("dist").glob("*.whl"))
    studio = Studio("output/studio", start)
    try:
        own = tab("make", studio)
        own.find(".start:has-text('A worksheet')").click()
        expect(own.find(".leaf img").first).to_be_visible(timeout=COMPILING)
        own.press("Download…")
        assert own.download(".output:has-text('PDF')").read_bytes().startswith(b"%PDF")
        assert (studio.folder / "worksheet.json").exists()
        own = tab("set", studio)
        own.page.get_by_placeholder("Paste a link").fill(as_text(SMALL))
        own.press("Open")
        own.has_verdict("unique")
        own = tab("grade", studio)
        own.page.get_by_label("Puzzles to grade").fill(as_text(SMALL))
        own.press("Grade the text")
        expect(own.find("tbody")).to_contain_text("medium")
    finally:
        assert studio.stop() == []
