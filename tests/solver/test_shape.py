"""The shape of a solve, and the compiled canonical form, against plain code."""

import pytest
from oracles.plain_path import is_a_path
from support import SMALL, hitori, saved, small_grids, symmetries

from hitori.formats import write
from hitori.generator import generate
from hitori.jobs import stats
from hitori.solver import Grid, Level, grade
from hitori.solver.canonical import canonical_id, id_of
from hitori.solver.grader import start_engine


@pytest.mark.parametrize("style", ["crafted", "plain"])
@pytest.mark.parametrize("level", list(Level))
def test_the_path_is_that_of_a_sharp_solver(style, level):
    for puzzle in generate(
        "6x8", level, 1 if level is Level.EXTREME else 2, seed=1, style=style, proof="logic", jobs=1
    ):
        shape, grid = grade(puzzle.grid).shape, puzzle.grid.to_lists()
        assert is_a_path(grid, shape.opening, shape.ideas)
        assert not is_a_path(grid, shape.opening, [*shape.ideas, (0, 1)])
        assert shape.shaded == shape.opening + sum(idea.run for idea in shape.ideas)


def test_turning_a_grid_does_not_change_its_shape():
    grid = generate("8x10", "hard", seed=1)[0].grid.to_lists()
    assert len({grade(turned).shape for turned in symmetries(grid)}) == 1


def test_the_kernel_finds_the_canonical_form():
    for rows in [*small_grids(3, 400), [[9999, 0, None]], generate(40, "easy", seed=1, style="plain")[0].grid]:
        grid = Grid(rows)
        read = [grid[cell] for cell in start_engine(grid).cells]
        names = [None, *dict.fromkeys(number for number in read if number is not None)]
        spelled = ",".join(str(names.index(number)) for number in read).encode()
        assert grid.id == canonical_id(grid.numbers) == id_of(*sorted((grid.rows, grid.columns)), spelled)


def test_grade_and_stats_show_the_shape():
    pack = generate(10, "hard", 5, seed=1)
    write(pack, "pack.json")
    shape, (record, *others) = grade(pack[0].grid).shape, hitori("grade", "pack.json", "--json").records
    assert record["ideas"] == len(shape.ideas) and record["pace"] == round(10 * len(shape.ideas) / shape.shaded, 2)
    assert record["longest_run"] == round(max(idea.run for idea in shape.ideas) / shape.shaded, 2)
    picture = hitori("grade", "pack.json", "--number", 1, "--full").out.split("solve: ")[1].strip()
    assert (len(picture), picture.count("-")) == (shape.shaded, shape.opening)
    assert len(picture.strip("-").replace(".", "")) == len(shape.ideas)
    paces = sorted(one["pace"] for one in (record, *others))
    assert stats(pack).to_dict()["pace"] == {"least": paces[0], "median": paces[2], "most": paces[4]}
    assert "longest run" in hitori("stats", "pack.json").out


def test_a_grid_with_no_level_has_no_shape():
    (record,) = hitori("grade", saved("none.txt", "1 1\n1 1\n"), "--json").records
    assert (record["ideas"], record["pace"], record["longest_run"]) == (None, None, None)


def test_a_grid_iterates_over_its_rows():
    assert [list(row) for row in Grid(SMALL)] == SMALL
    with pytest.raises(TypeError, match="grid.numbers"):
        Grid(SMALL)[0]
