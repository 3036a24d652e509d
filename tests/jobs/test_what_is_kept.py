"""Single cases of the rules that test_rules_that_hold.py tries at random."""

import datetime
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from support import hitori, saved, small_grids, symmetries
from test_rules_that_hold import twins_of

from hitori import jobs
from hitori.formats import Pack, load_pack, write
from hitori.generator import Recipe, Section, generate, make_pack, replace_puzzles
from hitori.solver import Grid, InputError

WEEK = Recipe([Section(5, "easy")], seed=987654321, start="2027-01-01", end="2027-01-07")


def with_other_numbers(grid):
    """The same twins, but each number that has none is new."""
    lines = [*grid.numbers, *zip(*grid.numbers, strict=True)]
    is_twin = lambda r, c: lines[r].count(grid[r, c]) + lines[grid.rows + c].count(grid[r, c]) > 2  # noqa: E731
    rows = range(grid.rows)
    return Grid([[grid[r, c] if is_twin(r, c) else 100 + r * 10 + c for c in range(grid.columns)] for r in rows])


def test_two_grids_share_the_id_of_their_twins_exactly_if_they_have_the_same_twins():
    grids = [grid for grid in small_grids(1, 400) if None not in sum(grid, [])]
    grids += [random.Random(1).choice(list(symmetries(grid))) for grid in grids]
    grids += [with_other_numbers(Grid(grid)).to_lists() for grid in grids]
    pairs = {
        (Grid(grid).twins_id, (len(grid) * len(grid[0]), twins_of(grid)))
        for grid in grids
        if len(grid) > 1 < len(grid[0])
    }
    assert len(pairs) == len({id for id, _ in pairs}) == len({twins for _, twins in pairs}) > 100
    assert Grid([[None, None], [1, 2]]).twins_id == Grid([[3, 4], [1, 2]]).twins_id


def test_no_puzzle_comes_twice_under_other_numbers():
    first = generate(6, "easy", 200, seed=1, proof="logic", jobs=1)
    second = generate(6, "easy", 100, seed=2, proof="logic", jobs=1, exclude=first)
    assert len({twins_of(puzzle.grid.to_lists()) for puzzle in (*first, *second)}) == 300
    rejected = replace_puzzles(first[:1], 1)
    assert rejected.extra["replaced_twins"] == [first[0].grid.twins_id]
    again = generate(6, "easy", seed=1, exclude=replace(rejected, extra={"replaced_twins": [first[0].grid.twins_id]}))
    assert again[0].id != first[0].id


def test_equal_twins_are_left_out_of_a_merge_but_stay_in_a_pack_of_1_2(pack):
    twin = load_pack(saved("twin.txt", str(with_other_numbers(pack[0].grid))))[0]
    assert jobs.export([pack[:1], "twin.txt"], "merged.json")[0].count == 1
    write(Pack([pack[0], twin]), "new.json")
    assert "same twins as puzzle 1" in list(jobs.verify("new.json"))[1].problems[0]
    write(Pack([pack[0], twin], generator="1.2.0"), "old.json")
    (written,), findings = jobs.export("old.json", "again.json"), jobs.verify("old.json")
    assert written.count == 2 and "same twins" in written.notes[0]
    assert all(finding.ok for finding in findings) and "same twins" in findings.warnings[0]


def test_another_order_under_the_same_name_is_refused():
    jobs.generate(Recipe([Section(6, "easy", 3, name="One")]), "p.json")
    with pytest.raises(InputError, match="puzzle 1 .'One', crafted easy 6x6. must stay"):
        jobs.generate(Recipe([Section(8, "hard", 4, name="One")]), "q.json", extend="p.json")


def test_a_second_proof_reaches_the_kept_puzzles():
    jobs.generate(Recipe([Section(5, "easy", 2, proof="logic")]), "p.json")
    jobs.generate(Recipe([Section(5, "easy", 3)]), "q.json", extend="p.json")
    assert [puzzle.proof for puzzle in load_pack("q.json")] == ["cpsat"] * 3


def test_with_one_seed_a_pupil_gets_the_same_puzzles_in_any_class():
    def hands(*names):
        jobs.generate(None, ["p.json", "p.pdf"], size=6, level="easy", count=2, seed=1, pupils=names, force=True)
        return {
            name: [puzzle.id for puzzle in load_pack("p.json")[2 * seat : 2 * seat + 2]]
            for seat, name in enumerate(names)
        }

    assert hands("Ada", "Chiara").items() < hands("Chiara", "Bruno", "Ada").items()
    with pytest.raises(InputError, match="no puzzles for Zeno"):
        jobs.export("p.json", "q.pdf", pupils=["Ada", "Zeno"])
    assert jobs.export("p.json", "q.pdf", pupils=["Next", "Year"])[0].pages == 2


def test_a_recipe_with_no_seed_keeps_its_own_pack():
    saved("p.toml", 'size = 5\nlevel = "easy"\ncount = 3\n')
    jobs.generate("p.toml", "p.json")
    standing = jobs.Project("p.toml").standing()
    assert (standing.kept, standing.is_made) == (3, True)


def test_in_the_studio_a_day_that_is_past_keeps_its_puzzle():
    today, project = datetime.date.today(), jobs.Project("p.toml")
    table = {"size": "5", "start": str(today - datetime.timedelta(2)), "end": str(today + datetime.timedelta(2))}
    for level in ("easy", "medium"):
        project.save(table | {"level": level})
        project.make()
    levels = [puzzle.level for puzzle in project.puzzles()]
    assert levels[:2] == ["easy"] * 2 and levels[3:] == ["medium"] * 2 and project.standing().is_made


@pytest.mark.parametrize("how", [("--date", "2027-01-02"), ("--number", "1-6"), ("--order", "score")])
def test_only_the_whole_calendar_records_its_seed(how):
    jobs.generate(WEEK, "year.json")
    assert hitori("export", "year.json", *how, "--out", "part.json", "--out", "each/{date}.json").status == 0
    assert hitori("export", "part.json", "--out", "again.json").status == 0
    write(replace(make_pack(WEEK), puzzles=make_pack(WEEK).puzzles[:2]), "cut.json")
    assert [path.name for path in Path().rglob("*.json") if str(WEEK.seed) in path.read_text()] == ["year.json"]
    assert json.loads(Path("part.json").read_text())["sources"][0]["request"]["start"] == "2027-01-01"


@pytest.mark.parametrize(
    "outputs",
    [
        ["site/{date}.html", "site/archive.html"],
        ["site/{date}.html", "site/print/all.pdf"],
        ["site/index.html"],
        ["index.html", "all.pdf"],
        ["output/{date}.html", "output/all.pdf"],
        ["site/{date}.html", "all.pdf"],
    ],
)
def test_a_pack_that_nobody_named_never_lands_among_pages(outputs):
    Path("site/print").mkdir(parents=True)
    pack = jobs.generate(WEEK, outputs).written[0].paths[0]
    assert load_pack(pack).seed == WEEK.seed and not pack.is_relative_to("site")
    assert not list(pack.parent.glob("*.html"))
    assert jobs.generate(WEEK, outputs, resume=True).written == ()
