import random
from collections import Counter

import pytest
from oracles import plain
from support import CASES, SMALL, small_grids

from hitori.solver import Grid, InputError, Verdict, grade, solve
from hitori.solver.cpsat.finder import Search
from hitori.solver.cpsat.model import is_white
from hitori.solver.cpsat.proof import solve_from
from hitori.solver.verdicts import Deadline

EDGES = [[[1, 2, 3, 1]], [[1], [1], [1]], [[3, 3], [3, 3]], [[5] * 4] * 4, [[None, None], [None, None]], [[0, 1]]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
@pytest.mark.parametrize("method", [solve, grade])
def test_the_cases_get_their_verdicts(case, method):
    outcome = method(case["grid"]).to_dict()
    assert (outcome["verdict"], outcome["solution"]) == (case["verdict"], case.get("solution"))


def test_the_brute_force_counts_the_cases_rightly():
    small = [case for case in CASES if len(case["grid"]) < 7]
    assert [len(plain.solutions(case["grid"])) for case in small] == [case["solutions"] for case in small]


@pytest.mark.parametrize("seed", range(4))
def test_the_model_and_the_engine_agree_with_brute_force(seed):
    seen = Counter()
    for grid in [*EDGES, *small_grids(seed, 800)]:
        verdict, minimal, every = plain.judge(grid)
        seen[verdict] += 1
        for outcome in (solve(grid), grade(grid)):
            assert outcome.verdict == verdict, grid
            assert (outcome.solution is not None) == (len(minimal) == 1)
            if outcome.solution:
                assert plain.shaded_in(outcome.solution) == minimal[0]
                assert set(outcome.free) == set().union(*every) - minimal[0]
            shown = {plain.shaded_in(solution) for solution in outcome.solutions}
            assert shown <= set(minimal) and len(shown) == 2 * (verdict == "multiple")
    assert len(seen) == 4 and min(seen.values()) > 40


def test_the_flow_alone_admits_exactly_the_solutions():
    """With no scout, and so no help from wall clauses."""
    for rows in [CASES[-1]["grid"], *small_grids(9, 250)]:
        expected = plain.solutions(rows) if len(rows) < 7 else []
        if len(expected) > 12:
            continue
        grid = Grid(rows)
        search, found, size = Search(grid, Deadline(60), scout_rounds=0), [], grid.rows * grid.columns
        while (
            shaded := search.find(*([is_white(c) if c in s else c for c in range(size)] for s in found))
        ) is not None:
            found.append(shaded)
        assert {frozenset(divmod(cell, grid.columns) for cell in s) for s in found} == set(expected)


def test_a_known_shading_cannot_mislead_the_proof():
    rng = random.Random(3)
    for grid in small_grids(3, 400):
        verdict, _, every = plain.judge(grid)
        known = rng.choice([*every, frozenset({(0, 0)})])
        marks = tuple("".join(".#"[(r, c) in known] for c in range(len(grid[0]))) for r in range(len(grid)))
        assert solve_from(Grid(grid), marks, 60).verdict == verdict


def test_in_a_latin_square_any_one_cell_is_free():
    outcome = solve([[(row + column) % 4 for column in range(4)] for row in range(4)])
    assert (outcome.verdict, len(outcome.free)) == (Verdict.UNIQUE_MINIMAL, 16)


@pytest.mark.parametrize("method", [solve, grade])
def test_running_out_of_time_proves_nothing(method):
    outcome = method(SMALL, time_limit=1e-9)
    assert (outcome.verdict, outcome.solution, getattr(outcome, "level", None)) == (Verdict.TIMEOUT, None, None)


@pytest.mark.parametrize("limit", [0, -1, float("nan"), "1"])
def test_a_bad_time_limit_is_refused(limit):
    with pytest.raises(InputError, match="time limit"):
        solve(SMALL, time_limit=limit)


@pytest.mark.parametrize("method", [solve, grade])
def test_the_largest_grids_fit_the_kernel_and_the_model(method):
    latin = [[(row + column) % 100 for column in range(100)] for row in range(100)]
    assert method(latin).verdict is Verdict.UNIQUE_MINIMAL
    assert method([[1] * 100] * 100).verdict is Verdict.NONE
