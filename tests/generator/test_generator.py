"""The plain style, and what both styles share."""

import math
import statistics
from collections import Counter

import pytest
from oracles import plain, plain_levels

from hitori.formats import write
from hitori.generator import Recipe, RequestNotMet, Section, generate, make_pack
from hitori.solver import InputError, Level, Outcome, ProofError, Technique, Verdict, explain, grade


def quick(*arguments, **options):
    return generate(*arguments, **{"seed": 1, "style": "plain", "proof": "logic", "jobs": 1} | options)


def test_small_puzzles_are_unique_by_brute_force():
    for puzzle in quick([4, 5, "4x6"], ["easy", "medium", "hard"], 25):
        assert plain.solutions(puzzle.grid.to_lists()) == [plain.shaded_in(puzzle.solution)]


@pytest.mark.parametrize("level", list(Level))
def test_a_level_is_what_was_asked_and_is_felt(level):
    for puzzle in generate([8, "6x9"], level, 1 if level is Level.EXTREME else 3, seed=2, style="plain", jobs=1):
        grid, total = puzzle.grid.to_lists(), len(plain.shaded_in(puzzle.solution))
        assert puzzle.level == level == plain_levels.level_of(grid)
        assert puzzle.proof == "cpsat" and Technique.SEARCH not in puzzle.techniques
        if level.rank:
            found, _ = plain_levels.closure(grid, list(Level)[level.rank - 1])
            assert total - len(found) >= total / 5
        if level is not Level.EXTREME:
            assert explain(grid).steps[0].technique.level.rank <= Level.MEDIUM.rank


@pytest.mark.parametrize(
    ("size", "level"), [(25, "extreme"), (50, "hard"), ("4x50", "medium"), ("50x9", "easy"), (6, "expert")]
)
def test_the_far_corners_of_the_range_can_be_made(size, level):
    (puzzle,) = generate(size, level, seed=3, style="plain", jobs=1)
    result = grade(puzzle.grid)
    assert (result.verdict, result.level, result.score) == (Verdict.UNIQUE, level, puzzle.score)


def test_the_middle_halves_of_neighbouring_levels_do_not_overlap():
    quartiles = [statistics.quantiles(puzzle.score for puzzle in quick(8, level, 12)) for level in Level]
    assert all(easier[2] < harder[0] for easier, harder in zip(quartiles, quartiles[1:], strict=False))


def assert_even(counts):
    mean = statistics.mean(counts)
    assert all(abs(count - mean) < 4.5 * math.sqrt(mean) for count in counts), counts


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_no_number_side_or_direction_is_favoured(level):
    numbers, shaded_numbers, sides, directions = Counter(), Counter(), Counter(), Counter()
    for puzzle in quick(7, level, 1200):
        grid, shaded = puzzle.grid.to_lists(), plain.shaded_in(puzzle.solution)
        numbers.update(number for row in grid for number in row)
        for row, column in shaded:
            shaded_numbers[grid[row][column]] += 1
            sides.update(side for side, on in enumerate((row == 0, row == 6, column == 0, column == 6)) if on)
            whites = set(plain.twins(grid, (row, column))) - shaded
            directions.update((r > row, r < row, c > column) for r, c in whites)
    assert set(numbers) == set(range(1, 8)) and len(sides) == len(directions) == 4
    for counts in (numbers, shaded_numbers, sides, directions):
        assert_even(counts.values())


def test_a_rectangle_uses_the_numbers_of_its_longer_side():
    assert {number for puzzle in quick("4x9", "easy", 5) for row in puzzle.grid.numbers for number in row} == set(
        range(1, 10)
    )


@pytest.mark.parametrize("technique", [t for t in Technique if t not in ("nested-what-if", "search", "closing")])
def test_a_required_technique_is_reported(technique):
    for puzzle in quick(8, technique.level, 2 if technique.level is Level.EXTREME else 40, require=technique):
        assert technique in grade(puzzle.grid).techniques


@pytest.mark.parametrize(
    ("level", "technique"), [("easy", "sandwich"), ("easy", "last-exit"), ("medium", "wall"), ("hard", "offset-pair")]
)
def test_a_forbidden_technique_is_not(level, technique):
    for puzzle in quick(8, level, 5, forbid=technique):
        assert puzzle.level == level and technique not in grade(puzzle.grid).techniques


def test_a_score_range_is_kept_and_implies_a_level():
    assert all(50 <= puzzle.score <= 52 and puzzle.level == "hard" for puzzle in quick(10, count=5, score="50:52"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"require": "wall", "forbid": "wall"}, "both required and forbidden"),
        ({"level": "easy", "require": "wall"}, "ask for medium or above"),
        ({"level": "hard", "forbid": "what-ifs"}, "every technique"),
        ({"forbid": "twin"}, "cannot be forbidden"),
        ({"require": "search"}, "guessing"),
        ({"require": "sandwhich"}, "did you mean 'sandwich'"),
        ({"level": "hrad"}, "did you mean 'hard'"),
        ({"score": "9:3"}, "above the maximum"),
        ({"score": "nan:"}, "MIN:MAX"),
        ({"score": ":2"}, "scores above"),
        ({"size": 3}, "from 4 to 50"),
        ({"size": "8x51"}, "from 4 to 50"),
        ({"count": 0}, "count"),
    ],
)
def test_a_contradictory_request_is_refused_before_any_work(options, message):
    with pytest.raises(InputError, match=message):
        Section(**options)


def test_a_size_too_small_for_its_level_names_requests_that_work():
    with pytest.raises(RequestNotMet, match="extreme at 7x7, and hard at 4x4"):
        Section(4, "extreme")


def test_an_unreachable_score_ends_with_advice(monkeypatch):
    monkeypatch.setattr("hitori.generator.plain.search._BUDGET", 300_000)
    with pytest.raises(RequestNotMet, match="made none of the 1.*nearest score"):
        quick(6, "easy", score="900:")


def test_running_out_of_distinct_puzzles_keeps_those_made(monkeypatch):
    monkeypatch.setattr("hitori.generator.batch._DUPLICATES", 3)
    with pytest.raises(RequestNotMet, match="run out of distinct") as raised:
        quick(4, "hard", 100_000)
    made = raised.value.pack
    assert len({puzzle.id for puzzle in made}) == len(made) == 100_000 - made.request["missing"][0] > 10


def test_a_candidate_depends_on_neither_count_nor_proof():
    assert [p.grid for p in quick(6, "hard", 6)][:3] == [p.grid for p in quick(6, "hard", 3, proof="cpsat")]
    assert quick(6, seed=1)[0].grid != quick(6, seed=2)[0].grid


def test_a_fresh_seed_is_recorded_and_repeats_the_pack():
    first = quick(6, seed=None)
    assert first == quick(6, seed=first.seed) and first.seed != quick(6, seed=None).seed


def test_excluded_puzzles_do_not_come_back():
    earlier = quick(5, "easy", 300)
    write(earlier, "earlier.json")
    later = quick(5, "easy", 10, exclude=["earlier.json"])
    assert len(later) == 10 and not {p.id for p in earlier} & {p.id for p in later}


def test_sections_are_named_and_ordered_by_score():
    calls = []
    sections = [Section(6, "easy", 6, name="One", order="score"), Section(6, "hard", 2, name="Two")]
    pack = make_pack(Recipe(sections, seed=1), jobs=1, progress=lambda done, total: calls.append((done, total)))
    scores = [puzzle.score for puzzle in pack if puzzle.section == "One"]
    assert scores == sorted(scores) and len(scores) == 6 and calls[-1] == (8, 8)


@pytest.mark.parametrize(("verdict", "message"), [(Verdict.MULTIPLE, "disagree"), (Verdict.TIMEOUT, "`time_limit`")])
def test_a_failed_second_proof_stops_the_run_and_prints_the_grid(monkeypatch, verdict, message):
    grid = quick(6)[0].grid
    monkeypatch.setattr("hitori.generator.candidates.solve_from", lambda *_: Outcome(verdict))
    with pytest.raises(ProofError, match=message) as raised:
        quick(6, proof="cpsat")
    assert str(grid) in str(raised.value)
