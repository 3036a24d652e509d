"""Every command, with its standard streams closed, full or cut off."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMANDS, HITORI, IS_WINDOWS, SMALL, saved, spawn

from hitori.formats import load_pack, write

ARGUMENTS = {
    "studio": ["--no-browser"],
    "generate": ["--size", "5", "--seed", "1", "--out", "-"],
    "hint": ["p.json", "--marks", "m"],
    "check": ["p.json", "--marks", "m"],
    "export": ["p.json", "--to", "link"],
    "replace": ["p.json", "--number", "1", "--out", "-"],
}


@pytest.fixture
def command(request, pack):
    write(pack[:1], "p.json")
    saved("m", "??????\n" * 6)
    return [request.param, *ARGUMENTS.get(request.param, ["p.json"])]


def without(arguments, *descriptors):
    """Run the command with these streams closed. Windows has no shell that does so, but its Python starts like this."""
    if IS_WINDOWS:
        names = ("stdin", "stdout", "stderr")
        closing = (f"os.close({one}); sys.{names[one]} = sys.__{names[one]}__ = None; " for one in descriptors)
        start = [sys.executable, "-c", f"import os, sys; {''.join(closing)}from hitori.cli import main; main()"]
    else:
        start = ["sh", "-c", 'exec "$@"' + "".join(f" {one}>&-" for one in descriptors), "sh", *HITORI]
    return subprocess.run([*start, *arguments], capture_output=True, text=True)


def with_an_unwritable_stderr(arguments):
    with open(saved("unwritable", "")) as stderr:
        return subprocess.run([*HITORI, *arguments], stdout=subprocess.PIPE, stderr=stderr, text=True)


@pytest.mark.parametrize("command", COMMANDS, indirect=True)
def test_results_that_nobody_reads_are_no_success(command):
    reading, writing = os.pipe()
    os.close(reading)
    process = spawn(*command, stdout=writing)
    os.close(writing)
    said = [line for line in process.communicate()[1].splitlines() if not line.startswith("The studio saves")]
    assert (said, process.returncode) == ([], 141)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_pipe_that_closes_during_one_long_write_is_noticed(unbuffered):
    saved("p.jsonl", json.dumps({"grid": [[2, 1, 4, 4], [4, 3, 2, 4], [3, 4, 3, 1]], "note": "x" * 500_000}))
    process = spawn("export", "p.jsonl", "--to", "jsonl", env=os.environ | {"PYTHONUNBUFFERED": unbuffered})
    assert process.stdout.read(1) == "{"
    process.stdout.close()
    assert process.wait() == 141


def test_results_in_a_pipe_keep_every_letter():
    saved("Ωμέγα.json", json.dumps({"grid": SMALL}))
    assert "Ωμέγα.json" in spawn("grade", "Ωμέγα.json", encoding="utf-8").communicate()[0]


def test_endless_work_ends_with_its_reader():
    process = spawn("generate", "--count", 1_000_000, "--seed", 1, "--out", "-")
    assert json.loads(process.stdout.readline())["level"] == "medium"
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", ["generate", "verify", "export", "stats", "--help", "--version"], indirect=True)
def test_a_closed_stdout_is_one_message(command):
    result = without(command, 1)
    assert result.returncode == 2 and result.stderr.startswith("error: cannot write") and result.stderr.count("\n") == 1


def test_a_closed_stdin_is_one_message():
    result = without(["grade", "-"], 0)
    assert result.returncode == 2 and result.stderr.startswith("error: cannot read") and result.stderr.count("\n") == 1


@pytest.mark.parametrize("run", [lambda arguments: without(arguments, 2), with_an_unwritable_stderr])
def test_messages_that_cannot_be_shown_change_nothing(run):
    result = run(["generate", "--size", "5", "--count", "2", "--out", "-"])
    assert result.returncode == 0 and [len(json.loads(line)["grid"]) for line in result.stdout.splitlines()] == [5, 5]
    result = run(["stats", "lost.json"])
    assert (result.returncode, result.stdout) == (2, "")


def test_files_are_written_with_every_stream_closed():
    assert without(["generate", "--size", "5", "--count", "2", "--out", "p.json"], 0, 1, 2).returncode == 0
    assert len(load_pack("p.json")) == 2
