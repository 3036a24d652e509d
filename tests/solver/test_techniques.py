"""Each technique: where it applies, a near miss, and against exhaustive search."""

import random
from collections import Counter

import pytest
from oracles import plain, plain_levels
from support import small_grids, symmetries

from hitori.generator import generate
from hitori.solver import Grid, Technique, explain, grade, hint
from hitori.solver.grader import start_engine
from hitori.solver.logic.kernel import board as k
from hitori.solver.logic.replay import tell
from hitori.solver.logic.techniques import PATTERNS, TECHNIQUES, WHAT_IFS


def drawn(picture, side=7):
    """Letters are numbers, and all else is blank. The picture sits in the top left corner."""
    rows = [row.ljust(side, ".") for row in [*picture.split("/"), *[""] * side][:side]]
    return [[ord(letter) if letter.isalpha() else None for letter in row] for row in rows]


def kernel_claims(grid):
    engine = start_engine(Grid(grid), 60)
    board, states = engine.board, {k.WHITE: "white", k.SHADED: "shaded"}
    claimed = board["claimed"][: board["claims"]]
    return {
        (TECHNIQUES[board["pattern"][c]].value, engine.cells[c], states[board["pattern_state"][c]]) for c in claimed
    }


PATTERN_CASES = [  # where it applies, what it gives, and a near miss
    ("sandwich", "//.a.a", {(2, 2): "white"}, "//.a..a"),
    ("pair", "//.aa..a", {(2, 5): "shaded"}, "//.aa/.....a"),
    ("corner-pair", "aa", {(1, 0): "white"}, ".aa"),
    ("corner-pair", "/aa", {(0, 1): "white"}, "//aa"),
    ("corner-triple", "aa/a", {(0, 0): "shaded"}, ".aa/.a"),
    ("corner-triple", ".a/aa", {(1, 1): "shaded"}, "..a/.aa"),
    ("corner-square", "aa/bb", {(0, 0): "shaded", (1, 1): "shaded"}, "aa/bc"),
    ("offset-pair", "//.a..a/.b...b", {(2, 5): "white", (3, 4): "white"}, "//.a..a/.b....b"),
    ("flanked-pair", "//abba..a", {(2, 6): "shaded"}, "//abca..a"),
    ("edge-pairs", "..aa/..bb", {(0, 1): "white", (0, 4): "white"}, "/..aa/..bb"),
    ("edge-pairs", "..ab/..ab", {(0, 1): "white", (0, 4): "white"}, "..ab/..ac"),
]


@pytest.mark.parametrize(("technique", "picture", "gives", "near_miss"), PATTERN_CASES)
def test_a_pattern_applies_and_its_near_miss_does_not(technique, picture, gives, near_miss):
    assert {cell: state for name, cell, state in kernel_claims(drawn(picture)) if name == technique} == gives
    for view in symmetries(drawn(picture)):
        assert sum(name == technique for name, _, _ in kernel_claims(view)) == len(gives)
    for view in symmetries(drawn(near_miss)):
        assert all(name != technique for name, _, _ in kernel_claims(view))


def test_patterns_are_sound_and_none_is_missed():
    rng, seen = random.Random(4), Counter()
    for _ in range(2500):
        rows, columns = rng.choice([(2, 2), (2, 5), (3, 3), (3, 4), (4, 4), (2, 6), (1, 6)])
        grid = [[rng.choice([1, 2, 3, None, None]) for _ in range(columns)] for _ in range(rows)]
        if rng.random() < 0.1:
            grid = [[1, 2, 2, 1, None, rng.choice([1, 2])], [rng.choice([1, 3, None]) for _ in range(6)], [None] * 6]
        every = plain.solutions(grid)
        claims, expected = kernel_claims(grid), plain_levels.pattern_claims(grid)
        if every:
            assert {claim[1:] for claim in claims} == {claim[1:] for claim in expected}, grid
        for technique, cell, state in claims if every else ():
            assert all((cell in solution) == (state == "shaded") for solution in every), (grid, technique)
            seen[technique] += 1
    assert set(seen) == set(PATTERNS)


def first_step(picture, position):
    """From a position, in a grid that need not be a puzzle."""
    grid = Grid(drawn(picture))
    engine = start_engine(grid, 60)
    engine.place(tuple(row.ljust(7, "?") for row in [*position.split("/"), *[""] * 7][:7]))
    engine.climb(max_steps=1)
    return next(iter(tell(engine, int(engine.board["decided"]))), None)


@pytest.mark.parametrize(
    ("technique", "picture", "position", "gives", "near_miss"),
    [
        ("twin", "//.a...a", "//?.", ([(2, 5)], []), "//??."),
        ("last-exit", "/..a...a", ".#.#./?.?.", ([], [(1, 2)]), ".#./?."),
        ("wall", "//...a..a", ".#...#./..#.#../??.?.", ([], [(2, 3)]), ".#...../..#.#../??.?."),
    ],
)
def test_a_step_from_a_position_and_its_near_miss(technique, picture, position, gives, near_miss):
    step = first_step(picture, position)
    assert (step.technique, step.conclusion()) == (technique, gives)
    assert first_step(picture, near_miss) is None


def test_neighbour_whitens_the_sides_and_not_the_corners():
    grid = [[1, 2, 3], [4, 4, 5], [6, 4, 7]]
    step = hint(grid, ["???", "?#?", "???"]).step
    assert (step.technique, set(step.conclusion()[1])) == (Technique.NEIGHBOUR, set(plain.beside(grid, (1, 1))))


@pytest.mark.parametrize(
    ("level", "technique", "rounds"),
    [
        ("hard", "what-if", range(1, 3)),
        ("expert", "long-what-if", range(3, 5)),
        ("extreme", "deep-what-if", range(5, 99)),
    ],
)
def test_a_what_if_takes_the_fewest_rounds_on_offer(level, technique, rounds):
    """The near miss: where the grader uses a longer kind, no shorter one may apply."""
    for puzzle in generate(7, level, 2, seed=6, proof="logic", jobs=1):
        grid, engine = puzzle.grid.to_lists(), start_engine(puzzle.grid, 60)
        engine.climb()
        logged = zip(engine.logged("start"), (TECHNIQUES[code] for code in engine.logged("technique")), strict=True)
        what_ifs, answer = {at: used for at, used in logged if used in WHAT_IFS}, plain.shaded_in(puzzle.solution)
        assert technique in what_ifs.values()
        for start, used in what_ifs.items():
            *before, cell = (engine.cells[index] for index in engine.board["trail"][: start + 1])
            shaded, white = answer.intersection(before), set(before) - answer
            live = [one for one in set(plain.cells(grid)).difference(before) if set(plain.twins(grid, one)) - shaded]
            options = [(one, "white" if one in answer else "shaded") for one in live]
            lengths = [plain_levels.rounds_to_break(grid, set(shaded), white, *option, 99) for option in options]
            assert lengths[live.index(cell)] == min(filter(None, lengths))
            assert (lengths[live.index(cell)] in rounds) == (used == technique)


def test_every_step_agrees_with_exhaustive_search():
    seen = set()
    for grid in small_grids(5, 1500):
        every = plain.solutions(grid)
        for step in explain(grid).steps:
            assert all(solution >= set(step.shaded) and solution.isdisjoint(step.white) for solution in every)
            seen.update(part.technique for part in (step, *step.then))
    assert seen >= {"neighbour", "twin", "last-exit", "wall", "what-if", "long-what-if", "closing"}


def test_a_cell_with_no_twin_is_not_taken_for_white():
    assert grade([[1, 1, 2]]).free == ((0, 2),)
