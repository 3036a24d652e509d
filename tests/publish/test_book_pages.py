"""What a book says under its puzzles and of itself, how full its pages are, and drawing only some of them."""

import re
from dataclasses import replace

import numpy as np
import pypdf
import pypdfium2
import pytest
from printouts import checked_spine_margins, grids_in, printed, repeated, text_of

from hitori.formats import PrintOptions
from hitori.generator import generate
from hitori.model.language.words import Words
from hitori.model.themes.theme import THEMES
from hitori.publish.chapters import Numbered
from hitori.publish.pdf.claims import false_claims
from hitori.publish.pdf.document import Planner
from hitori.publish.pdf.render import render


def test_each_puzzle_names_the_page_that_has_its_answer(pack):
    _, reader = printed(repeated(pack, 60), book=True, paper="6x9", rules="none")
    pointers = list(map(int, re.findall(r"Answer(?: on page|: p\.) (\d+)", text_of(reader))))
    holding = [
        n for n in range(min(pointers), len(reader.pages) + 1) for _, shaded, _ in grids_in("out.pdf", n - 1) if shaded
    ]
    assert pointers == holding and len(pointers) == 60 and len(set(pointers)) > 2


@pytest.mark.parametrize(
    "options", [{"answers": "separate"}, {"book": False}, {"words": {"answer_on_page": ""}}], ids=str
)
def test_no_page_is_named_unless_a_book_has_its_answers(pack, options):
    assert not re.search(r"on page|p\. \d", text_of(printed(pack, **{"book": True} | options)[1]))


@pytest.mark.parametrize("size", [4, 6, "10x4"])
@pytest.mark.parametrize("options", [{}, {"paper": "6x9"}, {"per_page": 6, "language": "es"}], ids=str)
@pytest.mark.parametrize("large_print", [False, True])
def test_time_boxes_never_push_the_answers_page_out(size, options, large_print):
    small = repeated(generate(size, "easy", 1, seed=1, style="plain", proof="logic", jobs=1), 9)
    printed(small, book=True, rules="none", time_boxes=True, large_print=large_print, **options)
    named = re.findall(r"(Answer on page|Answer: p\.|página|pág\.) \d", text_of(pypdf.PdfReader("out.pdf")))
    assert len(named) == 9 and list(checked_spine_margins((), 0.5))
    assert not large_print or "language" in options or set(named) == {"Answer on page"}


def test_a_paper_with_no_room_for_the_answers_page_is_reported():
    tall = generate("24x6", "easy", 1, seed=1, style="plain", proof="logic", jobs=1)
    assert "no puzzle names its answer's page" in printed(tall, book=True, paper="6x9.6")[0].notes[0]


def test_time_boxes_stand_under_every_puzzle_if_asked_for(pack):
    assert len(re.findall(r"Tempo\s*min\s*s", text_of(printed(pack, time_boxes=True, language="it")[1]))) == len(pack)
    assert "Time" not in text_of(printed(pack)[1])


@pytest.mark.parametrize(
    ("size", "paper", "count"), [(6, "6x9", 20), (8, "6x9", 12), (12, "6x9", 6), (8, "8.5x11", 20)]
)
def test_answer_pages_are_full(size, paper, count):
    many = repeated(generate(size, "easy", 1, seed=1, style="plain", proof="logic", jobs=1), 2 * count)
    printed(many, book=True, paper=paper, answers="separate")
    on_a_page = grids_in("out-answers.pdf", 3)
    assert len(on_a_page) >= count and min(cell for _, _, cell in on_a_page) >= 4.5 / 25.4 * 72 - 0.01


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("options", [{"paper": "6x9"}, {"per_page": 1, "large_print": True, "paper": "8x8"}], ids=str)
def test_only_the_last_page_may_be_blank_and_no_other_is_nearly_so(pack, theme, options):
    printed(pack, book=True, theme=theme, introduction="Hello.", **options)
    for page in list(pypdfium2.PdfDocument("out.pdf"))[1:-2]:
        rows = np.flatnonzero((np.array(page.render(grayscale=True).to_pil())[62:-56] < 250).any(1))
        assert rows[-1] - rows[0] > page.get_height() * 0.25


@pytest.mark.parametrize("book", [True, False])
def test_chosen_pages_look_as_they_do_in_the_whole(pack, book):
    items = [Numbered(*one) for one in enumerate(pack, 1)]
    document = Planner(pack.title, items, PrintOptions(book=book, theme="kids", paper="6x9")).plan()
    whole, some = (pypdfium2.PdfDocument(render(document, only=only)) for only in (None, [5, 4]))
    assert [page.render().to_pil() for page in some] == [whole[index].render().to_pil() for index in (4, 3)]


@pytest.mark.parametrize(
    ("text", "claimed"),
    [
        ("200 puzzles", "200"),
        ("1,000 Large-Print Hitori Puzzles", "1,000"),
        ("Volume 2: 101 Hitori", "101"),
        ("500 easy to hard puzzles", "500"),
        ("Over 400 puzzles", "400"),
        ("100 easy and 100 hard puzzles", "100"),
        ("200 schemi per tutti", "200"),
        ("300 puzzles, from the first steps", None),
        ("250+ puzzles", None),
        ("More than 250 puzzles", None),
        ("Oltre 250 schemi", None),
        ("100 easy and 200 hard puzzles", None),
        ("Hitori, Volume 1", None),
        ("Vol. 2 Hitori puzzles", None),
        ("The 2027 Hitori Puzzles", None),
        ("10x10 and 12 × 12 puzzles", None),
        ("Ages 8-12 puzzles", None),
        ("Year 5 logic puzzles", None),
        ("5-minute puzzles", None),
        ("10 minute puzzles", None),
        ("5 levels of puzzles", None),
        ("Hitori 2: Hard puzzles", None),
    ],
)
def test_a_count_that_the_book_does_not_have_is_warned_of(text, claimed):
    notes = false_claims(text, 300, PrintOptions(subtitle=text), Words("it"))
    expected = [f"the {name} promises {claimed} puzzles, but the PDF has 300" for name in ("title", "subtitle")]
    assert notes == (expected if claimed else [])


def test_the_warnings_reach_the_user(pack):
    written, _ = printed(replace(pack, title="50 puzzles"), author="Your Name", copyright="© your  name")
    assert [note.split()[1] for note in written.notes] == ["author", "copyright", "title"]
    assert not printed(replace(pack, title="12 puzzles"), author="Zoë")[0].notes
