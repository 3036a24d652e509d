"""A ramp has its count, all its sizes and levels, and scores that rise evenly and never fall."""

import math
import threading
from itertools import pairwise
from pathlib import Path

import pytest
from support import hitori, saved

from hitori import jobs
from hitori.formats import load_pack
from hitori.generator import candidates, generate, load_recipe, make_pack, replace_puzzles
from hitori.model.request.recipe import mix

QUICK = {"ramp": True, "seed": 3, "proof": "logic", "jobs": 1}


def scores(pack):
    return [puzzle.score for puzzle in pack]


def test_the_count_is_in_all_and_every_kind_that_can_be_made_has_a_share():
    for count in (*range(1, 30), 1000, 99_999):
        sections = mix("10,4,7", "expert,easy,hard", ramp=True, count=count)
        assert sum(section.count for section in sections) == count and len(sections) == min(count, 8)
        assert str(sections[0]) == "easy 4x4" and (count == 1 or str(sections[-1]) == "expert 10x10")


def test_scores_never_fall_and_take_no_great_step():
    pack = generate("8,5,6,7", "easy,medium,hard", 48, **QUICK)
    assert len(pack) == 48 and len({(puzzle.grid.size, puzzle.level) for puzzle in pack}) == 12
    steps = sorted(after / before for before, after in pairwise(scores(pack)))
    assert steps[0] >= 1 and steps[-5] < 1.15 and steps[-1] < 1.6
    assert scores(replace_puzzles(pack, 20)) == sorted(scores(replace_puzzles(pack, 20)))


def test_choosing_among_puzzles_evens_the_rise(monkeypatch):
    def unevenness():
        rise = [math.log(score) for score in scores(generate(8, "medium", 40, style="plain", **QUICK))]
        return sum(abs(one - rise[0] - (rise[-1] - rise[0]) * place / 39) for place, one in enumerate(rise))

    chosen = unevenness()
    monkeypatch.setattr(candidates, "_DRAWS", 1)
    assert chosen < 0.7 * unevenness()


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_one_seed_gives_one_pack_however_it_is_run(name):
    stop, request = threading.Event(), {"size": "5,6,7", "level": "easy,medium", "count": 14} | QUICK
    with pytest.raises(jobs.Cancelled), jobs.cancelled_by(stop):
        jobs.generate(None, name, progress=lambda done, _: done == 6 and stop.set(), **request)
    assert jobs.generate(None, name, resume=True, **request).written
    assert list(load_pack(name)) == list(generate(**request))
    assert not jobs.generate(None, name, resume=True, **request).written
    piped = hitori(
        *[
            "generate",
            "--size",
            "5,6,7",
            "--level",
            "easy,medium",
            "-n",
            "14",
            "--ramp",
            "--seed",
            "3",
            "--proof",
            "logic",
            "--out",
            "-",
        ]
    )
    assert [record["id"] for record in piped.records] == [puzzle.id for puzzle in load_pack(name)]
    jobs.generate(None, "more.json", extend=name, **request | {"count": 30})
    assert scores(load_pack("more.json")) == sorted(scores(load_pack("more.json")))


def test_neighbours_with_one_name_are_one_ramp():
    sections = [("A", 7, "easy"), ("A", 5, "medium"), ("B", 5, "easy")]
    tables = "".join(
        f'[[section]]\nname = "{name}"\nsize = {size}\nlevel = "{level}"\n' for name, size, level in sections
    )
    pack = make_pack(load_recipe(saved("r.toml", f"ramp = true\ncount = 3\nseed = 1\n{tables}")), jobs=1)
    assert "".join(puzzle.section for puzzle in pack) == "AAAAAABBB" and pack[0].grid.size == "5x5"
    assert scores(pack[:6]) == sorted(scores(pack[:6])) and pack[6].score < pack[5].score


def test_a_step_that_cannot_be_avoided_is_noted():
    flags = ("generate", "--ramp", "--level", "easy", "--proof", "logic", "--out", "-", "--size")
    assert "the ramp steps from" in hitori(*flags, "5,9").err and "note" not in hitori(*flags, "8,9").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--ramp --score 20:30", "cannot go with --score"),
        ("--ramp --size 4,5 --level easy,extreme", "extreme puzzles cannot be made"),
        ("--ramp --recipe r.toml", "--ramp cannot go with --recipe"),
        ("--recipe r.toml", "is a ramp, but a calendar"),
    ],
)
def test_what_cannot_be_a_ramp_is_refused(flags, cause):
    saved("r.toml", "ramp = true\nstart = 2027-01-01\nend = 2027-01-02")
    result = hitori("generate", *flags.split())
    assert result.status and cause in result.err and not Path("output").exists()


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_a_pack_that_is_no_ramp_is_not_taken_for_a_finished_one(name):
    request = ("generate", "--size", 6, "--level", "medium", "--count", 9, "--seed", 1, "--resume", "--out", name)
    assert hitori(*request).status == 0
    assert "is not known to hold this run" in hitori(*request, "--ramp").err
