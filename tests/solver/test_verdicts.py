import random
from collections import Counter

import pytest
from oracles import plain
from support import CASES, SMALL, small_grids

from hitori.solver import Grid, InputError, Verdict, grade, solve
from hitori.solver.cpsat.model import is_shaded, is_white
from hitori.solver.cpsat.proof import Search, solve_from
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


def every_solution(grid):
    search, found, others = Search(grid, Deadline(60)), [], []
    while (shaded := search.find(*others)) is not None:
        found.append(shaded)
        others.append(is_white(grid, shaded) + is_shaded(grid, set(grid.cells()) - shaded))
    return set(found)


def test_the_flow_alone_admits_exactly_the_solutions():
    for rows in [CASES[-1]["grid"], *small_grids(9, 250)]:
        expected = plain.solutions(rows) if len(rows) < 7 else []
        if len(expected) > 12:
            continue
        assert every_solution(Grid(rows)) == set(expected)


@pytest.mark.parametrize("size", [(r, c) for r in range(1, 6) for c in range(1, 6) if r * c <= 15], ids=str)
def test_the_flow_admits_every_connected_shading_of_blanks_and_no_other(size):
    blanks = [[None] * size[1]] * size[0]
    assert every_solution(Grid(blanks)) == set(plain.solutions(blanks))


def admits(rows, columns, shaded):
    fixed = ([cell if divmod(cell, columns) in shaded else ~cell] for cell in range(rows * columns))
    return Search(Grid([[None] * columns] * rows), Deadline(60)).find(*fixed) is not None


@pytest.mark.parametrize("size", [(7, 7), (8, 9), (9, 8), (2, 13), (13, 3), (15, 15)], ids=str)
def test_the_flow_agrees_with_a_flood_fill_as_walls_grow(size):
    blanks, shaded, refused = [[None] * size[1]] * size[0], set(), 0
    for cell in random.Random(1).sample(plain.cells(blanks), size[0] * size[1]):
        if shaded.isdisjoint(plain.beside(blanks, cell)):
            connected = len(plain.regions(blanks, shaded | {cell})) == 1
            assert admits(*size, shaded | {cell}) == connected
            shaded |= {cell} if connected else set()
            refused += not connected
    assert refused


def test_the_flow_follows_a_spiral():
    """It winds round the middle several times, which takes the strongest whirls."""
    row, column, shaded = 20, 20, {(20, 20)}
    for turn in range(14):
        down, right = [(1, 1), (1, -1), (-1, -1), (-1, 1)][turn % 4]
        for _ in range(2 * (turn // 2 + 1)):
            row, column = row + down, column + right
            shaded.add((row, column))
    assert len(plain.regions([[None] * 41] * 41, shaded)) == 1 and admits(41, 41, shaded)


def test_the_flow_refutes_a_long_wall_in_the_largest_grid():
    diamond = {(row, column) for row in range(100) for column in range(100) if abs(row - 50) + abs(column - 50) == 48}
    assert not admits(100, 100, diamond) and admits(100, 100, diamond - {(2, 50)})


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
