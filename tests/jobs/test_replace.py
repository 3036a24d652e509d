import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support import DATA, hitori, saved

from hitori.formats import load_pack, write
from hitori.generator import Recipe, Section, generate, make_pack
from hitori.generator.replacement import replace_puzzles
from hitori.jobs import export, verify


@pytest.fixture(scope="module")
def book():
    sections = [
        Section(6, "easy", 8, name="One", label="Gentle", order="score"),
        Section(7, "medium", 8, name="Two", require="offset-pair", order="score", proof="logic", with_steps=True),
    ]
    return make_pack(Recipe(sections, "Book", seed=3), jobs=1)


def changed_lines(old, new):
    before, after = ([line for line in Path(name).read_text().splitlines() if '"grid"' in line] for name in (old, new))
    return [number for number, (one, other) in enumerate(zip(before, after, strict=True), 1) if one != other]


def order_of(puzzle):
    kept = ("level", "section", "label", "date", "proof", "style", "order")
    extra = {key: value for key, value in puzzle.extra.items() if key != "replaced_twins"}
    return puzzle.grid.size, puzzle.steps is None, extra, *(getattr(puzzle, key) for key in kept)


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
@pytest.mark.parametrize("number", [1, 4, 8, 9, 13, 16])
def test_one_puzzle_gives_way_to_another_of_its_order(book, suffix, number):
    old, new = "old" + suffix, "new" + suffix
    write(book, old)
    assert hitori("replace", old, "--number", number, "--out", new).status == 0
    pack = load_pack(new)
    assert changed_lines(old, new) == [number] and pack[number - 1].id not in {puzzle.id for puzzle in book}
    listed = (pack[number - 1] if suffix == ".jsonl" else pack).extra.pop("replaced")
    assert listed == [book[number - 1].id] and list(map(order_of, pack)) == list(map(order_of, book))
    assert all("offset-pair" in puzzle.techniques for puzzle in pack[8:])
    for chapter in (pack[:8], pack[8:]):
        assert [puzzle.score for puzzle in chapter] == sorted(puzzle.score for puzzle in chapter)
    assert hitori("verify", new)[::2] == (0, "")


def test_it_repeats_and_a_seed_or_a_second_go_gives_another(book):
    write(book, "p.json")
    once = replace_puzzles(book, 3)
    assert hitori("replace", "p.json", "--number", 3, "--out", "p.json", "--force").status == 0
    assert load_pack("p.json") == once and (once.title, once.seed, once.request) == ("Book", 3, book.request)
    twice = replace_puzzles(once, 3)
    assert twice.extra["replaced"] == [book[2].id, once[2].id]
    assert len({pack[2].id for pack in (book, once, twice, replace_puzzles(book, 3, seed=1))}) == 4


def test_nothing_comes_back_that_is_in_the_pack_was_replaced_or_is_excluded(pack):
    first = replace_puzzles(pack[:1], 1)
    for again in (
        replace_puzzles(replace(pack, puzzles=[pack[0], replace(first[0], section="Other", score=0)]), 1),
        replace_puzzles(replace(pack[:1], extra={"replaced": [first[0].id]}), 1),
        replace_puzzles(pack[:1], 1, exclude=first),
    ):
        assert again[0].id not in (pack[0].id, first[0].id)


def test_several_neighbours_at_once_stay_in_order(book):
    pack = replace_puzzles(book, "2-5,7")
    assert [one.id != other.id for one, other in zip(book[:8], pack[:8], strict=True)] == [0, 1, 1, 1, 1, 0, 1, 0]
    assert [puzzle.score for puzzle in pack[:8]] == sorted(puzzle.score for puzzle in pack[:8])


def test_a_score_that_the_search_is_not_steered_to_is_drawn_or_else_reported(book, monkeypatch):
    monkeypatch.setattr("hitori.generator.replacement._narrowed", lambda *_: None)
    assert book[3].score <= replace_puzzles(book, 5)[4].score <= book[5].score
    write(replace(book, puzzles=[replace(puzzle, score=1.0) for puzzle in book[:3]]), "p.json")
    assert "puzzle 2 is out of order" in hitori("replace", "p.json", "--number", 2, "--out", "new.json").err


@pytest.mark.parametrize("merged", [False, True])
def test_a_pack_of_version_1_gives_its_order_through_its_request(pack, merged):
    shutil.copy(DATA / "pack-v1.json", "old.json")
    if merged:
        export(["old.json", pack], "old.json", force=True)
    for seed in range(5):
        hard, medium = replace_puzzles("old.json", "1-2", seed=seed)[:2]
        assert (hard.section, hard.style, medium.section, medium.grid.size) == ("One", "plain", "Two", "4x6")
        assert hard.order == {"forbid": ["pair"], "score": [10, None]}
        assert "pair" not in hard.techniques and "offset-pair" in medium.techniques
    assert hitori("replace", "old.json", "--number", 2, "--out", "new.json").status == 0
    assert changed_lines("old.json", "new.json") == [2] and all(finding.ok for finding in verify("new.json"))


def test_a_date_and_a_users_keys_stay_in_their_place():
    week = make_pack(Recipe([Section(5, "easy")], seed=1, start="2027-01-01", end="2027-01-03"))
    write(replace(week, puzzles=[replace(one, extra={"page": 7, "original_id": "x"}) for one in week]), "p.jsonl")
    result = hitori("replace", "p.jsonl", "--number", 2, "--out", "-")
    new = result.records[1]
    assert (new["date"], new["page"], "original_id" in new) == ("2027-01-02", 7, False) and "'page'" in result.err


@pytest.mark.parametrize("style", ["crafted", "plain"])
def test_the_style_stays(style):
    assert replace_puzzles(generate(8, "hard", 1, seed=1, style=style), 1)[0].style == style


def test_a_setters_wishes_stay():
    given = [[1] + [None] * 6] + [[None] * 7] * 6
    write(generate(given=given, shading=["???????"] * 6 + ["#??????"], blanks=True, seed=1), "p.jsonl")
    (new,) = replace_puzzles("p.jsonl", 1)
    assert (new.grid[0, 0], new.solution[6][0]) == (1, "#") and any(None in row for row in new.grid)


def test_a_spoilt_puzzle_can_be_replaced():
    write(generate(5, "easy", 2, seed=1), "p.json")
    stored = json.loads(Path("p.json").read_text())
    stored["puzzles"][1]["grid"][0] = [1] * 5
    assert hitori("replace", saved("p.json", json.dumps(stored)), "--number", 2, "--out", "new.json").status == 0
    assert [finding.ok for finding in verify("new.json")] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["p.json", "--number", 17, "--out", "new.json"], "no puzzle number 17"),
        (["p.json", "--number", 0, "--out", "new.json"], "counting from 1"),
        (["p.json", "--number", 1, "--out", "p.json"], "--force"),
        (["p.json", "--number", 1, "--out", "new.pdf"], "hitori export"),
        (["4x3:214443243431", "--number", 1, "--out", "new.json"], "not a puzzle of a pack"),
        (["p.json", "--out", "new.json"], "--number"),
    ],
)
def test_a_bad_request_changes_nothing(book, arguments, message):
    write(book, "p.json")
    result = hitori("replace", *arguments)
    assert result.status == 2 and message in result.err
    assert list(Path().iterdir()) == [Path("p.json")] and load_pack("p.json") == book
