"""Whatever has happened to Numba's cache, the kernel runs, and leaves the cache fit for the next run."""

import errno
import runpy
from pathlib import Path

import pytest
from numba.core import caching, config

from hitori.solver import InputError, compiling
from hitori.solver.logic.kernel import jit

SOURCE = """
from hitori.solver.logic.kernel.jit import entry, inner

@inner
def times(one, other):
    return one * other

@entry
def scaled(number):
    return times({factor}, number)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def run(tmp_path, cache, monkeypatch):
    """Loads a kernel of one function as a new process would. Gives its result for 7, and whether it was compiled."""
    source = tmp_path / "source" / "tiny.py"
    source.parent.mkdir()

    def run(factor=2):
        if not source.exists() or source.read_text() != SOURCE.format(factor=factor):
            source.write_text(SOURCE.format(factor=factor))
        jit._fingerprint.cache_clear()
        reports = []
        monkeypatch.setattr(compiling, "is_kept", True)
        monkeypatch.setattr(compiling, "watchers", [reports.append])
        return runpy.run_path(str(source), run_name="__main__")["scaled"](7), any(reports)

    return run


def files_in(folder):
    return set(folder.rglob("*.nb[ic]"))


def test_a_second_run_compiles_nothing(run):
    assert [run(), run()] == [(14, True), (14, False)]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["empty", "cut", "zeroed"],
)
def test_a_damaged_file_is_compiled_again_once(run, cache, ending, damage):
    run()
    (path,) = cache.rglob(f"*.{ending}")
    path.write_bytes(damage(path.read_bytes()))
    assert [run(), run()] == [(14, True), (14, False)]


def test_a_damaged_file_that_cannot_be_removed_is_passed_over(run, cache):
    run()
    (path,) = cache.rglob("*.nbi")
    path.unlink()
    path.mkdir()
    assert run() == (14, True)


def test_a_cache_that_cannot_be_saved_stops_nothing(run, cache, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
    assert run() == (14, True) and not files_in(cache)


def test_no_folder_for_a_cache_stops_nothing(run, cache, tmp_path, monkeypatch):
    for place in (cache, tmp_path / "source" / "__pycache__"):
        place.write_text("a file, so that no folder can be made")
    for home in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(home, str(cache))
    monkeypatch.setattr("numba.misc.appdirs._get_win_folder", lambda name: str(cache), raising=False)
    assert run() == (14, True) and not files_in(tmp_path) and not compiling.is_kept


def test_a_new_kernel_clears_out_the_older_and_nothing_else(run, cache):
    run()
    older = files_in(cache)
    other = Path(min(older).parent, "tiny.pyc")
    other.touch()
    assert run(factor=3) == (21, True)
    assert len(files_in(cache)) == len(older) == 2 and not files_in(cache) & older and other.exists()


def test_an_untested_numba_compiles_in_the_public_way(run, monkeypatch):
    monkeypatch.setattr(jit, "_IS_TESTED", False)
    assert "pipeline_class" not in jit._options(is_entry=True) and [run(), run()] == [(14, True), (14, False)]


def test_a_switched_off_compiler_is_named(run, monkeypatch):
    monkeypatch.setattr(config, "DISABLE_JIT", 1)
    with pytest.raises(InputError, match="NUMBA_DISABLE_JIT"):
        run()


def test_a_kernel_is_fingerprinted_with_all_that_it_calls():
    from hitori.generator.plain.kernel import calls

    assert {"chance.py", "draft.py", "trail.py", "score.py"} <= {
        path.name for path in jit._sources(calls.fill._function)
    }
