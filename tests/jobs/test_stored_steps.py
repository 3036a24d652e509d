"""A stored hint that is false never passes `verify`, and is never copied by `export`."""

import json
from pathlib import Path

import pytest
from support import DATA, hitori, saved

from hitori.formats import PrintOptions, UnsoundPuzzle, describe, load_pack, write
from hitori.formats.checking.false_steps import fault_of
from hitori.jobs import export, verify
from hitori.model.language.explanations import WORDING
from hitori.solver import InputError, explain

OLD = DATA / "steps-v1.json"  # made by release 1.0


def loaded(path):
    return json.loads(Path(path).read_text())


def texts(path):
    return [[step.get("text") for step in puzzle["steps"]] for puzzle in loaded(path)["puzzles"]]


def told(path, language):
    return [[describe(step, puzzle.grid, language) for step in puzzle.steps] for puzzle in load_pack(path)]


@pytest.fixture(params=["1.0", "en", "it"])
def record(request):
    """One hard puzzle, worded by 1.0 or by this release."""
    if request.param != "1.0":
        export(DATA / "pack-v1.json", "bare.links")
        export("bare.links", "now.json", PrintOptions(language=request.param), with_steps=True)
    pack = loaded(DATA / "pack-v1.json" if request.param == "1.0" else "now.json")
    return pack | {"puzzles": pack["puzzles"][:1]}


def finding_of(record):
    return next(verify(saved("altered.json", json.dumps(record))))


def first(steps, key):
    return next(step for step in steps if step.get(key))


def swap(step):
    step["shaded"], step["white"] = step["white"], step["shaded"]


@pytest.mark.parametrize("path", [OLD, DATA / "pack-v1.1.json", DATA / "pack-it-v1.1.json"], ids=lambda path: path.stem)
def test_every_step_of_a_released_pack_verifies(path):
    assert [(finding.problems, finding.changes) for finding in verify(path)] == [((), ())] * len(load_pack(path))


def test_an_old_pack_keeps_its_steps_and_its_language_in_the_new_wording():
    old = DATA / "pack-it-v1.1.json"
    export(old, "kept.json")
    assert [one.steps for one in load_pack("kept.json")] == [one.steps for one in load_pack(old)]
    assert texts("kept.json") == told("kept.json", "it") and all(finding.ok for finding in verify("kept.json"))
    assert {one["wording"] for one in loaded("kept.json")["puzzles"]} == {WORDING}


def test_the_judge_of_steps_accepts_every_step_of_the_grader():
    for puzzle in (*load_pack(OLD), *load_pack(DATA / "nested.json")):
        assert {fault_of(step, puzzle.grid, puzzle.solution) for step in explain(puzzle.grid).steps} == {None}


@pytest.mark.parametrize("grader", [1, 2])
@pytest.mark.parametrize(
    ("alter", "reason"),
    [
        (lambda steps: swap(steps[0]), "contradicts the solution"),
        (lambda steps: swap(first(steps, "then")["then"][0]), "contradicts the solution"),
        (lambda steps: steps[-1].update(then=[steps[-1] | {"shaded": steps[-1]["white"]}]), "contradicts the solution"),
        (lambda steps: steps[0]["white"].append([99, 99]), "outside the grid"),
        (lambda steps: steps[0]["because"].append([-1, 0]), "outside the grid"),
        (lambda steps: steps[0]["white"].append([0.5, 0]), "malformed"),
        (lambda steps: steps.append("shade it"), "malformed"),
        (lambda steps: first(steps, "then")["then"][0].update(because=[]), "does not follow"),
        (lambda steps: swap(first(steps, "chain")["chain"][0]), "does not follow"),
        (lambda steps: first(steps, "chain")["chain"].pop(0), "does not follow"),
        (lambda steps: steps[0]["because"].pop(), "does not follow"),
        (lambda steps: first(steps, "chain").update(sets=[steps[0]["because"][:2]]), "does not follow from its sets"),
        (lambda steps: first(steps, "chain")["assume"].update(cell=steps[0]["white"][0]), "does not follow"),
        (lambda steps: first(steps, "chain")["broken"].update(rule="twins", cells=[[0, 0], [4, 4]]), "does not follow"),
    ],
)
def test_a_false_step_fails_under_any_grader(record, grader, alter, reason):
    alter(record["puzzles"][0]["steps"])
    assert reason in finding_of(record | {"grader": grader}).problems[0]
    with pytest.raises(UnsoundPuzzle, match=reason):
        export("altered.json", "copy.json")


@pytest.mark.parametrize(
    ("alter", "reason"),
    [
        (lambda steps: steps.reverse(), "which no earlier step decides"),
        (lambda steps: steps.append(steps[0]), "again"),
        (lambda steps: [steps.pop() for _ in steps[1:]], "end before they shade"),
        (lambda steps: steps[0].update(technique="newer", because=[]), "wrong technique"),
        (lambda steps: steps[0].update(technique="edge-pairs"), "wrong technique"),
        (lambda steps: first(steps, "chain").update(rounds=4), "wrong technique, name or rounds"),
        (lambda steps: first(steps, "chain").update(technique="deep-what-if"), "wrong technique"),
    ],
)
def test_true_steps_out_of_place_or_misnamed_fail_unless_another_grader_took_them(record, alter, reason):
    steps = record["puzzles"][0]["steps"]
    for step in steps:
        del step["text"]
    alter(steps)
    assert reason in finding_of(record).problems[0]
    finding = finding_of(record | {"grader": 2})
    assert finding.ok and reason in finding.changes[0]


def test_sets_is_checked_unless_it_is_the_users_own_key(record):
    puzzle = record["puzzles"][0]
    puzzle["sets"] = explain(puzzle["grid"]).sets
    assert finding_of(record | {"generator": "1.2.0"}).ok and load_pack("altered.json")[0].sets == puzzle["sets"]
    puzzle["sets"] += 1
    assert "its sets is" in finding_of(record | {"generator": "1.2.0"}).problems[0]
    assert finding_of(record | {"generator": "1.1.0"}).ok
    puzzle["sets"] = "mine"
    assert finding_of(record | {"generator": "1.2.0"}).ok and load_pack("altered.json")[0].extra == {"sets": "mine"}


@pytest.mark.parametrize("grader", [0, -1.5, 1.5, "1", True, None])
def test_a_grader_that_is_no_version_is_an_error(record, grader):
    with pytest.raises(InputError, match="not a version"):
        finding_of(record | {"grader": grader})
    record["puzzles"][0]["grader"] = grader
    assert "not a version" in finding_of(record).problems[0]


@pytest.mark.parametrize(
    "alter",
    [
        lambda steps: steps[1].update(text="Buy my book."),
        lambda steps: steps[1].update(text=steps[1]["text"] + " Or r9c9."),
        lambda steps: steps[0].update(
            text=steps[0]["text"].replace("is white", "is shaded").replace("è bianca", "è annerita")
        ),
        lambda steps: steps[1].update(text=steps[0]["text"]),
        lambda steps: steps[1].update(text=7),
        lambda steps: first(steps, "then")["then"][0].update(text="Shade it."),
    ],
)
def test_altered_text_fails_and_is_made_afresh(record, alter):
    export(saved("true.json", json.dumps(record)), "expected.json")
    alter(record["puzzles"][0]["steps"])
    assert "is not what the step says" in finding_of(record).problems[0]
    assert hitori("verify", saved("line.jsonl", json.dumps(record["puzzles"][0]))).status == 1
    export("altered.json", "mended.json")
    assert loaded("mended.json") == loaded("expected.json") and next(verify("mended.json")).ok


def test_text_is_held_to_the_letter_in_our_wording_and_to_its_cells_in_any_other(record):
    puzzle = record["puzzles"][0]
    step = puzzle["steps"][0]
    step["text"] = "Mind r{}c{}.".format(*(side + 1 for side in step["white"][0]))
    puzzle["wording"] = WORDING
    assert not finding_of(record).ok
    puzzle["wording"] = WORDING + 1
    finding = finding_of(record)
    assert finding.ok and "worded by a later release" in finding.changes[0]
    step["text"] = "Mind r9c9."
    assert not finding_of(record).ok


def test_steps_are_stored_in_the_language_asked_for_and_keep_it():
    export(OLD, "bare.links")
    assert hitori("export", "bare.links", "--with-steps", "--language", "it", "--out", "it.json").status == 0
    export("it.json", "again.json")
    write(load_pack("it.json"), "written.json", PrintOptions(language="it"))
    assert (
        texts("it.json")
        == texts("again.json")
        == texts("written.json")
        == told("it.json", "it")
        != told("it.json", "en")
    )
    assert hitori("export", "it.json", "--language", "en", "--out", "en.json").status == 0
    assert texts("en.json") == told("it.json", "en")


def test_steps_can_be_stored_without_text_and_given_it_back():
    assert hitori("export", OLD, "--steps-without-text", "--out", "data.json").status == 0
    export("data.json", "again.json")
    assert '"text"' not in Path("data.json").read_text() + Path("again.json").read_text()
    assert load_pack("data.json") == load_pack(OLD) and hitori("verify", "data.json").status == 0
    export("data.json", "told.json", with_steps=True)
    assert texts("told.json") == told(OLD, "en")
