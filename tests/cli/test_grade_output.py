"""Grades for people and for spreadsheets."""

import csv
import json
import os

from support import SMALL, hitori, saved, spawn, windows_lacks

from hitori import jobs
from hitori.formats import write


def test_csv_has_a_row_for_each_puzzle_with_what_json_says(pack):
    write(pack, "p.json")
    sources = ("p.json", "3x3:111112231", "lost.txt")
    result, records = hitori("grade", *sources, "--csv"), hitori("grade", *sources, "--json").records
    rows = list(csv.DictReader(result.out.splitlines()))
    assert result.status == 2 and [row["verdict"] for row in rows] == ["unique"] * 12 + ["none", "error"]
    for row, record in zip(rows, records, strict=True):
        assert all(row[key] == str(record.get(key)).replace("None", "") for key in ("level", "sets", "score"))
    assert (rows[2]["source"], rows[2]["id"], rows[2]["name"]) == ("p.json, puzzle 3", pack[2].id, "")
    assert "lost.txt" in rows[-1]["note"] and rows[0]["sets"].isdecimal()
    assert jobs.grade_row(next(jobs.grade(pack)))["score"] == pack[0].score


def test_no_cell_of_the_csv_is_a_formula_under_either_separator():
    titles = ["=1+1", " @SUM(A1)", "a;=1+1", "a\n=1+1", "\t-2", "Zoë"]
    saved("+p.jsonl", "\n".join(json.dumps({"title": title, "grid": SMALL}) for title in titles))
    out = hitori("grade", "+p.jsonl", "--csv").out
    assert out.startswith("\ufeffsource,") and len(out.splitlines()) == 7 and ",Zoë," in out
    for separator in ",;":
        cells = [cell for row in csv.reader(out.splitlines(), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def on_a_terminal(*arguments):
    ours, theirs = os.openpty()
    spawn(*arguments, stdout=theirs).communicate()
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(1 << 16).decode().splitlines()


@windows_lacks("pseudo-terminals")
def test_many_puzzles_on_a_terminal_are_a_table(pack):
    write(pack, "p.json")
    heading, *lines = on_a_terminal("grade", "p.json")
    assert heading.split() == ["level", "score", "sets", "size", "verdict", "id", "source"]
    assert [line.split()[:2] for line in lines] == [[puzzle.level, str(puzzle.score)] for puzzle in pack]
    assert {line.index("p.json") for line in lines} == {heading.index("source")}
    assert "steps: " in on_a_terminal("grade", "p.json", "--number", "1-3")[1]


def test_people_get_short_ids_and_no_shape_or_closing_step_unless_they_ask(pack):
    write(pack, "p.json")
    closes = [[step.technique for step in one.result.steps][-1] == "closing" for one in jobs.explain(pack)]
    number = closes.index(True) + 1
    id = pack[number - 1].id
    for verb, more in (("grade", "solve: "), ("explain", "Finish.")):
        short, full, data = (hitori(verb, "p.json", "--number", number, *how) for how in ([], ["--full"], ["--json"]))
        assert f"({id[:6]})" in short.out and more not in short.out and more in full.out
        assert data.records[0]["id"] == id and "pace" in data.records[0]
    assert data.records[0]["steps"][-1]["technique"] == "closing"
