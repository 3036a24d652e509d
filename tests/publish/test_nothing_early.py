"""With `answers="next"`, no PDF of some days of a calendar shows an answer before its time."""

import csv
import datetime
import tempfile
from dataclasses import replace
from pathlib import Path

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from printouts import as_printed, grids_in, text_of
from support import hitori, saved

from hitori import jobs
from hitori.formats import load_pack

FIRST = datetime.date(2027, 1, 4)


def shown(path, puzzles, *, solved):
    grids = [grid[:2] for grid in grids_in(path)]
    return [one for one, printed in zip(puzzles, as_printed(puzzles, solved=solved), strict=True) if printed in grids]


@settings(max_examples=30)
@given(
    days=st.lists(st.integers(0, 5), min_size=6, max_size=6),
    numbers=st.lists(st.integers(1, 6), min_size=1, max_size=4, unique=True),
    name=st.sampled_from(["all.pdf", "{number}.pdf"]),
    keep_numbers=st.booleans(),
    rules=st.sampled_from(["short", "none"]),
)
def test_a_file_holds_only_answers_of_days_before_its_last(pack, days, numbers, name, keep_numbers, rules):
    """The days come in any order, and some have several puzzles. The manifest names no file that lacks the answer."""
    puzzles = [replace(one, date=FIRST + datetime.timedelta(day)) for one, day in zip(pack, days, strict=False)]
    chosen = {"number": numbers, "order": "given", "keep_numbers": keep_numbers}
    with tempfile.TemporaryDirectory(dir=".") as folder:
        source, manifest = replace(pack[:0], puzzles=puzzles), Path(folder, "list.csv")
        written, _ = jobs.export(source, Path(folder, name), answers="next", rules=rules, manifest=manifest, **chosen)
        answers = {path.name: shown(path, puzzles, solved=True) for path in written.paths}
        for path in written.paths:
            last_day = max(puzzle.date for puzzle in shown(path, puzzles, solved=False))
            assert all(puzzle.date < last_day for puzzle in answers[path.name])
        for row in csv.DictReader(manifest.read_text().splitlines()):
            holders = [file for file, held in answers.items() if row["id"] in [puzzle.id for puzzle in held]]
            assert not row["answer_file"] or row["answer_file"] in holders
            assert name != "all.pdf" or bool(row["answer_file"]) == bool(holders)


@pytest.fixture
def week():
    recipe = saved("week.toml", "seed = 1\nstart = 2027-01-04\nend = 2027-01-10\nsize = 6\nlevel = 'easy'")
    assert hitori("generate", "--recipe", recipe, "--out", "week.json").status == 0
    return load_pack("week.json").puzzles


@pytest.mark.parametrize(
    ("options", "answered"),
    [
        ("--date 2027-01-09 --keep-numbers", [4]),
        ("--date 2027-01-09 --book", [4]),
        ("--date 2027-01-04", []),
        ("--date 2027-01-09:", [4, 5]),
        ("--date 2027-01-09: --book", [4, 5, 6]),
        ("", [0, 1, 2, 3, 4, 5, 6]),
    ],
)
def test_only_a_book_or_a_whole_calendar_answers_its_last_day(week, options, answered):
    assert hitori("export", "week.json", *options.split(), "--answers", "next", "--out", "out.pdf").status == 0
    assert shown("out.pdf", week, solved=True) == [week[index] for index in answered]


@pytest.mark.parametrize("name", ["2027-01-09.pdf", "{date}.pdf"])
def test_a_walkthrough_waits_with_its_answer(week, name):
    jobs.export("week.json", name, date="2027-01-09", answers="next", walkthrough=True)
    steps = text_of(pypdf.PdfReader("2027-01-09.pdf")).partition("Step by step")[2]
    assert "8 January 2027 · Easy" in steps and "Puzzle" not in steps and "9 January" not in steps
    (written,) = jobs.export("week.json", "first.pdf", date="2027-01-04", answers="next", walkthrough=True)
    assert "Step by step" not in text_of(pypdf.PdfReader("first.pdf")) and "waits" in " ".join(written.notes)
