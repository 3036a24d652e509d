"""The manual's examples run, its links lead somewhere, and it names all that is public."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, saved, windows_lacks

from hitori import formats, generator, jobs, publish, solver

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text("utf-8"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@windows_lacks("bash")
@pages_with("sh")
def test_the_commands_run(page):
    for recipe in blocks(page, "toml"):
        saved("volume.toml", recipe)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    script = "set -euo pipefail\n" + "".join(blocks(page, "sh"))
    result = subprocess.run(["bash", "-c", script], capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stderr


@pages_with("python")
def test_the_python_runs(page):
    result = subprocess.run([sys.executable, "-c", "".join(blocks(page, "python"))], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else []
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_public_name_and_technique_is_documented():
    api, techniques = ((ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "techniques.md"))
    rooms = (solver, formats, publish, generator, jobs)
    assert [name for room in rooms for name in room.__all__ if f"`{name}`" not in api] == []
    assert [technique for technique in solver.Technique if f"`{technique}`" not in techniques] == []
