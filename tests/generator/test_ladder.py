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
from hitori.generator.crafted.kernel import figures as f
from hitori.generator.crafted.search import CraftedSearch
from hitori.jobs import verify
from hitori.model.request.requirements import Requirements
from hitori.solver import Grid, InputError, Level, explain, grade
from hitori.solver.grader import start_engine

pytestmark = pytest.mark.filterwarnings("error:.*crafted standard")

LADDER = {"easy": {0}, "medium": {0, 1}, "hard": {2}, "expert": {3}, "extreme": {4, 5, 6}}
COSTS = (1, 6, 45)


def quick(*arguments, **options):
    return generate(*arguments, **{"seed": 4, "proof": "logic", "jobs": 1} | options)


@cache
def sample(level):
    return quick(10, level, {"expert": 12, "extreme": 4}.get(level, 30))


def measured(grid, level):
    section = Section(grid.size, level)
    search = CraftedSearch(section, Requirements(section, "crafted"))
    return search.figures(start_engine(grid, 60), grade(grid).solution)["figures"].copy()


def assert_lively(puzzle):
    result = grade(puzzle.grid)
    assert puzzle.sets == result.sets == 2 and "short_of" not in puzzle.extra
    assert result.pace >= 3 and result.longest_run <= 0.2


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
        assert figures[f.EFFORT] == pytest.approx(effort / 100) and round(figures[f.SCORE], 1) == result.score
        assert (figures[f.PAIRS] + figures[f.APART] + figures[f.CROWDS], figures[f.LARGER]) == (sizes[1], sizes[2])
        assert figures[f.UNFOUND_BY_SETS] == next((len(answer - shaded) for shaded, _, n, _ in steps if n == 2), 0)
        assert figures[f.UNFOUND_BY_LEVEL] == len(answer - plain_levels.closure(rows, "medium")[0])


@pytest.mark.parametrize("level", LADDER)
def test_each_level_has_its_sets_and_records_them(level):
    assert all(puzzle.sets == grade(puzzle.grid).sets and puzzle.sets in LADDER[level] for puzzle in sample(level))


@pytest.mark.parametrize(("level", "below"), [("hard", "medium"), ("expert", "hard"), ("extreme", "expert")])
def test_the_climax_comes_while_a_fifth_is_unfound(level, below):
    for puzzle in sample(level)[: 1 if level == "extreme" else 3]:
        answer, found = plain.shaded_in(puzzle.solution), plain_levels.closure(puzzle.grid.to_lists(), below)[0]
        assert min(len(answer - found), measured(puzzle.grid, level)[f.UNFOUND_BY_SETS]) >= len(answer) / 5


def test_neighbouring_levels_hardly_overlap_in_effort():
    efforts = [[measured(puzzle.grid, level)[f.EFFORT] for puzzle in sample(level)] for level in LADDER]
    for easier, harder in zip(efforts, efforts[1:], strict=False):
        assert sum(one >= other for one in easier for other in harder) <= 0.05 * len(easier) * len(harder)


@pytest.mark.parametrize("level", ["hard", "expert", "extreme"])
def test_a_pack_is_a_mix(level):
    sums = sum(measured(puzzle.grid, level) for puzzle in sample(level))
    assert sums[f.PAIRS] <= 0.35 * sums[f.SET_STEPS] and sums[f.WALLS] <= 0.55 * sums[f.IDEAS]
    assert min(sums[[f.APART, f.CROWDS, f.LARGER]]) >= 0.15 * sums[f.SET_STEPS]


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
@pytest.mark.filterwarnings("ignore:.*crafted standard")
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
        assert Section(10, Level.HARD).score_bounds[0] <= puzzle.score <= Section(10, Level.HARD).score_bounds[1]
    assert [puzzle.score for puzzle in replaced] == sorted(puzzle.score for puzzle in replaced)


def test_a_puzzle_that_falls_short_is_never_handed_out_in_silence():
    order = ("--size", 12, "--level", "medium", "--forbid", "wall", "--style", "crafted")
    result = hitori("generate", *order, "-n", 2, "--seed", 1, "--out", "p.json")
    assert result.status == 0 and "2 of 2 new puzzles are short of the crafted standard, in " in result.err
    assert all("pace" in puzzle.short_of and grade(puzzle.grid).pace < 2 for puzzle in load_pack("p.json"))
    assert "pace (2)" in result.err and "pace (1)" in jobs.replace("p.json", 1, "q.json").notes[-1]
    with pytest.warns(UserWarning, match="short of the crafted standard"):
        replace_puzzles("p.json", 1)
    with pytest.warns(UserWarning, match="in the plain style"):
        quick(10, score="23:25")
    assert "standard" not in hitori("generate", "--size", 8, "--style", "plain", "--out", "r.json").err
