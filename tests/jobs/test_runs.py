"""Batch runs as real processes: killed, starved, resumed and spread over workers."""

import importlib
import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from distributed import Client
from support import DATA, IS_WINDOWS, hitori, saved, spawn, windows_lacks

from hitori.formats import load_pack
from hitori.formats.outputs import atomic as files
from hitori.generator import Recipe, Section
from hitori.generator.parallel.workers import Workers
from hitori.jobs import generate as run
from hitori.jobs import verify
from hitori.jobs.runs.run import Run
from hitori.solver import HitoriError, InputError

REQUEST = ("generate", "--size", "6,7", "--level", "medium", "--count", 1200, "--proof", "logic", "--order", "score")
SEEDED = (*REQUEST, "--seed", 4)
JOURNAL = Path("pack.json.journal")
# Workers start at once, however fast the machine is.
EAGER_WORKERS = "import hitori.generator.parallel.workers as w; w._WORTH_SECONDS = w._SAMPLE_SECONDS = 1e-9"
EAGER = EAGER_WORKERS + "; import hitori.cli; hitori.cli.main()"


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "pack.json"
    assert hitori(*SEEDED, "--jobs", 1, "--out", path).status == 0
    return path.read_bytes()


def start(*arguments, **options):
    command = [sys.executable, "-c", EAGER, *map(str, arguments), "--out", "pack.json"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, **options)


def wait_until(condition):
    for _ in range(24_000):
        if condition():
            return
        time.sleep(0.005)
    pytest.fail("waited in vain")


def wait_for_journal(process, size):
    wait_until(lambda: process.poll() is not None or (JOURNAL.exists() and JOURNAL.stat().st_size > size))


def workers_of(process):
    """On Windows, the Python of an environment only starts the real one, as its child."""
    return [one for one in psutil.Process(process.pid).children(recursive=True) if "serve()" in " ".join(one.cmdline())]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_run_killed_at_random_moments_resumes_to_the_same_bytes(expected):
    rng = random.Random(1)
    for jobs, size in zip((2, 1, 3, 1), sorted(rng.sample(range(5_000, 400_000), 4)), strict=True):
        process = start(*SEEDED, "--resume", "--jobs", jobs)
        wait_for_journal(process, size)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        process.communicate()
        wait_until(lambda children=children: all(map(is_gone, children)))
        assert not Path("pack.json").exists()
        with JOURNAL.open("r+b") as journal:
            journal.truncate(JOURNAL.stat().st_size - rng.randrange(300))
    assert hitori(*REQUEST, "--resume", "--out", "pack.json").status == 0
    assert [path.read_bytes() for path in Path().iterdir()] == [expected]


def test_a_dead_worker_changes_nothing(expected):
    process = start(*SEEDED, "--jobs", 2)
    wait_for_journal(process, 20_000)
    workers_of(process)[0].kill()
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0 and Path("pack.json").read_bytes() == expected


PRESS_IN_A_CONSOLE = """import sys
from ctypes import windll
system = windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1]))
assert system.SetConsoleCtrlHandler(None, True) and system.GenerateConsoleCtrlEvent(0, 0)
"""


def test_ctrl_c_says_how_to_carry_on_and_leaves_no_worker():
    if IS_WINDOWS:  # it gets a console of its own, and work that outlasts the start of the program that presses
        process = start(*SEEDED, "--count", 50_000, "--jobs", 2, creationflags=subprocess.CREATE_NO_WINDOW)
    else:
        process = start(*SEEDED, "--jobs", 2, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for_journal(process, 20_000)
    workers = workers_of(process)
    if IS_WINDOWS:
        subprocess.run([sys.executable, "-c", PRESS_IN_A_CONSOLE, str(process.pid)], check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)
    messages = process.communicate()[1]
    assert process.returncode == 130 and "--resume" in messages and "Traceback" not in messages
    assert workers and all(map(is_gone, workers)) and list(Path().iterdir()) == [JOURNAL]


@windows_lacks("limit on the size of a process's files")
def test_a_full_disk_keeps_the_finished_puzzles(expected):
    import resource

    process = start(*SEEDED, "--jobs", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000,) * 2))
    messages = process.communicate()[1]
    assert (
        process.returncode == 2
        and "cannot write" in messages
        and "--resume" in messages
        and "Traceback" not in messages
    )
    assert list(Path().iterdir()) == [JOURNAL]
    assert hitori(*SEEDED, "--resume", "--out", "pack.json").status == 0
    assert Path("pack.json").read_bytes() == expected


def interrupted(recipe, outputs, after=3, **options):
    def progress(done, _):
        if done == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(recipe, outputs, jobs=1, progress=progress, **options)


def test_an_unfinished_run_is_neither_overwritten_nor_taken_for_another():
    recipe = Recipe([Section(5, "easy", 6)], seed=1)
    interrupted(recipe, "pack.json")
    before = JOURNAL.read_bytes()
    with pytest.raises(InputError, match="`resume=True`"):
        run(recipe, "pack.json")
    for other in (Recipe(recipe.sections, seed=2), Recipe([Section(5, "easy", 7)], seed=1)):
        with pytest.raises(InputError, match="different request"):
            run(other, "pack.json", resume=True)
    assert JOURNAL.read_bytes() == before
    assert run(recipe, "pack.json", resume=True).count == 6
    assert run(recipe, "pack.json", resume=True).written == ()


def killed_once_published(monkeypatch, name, recipe, outputs, **options):
    """The run dies as soon as the file has its name."""

    def publish(path, *arguments, **keywords):
        files.publish(path, *arguments, **keywords)
        if path.name == name:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("hitori.formats.outputs.output.publish", publish)
        run(recipe, outputs, jobs=1, **options)


@pytest.mark.parametrize("name", ["p.json", "p.txt", "p-001.svg"])
def test_a_resumed_run_replaces_only_what_it_wrote(monkeypatch, name):
    recipe, outputs = Recipe([Section(5, "easy", 2)], seed=1), ["p.txt", "p.svg"]
    killed_once_published(monkeypatch, name, recipe, outputs)
    own = Path(name).read_bytes()
    saved(name, "mine")
    with pytest.raises(InputError, match=f"{name} exists"):
        run(recipe, outputs, resume=True)
    assert Path(name).read_text() == "mine"
    saved(name, own)
    assert len(run(recipe, outputs, resume=True).written) == 3 and not Path("p.json.journal").exists()


def test_a_name_that_version_1_claimed_does_not_give_up_a_users_file():
    JOURNAL.write_bytes((DATA / "run-v1.journal").read_bytes() + b'{"writing": ["pack.json"]}\n')
    saved("pack.json", "mine")
    result = hitori("generate", "--size", 5, "--level", "easy", "--count", 6, "--resume", "--out", "pack.json")
    assert result.status == 2 and Path("pack.json").read_text() == "mine"


def test_force_spares_a_pack_that_was_not_named(monkeypatch):
    saved("notes.json", "mine")
    saved("notes.txt", "old")
    result = hitori("generate", "--size", 5, "--out", "notes.txt", "--force")
    assert result.status == 0 and "the pack of the new notes.txt is notes.2.json" in result.err
    assert load_pack("notes.txt")[0].id == load_pack("notes.2.json")[0].id
    recipe = Recipe([Section(5, "easy", 2)], seed=1)
    killed_once_published(monkeypatch, "notes.3.json", recipe, "notes.txt", force=True)
    assert run(recipe, "notes.txt", resume=True, force=True).written[0].paths == (Path("notes.3.json"),)
    assert run(recipe, "notes.txt", resume=True).written == ()
    assert Path("notes.json").read_text() == "mine"
    assert hitori("generate", "--size", 5, "--out", "notes.txt", "--out", "notes.json", "--force").status == 0
    assert len(load_pack("notes.json")) == 1


def test_a_file_that_appears_at_the_last_moment_is_kept(monkeypatch):
    monkeypatch.setattr("hitori.jobs.runs.journal.Journal.claim", lambda _, path, digest: saved(path, "theirs"))
    with pytest.raises(InputError, match="pack.json exists"):
        run(Recipe([Section(5, "easy", 2)]), "pack.json")
    assert Path("pack.json").read_text() == "theirs" and len(load_pack(JOURNAL)) == 2


def test_a_journal_that_appears_after_the_checks_is_kept():
    recipe = Recipe([Section(5, "easy", 6)])
    late = Run(recipe, "pack.json", resume=False, force=False, time_limit=60)
    interrupted(recipe, "pack.json")
    before = JOURNAL.read_bytes()
    with pytest.raises(InputError, match="another run"):
        late.carry_out(Workers, lambda filling: None)
    assert JOURNAL.read_bytes() == before


def test_two_runs_with_no_outputs_take_two_names():
    one, other = (
        Run(Recipe([Section(5, "easy", 2)], seed=seed), (), resume=False, force=False, time_limit=60) for seed in (1, 2)
    )
    one.carry_out(Workers, lambda filling: lambda done, _: done == 1 and other.carry_out(Workers, lambda filling: None))
    assert [load_pack(f"output/{name}.json").seed for name in ("pack", "pack-2")] == [1, 2]


def test_excluded_puzzles_are_dropped_before_the_proof_and_counted(monkeypatch):
    request = ("generate", "--size", 6, "--seed", 1, "--jobs", 1)
    assert hitori(*request, "--count", 33, "--proof", "logic", "--out", "all.json").status == 0
    assert hitori("export", "all.json", "--number", "1-30", "--out", "old.json").status == 0
    proved, remarks = [], []
    monkeypatch.setattr("hitori.generator.candidates.Maker._prove", lambda _, puzzle: proved.append(puzzle.id))
    monkeypatch.setattr("hitori.cli.commands.making.beside_the_bar", remarks.append)
    result = hitori(*request, "--count", 3, "--exclude", "old.json", "--out", "new.json")
    assert proved == [puzzle.id for puzzle in load_pack("new.json")] == [p.id for p in load_pack("all.json")[30:]]
    assert remarks == [f"passed over {number} of 30 excluded" for number in range(1, 31)]
    assert result.err.count("another --seed") == 1


def test_exclusion_gives_the_same_on_workers(expected):
    saved("old.jsonl", "".join(json.dumps(puzzle) + "\n" for puzzle in json.loads(expected)["puzzles"][:1200:2]))
    request = ("generate", "--size", 6, "--level", "hard", "-n", 200, "--proof", "logic", "--seed", 4)
    assert start(*request, "--exclude", "old.jsonl", "--jobs", 2).wait() == 0
    assert hitori(*request, "--exclude", "old.jsonl", "--jobs", 1, "--out", "one.json").status == 0
    assert Path("pack.json").read_bytes() == Path("one.json").read_bytes()
    assert not {puzzle.id for puzzle in load_pack("pack.json")} & {puzzle.id for puzzle in load_pack("old.jsonl")}


def test_the_puzzles_of_an_unfinished_run_can_be_exported():
    JOURNAL.write_bytes((DATA / "run-v1.journal").read_bytes()[:-30])
    assert len(load_pack(JOURNAL)) == 2


def test_a_journal_of_version_1_always_resumes_with_its_puzzles():
    shutil.copy(DATA / "run-v1.journal", JOURNAL)
    finished = [json.loads(line)[-1] for line in JOURNAL.read_text().splitlines()[1:]]
    assert (
        hitori("generate", "--size", 5, "--level", "easy", "--count", 6, "--resume", "--out", "pack.json").status == 0
    )
    assert json.loads(Path("pack.json").read_text())["puzzles"][:3] == finished and len(finished) == 3
    assert [finding.ok for finding in verify("pack.json")] == [True] * 6


def test_two_runs_cannot_share_a_journal():
    recipe = Recipe([Section(5, "easy", 3)], seed=1)

    def second_run(done, _):
        if done == 1:
            with pytest.raises(InputError, match="another run"):
                run(recipe, "pack.json", resume=True)

    assert run(recipe, "pack.json", jobs=1, progress=second_run).count == 3


def test_default_outputs_take_the_next_free_name_and_can_be_resumed():
    recipe = Recipe([Section(5, "easy", 5)])
    assert [one.paths[0].as_posix() for one in run(recipe).written] == ["output/pack.json", "output/pack.pdf"]
    interrupted(recipe, ())
    assert run(recipe, resume=True).written[0].paths[0].as_posix() == "output/pack-2.json"


def test_a_run_for_reading_also_saves_its_pack():
    assert hitori("generate", "--size", 5, "--out", "art/p.png").status == 0
    assert sorted(path.name for path in Path("art").iterdir()) == ["p-answer.png", "p.json", "p.png"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "old.json"], "--force"),
        (["--out", "old.pdf"], "old.json exists.*hitori export"),
        (["--out", "nowhere/p.json"], "no folder"),
        (["--out", "p.pfd"], "did you mean 'pdf'"),
        (["--out", "p.pdf", "--size", 30, "--paper", "A5"], "--paper A3"),
        (["--out", "p.pdf", "--size", 15, "--paper", "6x9", "--book", "--count", 400], "gutter.*7x10"),
        (["--out", "p.pdf", "--size", 15, "--paper", "6x9", "--book", "--count", 40, "--walkthrough"], "gutter"),
        (["--out", "p.pdf", "--out", "p-answers.pdf", "--answers", "separate"], "both write"),
        (["--out", "p.pdf", "--title", "数"], "--font"),
        (["--out", "p.pdf", "--font", "old.json"], "not a TrueType"),
        (["--out", "p.pdf", "--count", 50_000], "at most 20,000"),
        (["--out", "p.json", "--exclude", "lost.json"], "lost.json"),
        (["--out", "p.json", "--out", "-"], "cannot go with files"),
    ],
)
def test_a_bad_output_fails_before_the_work(monkeypatch, options, message):
    monkeypatch.setattr("hitori.generator.batch.Batch.made", lambda *_: pytest.fail("work began"))
    saved("old.json", "old")
    result = hitori("generate", *options)
    assert result.status == 2 and re.search(message, result.err)
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_a_request_met_in_part_keeps_what_was_made(monkeypatch):
    monkeypatch.setattr("hitori.generator.batch._DUPLICATES", 2)
    result = hitori(
        "generate", "--size", 4, "--level", "hard", "-n", 99_999, "--proof", "logic", "-j", 1, "-o", "p.json"
    )
    assert result.status == 1 and f"made {len(load_pack('p.json'))} of the 99999" in result.err


def test_grade_answers_each_line_before_the_input_ends():
    process = spawn("grade", "-", "--json", stdin=subprocess.PIPE)
    for number in range(3):
        print(json.dumps({"n": number, "grid": [[1, 1], [1, 2]]}), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["n"] == number
    assert process.communicate() == ("", "")


@pytest.mark.parametrize("command", ["grade", "solve", "verify"])
def test_readers_give_the_same_on_workers(expected, command):
    saved("some.jsonl", "".join(json.dumps(puzzle) + "\n" for puzzle in json.loads(expected)["puzzles"][:300]))
    pooled = subprocess.run(
        [sys.executable, "-c", EAGER, command, "some.jsonl", "--json", "-j2"], capture_output=True, text=True
    )
    assert (pooled.returncode, pooled.stdout) == hitori(command, "some.jsonl", "--json", "-j1")[:2]


def test_a_small_job_starts_no_worker(monkeypatch):
    monkeypatch.setattr("hitori.generator.parallel.workers._map_on", lambda *_: pytest.fail("a pool was started"))
    with Workers(8) as workers:
        assert list(workers.map(abs, [-1, -2, -3])) == [1, 2, 3]


def test_a_script_needs_no_main_guard():
    script = EAGER_WORKERS + "\nfrom hitori.generator import generate\nprint('once')\n"
    saved("script.py", script + "print(len(generate(6, 'easy', 300, proof='logic', jobs=2)))")
    assert subprocess.run([sys.executable, "script.py"], capture_output=True, text=True).stdout == "once\n300\n"


def test_a_worker_of_a_multiprocessing_pool_uses_one_process():
    script = f"""{EAGER_WORKERS}
import multiprocessing
from hitori.generator import generate
w._map_on = None
def work(seed):
    return len(generate(5, "easy", 50, seed=seed, proof="logic", jobs=2))
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.map(work, [1]))
"""
    assert subprocess.run([sys.executable, saved("s.py", script)], capture_output=True, text=True).stdout == "[50]\n"


@pytest.fixture
def pooled(monkeypatch, tmp_path):
    """Two workers that have started, and can import what is saved in this folder."""
    monkeypatch.setattr(Workers, "_worth_it", lambda *_: True)
    monkeypatch.syspath_prepend(tmp_path)
    with Workers(2) as workers:
        yield workers


def test_a_worker_that_dies_halfway_through_its_reply_is_replaced(pooled):
    dying = """import gc, io, os, pathlib, pickle
def double(number):
    print("noise")
    if number == 3 and not os.path.exists("died"):
        pathlib.Path("died").touch()
        (pipe,) = (one for one in gc.get_objects() if isinstance(one, io.BufferedWriter) and one.fileno() > 2)
        os.write(pipe.fileno(), pickle.dumps("x" * 1000)[:500])
        os._exit(1)
    return 2 * number
"""
    saved("dying.py", dying)
    assert list(pooled.map(importlib.import_module("dying").double, range(6))) == [0, 2, 4, 6, 8, 10]
    assert Path("died").exists()


def test_errors_come_back_from_workers_and_so_does_the_death_of_all(pooled):
    with pytest.raises(ValueError, match="invalid literal"):
        list(pooled.map(int, ["1", "x"]))
    with pytest.raises(HitoriError, match="keep dying"):
        list(pooled.map(os._exit, [1]))


@contextmanager
def cluster(*packages):
    """A scheduler and workers on the loopback address. For each, whether it has the package, or code to run first."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, *local, "--nthreads", "1", "--no-nanny", "--local-directory", str(Path.cwd())]
    roles = [["scheduler", "--port", str(port), *local], *[worker] * (len(packages) - 1)]
    members = []
    try:
        for role, has_package in zip(roles, packages, strict=True):
            hide = "" if has_package else "import sys; sys.modules['hitori'] = None; "
            hide = has_package if isinstance(has_package, str) else hide
            command = [sys.executable, "-c", hide + "from dask.__main__ import main; main()", *role]
            members.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        with Client(address, timeout=120) as client:
            if len(packages) > 1:
                client.wait_for_workers(len(packages) - 1, timeout=120)
        yield address, members
    finally:
        for member in members:
            member.kill()
            member.wait()


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(expected):
    with cluster(True, True, True) as (address, members):
        process = start(*SEEDED, "--scheduler", address)
        wait_for_journal(process, 100_000)
        assert process.poll() is None
        members[1].kill()
        assert "Traceback" not in process.communicate()[1]
    assert Path("pack.json").read_bytes() == expected


@pytest.mark.parametrize(("packages", "machine"), [([False], "scheduler"), ([True, True, False], "worker")])
def test_a_machine_without_the_package_is_named_on_connecting(packages, machine):
    with cluster(*packages) as (address, members):
        result = hitori("generate", "--scheduler", address, "--out", "pack.json")
        assert all(member.poll() is None for member in members)
    assert result.status == 1 and not JOURNAL.exists()
    assert re.search(rf"Dask {machine} at tcp://127.0.0.1:\d+ lacks hitori-forge.*pip install", result.err)


OTHER_PYTHON = (
    "import distributed.versions as v; own = v.get_system_info; "
    "v.get_system_info = lambda: own() | {'python': '3.9.1.final.0'}; "
)


@pytest.mark.parametrize(("members", "machine"), [([OTHER_PYTHON], "scheduler"), ([True, OTHER_PYTHON], "worker")])
def test_a_machine_with_another_python_is_named_before_it_is_sent_code(members, machine, monkeypatch):
    with cluster(*members) as (address, _):
        monkeypatch.setattr(Client, "run_on_scheduler" if machine == "scheduler" else "run", None)
        result = hitori("generate", "--scheduler", address, "--out", "pack.json")
    assert result.status == 1 and re.search(rf"Dask {machine} at \S+ runs Python 3.9, but", result.err)
