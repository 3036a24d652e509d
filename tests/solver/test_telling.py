"""The solve as it is told, and the reasons of wrong marks, against every choice of sets."""

import random

import pytest
from oracles import plain
from oracles.plain_proofs import offers, proves, sets_in
from oracles.plain_steps import check_step
from support import SMALL, as_text, hitori, saved, symmetries

from hitori.formats import describe
from hitori.formats.checking.false_steps import fault_of
from hitori.formats.checking.misnamed_steps import flaws_of
from hitori.generator import generate
from hitori.solver import Verdict, explain, grade, hint
from hitori.solver.logic.steps import PROOF_KINDS
from hitori.solver.marks import undecided, with_marks
from hitori.solver.proofs.walk import Walk
from hitori.solver.verdicts import OutOfTime

QUICK = {"seed": 6, "proof": "logic", "jobs": 1}


@pytest.fixture(scope="module")
def small():
    return [*generate(6, ["hard", "expert"], 6, style="plain", **QUICK), *generate(7, "hard", 6, **QUICK)]


@pytest.fixture(scope="module")
def puzzles(small):
    return [*small, *generate(8, "extreme", 30, style="plain", **QUICK), *generate(12, "hard", 6, **QUICK)]


def moments(puzzle):
    """Each step, with the shaded and the white cells before it."""
    shaded, white = set(), set()
    for step in explain(puzzle.grid).steps:
        yield step, set(shaded), set(white)
        shaded.update(step.shaded)
        white.update(step.white)


def test_a_proof_is_the_smallest_on_offer(small):
    sizes = set()
    for puzzle in small:
        rows, answer = puzzle.grid.to_lists(), plain.shaded_in(puzzle.solution)
        for step, shaded, white in moments(puzzle):
            if 0 < len(step.sets) <= 3:
                assert offers(rows, answer, shaded, white, len(step.sets) - 1) is None
                sizes.add(len(step.sets))
    assert sizes == {1, 2, 3}


def test_its_sets_are_whole_and_prove_each_of_its_cells(puzzles):
    kinds = set()
    for puzzle in puzzles:
        rows = puzzle.grid.to_lists()
        for step, shaded, white in (moment for moment in moments(puzzle) if moment[0].sets):
            assert set(step.sets) <= set(sets_in(rows, shaded))
            for is_shaded, cells in zip((True, False), step.conclusion(), strict=True):
                assert all(proves(rows, shaded, white, step.sets, cell, is_shaded) for cell in cells)
            kinds.add(step.kind)
    assert kinds == set(PROOF_KINDS)


def test_a_set_of_two_decides_all_that_it_can_in_one_step(puzzles):
    several = 0
    for puzzle in puzzles:
        rows, answer = puzzle.grid.to_lists(), plain.shaded_in(puzzle.solution)
        for step, shaded, white in moments(puzzle):
            if step.kind in ("trapped-pair", "twins-apart"):
                live = set().union(*sets_in(rows, shaded))
                assert {c for c in live - answer if proves(rows, shaded, white, step.sets, c, False)} <= {*step.white}
                several += bool(step.also)
    assert several


def test_what_ifs_remain_only_above_six_sets_and_every_step_passes_verify(puzzles):
    for puzzle in puzzles:
        result = explain(puzzle.grid)
        assert (result.sets is None) == any(step.assume and not step.sets for step in result.steps)
        assert {fault_of(step, puzzle.grid, puzzle.solution) for step in result.steps} == {None}
        assert list(flaws_of(result.steps, puzzle.grid, result)) == []
    assert None in {grade(puzzle.grid).sets for puzzle in puzzles}


def test_grade_and_explain_agree_on_the_hardest_step_as_told(puzzles):
    for puzzle in puzzles:
        result = explain(puzzle.grid)
        step = result.steps[result.hardest.step - 1]
        assert result.hardest == grade(puzzle.grid).hardest
        assert (step.technique, step.assume.cell) == result.hardest[1:3]


def test_no_turning_changes_the_kinds_of_the_steps(small):
    for puzzle in small[::4]:
        views = symmetries(puzzle.grid.to_lists())
        assert len({tuple(step.kind for step in explain(view).steps) for view in views}) == 1


def test_a_hint_takes_as_few_sets_as_the_explanation(small):
    for puzzle in small:
        for step, shaded, white in (moment for moment in moments(puzzle) if moment[0].sets):
            assert len(hint(puzzle.grid, with_marks(undecided(puzzle.grid), shaded, white)).step.sets) == len(step.sets)


def test_short_of_time_for_proofs_what_ifs_tell_the_rest(small, monkeypatch):
    def give_up(*_):
        raise OutOfTime

    monkeypatch.setattr(Walk, "by_proofs", give_up)
    result, position = explain(small[0].grid), {}
    assert result.verdict is Verdict.UNIQUE and not any(step.sets for step in result.steps)
    for step in result.steps:
        check_step(small[0].grid.to_lists(), position, step.to_dict())
    assert len(position) == 36


def test_a_wrong_mark_is_refuted_from_the_right_marks_alone(puzzles):
    rng, kinds = random.Random(4), []
    for puzzle in puzzles:
        rows, answer = puzzle.grid.to_lists(), plain.shaded_in(puzzle.solution)
        for share in (0, 0.1, 0.3):
            cells = rng.sample(list(plain.cells(rows)), 2 + round(share * len(rows) ** 2))
            wrong, right = set(cells[:2]), set(cells[2:])
            marks = with_marks(undecided(puzzle.grid), right & answer | wrong - answer, right - answer | wrong & answer)
            result = hint(rows, marks)
            assert set(result.wrong) == wrong and result.step is None
            if why := result.why:
                check_step(rows, {cell: "shaded" if cell in answer else "white" for cell in right}, why.to_dict())
                assert fault_of(why, puzzle.grid, puzzle.solution) is None and {*why.shaded, *why.white} < wrong
                assert why.assume or why.technique not in ("twin", "neighbour", "wall") or set(why.because) <= right
                assert all("{" not in describe(why, rows, language) for language in ("en", "it"))
                kinds.append(why.kind)
    assert {"twin", "neighbour", "chain", "two-sets"} <= set(kinds) and len(kinds) > 2 * len(puzzles)


def test_of_two_wrong_marks_the_one_with_the_shorter_reason_is_refuted():
    assert hint(SMALL, ["#??#", "????", "????"]).why.white == ((0, 0),)
    assert hint(SMALL, ["#??#", "???#", "????"]).why.white == ((1, 3),)


def test_the_command_gives_the_reason_of_a_wrong_mark():
    asked = "hint", saved("grid.txt", as_text(SMALL)), "--marks", saved("marks.txt", "???#\n???#\n????\n")
    shown, (record,) = hitori(*asked), hitori(*asked, "--json").records
    assert shown.status == 1 and "r2c4 is marked shaded" in shown.out and "(4)*" in shown.out
    assert record["why"]["white"] == [[1, 3]] and record["text"].endswith(record["why"]["text"])


def test_stats_counts_the_puzzles_of_each_size_of_proof(puzzles):
    path = saved("grids.txt", "\n".join(as_text(puzzle.grid) for puzzle in puzzles[::3]))
    sizes = [grade(puzzle.grid).sets for puzzle in puzzles[::3]]
    (record,) = hitori("stats", path, "--json").records
    assert record["sets"] == {"null" if size is None else str(size): sizes.count(size) for size in sizes}
