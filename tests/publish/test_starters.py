import pytest

from hitori.generator import generate
from hitori.publish.job import Numbered
from hitori.publish.pdf.hints import starters
from hitori.solver import explain
from hitori.solver.marks import shading


@pytest.mark.parametrize("style", ["crafted", "plain"])
def test_starters_are_the_first_cells_that_the_explanation_shades(style):
    for puzzle in generate(8, "easy,medium,hard,expert,extreme", 2, seed=1, style=style, proof="logic", jobs=1):
        parts = [[step.conclusion()[0], *(later.shaded for later in step.then)] for step in explain(puzzle.grid).steps]
        cells = [cell for part in parts for shaded in part for cell in shaded]
        for count in (1, 2, 3, 7, 99):
            given, _ = starters([Numbered(1, puzzle)], count)
            assert given[1] == shading(puzzle.grid, cells[:-1][:count])
