"""What teachers and editors bring: class lists, schedules, posts, and recipes with a slip. expected.json has each."""

import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from support import DATA, hitori

CASES = json.loads((DATA / "everyday" / "expected.json").read_text("utf-8"))
REFUSED = {  # the others must give their result, though some of them may refuse
    "no-heading.csv": "no column of names was found",
    "polish-ansi.csv": None,
    "mac-roman.csv": None,
    "two-by-two.xlsx": "an empty column, number 6",
    "typed-dates.csv": "'13/03/2027'; write it as 2027-03-13",
    "peer-id.txt": "holds no puzzle.*line 1",
    "day-range.toml": r'\["mon", "tue", "wed", "thu", "fri"\]',
    **{name: CASES[name]["says"] for name in CASES if name.endswith(".toml") and name != "day-range.toml"},
}


def words(name):
    return sorted(name.replace(",", " ").split())


@pytest.mark.parametrize("name", CASES)
def test_each_case(name):
    case = CASES[name]
    shutil.copy(DATA / "everyday" / name, name)
    Path("out").mkdir()
    result = hitori(*shlex.split(case["command"].replace("$OUT", "out"))[1:])
    if name in REFUSED:
        assert case["may refuse"] and re.search(REFUSED[name] or "warning: .*Windows-1252.*UTF-8", result.err)
        assert result.status == 2 or case["kind"] == "encoding"
        return
    assert result.status == 0 and all(message in result.err for message in case.get("message", ()))
    if "pupils" in case:
        rows = csv.DictReader(Path("out/m.csv").read_text("utf-8-sig").splitlines())
        assert [words(row["pupil"]) for row in rows] == list(map(words, case["pupils"]))
    elif "grids" in case:
        assert [record["grid"] for record in result.records] == case["grids"]
    elif "names" in case:
        assert [row["name"] for row in csv.DictReader(result.out.splitlines())] == case["names"]
    else:
        assert sorted(path.name for path in Path("out").iterdir()) == case["files"]
