import hashlib
import pickle
import random

import numpy as np
import pytest
from support import SMALL, small_grids, symmetries

from hitori.solver import Grid, InputError


@pytest.mark.parametrize(
    ("grid", "canonical"),
    [
        ([[7]], "1x1:1"),
        ([[5], [9], [9]], "1x3:1,1,2"),
        ([[3, 8], [8, None]], "2x2:0,1,1,2"),
        (SMALL, "3x4:1,1,2,3,1,3,4,1,2,4,1,4"),
    ],
)
def test_the_id_is_the_hash_of_the_canonical_form(grid, canonical):
    assert Grid(grid).id == hashlib.sha256(canonical.encode()).hexdigest()[:32]


def least_form(grid):
    def renamed(view):
        names = {None: 0}
        return len(view), len(view[0]), [names.setdefault(number, len(names)) for row in view for number in row]

    return min(map(renamed, symmetries(grid)))


def test_every_symmetry_and_renaming_has_the_id_of_the_least_form():
    rng = random.Random(1)
    for grid in small_grids(1, 300):
        rows, columns, cells = least_form(grid)
        expected = hashlib.sha256(f"{rows}x{columns}:{','.join(map(str, cells))}".encode()).hexdigest()[:32]
        names = dict(enumerate(rng.sample(range(10_000), 10))) | {None: None}
        assert {Grid([[names[n] for n in row] for row in view]).id for view in symmetries(grid)} == {expected}


def test_a_grid_is_an_immutable_value():
    rows = [[1, None], [0, 9999]]
    grid = Grid(rows)
    rows[0][0] = 5
    assert grid[0, 0] == 1
    assert pickle.loads(pickle.dumps(grid)) == grid
    assert len({Grid(SMALL), Grid(np.array(SMALL)), Grid(np.array(SMALL, float))}) == 1
    with pytest.raises(AttributeError):
        grid.numbers = ()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no rows"),
        ([[]], "row 1 is empty"),
        ([[1, 2], [1]], "row 2 has 1 cells"),
        ([[1, -1]], "r1c2"),
        ([[1], [10_000]], "r2c1"),
        ([[1.5]], "r1c1"),
        ([[True]], "r1c1"),
        ([["1"]], "r1c1"),
        ([[1] * 101], "more than 100"),
        ([[1]] * 101, "more than 100"),
        ("12", "list of rows"),
        ([1, 2], "list of numbers"),
    ],
)
def test_a_bad_grid_is_refused_with_its_place(rows, message):
    with pytest.raises(InputError, match=message):
        Grid(rows)
