import random
from itertools import combinations

import pytest
from oracles import plain
from support import SMALL, SMALL_SOLUTION, small_grids

from hitori.solver import InputError, Rule, check


def test_every_violation_is_reported_exactly():
    rng, seen = random.Random(2), set()
    for grid in small_grids(2, 3000):
        marks = ["".join(rng.choices(rng.choice(["#..", "#.?"]), k=len(row))) for row in grid]
        shaded = plain.shaded_in(marks)
        white = {(r, c) for r, c in plain.cells(grid) if marks[r][c] == "."}
        found = check(grid, marks)
        by_rule = {rule: [violation for violation in found if violation.rule is rule] for rule in Rule}
        twins = [pair for pair in combinations(sorted(white), 2) if plain.are_twins(grid, *pair)]
        touching = [(a, b) for a, b in combinations(sorted(shaded), 2) if b in plain.beside(grid, a)]
        regions = plain.regions(grid, shaded)
        groups = sorted(tuple(sorted(region & white)) for region in regions if region & white)
        assert sorted(violation.cells for violation in by_rule[Rule.TWINS]) == twins
        assert sorted(violation.cells for violation in by_rule[Rule.NEIGHBOURS]) == touching
        assert [sorted(v.groups) for v in by_rule[Rule.CUT_OFF]] == ([groups] if len(groups) > 1 or not regions else [])
        seen.update(violation.rule for violation in found)
    assert seen == set(Rule)


def test_a_solution_and_an_empty_position_break_nothing():
    assert check(SMALL, SMALL_SOLUTION) == check(SMALL, ["????"] * 3) == []


@pytest.mark.parametrize(
    ("marks", "message"), [(["...."] * 2, "2 rows"), (["....", "...", "...."], "row 2"), (["..x."] * 3, "r1c3")]
)
def test_marks_must_fit_the_grid(marks, message):
    with pytest.raises(InputError, match=message):
        check(SMALL, marks)
