"""The product as a user installs it: outside the checkout, in an environment of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, saved

pytestmark = pytest.mark.install


def run(*command):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "PYTHON"))}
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
