"""Next twins for a setter."""

from random import Random

import pytest

from hitori.generator import Section
from hitori.generator.crafted.suggesting import suggestions
from hitori.solver import explain, grade


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_the_first_suggestions_add_an_idea_of_the_level_near_the_cursor(level):
    rows = [[None] * 12 for _ in range(12)]
    rows[0][1:4] = 5, 5, 5
    for twins in suggestions(Section(12, level, given=rows), (9, 9), Random(1))[:3]:
        grid = [[twins.get((r, c), one) for c, one in enumerate(row)] for r, row in enumerate(rows)]
        assert grid[0][1:4] == [5, 5, 5] and set(twins.values()) <= set(range(1, 13))
        assert min(abs(r - 9) + abs(c - 9) for r, c in twins) <= 4 and grade(grid).verdict != "none"
        steps = [step for step in explain(grid).steps if step.shaded]
        assert max(step.technique.level.rank for step in steps) == Section(12, level).level.rank
        assert sum(len(step.shaded) for step in steps) > 2


def test_none_is_far_from_the_cursor_though_the_corners_have_ideas_to_spare():
    found = suggestions(Section(17, "medium"), (8, 8), Random(1))
    assert found and all(min(abs(r - 8) + abs(c - 8) for r, c in twins) <= 4 for twins in found)
