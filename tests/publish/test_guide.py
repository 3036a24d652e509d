"""The guide in print: which lessons it has, where they stand, their stages, and how full their pages are."""

import re
from dataclasses import replace
from itertools import product

import pypdf
import pytest
from oracles import plain
from printouts import content_of, printed, text_of

from hitori.formats import PrintOptions
from hitori.generator import generate
from hitori.model.language.explanations import Teller
from hitori.model.language.words import Words
from hitori.model.themes.theme import THEMES
from hitori.publish.chapters import Numbered
from hitori.publish.lessons import CHAINS, FIRST_LESSONS, keys_needed, lesson_of, lessons, with_groundwork
from hitori.publish.pdf.document import Planner
from hitori.publish.pdf.lesson import THREE_SETS
from hitori.publish.pdf.pages import Diagram, Link, Text
from hitori.publish.pdf.stages import staged
from hitori.solver.grid import twin_groups
from hitori.solver.logic.steps import PROOF_KINDS

WORDS = Words()
PROOFS = lessons(with_groundwork([*PROOF_KINDS, "what-if"]) - {"neighbour", "twin", "wall"})


def made(level, count, **order):
    return generate(7, level, count, seed=1, style="plain", proof="logic", jobs=1, **order)


@pytest.fixture(scope="module")
def rising():
    """Four easy, medium, hard and expert puzzles. The hard ones need two sets and no more; the last needs a fork."""
    hard, expert = made("hard", 4, sets=2, forbid="fork"), [*made("expert", 3), *made("expert", 1, require="fork")]
    return replace(hard, puzzles=(*made(["easy", "medium"], 4), *hard, *expert))


def planned(puzzles, title=None, **options):
    items = [Numbered(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    return Planner(title, items, PrintOptions(guide=True, **options)).plan()


def words_on(*pages):
    return " ".join(" ".join(mark.text for page in pages for mark in page.marks if isinstance(mark, Text)).split())


def targets(document):
    pages = enumerate(document.pages, 1)
    return {mark.name: number for number, page in pages for mark in page.marks if isinstance(mark, Link)}


def taught(document):
    return {name.removeprefix("lesson "): page for name, page in targets(document).items() if "lesson" in name}


@pytest.mark.parametrize(("key", "sets"), [("twin", 0), ("trapped-pair", 1), ("two-sets", 2)])
def test_a_worked_puzzle_is_proper_and_needs_just_so_many_sets(key, sets):
    solves = lessons([key])[0].solves()
    assert solves
    for _, grid, steps, keys in solves:
        assert plain.solutions(grid.to_lists()) == [{cell for step in steps for cell in step.shaded}]
        assert max(len(step.sets) for step in steps) == sets and (keys <= set(FIRST_LESSONS)) == (not sets)
        assert sets < 2 or {"two-sets", "supposing", "wall"} <= set(map(lesson_of, steps))


def test_the_picture_of_sets_has_the_three_that_its_caption_names():
    sets = [(THREE_SETS[twins[0]], [column for _, column in twins]) for twins in twin_groups(THREE_SETS)]
    assert sets == [(4, [1, 2]), (2, [0, 4]), (5, [0, 3, 4])]


@pytest.mark.parametrize("lesson", PROOFS, ids=lambda lesson: lesson.key)
def test_a_proof_is_shown_in_stages_with_few_signs_each(lesson):
    grid, _, step, *_ = lesson.example
    *stages, last = staged(lesson.example, WORDS)
    assert len(stages) >= 2 and (list(last.scene.shaded), list(last.scene.white)) == step.conclusion()
    assert not (last.scene.supposed or last.scene.walls or last.scene.rests)
    for stage in stages:
        assert len(stage.scene.rests) <= 2 and len(stage.scene.walls) <= 1 + (lesson.key == "what-if")
        assert len(stage.paragraphs[0][1].split()) <= 45
    named = set(re.findall(r"r\dc\d", " ".join(text for one in (*stages, last) for _, text in one.paragraphs)))
    assert named >= set(re.findall(r"r\dc\d", Teller(grid, WORDS).step(step)))


@pytest.mark.parametrize("key", ["trapped-pair", "twins-apart", "two-sets", "fork"])
def test_each_case_of_a_stage_is_true(key):
    """With the cells that its picture shades, shading the ringed one would break a rule."""
    example = lessons([key])[0].example
    cases = [stage.scene for stage in staged(example, WORDS) if stage.scene.supposed and stage.scene.white]
    assert len(cases) == 2
    for scene in cases:
        shaded = {*plain.shaded_in(example.marks), *(one.cell for one in scene.supposed if one.shaded)}
        grid = example.grid.to_lists()
        assert not plain.breaks_a_rule(grid, shaded, ()) and plain.breaks_a_rule(grid, shaded | {*scene.white}, ())


def test_a_lesson_stands_before_the_first_chapter_that_needs_it(rising):
    document = planned(rising, book=True)
    pages, starts = taught(document), [0, *(targets(document)[f"puzzle {first}"] for first in (1, 5, 9, 13))]
    for chapter in range(4):
        assert all(pages[key] < starts[chapter + 1] for key in keys_needed(rising.puzzles[4 * chapter :][:4]))
    assert starts[1] < pages["wall"] < starts[2] < pages["two-sets"] < starts[3] < pages["chain"] < pages["fork"]
    assert WORDS("guide_worked_hard") in words_on(*document.pages[pages["supposing"] : starts[3]])
    numbers = re.findall(r"Lesson (\d+):", words_on(*document.pages[: starts[4]]))
    assert list(map(int, numbers)) == list(range(1, len(pages) + 1))


@pytest.mark.parametrize(("plainer", "with_expert", "waits"), [(3, True, True), (3, False, True), (1, True, False)])
def test_a_chain_that_few_hard_puzzles_need_waits_and_is_pointed_to(rising, plainer, with_expert, waits):
    hard = [*rising.puzzles[8:][:plainer], *made("hard", 1, require="chain")]
    pack = replace(rising, puzzles=(*hard, *rising.puzzles[12 : 12 + with_expert]))
    document, (_, reader) = planned(pack, book=True), printed(pack, book=True, guide=True)
    page = min(taught(document)[key] for key in CHAINS if key in taught(document))
    assert (page > targets(document)[f"puzzle {len(hard)}"]) == waits
    assert bool(re.search(rf"also need Chain.*: see page {page}\.", text_of(reader))) == waits
    assert (WORDS("guide_rare") in text_of(reader)) != with_expert


@pytest.mark.parametrize("options", [{"book": True}, {}], ids=str)
def test_a_worked_puzzle_uses_only_lessons_before_it_even_if_the_first_puzzles_are_hard(rising, options):
    text = words_on(*planned(rising.puzzles[8:], **options).pages)
    for key in ("guide_worked", "guide_worked_set", "guide_worked_hard"):
        before, after = text.split(WORDS(key))
        used = set(re.findall(r" \d+\. ([A-Z][a-z ]+)\.", re.split("Lesson|Puzzle", after)[0])) - {"Finish"}
        assert used and used <= set(re.findall(r"Lesson \d+: (.+?) [A-Z]", before))
    assert text.index(WORDS("guide_worked")) < text.index(": Wall") < text.index("Puzzle 1 ")


def test_a_book_without_sandwiches_has_no_lesson_on_them():
    text = words_on(*planned(made("easy", 1, forbid="sandwich")).pages)
    assert WORDS("guide_worked") in text and "Sandwich" not in text


@pytest.mark.parametrize("volume", [1, 2])
def test_every_exercise_of_the_volume_is_printed_and_answered_where_its_page_says(rising, volume):
    pack = replace(rising, puzzles=rising.puzzles[8:9], title=f"Hitori, Volume {volume}")
    _, reader = printed(pack, book=True, guide=True, paper="6x9", answers="none")
    text, document = text_of(reader), planned(pack, pack.title)
    drawn = [mark.grid for page in document.pages for mark in page.marks if isinstance(mark, Diagram)]
    pointed = zip(lessons(taught(document), volume), re.findall(r"Answers on page (\d+)", text), strict=True)
    for number, (lesson, page) in enumerate(pointed, 1):
        assert f"{number}a." in reader.pages[int(page) - 1].extract_text()
        for letter, (grid, _, step, *_) in zip("ab", lesson.exercises, strict=True):
            assert grid in drawn and f"{number}{letter}. {Teller(grid, WORDS).told(step).reason}" in text
    assert not re.search(rb" (rg|RG)\b", content_of(reader))


def test_a_separate_key_has_the_answers_to_the_exercises(rising):
    _, reader = printed(replace(rising, puzzles=rising.puzzles[:1]), guide=True, answers="separate")
    assert not re.search("1a\\.|on page", text_of(reader)) and "1a." in text_of(pypdf.PdfReader("out-answers.pdf"))


@pytest.mark.parametrize(("theme", "paper", "large_print"), list(product(THEMES, ("6x9", "8.5x11"), (False, True))))
def test_a_lesson_fills_its_pages_and_keeps_its_exercises_in_sight(rising, theme, paper, large_print):
    language = dict(zip(THEMES, ("en", "fr", "de", "es"), strict=True))[theme]
    document = planned(rising, book=True, theme=theme, paper=paper, large_print=large_print, language=language)
    sheet, places = document.sheet, targets(document)
    for number, lesson in enumerate(sorted(lessons(taught(document)), key=lambda one: taught(document)[one.key]), 1):
        first, last = places[f"lesson {lesson.key}"], places[f"exercises {number}"]
        pages = document.pages[first - 1 : last]
        in_sight = document.pages[max(last - 1 - last % 2, first - 1) : last]
        grids = [mark.grid for page in in_sight for mark in page.marks if isinstance(mark, Diagram)]
        assert {lesson.example.grid, *(one.grid for one in lesson.exercises)} <= set(grids), lesson.key
        assert len(pages) == len(in_sight) or large_print, lesson.key
        for page in pages:
            assert (0.33 if large_print else 0.6) < page.depth / sheet.height <= 1, lesson.key
            for picture in (mark for mark in page.marks if isinstance(mark, Diagram)):
                assert picture.cell >= 24.9 and picture.x + picture.cell * picture.grid.columns <= sheet.width


@pytest.mark.parametrize("options", [{"paper": "4x6"}, {"paper": "5x8", "large_print": True}, {"paper": "A5"}], ids=str)
def test_nothing_of_the_guide_runs_off_a_small_page(rising, options):
    document = planned(rising, book=options["paper"] != "A5", language="de", theme="kids", **options)
    assert all(page.depth <= document.sheet.height for page in document.pages)


def test_a_recipe_of_an_old_release_keeps_its_own_words_for_the_guide(rising):
    own = {"lesson_pair": "Our own words on pairs.", "lesson_search": "Gone.", "guide_words": "Gone."}
    document = planned(rising, words=own)
    assert own["lesson_pair"] in words_on(*document.pages)
    assert {f"words.{key} is no longer printed" for key in ("lesson_search", "guide_words")} <= set(document.notes)
