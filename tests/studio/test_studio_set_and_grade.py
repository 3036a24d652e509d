"""Set and Grade, through the server."""

import json
import os
import random
from itertools import product

import pytest
from support import CASES, DATA, SMALL, SMALL_SOLUTION, as_text, hitori

from hitori import jobs
from hitori.solver import Grid, check, explain, grade

NO_SOLUTION = [[1, 1, 1, 1], [2, 3, 4, 1], [3, 4, 1, 2]]
ROWS = ["".join(row) for row in product("#.", repeat=4)]
ALLOWED = [marks for marks in product(ROWS, repeat=3) if not check([[None] * 4] * 3, marks)]


def test_each_verdict_comes_with_its_evidence(studio):
    for case in (case for case in CASES if len(case["grid"]) < 10):
        quick, full = (studio.ask("POST grid/examine", grid=case["grid"], with_steps=one) for one in (False, True))
        assert quick["verdict"] == full["verdict"] == case["verdict"]
        assert bool(full["conflict"]) == (case["verdict"] == "none")
        assert bool(full["open"]) == (case["verdict"] in ("multiple", "unique-minimal"))


def test_a_cell_is_shown_as_forced_only_if_every_solution_has_it_so():
    chance, decided = random.Random(1), 0
    for _ in range(150):
        rows = [[chance.choice([None, 1, 2, 3, 4]) for _ in range(4)] for _ in range(3)]
        shadings = ["".join(marks) for marks in ALLOWED if not check(rows, marks)]
        forced = ["?" if len(set(states)) > 1 else states[0] for states in zip(*shadings, strict=True)]
        if shadings:
            quick, full = (jobs.on_board(Grid(rows), one(rows))["marks"] for one in (grade, explain))
            assert full == "".join(forced) and all(one in ("?", true) for one, true in zip(quick, forced, strict=True))
            decided += quick.count("#")
    assert decided > 100


def test_links_go_out_and_in(studio):
    found = studio.ask("POST grid/examine", grid=SMALL, with_steps=False)
    assert (found["marks"], found["level"], found["sets"]) == ("".join(SMALL_SOLUTION), "medium", grade(SMALL).sets)
    for text in (found["links"]["link"], found["links"]["id"], as_text(SMALL, ";")):
        assert studio.ask("POST grid/read", text=text) == {"grid": SMALL, "others": 0}


def test_a_repair_leaves_the_kept_cells(studio):
    grid = [list(row) for row in NO_SOLUTION]
    for cell, old, new in studio.ask("POST grid/repair", grid=grid, keep=[0, 1, 2])["changes"]:
        assert cell > 2 and grid[cell // 4][cell % 4] == old
        grid[cell // 4][cell % 4] = new
    assert grade(grid).verdict == "unique"
    assert studio.ask("POST grid/repair", grid=NO_SOLUTION, keep=[0, 1, 2, 3])["changes"] == []


def test_the_rest_is_filled_in_or_the_wish_refused(studio):
    wish = {"given": [[2, 0, 2, 7, *[None] * 4], *[[None] * 8] * 7], "symmetry": "half-turn", "level": "medium"}
    grid = studio.result("POST grid/fill", wish=wish | {"shading": ["?" * 8] * 3 + ["??#?????"] + ["?" * 8] * 4})[
        "grid"
    ]
    result = grade(grid)
    assert (
        grid[0][:4] == [2, 0, 2, 7]
        and result.level == "medium"
        and result.solution[3][2] == result.solution[4][5] == "#"
    )
    report = studio.ended(studio.ask("POST grid/fill", wish=wish | {"shading": ["##??????"] + ["?" * 8] * 7}))
    assert "cannot be met" in report["error"]


def test_a_draft_is_a_file_for_any_command_and_no_tab_overwrites_another(studio):
    first = studio.ask("PUT drafts/draft", version="", draft={"grid": NO_SOLUTION})
    studio.ask("PUT drafts/draft", version=first["version"], draft={"grid": SMALL, "kept": [0]})
    late = studio.ask("PUT drafts/draft", version=first["version"], draft={"grid": NO_SOLUTION})
    assert studio.ask("GET drafts") == [late["name"], "draft"] == ["draft-2", "draft"]
    assert hitori("grade", studio.folder / "drafts" / "draft.json").status == 0
    name = studio.result("POST grid/project", name="mine", grid=SMALL)["name"]
    assert studio.ask(f"GET projects/{name}")["only_prints"]
    unsound = {"name": "mine", "grid": NO_SOLUTION}
    assert list(studio.fetched("POST grid/outputs", extension="svg", is_draft=True, **unsound)) == ["mine.svg"]
    report = studio.ended(studio.ask("POST grid/outputs", extension="pdf", is_draft=False, **unsound))
    assert report["error"].startswith("mine") and "cannot go into" in report["error"]


@pytest.fixture(scope="module")
def stack(studio):
    studio.upload("stacks", "=week.txt", f"{as_text(SMALL)}\n\n3x4\n{as_text(NO_SOLUTION)}\n\n2x2\n1 2\n1 x y\n")
    for path in sorted((DATA / "files").iterdir()):
        studio.upload("stacks", path.name, path.read_bytes())
    studio.upload("stacks", "scan.pdf", b"%PDF-1.7\n")
    studio.result("POST stack/run")
    return studio.ask("POST stack", have={})["files"]


def test_a_stack_is_graded_as_by_the_command(studio, stack):
    assert [row["verdict"] for row in stack[0]["rows"]] == ["unique", "none", "error"]
    assert stack[0]["rows"][2]["note"].startswith("=week.txt, line 1") and "PDF" in stack[-1]["rows"][0]["note"]
    assert stack[0]["rows"][1]["note"] == "the numbers at r1c1, r1c2, r1c3, r1c4 alone leave no solution"
    os.chdir(studio.folder / "stacks")
    assert studio.client.get("stack/grades.csv").text == hitori("grade", "--csv", *(file["name"] for file in stack)).out


def test_a_selection_is_exported_or_printed(studio, stack):
    sound, unsound = [stack[0]["id"], 0], [stack[0]["id"], 1]
    (pack,) = studio.fetched("POST stack/outputs", rows=[sound], extension="json").values()
    assert [puzzle["grid"] for puzzle in json.loads(pack)["puzzles"]] == [SMALL]
    assert (
        studio.fetched("POST stack/outputs", rows=[unsound, sound], extension="links")["selection.links"].count(b"\n")
        == 2
    )
    report = studio.ended(studio.ask("POST stack/project", rows=[sound, unsound]))
    assert report["error"].startswith(stack[0]["rows"][1]["source"])
    name = studio.result("POST stack/project", rows=[sound])["name"]
    assert name == "selection" and studio.ask(f"GET projects/{name}/pages")["printouts"]
    assert "has changed" in studio.refusal("POST stack/project", rows=[[stack[0]["id"], 3]])
