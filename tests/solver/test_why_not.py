"""`explain` on grids that are no puzzles, against exhaustive search."""

import json
import random

import pytest
from oracles import plain
from oracles.plain_steps import check_broken, check_step
from support import DATA, as_text, hitori, saved, small_grids

from hitori.solver import Technique, Verdict, explain, grade, solve, why_not
from hitori.solver.verdicts import OutOfTime

NESTED = json.loads((DATA / "nested.json").read_text())["grid"]
TWO_WAYS = [[1, 2, 1, 3], [2, 3, 4, 1], [3, 4, 2, 2], [4, 1, 3, 5]]
NO_WAY = [[1, 1, 1, 2], [2, 2, 2, 3], [3, 4, 5, 6]]


@pytest.fixture(scope="module")
def explained():
    rng = random.Random(3)
    sparse = [[[rng.randint(1, 7) for _ in range(5)] for _ in range(4)] for _ in range(150)]
    return [(grid, explain(grid)) for grid in [*small_grids(11, 500), *sparse]]


def replayed(grid, result):
    position = {}
    for step in result.to_dict()["steps"]:
        check_step(grid, position, step)
    return position


def test_the_steps_decide_exactly_what_every_solution_shares(explained):
    cases = [(grid, result) for grid, result in explained if result.verdict is Verdict.MULTIPLE]
    assert len(cases) > 70
    for grid, result in cases:
        every = plain.solutions(grid)
        always, ever = frozenset.intersection(*every), frozenset.union(*every)
        shared = dict.fromkeys(always, "shaded") | dict.fromkeys(set(plain.cells(grid)) - ever, "white")
        assert replayed(grid, result) == shared, grid
        assert set(result.open) == ever - always
        assert set(result.differ) == {cell for cell in result.open if set(plain.twins(grid, cell)) - always}
        assert (result.level, result.techniques) == (None, {})


def test_the_steps_walk_to_a_broken_rule_and_none_is_idle(explained):
    cases = [(grid, result) for grid, result in explained if result.verdict is Verdict.NONE]
    assert len(cases) > 70
    for grid, result in cases:
        assert not plain.solutions(grid)
        check_broken(grid, replayed(grid, result), result.broken.to_dict())
        used = {*result.broken.cells, *result.broken.wall}
        for step in reversed(result.steps):
            assert used & {*step.shaded, *step.white}, grid
            used.update(step.because)
        assert result.conflict == solve(grid).conflict


def spoilt_copies(verdict):
    """Grids so hard that the plain what-ifs stall."""
    for row, column in plain.cells(NESTED):
        for number in range(1, len(NESTED) + 2):
            grid = [list(line) for line in NESTED]
            grid[row][column] = number
            if grade(grid).verdict is verdict:
                yield grid


@pytest.mark.parametrize("verdict", [Verdict.NONE, Verdict.MULTIPLE])
def test_nested_what_ifs_carry_on_where_the_rest_stall(verdict):
    results = ((grid, explain(grid)) for grid in spoilt_copies(verdict))
    grid, result = next((g, r) for g, r in results if any(s.technique is Technique.NESTED_WHAT_IF for s in r.steps))
    position = replayed(grid, result)
    if verdict is Verdict.NONE:
        check_broken(grid, position, result.broken.to_dict())
    for solution in result.solutions:
        assert all((state == "shaded") == (cell in plain.shaded_in(solution)) for cell, state in position.items())


def test_out_of_patience_the_verdict_and_the_steps_so_far_stand(monkeypatch):
    def give_up(*_):
        raise OutOfTime

    monkeypatch.setattr(why_not._Walk, "_can_finish", give_up)
    result = explain(TWO_WAYS)
    assert result.verdict is Verdict.MULTIPLE and result.differ
    assert set(result.open) == set(plain.cells(TWO_WAYS)) - replayed(TWO_WAYS, result).keys()


def test_the_command_says_what_stays_open():
    path = saved("two.txt", as_text(TWO_WAYS))
    shown, (record,) = hitori("explain", path), hitori("explain", path, "--json").records
    assert shown.status == 1 and "hold in every solution" in shown.out and "* shaded in some solutions" in shown.out
    assert [0, 0] in record["differ"] and [0, 1] not in record["open"] and "r1c1" in record["ending"]
    assert all(step["text"] for step in record["steps"]) and record["steps"]


def test_the_command_walks_to_the_contradiction():
    path = saved("none.txt", as_text(NO_WAY))
    shown, (record,) = hitori("explain", path, "--draw"), hitori("explain", path, "--json", "--language", "it").records
    assert shown.status == 1 and "So there is no solution." in " ".join(shown.out.split()) and "(2)!" in shown.out
    assert record["broken"]["rule"] == "twins" and "non c'è soluzione" in record["ending"]
