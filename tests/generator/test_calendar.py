import json
import re
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from support import hitori, saved

from hitori.formats import load_pack
from hitori.generator import Recipe, RequestNotMet, Section, load_recipe, make_pack
from hitori.generator.candidates import Maker, Miss
from hitori.generator.parallel.workers import Workers
from hitori.jobs import generate as run
from hitori.jobs import verify
from hitori.solver import InputError

RECIPE = """seed = 1
start = 2028-02-25
end = 2028-03-06

[[section]]
size = 5
level = "easy"
days = ["mon", "tue"]

[[section]]
name = "Weekend"
size = 6
level = "hard"
days = ["sat", "Sun"]
"""
DAYS = ["02-26", "02-27", "02-28", "02-29", "03-04", "03-05", "03-06"]


def test_each_claimed_day_gets_its_sections_puzzle_in_date_order():
    assert hitori("generate", "--recipe", saved("r.toml", RECIPE), "--out", "p.json").status == 0
    stored = json.loads(Path("p.json").read_text())
    assert [puzzle["date"] for puzzle in stored["puzzles"]] == [f"2028-{day}" for day in DAYS]
    assert "".join(puzzle["level"][0] for puzzle in stored["puzzles"]) == "hheehhe"
    assert [section["count"] for section in stored["request"]["sections"]] == [3, 4]
    assert hitori("verify", "p.json")[::2] == (0, "")
    sections = [Section(5, "easy", days="mon,tue"), Section(6, "hard", name="Weekend", days=["sat", "sun"])]
    assert make_pack(Recipe(sections, seed=1, start="2028-02-25", end=date(2028, 3, 6))) == load_pack("p.json")
    assert hitori("generate", "--recipe", "r.toml", "--out", "-").records == stored["puzzles"]


def test_a_section_that_is_alone_has_every_day():
    start = date(2027, 12, 28)
    pack = make_pack(Recipe([Section(5, "easy")], start=start, end=date(2028, 1, 5)))
    assert [puzzle.date for puzzle in pack] == [start + timedelta(days) for days in range(9)]


def test_a_day_keeps_its_puzzle_when_the_start_moves_and_another_year_has_others():
    recipe = load_recipe(saved("r.toml", RECIPE))
    pack = make_pack(recipe)
    assert make_pack(replace(recipe, start="2028-02-29")).puzzles == pack.puzzles[3:]
    later = make_pack(replace(recipe, start="2029-02-23", end="2029-03-05"))
    assert not {puzzle.id for puzzle in pack} & {puzzle.id for puzzle in later}


def test_a_later_end_keeps_every_earlier_puzzle_despite_duplicates_resuming_and_workers(monkeypatch):
    sections = [Section(4, "hard", days=days, proof="logic") for days in ("mon,wed,fri,sun", "tue,thu,sat")]
    short = Recipe(sections, seed=1, start="2027-01-01", end="2028-12-31")
    tried, make = [], Maker._make
    with monkeypatch.context() as patch:
        patch.setattr(Maker, "_make", lambda maker, candidate: tried.append(make(maker, candidate)) or tried[-1])
        earlier = make_pack(short, jobs=1)
    assert len({(made.id, made.section) for made in tried}) > len(earlier) == 731  # the sections met the same puzzle

    def interrupt(done, _):
        if done == 500:
            raise KeyboardInterrupt

    longer = replace(short, end="2029-06-30")
    with pytest.raises(KeyboardInterrupt):
        run(longer, "p.jsonl", jobs=1, progress=interrupt)
    with pytest.raises(InputError, match="its end is '2029-06-30', not '2028-12-31'"):
        run(short, "p.jsonl", resume=True)
    monkeypatch.setattr(Workers, "_worth_it", lambda *_: True)
    assert run(longer, "p.jsonl", resume=True, jobs=2).count == 912
    assert load_pack("p.jsonl").puzzles[:731] == earlier.puzzles
    assert all(finding.ok for finding in verify("p.jsonl"))
    assert run(longer, "p.jsonl", resume=True).written == ()
    with pytest.raises(InputError, match="its puzzle 1 is not what is asked for"):
        run(replace(longer, start="2027-01-08", end="2029-07-07", seed=None), "p.jsonl", resume=True)


def test_a_day_that_cannot_be_filled_ends_the_calendar_with_no_gap(monkeypatch):
    make = Maker._make
    monkeypatch.setattr(Maker, "_make", lambda self, one: Miss(None) if one.part.day.day == 29 else make(self, one))
    with pytest.raises(RequestNotMet, match=r"stops short of 2028-02-29 \(easy 5x5") as caught:
        make_pack(load_recipe(saved("r.toml", RECIPE)), jobs=1)
    assert [puzzle.date.day for puzzle in caught.value.pack] == [26, 27, 28]


def test_a_calendar_may_run_to_the_last_date():
    recipe = Recipe([Section(5, "easy", days="fri")], start=date.min, end=date.max)
    assert recipe.count == 521_723
    assert [puzzle.date for puzzle in make_pack(replace(recipe, start="9999-12-20"))] == [date(9999, 12, 24), date.max]


def test_a_file_for_each_day_leaves_the_whole_pack_outside_the_site():
    request = ("generate", "--recipe", saved("r.toml", RECIPE), "--out", "site/daily/{date}.json")
    assert hitori(*request).status == 0
    assert sorted(path.name for path in Path("site").rglob("*.*")) == [f"2028-{day}.json" for day in DAYS]
    assert load_pack("site/daily/2028-02-29.json").puzzles == load_pack("output/daily.json").puzzles[3:4]
    assert "has finished" in hitori(*request, "--resume").err
    assert "2028-02-26.json exists" in hitori(*request).err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Sun"', '"tue"', r"tue is claimed by both section 1 \(easy 5x5.*\) and section 2 \('Weekend'\)"),
        ("size = 5", "size = [5, 6]", "mon is claimed by both"),
        ('"Sun"', '"sunday"', "did you mean 'sun'"),
        ("size = 5", "count = 1", "days goes in place of count"),
        ('days = ["mon", "tue"]', "count = 3", "has a count"),
        ('days = ["mon", "tue"]', "", "section 1 .* needs days"),
        ("size = 5", 'order = "score"', "in date order"),
        ("end = 2028-03-06", "", "needs an end"),
        ("start = 2028-02-25\nend = 2028-03-06", "", "needs a start and an end"),
        ("2028-03-06", "2028-02-24", "end, 2028-02-24, is before start"),
        ("2028-03-06", "2028-02-25", "no day from"),
        ("2028-03-06", '"2029-02-29"', "end must be a date"),
        ("2028-03-06", "2028-03-06T10:00:00", "end must be a date"),
        ("2028-03-06", "06/03/2028", "year-month-day, as in end = 2027-01-31"),
    ],
)
def test_a_mistake_in_a_calendar_is_named(old, new, message):
    result = hitori("generate", "--recipe", saved("r.toml", RECIPE.replace(old, new)))
    assert result.status == 2 and re.search(message, result.err)
