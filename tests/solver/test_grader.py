import json
import random

import pytest
from oracles import plain, plain_levels
from oracles.plain_steps import check_step, spare_links
from support import CASES, DATA, SMALL, SMALL_SOLUTION, small_grids, symmetries

from hitori.formats import describe, parse
from hitori.generator import generate
from hitori.solver import Level, Technique, Verdict, explain, grade, hint
from hitori.solver.logic.steps import step_from_dict

NESTED = json.loads((DATA / "nested.json").read_text())["grid"]
TWO_WALLS = [  # a cell of a what-if closes two walls, and the shorter one needs the longer chain
    grid.to_lists() for grid in parse("5x5:4523514542423532334154122\n6x6:611435324256256514133625142163266354")
]


@pytest.fixture(scope="module")
def grids():
    """Of every level and every technique."""
    packs = [generate([7, "6x9"], list(Level), 2, seed=8, proof="logic", jobs=1)]
    packs += [generate(7, require=name, seed=8, proof="logic", jobs=1) for name in list(Technique)[2:12]]
    return [NESTED, *(puzzle.grid.to_lists() for pack in packs for puzzle in pack)]


def test_the_level_is_the_easiest_closure_that_solves(grids):
    for grid in [*grids, *small_grids(6, 700)]:
        result = grade(grid)
        if result.solution:
            assert result.level == plain_levels.level_of(grid), grid
        else:
            assert (result.level, result.score, result.techniques) == (None, None, {})


def test_every_step_follows_from_its_premises(grids):
    seen = set()
    for grid in [*grids, *small_grids(7, 700)]:
        result, position = explain(grid), {}
        for step in result.to_dict()["steps"]:
            check_step(grid, position, step)
            seen.add(step["technique"])
        if result.solution:
            assert {cell for cell in position if position[cell] == "shaded"} == plain.shaded_in(result.solution)
            assert set(plain.cells(grid)) - position.keys() == set(result.free)
    assert seen == set(Technique) - {Technique.SEARCH, Technique.NEIGHBOUR}


@pytest.mark.parametrize("key", ["because", "white"])
def test_the_step_checker_refuses_a_false_step(key):
    step = {"shaded": [], "white": [[0, 1]], "because": [[0, 0], [0, 2]]}
    grid = [[1, 2, 1], [3, 4, 5], [6, 7, 8]]
    check_step(grid, {}, step)
    with pytest.raises(AssertionError):
        check_step(grid, {}, step | {key: [[2, 2]]})


def test_nesting_is_used_only_where_no_single_what_if_is_left():
    assert not plain_levels.is_solved(NESTED, plain_levels.closure(NESTED, "extreme")[0])
    result = explain(NESTED)
    assert (result.verdict, result.level) == (Verdict.UNIQUE, Level.EXTREME)
    nested = [step for step in result.steps if step.technique is Technique.NESTED_WHAT_IF]
    assert nested and all(any(link.assume for link in step.chain) for step in nested)


def test_where_nesting_fails_too_the_grade_says_search(monkeypatch):
    monkeypatch.setattr("hitori.solver.logic.engine.Engine._shortest_nested_what_if", lambda self: None)
    monkeypatch.setattr("hitori.solver.proofs.walk.Walk.by_proofs", lambda self, steps: self.engine.climb(steps))
    result = explain(NESTED)
    assert result.level is Level.EXTREME and Technique.SEARCH in result.techniques
    assert "search" in describe(next(step for step in result.steps if step.technique == "search"), NESTED)


def test_the_grade_ignores_rotation_reflection_and_renaming(grids):
    rng = random.Random(1)
    for grid in grids:
        expected = grade(grid)
        for view in symmetries(grid):
            names = rng.sample(range(10_000), 12)
            result = grade([[names[number] for number in row] for row in view])
            assert (result.level, result.score, result.techniques) == (
                expected.level,
                expected.score,
                expected.techniques,
            )


def test_the_hardest_step_sets_the_level(grids):
    for result in map(explain, grids):
        step = result.steps[result.hardest.step - 1]
        assert step.technique is result.hardest.technique and result.hardest.cell in step.shaded + step.white
        assert max(technique.level.rank for technique in result.techniques) == result.level.rank


def test_no_harder_step_is_taken_while_an_easy_one_is_open(grids):
    for grid in grids:
        shaded = set()
        for step in explain(grid).steps:
            if step.technique.level is not Level.EASY:
                assert shaded >= plain_levels.closure(grid, list(Level)[step.technique.level.rank - 1])[0]
                break
            shaded.update(step.shaded)


def test_a_chain_holds_nothing_that_its_contradiction_can_spare(grids):
    for grid in [*grids, *TWO_WALLS]:
        position = {}
        for step in explain(grid).to_dict()["steps"]:
            assert not step.get("rounds") or spare_links(grid, position, step) == [], grid
            check_step(grid, position, step)


def test_a_step_comes_back_from_its_record(grids):
    for grid in grids:
        assert all(step_from_dict(step.to_dict()) == step for step in explain(grid).steps)


def test_one_who_only_shades_gets_a_cell_to_shade_from_every_hint(grids):
    for grid in grids[::2]:
        solution, shaded = grade(grid).solution, set()
        while shaded != plain.shaded_in(solution):
            marks = ["".join("?#"[(r, c) in shaded] for c in range(len(row))) for r, row in enumerate(grid)]
            step = hint(grid, marks).step
            check_step(grid, dict.fromkeys(shaded, "shaded"), step.to_dict())
            assert step.shaded
            shaded.update(step.shaded)
        rest = hint(grid, [row.replace(".", "?") for row in solution]).step
        assert set(rest.white) == {side for cell in shaded for side in plain.beside(grid, cell)}


def test_hints_alone_lead_to_the_solution_from_any_position(grids):
    rng = random.Random(2)
    for grid in grids[::3]:
        answer = plain.shaded_in(grade(grid).solution)
        position = {cell: "shaded" if cell in answer else "white" for cell in plain.cells(grid) if rng.random() < 0.1}
        while True:
            marks = [
                [{"shaded": "#", "white": "."}.get(position.get((r, c)), "?") for c in range(len(grid[0]))]
                for r in range(len(grid))
            ]
            result = hint(grid, ["".join(row) for row in marks])
            assert not result.wrong
            if result.step is None:
                break
            check_step(grid, position, result.step.to_dict())
        assert len(position) == len(plain.cells(grid))


def test_a_hint_reports_wrong_marks_first():
    result = hint(SMALL, ["#??.", "????", "????"])
    assert (result.wrong, result.step) == (((0, 0), (0, 3)), None)
    assert hint(SMALL, SMALL_SOLUTION).step is None


def test_a_hint_allows_a_free_cell_and_has_none_for_a_broken_puzzle():
    assert hint([[1, 1, 2]], ["#.#"]).wrong == ()
    result = hint(CASES[1]["grid"], ["??"])
    assert (result.verdict, result.step) == (Verdict.MULTIPLE, None)
