"""Whatever the command can do, a script can do, with the same result."""

import ast
import json
import threading
from importlib import import_module
from pathlib import Path

import pytest
from support import CASES, COMMANDS, ROOT, SMALL, hitori, saved

from hitori import jobs
from hitori.formats import PrintOptions, load_pack, write
from hitori.generator import load_recipe
from hitori.generator.parallel.workers import Workers
from hitori.solver import Grid, InputError

ID = "4x3:214443243431"


def agree(answers, *arguments):
    told, printed = hitori(*arguments), hitori(*arguments, "--json")
    assert told.out == "".join(f"{answer.report()}\n" for answer in answers if answer.report())
    assert printed.records == [answer.to_dict() for answer in answers]
    assert (told.status == 0) == (printed.status == 0) == all(answer.ok for answer in answers)
    assert told.err.count("warning: ") == sum(len(answer.warnings) for answer in answers)
    assert [f"error: {one.error}" for one in answers if one.error] == [
        line for line in told.err.splitlines() if line.startswith("error")
    ]


def test_the_command_uses_only_public_names_and_each_verb_has_its_job():
    assert set(COMMANDS) - {"studio"} <= set(jobs.__all__)
    for path in (ROOT / "cli").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module and node.level == len(path.relative_to(ROOT).parts):
                assert "." not in node.module, path
                assert {one.name for one in node.names} <= set(import_module(f"hitori.{node.module}").__all__), path
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "job":
                assert node.attr in jobs.__all__, path


@pytest.mark.parametrize("verb", ["solve", "grade", "explain", "repair"])
def test_a_question_about_each_puzzle(verb):
    grids = {case["verdict"]: case["grid"] for case in reversed(CASES) if len(case["grid"]) < 6}
    lines = [json.dumps({"title": "`own`", "grid": grid}) for grid in (*grids.values(), [[1], []])]
    sources, counts = [saved("p.jsonl", "\n".join(lines)), "lost.txt", ID], []
    answers = list(getattr(jobs, verb)(sources, progress=lambda done, total: counts.append(done)))
    assert counts == list(range(1, len(lines) + 3)) and all(answer.text for answer in answers)
    agree(answers, verb, *sources)


@pytest.mark.parametrize("verb", ["hint", "check"])
@pytest.mark.parametrize("marks", [["????"] * 3, ["#???", "#???", "????"], ["...#", "#...", "..#."]])
def test_a_question_about_a_position(verb, marks):
    answer = getattr(jobs, verb)(ID, marks, language="it")
    agree([answer], verb, ID, "--marks", saved("m", "\n".join(marks)), "--language", "it")
    assert answer.text == getattr(jobs, verb)(Grid(SMALL), "m", language="it").text != ""


def test_one_source_that_cannot_be_read_raises():
    for call in (lambda: list(jobs.grade("lost.txt")), lambda: jobs.stats("lost.txt"), lambda: jobs.solve(SMALL)):
        with pytest.raises(InputError):
            call()


def test_generate_replace_and_repair_write_the_same_bytes():
    Path("script").mkdir()
    flags = ("--size", "5,6", "--count", 2, "--order", "score", "--seed", 3, "--title", "T", "--first-number", 7)
    assert hitori("generate", *flags, "--out", "p.json", "--out", "p.txt").status == 0
    options = {"size": "5,6", "count": 2, "order": "score", "first_number": 7}
    assert jobs.generate(None, ["script/p.json", "script/p.txt"], seed=3, title="T", **options).count == 4
    told = hitori("replace", "p.json", "--number", 2, "--out", "q.json").err
    assert jobs.replace("p.json", 2, "script/q.json").swaps[0].text in told
    assert hitori("repair", "3x3:111112231", "--out", "r.json").status == 0
    repairs = jobs.repair("3x3:111112231", "script/r.json")
    assert next(repairs).ok and not list(repairs) and repairs.written[0].count == 1
    for name in ("p.json", "p.txt", "q.json", "r.json"):
        assert Path(name).read_bytes() == Path("script", name).read_bytes()
    assert hitori("stats", "p.json", "q.json").out == jobs.stats(["p.json", "q.json"]).report() + "\n"
    with pytest.raises(InputError, match="did you mean 'count'"):
        jobs.generate(cuont=3)


def test_export_rewords_steps_exactly_when_a_language_is_named():
    assert hitori("export", ID, "--with-steps", "--language", "it", "--out", "it.json").status == 0
    recipe = saved("r.toml", "size = 5")
    for flags, options, is_italian in (
        (["--book"], PrintOptions(book=True), True),
        (["--language", "en"], PrintOptions(language="en"), False),
        (["--recipe", recipe], load_recipe(recipe).print_options, False),
    ):
        records = []
        printed = hitori("export", "it.json", *flags, "--out", "a.json", "--force", "--json").records
        jobs.export("it.json", "b.json", options, force=True, on_puzzle=records.append)
        assert Path("a.json").read_text() == Path("b.json").read_text() and printed == records
        assert ("quindi" in Path("b.json").read_text()) == is_italian


def test_verify_warns_of_a_deleted_puzzle_and_uses_workers(pack, monkeypatch):
    write(pack, "p.json")
    stored = json.loads(Path("p.json").read_text())
    del stored["puzzles"][3]
    stored["puzzles"][0]["level"] = "expert"
    saved("p.json", json.dumps(stored))
    told, printed, pools = hitori("verify", "p.json"), hitori("verify", "p.json", "--json"), []
    monkeypatch.setattr(Workers, "_worth_it", lambda self, _: not pools.append(self))
    findings = jobs.verify("p.json", jobs=1)
    found = list(findings)
    assert pools and [finding.to_dict() for finding in found] == printed.records
    assert findings.warnings == ["p.json was made with 12 puzzles, but holds 11"] and findings.warnings[0] in told.err
    assert told.out == f"{found[0].report()}\n{findings.summary}\n"


def test_a_cancelled_run_keeps_its_puzzles_and_resumes():
    stop, request = threading.Event(), {"size": 5, "count": 9, "seed": 1, "jobs": 1}
    with pytest.raises(jobs.Cancelled), jobs.cancelled_by(stop):
        jobs.generate(None, "p.json", progress=lambda done, _: done == 3 and stop.set(), **request)
    assert len(load_pack("p.json.journal")) == 3 and not Path("p.json").exists()
    jobs.generate(None, "p.json", resume=True, **request)
    jobs.generate(None, "whole.json", **request)
    assert Path("p.json").read_bytes() == Path("whole.json").read_bytes()


def test_another_thread_can_cancel_within_one_puzzle():
    stop, grid = threading.Event(), Grid([[1 + row * column % 3 for column in range(30)] for row in range(30)])
    threading.Timer(0.3, stop.set).start()
    with pytest.raises(jobs.Cancelled), jobs.cancelled_by(stop):
        next(jobs.repair(grid, time_limit=600))


def test_a_cancelled_export_leaves_no_file(pack):
    stop, counts = threading.Event(), []
    with pytest.raises(jobs.Cancelled), jobs.cancelled_by(stop):
        jobs.export(pack, "p.pdf", progress=lambda *_: len(counts) == len(pack) and stop.set() or counts.append(1))
    assert len(counts) > len(pack) and not list(Path().iterdir())
