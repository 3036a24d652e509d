import json
from pathlib import Path

import jsonschema
import pytest
from support import CASES, DATA, ROOT, SMALL, hitori, saved

from hitori.formats import UnsoundPuzzle, load_pack, read, write
from hitori.generator import generate
from hitori.jobs import export, stats, verify
from hitori.solver import InputError, Level, Technique, explain

SCHEMA = json.loads((ROOT / "formats" / "pack.schema.json").read_text())


def loaded(path):
    return json.loads(Path(path).read_text())


@pytest.fixture
def record(pack):
    write(pack, "pack.json")
    return loaded("pack.json")


def test_real_output_fits_the_schema(record):
    options = ("--size", 7, "--level", "hard,expert", "--forbid", "pair", "--score", "10:", "--order", "score")
    assert hitori("generate", *options, "--with-steps", "--exclude", "pack.json", "--out", "steps.json").status == 0
    export(["pack.json", "steps.json", DATA / "nested.json"], "merged.json", with_steps=True)
    for path in ("pack.json", "steps.json", "merged.json"):
        jsonschema.validate(loaded(path), SCHEMA)
    assert SCHEMA["$defs"]["technique"]["enum"] == list(Technique) and SCHEMA["$defs"]["level"]["enum"] == list(Level)
    del record["puzzles"][0]["solution"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record, SCHEMA)


@pytest.mark.parametrize("path", [DATA / "pack-v1.json", ROOT / "output" / "sample.json"])
def test_a_version_1_pack_always_opens_whole(path):
    assert all(finding.ok and not finding.changes for finding in verify(path))
    export(path, "again.json")
    assert [puzzle.id for puzzle in load_pack(path)] == [puzzle["id"] for puzzle in loaded(path)["puzzles"]]
    again, stored = loaded("again.json"), loaded(path)
    for pack in (again, stored):
        for puzzle in pack["puzzles"]:
            assert ("steps" in puzzle and pack is again) <= bool(puzzle.pop("wording", None))
        for step in (step for puzzle in pack["puzzles"] for step in puzzle.get("steps", ())):
            assert step.pop("text")  # which export words afresh
    assert again == stored and all(finding.ok and not finding.changes for finding in verify("again.json"))


def test_a_pack_survives_both_of_its_forms():
    pack = generate(6, "hard", 3, seed=1, with_steps=True, title="Caffè", jobs=1)
    write(pack, "pack.json")
    write(pack, "pack.jsonl")
    assert load_pack("pack.json") == pack and load_pack("pack.jsonl").puzzles == pack.puzzles
    assert [entry.fields for entry in read("pack.jsonl")] == loaded("pack.json")["puzzles"]
    assert pack[0].steps == explain(pack[0].grid).steps


def swap_a_number(puzzle):
    puzzle["grid"][0][0] = puzzle["grid"][0][0] % 6 + 1


@pytest.mark.parametrize(
    ("alter", "reason"),
    [
        (swap_a_number, "id does not match"),
        (lambda puzzle: puzzle["solution"].reverse(), "solution is wrong"),
        (lambda puzzle: puzzle["solution"].pop(), "rows in the solution"),
        (lambda puzzle: puzzle.update(level="expert"), "level is 'expert'"),
        (lambda puzzle: puzzle.update(level="expert", grader="x"), "not a version"),
        (lambda puzzle: puzzle.update(score=1.5), "score is 1.5"),
        (lambda puzzle: puzzle["techniques"].clear(), "techniques"),
        (lambda puzzle: puzzle.update(steps=[]), "steps"),
        (lambda puzzle: puzzle.pop("level"), "'level' is missing"),
        (lambda puzzle: puzzle.update(grid=[[1, 1]]), "more than one solution"),
    ],
)
def test_an_altered_puzzle_fails_verify_and_is_not_exported(record, alter, reason):
    alter(record["puzzles"][2])
    saved("altered.json", json.dumps(record))
    result = hitori("verify", "altered.json")
    assert result.status == 1 and reason in result.out
    assert all("puzzle 3" in line for line in result.out.splitlines()[:-1])
    with pytest.raises(UnsoundPuzzle, match="puzzle 3"):
        export("altered.json", "book.pdf")


def test_a_pack_in_memory_serves_wherever_a_file_does(pack):
    assert all(finding.ok for finding in verify(pack)) and stats(pack[:5]).count == 5
    assert export([pack[:2], pack[4:6]], "part.json")[0].count == 4
    assert generate(6, "easy", seed=pack.seed, exclude=pack, jobs=1)[0].id not in {puzzle.id for puzzle in pack}


def test_verify_mentions_puzzles_that_were_removed(record):
    del record["puzzles"][3:]
    result = hitori("verify", saved("short.json", json.dumps(record)))
    assert result.status == 0 and "made with 12 puzzles, but holds 3" in result.err


def test_a_rotated_copy_is_a_duplicate(record):
    first = record["puzzles"][0]
    record["puzzles"].append(first | {"grid": first["grid"][::-1], "solution": first["solution"][::-1]})
    problems = [finding.problems for finding in verify(saved("twice.json", json.dumps(record)))]
    assert not any(problems[:-1]) and "duplicate of puzzle 1" in problems[-1][0]


def test_another_graders_ratings_are_reported_and_kept(record):
    record["grader"] = 7
    record["puzzles"][0] |= {"level": "hard", "score": 99.0}
    saved("old.json", json.dumps(record))
    result = hitori("verify", "old.json")
    assert result.status == 0 and "changed" in result.out
    export("old.json", ["same.json", "lines.jsonl"])
    export(["old.json", DATA / "nested.json"], "merged.json")
    assert loaded("same.json") == record
    assert hitori("verify", "lines.jsonl", "merged.json").status == 0
    record["puzzles"][0]["solution"].reverse()
    assert hitori("verify", saved("old.json", json.dumps(record))).status == 1


def test_a_users_keys_survive_export(record):
    record["isbn"] = {"number": "1-2"}
    record["puzzles"][1]["note"] = ["mine"]
    saved("mine.json", json.dumps(record))
    export("mine.json", "same.json")
    export("mine.json", "part.json", number="2", with_steps=True)
    part = loaded("part.json")
    assert loaded("same.json") == record
    assert (part["isbn"], part["puzzles"][0]["note"]) == (record["isbn"], ["mine"]) and part["puzzles"][0]["steps"]
    assert "seed" not in part and part["sources"][0]["seed"] == record["seed"]


def test_a_foreign_puzzle_is_graded_and_proved_and_keeps_its_own_labels():
    (puzzle,) = load_pack(saved("in.jsonl", json.dumps({"id": "mine-1", "level": "fiendish", "grid": SMALL})))
    assert (puzzle.level, puzzle.proof) == ("medium", "cpsat")
    assert puzzle.extra == {"original_id": "mine-1", "original_level": "fiendish"}


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["verdict"] != "unique"][:6], ids=lambda case: case["case"]
)
def test_only_unique_puzzles_reach_print(case):
    result = hitori("export", saved("in.json", json.dumps(case["grid"])), "--out", "out.pdf")
    assert result.status == 1 and case["verdict"] in result.err and not Path("out.pdf").exists()


def test_export_merges_without_duplicates_and_selects(pack, record):
    def chosen(**selection):
        export(["pack.json", "pack.json"], "out.jsonl", force=True, **selection)
        return [entry.grid for entry in read("out.jsonl")]

    grids = [puzzle.grid for puzzle in pack]
    assert chosen() == grids
    assert chosen(level="hard", size="5x8") == grids[10:]
    assert chosen(number=["2-3", 5]) == [grids[1], grids[2], grids[4]]
    assert chosen(id=pack[7].id[:8]) == [grids[7]]
    for selection, message in (({"number": 25}, "number 25"), ({"id": "abcdefabc"}, "id"), ({"size": 9}, "none of")):
        with pytest.raises(InputError, match=message):
            chosen(**selection)


def test_stats_count_what_a_pack_holds(pack, record):
    found = stats("pack.json")
    assert (found.sizes, found.levels) == ({"6x6": 6, "5x8": 6}, {"easy": 4, "medium": 4, "hard": 4})
    assert found.techniques["what-if"] == 4
    for low, high, count in found.histogram():
        assert count == sum(low <= puzzle.score < high for puzzle in pack)
    export("pack.json", "bare.txt")
    assert hitori("stats", "bare.txt", "--json").records == [found.to_dict() | {"styles": {}}]
    assert "two-sets" in hitori("stats", "pack.json").out
