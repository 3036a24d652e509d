"""The helper that compiles beside a first run."""

import time

import psutil

from hitori.generator import generate, warming
from hitori.generator.crafted.kernel import calls as crafting
from hitori.solver import compiling
from hitori.solver.logic.kernel import calls as solving
from hitori.solver.logic.kernel import jit
from hitori.solver.proofs.kernel import calls as proving


def test_it_compiles_for_the_types_that_are_really_passed():
    warming._compile_ahead(True)
    generate(8, "hard", seed=1, jobs=1)
    assert [len(entry._compiled.signatures) for entry in (crafting.improve, crafting.fill)] == [1, 1]


def test_it_leaves_nothing_of_the_solver_to_compile(monkeypatch):
    entries = {
        name: one for calls in (solving, proving) for name, one in vars(calls).items() if type(one) is jit._Entry
    }
    for entry in entries.values():
        monkeypatch.setattr(entry, "_compiled", None)
    warming._compile_ahead(False)
    assert [name for name, entry in entries.items() if not entry._compiled] == []


def test_it_starts_only_for_compiling_and_is_gone_at_the_end(monkeypatch):
    before, reports = set(psutil.Process().children()), []
    monkeypatch.setattr(compiling, "is_kept", True)
    monkeypatch.setattr(compiling, "watchers", [reports.append])
    with warming.helped_to_compile(False):
        assert set(psutil.Process().children()) == before
    with warming.helped_to_compile(False):
        compiling.report(True)
        while set(psutil.Process().children()) == before:
            time.sleep(0.01)
    assert set(psutil.Process().children()) == before and not reports[-1] and len(compiling.watchers) == 1
