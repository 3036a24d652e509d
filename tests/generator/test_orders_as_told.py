"""`require` and `forbid` hold for the solve as people are told it, and take the names that they see."""

import json
import re
from collections import Counter
from dataclasses import replace

import jsonschema
import pytest
from support import ROOT, hitori

from hitori.generator import Section, generate
from hitori.jobs import recipe_fields
from hitori.model.request.slots import fits
from hitori.solver import InputError, explain, grade, hint
from hitori.solver.logic.steps import PROOF_KINDS
from hitori.solver.marks import undecided, with_marks

STYLES = pytest.mark.parametrize("style", ["plain", "crafted"])


def made(level, count, **order):
    return generate(8, level, count, seed=1, proof="logic", jobs=1, **order)


def names_in(steps):
    return {name for step in steps for name in (step.kind, step.technique)}


def hinted(grid, *, marks_whites):
    """The hints of a player who does just what they say."""
    marks = undecided(grid)
    while (step := hint(grid, marks).step) and step.shaded:
        yield step
        marks = with_marks(marks, step.shaded, step.white if marks_whites else ())


@STYLES
@pytest.mark.parametrize("name", ["wall", "corner-pair", "long-what-if", "crowd", "two-sets"])
def test_no_step_and_no_hint_is_of_a_forbidden_kind(style, name):
    for place, puzzle in enumerate(
        made("hard", 20 if name == "wall" else 4, style=style, forbid=name, with_steps=True)
    ):
        hints = hinted(puzzle.grid, marks_whites=place % 2)
        assert name not in {*puzzle.techniques, *names_in([*puzzle.steps, *explain(puzzle.grid).steps, *hints])}


@STYLES
@pytest.mark.parametrize("name", ["wall", "offset-pair", "what-if", *PROOF_KINDS[:-1]])
def test_each_explanation_has_a_step_of_a_required_kind(style, name):
    for puzzle in made("expert" if name == "chain" else "hard", 8, style=style, require=name):
        assert name in names_in(explain(puzzle.grid).steps) & names_in(hinted(puzzle.grid, marks_whites=False))


def test_an_order_that_names_no_step_tells_no_solve(monkeypatch):
    monkeypatch.setattr("hitori.model.request.requirements.names_told", lambda *_: pytest.fail("it was told"))
    assert len(made("hard", 2, style="plain")) == len(made("medium", 2, forbid="wall")) == 2


def test_a_puzzle_of_unknown_making_fits_a_kind_by_its_steps():
    puzzles = [replace(puzzle, style=None) for puzzle in made("hard", 12, style="plain")]
    having = ["two-sets" in grade(puzzle.grid).kinds for puzzle in puzzles]
    assert [fits(puzzle, Section(8, require="two-sets")) for puzzle in puzzles] == having and len(set(having)) == 2


def test_a_kind_implies_its_level_and_is_refused_below_hard():
    assert [Section(require=kind).level for kind in ("crowd", "chain", "fork")] == ["hard", "expert", "extreme"]
    with pytest.raises(InputError, match="no medium puzzle uses it; ask for hard"):
        Section(level="medium", require="crowd")
    with pytest.raises(InputError, match="every technique"):
        Section(level="hard", forbid=PROOF_KINDS)


def test_the_counts_are_those_of_the_steps_under_the_names_that_they_bear():
    for level in ("easy", "medium", "hard", "extreme"):
        for puzzle in made(level, 12, style="plain"):
            result = explain(puzzle.grid)
            assert grade(puzzle.grid).kinds == result.kinds == Counter(step.kind for step in result.steps[:-1])
            assert result.hardest.kind == result.steps[result.hardest.step - 1].kind


def test_people_see_one_vocabulary_and_can_order_by_it():
    order = ["--require", "crowd", "--forbid", "chain", "-n", 6, "--seed", 1, "--jobs", 1]
    assert hitori("generate", *order, "--out", "pack.json").status == hitori("verify", "pack.json").status == 0
    with open("pack.json") as pack:
        jsonschema.validate(json.load(pack), json.loads((ROOT / "formats" / "pack.schema.json").read_text()))
    (choices,) = (field.choices for field in recipe_fields()["section"] if field.name == "require")
    for number in range(1, 7):
        shown = hitori("explain", "pack.json", "--number", number).out
        counts = {name: int(count) for name, count in re.findall(r"(\S+) (\d+)", shown.splitlines()[1])}
        titles = re.findall(r"^ +\d+\. ([^.]+)\.", shown, re.MULTILINE)
        assert counts == Counter(title.lower().replace(" ", "-") for title in titles) and counts.keys() <= {*choices}
    for asked in (["grade"], ["grade", "--csv"], ["stats"]):
        assert "what-if" not in hitori(*asked, "pack.json").out
    (stats,), graded = hitori("stats", "pack.json", "--json").records, hitori("grade", "pack.json", "--json").records
    assert stats["kinds"]["crowd"] == stats["techniques"]["what-if"] == 6
    assert all("crowd" in record["kinds"] and "what-if" in record["techniques"] for record in graded)
