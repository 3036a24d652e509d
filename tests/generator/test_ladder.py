"""Five levels that differ by their sets, a mix of ideas, and one gate for every order."""

import json
from collections import Counter
from functools import cache

import pytest
from oracles import plain, plain_levels, plain_proofs
from support import hitori, saved

from hitori import jobs
from hitori.formats import load_pack, write
from hitori.generator import Section, generate, load_recipe, replace_puzzles
from hitori.generator.crafted.kernel.figures import INDEX_OF
from hitori.generator.crafted.search import CraftedSearch
from hitori.jobs import verify
from hitori.model.request.requirements import Requirements
from hitori.solver import Grid, InputError, explain, grade
from hitori.solver.grader import start_engine
from hitori.solver.logic.techniques import PATTERNS

pytestmark = pytest.mark.filterwarnings("error:in .*new puzzles?, ")

LADDER = {"easy": {0}, "medium": {0, 1}, "hard": {2}, "expert": {3}, "extreme": {4, 5, 6}}
COSTS = (1, 6, 45)


def quick(*arguments, **options):
    return generate(*arguments, **{"seed": 4, "proof": "logic", "jobs": 1} | options)


@cache
def sample(level):
    return quick(10, level, {"expert": 40, "extreme": 4}.get(level, 100))


def measured(grid, level):
    section = Section(grid.size, level)
    search = CraftedSearch(section, Requirements(section, "crafted"))
    return search.measured(start_engine(grid, 60), grade(grid).solution)["figures"].copy()


def assert_lively(puzzle):
    result = grade(puzzle.grid)
    assert puzzle.sets == result.sets == 2 and "short_of" not in puzzle.extra
    assert result.pace >= 1.5 and puzzle.motif


def test_the_kernel_measures_what_plain_code_does():
    for puzzle in quick(7, "hard", 3, style="plain").puzzles[:1] + quick(8, "hard", 2).puzzles:
        read, side = [puzzle.grid[cell] for cell in start_engine(puzzle.grid).cells], puzzle.grid.rows
        rows = [read[start : start + side] for start in range(0, len(read), side)]  # so that both break ties alike
        figures, result = measured(Grid(rows), "hard"), grade(rows)
        answer = plain.shaded_in(result.solution)
        steps = list(plain_proofs.smallest_steps(rows, answer, 2))
        live = [len(set().union(*plain_proofs.sets_in(rows, shaded))) for shaded, *_ in steps]
        effort = sum(COSTS[size] * cells / len(found) for cells, (*_, size, found) in zip(live, steps, strict=True))
        sizes = Counter(size for *_, size, _ in steps)
        assert figures["effort"] == pytest.approx(effort / 100) and round(figures["score"], 1) == result.score
        assert (figures["pairs"] + figures["apart"] + figures["crowds"], figures["larger"]) == (sizes[1], sizes[2])
        assert figures["unfound_by_sets"] <= next((len(answer - shaded) for shaded, _, n, _ in steps if n == 2), 0)
        assert figures["unfound_by_level"] == len(answer - plain_levels.closure(rows, "medium")[0])


@pytest.mark.parametrize("level", LADDER)
def test_each_level_has_its_sets_and_records_them(level):
    assert all(puzzle.sets == grade(puzzle.grid).sets and puzzle.sets in LADDER[level] for puzzle in sample(level))


@pytest.mark.parametrize(("level", "below"), [("hard", "medium"), ("expert", "hard"), ("extreme", "expert")])
def test_the_climax_comes_while_a_fifth_is_unfound(level, below):
    for puzzle in sample(level)[: 1 if level == "extreme" else 3]:
        answer, found = plain.shaded_in(puzzle.solution), plain_levels.closure(puzzle.grid.to_lists(), below)[0]
        assert min(len(answer - found), measured(puzzle.grid, level)["unfound_by_sets"]) >= len(answer) / 5


def test_a_hard_one_needs_a_step_of_two_sets_that_no_named_pattern_gives():
    for puzzle in sample("hard"):
        assert any(len(step.sets) == 2 and step.technique not in PATTERNS for step in explain(puzzle.grid).steps)


def test_neighbouring_levels_hardly_overlap_in_effort():
    efforts = [[measured(puzzle.grid, level)["effort"] for puzzle in sample(level)] for level in LADDER]
    for easier, harder in zip(efforts, efforts[1:], strict=False):
        assert sum(one >= other for one in easier for other in harder) <= 0.05 * len(easier) * len(harder)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_pack_is_a_mix(level):
    each = [measured(puzzle.grid, level) for puzzle in sample(level)]
    sums = {name: sum(figures[name] for figures in each) for name in INDEX_OF}
    assert sums["pairs"] <= 0.35 * sums["set_steps"] and sums["walls"] <= 0.55 * sums["ideas"]
    assert min(sums["apart"], sums["crowds"], sums["larger"]) >= 0.15 * sums["set_steps"]


def test_the_steps_as_told_are_a_mix_too():
    named = {"corner-pair": "trapped-pair"} | dict.fromkeys(("offset-pair", "flanked-pair", "edge-pairs"), "larger")
    steps = [step for one in sample("hard") for step in explain(one.grid).steps if step.sets or step.kind in named]
    kinds = Counter(named.get(step.kind, step.kind if len(step.sets) == 1 else "larger") for step in steps)
    assert kinds["trapped-pair"] <= 0.35 * len(steps)
    assert min(kinds["twins-apart"], kinds["crowd"], kinds["larger"]) >= 0.15 * len(steps)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_quiet_twin_is_no_tell(level):
    looks = []
    for puzzle in sample(level):
        grid, shaded = puzzle.grid.to_lists(), plain.shaded_in(puzzle.solution)
        twins = {cell: plain.twins(grid, cell) for cell in plain.cells(grid)}
        sides = {cell: plain.beside(grid, cell) for cell in twins}
        busy = {cell: sum(bool(twins[side]) for side in sides[cell]) / len(sides[cell]) for cell in twins}
        singles = [(cell, twins[cell][0]) for cell in shaded if len(twins[cell]) == 1]
        looks += [busy[cell] < busy[twin] for cell, twin in singles if busy[cell] != busy[twin]]
    assert sum(looks) <= 0.78 * len(looks)


@pytest.mark.parametrize(
    ("order", "level", "sets"),
    [
        ({"level": "hard", "sets": 1}, "hard", {1}),
        ({"level": "hard", "sets": "3"}, "hard", {3}),
        ({"level": "expert", "sets": "4:"}, "expert", {4, 5, 6}),
        ({"sets": 0}, "medium", {0}),
        ({"sets": (3, 3)}, "expert", {3}),
        ({"level": "hard", "sets": ":1", "style": "plain"}, "hard", {1}),
    ],
)
@pytest.mark.filterwarnings("ignore:in .*new puzzles?, ")
def test_sets_can_be_ordered(order, level, sets):
    for puzzle in quick(9, count=2, **order):
        assert (puzzle.level, puzzle.style) == (level, order.get("style", "crafted"))
        assert puzzle.sets == grade(puzzle.grid).sets and puzzle.sets in sets


def test_sets_are_a_flag_and_a_key_and_outlive_replace():
    assert hitori("generate", "--level", "hard", "--sets", 1, "--seed", 1, "--out", "a.json").status == 0
    recipe = load_recipe(saved("r.toml", 'seed = 1\n[[section]]\nlevel = "hard"\nsets = 1\n'))
    assert recipe.sections[0] == Section(level="hard", sets="1:1")
    assert [puzzle.sets for puzzle in (*load_pack("a.json"), *replace_puzzles("a.json", 1))] == [1, 1]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"sets": 7}, "from 0 to 6"),
        ({"sets": "3:2"}, "above the maximum"),
        ({"sets": ":"}, "N or MIN:MAX"),
        ({"sets": "1:2:3"}, "N or MIN:MAX"),
        ({"sets": "two"}, "whole number"),
        ({"sets": 1, "level": "easy"}, "easy puzzles take 0 sets, not 1 set;"),
        ({"sets": ":1", "level": "extreme"}, "take 3 to 6 sets, not 0 to 1 sets"),
    ],
)
def test_sets_that_cannot_be_made_are_refused(order, message):
    with pytest.raises(InputError, match=message):
        Section(**order)


def test_verify_checks_the_sets():
    write(sample("hard")[:1], "p.json")
    with open("p.json") as file:
        pack = json.load(file)
    pack["puzzles"][0]["sets"] = 1
    assert "sets" in next(verify(saved("p.json", json.dumps(pack)))).problems[0]


def test_replacements_and_blanks_pass_the_same_gate():
    pack = quick(10, "hard", 30, seed=1, order="score")
    replaced = replace_puzzles(pack, "1-8,30")
    for puzzle in (*replaced[:8], replaced[29], *quick(10, "hard", 40, blanks=True)):
        assert_lively(puzzle)
    assert [puzzle.score for puzzle in replaced] == sorted(puzzle.score for puzzle in replaced)


def test_a_puzzle_that_falls_short_is_never_handed_out_in_silence():
    order = ("--size", 12, "--level", "medium", "--forbid", "wall", "--style", "crafted")
    result = hitori("generate", *order, "-n", 6, "--seed", 1, "--out", "p.json")
    assert result.status == 0 and " new puzzles, most of the solve is routine" in result.err
    assert all(("pace" in puzzle.short_of) == (grade(puzzle.grid).pace < 1) for puzzle in load_pack("p.json"))
    assert "most of the solve is routine" in jobs.replace("p.json", "1-6", "q.json").notes[-1]
    with pytest.warns(UserWarning, match="with few ideas"):
        replace_puzzles("p.json", "1-6")
    with pytest.warns(UserWarning, match="the style is plain"):
        quick(10, score="23:25")
    assert "new puzzle," not in hitori("generate", "--size", 8, "--style", "plain", "--out", "r.json").err
