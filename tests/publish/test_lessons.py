"""The lessons' examples and exercises, which answer to the oracles, and which lessons a puzzle needs."""

import re
from functools import cache
from itertools import combinations, product

import pytest
from oracles import plain, plain_levels, plain_proofs

from hitori.generator import generate
from hitori.model.language.words import LANGUAGES, Words
from hitori.publish.lessons import ROUTINE, keys_needed, lesson_key, lesson_of, lessons
from hitori.solver import Technique, explain
from hitori.solver.logic.steps import MOST_SETS, PROOF_KINDS

PATTERNS = ["corner-square", "corner-triple", "corner-pair", "edge-pairs", "flanked-pair", "offset-pair"]
KEYS = [*ROUTINE, "sandwich", "pair", "last-exit", "wall", *PATTERNS, *PROOF_KINDS, "what-if"]
METHODS = ["crossing", "supposing"]  # the further lessons on two sets
ALL = [*KEYS[: KEYS.index("chain")], *METHODS, *KEYS[KEYS.index("chain") :]]
VOLUMES = range(1, 7)


def exercises_of(key):
    return [one for volume in VOLUMES for one in lessons([key], volume)[0].exercises]


class Plainly:
    """What the rules and each idea decide at a position, as pairs of a cell and whether it is shaded."""

    def __init__(self, position):
        self.grid, self.shaded = position.grid.to_lists(), set(plain.shaded_in(position.marks))
        self.white = {(r, c) for r, c in plain.cells(self.grid) if position.marks[r][c] == "."}
        self.open = set(plain.cells(self.grid)) - self.shaded - self.white
        self.sets = plain_proofs.sets_in(self.grid, self.shaded)
        self._is_legal = cache(lambda dark: not plain.breaks_a_rule(self.grid, dark, ()))

    def by_sets(self, sets):
        """Shading more than the sets ask for never mends a rule."""
        darks = {frozenset(self.shaded)}
        for twins in sets:
            grown = {dark.union(set(twins) - {kept}) for dark, kept in product(darks, twins)}
            darks = {dark for dark in grown if dark.isdisjoint(self.white) and self._is_legal(dark)}
        assert darks, "the position has no solution"
        white = {(cell, False) for cell in self.open if not any(self._is_legal(dark | {cell}) for dark in darks)}
        return white | {(cell, True) for cell in self.open if all(cell in dark for dark in darks)}

    def by_size(self, size):
        return set().union(*map(self.by_sets, combinations(self.sets, min(size, len(self.sets)))))

    def by_idea(self, key, size):
        """`size` is the number of sets in a chain or a fork."""
        if key in ("trapped-pair", "twins-apart", "crowd"):
            return set().union(*(self.by_sets([twins]) for twins in self.sets if self._shape(twins) == key))
        if key in ("wall", "two-sets", "chain", "fork", "what-if"):
            return self.by_size({"wall": 0, "two-sets": 2, "what-if": len(self.sets)}.get(key, size))
        return {(cell, is_shaded) for cell, is_shaded in self._by_sight(key) if cell in self.open}

    def _by_sight(self, key):
        grid = self.grid
        if key == "neighbour":
            return [(other, False) for cell in self.shaded for other in plain.beside(grid, cell)]
        if key == "twin":
            return [(other, True) for cell in self.white for other in plain.twins(grid, cell)]
        if key == "last-exit":
            exits = (set(plain.beside(grid, cell)) - self.shaded for cell in self.open | self.white)
            return [(cell, False) for ways in exits if len(ways) == 1 for cell in ways]
        return [(cell, state == "shaded") for name, cell, state in plain_levels.pattern_claims(grid) if name == key]

    def _shape(self, twins):
        if len(twins) > 2:
            return "crowd"
        return "trapped-pair" if twins[0] in plain.beside(self.grid, twins[1]) else "twins-apart"

    def breaks_in_rounds(self, sets, cell, is_shaded):
        """Whether the other state fails by routine and walls alone, on the numbers of these sets."""
        kept = set().union(*sets)
        grid = [[n if (r, c) in kept else None for c, n in enumerate(row)] for r, row in enumerate(self.grid)]
        state = "white" if is_shaded else "shaded"
        return bool(plain_levels.rounds_to_break(grid, self.shaded, self.white, cell, state, 99))


def test_each_kind_of_step_has_a_lesson_with_two_other_exercises_for_each_of_six_volumes():
    assert [lesson.key for lesson in lessons(ALL)] == ALL
    assert {t.value for t in Technique if t.level.rank < 2} - set(KEYS) == {"closing"}
    for key in ALL:
        assert len({one.grid.twins_id for one in exercises_of(key)}) == 12
        assert all(None not in sum(one.grid.to_lists(), []) for one in exercises_of(key))
    assert lessons(ALL, 7) == lessons(ALL)


@pytest.mark.parametrize("name", ALL)
def test_the_idea_decides_the_cells_and_nothing_easier_decides_any(name):
    key = "two-sets" if name in METHODS else name
    for position in (lessons([name])[0].example, *exercises_of(name)):
        assert lesson_of(position.step) == name
        here, step = Plainly(position), position.step
        shaded, white = step.conclusion()
        answer = {(cell, cell in shaded) for cell in shaded + white}
        assert lesson_key(step.kind) == key and answer and answer <= here.by_idea(key, len(step.sets))
        for easier in KEYS[: KEYS.index(key)]:
            assert not here.by_idea(easier, len(step.sets) - 1 if step.sets else MOST_SETS), (easier, position.grid)
        if key in ("chain", "fork"):
            assert all(here.breaks_in_rounds(step.sets, *one) == (key == "chain") for one in answer)


@pytest.mark.parametrize("key", ALL)
def test_an_exercise_knows_every_cell_that_the_rules_settle(key):
    for position in exercises_of(key):
        here = Plainly(position)
        assert set(position.decided.items()) == here.by_sets(here.sets), position.grid
        assert all(here.white.intersection(plain.twins(here.grid, cell)) for cell in here.shaded)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lesson_speaks_only_of_numbers_that_its_example_has(language):
    for lesson in lessons(ALL):
        numbers = set(sum(lesson.example.grid.to_lists(), []))
        assert set(map(int, re.findall(r"\d", lesson.text(Words(language))))) <= numbers


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert", "extreme"])
def test_a_puzzle_needs_the_lessons_of_its_explanation_and_what_those_build_on(level):
    for puzzle in generate(9, level, 12, seed=3, style="plain", proof="logic", jobs=1).puzzles:
        told = {lesson_key(step.kind) for step in explain(puzzle.grid).steps} - {None}
        needed = keys_needed([puzzle])
        assert told <= needed <= told | {*ROUTINE, "wall", "trapped-pair", "twins-apart", "two-sets", *METHODS, "chain"}
        assert needed.issuperset(METHODS) == ("two-sets" in needed) == bool(told & {"two-sets", *KEYS[-3:]})
        assert ("chain" in keys_needed([puzzle])) == bool(told & {"chain", "fork", "what-if"})
