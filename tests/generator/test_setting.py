"""A setter's wishes: given numbers, a picture, a symmetry, and blanks."""

import random
import re
from functools import cache
from pathlib import Path

import pytest
from oracles import plain
from support import hitori, saved

from hitori.formats import load_pack
from hitori.generator import RequestNotMet, Section, generate, load_recipe
from hitori.generator.wishes import check_wish
from hitori.jobs import verify
from hitori.solver import InputError, grade

LETTER = ["?????????", "?#?????#?", "??#???#??", "???#?#???", "????#????", "???.?.???", "????#????", *["?" * 9] * 2]
TURNS = {
    "half-turn": lambda rows: [row[::-1] for row in rows[::-1]],
    "quarter-turn": lambda rows: ["".join(column) for column in zip(*rows[::-1], strict=True)],
    "mirror": lambda rows: [row[::-1] for row in rows],
}


def top_row(side, *numbers):
    return [[*numbers, *[None] * (side - len(numbers))], *[[None] * side] * (side - 1)]


def free_but(*rows, side=8):
    return [row.ljust(side, "?") for row in [*rows, *[""] * (side - len(rows))]]


def obeys(solution, marks):
    return all(mark in ("?", own) for own, mark in zip("".join(solution), "".join(marks), strict=True))


def made(count=2, **wish):
    pack = generate(count=count, seed=1, jobs=1, **wish)
    assert all(finding.ok for finding in verify(pack)) and {puzzle.style for puzzle in pack} == {"crafted"}
    assert all(puzzle.level == wish.get("level", "medium") for puzzle in pack)
    return pack


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert", "extreme"])
def test_given_numbers_stay_and_an_odd_one_is_not_copied(level):
    for puzzle in made(level=level, given=top_row(10, 2, 0, 2, 77)):
        numbers = [number for row in puzzle.grid for number in row]
        assert numbers[:4] == [2, 0, 2, 77] and set(numbers[4:]) == set(range(1, 11))


def test_most_of_a_grid_can_be_given():
    rows = generate(9, "hard", seed=1)[0].grid.to_lists()
    for puzzle in made(level="hard", given=[*rows[:7], *[[None] * 9] * 2]):
        assert puzzle.grid.to_lists()[:7] == rows[:7]


@pytest.mark.parametrize("seed", range(6))
def test_a_puzzle_with_a_few_numbers_left_out_can_be_wished(seed, monkeypatch):
    monkeypatch.setattr("hitori.generator.crafted.search._BUDGET", 200_000)
    rng, level = random.Random(seed), ("medium", "hard")[seed % 2]
    (puzzle,) = generate(8, level, seed=seed, style="plain")
    rows = [[number if rng.random() < 0.85 else None for number in row] for row in puzzle.grid]
    (again,) = made(1, level=level, given=rows, shading=puzzle.solution)
    assert again.solution == puzzle.solution
    assert all(rows[r][c] in (None, again.grid[r, c]) for r, c in again.grid.cells())


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_a_picture_appears_in_a_lively_puzzle(level):
    for puzzle in made(level=level, shading=LETTER):
        assert obeys(puzzle.solution, LETTER) and (level == "easy" or grade(puzzle.grid).pace >= 1)


def test_a_whole_answer_can_be_wished():
    answer = generate(8, seed=1)[0].solution
    assert {puzzle.solution for puzzle in made(level="hard", shading=answer)} == {answer}


@pytest.mark.parametrize("size", [8, 9])
@pytest.mark.parametrize("symmetry", TURNS)
def test_the_answer_has_the_symmetry(symmetry, size):
    for puzzle in made(size=size, level="hard", symmetry=symmetry):
        assert TURNS[symmetry](puzzle.solution) == list(puzzle.solution)


@pytest.mark.parametrize("style", ["crafted", "plain"])
def test_blanks_are_the_same_puzzles_without_their_lone_numbers(style):
    full, sparse = (generate(8, "hard", 4, seed=1, style=style, blanks=blanks) for blanks in (False, True))
    assert all(finding.ok for finding in verify(sparse))
    for one, other in zip(full, sparse, strict=True):
        grid = one.grid.to_lists()
        assert (one.level, one.solution) == (other.level, other.solution)
        assert all(other.grid[c] == (one.grid[c] if plain.twins(grid, c) else None) for c in one.grid.cells())


def test_wishes_combine_as_flags_and_in_a_recipe():
    Path("wish").mkdir()
    saved("wish/year.txt", "2 0 2 7 . . . . .\n" + ". . . . . . . . .\n" * 8)
    saved("wish/v.txt", "\n".join(free_but("", "", "", "", "??#", side=9)))
    flags = ("--given", "wish/year.txt", "--shading", "wish/v.txt", "--symmetry", "half-turn", "--blanks")
    assert hitori("generate", *flags, "--level", "hard", "--seed", 1, "--out", "a.json", "--out", "a.pdf").status == 0
    (puzzle,) = load_pack("a.json")
    assert puzzle.grid.numbers[0][:4] == (2, 0, 2, 7) and puzzle.solution[4][2] == puzzle.solution[4][6] == "#"
    assert any(None in row for row in puzzle.grid)
    keys = 'given = "year.txt"\nshading = "v.txt"\nsymmetry = "half-turn"\nblanks = true\nlevel = "hard"\nseed = 1\n'
    assert hitori("generate", "--recipe", saved("wish/r.toml", keys), "--out", "b.json").status == 0
    assert load_pack("b.json")[0] == puzzle and load_recipe("wish/r.toml").sections[0].size == (9, 9)


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"shading": free_but("", "?##")}, "r2c2, r2c3 would touch.*least change that would do: leave r2c[23] free$"),
        ({"shading": free_but("?#", "#")}, "r1c2, r2c1 would cut the white cells in two"),
        ({"shading": free_but("..", "..")}, "nothing can force all of r1c1, r1c2"),
        ({"given": top_row(8, 1, 1, 1, 1)}, "r1c1, r1c2, r1c3, r1c4 are in conflict.*leave r1c[14] blank$"),
        ({"given": top_row(8, 1, 1), "shading": free_but("..")}, "r1c1, r1c2 white with the given numbers"),
        ({"given": top_row(8, 1, 1, 1, 1), "symmetry": "half-turn"}, "r1c4 are in conflict\\. The least"),
        ({"shading": free_but("???????#", "#"), "symmetry": "mirror"}, "r1c8, r2c1 shaded under mirror"),
        ({"shading": free_but("", "???#"), "symmetry": "mirror"}, "r2c4 shaded under mirror"),
    ],
)
def test_an_impossible_wish_names_its_cells_and_the_least_change(wish, message):
    with pytest.raises(RequestNotMet, match=message):
        generate(**wish)


def test_building_a_request_solves_nothing(monkeypatch):
    monkeypatch.setattr("hitori.generator.wishes.Answers", lambda *_: pytest.fail("CP-SAT was asked"))
    assert Section(shading=free_but("", "??##")).has_wish


@cache
def maximal_answers(side):
    every = set(plain.solutions([[None] * side] * side))
    return [one for one in every if not any(one < other for other in every)]


def test_marks_are_refused_exactly_when_no_answer_has_them():
    rng, refused = random.Random(1), 0
    for _ in range(60):
        marks = ["".join(rng.choices("#.?", (1, 5, 7), k=4)) for _ in range(4)]
        wished = {(r, c): mark == "#" for r, row in enumerate(marks) for c, mark in enumerate(row) if mark != "?"}
        misses = [{c for c, shaded in wished.items() if (c in answer) != shaded} for answer in maximal_answers(4)]
        try:
            check_wish(Section(shading=marks))
            assert set() in misses
        except RequestNotMet as error:
            freed = {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d)c(\d)", str(error).split("begin with")[1])}
            assert freed in misses and len(freed) == min(map(len, misses)) > 0
            refused += 1
    assert 10 < refused < 50


def symmetric_answers(symmetry, side=5):
    """The maximal shadings among the symmetric ones, from the rules alone."""
    blank, shadings = [[None] * side] * side, {frozenset()}
    cells = set(plain.cells(blank))

    def is_legal(shaded):
        return not plain.breaks_a_rule(blank, shaded, cells - shaded)

    for cell in plain.cells(blank):
        rows, orbit = ["".join(".#"[(r, c) == cell] for c in range(side)) for r in range(side)], set()
        for _ in range(4):
            rows = TURNS[symmetry](rows)
            orbit |= plain.shaded_in(rows)
        shadings |= {one | orbit for one in shadings if is_legal(one | orbit)}
    return [one for one in shadings if not any(is_legal(one | {cell}) for cell in cells - one)]


def cells_in(words):
    return {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", words)}


@pytest.mark.parametrize("symmetry", TURNS)
def test_under_a_symmetry_the_advice_is_the_least_that_leaves_an_answer(symmetry):
    answers = symmetric_answers(symmetry)
    rng, refused = random.Random(1), 0
    for _ in range(40):
        marks = ["".join(rng.choices("#.?", (1, 1, 9), k=5)) for _ in range(5)]
        wished = {(r, c): mark == "#" for r, row in enumerate(marks) for c, mark in enumerate(row) if mark != "?"}
        misses = [{c for c, shaded in wished.items() if (c in answer) != shaded} for answer in answers]
        try:
            check_wish(Section(shading=marks, symmetry=symmetry))
        except RequestNotMet as error:
            freed = cells_in(str(error).split("begin with")[1])
            assert freed in misses and len(freed) == min(map(len, misses)) > 0, marks
            refused += 1
    assert refused > 10


def test_advice_that_gives_no_puzzle_is_not_said_to_do(monkeypatch):
    monkeypatch.setattr("hitori.generator.search.Search.find", lambda *_: None)
    with pytest.raises(RequestNotMet, match="More may have to change, but to begin with: leave r2c[23]"):
        generate(shading=free_but("", "?##"))


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"size": 8, "shading": LETTER}, "`size` is 8x8, but `shading` is 9x9"),
        ({"given": top_row(8), "shading": LETTER}, "`given` is 8x8, but `shading` is 9x9"),
        ({"given": [[1, 2, 3, 4]] * 4}, "no blank"),
        ({"given": top_row(3)}, "from 4 to 50"),
        ({"shading": ["#x??"] * 4}, "r1c2"),
        ({"size": "8x10", "symmetry": "quarter-turn"}, "needs a square"),
        ({"symmetry": "mirror", "style": "plain"}, "need the crafted style"),
    ],
)
def test_a_wish_that_makes_no_sense_is_refused(wish, message):
    with pytest.raises(InputError, match=message):
        Section(**wish)


def test_a_search_that_gives_up_says_what_to_loosen(monkeypatch):
    monkeypatch.setattr("hitori.generator.crafted.search._BUDGET", 200_000)
    rows = generate(6, "easy", seed=1, style="plain")[0].grid.to_lists()
    rows[0][0] = None
    with pytest.raises(RequestNotMet, match="give fewer numbers, or ask for another level"):
        generate(level="expert", given=rows, jobs=1)
