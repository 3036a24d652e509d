import json
from pathlib import Path

import pytest
from support import SMALL, as_text, hitori, saved

DRAFT = [[2, 1, 4, 4], [4, 3, 2, 4], [3, 4, 2, 1]]
HOPELESS = [[1, 1, 1, 1], [4, 3, 2, 4], [3, 4, 3, 1]]


def test_the_changes_are_listed_and_drawn():
    status, out, _ = hitori("repair", saved("draft.txt", as_text(DRAFT)))
    assert status == 0 and "1 change (proved least)" in out and out.count("->") == out.count("*") == 1


def test_json_repeats_the_input_and_adds_the_repair():
    lines = [json.dumps({"grid": grid, "author": "A"}) for grid in (DRAFT, SMALL, [[1, 2]], [[1], []])]
    result = hitori("repair", "-", "--json", stdin="\n".join(lines))
    mended, sound, hopeless, unreadable = result.records
    assert result.status == 2 and "error" in unreadable
    assert (mended["grid"], mended["author"], mended["proved_least"]) == (DRAFT, "A", True)
    assert (
        mended["verdict"]
        != "unique"
        == hitori("solve", "-", "--json", stdin=as_text(mended["repaired"])).records[0]["verdict"]
    )
    ((row, column), old, new) = mended["changes"][0].values()
    assert (DRAFT[row][column], mended["repaired"][row][column]) == (old, new)
    assert (sound["verdict"], sound["repaired"], sound["changes"]) == ("unique", SMALL, [])
    assert (hopeless["repaired"], hopeless["changes"]) == (None, []) and "1x2" in hopeless["error"]


@pytest.mark.parametrize("keep", ["####\n####\n##.#\n", "#...\n..#.\n..?.\n", "2 1 4 4\n4 3 2 4\n3 4 . 1\n"])
def test_kept_cells_are_given_as_marks_or_as_numbers(keep):
    (record,) = hitori("repair", "-", "--keep", saved("keep.txt", keep), "--json", stdin=as_text(DRAFT)).records
    assert [change["cell"] for change in record["changes"]] == [[2, 2]]


@pytest.mark.parametrize(
    ("keep", "message"),
    [("k...\n....\n....\n", "'#' for a cell that stays"), ("##\n", "4 wide"), ("9 . . .\n. . . .\n. . . .\n", "r1c1")],
)
def test_a_bad_file_of_kept_cells_is_refused(keep, message):
    status, _, err = hitori("repair", "-", "--keep", saved("keep.txt", keep), stdin=as_text(DRAFT))
    assert status == 2 and message in err and "shaded" not in err


def test_a_wish_that_cannot_be_met_is_the_answer_no_and_writes_nothing():
    keep = saved("keep.txt", "####\n....\n....\n")
    status, _, err = hitori("repair", "-", "--keep", keep, "--out", "pack.json", stdin=as_text(HOPELESS))
    assert status == 1 and "r1c1, r1c2, r1c3, r1c4" in err and "--keep" in err and not Path("pack.json").exists()


def test_the_pack_verifies_and_replaces_no_file_unasked():
    draft = saved("draft.jsonl", json.dumps({"grid": DRAFT, "title": "Mine", "level": "extreme", "verdict": "none"}))
    assert hitori("repair", draft, "--level", "medium", "--out", "pack.json").status == 0
    before = Path("pack.json").read_text()
    (puzzle,) = json.loads(before)["puzzles"]
    assert (puzzle["title"], puzzle["level"], puzzle["proof"]) == (
        "Mine",
        "medium",
        "cpsat",
    ) and "verdict" not in puzzle
    assert hitori("verify", "pack.json").status == 0
    assert hitori("repair", draft, "--out", "pack.json")[:2] == (2, "") and Path("pack.json").read_text() == before
    assert hitori("repair", draft, "--out", "pack.json", "--force").status == 0
