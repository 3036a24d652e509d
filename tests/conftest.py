import os

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # before Numba is imported; the commands that tests start inherit it

import pytest
from hypothesis import settings

from hitori.generator import generate, repair

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compile once, before any test process starts."""
    if not hasattr(session.config, "workerinput"):
        for style in ("crafted", "plain"):
            generate(8, "expert", seed=1, style=style, require="wall", with_steps=True, jobs=1)
        generate(6, seed=1, symmetry="half-turn", jobs=1)
        repair([[1, 1, 1], [1, 1, 2], [2, 3, 1]])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def pack():
    return generate([6, "5x8"], ["easy", "medium", "hard"], 2, seed=5, title="Test pack", jobs=1)
