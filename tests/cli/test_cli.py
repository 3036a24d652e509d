import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import CASES, COMMANDS, HITORI, SMALL, SMALL_SOLUTION, as_text, hitori, saved, windows_lacks

from hitori.formats import load_pack, write

ID = "4x3:214443243431"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples(command):
    result = hitori(command, "--help")
    assert result.status == 0 and f"  hitori {command} " in result.out.split("Example")[1]


def test_version_and_help_load_nothing_heavy():
    code = "import sys, atexit, hitori.cli; atexit.register(lambda: print(*sys.modules)); hitori.cli.main()"
    for flag in ("--help", "--version"):
        output = subprocess.run([sys.executable, "-c", code, flag], capture_output=True, text=True).stdout
        assert "hitori" in output.splitlines()[0] and not {"numpy", "numba", "ortools", "fpdf", "babel"} & set(
            output.split()
        )


def test_generate_alone_makes_a_sampler():
    result = hitori("generate")
    assert result.status == 0 and Path("output/pack.pdf").exists()
    assert {puzzle.level for puzzle in load_pack("output/pack.json")} == {"easy", "medium", "hard"}


@pytest.mark.parametrize("command", ["solve", "grade", "explain"])
def test_json_repeats_the_inputs_keys_and_goes_on_past_a_bad_line(command):
    lines = [json.dumps({"case": case["case"], "grid": case["grid"]}) for case in CASES]
    result = hitori(
        command, "-", "--json", stdin="\n".join([lines[0], '{"case": "bad", "grid": [[1], []]}', *lines[1:]])
    )
    records = result.records
    bad = records.pop(1)
    assert result.status == 2 and bad["case"] == "bad" and "line 2" in bad["error"]
    for record, case in zip(records, CASES, strict=True):
        assert all(record[key] == case.get(key) for key in ("case", "grid", "verdict", "solution"))
        assert ("solutions" in record, "free" in record) == (
            case["verdict"] == "multiple",
            case["verdict"] == "unique-minimal",
        )
        assert bool(record.get("level")) == (command != "solve" and "solution" in case)
        assert all(step["text"] for step in record.get("steps", ())) and ("steps" in record) == (command == "explain")


@pytest.mark.parametrize(
    ("grid", "solve", "grade", "words"),
    [
        (SMALL, 0, 0, "medium, score"),
        ([[1, 1, 2]], 1, 0, "free.*r1c3"),
        ([[1, 1]], 1, 1, "multiple.*r1c1, r1c2"),
        ([[1] * 4], 1, 1, "none"),
    ],
)
def test_the_exit_status_is_the_answer(grid, solve, grade, words):
    path = saved("p.json", json.dumps(grid))
    graded = hitori("grade", path)
    assert (hitori("solve", path).status, graded.status, hitori("explain", path).status) == (solve, grade, grade)
    assert re.search(words, graded.out + graded.err)


def test_several_inputs_and_one_that_is_missing():
    result = hitori("grade", saved("a.txt", as_text(SMALL)), "lost.txt", ID, "--json")
    assert [record.get("level") for record in result.records] == ["medium", None, "medium"]
    assert result.status == 2 and result.err == "error: cannot read lost.txt: No such file or directory\n"


def test_solve_draws_the_solution():
    assert "r1  2   1   4  [4]" in hitori("solve", ID).out


def test_check_names_each_broken_rule():
    result = hitori("check", ID, "--marks", saved("m", ".#..\n##??\n????\n"))
    assert result.status == 1
    assert all(words in result.out for words in ("4s at r1c3 and r1c4", "r2c1 and r2c2", "r1c1 is cut off"))
    result = hitori("check", ID, "--marks", saved("m", "\n".join(SMALL_SOLUTION)), "--json")
    assert result.status == 0 and result.records[0]["solved"] and result.records[0]["verdict"] == "unique"


def test_hint_reports_a_wrong_mark_or_the_next_step():
    wrong = hitori("hint", ID, "--marks", saved("m", "#???\n????\n????\n"))
    assert wrong.status == 1 and "r1c1 is marked shaded" in wrong.out
    (record,) = hitori("hint", ID, "--marks", "-", "--json", "--language", "it", stdin="????\n" * 3).records
    assert record["step"]["technique"] == "corner-triple" and "quindi" in record["text"]


def test_marks_need_one_puzzle(pack):
    write(pack, "pack.json")
    marks = saved("m", "\n".join(pack[1].solution))
    assert "--number" in hitori("check", "pack.json", "--marks", marks).err
    assert hitori("check", "pack.json", "--marks", marks, "--number", 2).status == 0


def test_export_to_stdout_and_with_json():
    assert hitori("export", ID, "--to", "link").out == "https://puzz.link/p?hitori/4/3/214443243431\n"
    for output in ("a.csv", "a.json"):
        assert hitori("export", ID, "--out", output, "--json").records[0]["solution"] == list(SMALL_SOLUTION)


@pytest.mark.parametrize(
    "arguments",
    [
        ["grade"],
        ["grade", "."],
        ["grade", ID, "--time-limit", 0],
        ["grade", ID, "--jobs", 0],
        ["grade", ID, "--from", "xml"],
        ["grade", ID, "--number", 2],
        ["explain", ID, "--language", "tlh"],
        ["export", ID],
        ["verify", "lost.json"],
        ["stats", "lost.json"],
        ["generate", "--size", "big"],
        ["generate", "--seed", -1],
        ["generate", "--paper", "A9"],
    ],
)
def test_bad_usage_is_status_2_with_a_message(arguments):
    result = hitori(*arguments)
    assert (result.status, result.out) == (2, "") and "error" in result.err.lower()


def on_a_terminal(*arguments, **environment):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (40, 120))
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    process = subprocess.Popen([*HITORI, *map(str, arguments)], stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    shown = b""
    try:
        while b"puzzle/s" not in shown and (chunk := os.read(ours, 1 << 16)):
            shown += chunk
    except OSError:  # the terminal closes with the process
        pass
    process.kill()
    process.wait()
    os.close(ours)
    return shown.decode(errors="replace")


@windows_lacks("pseudo-terminals")
def test_drawings_are_in_colour_only_on_a_terminal_that_wants_it():
    assert "48;5;208m[" in on_a_terminal("explain", ID, "--draw")
    for plain in (on_a_terminal("explain", ID, "--draw", NO_COLOR="1"), hitori("explain", ID, "--draw").out):
        assert "\x1b" not in plain and "[3]*" in plain


@windows_lacks("pseudo-terminals")
def test_long_work_shows_a_bar_on_a_terminal():
    assert "/1000000 [" in on_a_terminal("generate", "--count", 1_000_000, "--jobs", 1, "--out", "p.jsonl")
