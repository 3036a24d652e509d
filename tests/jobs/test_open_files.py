"""Files that someone holds open. Windows neither replaces nor deletes one; other systems do both."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import IS_WINDOWS, hitori, saved

from hitori.formats import load_pack
from hitori.generator import Recipe, Section
from hitori.jobs import Project, generate
from hitori.solver import InputError

REQUEST = ("generate", "--size", 5, "--count", 2, "--out", "p.json", "--out", "p.pdf", "--force")
IN_USE = "cannot write p.pdf: it is open in another program"

only_on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="other systems replace a file that is open")


def stored():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_recipe_is_saved_while_it_is_read():
    project, is_done, seen = Project(saved("r.toml", 'title = "0"\nseed = 1\nsize = 5')), threading.Event(), set()
    table = project.table()

    def read():
        while not is_done.wait(0.001):
            seen.add(int(project.table()["title"]))

    with ThreadPoolExecutor() as threads:
        reading = threads.submit(read)
        try:
            for number in range(200):
                project.save(table | {"title": str(number)})
        finally:
            is_done.set()
    reading.result()
    assert seen and project.table()["title"] == "199" and list(stored()) == ["r.toml"]


def test_a_file_that_is_open_for_a_moment_is_waited_for():
    with open(saved("p.pdf", "old")) as scanner:
        threading.Timer(0.5, scanner.close).start()
        assert hitori(*REQUEST).status == 0
    assert stored()["p.pdf"].startswith(b"%PDF")


@only_on_windows
def test_a_pdf_in_a_viewer_is_named_before_any_file_is_replaced():
    assert hitori(*REQUEST).status == 0
    before = stored()
    with open("p.pdf"):
        for result in (hitori(*REQUEST), hitori("export", "p.json", "--out", "p.txt", "--out", "p.pdf", "--force")):
            assert result.status == 2 and IN_USE in result.err
    assert stored() == before


@only_on_windows
def test_a_pdf_that_is_opened_during_a_run_costs_no_puzzle(monkeypatch):
    recipe, outputs = Recipe([Section(5, "easy", 3)], seed=1), ["p.json", saved("p.pdf", "old")]
    with ExitStack() as viewer, pytest.raises(InputError, match=IN_USE) as refusal:
        generate(recipe, outputs, force=True, progress=lambda *_: viewer.enter_context(Path("p.pdf").open()))
    assert "`resume=True`" in "".join(refusal.value.__notes__) and stored()["p.pdf"] == b"old"
    monkeypatch.setattr("hitori.generator.candidates.Maker._prove", lambda *_: pytest.fail("a puzzle was made again"))
    generate(recipe, outputs, force=True, resume=True)
    assert sorted(stored()) == ["p.json", "p.pdf"] and len(load_pack("p.json")) == 3
    assert stored()["p.pdf"].startswith(b"%PDF")
