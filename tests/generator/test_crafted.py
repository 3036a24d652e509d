"""Crafted puzzles are right, lively, varied, and give nothing away."""

import math
import statistics
from collections import Counter, defaultdict
from functools import cache

import pytest
from oracles import plain, plain_levels

from hitori.generator import RequestNotMet, Section, generate
from hitori.generator.search import Search
from hitori.solver import InputError, Level, Technique, explain, grade


def quick(*arguments, **options):
    return generate(*arguments, **{"seed": 1, "style": "crafted", "proof": "logic", "jobs": 1} | options)


@cache
def sample(level):
    return quick(10, level, {Level.EXPERT: 100, Level.EXTREME: 10}.get(level, 300))


def white_twins(puzzle):
    grid, shaded = puzzle.grid.to_lists(), plain.shaded_in(puzzle.solution)
    return {cell: set(plain.twins(grid, cell)) - shaded for cell in shaded}


def gap(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def test_small_ones_are_unique_by_brute_force():
    for puzzle in quick([4, 5, "4x6"], ["easy", "medium", "hard"], 3):
        assert plain.solutions(puzzle.grid.to_lists()) == [plain.shaded_in(puzzle.solution)]


@pytest.mark.parametrize("level", list(Level))
def test_it_is_the_default_and_of_the_level_asked_for(level):
    for puzzle in generate([8, "8x9"], level, seed=2, jobs=1):
        assert (puzzle.style, puzzle.proof) == ("crafted", "cpsat")
        assert puzzle.level == level == plain_levels.level_of(puzzle.grid.to_lists())
        assert {number for row in puzzle.grid for number in row} <= set(range(1, puzzle.grid.columns + 1))
        assert explain(puzzle.grid).steps[0].technique.level is Level.EASY


@pytest.mark.parametrize("size", [8, 10, "8x15", 17])
@pytest.mark.parametrize("level", [level for level in Level if level is not Level.EASY])
def test_every_puzzle_has_its_least_pace(size, level):
    for puzzle in quick(size, level, 1 if level is Level.EXTREME else 3):
        result = grade(puzzle.grid)
        assert result.pace >= (1 if level is Level.MEDIUM else 1.5) and not puzzle.short_of
        assert any(idea.rounds > 2 for idea in result.shape.ideas) == (level.rank >= Level.EXPERT.rank)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.EXPERT])
def test_a_pack_is_lively(level):
    grades = [grade(puzzle.grid) for puzzle in sample(level)]
    ideas, is_medium = [idea for one in grades for idea in one.shape.ideas], level is Level.MEDIUM
    opening = statistics.median(one.shape.opening / one.shape.shaded for one in grades)
    assert statistics.median(one.pace for one in grades) >= (2 if is_medium else 2.8)
    assert statistics.median(one.longest_run for one in grades) <= 0.2
    assert 0.1 <= opening <= (0.5 if is_medium else 0.4)
    assert statistics.mean(idea.rounds <= 1 for idea in ideas) >= (0.6 if level is Level.EXPERT else 0.7)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_large_grid_can_be_crafted(level):
    (puzzle,) = generate("30x36", level, seed=1, jobs=1)
    assert puzzle.style == "crafted" and grade(puzzle.grid).pace >= {"easy": 0, "medium": 1, "hard": 1.5}[level]


def test_an_easy_one_has_several_ways_in():
    claims = (plain_levels.pattern_claims(puzzle.grid.to_lists()) for puzzle in sample(Level.EASY))
    ways = [len({cell for technique, cell, _ in own if technique in ("sandwich", "pair")}) for own in claims]
    assert min(ways) >= 2 and statistics.median(ways) >= 4


@pytest.mark.parametrize("level", list(Level))
def test_twins_are_near_and_no_simple_look_tells(level):
    looks, near, crosses, total = defaultdict(list), 0, 0, 0
    for puzzle in sample(level):
        grid, found = puzzle.grid.to_lists(), white_twins(puzzle)
        near += sum(any(gap(cell, twin) <= 2 for twin in twins) for cell, twins in found.items())
        total += len(found)
        both = {
            cell for cell in plain.cells(grid) if len({twin[0] == cell[0] for twin in plain.twins(grid, cell)}) == 2
        }
        crosses += sum(cell in both and both.isdisjoint(plain.twins(grid, cell)) for cell in found)
        for cell in plain.cells(grid):
            if twins := plain.twins(grid, cell):
                lines, borders = {twin[0] == cell[0] for twin in twins}, sum(place in (0, 9) for place in cell)
                nearest = min(min(gap(cell, twin) for twin in twins), 3)
                for look in (
                    ("lines", len(lines)),
                    ("borders", borders),
                    ("gap", nearest),
                    ("twins", len(twins) > 1),
                    ("number", grid[cell[0]][cell[1]]),
                ):
                    looks[look].append(cell in found)
    assert near / total >= 0.6 and crosses / total <= 0.08
    for look, shaded in looks.items():
        assert abs(statistics.mean(shaded) - 0.5) <= 0.25 + 1 / math.sqrt(len(shaded)), look


def assert_even(counts):
    mean = statistics.mean(counts)
    assert all(abs(count - mean) < 4.5 * math.sqrt(mean) for count in counts), counts


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_no_side_direction_or_starting_corner_is_favoured(level):
    sides, directions, starts = Counter(), Counter(), Counter()
    for puzzle in sample(level):
        for (row, column), twins in white_twins(puzzle).items():
            sides.update(side for side, on in enumerate((row == 0, row == 9, column == 0, column == 9)) if on)
            directions.update((r > row, r < row, c > column) for r, c in twins)
        opening = plain_levels.pattern_claims(puzzle.grid.to_lists())
        starts.update({(r < 5, c < 5) for technique, (r, c), _ in opening if technique in ("sandwich", "pair")})
    assert len(sides) == len(directions) == len(starts) == 4
    for counts in (sides, directions, starts):
        assert_even(counts.values())


@pytest.mark.parametrize("level", list(Level))
def test_a_pack_has_every_technique_of_its_level_and_no_template(level):
    """The medium patterns that take two sets are met in hard puzzles."""
    pack, on_request = sample(level), (Technique.NESTED_WHAT_IF, Technique.SEARCH, Technique.CLOSING)
    used = {technique for puzzle in pack for technique in puzzle.techniques}
    homes = dict.fromkeys((Technique.OFFSET_PAIR, Technique.FLANKED_PAIR, Technique.EDGE_PAIRS), Level.HARD)
    assert used >= {one for one in Technique if homes.get(one, one.level) is level and one not in on_request}
    assert len({puzzle.solution for puzzle in pack}) == len(pack)
    assert len({tuple(puzzle.techniques.items()) for puzzle in pack}) > 0.6 * len(pack)


def test_no_one_kind_of_idea_crowds_out_the_rest():
    steps = (step for puzzle in sample(Level.HARD) for step in explain(puzzle.grid).steps)
    kinds = Counter(step.name or step.technique for step in steps if step.technique.level is not Level.EASY)
    assert max(kinds.values()) < 0.45 * kinds.total() and len(kinds) >= 9


def test_scores_rise_with_the_level_and_vary_within_it():
    scores = [[puzzle.score for puzzle in sample(level)] for level in Level]
    medians = [statistics.median(own) for own in scores]
    assert medians == sorted(medians) and max(scores[2]) - min(scores[2]) > 16


@pytest.mark.parametrize("options", [{"level": "hard"}, {"level": "expert"}, {"symmetry": "mirror"}, {"score": "30:"}])
def test_a_puzzle_depends_on_its_seed_and_not_on_those_before(options):
    section = Section(8, **options)
    used = Search(section)
    assert [used.find(seed).grid for seed in range(6)] == [Search(section).find(seed).grid for seed in range(6)]


@pytest.mark.parametrize("technique", [t for t in Technique if t not in ("search", "closing")])
def test_a_required_technique_is_used(technique):
    for puzzle in quick(9, technique.level, 1 if technique.level is Level.EXTREME else 5, require=technique):
        assert technique in grade(puzzle.grid).techniques


@pytest.mark.parametrize(
    ("level", "technique"),
    [
        ("easy", "sandwich"),
        ("easy", "last-exit"),
        ("medium", "wall"),
        ("medium", "sandwich,pair"),
        ("hard", "offset-pair"),
        ("extreme", "long-what-if"),
    ],
)
def test_a_forbidden_technique_is_not(level, technique):
    for puzzle in quick(8, level, 2, forbid=technique):
        assert puzzle.level == level and not set(technique.split(",")) & set(grade(puzzle.grid).techniques)


@pytest.mark.parametrize(("low", "high"), [(27, 28), (43, 44), (54, 55), (64, 65), (80, 85)])
def test_a_score_range_is_kept(low, high):
    for puzzle in quick(10, count=2, score=(low, high), style=None):
        assert low <= puzzle.score <= high and puzzle.style == "crafted"


@pytest.mark.parametrize(
    "order", [{"size": 4}, {"size": 5, "level": "expert"}, {"score": "23:25"}, {"level": "hard", "score": ":40"}]
)
def test_an_order_that_only_plain_can_meet_is_made_plain(order):
    order = {"size": 10} | order
    (puzzle,) = quick(**order, style=None)
    assert puzzle.style == "plain" and puzzle == quick(**order, style="plain")[0]


def test_crafted_by_name_is_never_made_plain(monkeypatch):
    monkeypatch.setattr("hitori.generator.crafted.search._BUDGET", 300_000)
    with pytest.raises(RequestNotMet, match="nearest score"):
        quick(8, "easy", score="26:")
    monkeypatch.setattr("hitori.generator.crafted.search.CraftedSearch.find", lambda *_: None)
    with pytest.raises(RequestNotMet):
        quick(9, "hard")
    assert quick(9, "hard", style=None)[0].style == "plain"


def test_what_cannot_be_crafted_is_refused_at_once():
    with pytest.raises(RequestNotMet, match="nested what-ifs cannot be made"):
        Section(50, require="nested-what-if")
    with pytest.raises(RequestNotMet, match="score about 650 to 725.*style=plain"):
        Section(50, "easy", score="2000:", style="crafted")
    with pytest.raises(InputError, match="did you mean 'crafted'"):
        Section(style="craft")
