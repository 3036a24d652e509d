"""Each crafted puzzle is built on a motif, which is at work in its solve."""

import json
import statistics
from collections import Counter
from functools import cache

import pytest
from oracles import plain
from support import hitori, saved

from hitori import jobs
from hitori.formats import load_pack
from hitori.generator import Section, generate, load_recipe, replace_puzzles
from hitori.solver import InputError, explain

DIAMOND = ".a./a.a/a.a/.a."
EXAMPLE = "a.a/.b./a.a/.b."


def quick(*arguments, **options):
    return generate(*arguments, **{"seed": 3, "proof": "logic", "jobs": 1} | options)


@cache
def sample(size, level):
    return quick(size, level, 100)


def turns(motif):
    rows, found = motif.split("/"), set()
    for _ in range(4):
        rows = ["".join(row) for row in zip(*rows[::-1], strict=True)]
        found |= {tuple(rows), tuple(rows[::-1])}
    return found


def copies(puzzle):
    grid, found = puzzle.grid.to_lists(), set()
    for rows in turns(puzzle.motif):
        marks = [(r, c, letter) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "."]
        for top in range(len(grid) - len(rows) + 1):
            for left in range(len(grid[0]) - len(rows[0]) + 1):
                if len({(letter, grid[top + r][left + c]) for r, c, letter in marks}) == len({m[2] for m in marks}):
                    found.add(frozenset((top + r, left + c) for r, c, _ in marks))
    return found


def weave(puzzle):
    """Its interlock and its couples."""
    grid = puzzle.grid.to_lists()
    twins = {cell: found for cell in plain.cells(grid) if (found := plain.twins(grid, cell))}
    both = sum(len({twin[0] == cell[0] for twin in found}) == 2 for cell, found in twins.items())
    couples = sum(len(found) == 1 == len(twins[found[0]]) for found in twins.values())
    return both / len(twins), couples / len(twins)


@pytest.mark.parametrize(("size", "level"), [(10, "easy"), (10, "medium"), (8, "hard"), (10, "hard"), (15, "hard")])
def test_a_pack_has_many_designs_and_is_closely_woven(size, level):
    pack = sample(size, level)
    motifs = Counter(min(turns(puzzle.motif)) for puzzle in pack)
    assert len(motifs) >= 40 and max(motifs.values()) <= 15
    assert all(len(copies(puzzle)) >= 2 for puzzle in pack)
    interlock, couples = zip(*map(weave, pack), strict=True)
    assert statistics.median(interlock) >= 0.3 and statistics.median(couples) <= 0.4


@pytest.mark.parametrize("size", [8, 10, 15])
def test_half_of_the_copies_take_part_in_a_proof(size):
    at_work = []
    for puzzle in sample(size, "hard")[:40]:
        held = {cell for step in explain(puzzle.grid).steps for twins in step.sets for cell in twins}
        at_work += [not held.isdisjoint(copy) for copy in copies(puzzle)]
    assert statistics.mean(at_work) >= 0.5


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_a_setter_chooses_the_shape(level):
    for puzzle in quick(12, level, 3, motif=EXAMPLE):
        assert (puzzle.motif, puzzle.level) == (EXAMPLE, level) and len(copies(puzzle)) >= 2 and not puzzle.short_of


@pytest.mark.parametrize("order", [{"motif": "none"}, {"motif": "NONE"}, {"size": 7}, {"style": "plain"}])
def test_a_puzzle_may_have_none(order):
    assert [puzzle.motif for puzzle in quick(count=2, **order)] == [None, None]


@pytest.mark.parametrize("typed", ["X.X/.7./X.X/.7.", "a . a\r\n. b .\r\na . a\r\n. b .\n", "..../a.a./.b../a.a./.b.."])
def test_a_shape_is_read_as_people_type_it(typed):
    assert Section(motif=typed) == Section(motif=EXAMPLE) == Section(motif=EXAMPLE.split("/"))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"motif": "a.a/.b"}, "differ in length: 3, 2"),
        ({"motif": "a#a"}, "has '#'"),
        ({"motif": "a../.a./..a"}, "has no twins"),
        ({"motif": "a.a/.b."}, "'b' at r2c2"),
        ({"motif": "aaaa"}, "no solution.*r1c1"),
        ({"motif": "aaa/aaa"}, "no solution"),
        ({"motif": 7}, "rows of letters"),
        ({"motif": "a.......a", "size": 8}, "8x8"),
        ({"motif": EXAMPLE, "style": "plain"}, "plain"),
    ],
)
def test_a_shape_that_cannot_work_is_refused_with_the_cause(order, cause):
    with pytest.raises(InputError, match=cause):
        quick(**order)


def test_it_is_a_flag_and_a_key_and_outlives_replace():
    assert hitori("generate", "--motif", EXAMPLE, "--seed", 1, "--out", "a.json").status == 0
    recipe = load_recipe(saved("r.toml", f'[[section]]\nmotif = "{EXAMPLE}"\n'))
    assert recipe.sections[0] == Section(motif=EXAMPLE)
    assert [puzzle.motif for puzzle in (*load_pack("a.json"), *replace_puzzles("a.json", 1))] == [EXAMPLE] * 2


@pytest.mark.parametrize("order", [{"symmetry": "half-turn"}, {"require": "wall"}, {"blanks": True}, {"sets": 1}])
def test_wishes_and_special_orders_leave_room_for_one(order):
    assert all(len(copies(puzzle)) >= 2 for puzzle in quick(12, "hard", 3, **order) if puzzle.motif)
    assert any(puzzle.motif for puzzle in quick(12, "hard", 3, **order))


def test_a_wish_comes_before_the_motif_and_that_is_said():
    given = [[None] * 8] * 7 + [[8] + [None] * 7]
    with pytest.warns(UserWarning, match="no room for the .?motif"):
        (puzzle,) = quick(8, given=given, motif="a......a/" + "......../" * 6 + "a......a")
    assert puzzle.motif is None and puzzle.grid[7, 0] == 8


def test_verify_finds_a_motif_that_is_not_there():
    assert hitori("generate", "--motif", EXAMPLE, "--seed", 1, "--out", "a.json").status == 0
    with open("a.json") as file:
        pack = json.load(file)
    pack["puzzles"][0]["motif"] = DIAMOND + "/a.a"
    assert "motif" in next(jobs.verify(saved("b.json", json.dumps(pack)))).problems[0]


def test_explain_names_the_motif_first_and_points_back_to_an_earlier_copy():
    assert hitori("generate", "--size", 15, "--level", "hard", "-n", 6, "--seed", 1, "--out", "p.json").status == 0
    pack, repeats = load_pack("p.json"), 0
    for puzzle, line in zip(pack, hitori("explain", "p.json", "--json").out.splitlines(), strict=True):
        told = json.loads(line)
        own = [frozenset(map(tuple, copy)) for copy in told["copies"]]
        assert len(own) >= 2 and set(own) <= copies(puzzle)
        for number, step in enumerate(told["steps"], 1):
            if earlier := step.get("repeats"):
                repeats += 1
                assert (
                    earlier < number and told["steps"][earlier - 1]["text"].split(".")[0] == step["text"].split(".")[0]
                )
    text = hitori("explain", "p.json").out
    assert repeats and text.count("As in step") == repeats and text.index("Motif") < text.index("  1. ")
