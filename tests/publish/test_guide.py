"""The guide in print: which lessons it has, where they stand, and how full its pages are."""

import re
from dataclasses import replace

import pypdf
import pytest
from oracles import plain
from printouts import content_of, printed, text_of

from hitori.formats import PrintOptions
from hitori.generator import generate
from hitori.model.language.explanations import Teller
from hitori.model.language.words import Words
from hitori.publish.chapters import Numbered
from hitori.publish.lessons import FIRST_LESSONS, keys_needed, lesson_key, lessons
from hitori.publish.pdf.document import Planner
from hitori.publish.pdf.guide import WORKED, WORKED_HARD
from hitori.publish.pdf.pages import Diagram, Text
from hitori.solver import explain

WORDS = Words()


@pytest.fixture(scope="module")
def rising():
    return generate(8, ["easy", "medium", "hard", "expert"], 4, seed=1, style="plain", proof="logic", jobs=1)


def needed_by(puzzles):
    return lessons(keys_needed(puzzles))


def planned(pack, **options):
    items = [Numbered(number, puzzle) for number, puzzle in enumerate(pack, 1)]
    return Planner(None, items, PrintOptions(guide=True, **options)).plan()


def words_on(page):
    return " ".join(" ".join(mark.text for mark in page.marks if isinstance(mark, Text)).split())


@pytest.mark.parametrize("rows", WORKED + WORKED_HARD)
def test_a_worked_puzzle_is_proper_and_only_a_hard_one_needs_more_than_the_first_lessons(rows):
    grid = [list(map(int, row)) for row in rows.split()]
    steps = explain(grid).steps
    assert plain.solutions(grid) == [{cell for step in steps for cell in step.shaded}]
    assert ({lesson_key(step.kind) for step in steps} <= {*FIRST_LESSONS, None}) == (rows in WORKED)
    assert any(step.sets for step in steps) == (rows in WORKED_HARD)


def test_a_lesson_stands_just_before_the_first_chapter_that_needs_it(rising):
    text, met = " ".join(map(words_on, planned(rising, book=True).pages)), []
    ends = [0, *(text.index(f"Puzzle {first} ") for first in (1, 5, 9, 13))]
    for chapter in range(4):
        new = [one for one in needed_by(rising.puzzles[4 * chapter : 4 * chapter + 4]) if one not in met]
        found = re.findall(r"Lesson (\d+): (.+?) [A-Z]", text[ends[chapter] : ends[chapter + 1]])
        assert found == [(str(number), one.title(WORDS)) for number, one in enumerate(new, len(met) + 1)]
        met += new
    assert WORDS("guide_worked_hard") in text[ends[2] : ends[3]]
    assert {"wall", "trapped-pair", "chain"} <= {lesson.key for lesson in met}


@pytest.mark.parametrize("options", [{"book": True}, {}], ids=str)
def test_the_worked_example_follows_the_first_lessons_even_if_the_first_puzzles_are_hard(rising, options):
    text = " ".join(map(words_on, planned(replace(rising, puzzles=rising.puzzles[8:]), **options).pages))
    before, after = text.split(WORDS("guide_worked"))
    used = set(re.findall(r" \d\. ([A-Z][a-z ]+)\.", after[: after.index("Lesson")])) - {"Finish"}
    assert used and used <= set(re.findall(r"Lesson \d+: (.+?) [A-Z]", before))
    assert ": Wall" not in before and after.index(": Wall") < after.index("Puzzle 1 ")


def test_a_book_without_sandwiches_has_no_lesson_on_them():
    pack = generate(6, "easy", 1, forbid="sandwich", seed=1, style="plain", proof="logic", jobs=1)
    text = " ".join(map(words_on, planned(pack).pages))
    assert WORDS("guide_worked") in text and "Sandwich" not in text


def test_every_exercise_is_printed_and_answered_where_its_page_says(rising):
    pack = replace(rising, puzzles=rising.puzzles[8:9])
    _, reader = printed(pack, book=True, guide=True, paper="6x9", answers="none")
    pointers = re.findall(r"Answers on page (\d+)", text_of(reader))
    drawn = [mark.grid for page in planned(pack).pages for mark in page.marks if isinstance(mark, Diagram)]
    for number, (lesson, page) in enumerate(zip(needed_by(pack), pointers, strict=True), 1):
        assert f"{number}a." in reader.pages[int(page) - 1].extract_text()
        for letter, (grid, _, step, *_) in zip("abc", lesson.exercises, strict=False):
            answer = f"{number}{letter}. {Teller(grid, WORDS).told(step).reason}"
            assert grid in drawn and answer in text_of(reader)
    assert not re.search(rb" (rg|RG)\b", content_of(reader))


def test_a_separate_key_has_the_answers_to_the_exercises(rising):
    _, reader = printed(replace(rising, puzzles=rising.puzzles[:1]), guide=True, answers="separate")
    assert not re.search("1a\\.|on page", text_of(reader)) and "1a." in text_of(pypdf.PdfReader("out-answers.pdf"))


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "6x9"},
        {"paper": "5x8"},
        {},
        {"large_print": True},
        {"paper": "6x9", "language": "fr", "theme": "modern"},
        {"paper": "5x8", "language": "de", "theme": "bold"},
    ],
    ids=str,
)
def test_no_page_of_the_guide_is_nearly_empty_or_overfull(rising, options):
    document = planned(rising, book=True, **options)
    said = [re.escape(document.sheet.words(key)) for key in ("guide_exercise", "guide_sets_title")]
    pages = [page for page in document.pages if re.search("|".join([r"\b\w\d\w\d\b", *said]), words_on(page))]
    assert len(pages) > 10
    for page in pages:
        pictures = [mark for mark in page.marks if isinstance(mark, Diagram) and mark.picture]
        lines = [mark.y for mark in page.marks if isinstance(mark, Text)]
        depth = max(lines + [p.y + p.cell * p.picture.rows for p in pictures])
        assert 0.33 < depth / document.sheet.height <= 1, words_on(page)
        assert all(p.x + p.cell * p.picture.columns <= document.sheet.width for p in pictures)


def test_a_recipe_of_an_old_release_keeps_its_own_words_for_the_guide(rising):
    own = {"lesson_pair": "Our own words on pairs.", "lesson_search": "Gone.", "guide_words": "Gone."}
    document = planned(rising, words=own)
    assert own["lesson_pair"] in " ".join(map(words_on, document.pages))
    assert {f"words.{key} is no longer printed" for key in ("lesson_search", "guide_words")} <= set(document.notes)
