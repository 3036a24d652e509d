"""The product as a user installs it: outside the checkout, in an environment of its own."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, copy_of_the_project, saved
from uv import find_uv_bin

pytestmark = pytest.mark.install

SYSTEMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-unknown-linux-gnu")


def run(*command):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "PYTHON"))}
    environment.pop("VIRTUAL_ENV", None)
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stderr
    return result


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_beside_a_users_own_solver_py(source):
    run(sys.executable, "-m", "venv", "env")
    run("git", "clone", ROOT, "clone")
    target = f"git+{Path('clone').resolve().as_uri()}"
    if source == "wheel":
        run("env/bin/pip", "wheel", "--no-deps", "--wheel-dir", "dist", "./clone")
        (target,) = Path("dist").glob("*.whl")
    run("env/bin/pip", "install", target)
    for room in ("solver", "formats", "generator", "cli"):
        saved(f"{room}.py", "raise SystemExit('the wrong module was imported')")
    assert run("env/bin/hitori", "generate").stderr.count("Compiling") == 1
    assert "Compiling" not in run("env/bin/hitori", "generate").stderr
    export = ("env/bin/python", "-m", "hitori.cli", "export", "output/pack.json", "--force", "--language", "it")
    run(*export, "--out", "p.html")  # this compiles what explanations need
    assert "Compiling" not in run(*export, "--book", "--guide", "--cover", "c.pdf", "--out", "b.pdf").stderr
    assert "hitori.d.mts" in run(*export, "--out", "hitori.mjs").stderr
    assert "12 puzzles verified" in run("env/bin/hitori", "verify", "output/pack.json").stdout
    assert list(Path("env").glob("lib/*/site-packages/hitori/formats/pack.schema.json"))
    assert not list(Path("env").glob("lib/*/site-packages/solver*"))


def test_the_commands_of_the_readme_run_through_uv(monkeypatch):
    monkeypatch.chdir(copy_of_the_project("download"))
    monkeypatch.setenv("UV_PYTHON", sys._base_executable)
    lines = re.findall(r"(?m)^uv (run .*)", Path("README.md").read_text("utf-8"))
    studio, pack, tests = ([find_uv_bin(), *shlex.split(line)] for line in lines)
    assert "in the browser" in run(*studio, "--help").stdout
    run(*pack)
    assert Path("output/pack.pdf").read_bytes().startswith(b"%PDF")
    assert "mark.browser" in run(*tests, "--markers").stdout


def test_every_system_has_wheels_of_all_that_uv_would_install(monkeypatch):
    monkeypatch.chdir(copy_of_the_project("download"))
    uv, wheels_only = find_uv_bin(), ("--dry-run", "--only-binary", ":all:", "--target", "nowhere")
    saved("all.txt", run(uv, "export", "--python", sys.executable, "--all-extras", "--no-emit-project").stdout)
    for system in SYSTEMS:
        for python in ("3.11", "3.12", "3.13", "3.14"):
            if (system, python) != ("x86_64-apple-darwin", "3.14"):  # setup.py refuses that one
                machine = ("--python", sys.executable, "--python-platform", system, "--python-version", python)
                assert "+ numba==" in run(uv, "pip", "install", *wheels_only, *machine, "-r", "all.txt").stderr
