"""Tables, workbooks, PencilBox, links in prose and marks, as people save them."""

import base64
import bz2
import csv
import gzip
import io
import json
import lzma
import zlib
from itertools import accumulate
from pathlib import Path

import pytest
from PIL import Image
from support import DATA, SMALL, as_text, hitori, saved
from test_guessing import ONE, TWO, answer, flat, grids
from workbooks import workbook, xlsx, zipped
from writings import SQUARE

from hitori.formats import parse, read, read_marks, to_game_id, to_link
from hitori.jobs import export
from hitori.solver import Grid, InputError

ANSWERS = json.loads((DATA / "files" / "lists-then-answers.json").read_text())[2:]


def run(grid, separator=""):
    return separator.join(map(str, flat(grid)))


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def found(content, **options):
    return [entry.error or entry.grid.to_lists() for entry in read(saved("file", content), **options)]


@pytest.mark.parametrize(
    "value",
    [
        [ONE, TWO, *ANSWERS],
        [[ONE, TWO], ANSWERS],
        [[ONE, ANSWERS[0]], [TWO, ANSWERS[1]]],
        [ONE, TWO, answer("X", "O")],
        [ONE, TWO, [list(map(int, row)) for row in answer("0")]],
        {"puzzles": [ONE, TWO, *ANSWERS]},
        {"data": [ONE, TWO, *ANSWERS]},
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_answers_after_a_list_of_grids_are_no_puzzles(value, indent):
    assert grids(json.dumps(value, indent=indent)) == [ONE, TWO]


@pytest.mark.parametrize("code", [to_link, to_game_id])
@pytest.mark.parametrize(
    "form", ["{}.", "{}!", "Try {}?!", "See {}...", "({}).", "“{}”.", "**{}**", "`{}`:", "[it]({}), or", "{}…", "{}。"]
)
def test_a_code_in_a_sentence(code, form):
    assert grids(form.format(code(ONE))) == [ONE]


@pytest.mark.parametrize("end", ["", ".", "...", "!"])
def test_a_blank_at_the_end_of_a_link_is_no_full_stop(end):
    assert next(read("hitori/2/2/112." + end)).grid == Grid([[1, 1], [2, None]])
    assert "need 4 cells" in next(read("hitori/2/2/11121" + end)).error


CELLS = {
    "run": run,
    "run as a float": lambda grid: run(grid) + ".0",
    "run in thousands": lambda grid: f"{int(run(grid)):,}",
    "run in spaced thousands": lambda grid: f"{int(run(grid)):,}".replace(",", "\u202f"),
    "spaced run": lambda grid: run(grid, " "),
    "run with commas": lambda grid: run(grid, ","),
    "slashes": lambda grid: "/".join(as_text(grid, "").split()),
    "bars": lambda grid: "|".join(as_text(grid, "").split()),
    "words": lambda grid: " ".join(as_text(grid, "").split()),
    "semicolons": lambda grid: ";".join(as_text(grid).splitlines()),
    "lines": as_text,
    "list": json.dumps,
    "link": to_link,
}


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "above", [[], [["id", "Puzzle", "solution", "level"]], [["Week 3"], [], ["No.", "Grid", "Key", "Note"]]]
)
def test_a_table_with_a_puzzle_in_each_row(cell, delimiter, above):
    rows = [[n, CELLS[cell](grid), "0001010010100000", "easy"] for n, grid in enumerate([ONE, SQUARE, TWO], 1)]
    below = [["", ""], ["Total", "", "1"], ["By Ann"], ["```"]]
    assert grids(table([*above, *rows, *below], delimiter)) == [ONE, SQUARE, TWO]


def test_a_row_keeps_its_columns_and_may_state_its_size():
    for sides in ({"Rows": "3", "Cols": "4"}, {"size": "3x4"}):
        (entry,) = read(saved("t.csv", table([[*sides, "cells"], [*sides.values(), run(SMALL)]])))
        assert (entry.grid, entry.fields, entry.warning) == (Grid(SMALL), sides, None)


@pytest.mark.parametrize("headings", [["", *range(16)], ["id", *(f"r{n // 4}c{n % 4}" for n in range(16))]])
def test_a_table_with_a_column_for_each_cell(headings):
    assert grids(table([headings, [0, *flat(ONE)], [1, *flat(TWO)]])) == [ONE, TWO]


@pytest.mark.parametrize("headings", [[["id", "puzzle"]], []])
@pytest.mark.parametrize(
    ("cell", "cause"), [(run(ONE)[1:], "no square"), ("4.32334E+15", "rounded"), (run(ONE)[:15] + "0", "rounded")]
)
def test_a_spoilt_row_is_reported_in_its_place(headings, cell, cause):
    first, second, third = found(table([*headings, ["a", cell], ["b", run(TWO)], ["c", cell]]))
    assert cause in first and f"line {len(headings) + 1}:" in first and second == TWO and cause in third


def test_rows_of_numbers_below_a_table_are_not_taken_for_notes():
    assert found(table([["id", "puzzle"], [1, run(ONE)], [4323]])) == [ONE, "file, line 3: 'puzzle' is empty"]


def test_a_column_is_chosen_by_its_key():
    text = table([["id", "before", "after"], [1, run(ONE), run(TWO)]])
    with pytest.raises(InputError, match="'before', 'after'; choose one"):
        parse(text)
    assert grids(text, key="after") == [TWO]


def pencilbox(grid, marks="", separator=" "):
    return f"{len(grid)}\n{len(grid[0])}\n" + as_text(grid, separator).replace("None", "0") + marks


@pytest.mark.parametrize("marks", ["", "+ + + #\n+ + + +\n. . # .\n", "# . . .\n" * 3, ". . . . \n" * 3])
@pytest.mark.parametrize("separator", " ,\t")
def test_pencilbox(marks, separator):
    blanked = [[None, *SMALL[0][1:]], *SMALL[1:]]
    text = pencilbox(blanked, marks, separator)
    assert grids(text) == grids("Monday\n\n" + text) == grids(text, format="pencilbox") == [blanked]
    assert grids(text + "\n" + pencilbox(SQUARE)) == [blanked, SQUARE]


def test_a_count_and_a_size_are_not_pencilbox_and_a_lost_row_is_named():
    assert grids("4\n" + ("4\n" + as_text(ONE)) * 4) == [ONE] * 4
    assert "line 5: the height is 4" in found("4\n4\n" + as_text(ONE[:3]) + "+ + + #\n")[0]


def test_a_workbook_gives_the_puzzles_of_all_its_sheets():
    content = workbook(
        Notes=[["Made in 2027"], ["Shade 3 or 4 cells"]],
        Monday=[[], [None, "First"], *([None, *row] for row in ONE), [], *([None, *row] for row in SQUARE)],
        Empty=[],
        Bank=[["id", "puzzle"], [1, run(TWO)], [2, int(run(ONE))]],
        Answers=ANSWERS[0],
    )
    *good, rounded = found(content)
    assert good == [ONE, SQUARE, TWO] and "sheet 'Bank', line 3: a spreadsheet has rounded" in rounded
    assert next(read("file")).place == "file, sheet 'Monday', line 3"


def test_a_spoilt_sheet_is_not_taken_for_notes():
    assert "sheet 'B', line 2" in found(workbook(A=ONE, B=[ONE[0], [1, "oops", 2, 3], *ONE[2:]]))[1]
    assert "'#N/A'" in found(workbook(A=[ONE[0], [1, "#N/A", 2, 3], *ONE[2:]]))[0]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"A1": "><v>1</v>", "XFD1048576": "><v>1</v>"}, "past the limit of 32,000,000 cells"),
        ({"XFD1048576": "><v>1</v>"}, "line 1048576: .*past the limit of 32,000,000 cells"),
        ({"A1": 's="2"><v>4323344122431432</v>'}, "out of range"),
        ({"A1": 's="1"><v>-1e300</v>'}, "out of range"),
        ({"A1": "><v>1</v>", "B1": 't="e"><v>#DIV/0!</v>', "A2": "><v>1</v>", "B2": "><v>2</v>"}, "'#DIV/0!'"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_workbook_that_cannot_be_read_names_the_cause(cells, message):
    with pytest.raises(InputError, match=message):
        raise InputError(*found(xlsx(cells)))


def picture(format):
    content = io.BytesIO()
    Image.new("RGB", (4, 4)).save(content, format)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *((packer.compress(as_text(ONE).encode()), "compressed; unpack") for packer in (gzip, bz2, lzma)),
        *((picture(kind), "a picture.*type its numbers") for kind in ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")),
        (picture("PDF"), "a PDF.*the pack.*type its numbers"),
        (zipped({"p.txt": as_text(ONE)}), "an archive.*unpack"),
        ((DATA / "files" / "sheet.xlsx").read_bytes()[:900], "damaged"),
        ('<?xml version="1.0"?>\n<svg><text x="1">4</text></svg>', "a picture"),
        ("<!DOCTYPE html>\n<p>Hitori</p>", "a web page"),
        ('<?xml version="1.0"?>\n<puzzle type="hitori">\n<brow row="1">4 3 2 3 </brow>\n</puzzle>', "is XML"),
        ("<puzzle><row>1 1</row><row>1 2</row></puzzle>", "is XML"),
        ("http://www.kanpen.net/hitori.html?problem=2/2/1_1/1_2/", "Kanpen link"),
        ("See http://www.kanpen.net/hitori.html?problem=2/2/1_1/1_2/.", "Kanpen link"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(content, message):
    with pytest.raises(InputError, match=message):
        raise InputError(*found(content))


def test_tags_around_plain_rows_do_no_harm():
    assert grids(f"<pre>\n{as_text(ONE)}</pre>") == [ONE]


POSITION = "+ + . #\n# + + +\n. . . .\n"


@pytest.mark.parametrize(
    "content",
    [
        "OO?X\nXOOO\n????",
        "Mine\no,o,.,x\nx,o,o,o\n.,.,.,.",
        "..?X\nX...\n????",
        POSITION,
        "pzprv3\nhitori\n" + pencilbox(SMALL, POSITION),
        pencilbox(SMALL, POSITION),
        workbook(Marks=["OO?X", "XOOO", "????"]),
    ],
    ids=range(7),
)
def test_marks_in_other_signs(content):
    assert read_marks(saved("marks", content), SMALL) == ("..?#", "#...", "????")


def test_a_puzzle_in_the_place_of_marks_is_named():
    with pytest.raises(InputError, match="holds a puzzle, not marks"):
        read_marks(saved("marks", as_text(SMALL)), SMALL)
    with pytest.raises(InputError, match="marks of another puzzle"):
        read_marks(saved("marks", pencilbox(SMALL[::-1], POSITION)), SMALL)


@pytest.mark.parametrize("verb", ["hint", "check"])
@pytest.mark.parametrize("start", ["pzprv3\nhitori\n", ""])
def test_a_saved_game_needs_no_file_of_marks(verb, start):
    saved("game", start + pencilbox(SMALL, POSITION)), saved("p.txt", as_text(SMALL)), saved("m", "..?#\n#...\n????")
    (own,), (given,) = hitori(verb, "game", "--json").records, hitori(verb, "p.txt", "--marks", "m", "--json").records
    assert own == given and "error" not in own
    result = hitori(verb, "p.txt")
    assert result.status == 2 and "no marks of its own" in result.err and "--marks" in result.err


@pytest.mark.parametrize("marks", ["..?#\n#...\n????", "????\n" * 3, "OOOX\nXOOO\nOOXO"])
def test_swapped_puzzle_and_marks_are_named(marks):
    result = hitori("check", saved("m.txt", marks), "--marks", saved("p.txt", as_text(SMALL)))
    assert result.status == 2 and "seem swapped: p.txt holds a puzzle" in result.err


@pytest.mark.parametrize("size", [(3, 4), (4, 3), (5, 5), (6, 12), (1, 1)])
def test_a_penpa_link_puts_each_number_in_its_cell_and_the_grid_in_the_middle(size):
    rows, columns = size
    grid = [[(r * columns + c) or None for c in range(columns)] for r in range(rows)]
    export(saved("p.json", json.dumps({"grid": grid})), "p.penpa")
    packed = Path("p.penpa").read_text().removeprefix("https://swaroopg92.github.io/penpa-edit/#m=solve&p=")
    head, _, _, layer, _, steps = zlib.decompress(base64.b64decode(packed), -15).decode().split("\n")
    kind, width, height, *_, centre = head.split(",")[:10]
    # Where Penpa+ has its points, in cells from the grid's corner.
    offsets = [(0.5, 0.5), (1, 1), (1, 0.5), (0.5, 1)]
    points = [(r + y, c + x) for y, x in offsets for r in range(-2, rows + 2) for c in range(-2, columns + 2)]
    assert (kind, int(height), int(width), points[int(centre)]) == ("square", rows, columns, (rows / 2, columns / 2))
    cells = {(r + 0.5, c + 0.5): grid[r][c] for r in range(rows) for c in range(columns)}
    assert [points[point] for point in accumulate(json.loads(steps))] == list(cells)
    drawn = {points[int(point)]: value for point, value in json.loads(layer)["number"].items()}
    assert drawn == {cell: [str(number), 1, "1"] for cell, number in cells.items() if number}
