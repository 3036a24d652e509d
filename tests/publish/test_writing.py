import csv
import io
import json
import xml.etree.ElementTree as ElementTree
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from support import SMALL, SMALL_SOLUTION, saved, small_grids

from hitori.formats import PrintOptions, parse, read, to_game_id, to_link, to_png, to_svg, write
from hitori.jobs import export
from hitori.solver import Grid, InputError

BOUNDARIES = [[9, 10, 15, 16, 35, 36] + [1] * 30, list(range(1, 37))]


def round_trip(grids, extension):
    saved("in.jsonl", "".join(json.dumps({"grid": grid}) + "\n" for grid in grids))
    (written,) = export("in.jsonl", f"out.{extension}", force=True)
    return [entry.grid and entry.grid.to_lists() for path in written.paths for entry in read(path)]


@pytest.mark.parametrize("extension", ["txt", "csv", "tsv", "links", "ids", "pzprv3"])
def test_round_trips_keep_rectangles_and_the_numbers_at_each_boundary(extension):
    grids = [SMALL, BOUNDARIES, [list(column) for column in zip(*BOUNDARIES, strict=True)]]
    assert round_trip(grids, extension) == grids
    assert [round_trip([grid], extension)[0] for grid in grids] == grids


@pytest.mark.parametrize("extension", ["txt", "csv", "tsv"])
def test_text_holds_any_grid(extension):
    awkward = [
        [[10], [11]],
        [[2, 2], [1, 2], [2, 1]],
        [[None]],
        [[None, None]],
        [[12]],
        [[0, 9999]],
        [[1, 2, 3, 4]] * 5,
    ]
    grids = [*awkward, *small_grids(1, 200)]
    assert round_trip(grids, extension) == grids
    assert [round_trip([grid], extension)[0] for grid in grids[:60]] == grids[:60]


def test_links_and_game_ids_put_the_width_first():
    assert to_link(SMALL) == "https://puzz.link/p?hitori/4/3/214443243431"
    assert to_link([[9, 10, 15], [16, 35, 36]]).endswith("/3/2/9afgz-10")
    assert to_game_id(SMALL) == "4x3:214443243431"
    assert parse(to_link([[None, 576, 1295]])) == [Grid([[None, 576, 1295]])]


@pytest.mark.parametrize(
    ("extension", "grid", "message"),
    [
        ("links", [[0, 1]], "r1c1 is 0"),
        ("pzprv3", [[1, 1296]], "r1c2 is 1296"),
        ("ids", [[1, 3], [1, 1]], "r1c2 is 3"),
        ("ids", [[1, None], [1, 1]], "blank"),
        ("ids", [[1, 2]], "sides from 2"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_and_nothing_is_written(extension, grid, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        round_trip([SMALL, grid], extension)
    assert [path.name for path in Path().iterdir()] == ["in.jsonl"]


@pytest.mark.parametrize("title", ["=1+1", "@SUM(A1)", '",=cmd()', "a;=1", "x\n=2", "-1\t+2", "Answers", "1 2 3"])
def test_a_title_cannot_become_a_formula_or_a_row(pack, title):
    write(replace(pack, title=title), "out.csv")
    for delimiter in ",;\t":
        cells = [
            cell for row in csv.reader(io.StringIO(Path("out.csv").read_text()), delimiter=delimiter) for cell in row
        ]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert [entry.grid for entry in read("out.csv")] == [puzzle.grid for puzzle in pack]


def test_an_svg_shows_the_numbers_and_the_shading():
    root = ElementTree.fromstring(to_svg(SMALL, SMALL_SOLUTION))
    assert [int(text.text) for text in root.findall(".//{*}text")] == [number for row in SMALL for number in row]
    boxes = [(box.get("y"), box.get("x")) for box in root.findall("{*}rect") if box.get("fill") == "#b0b0b0"]
    assert boxes == [("0", "120"), ("40", "0"), ("80", "80")]
    assert Grid(SMALL)._repr_svg_() == to_svg(SMALL)


def test_a_png_shades_the_solution_and_keeps_its_figures_black():
    image = Image.open(io.BytesIO(to_png(SMALL, SMALL_SOLUTION)))
    for row, column in Grid(SMALL).cells():
        cell = image.crop((19 + column * 120, 19 + row * 120, 119 + column * 120, 119 + row * 120))
        assert cell.getextrema() == (0, 176 if SMALL_SOLUTION[row][column] == "#" else 255)


def test_pictures_are_one_file_for_each_puzzle_and_answer(pack):
    written = write(replace(pack, puzzles=pack.puzzles[:2]), "art/p.svg", PrintOptions(first_number=9))
    assert [path.name for path in written.paths] == ["p-009.svg", "p-009-answer.svg", "p-010.svg", "p-010-answer.svg"]
    assert written.paths[3].read_text() == to_svg(pack[1].grid, pack[1].solution)


def test_a_failed_write_leaves_the_old_file_whole(pack, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    saved("pack.json", "old")
    with pytest.raises(InputError, match="`force=True`"):
        write(pack, "pack.json")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(InputError, match="cannot write pack.json: No space"):
        write(pack, "pack.json", force=True)
    assert [path.read_text() for path in Path().iterdir()] == ["old"]
