"""The order of an export, a file for each puzzle, and files that are never lost."""

import codecs
import json
import os
import threading
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import jsonschema
import pytest
from support import ROOT, hitori, saved, windows_lacks

from hitori.formats import PrintOptions, load_pack, read, write
from hitori.formats.checking import intake
from hitori.formats.outputs.atomic import NameTaken, publish, remove_leftovers
from hitori.formats.outputs.kinds import EXTENSIONS, FORMATS
from hitori.jobs import export
from hitori.publish.extensions import ALIASES, EXTENSION_OF
from hitori.solver import InputError


def changed(pack, **columns):
    """The pack with these values, one for each puzzle, and cut to their length."""
    rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    return replace(pack[:], puzzles=[replace(puzzle, **row) for puzzle, row in zip(pack, rows, strict=False)])


def places(pack, path):
    grids = [puzzle.grid for puzzle in pack]
    return [grids.index(entry.grid) for entry in read(path)]


def names(folder="."):
    return sorted(path.as_posix() for path in Path(folder).rglob("*") if path.is_file())


@pytest.fixture
def daily(pack):
    days = [date(2027, 1, 30) + timedelta(number) for number in range(3)]
    return changed(pack, date=days, section="ABA", style=["crafted", "plain", None], label=["Fiendish", None, None])


@pytest.mark.parametrize("out", ["out.json", "out.links"])
def test_each_order(pack, out):
    def ordered(*flags):
        assert hitori("export", "in.json", "--out", out, "--force", *flags).status == 0
        return places(pack, out)

    write(changed(pack, section=[None] * 12), "in.json")
    assert ordered("--number", "9,2-3,1") == [0, 1, 2, 8]
    assert ordered("--number", "9,2-3,1", "--order", "given") == [8, 1, 2, 0]
    assert ordered("--id", pack[5].id, "--id", pack[2].id[:8], "--order", "given") == [5, 2]
    assert ordered("--order", "score") == sorted(range(12), key=lambda n: pack[n].score)
    assert ordered("--order", "level") == sorted(range(12), key=lambda n: (pack[n].level.rank, pack[n].score))
    assert "unknown order" in hitori("export", "in.json", "--to", "link", "--order", "size").err


def test_a_section_comes_together_across_packs(pack):
    both = [changed(pack, section="AABB"), changed(pack[4:], section=["B", None, "A"])]
    export(both, ["book.json", "book.html"])
    assert places(pack, "book.json") == [0, 1, 6, 2, 3, 4, 5]
    export(both, "merged.json")
    assert places(pack, "merged.json") == list(range(7))
    export(both, ["listed.json", "listed.html"], number="1,3,2", order="given")
    assert places(pack, "listed.json") == [0, 2, 1]
    export(both, "ramp.json", order="score", number="1-5,7")
    chapters = [sorted(members, key=lambda n: pack[n].score) for members in ([0, 1, 6], [2, 3, 4])]
    assert places(pack, "ramp.json") == sum(sorted(chapters, key=lambda members: pack[members[0]].score), [])


def test_a_pack_in_another_order_is_no_longer_what_its_seed_gives(pack):
    export(pack, "same.json", order="given")
    export(pack, "turned.json", order="given", number="2-,1")
    turned = load_pack("turned.json")
    assert (load_pack("same.json").seed, turned.seed, turned.extra["sources"][0]["seed"]) == (
        pack.seed,
        None,
        pack.seed,
    )


@pytest.mark.parametrize("with_steps", [False, True])
def test_a_calendar_keeps_its_order_and_each_puzzle_its_style_date_and_label(daily, with_steps):
    export(daily, ["out.json", "out.html"], with_steps=with_steps)
    assert [replace(puzzle, steps=None) for puzzle in load_pack("out.json")] == list(daily)
    schema = json.loads((ROOT / "formats" / "pack.schema.json").read_text())
    jsonschema.validate(json.loads(Path("out.json").read_text()), schema)


@pytest.mark.parametrize("extension", [one for one in EXTENSIONS if one != "mjs"])  # which holds no puzzle
def test_a_field_in_the_name_gives_a_file_for_each_puzzle(daily, extension):
    options = PrintOptions(answers="none", first_number=9)
    (written,) = export(daily, f"site/{{date}}/{{number}}.{extension}", options)
    expected = [f"site/{day}.{extension}" for day in ("2027-01-30/009", "2027-01-31/010", "2027-02-01/011")]
    assert [path.as_posix() for path in written.paths] == names() == expected
    if extension in ("pdf", "html", "svg", "png", "penpa"):  # these are not read
        assert len({path.read_bytes() for path in written.paths}) == 3
    else:
        assert [places(daily, path) for path in written.paths] == [[0], [1], [2]]


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
def test_every_name_of_a_format_gives_the_same_file_and_the_help_lists_it(pack, format):
    path, *_ = write(pack[:1], f"out.{EXTENSION_OF[format.name]}", PrintOptions(answers="none")).paths
    for name in (
        format.name,
        EXTENSION_OF[format.name].upper(),
        *(one for one in ALIASES if ALIASES[one] == format.name),
    ):
        write(pack[:1], "named", PrintOptions(answers="none"), format=name, force=True)
        assert Path("named").read_bytes() == path.read_bytes()
    words = hitori("export", "--help").out.replace(",", " ").replace(".\n", " ").replace("-\n", "").split()
    assert {format.name, f".{EXTENSION_OF[format.name]}"} <= set(words)


def test_a_file_of_a_series_is_that_puzzle_alone_and_gives_no_seed_away(pack):
    write(pack, "{id}.json")
    write(pack, "p{number}.html")
    write(pack[1:2], "alone.html", PrintOptions(first_number=2))
    assert Path("p002.html").read_bytes() == Path("alone.html").read_bytes()
    piece = load_pack(f"{pack[4].id}.json")
    assert (piece.puzzles, piece.seed, piece.request) == ((pack[4],), None, None)


def test_a_series_that_cannot_be_written_whole_is_not_begun(pack, daily):
    saved("003.txt", "mine")
    for source, name, message in [
        (daily, "{number}.txt", "003.txt exists"),
        (pack, "{date}.txt", "puzzle 1 has no date"),
        (changed(daily, date=[daily[0].date] * 2), "{date}.txt", "both write 2027-01-30.txt"),
        (pack, "{number:02}.txt", "is not a field"),
    ]:
        with pytest.raises(InputError, match=message):
            export(source, ["all.json", name])
    assert names() == ["003.txt"]


@pytest.mark.parametrize("form", ["json", "jsonl"])
def test_too_many_puzzles_are_refused_before_any_is_checked(pack, monkeypatch, form):
    write(pack, f"in.{form}")
    monkeypatch.setattr("hitori.formats.outputs.output.MAX_DRAWN", 6)
    assert export([f"in.{form}"] * 2, "{number}.json", size=6)[0].count == 6
    assert export(f"in.{form}", "hard{number}.json", level="hard")[0].count == 4
    monkeypatch.setattr(intake.Intake, "__call__", lambda *_: pytest.fail("a puzzle was checked"))
    with pytest.raises(InputError, match="at most 6 puzzles"):
        export(f"in.{form}", "{id}.pdf")


def test_a_cover_needs_a_pdf(pack):
    with pytest.raises(InputError, match="one output must be a PDF"):
        export(pack, "out.html", PrintOptions(book=True, cover="cover.pdf"))


def test_export_parses_each_puzzle_once(pack, monkeypatch):
    write(pack, "in.json")
    parsed, decode = [], json.JSONDecoder.raw_decode

    def counting(*arguments, **keywords):
        parsed.append((result := decode(*arguments, **keywords))[0])
        return result

    monkeypatch.setattr(json.JSONDecoder, "raw_decode", counting)
    for outputs in (["out.json"], ["out.jsonl", "out.html", "out.svg"]):
        parsed.clear()
        export("in.json", outputs)
        ids = [value["id"] for value in parsed if isinstance(value, dict) and "grid" in value]
        assert ids[:12] == [puzzle.id for puzzle in pack] and len(ids) <= 13  # the last may meet the end of a buffer


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_during_the_work_is_not_replaced(monkeypatch, has_links):
    def chunks():
        saved("out", "theirs")
        yield b"ours"

    def refuse(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(NameTaken):
        publish(Path("out"), chunks(), replace=False, sync=False)
    publish(Path("free"), [b"ours"], replace=False, sync=False)
    assert {name: Path(name).read_text() for name in names()} == {"out": "theirs", "free": "ours"}


@pytest.mark.parametrize("force", [False, True])
def test_two_threads_that_write_one_path_never_mix(force):
    midway, wrote = threading.Barrier(2, timeout=30), []

    def chunks(letter):
        yield letter * 100_000
        midway.wait()
        yield letter

    def work(letter):
        try:
            publish(Path("out"), chunks(letter), replace=force, sync=False)
            wrote.append(letter * 100_001)
        except NameTaken:
            pass

    threads = [threading.Thread(target=work, args=[letter]) for letter in (b"a", b"b")]
    for action in ("start", "join"):
        for thread in threads:
            getattr(thread, action)()
    assert len(wrote) == 1 + force and Path("out").read_bytes() in wrote and names() == ["out"]


def test_only_the_leftovers_of_the_given_files_are_removed():
    for name in (".a[1].txt.0f.part", ".b.txt.0f.part", ".c.txt.0f.part", "b.txt"):
        saved(name, "")
    remove_leftovers([Path("a[1].txt"), Path("b.txt"), Path("none/d.txt")])
    assert names() == [".c.txt.0f.part", "b.txt"]


@windows_lacks("file modes")
def test_force_keeps_the_mode_of_the_file(pack):
    Path(saved("out.json", "old")).chmod(0o600)
    write(pack, "out.json", force=True)
    assert Path("out.json").stat().st_mode & 0o777 == 0o600 and load_pack("out.json") == pack


@pytest.mark.parametrize("extension", ["csv", "tsv"])
def test_a_table_has_a_byte_order_mark_only_if_it_is_not_ascii(pack, extension):
    for section, expected in (("Cafe", False), ("Caffè", True)):
        (path,) = write(changed(pack, section=["A", section]), f"{expected}.{extension}").paths
        assert path.read_bytes().startswith(codecs.BOM_UTF8) == expected
        assert places(pack, path) == [0, 1] and section in list(read(path))[1].fields["title"]
