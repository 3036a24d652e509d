import random

import pytest
from oracles import plain
from support import as_text, hitori, small_grids

from hitori.generator import generate
from hitori.solver import Grid, Verdict, grade, solve
from hitori.solver.cpsat.relaxation import Relaxation, find_conflict
from hitori.solver.verdicts import Deadline, OutOfTime

TWO_PAIRS = [[1, 1, 2, 1, 1], [2, 3, 4, 5, 6], [3, 4, 5, 6, 2]]


def only(grid, cells):
    return [[number if (r, c) in cells else None for c, number in enumerate(row)] for r, row in enumerate(grid)]


def is_conflict(grid, cells, solvable=plain.solutions):
    return not solvable(only(grid, cells)) and all(solvable(only(grid, set(cells) - {cell})) for cell in cells)


class Countdown(Deadline):
    def __init__(self, looks):
        self.looks = looks

    def remaining(self):
        self.looks -= 1
        if self.looks < 0:
            raise OutOfTime
        return 60


def test_a_conflict_leaves_no_solution_and_has_no_cell_to_spare():
    sizes = []
    for grid in small_grids(21, 300):
        if len(grid) * len(grid[0]) > 16:
            continue
        conflict = solve(grid).conflict
        assert conflict == find_conflict(Grid(grid), Deadline(60))
        assert is_conflict(grid, conflict) if conflict else plain.solutions(grid), grid
        sizes.append(len(conflict))
    assert sum(map(bool, sizes)) > 40 and max(sizes) > 6


def test_the_conflicts_of_spoilt_puzzles_hold_under_the_other_proof():
    rng, found = random.Random(1), 0
    for puzzle in generate(9, ["medium", "hard"], 6, seed=1, proof="logic", jobs=1):
        grid = puzzle.grid.to_lists()
        for _ in range(3):
            rng.choice(grid)[rng.randrange(9)] = rng.randint(1, 9)
        if conflict := solve(grid).conflict:
            assert is_conflict(grid, conflict, lambda part: grade(part).verdict is not Verdict.NONE)
            found += 1
    assert found > 3


def test_running_out_of_time_never_names_a_cell_too_many():
    grid, outcomes = [[4, 3, 4, 1], [4, 4, 2, 1], [3, 2, 4, 4]], set()
    for looks in range(60):
        try:
            outcomes.add(is_conflict(grid, find_conflict(Grid(grid), Countdown(looks))))
        except OutOfTime:
            outcomes.add("out of time")
    assert outcomes == {"out of time", True}


def test_the_verdict_stands_when_there_is_no_time_for_a_conflict(monkeypatch):
    monkeypatch.setattr(Relaxation, "core", lambda *_: Countdown(0).remaining())
    assert solve(TWO_PAIRS).to_dict() == {"verdict": "none", "solution": None}
    assert "raise --time-limit" in hitori("solve", "-", stdin=as_text(TWO_PAIRS)).out


def test_the_command_names_and_draws_the_conflict_and_states_the_size():
    status, out, _ = hitori("solve", "-", stdin=as_text(TWO_PAIRS))
    assert status == 1 and "3x5" in out and "r1c1, r1c2, r1c4, r1c5" in out and out.count("*") == 4
    (record,) = hitori("solve", "-", "--json", stdin=as_text(TWO_PAIRS)).records
    assert record["conflict"] == [[0, 0], [0, 1], [0, 3], [0, 4]]


def test_a_conflict_from_an_earlier_command_is_not_repeated():
    lines = [f'{{"grid": [[1, 1], [1, 2]], "conflict": 7{more}}}' for more in (', "verdict": "none"', "")]
    piped, own = hitori("solve", "-", "--json", stdin="\n".join(lines)).records
    assert piped["verdict"] == "unique" and "conflict" not in piped and own["conflict"] == 7


@pytest.mark.parametrize("command", ["solve", "grade"])
def test_a_long_list_of_free_cells_is_cut_short_except_in_json(command):
    latin = as_text([[(row + column) % 30 + 1 for column in range(30)] for row in range(30)])
    _, out, err = hitori(command, "-", stdin=latin)
    assert "r2c10 and 860 more" in out + err and "r2c11" not in out + err
    assert len(hitori(command, "-", "--json", stdin=latin).records[0]["free"]) == 900
