"""`--extend` keeps every puzzle of a pack, and what was replaced never comes back."""

import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
from support import DATA, ROOT, hitori

from hitori import jobs
from hitori.formats import UnsoundPuzzle, load_pack, read
from hitori.generator import Recipe, Section, generate, load_recipe
from hitori.generator.candidates import Maker
from hitori.jobs import generate as run
from hitori.jobs import verify
from hitori.solver import InputError

WEEK = Recipe(
    [Section(5, "easy", days="mon,tue,wed"), Section(5, days="sat")], seed=3, start="2027-01-04", end="2027-01-10"
)


def records(name):
    return [entry.fields for entry in read(name)]


def is_sound(name):
    findings = verify(name)
    if name.endswith(".json"):
        schema = json.loads((ROOT / "formats" / "pack.schema.json").read_text())
        jsonschema.validate(json.loads(Path(name).read_text()), schema)
    return all(finding.ok for finding in findings) and not findings.warnings


def book(*counts, **keys):
    return Recipe([Section(5, level, n) for level, n in zip(("easy", "hard", "easy"), counts, strict=False)], **keys)


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_a_longer_calendar_keeps_its_replacements_and_makes_only_the_new_days(name, monkeypatch):
    run(WEEK, name)
    jobs.replace(name, 2, name, force=True)
    before, days, make = records(name), [], Maker._make
    monkeypatch.setattr(Maker, "_make", lambda self, one: days.append(one.part.day.day) or make(self, one))
    run(replace(WEEK, start="2027-01-01", end="2027-01-12"), [name, "site/{date}.txt"], extend=name, force=True)
    assert days == [2, 11, 12] and records(name)[1:5] == before and is_sound(name)
    assert [one["date"] for one in records(name)] == sorted(path.stem for path in Path("site").iterdir())


def test_days_and_counts_that_the_recipe_drops_stay():
    run(WEEK, "days.json")
    run(replace(WEEK, start="2027-01-06", end="2027-01-11"), "more.json", extend="days.json")
    assert records("more.json")[:4] == records("days.json") and len(records("more.json")) == 5
    run(book(3, 1, seed=1), "book.json")
    assert run(book(1, 2), "longer.json", extend="book.json").count == 5
    assert records("longer.json")[:4] == records("book.json") and is_sound("more.json") and is_sound("longer.json")
    assert run(book(1, 2), "longer.json", extend="book.json", resume=True, force=True).written == ()


def test_larger_counts_give_the_pack_of_a_fresh_run_under_the_packs_own_seed_and_title():
    run(book(2, 1, 2, seed=4, title="T"), "short.json")
    run(book(4, 2, 3), "long.json", extend="short.json")
    run(book(4, 2, 3, seed=4, title="T"), "fresh.json")
    assert Path("long.json").read_bytes() == Path("fresh.json").read_bytes()


def test_the_packs_of_1_1_stay_as_they_stand():
    old, recipe = DATA / "calendar-v1.1.json", load_recipe(DATA / "calendar-v1.1.toml")
    report = run(replace(recipe, end=recipe.end + (recipe.end - recipe.start) / 2, seed=9), "p.json", extend=old)
    kept = [{key: one[key] for key in own} for one, own in zip(records("p.json"), records(old), strict=False)]
    assert kept == records(old) and report.count > len(kept) and is_sound("p.json")
    assert (
        hitori(
            "generate", "--recipe", DATA / "recipe-v1.1.toml", "--extend", DATA / "recipe-v1.1.json", "-o", "q.json"
        ).status
        == 0
    )
    assert load_pack("q.json").puzzles == load_pack(DATA / "recipe-v1.1.json").puzzles and is_sound("q.json")


@pytest.mark.parametrize("lines", [1, 2, 4])
def test_an_interrupted_extension_resumes(lines):
    def stop(done, total):
        if done == 6:
            raise KeyboardInterrupt

    run(book(2, 1, seed=4), "short.json")
    run(book(4, 3), "whole.json", extend="short.json")
    with pytest.raises(KeyboardInterrupt):
        run(book(4, 3), "p.json", extend="short.json", progress=stop)
    with pytest.raises(InputError, match="it extends a pack"):
        run(book(4, 3, seed=4), "p.json", resume=True)
    journal = Path("p.json.journal")
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:lines]))
    run(book(4, 3), "p.json", extend="short.json", resume=True)
    assert Path("p.json").read_bytes() == Path("whole.json").read_bytes()


def test_a_pack_that_does_not_fit_is_refused_before_any_work():
    run(book(1, 1, seed=1), "p.json")
    with pytest.raises(InputError, match="puzzle 2 .plain hard 5x5. must stay, but no section asks"):
        run(book(3), "q.json", extend="p.json")
    with pytest.raises(InputError, match="puzzle 1 .* has no date"):
        run(WEEK, "q.json", extend="p.json")
    Path("p.json").write_text(Path("p.json").read_text().replace('"level":"hard"', '"level":"easy"'))
    with pytest.raises(UnsoundPuzzle):
        run(book(3), "q.json", extend="p.json")
    assert [path.name for path in Path().iterdir()] == ["p.json"]


@pytest.mark.parametrize("name", ["p.json", "p.jsonl", "merged.json"])
def test_exclude_bars_what_was_replaced(name):
    first = generate(5, "easy", 3, seed=1)
    jobs.replace(first, 2, "p.json")
    jobs.replace("p.json", 2, "p.jsonl")
    jobs.replace(generate(5, "hard", seed=1), 1, "other.json")
    jobs.export(["other.json", "p.json"], "merged.json")
    assert not {one.id for one in generate(5, "easy", 3, seed=1, exclude=name)} & {one.id for one in first}


def test_exclude_bars_what_1_1_replaced_and_still_resumes_its_runs():
    first = generate(5, "easy", 3, seed=1)
    old = replace(first[:1], extra={"sources": [{"replaced": [first[1].id]}]})
    made = generate(5, "easy", seed=1, exclude=old)
    assert made[0].id == first[2].id and made.request == generate(5, "easy", seed=1, exclude=first[:1]).request
