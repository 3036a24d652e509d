"""Batch runs as real processes: killed, starved, resumed and spread over workers."""

import json
import os
import random
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client
from support import DATA, hitori, saved, spawn

from hitori.formats import load_pack, verify
from hitori.generator import Recipe, Section, run
from hitori.generator.parallel.workers import Workers
from hitori.solver import InputError

REQUEST = ("generate", "--size", "6,7", "--level", "hard", "--count", 1200, "--proof", "logic", "--order", "score")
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
    return psutil.Process(process.pid).children()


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
        children = psutil.Process(process.pid).children()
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


def test_ctrl_c_says_how_to_carry_on_and_leaves_no_worker():
    process = start(*SEEDED, "--jobs", 2, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for_journal(process, 20_000)
    workers = workers_of(process)
    os.killpg(process.pid, signal.SIGINT)
    messages = process.communicate()[1]
    assert process.returncode == 130 and "--resume" in messages and "Traceback" not in messages
    assert workers and all(map(is_gone, workers)) and list(Path().iterdir()) == [JOURNAL]


def test_a_full_disk_keeps_the_finished_puzzles(expected):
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


@pytest.mark.parametrize("change", [["--seed", 2], ["--with-steps"], ["--require", "pair"], ["--exclude", "old.jsonl"]])
def test_finished_json_lines_pass_only_for_the_request_that_made_them(change):
    request = ("generate", "--size", 6, "--count", 3, "--seed", 1, "--resume", "--out", "bank.jsonl")
    assert hitori(*request).status == 0 and "has finished" in hitori(*request).err
    shutil.copy("bank.jsonl", "old.jsonl")
    assert "bank.jsonl exists" in hitori(*request, *change).err


def test_a_resumed_run_replaces_only_what_it_wrote(monkeypatch):
    recipe = Recipe([Section(5, "easy", 2)], seed=1)
    with monkeypatch.context() as patch:
        patch.setattr("hitori.formats.writers.pdf.render.render", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            run(recipe, "pack.pdf")
    saved("pack.pdf", "mine")
    with pytest.raises(InputError, match="pack.pdf exists"):
        run(recipe, "pack.pdf", resume=True)
    Path("pack.pdf").unlink()
    assert len(run(recipe, "pack.pdf", resume=True).written) == 2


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
    assert [str(written.paths[0]) for written in run(recipe).written] == ["output/pack.json", "output/pack.pdf"]
    interrupted(recipe, ())
    assert str(run(recipe, resume=True).written[0].paths[0]) == "output/pack-2.json"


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
    monkeypatch.setattr("hitori.generator.runs.batch.Batch.make", lambda *_: pytest.fail("work began"))
    saved("old.json", "old")
    result = hitori("generate", *options)
    assert result.status == 2 and re.search(message, result.err)
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_a_request_met_in_part_keeps_what_was_made(monkeypatch):
    monkeypatch.setattr("hitori.generator.runs.batch._DUPLICATES", 2)
    result = hitori(
        "generate", "--size", 4, "--level", "hard", "-n", 99_999, "--proof", "logic", "-j", 1, "-o", "p.json"
    )
    assert result.status == 1 and f"made {len(load_pack('p.json'))} of the 99999" in result.err


def test_a_closed_pipe_ends_quietly():
    process = spawn("generate", "--count", 1_000_000, "--seed", 1, "--out", "-")
    assert json.loads(process.stdout.readline())["level"] == "medium"
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)
    assert not list(Path().iterdir())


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
    monkeypatch.setattr(Workers, "_new_pool", lambda self: pytest.fail("a pool was started"))
    with Workers(8) as workers:
        assert list(workers.map(abs, [-1, -2, -3])) == [1, 2, 3]


def test_a_script_needs_no_main_guard():
    script = EAGER_WORKERS + "\nfrom hitori.generator import generate\nprint('once')\n"
    saved("script.py", script + "print(len(generate(6, 'easy', 300, proof='logic', jobs=2)))")
    assert subprocess.run([sys.executable, "script.py"], capture_output=True, text=True).stdout == "once\n300\n"


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(expected, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", address, *local, "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path)]
    commands = [[*dask, "scheduler", "--port", str(port), *local], worker, worker]
    cluster = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
    try:
        with Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        process = start(*SEEDED, "--scheduler", address)
        wait_for_journal(process, 100_000)
        assert process.poll() is None
        cluster[1].kill()
        assert "Traceback" not in process.communicate()[1]
    finally:
        for member in cluster:
            member.kill()
            member.wait()
    assert Path("pack.json").read_bytes() == expected
