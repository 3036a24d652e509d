"""Inputs in the shapes of public files: each gives the right grids, or is refused by name."""

import json
from urllib.parse import quote

import pytest
from support import DATA, SMALL, as_text, hitori, saved
from writings import SQUARE

from hitori.formats import load_pack, parse, read, to_game_id, to_link
from hitori.jobs import export, verify
from hitori.solver import InputError

FILES = json.loads((DATA / "files" / "expected.json").read_text())
REFUSED = {"penpa.txt": r"Penpa\+", "facts.lp": "ASP", "table.html": "HTML table"}
ONE, TWO = FILES["matrix.sce"]["grids"]
SHADED = {(0, 3), (1, 1), (2, 0), (2, 2)}  # the solution of ONE


def grids(text, **options):
    return [grid.to_lists() for grid in parse(text, **options)]


def flat(grid):
    return [cell for row in grid for cell in row]


def answer(shaded, white="{}"):
    return [[(shaded if (r, c) in SHADED else white).format(n) for c, n in enumerate(row)] for r, row in enumerate(ONE)]


def lettered(grid):
    return [[chr(96 + number) for number in row] for row in grid]


@pytest.mark.parametrize("name", FILES)
def test_each_sample_file(name):
    if name in REFUSED:
        with pytest.raises(InputError, match=REFUSED[name]):
            parse((DATA / "files" / name).read_text())
    else:
        assert [entry.grid and entry.grid.to_lists() for entry in read(DATA / "files" / name)] == FILES[name]["grids"]


@pytest.mark.parametrize("separator", [" ", ",", ";", "\t", "", "\n"])
@pytest.mark.parametrize("size", ["", "5{}", "5{0}5{0}", "5\n", "5x5\n"])
def test_a_square_in_one_run(separator, size):
    assert grids(size.format(separator) + separator.join(map(str, flat(SQUARE)))) == [SQUARE]


def test_a_size_and_a_number_are_still_a_title():
    assert grids("4x4 2027\n" + as_text(ONE)) == [ONE]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nNext\n"])
@pytest.mark.parametrize("separator", [" ", ",", ""])
@pytest.mark.parametrize("several", [[ONE, TWO], [ONE, SQUARE, TWO], [SQUARE] * 25, [ONE, TWO] * 600])
def test_a_grid_on_each_line(between, separator, several):
    assert grids(between.join(separator.join(map(str, flat(grid))) for grid in several)) == several


@pytest.mark.parametrize(
    "text",
    [
        "4323 3441 2243 1432",
        "4323/3441/2243/1432",
        '["4323", "3441", "2243", "1432"]',
        "4 3 2 3, 3 4 4 1, 2 2 4 3, 1 4 3 2",
        "4 4323344122431432",
        "4x4 4323344122431432",
        "4x4,4,3,2,3,3,4,4,1,2,2,4,3,1,4,3,2",
        "4323344122431432\n0001010010100000",
        "4323\n3441\n2243\n1432\n0001\n0100\n1010\n0000",
        "grid:\n" + "".join(f"  - {row}\n" for row in ONE),
    ],
)
def test_other_signs_of_where_rows_end(text):
    assert grids(text) == [ONE]


def test_a_run_may_be_as_long_as_the_largest_grid():
    large = [[(row + column) % 100 + 1 for column in range(100)] for row in range(100)]
    assert grids(as_text([flat(large)])) == grids(str(flat(large))) == [large]


@pytest.mark.parametrize("text", ["1 2 1", "1 2 3 1", "1\n2\n2\n", "7", "[1, 2, 1]", "[[1, 2, 1]]", "Title\n1 2 1"])
def test_one_row_or_column_is_never_taken_without_a_word(text):
    (entry,) = read(saved("p.txt", text))
    assert f"read as a grid of {entry.grid.size}" in entry.warning and 1 in (entry.grid.rows, entry.grid.columns)


def test_a_size_line_keeps_a_row_that_could_be_folded():
    (entry,) = read(saved("p.txt", "1x16\n" + as_text([flat(ONE)])))
    assert (entry.grid.size, entry.warning) == ("1x16", None)


@pytest.mark.parametrize(
    "text",
    [
        "2 1 4 4; 4 3 2 4; 3 4 3 1",
        "2,1,4,4;4,3,2,4;3,4,3,1;",
        "3 4 2 1 4 4 4 3 2 4 3 4 3 1",
        "A = [2, 1, 4, 4; 4, 3, 2, 4; 3, 4, 3, 1]  % mine",
        "A = [2 1 4 4;\n 4 3 2 4;\n 3 4 3 1];\nn = 4;\ndisp(A(1, 2))",
        "[\n2, 1, 4, 4,\n4, 3, 2, 4,\n3, 4, 3, 1,\n]",
        "n = 4;\nboard = [| 2, 1, 4, 4\n | 4, 3, 2, 4\n | 3, 4, 3, 1 |];",
        "int g[3][4] = {{2, 1, 4, 4}, {4, 3, 2, 4}, {3, 4, 3, 1}};\nreturn g[0][1];",
        "int[][] g = {\n {2, 1, 4, 4},\n {4, 3, 2, 4},\n {3, 4, 3, 1}\n};",
        "{{2,1,4,4},{4,3,2,4},{3,4,3,1}}",
        "g = [(2, 1, 4, 4), (4, 3, 2, 4), (3, 4, 3, 1)]",
        "g = ((2, 1, 4, 4),\n     (4, 3, 2, 4),\n     (3, 4, 3, 1))",
        f"puzzle({SMALL}).",
        f"let g = vec![{', '.join(f'vec!{row}' for row in SMALL)}];",
        f"import sys\nsizes = [5, 6, 7]\nsolve(np.array({SMALL}))\nprint(sys.argv[1], g[0][1], g[1, 2], g[1:3])",
        f"g = {SMALL}\nseen = [[0] * 4 for _ in g]\nrows = [row[0] for row in g]\nx[1] = []\ny = [1]\nz = [[a, b]]",
    ],
)
def test_a_matrix_in_any_language_and_nothing_else_in_the_code(text):
    assert grids(text) == [SMALL]


@pytest.mark.parametrize(
    "text", ["[1, 2, 3]\n[2, 3, 1]\n[oops, x, 1]", "[1, 2, 3]\n[2, 3, 1]\n\n[3, 1, 2]", "[1 2 3\n2 3\n3 1 2 1]"]
)
def test_a_spoilt_or_stray_row_is_not_taken_for_code(text):
    with pytest.raises(InputError, match="line [234]"):
        parse(text)


def test_a_grid_is_not_lost_for_its_name_or_its_blanks():
    blanked = [[None, None, None, 3], *ONE[1:]]
    text = f"a = {ONE}\nunsolved = {blanked}\nsolution = solve(a)\n{TWO}\n\n" + "\n".join(map(str, blanked))
    assert grids(text) == [ONE, blanked, TWO, blanked]


@pytest.mark.parametrize("text", ["x[1]", "print(x[1])\ny = [2]\n"])
def test_code_with_no_grid_is_no_puzzle(text):
    with pytest.raises(InputError, match="no puzzle"):
        parse(text)


MARKS = [("1", "0"), ("0", "1"), ("X", "O"), ("B", "W"), ("#", "."), ("*", "-"), ("■", "□")]
MARKS += [(mark, "{}") for mark in "*X#0.-x█"]


@pytest.mark.parametrize("marks", MARKS, ids="".join)
@pytest.mark.parametrize("separator", [" ", ",", ""])
@pytest.mark.parametrize("between", ["\n", "\n4 4\n", "\nSoluzione:\n"])
def test_an_answer_in_any_marks_is_passed_over(marks, separator, between):
    text = as_text(ONE, separator) + between + as_text(answer(*marks), separator)
    assert grids(text) == [ONE]
    assert grids(f"{text}\n{as_text(TWO, separator)}") == [ONE, TWO]


@pytest.mark.parametrize("mark", ["{}*", "({})", "-{}", "#{}"])
def test_an_answer_may_mark_the_numbers_themselves(mark):
    assert grids(f"{as_text(ONE)}\n{as_text(answer(mark))}") == [ONE]


def test_answers_may_come_at_the_end_or_as_lists():
    ones = [list(map(int, row)) for row in answer("1", "0")]
    assert grids("\n".join(map(as_text, [ONE, SQUARE, ones, [[0, 1, 0, 0, 0]] * 5]))) == [ONE, SQUARE]
    assert grids(f"a = {ONE}\nb = {ones}\nc = {TWO}") == grids(f"{ONE}\n{ones}\n{TWO}") == [ONE, TWO]


def test_a_puzzle_that_resembles_the_one_before_is_no_answer():
    changed = [[2, *ONE[0][1:]], *ONE[1:]]
    assert grids("\n".join(map(as_text, [ONE, ONE, changed]))) == [ONE, ONE, changed]
    blanked = [[None, *ONE[0][1:]], *ONE[1:]]
    export(saved("in.json", json.dumps([{"grid": ONE}, {"grid": blanked}])), "out.txt")
    assert [entry.grid.to_lists() for entry in read("out.txt")] == [ONE, blanked]
    for marks in ("XO", "10"):
        with pytest.raises(InputError, match="looks like an answer"):
            parse(as_text(answer(*marks)))


@pytest.mark.parametrize("separator", [" ", ",", ""])
@pytest.mark.parametrize("title", ["", "hitori\n", "Monday\n\n"])
@pytest.mark.parametrize("grid", [ONE, SMALL, SQUARE, [[(r + c) % 12 + 1 for c in range(12)] for r in range(12)]])
def test_in_a_grid_of_letters_alone_a_is_1(separator, title, grid):
    text = as_text(lettered(grid), separator)
    assert grids(title + text) == grids(title + text.upper()) == grids(str(lettered(grid))) == [grid]


@pytest.mark.parametrize("hint", ["sep=;", '"sep=;"', "sep=;;;;", "SEP=;"])
def test_excels_hint_is_no_title(hint):
    (entry,) = read(saved("p.csv", f"{hint}\n{as_text(ONE, ';')}"))
    assert (entry.grid.to_lists(), entry.fields) == (ONE, {})


@pytest.mark.parametrize("heading", ["[{}]\n", "\nPuzzle {}\n", "\n", "# {}.\n", "4 4\n"])
@pytest.mark.parametrize("count", [1, 2, 4, 120])
def test_a_count_of_puzzles_is_no_size(heading, count):
    several = ([ONE, TWO] * count)[:count]
    assert grids(f"{count}\n" + "".join(heading.format(n) + as_text(g) for n, g in enumerate(several, 1))) == several


@pytest.mark.parametrize("dots", [". . . . . .\n", "......\n"])
def test_a_spaced_grid_may_have_whole_columns_of_blanks(dots):
    assert grids("2 0 2 7 . .\n" + dots * 5) == [[[2, 0, 2, 7, None, None], *[[None] * 6] * 5]]


@pytest.mark.parametrize("fact", ["cell({},{},{}).\n", "hint({}, {}, {}). % given\n", "cell({},{},{}) "])
def test_facts_are_named_with_comments_or_as_an_answer_set(fact):
    with pytest.raises(InputError, match="ASP"):
        parse("".join(fact.format(r, c, n) for r, row in enumerate(ONE) for c, n in enumerate(row)))


SPELLINGS = {
    "rows": lambda grid: grid,
    "rows of text": lambda grid: as_text(grid).splitlines(),
    "compact rows": lambda grid: as_text(grid, "").split(),
    "text": as_text,
    "list as text": str,
    "one run": flat,
    "one word": lambda grid: "".join(map(str, flat(grid))),
    "letters": lettered,
    "cells as objects": lambda grid: [[{"value": number, "shaded": False} for number in row] for row in grid],
    "link": to_link,
    "game ID": to_game_id,
}
NOISE = {"id": 1223, "made": "2026-12-25", "note": "from a paper", "source": "https://example.org/p?page/2", "tags": []}
LAYOUTS = {
    "lines": lambda values: "\n".join(json.dumps(NOISE | {"task": value}) for value in values),
    "grid": lambda values: "\n".join(json.dumps({"grid": value}) for value in values),
    "list": lambda values: json.dumps([NOISE | {"a": {"b": value}} for value in values]),
    "puzzles": lambda values: json.dumps({"puzzles": [{"cells": value} for value in values]}, indent=1),
    "wrapped": lambda values: json.dumps({"format": "v2", "data": [NOISE | {"grid": value} for value in values]}),
    "numbered": lambda values: json.dumps({f"p{number}": value for number, value in enumerate(values)}, indent=1),
    "bare": lambda values: json.dumps({"boards": values}),
    "with answers": lambda values: json.dumps(
        [{"z": [[0, 1, 0, 0]] * 4, "q": value, "solution": TWO, "at": [[0, 3], [1, 1]]} for value in values]
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_data_set_in_any_layout(spelling, layout):
    several = [ONE, SQUARE, TWO]
    assert grids(LAYOUTS[layout](list(map(SPELLINGS[spelling], several)))) == several


def test_a_record_keeps_its_keys_and_may_state_the_size_of_a_run():
    record = {"width": 4, "height": 3, "cells": flat(SMALL), "url": to_link(SMALL)}
    (entry,) = read(saved("p.json", json.dumps(record)))
    assert (entry.grid.to_lists(), entry.fields) == (SMALL, record)


def test_an_answer_never_stands_in_for_a_spoilt_puzzle_and_many_keys_are_names():
    for key, value in (("solution", TWO), ("out", [[0, 1, 0, 0]] * 4), ("solved", {"grid": TWO})):
        with pytest.raises(InputError, match="no other holds a grid|not a list of rows"):
            parse(json.dumps({"problem": "oops", key: value}))
    assert grids(json.dumps(dict.fromkeys("abcdefghi", ONE))) == [ONE] * 9


def test_a_spoilt_record_of_a_data_set_is_reported_in_its_place():
    data = {
        "data": {name: {"problem": text} for name, text in zip("abc", ["1 2 3\n1 2", as_text(ONE), 7], strict=True)}
    }
    entries = list(read(saved("set.json", json.dumps(data))))
    assert [bool(entry.grid) for entry in entries] == [False, True, False] and "data.a.problem" in entries[0].error


@pytest.mark.parametrize("dump", [lambda records: "\n".join(map(json.dumps, records)), json.dumps])
def test_several_keys_are_named_once_and_one_can_be_chosen(dump):
    saved("set", dump([{"before": ONE, "after": {"rows": SMALL}}] * 3))
    result = hitori("solve", "set")
    assert result.status == 2 and result.err.count("'before', 'rows'; choose one with --key") == 1
    assert [record["grid"] for record in hitori("solve", "set", "--key", "before", "--json").records] == [ONE] * 3
    for key in ("rows", "after.rows", "after"):
        assert [entry.grid.to_lists() for entry in read("set", key=key)] == [SMALL] * 3
    assert load_pack("set", key="rows")[0].grid.to_lists() == SMALL and next(verify("set", key="rows")).ok
    assert export("set", "both.txt", key="before,after.rows")[0].count == 6
    assert "'oops' is missing" in next(read("set", key="oops")).error


FILE = "pzprv3/hitori/3/4/2 1 4 4 /4 3 2 4 /3 4 3 1 /. . . # /# . . . /. . # . /"


@pytest.mark.parametrize(
    "text",
    [
        "https://puzz.link/p?type=editor&" + quote(FILE),
        "https://puzz.link/p?" + quote(FILE.replace("v3", "v3.1"), safe=""),
        "https://puzz.link/p?fbclid=Iw-A_1&type=player&hitori/4/3/214443243431",
        "https://puzz.link/p?hitori/4/3/214443243431&fbclid=Iw",
        "https://puzz.link/p?hitori%2F4%2F3%2F214443243431=&fbclid=Iw",
        "hitori/v:/4/3/214443243431",
        "v:\nhttps://puzz.link/p?hitori/v:x/4/3/214443243431",
        "v:\n" + FILE.replace("/", "\n"),
        FILE.replace("hitori/", "hitori/v:/").replace("/", "\n"),
    ],
)
def test_the_forms_of_a_puzz_link(text):
    assert grids(text) == [SMALL]


def test_a_save_file_gives_the_game_being_played():
    text = (DATA / "files" / "singles.sav").read_text()
    assert grids(text.replace("\nPARAMS  :5:4x4de", "\nPARAMS  :5:8x8dk") + "MOVE    :5:B0,3;\n" + text) == [ONE] * 2
    with pytest.raises(InputError, match="saved game of 'Solo'"):
        parse(text.replace("7:Singles", "4:Solo"))


def test_a_closed_stdin_is_an_error(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="standard input: it is closed"):
        list(read("-"))
