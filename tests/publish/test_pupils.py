"""A sheet for each pupil, and one key; starters for each section; hidden levels."""

import csv
import threading
from pathlib import Path

import pypdf
import pytest
from printouts import as_printed, grids_in, printed, text_of
from support import hitori, saved

from hitori import jobs
from hitori.formats import load_pack
from hitori.formats.readers.names import read_names
from hitori.solver import InputError

NAMES = ("Anna Rossi", "Zoë O'Neill", "Ben")
RECIPE = """
title = "Hide the doubles"
level = "easy"
seed = 4
[print]
pupils = "class.txt"
introduction = "Use a pencil."
starters = 1
[[section]]
size = 5
count = 2
starters = 2
[[section]]
name = "Larger"
size = 6
"""


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def test_each_pupil_has_a_whole_sheet_of_their_own_and_the_teacher_one_key():
    saved("class.txt", "\n".join(NAMES))
    assert hitori("generate", "--recipe", saved("r.toml", RECIPE), "--out", "s.pdf", "--manifest", "m.csv").status == 0
    pack, pages, key = load_pack("s.json"), pages_of("s.pdf"), " ".join(pages_of("s-answers.pdf"))
    assert len(pack) == 9 and len(pages) == 3
    for place, (name, page) in enumerate(zip(NAMES, pages, strict=True)):
        assert [other for other in NAMES if other in page] == [name]
        assert all(words in page for words in ("Hide the doubles", "Use a pencil.", "may not share a side"))
        grids, own = (grids_in("s.pdf", place), pack[3 * place : 3 * place + 3])
        assert [numbers for numbers, _, _ in grids] == [puzzle.grid.to_lists() for puzzle in own]
        assert [len(shaded) for _, shaded, _ in grids] == [2, 2, 1]
        assert all(f"{number} · {name}" in key for number in range(3 * place + 1, 3 * place + 4))
    assert [grid[:2] for grid in grids_in("s-answers.pdf")] == as_printed(pack, solved=True)
    assert [row["pupil"] for row in csv.DictReader(Path("m.csv").read_text("utf-8-sig").splitlines())] == [
        name for name in NAMES for _ in range(3)
    ]
    assert "Anna" not in Path("s.json").read_text()
    jobs.export("s.json", "again.pdf", recipe="r.toml")
    assert Path("again.pdf").read_bytes() == Path("s.pdf").read_bytes()
    jobs.export("s.json", "none.pdf", recipe="r.toml", starters=0)
    assert not any(shaded for _, shaded, _ in grids_in("none.pdf"))


def test_the_key_has_room_for_a_whole_name():
    jobs.generate(None, "s.pdf", size=4, count=8, pupils=["Alessandra Lombardi"], seed=1, jobs=1)
    assert " ".join(pages_of("s-answers.pdf")).count("Alessandra Lombardi") == 8


def test_a_class_survives_an_interruption():
    stop, request = threading.Event(), {"size": 5, "pupils": NAMES, "seed": 1, "jobs": 1}
    with pytest.raises(jobs.Cancelled), jobs.cancelled_by(stop):
        jobs.generate(None, "s.pdf", progress=lambda done, _: done == 2 and stop.set(), **request)
    with pytest.raises(InputError, match="count is 3, not 2"):
        jobs.generate(None, "s.pdf", resume=True, **request | {"pupils": NAMES[:2]})
    assert jobs.generate(None, "s.pdf", resume=True, **request).count == 3
    jobs.generate(None, "whole.pdf", **request)
    assert Path("s.pdf").read_bytes() == Path("whole.pdf").read_bytes()


def test_a_pack_is_shared_out_evenly(pack):
    (written,) = jobs.export(pack, "s.pdf", number="1-7", pupils=NAMES, answers="none", manifest=None)
    assert written.paths == (Path("s.pdf"),) and "1 more would not go round" in written.notes[0]
    assert [len(grids_in("s.pdf", page)) for page in range(written.pages)] == [2, 2, 2]


@pytest.mark.parametrize(
    ("out", "options", "cause"),
    [
        ("s.pdf", {"number": "1-2"}, "names 3, but the puzzles to share out are 2"),
        ("s.pdf", {"book": True}, "cannot go with `book"),
        ("{number}.pdf", {}, "one PDF"),
        ("s.pdf", {"pupils": ["花子"]}, "a pupil's name"),
        ("s.pdf", {"pupils": []}, "from 1 to"),
    ],
)
def test_what_cannot_be_handed_out_is_refused(pack, out, options, cause):
    with pytest.raises(InputError, match=cause):
        jobs.export(pack, out, **{"pupils": NAMES} | options)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", "\ufeff Anna\xa0 Rossi \r\n\r\nZoë O'Neill\r\nBen".encode()),
        ("c.txt", "Anna\tRossi\nZoë\tO'Neill\nBen\t\n".encode("utf-16")),
        ("c.csv", '"Anna Rossi";;\n;;\nZoë O\'Neill;;\nBen;;\n'.encode("cp1252")),
        ("c.csv", '"Anna\nRossi"\nZoë O\'Neill\nBen'.encode()),
        ("c.csv", "Class 4b,,\n\nNo,First name,Surname\n1,Anna,Rossi\n2,Zoë,O'Neill\n3,Ben,\n".encode()),
    ],
)
def test_names_are_read_as_people_save_them(name, content):
    assert read_names(saved(name, content)) == NAMES


def test_a_comma_is_part_of_a_typed_name_and_a_row_with_no_name_is_refused():
    assert read_names(saved("c.txt", "Rossi, Anna\n")) == ("Rossi, Anna",)
    with pytest.raises(InputError, match=r"c\.csv, line 3"):
        read_names(saved("c.csv", "No,Name\n1,Anna\n2,\n"))


def test_two_sections_that_cannot_be_told_apart_must_agree_on_starters():
    result = hitori("generate", "--recipe", saved("r.toml", "[[section]]\nstarters = 1\n[[section]]\nstarters = 2"))
    assert result.status == 2 and "section 2" in result.err and "a name of its own" in result.err


@pytest.mark.parametrize("options", [{}, {"book": True, "cover": True}, {"pupils": NAMES}])
def test_a_hidden_level_is_printed_nowhere_but_in_the_key_of_a_class(pack, options):
    for hide_level in (False, True):
        written, _ = printed(pack, hide_level=hide_level, **options)
        for path in written.paths:
            words = text_of(pypdf.PdfReader(path)).lower()
            assert ("easy" in words) == (not hide_level or path.name == "out-answers.pdf"), path
