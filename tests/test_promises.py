"""What was released stays: the interface, and the puzzles that a seed gives. Never regenerate these fixtures."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from interface import interface
from support import DATA

from hitori import jobs
from hitori.formats import load_pack, read
from hitori.generator import Recipe, Section, generate, load_recipe, make_pack
from hitori.jobs import generate as run
from hitori.jobs import verify
from hitori.solver import InputError

V12 = DATA / "v1.2"
RELEASED = json.loads((V12 / "interface.json").read_text())
CHANGED = {  # each has its line in CHANGELOG.md
    *(("hitori.formats", name) for name in ("export", "verify", "stats", "Finding", "Stats", "Written")),
    *(("hitori.generator", name) for name in ("run", "RunReport")),
    *(("hitori.generator", name, "parameters", "size", "default") for name in ("Section", "generate")),
    *(("hitori.formats", "PrintOptions", "parameters", name, "default") for name in ("language", "cover_colour")),
}
WIDENED = {  # every released call still works: an argument may now be left out, and keywords come before `**printing`
    ("hitori.jobs", "export", "parameters", "outputs", "default"),
    ("hitori.jobs", "export", "parameters", "printing", "place"),
}
GOLDEN, CRAFTED = (
    [json.loads(line) for line in (DATA / name).read_text().splitlines()]
    for name in ("golden-v1.jsonl", "golden-crafted.jsonl")
)


def lost(released, current, path=()):
    """The paths to all that `released` has and `current` lacks, or has otherwise."""
    if not isinstance(released, dict) or not isinstance(current, dict):
        return [] if released == current else [path]
    return [found for key, value in released.items() for found in lost(value, current.get(key), (*path, key))]


def test_every_released_name_parameter_and_flag_is_kept():
    assert set(lost(RELEASED, interface())) == CHANGED | WIDENED


def test_no_released_call_needs_a_new_argument():
    for room, names in interface().items():
        for name, described in names.items():
            known = RELEASED.get(room, {}).get(name, {}).get("parameters")
            added = [] if known is None else [v for key, v in described["parameters"].items() if key not in known]
            assert all(parameter["default"] != "required" for parameter in added), name


@pytest.mark.parametrize("case", GOLDEN, ids=lambda case: " ".join(map(str, case["order"].values())))
def test_a_seed_gives_the_puzzles_of_version_1(case):
    pack = generate(**case["order"], seed=2026, style="plain", proof="logic", jobs=1)
    assert [[puzzle.id, puzzle.level, puzzle.score] for puzzle in pack] == case["puzzles"]
    assert pack[0].grid.to_lists() == case["first"]


@pytest.mark.parametrize("case", CRAFTED, ids=lambda case: " ".join(map(str, case.get("order", {"": "days"}).values())))
def test_a_seed_gives_the_crafted_puzzles_of_this_version(case):
    """These ids alone may be renewed, and only with a new version number."""
    if "recipe" in case:
        pack = make_pack(load_recipe(DATA / case["recipe"]), jobs=1)
    else:
        pack = generate(**case["order"], seed=2026, proof="logic", jobs=1)
    assert [puzzle.id for puzzle in pack] == case["ids"]


@pytest.mark.parametrize("name", ["pack", "pack-it", "calendar", "recipe"])
def test_a_pack_of_1_1_opens_whole_and_verifies(name):
    path = DATA / f"{name}-v1.1.json"
    stored = json.loads(path.read_text())["puzzles"]
    assert [(one.id, len(one.steps or ())) for one in load_pack(path)] == [
        (one["id"], len(one.get("steps", ()))) for one in stored
    ]
    assert [finding.problems for finding in verify(path)] == [()] * len(stored)


@pytest.mark.parametrize("name", ["calendar", "recipe"])
def test_a_recipe_of_1_1_asks_for_what_it_did(name):
    pack = make_pack(load_recipe(DATA / f"{name}-v1.1.toml"), jobs=1)
    assert pack.request["sections"] == load_pack(DATA / f"{name}-v1.1.json").request["sections"]


def test_an_unfinished_run_of_1_1_keeps_what_it_made():
    journal = shutil.copy(DATA / "run-v1.1.journal", "run.json.journal")
    with open(journal) as lines:
        made = [json.loads(line)[3] for line in list(lines)[1:]]
    assert run(Recipe([Section(8, "hard", 5, with_steps=True)]), "run.json", resume=True, jobs=1).count == 5
    assert len(made) == 3 and [puzzle.id for puzzle in load_pack("run.json")][:3] == made
    assert all(finding.ok for finding in verify("run.json"))


@pytest.fixture
def stored():
    shutil.copytree(V12, ".", dirs_exist_ok=True)


def ids_in(name):
    return [entry.grid.id for entry in read(name)]


def sheets(pack, names):
    jobs.export(pack, "sheets.pdf", pupils=names, manifest="who.csv", force=True)
    rows = csv.DictReader(Path("who.csv").read_text().splitlines())
    return {(row["number"], row["id"], row["pupil"]) for row in rows if row["pupil"]}


@pytest.mark.parametrize("name", ["book", "calendar", "class"])
def test_a_pack_of_1_2_opens_whole_and_verifies(stored, name):
    jobs.export(f"{name}.json", "again.json")
    before, after = (json.loads(Path(path).read_text()) for path in (f"{name}.json", "again.json"))
    for puzzle in (*before["puzzles"], *after["puzzles"]):
        puzzle["steps"], _ = [step | {"text": ""} for step in puzzle.get("steps", ())], puzzle.pop("wording", None)
    assert before == after and all(finding.ok for finding in verify(f"{name}.json"))


@pytest.mark.parametrize("name", ["book", "calendar"])
def test_a_recipe_of_1_2_with_its_theme_keeps_its_pack(stored, name):
    run(f"{name}.toml", ["again.json", "again.pdf"], extend=f"{name}.json")
    assert load_pack("again.json").puzzles == load_pack(f"{name}.json").puzzles


def test_an_unfinished_run_of_1_2_keeps_what_it_made(stored):
    made = ids_in("run.json.journal")
    assert run(None, "run.json", size=8, level="hard", count=6, resume=True).seed == 12
    assert len(made) == 3 and ids_in("run.json")[:3] == made and all(finding.ok for finding in verify("run.json"))


def test_a_class_pack_of_1_2_prints_the_same_sheets_and_can_take_in_a_pupil(stored):
    names = Path("class.txt").read_text().split()
    handed_out = {tuple(row) for row in list(csv.reader(Path("class-sheets.csv").read_text().splitlines()))[1:]}
    request = {"size": 6, "level": "easy", "count": 2, "extend": "class.json", "force": True}
    assert sheets("class.json", names) == handed_out
    with pytest.raises(InputError, match="first give the list that it was made for"):
        run(None, "class.json", pupils=["Aaron", *names], **request)
    for pupils in (names, ["Aaron", *names]):
        run(None, "class.json", pupils=pupils, **request)
    assert sheets("class.json", ["Aaron", *names]) > handed_out


@pytest.mark.parametrize("is_new", [False, True])
def test_a_class_pack_that_is_opened_with_its_names_stays_as_it_is(stored, is_new):
    names = Path("class.txt").read_text().split()
    if is_new:
        run(None, "class.json", size=6, level="easy", count=2, pupils=names, force=True)
    project = jobs.Project("opened.toml")
    project.adopt("class.json")
    for typed in range(1, 7):
        project.save(project.table() | {"print": {"pupils": names[:typed]}})
        project.make()
    assert project.standing().wanted == 12 and sheets("opened.json", names) == sheets("class.json", names)


def test_the_studios_folder_of_1_2_goes_on_with_its_swaps_and_its_unfinished_run(stored):
    project, begun = jobs.Project("studio/book.toml"), ids_in("studio/book.json.journal")
    earlier = Path("studio/book.earlier-1.json").read_bytes()
    assert project.standing().is_unfinished and len(begun) == 7
    project.make()
    assert ids_in(project.pack_path)[:7] == begun and len(project.puzzles()) == 11 and project.printouts()[1] == []
    assert len(load_pack(project.pack_path).extra["replaced"]) == 2
    assert Path("studio/book.earlier-1.json").read_bytes() == earlier and next(read("studio/drafts/draft.json")).grid
