import random
from itertools import combinations, product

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
        groups = sorted(tuple(sorted(region)) for region in plain.regions(grid, shaded))
        assert sorted(violation.cells for violation in by_rule[Rule.TWINS]) == twins
        assert sorted(violation.cells for violation in by_rule[Rule.NEIGHBOURS]) == touching
        assert [sorted(v.groups) for v in by_rule[Rule.CUT_OFF]] == ([groups] if len(groups) != 1 else [])
        seen.update(violation.rule for violation in found)
    assert seen == set(Rule)


def test_a_walled_in_cell_is_cut_off_even_if_it_is_undecided():
    (broken,) = check(SMALL, ["?#??", "#???", "????"])
    assert (broken.rule, broken.cells) == (Rule.CUT_OFF, ((0, 0),))


def test_a_position_without_twins_is_faulted_exactly_when_it_cannot_be_finished():
    grid = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    endings = [
        marks
        for marks in product("#.", repeat=9)
        for shaded in [{divmod(index, 3) for index, mark in enumerate(marks) if mark == "#"}]
        if len(plain.regions(grid, shaded)) == 1 and not any(shaded & set(plain.beside(grid, one)) for one in shaded)
    ]
    for marks in map("".join, product("#?", repeat=9)):
        can_end = any(all(mark in ("?", last) for mark, last in zip(marks, end, strict=True)) for end in endings)
        assert can_end == (not check(grid, [marks[:3], marks[3:6], marks[6:]])), marks


def test_a_solution_and_an_empty_position_break_nothing():
    assert check(SMALL, SMALL_SOLUTION) == check(SMALL, ["????"] * 3) == []


@pytest.mark.parametrize(
    ("marks", "message"), [(["...."] * 2, "2 rows"), (["....", "...", "...."], "row 2"), (["..x."] * 3, "r1c3")]
)
def test_marks_must_fit_the_grid(marks, message):
    with pytest.raises(InputError, match=message):
        check(SMALL, marks)
