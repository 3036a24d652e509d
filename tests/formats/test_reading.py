import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SMALL, as_text, saved
from writings import SQUARE, WRITINGS, bordered

from hitori.formats import parse, read, read_marks
from hitori.formats.readers.marks import read_any_marks
from hitori.solver import Grid, InputError

WIDE_NUMBERS = [[9, 10, 15], [16, 35, 36]]


def lines(text):
    return text.replace(" / ", "\n") + "\n"


def grids(text, format=None):
    return [grid.to_lists() for grid in parse(text, format)]


@pytest.mark.parametrize("writing", WRITINGS)
@pytest.mark.parametrize("grid", [SMALL, SQUARE], ids=["3x4", "5x5"])
def test_every_way_of_writing_and_saving_gives_the_same_grid(writing, grid):
    text = WRITINGS[writing](grid)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        for ending in ("\n", "\r\n", "\r"):
            if encoding == "utf-16-be" and not text[0].isascii():
                continue
            entries = list(read(saved("puzzle", text.replace("\n", ending).encode(encoding))))
            assert [(entry.grid, entry.error, entry.warning) for entry in entries] == [(Grid(grid), None, None)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9ab / b19", [[[9, 10, 11], [11, 1, 9]]]),
        ("9 A / B 1", [[[9, 10], [11, 1]]]),
        ("1 . / ? 2", [[[1, None], [None, 2]]]),
        ("1.2 / 231", [[[1, None, 2], [2, 3, 1]]]),
        ("[[1, null], [None, 2]]", [[[1, None], [None, 2]]]),
        ("1 1", [[[1, 1]]]),
        ("1 2 1", [[[1, 2, 1]]]),
        ("7", [[[7]]]),
        ("1 / 2 / 2 / 3", [[[1], [2], [2], [3]]]),
        ("3x1 / 10 / 2 / 10", [[[10], [2], [10]]]),
        ("1 1 / 1 2", [[[1, 1], [1, 2]]]),
        ("2 2 / 1 2 / 2 1", [[[1, 2], [2, 1]]]),
        ("2 /  / 1 1 / 2 1 /  / @77 / # note", [[[1, 1], [2, 1]]]),
        ("2 / 2x2 / 1 1 / 2 1 / 2x2 / 1 2 / 2 2", [[[1, 1], [2, 1]], [[1, 2], [2, 2]]]),
        ("2 3 / 1 1 2 / 2 3 1 / 2 3 / x - - / - - -", [[[1, 1, 2], [2, 3, 1]]]),
        ("3x2:112.231", [[[1, 1, 2], [2, 3, 1]]]),
        ("10x2:123456789aa123456789", [[list(range(1, 11)), [10, *range(1, 10)]]]),
        ("https://example.org/js/singles.html#2%3A1112", [[[1, 1], [1, 2]]]),
        ("https://puzz.link/p?hitori/3/2/9afgz-10", [WIDE_NUMBERS]),
        ("http://pzv.jp/p.html?hitori_play/v:/3/2/9afgz-10/", [WIDE_NUMBERS]),
        ("https://puzz.link/p?type=editor&hitori/2/2/1.@2", [[[1, None], [None, 2]]]),
        ("hitori/3/1/-g12", [[[16, 1, 2]]]),
        ("hitori/3/1/-g-h1", [[[16, 17, 1]]]),
        ("hitori/2/1/-g12", [[[577, 2]]]),
        ("pzprv3/hitori/2/3/9 10 15/16 35 36/", [WIDE_NUMBERS]),
    ],
)
def test_small_examples(text, expected):
    assert grids(lines(text)) == expected


@pytest.mark.parametrize("between", ["\n", "\n\n\n", "---\n", "\nNext one\n", "# next\n"])
@pytest.mark.parametrize("pair", [(SQUARE, SQUARE[::-1]), (SQUARE, SMALL), (SMALL, SMALL[::-1])])
def test_several_puzzles_in_one_file(between, pair):
    heading = "# first\n" if between.startswith("#") else ""
    assert grids(heading + between.join(map(as_text, pair))) == list(pair)


def test_several_puzzles_under_titles_sizes_or_names():
    both = [SMALL, SQUARE, SQUARE[::-1]]
    assert grids("".join(f"Puzzle {n}\n{as_text(g)}" for n, g in enumerate(both))) == both
    assert grids("".join(f"{len(g)} {len(g[0])}\n{as_text(g)}" for g in both)) == both
    assert grids("".join(f"P{n} = {g}\n" for n, g in enumerate(both))) == grids(json.dumps(both)) == both
    assert grids("".join(map(bordered, both))) == both


@pytest.mark.parametrize("grid", [SMALL, SQUARE], ids=["3x4", "5x5"])
@pytest.mark.parametrize("separator", [" ", ",", "\t", ""])
@pytest.mark.parametrize("row", [0, 1, -1])
@pytest.mark.parametrize("damage", ["short", "long", "word", "letter", "fraction", "extra word"])
def test_a_damaged_row_is_an_error_on_its_line(grid, separator, row, damage):
    rows = [list(line) for line in grid]
    damaged = {"short": [], "long": [1, 1], "word": ["oops"], "letter": ["O"], "fraction": ["2.5"]}
    rows[row][-1:] = damaged.get(damage, [1, " oops"])
    entries = list(read(saved("p.txt", as_text(rows, separator))))
    assert [entry.grid for entry in entries] == [None]
    assert f"p.txt, line {row % len(rows) + 1}:" in entries[0].error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3 / oops / 2 3 1 / 3 1 2", "line 2: 'oops'"),
        ("1 2 3 / 2 3 1 / oops", "line 3: 'oops'"),
        ("4x4 / 1 2 3 / 2 3 1 / 3 1 2", "line 1: '4x4' reads as a size"),
        ("3 3 / 1 2 3 / 2 3 1", "line 1: '3 3' reads as a size"),
        ("2 3 / 1 2 3 / 2 3 1 / 3 1 2", "line 1"),
        ("4 / 1 2 3 / 2 3 1 / 3 1 2", "line 1"),
        ("3 / 2x2 / 1 1 / 2 1", "promises 3"),
        ("1 2 3 / 2 3 1 / 3 1 2 /  / 1 2", "line 5"),
        ("0,1,2,3 / 1,1,2,3 / 2,3,1,4 / 3,4,1,1 / 4,2,2,1", "may be headings"),
        ("1,2,3, / 1,2, / 3,1,2,", "line 2"),
        ("#1 2 3 / 2 3 1 / 3 1 2", "line 1: '#1'"),
        ("Monday / 2 1 4 4 / 4 3 2 4 / 3*4 3,1", "line 4"),
        ("1 1 / 1 2 /  / 1: 2: 3: / 2: 3: 1:", "line 4"),
        ("x oops 1 2 / 1 2 3 4", "line 1"),
        ("1 ²٣ 2 3 / a 1 2 3", "line 1"),
        ("1-2-3 / 2-3-1 / 3-1-2", "column 2 holds only '-'"),
        ("1,1,,1,2 / 1,2,,2,2", "an empty column"),
        ("1 2 3 4 / 2 3 4 1 /  / 1 2 3 /  / 3 4 1 2", "line 4: this row has 3"),
        ("2x2:1112 / ID: 2x2:11 12 (hard)", "line 2"),
        ("#N/A,2,3 / 2,3,1 / 3,1,2", "line 1: '#N/A'"),
        ("1 2 3 / # 3 1 / 3 1 2", "line 2: '#'"),
        ("1.5 2.5 / 2.5 1.5", "line 1: '1.5'"),
        ("1 2 / 1.000 1", "line 2"),
        ("1 2 / -1 1", "line 2"),
        ("1 2 / 10000 1", "line 2"),
        ("10 a 3 / 1 2 3", "line 1: 'a'"),
        ("[[1, 2], / [1]]", "line 2"),
        ("[[1, 2], / [1,, 2]]", "line 2"),
        ("[[1, 2], / [1, 2]", "never closed"),
        ('{"grid": [[1]], "grid": [[2]]}', "twice"),
        ('{"format": "hitori-pack", "version": 2, "puzzles": []}', "newer"),
        ('{"format": "other", "puzzles": []}', "not a Hitori pack"),
        ('{"puzzles": [ / {"grid": [[1]]}, / {"grid": [[1', "cut short"),
        ('{"puzzles": [ / {"grid": [[1]]} / {"grid": [[1]]}]}', "line 3"),
        ("pzprv3 / hitori / 2 / 2 / 1 1 / 2", "line 6"),
        ("pzprv3 / hitori / 1 / 2 / 1 1 / 2 1", "line 6"),
        ("pzprv3 / nurikabe / 1 / 1 / 1", "not a Hitori"),
        ("[begin] / size 3 / [problem] / 1 2 3 / 2 3 1 / [end]", "line 5"),
        ("https://puzz.link/p?hitori/4/3/2144", "need 12 cells"),
        ("https://puzz.link/p?hitori/2/1/1A", "r1c2"),
        ("https://puzz.link/p?hitori/99999/99999/1", "from 1 to 100"),
        ("https://puzz.link/p?nurikabe/2/1/11", "not to a Hitori"),
        ("2x2:1123", "r2c2"),
        ("5x5de#1", "seed"),
        ("5x5de", "seed"),
        ("99999x99999 / 1 2", "from 1 to 100"),
        ("just some words", "no puzzle"),
        ("1 / some words", "line 1: '1' is a size, but no grid"),
        ("", "no puzzle"),
    ],
)
def test_bad_input_names_the_cause_and_the_place(text, message):
    with pytest.raises(InputError, match=message):
        parse(lines(text))


ANY_GRID = st.tuples(
    st.integers(1, 5), st.sampled_from([[0, 1], [None, 0], [1, 2, None], [2, 10, 100], [1, 2, 3, 4]])
).flatmap(
    lambda kind: st.lists(
        st.lists(st.sampled_from(kind[1]), min_size=kind[0], max_size=kind[0]), min_size=1, max_size=5
    )
)


@given(st.lists(ANY_GRID, min_size=1, max_size=3), st.sampled_from(" ,\t"))
def test_a_size_line_settles_any_grid(several, separator):
    blocks = (f"{Grid(grid).size}\n{as_text(grid, separator).replace('None', '.')}" for grid in several)
    assert grids("\n".join(blocks)) == several


def test_an_empty_spreadsheet_cell_is_a_blank_with_a_warning():
    (entry,) = read(saved("p.csv", "1,,2\n2,3,\n3,1,2\n"))
    assert entry.grid == Grid([[1, None, 2], [2, 3, None], [3, 1, 2]]) and "r1c2, r2c3" in entry.warning


@pytest.mark.parametrize(
    "text", ['{"grid": [[1]]\n{"grid": [[2]]}\n', "1 2 3\n1 2\n3 2 1\n\n1x1\n2\n", "2x2:111\nhitori/1/1/2\n"]
)
def test_one_bad_puzzle_does_not_stop_the_rest(text):
    assert [entry.grid for entry in read(saved("many", text))] == [None, Grid([[2]])]


def test_a_title_that_names_another_size_is_a_warning():
    (entry,) = read(saved("p.txt", "Hitori 5x5\n" + as_text(SQUARE[:4])))
    assert "the title says 5x5, but the grid is 4x5" in entry.warning


@pytest.mark.parametrize("above", ["", "# a note\n" * 20_000 + "\n"], ids=["small", "past the first chunk"])
def test_a_file_that_is_not_unicode_is_read_as_western_and_shows_a_word(above):
    (entry,) = read(saved("p.txt", f"{above}La Città\n1 1\n1 2\n\x1a".encode("cp1252")))
    assert entry.fields["title"] == "La Città" and "Windows-1252; if 'Città' is wrong, save" in entry.warning
    (entry,) = read(saved("p.txt", f"{above}Задача\n1 1\n1 2\n".encode("cp1251")))
    assert "'Çàäà÷à'" in entry.warning and "as UTF-8" in entry.warning


def test_bytes_that_fit_no_encoding_are_refused_and_a_replacement_sign_is_kept():
    with pytest.raises(InputError, match="line 2: unknown encoding.*UTF-8"):
        list(read(saved("p.txt", b"Title\n\x81\x8d\n1 1\n1 2\n")))
    (entry,) = read(saved("p.txt", "Citt\ufffd\n1 1\n1 2\n"))
    assert (entry.fields["title"], entry.warning) == ("Citt\ufffd", None)


@pytest.mark.parametrize(
    ("content", "message"), [(b"PK\x03\x04", "as CSV"), (b"%PDF-1", "a PDF"), (b"1 2\n\0\0", "line 2")]
)
def test_what_is_not_text_is_named(content, message):
    with pytest.raises(InputError, match=message):
        list(read(saved("p", content)))


def test_a_named_format_overrides_the_guess():
    assert grids("[[1]]", "json") == [[[1]]]
    with pytest.raises(InputError, match="not a link"):
        parse("2x2:1112", "link")


@pytest.mark.parametrize(
    ("start", "repeated", "message"),
    [
        ("", "1 ", "limit of 100,000"),
        ("", "1 2\n", "at most 100 rows"),
        ("[[", "1,", "limit|more than 100"),
        ('{"grid": [[1]], "note": "', "a", "limit"),
        ("", "[", "nested|limit"),
    ],
)
def test_endless_input_is_refused_without_being_held(monkeypatch, start, repeated, message):
    class Endless:
        sent = 0

        def read(self, size):
            self.sent += size
            assert self.sent < 40_000_000
            return ((start if self.sent == size else "") + repeated * (size // len(repeated))).encode()

    monkeypatch.setattr("sys.stdin", type("Stdin", (), {"buffer": Endless()}))
    with pytest.raises(InputError, match=message):
        list(read("-"))


@pytest.mark.parametrize("depth", [40, 100_000])
@pytest.mark.parametrize("form", ['{{"grid": [[1]], "x": {}}}', '{{"puzzles": [{{"x": {}}}]}}', "{}"])
def test_deep_nesting_is_refused(form, depth):
    with pytest.raises(InputError, match="nested"):
        parse(form.format("[" * depth + "]" * depth))


def test_too_many_puzzles_are_refused(monkeypatch):
    monkeypatch.setattr("hitori.formats.readers.ledger.MAX_PUZZLES", 2)
    with pytest.raises(InputError, match="limit of 2 puzzles"):
        parse('{"grid": [[1]]}\n' * 3)


def test_a_pack_is_read_across_chunks_with_its_keys_in_any_order():
    puzzles = [{"grid": [[n, 1]], "note": "é\\" * (n % 50), "n": n * 1.5} for n in range(3000)]
    for options in ({"sort_keys": True}, {"indent": 1}):
        text = json.dumps({"format": "hitori-pack", "version": 1, "puzzles": puzzles}, **options)
        assert [entry.fields for entry in read(saved("pack.json", text))] == puzzles


@pytest.mark.parametrize(
    "content",
    [
        b"#.?.\n....\n????\n",
        "#.?.\r\n....\r\n????".encode("utf-16"),
        b'\xef\xbb\xbfMy position\n"#";".";"?";".";\n;;;\n.;.;.;.\n? ? ? ?\n\n',
        b'["#.?.", "....", "????"]',
    ],
)
def test_marks_as_really_saved(content):
    assert read_marks(saved("marks", content), Grid(SMALL)) == ("#.?.", "....", "????") == read_any_marks("marks")


@pytest.mark.parametrize(
    ("text", "message"), [("#.\n...", "line 2"), ("Title", "0 rows"), ("." * 101, "at most 100"), (".\n" * 101, "101")]
)
def test_marks_without_a_grid_must_make_one(text, message):
    with pytest.raises(InputError, match=message):
        read_any_marks(saved("marks", text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".... / ... / ....", "line 2"),
        (".... / .y.. / ....", "line 2: 'y'"),
        ("....", "1 rows"),
        (".... / " * 4, "line 4"),
    ],
)
def test_bad_marks_name_their_line(text, message):
    with pytest.raises(InputError, match=message):
        read_marks(saved("marks", lines(text)), Grid(SMALL))
