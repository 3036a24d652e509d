"""`--resume` says that a run has finished only when the files show it."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support import DATA, hitori, saved

from hitori.formats import describe, load_pack, read
from hitori.generator import Recipe, Section, generate
from hitori.generator.candidates import Maker, Miss
from hitori.jobs import generate as run
from hitori.model.options import options_of
from hitori.model.request.section import changed
from hitori.model.request.wish import SYMMETRIES
from hitori.solver import InputError

REQUEST = ("generate", "--size", 6, "--level", "medium", "--count", 3, "--resume")
OTHERS = {
    "size": ["--size", 7],
    "level": ["--level", "easy"],
    "count": ["--count", 2],
    "require": ["--require", "twin"],  # the puzzles of the first request meet this and the next two
    "forbid": ["--forbid", "what-ifs"],
    "score": ["--score", "1:"],
    "sets": ["--sets", "0:1"],
    "style": ["--style", "plain"],
    "given": ["--given", "given.txt"],
    "shading": ["--shading", "shading.txt"],
    "symmetry": ["--symmetry", next(iter(SYMMETRIES))],
    "blanks": ["--blanks"],
    "motif": ["--motif", "aa"],
    "steps_without_text": ["--steps-without-text"],
    "proof": ["--proof", "logic"],
    "with_steps": ["--with-steps"],
}


def finished(*arguments):
    files = {path: path.read_bytes() for path in Path().rglob("*.*")}
    result = hitori(*arguments)
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == files
    assert (result.status, "has finished" in result.err, " exists" in result.err) in [
        (0, True, False),
        (2, False, True),
    ]
    return result.status == 0


def in_italian(name):
    told = ((entry.fields["steps"], puzzle) for entry, puzzle in zip(read(name), load_pack(name), strict=True))
    return [[step["text"] for step in steps] == [describe(s, one.grid, "it") for s in one.steps] for steps, one in told]


def test_every_option_is_tried_here():
    assert {option.name for option in options_of(Section) if option.help} == {*OTHERS, "order", "ramp"}


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
@pytest.mark.parametrize("option", OTHERS)
def test_another_request_is_never_taken_for_it(name, option):
    saved("given.txt", "1 . . . . .\n" + ". . . . . .\n" * 5)
    saved("shading.txt", "#?????\n" + "??????\n" * 5)
    usual, other = (*REQUEST, "--out", name), (*REQUEST, *OTHERS[option], "--out", name)
    for made, asked in ((usual, other), (other, usual)):
        assert hitori(*made, "--seed", 1).status == 0
        assert finished(*made) and finished(*made, "--seed", 1)
        assert not (finished(*asked) or finished(*asked, "--seed", 1) or finished(*made, "--seed", 2))
        Path(name).unlink()


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_a_pack_that_holds_excluded_puzzles_or_has_lost_one_has_not_finished(name):
    assert hitori(*REQUEST, "--out", name).status == 0
    assert not finished(*REQUEST, "--out", name, "--exclude", shutil.copy(name, "old-" + name))
    lines = Path(name).read_text().splitlines(keepends=True)
    lines.remove(next(line for line in lines if '"grid"' in line))
    assert not finished(*REQUEST, "--out", saved(name, "".join(lines)))


def stored():
    return {path: path.read_bytes() for path in Path().rglob("*.*")}


@pytest.mark.parametrize("name", ["p.json", "p.jsonl", "p.txt", "each/{id}.txt"])
def test_force_and_resume_together_never_replace_a_finished_run(name):
    assert hitori(*REQUEST[:-1], "--out", name, "--force").status == 0
    assert finished(*REQUEST, "--out", name, "--force")


def test_a_run_that_fell_short_is_not_replaced_either(monkeypatch):
    make = Maker._make
    monkeypatch.setattr(Maker, "_make", lambda self, one: Miss(None) if one.number else make(self, one))
    assert hitori(*REQUEST, "--out", "p.json", "--force").status == 1
    before, again = stored(), hitori(*REQUEST, "--out", "p.json", "--force")
    assert again.status == 1 and "1 of the 3" in again.err and stored() == before


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_a_replacement_survives_and_reaches_the_other_outputs(name):
    request = (*REQUEST, "--seed", 1, "--force", "--out", name, "--out", "p.links")
    assert hitori(*request).status == hitori("replace", name, "--number", 1, "--out", name, "--force").status == 0
    pack = Path(name).read_bytes()
    assert hitori(*request).err.startswith("Wrote p.links") and Path(name).read_bytes() == pack
    assert [entry.grid for entry in read("p.links")] == [puzzle.grid for puzzle in load_pack(name)]


def test_what_is_missing_is_written_from_the_pack_and_what_differs_needs_force():
    names = ("p.json", "p.jsonl", "p.pdf", "p.html", "p.svg", "each/{id}.txt", "each/{number}.json")
    request = (*REQUEST, "--seed", 1, "--with-steps", *(word for name in names for word in ("--out", name)))
    assert hitori(*request).status == 0 and finished(*request)
    whole = stored()
    for name, damage in (
        ("p.pdf", b""),
        ("p.pdf", b"%PDF stale"),
        ("p-002.svg", None),
        ("each/002.json", None),
        ("p.jsonl", b""),
        ("p.json", None),
    ):
        Path(name).unlink() if damage is None else saved(name, damage)
        result = hitori(*request)
        if damage is not None:
            assert (
                result.status == 2 and f"{name} holds something else" in result.err and stored()[Path(name)] == damage
            )
            result = hitori(*request, "--force")
        assert result.status == 0 and result.err.count("Wrote") == 1 and f"Wrote {Path(name)}:" in result.err
        assert stored() == whole


def test_another_pack_among_the_outputs_is_not_lost():
    outputs = ("--seed", 1, "--out", "p.json", "--out", "p.jsonl")
    assert hitori(*REQUEST, *outputs).status == 0
    assert hitori("replace", "p.jsonl", "--number", 2, "--out", "p.jsonl", "--force").status == 0
    assert "p.jsonl holds something else" in hitori(*REQUEST, *outputs).err
    assert hitori(*REQUEST, "--seed", 2, "--out", "p.jsonl", "--force").status == 0
    before = stored()
    assert hitori(*REQUEST, *outputs).status == 2 and stored() == before


def test_json_lines_of_version_1_are_known_by_their_seed():
    request = (*REQUEST, "--size", 5, "--out", shutil.copy(DATA / "bank-v1.jsonl", "p.jsonl"))
    assert finished(*request, "--require", "wall", "--seed", 1)
    assert finished(*request, "--require", "wall", "--seed", 1, "--style", "plain")
    assert not finished(*request, "--require", "wall", "--seed", 1, "--style", "crafted")
    assert not finished(*request, "--seed", 1)


def test_a_pack_of_version_1_has_finished_for_its_own_recipe():
    recipe = Recipe(
        [
            Section(5, "hard", name="One", forbid="pair", score="10:", order="score", with_steps=True),
            Section("4x6", name="Two", require="offset-pair", order="score", with_steps=True),
        ],
        "Fixture",
    )
    assert run(recipe, shutil.copy(DATA / "pack-v1.json", "p.json"), resume=True).written == ()
    plain, crafted = (
        replace(recipe, sections=[changed(s, style=style) for s in recipe.sections]) for style in ("plain", "crafted")
    )
    assert run(plain, "p.json", resume=True).written == ()
    with pytest.raises(InputError, match="style is 'plain', not 'crafted'"):
        run(crafted, "p.json", resume=True)


def test_a_journal_of_version_1_goes_on_with_plain_puzzles_where_crafted_is_the_default():
    request = {"sections": [{"size": "8x8", "level": "hard", "count": 3, "proof": "cpsat"}]}
    header = json.loads((DATA / "run-v1.journal").read_text().splitlines()[0]) | {"request": request}
    saved("p.json.journal", json.dumps(header) + "\n")
    assert hitori(*REQUEST, "--size", 8, "--level", "hard", "--out", "p.json").status == 0
    assert load_pack("p.json").puzzles == generate(8, "hard", 3, seed=1, style="plain").puzzles


def test_a_journal_of_version_1_ends_plain_and_in_the_language_asked_for():
    shutil.copy(DATA / "steps-v1.journal", "p.json.journal")
    request = (*REQUEST, "--size", 5, "--level", "easy", "--with-steps", "--language", "it", "--out", "p.json")
    assert hitori(*request).status == 0 and in_italian("p.json") == [True] * 3
    assert load_pack("p.json")[2].style == "plain" and finished(*request, "--style", "plain")


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_steps_are_stored_in_the_language_asked_for_and_that_is_part_of_the_request(name):
    request = (*REQUEST, "--with-steps", "--seed", 1, "--out", name)
    assert hitori(*request, "--language", "it").status == 0
    assert hitori("replace", name, "--number", 2, "--out", "new-" + name).status == 0
    assert in_italian(name) == in_italian("new-" + name) == [True] * 3
    assert finished(*request, "--language", "it") and not finished(*request)
