"""Large print, short rules, starters, dates, answers beside the next puzzle, and bare grids."""

import datetime
import re
from dataclasses import replace

import numpy as np
import pypdf
import pypdfium2
import pytest
from oracles import plain
from printouts import as_printed, checked_spine_margins, content_of, grids_in, least_type, printed, repeated, text_of
from support import ROOT, hitori

from hitori.formats import PrintOptions, write
from hitori.generator import generate
from hitori.model.language.words import Words
from hitori.publish.chapters import Numbered, into_chapters
from hitori.solver import explain

MM = 72 / 25.4
DAY = datetime.date(2027, 1, 31)


@pytest.fixture(scope="module")
def sizes():
    return generate([4, 6, 8, 9, 12, "11x5", "5x10"], "easy", 1, seed=1, proof="logic", jobs=1)


def only(pack, *puzzles):
    return replace(pack, puzzles=puzzles)


def dated(pack):
    return only(pack, *(replace(puzzle, date=DAY + datetime.timedelta(n)) for n, puzzle in enumerate(pack)))


def cells(pack, **options):
    """Of the puzzles, then of the answers."""
    printed(pack, rules="none", **options)
    return np.array([cell for _, _, cell in grids_in("out.pdf")])


@pytest.mark.parametrize("index", range(7))
def test_large_print_is_never_smaller_than_ordinary_print(sizes, index):
    pack = repeated(only(sizes, sizes[index]), 6)
    large = cells(pack, book=True, large_print=True)
    assert all(large >= cells(pack, book=True) - 0.01) and all(large >= cells(pack, book=True, paper="6x9") - 0.01)
    asked = {"book": True, "per_page": 2, "answers": "none"}
    assert all(cells(pack, large_print=True, **asked) >= cells(pack, **asked) - 0.01)


def test_large_print_has_two_12x12_answers_to_a_page(sizes):
    printed(repeated(only(sizes, sizes[4]), 5), large_print=True, paper="8.5x11", answers="separate")
    key = pypdf.PdfReader("out-answers.pdf")
    assert [page.extract_text().count("Puzzle") for page in key.pages] == [1, 2, 2] and least_type(key) >= 16


@pytest.mark.parametrize("options", [{}, {"large_print": True}, {"large_print": True, "paper": "A5"}], ids=str)
def test_every_caption_keeps_its_dots_and_its_date(sizes, options):
    pack = dated(repeated(only(sizes, replace(sizes[0], label="Really rather fiendish")), 7))
    _, reader = printed(pack, per_page=6, rules="none", answers="none", first_number=9995, **options)
    assert len(re.findall(rb" c\s+[bS]\b", content_of(reader))) == 5 * len(pack)
    assert re.findall(r"(\d+) (?:Jan|Feb)\w* 2027", text_of(reader)) == ["31", *"123456"]
    assert list(checked_spine_margins((), 0.5))


def test_a_calendar_whose_sections_take_turns_has_a_chapter_for_each_month(pack):
    year = dated(repeated(only(pack, replace(pack[0], section="Weekday"), replace(pack[1], section="Weekend")), 40))
    chapters = into_chapters([Numbered(*pair) for pair in enumerate(year, 1)], Words("it"))
    assert [(c.title, len(c.puzzles)) for c in chapters] == [
        ("Gennaio 2027", 1),
        ("Febbraio 2027", 28),
        ("Marzo 2027", 11),
    ]


def test_a_label_replaces_the_levels_name_everywhere(pack):
    labelled = only(pack, *(replace(puzzle, label="Gentle") for puzzle in pack.puzzles[:2]))
    _, reader = printed(labelled, book=True, walkthrough=True, cover=True)
    text = text_of(reader) + text_of(pypdf.PdfReader("out-cover.pdf"))
    assert "Gentle · 6×6" in text and "GENTLE" in text and "easy" not in text.lower()


@pytest.mark.parametrize(("rules", "pages"), [("full", 2), ("short", 1), ("none", 1)])
def test_one_small_puzzle_takes_one_page_without_the_full_rules(sizes, rules, pages):
    one = replace(only(sizes, sizes[0]), title="Class 3")
    written, reader = printed(one, rules=rules, answers="none", subtitle="Friday", introduction="Hello.")
    assert written.pages == pages and all(words in text_of(reader) for words in ("Class 3", "Friday", "Hello.", "Name"))
    assert ("stay in one piece" in text_of(reader)) == (rules == "short")


@pytest.mark.parametrize("book", [False, True])
def test_short_rules_stand_above_the_puzzles_on_every_page(pack, book):
    _, reader = printed(pack, rules="short", book=book, answers="none", paper="6x9", introduction="Long. " * 400)
    assert [grid[:2] for grid in grids_in("out.pdf")] == as_printed(pack, solved=False)
    texts = [page.extract_text() for page in reader.pages]
    assert all(("stay in one piece" in text) == bool(re.search(r"Puzzle \d", text)) for text in texts)


def test_starters_are_the_first_cells_that_the_solve_shades(pack):
    written, _ = printed(pack, starters=3, rules="none", answers="none")
    for puzzle, (_, given, _) in zip(pack, grids_in("out.pdf"), strict=True):
        so_far = set()
        for step in explain(puzzle.grid).steps:
            assert so_far <= given or given <= so_far
            so_far.update(step.shaded)
        assert len(given) == 3 and given < plain.shaded_in(puzzle.solution) and not written.notes
    written, _ = printed(only(pack, pack[0]), starters=99, rules="none", answers="none")
    assert len(plain.shaded_in(pack[0].solution) - grids_in("out.pdf")[0][1]) == 1 and "finish 1" in written.notes[0]


@pytest.mark.parametrize(
    "options", [{}, {"per_page": 4}, {"paper": "A5"}, {"book": True, "paper": "6x9"}, {"large_print": True}], ids=str
)
def test_each_answer_comes_with_the_following_puzzle(sizes, options):
    printed(dated(sizes), answers="next", rules="none", **options)
    pages = [[grid[:2] for grid in grids_in("out.pdf", page)] for page in range(len(pypdf.PdfReader("out.pdf").pages))]
    assert sum(map(len, pages)) == 2 * len(sizes) and list(checked_spine_margins((), 0.5))
    puzzles, answers = (
        [next(n for n, page in enumerate(pages) if grid in page) for grid in as_printed(sizes, solved=solved)]
        for solved in (False, True)
    )
    late = [answer - puzzle for answer, puzzle in zip(answers, puzzles[1:], strict=False)]
    assert set(late) <= ({0, 1} if options.keys() & {"large_print", "paper"} else {0}) and answers[-1] > puzzles[-1]


def test_in_a_series_a_file_has_the_answer_before_it_and_not_its_own(pack):
    three = dated(only(pack, *pack.puzzles[:3]))
    written = write(three, "{date}.pdf", PrintOptions(answers="next", rules="short"))
    puzzles, answers = as_printed(three, solved=False), as_printed(three, solved=True)
    found = [[grid[:2] for grid in grids_in(path)] for path in written.paths]
    assert found == [puzzles[:1], [puzzles[1], answers[0]], [puzzles[2], answers[1]]]


@pytest.mark.parametrize(("width", "small"), [(60, False), (25, True), (200, False)])
def test_a_bare_grid_fills_a_page_of_its_width_in_pure_black(sizes, width, small):
    two = only(sizes, sizes[2], sizes[6])
    written, reader = printed(two, bare=True, width=f"{width}mm")
    assert bool(written.notes) == small and re.fullmatch(r"[\d\s]+", text_of(reader))
    for path, solved in zip(written.paths, (False, True), strict=True):
        assert set(re.findall(rb"([\d. ]+) (?:g|G|rg|RG)\b", content_of(pypdf.PdfReader(path)))) <= {b"0", b"1"}
        for page, puzzle in zip(pypdfium2.PdfDocument(path), two, strict=True):
            assert page.get_width() == pytest.approx(width * MM, abs=0.01)
            ink = np.array(page.render(scale=1200 / page.get_width(), grayscale=True).to_pil()) < 128
            assert ink[1, 2:-2].all() and ink[-3, 2:-2].all() and ink[2:-2, 1].all() and ink[2:-2, -3].all()
            boxes = [np.array_split(row, puzzle.grid.columns, 1) for row in np.array_split(ink, puzzle.grid.rows)]
            dark = {(r, c) for r, row in enumerate(boxes) for c, box in enumerate(row) if box.mean() > 0.6}
            assert dark == (plain.shaded_in(puzzle.solution) if solved else set())


def test_the_classroom_sheet_is_one_page_with_a_head_start():
    assert hitori("generate", "--recipe", ROOT / "recipes/classroom.toml", "--out", "out.pdf").status == 0
    assert len(pypdf.PdfReader("out.pdf").pages) == 1
    assert [len(shaded) for _, shaded, _ in grids_in("out.pdf")] == [1, 1, 2, 2]


def test_the_starter_pack_fills_its_pages_of_puzzles():
    assert (
        hitori("generate", "--recipe", ROOT / "recipes/starter.toml", "--proof", "logic", "-o", "out.pdf").status == 0
    )
    assert [len(grids_in("out.pdf", page)) for page in range(1, 9)] == [6, 6, 4, 4, 4, 2, 2, 2]
