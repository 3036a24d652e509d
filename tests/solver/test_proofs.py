"""The compiled search for smallest proofs, against every choice of sets."""

import pytest
from oracles.plain import shaded_in
from oracles.plain_proofs import proves, sets_in, smallest_steps
from support import small_grids, symmetries

from hitori.generator import generate
from hitori.solver import Grid, grade
from hitori.solver.grader import start_engine
from hitori.solver.marks import undecided, with_marks
from hitori.solver.proofs.walk import Walk

MOST = 3  # the oracle takes minutes for more


def compare(rows):
    """The size of each step, once the prover has agreed with the oracle on all that is on offer."""
    grid, result, sizes = Grid(rows), grade(rows), []
    answer = shaded_in(result.solution)
    for shaded, white, size, cells in smallest_steps(rows, answer, MOST):
        engine = start_engine(grid, 60)
        engine.know(result.solution)
        engine.place(with_marks(undecided(grid), shaded, white))
        walk, live = Walk(engine), set().union(*sets_in(rows, shaded)) - white
        for most in range(MOST + 1 if size is None else size + 1):
            proofs = {cell: walk.proof_of(engine.cells.index(cell), most) for cell in live}
            proofs = {cell: sets for cell, sets in proofs.items() if sets is not None}
            assert proofs.keys() == (cells if most == size else set())
            assert all(proves(rows, shaded, white, sets, cell, cell in answer) for cell, sets in proofs.items())
        sizes.append(size)
    assert result.sets == max(sizes, default=0) if None not in sizes else result.sets not in range(MOST + 1)
    return sizes


def test_small_grids_of_every_shape_and_with_blanks():
    sizes = [size for rows in small_grids(5, 400) if grade(rows).solution for size in compare(rows)]
    assert {0, 1, 2} <= set(sizes)


@pytest.mark.parametrize(("size", "level", "largest"), [(6, "hard", 2), ("5x6", "expert", 3)])
def test_puzzles_that_need_several_sets(size, level, largest):
    pack = generate(size, level, 6, seed=3, style="plain", proof="logic", jobs=1)
    assert largest in [size for puzzle in pack for size in compare(puzzle.grid.to_lists())]


def test_no_turning_or_renaming_changes_the_sets():
    for puzzle in generate(8, "extreme", 3, seed=2, style="plain", proof="logic", jobs=1):
        renamed = [[9 - number for number in row] for row in puzzle.grid]
        assert len({grade(rows).sets for rows in (puzzle.grid, *symmetries(renamed))}) == 1


def test_a_grid_with_no_level_has_no_sets():
    assert grade([[1, 1], [1, 1]]).to_dict()["sets"] is None
