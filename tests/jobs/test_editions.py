"""Selections by day, kept numbers, the day before, manifests, drafts, and notes on ignored options."""

import csv
import json
import threading
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest
from PIL import Image
from printouts import as_printed, grids_in, text_of
from support import hitori, saved

from hitori import jobs
from hitori.formats import PrintOptions, load_pack, read, write
from hitori.solver import InputError

NO_SOLUTION = "3x3:111112231"
DAILY = {"answers": "next", "rules": "none"}


@pytest.fixture
def days(pack):
    """From 24 February to 7 March 2027."""
    dated = [replace(one, date=date(2027, 2, 24) + timedelta(index)) for index, one in enumerate(pack)]
    write(replace(pack, puzzles=dated), "days.json")
    return dated


def shown(path):
    return [(numbers, shaded) for numbers, shaded, _ in grids_in(path)]


def words_in(path):
    return text_of(pypdf.PdfReader(path))


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("asked", "places"),
    [
        ("2027-03-01:2027-03-03", [5, 6, 7]),
        (" 2027/3/1 .. 2027.03.02", [5, 6]),
        ("20270225,2027-03-07", [1, 11]),
        ("2027-02", [0, 1, 2, 3, 4]),
        (":2027-02-25", [0, 1]),
        ("2027-03-06:", [10, 11]),
        (date(2027, 3, 1), [5]),
    ],
)
def test_days_are_selected(days, asked, places):
    jobs.export("days.json", "some.json", date=asked)
    assert list(load_pack("some.json")) == [days[place] for place in places]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("01/03/2027", "year-month-day"),
        ("2027-02-30", "a real day"),
        (":", "a real day"),
        ("2027-03-02:2027-03-01", "ends before it starts"),
        ("2027-03-01,2027-03-08", "no puzzle is dated 2027-03-08: the puzzles run from 2027-02-24 to 2027-03-07"),
    ],
)
def test_a_day_that_is_unclear_or_missing_is_refused(days, asked, cause):
    for verb in ("export", "replace"):
        result = hitori(verb, "days.json", "--date", asked, "--out", "x.json")
        assert result.status == 2 and cause in result.err and not Path("x.json").exists()


def test_no_day_is_missed_in_silence(pack, days):
    (written,) = jobs.export("days.json", "x.json", date="2027-03-06:2027-03-12")
    assert written.count == 2 and "run from 2027-02-24 to 2027-03-07" in written.notes[0]
    with pytest.raises(InputError, match="no puzzle has a date"):
        jobs.export(pack, "y.json", date="2027-03")
    with pytest.raises(InputError, match=r"line 1.*'1/3/27'"):
        jobs.export(saved("p.jsonl", '{"grid": [[1, 1], [1, 2]], "date": "1/3/27"}\n'), "y.txt", date="2027-03")


def test_a_table_is_selected_by_its_column_of_dates(days):
    rows = [f"{one.date};{''.join(str(n) for row in one.grid for n in row)}" for one in days[:3]]
    jobs.export(saved("t.csv", "\n".join(["Date;Grid", *rows])), "{date}.json", date="2027-02-25")
    assert [puzzle.id for puzzle in load_pack("2027-02-25.json")] == [days[1].id]


def test_a_day_is_replaced(days):
    result = hitori("replace", "days.json", "--date", "2027-02-25", "--out", "new.json")
    new = load_pack("new.json")
    assert "Puzzle 2, 2027-02-25" in result.err and new[1].date == days[1].date
    assert [index for index, puzzle in enumerate(new) if puzzle.id != days[index].id] == [1]
    assert hitori("replace", "days.json", "--out", "x.json").status == 2
    assert hitori("replace", "days.json", "--number", 1, "--date", "2027-02-25", "--out", "x.json").status == 2


def test_a_selection_with_its_numbers_is_the_same_bytes_as_the_whole(days):
    jobs.export("days.json", "all/{number}.pdf", first_number=101, **DAILY)
    saved("101.pdf", "not in the way")
    (some,) = jobs.export("days.json", "{number}.pdf", number="4,7-8", keep_numbers=True, first_number=101, **DAILY)
    assert [path.name for path in some.paths] == ["104.pdf", "107.pdf", "108.pdf"]
    assert all(path.read_bytes() == ("all" / path).read_bytes() for path in some.paths)


def test_a_day_that_is_numbered_afresh_still_has_the_answer_of_the_day_before(days):
    (written,) = jobs.export("days.json", "{date}.pdf", date="2027-02-24,2027-03-01", **DAILY)
    assert shown("2027-02-24.pdf") == as_printed(days[:1], solved=False)
    assert shown("2027-03-01.pdf") == as_printed(days[5:6], solved=False) + as_printed(days[4:5], solved=True)
    assert "28 Feb" in words_in("2027-03-01.pdf") and "1 · 28 Feb" not in words_in("2027-03-01.pdf")
    assert "keep_numbers" in written.notes[0]


def test_one_document_has_the_day_before_and_no_answer_of_its_last_day(days):
    jobs.export("days.json", "week.pdf", number="9,6", order="given", keep_numbers=True, **DAILY)
    answers = [grid for grid in shown("week.pdf") if grid[1]]
    assert answers == as_printed([days[7], days[5]], solved=True)
    assert "9 · " in words_in("week.pdf") and "6 · " in words_in("week.pdf")


def test_a_false_answer_of_the_day_before_is_not_printed(days):
    stored = json.loads(Path("days.json").read_text())
    stored["puzzles"][0]["solution"] = stored["puzzles"][1]["solution"]
    saved("bad.json", json.dumps(stored))
    assert hitori("export", "bad.json", "--number", 2, "--answers", "next", "--out", "{date}.pdf").status == 1
    assert hitori("export", "bad.json", "--number", 2, "--out", "{date}.pdf").status == 0


def test_text_keeps_numbers_too(pack):
    jobs.export(pack, "p.txt", number="3,11", keep_numbers=True)
    assert [entry.fields["title"].split()[-1] for entry in read("p.txt")] == ["3", "11"]


@pytest.mark.parametrize(
    ("out", "options", "files"),
    [
        ("art/p.svg", {}, ["art/p-006.svg", "art/p-006-answer.svg"]),
        ("art/p.png", {"answers": "none"}, ["art/p-006.png", ""]),
        ("{date}.pdf", {"bare": True}, ["2027-03-01.pdf", "2027-03-01-answers.pdf"]),
        ("{date}.pdf", DAILY, ["2027-03-01.pdf", "2027-03-02.pdf"]),
        ("=p.pdf", {}, ["./=p.pdf", "./=p.pdf"]),
        ("p.links", {}, ["p.links", ""]),
    ],
)
def test_the_manifest_names_the_files_of_each_puzzle(days, out, options, files):
    jobs.export("days.json", out, date="2027-03-01:2027-03-02", keep_numbers=True, manifest="m.csv", **options)
    first, last = rows_of("m.csv")
    assert list(first) == ["number", "date", "level", "size", "id", "file", "answer_file"]
    assert list(first.values()) == ["6", "2027-03-01", days[5].level, "6x6", days[5].id, *files]
    assert Path(last["file"]).exists() and (last["answer_file"] == "") == (options == DAILY or not files[1])
    assert all(Path(name).exists() for name in files)


def test_the_manifest_has_true_levels_and_paths_from_its_own_folder(pack):
    Path("lists").mkdir()
    source = saved("p.jsonl", json.dumps({"grid": pack[0].grid.to_lists(), "level": "extreme"}))
    jobs.export(source, "p.txt", manifest="lists/m.csv")
    assert [(row["level"], row["file"]) for row in rows_of("lists/m.csv")] == [("easy", "../p.txt")]
    for out, manifest, cause in (("q.txt", "lists/m.csv", "exists"), ("q.csv", "q.csv", "both write")):
        with pytest.raises(InputError, match=cause):
            jobs.export(pack, out, manifest=manifest)
        assert not Path(out).exists()
    write(pack, "w.json", PrintOptions(manifest="w.csv"))
    assert [row["id"] for row in rows_of("w.csv")] == [puzzle.id for puzzle in pack]


def test_a_recipe_has_a_manifest_that_survives_an_interruption():
    recipe, stop = saved("r.toml", 'size = 5\ncount = 4\nseed = 1\n[print]\nmanifest = "m.csv"'), threading.Event()
    with pytest.raises(jobs.Cancelled), jobs.cancelled_by(stop):
        jobs.generate(recipe, ["p.json", "art/{id}.svg"], jobs=1, progress=lambda done, _: done == 2 and stop.set())
    assert not Path("m.csv").exists()
    for _ in ("unfinished", "finished, but for the manifest"):
        jobs.generate(recipe, ["p.json", "art/{id}.svg"], resume=True, jobs=1)
        assert [row["file"] for row in rows_of("m.csv")] == [f"art/{one.id}.svg" for one in load_pack("p.json")]
        Path("m.csv").unlink()


def test_a_draft_is_drawn_only_when_asked_and_is_marked():
    refused = hitori("export", NO_SOLUTION, "--out", "d.svg")
    assert refused.status == 1 and "--draft" in refused.err
    assert hitori("export", NO_SOLUTION, "--draft", "--out", "d.svg", "--out", "d.pdf").status == 1
    assert not list(Path().iterdir())
    assert hitori("export", NO_SOLUTION, "--draft", "--bare", "--out", "d.svg", "--out", "d.png").status == 0
    assert sorted(path.name for path in Path().iterdir()) == ["d.png", "d.svg"]
    assert "".join(ElementTree.parse("d.svg").getroot().itertext()).split()[:10] == [*"111112231", "DRAFT"]
    with Image.open("d.png") as image:
        band = image.convert("L").crop((50, image.width + 50, image.width - 50, image.height - 50))
    assert 0.01 < band.histogram()[255] / (band.width * band.height) < 0.3
    jobs.export(NO_SOLUTION, "own.svg", draft=True, words={"draft": "<b> & co"})
    assert "<b> & co" in ElementTree.parse("own.svg").getroot().itertext()
    jobs.export(NO_SOLUTION, "shapes.svg", draft=True, outlines=True, language="it")
    assert Path("shapes.svg").read_text().count("<path") == 2 + 9 + 1


@pytest.mark.parametrize(
    ("flags", "notes"),
    [
        ("--answers back --out p.csv", ["--answers back is ignored by csv output"]),
        ("--answers next --out p.svg", ["--answers next is ignored by artwork, whose answers are files of their own"]),
        ("--paper A5 --out p.csv --out p.html", ["--paper is ignored by csv output and html output"]),
        ("--paper A5 --bare --out p.pdf", ["--paper is ignored by a bare PDF"]),
        ("--blurb B --out p.pdf", ["--blurb is ignored by a PDF with no --cover"]),
        ("--title T --out p.png --manifest m.csv", ["--title is ignored by png output"]),
        ("--keep-numbers --out p.json", ["--keep-numbers is ignored by json output"]),
        ("--paper A5 --answers back --out p.csv --out p.pdf", []),
        ("--keep-numbers --out {number}.json", []),
        ("--recipe r.toml --out p.csv", []),
    ],
)
def test_an_option_that_no_output_reads_gets_a_note(flags, notes):
    saved("r.toml", '[print]\npaper = "A5"')
    result = hitori("export", "4x3:214443243431", *flags.split())
    assert result.status == 0 and [line[6:] for line in result.err.splitlines() if line.startswith("note")] == notes


@pytest.mark.parametrize("out", ["p.json", "-"])
def test_generate_has_those_notes_too(out):
    assert "note: --book is ignored by json" in hitori("generate", "--size", 5, "--book", "--out", out).err
