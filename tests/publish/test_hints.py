"""Printed hints: what they name, what they keep back, where they stand and how much room they take."""

import re
from dataclasses import replace

import pypdf
import pytest
from printouts import least_type, printed, repeated, text_of
from support import hitori, saved

from hitori import jobs
from hitori.generator import generate
from hitori.model.language.explanations import name_of
from hitori.model.language.words import LANGUAGES, Words
from hitori.model.themes.theme import THEMES
from hitori.publish.lessons import lesson_of, lessons
from hitori.publish.pdf.hints import nudges
from hitori.solver import explain

WORDS = Words()
LINE = r"(?:Start|With (\d+) shaded): ([A-Za-z -]+), (?:the (\d+)s in )?(row|column) (\d+)"


@pytest.fixture(scope="module")
def mixed():
    levels = ["easy", "medium", "hard", "expert", "extreme"]
    return generate(8, levels, 2, seed=4, style="plain", proof="logic", jobs=1)


def hints_in(reader):
    """The text of that part, from its first puzzle's number."""
    return text_of(reader).rpartition("one at a time.")[2].partition("Answers")[0]


def test_the_nudges_are_the_first_step_and_the_hardest_in_their_order(mixed):
    for puzzle in mixed:
        steps, (counts, chosen) = explain(puzzle.grid).steps, zip(*nudges(puzzle, ()), strict=True)
        places = [steps.index(step) for step in chosen]
        assert places == sorted(set(places)) and places[0] == 0 and len(places) <= 3
        assert list(counts) == [sum(len(step.shaded) for step in steps[:place]) for place in places]
        passed_over = [len(step.sets) for step in steps if step not in chosen]
        assert all(len(step.sets) >= max(passed_over) for step in chosen[1:] if step.sets or not step.assume)


def test_a_line_names_a_true_place_and_the_page_of_its_lesson_and_no_cell(mixed):
    _, reader = printed(mixed, book=True, guide=True, hints=True)
    text, steps = hints_in(reader), [(puzzle.grid, *one) for puzzle in mixed for one in nudges(puzzle, ())]
    lines = re.findall(LINE + r" p\. (\d+)", text)
    for (count, name, number, line, place, page), (grid, before, step) in zip(lines, steps, strict=True):
        assert (int(count or 0), name) == (before, name_of(step.kind, WORDS))
        cells = sum(step.sets or [step.because], ()) if number else step.shaded + step.white
        in_line = {cell for cell in cells if cell[line == "column"] + 1 == int(place)}
        assert sum(str(grid[cell]) == number for cell in in_line) > 1 if number else in_line
        title = lessons([lesson_of(step)])[0].title(WORDS)
        assert re.search(rf"Lesson \d+: {title}\n", reader.pages[int(page) - 1].extract_text())
    assert not re.search(r"r\dc\d|white|(?<!\d )shaded", text)


def test_without_the_guide_no_page_is_named_and_without_the_option_nothing(mixed):
    assert len(re.findall(LINE, text := hints_in(printed(mixed, hints=True)[1]))) > 20 and "p." not in text
    assert "Start:" not in text_of(printed(mixed)[1])


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize(("theme", "language"), list(zip((*THEMES, "kids"), LANGUAGES, strict=True)))
def test_ten_puzzles_take_about_a_page_and_no_line_is_cut_short(mixed, theme, language, large_print):
    pack = repeated(mixed, 40)
    options = {"book": True, "paper": "6x9", "theme": theme, "language": language, "large_print": large_print}
    _, reader = printed(pack, hints=True, guide=True, **options)
    words = Words(language)
    pointer = words("hint_page", page="").strip()
    pages = [text for page in reader.pages if (text := page.extract_text()).count(pointer) >= 3]
    assert 4 <= len(pages) <= (6 if large_print else 5) and "…" not in "".join(pages)
    assert least_type(reader) >= (16 if large_print else 7)


def test_starters_move_the_start_past_the_cells_that_are_given(mixed):
    one = mixed[2:3]
    first = len(explain(one[0].grid).steps[0].shaded)
    plain, helped = (re.findall(LINE, hints_in(printed(one, hints=True, starters=n)[1])) for n in (0, first))
    assert helped[0] != plain[0] and helped[0][1] == name_of(explain(one[0].grid).steps[1].kind, WORDS)


def test_kept_numbers_label_the_hints(mixed):
    jobs.export(mixed, "some.pdf", number="4,9", keep_numbers=True, hints=True)
    assert re.findall(r"(\d+) Start", hints_in(pypdf.PdfReader("some.pdf"))) == ["4", "9"]


def test_hints_stay_with_the_puzzles_when_the_answers_go_apart(mixed):
    _, reader = printed(mixed, hints=True, answers="separate")
    assert "Start:" in text_of(reader) and "Start:" not in text_of(pypdf.PdfReader("out-answers.pdf"))


def test_a_class_has_its_hints_in_the_key_or_else_after_the_sheets(mixed):
    pack = replace(mixed[:4], title="Class")
    _, reader = printed(pack, hints=True, pupils=["Ada", "Bo"], starters=2)
    in_key = re.findall(LINE, hints_in(pypdf.PdfReader("out-answers.pdf")))
    assert "Start:" not in text_of(reader) and len(in_key) > 4
    _, reader = printed(pack, hints=True, pupils=["Ada", "Bo"], starters=2, answers="none")
    assert re.findall(LINE, reader.pages[-1].extract_text()) == in_key


def test_a_day_has_the_hints_of_its_own_puzzle_only():
    saved("week.toml", "seed = 1\nstart = 2027-01-04\nend = 2027-01-06\nsize = 6\nlevel = 'easy'")
    assert (
        hitori(*["generate", "--recipe", "week.toml", "--hints", "--answers", "next", "--out", "{date}.pdf"]).status
        == 0
    )
    assert re.findall(r"(\d+) Start", text_of(pypdf.PdfReader("2027-01-05.pdf"))) == ["2"]
