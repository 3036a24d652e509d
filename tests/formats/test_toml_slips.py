"""A slip in a recipe or a theme gets its cause, and the line as it should be."""

import pytest
from support import saved

from hitori.formats.readers.toml import read_toml
from hitori.generator import load_recipe
from hitori.solver import InputError


@pytest.mark.parametrize(
    ("line", "cause", "mended"),
    [
        (r'pupils = "C:\Users\me\class.txt"', "backslash", r"pupils = 'C:\Users\me\class.txt'"),
        (r'exclude = ["..\old.json", "b.json"]', "backslash", r"""exclude = ['..\old.json', "b.json"]"""),
        (r"font = C:\Fonts\a.ttf", "single quotes", r"font = 'C:\Fonts\a.ttf'"),
        ("size = 5x5  # small", "quotes", 'size = "5x5"'),
        ("title = Spring puzzles", "quotes", 'title = "Spring puzzles"'),
        ('title = "Spring puzzles', "both ends", 'title = "Spring puzzles"'),
        ('title = "Spring”', "curly", 'title = "Spring"'),
        ("title = „Spring“", "curly", 'title = "Spring"'),
        ("title = “Ann’s book”", "curly", 'title = "Ann’s book"'),
        ("level = ‘easy’", "curly", 'level = "easy"'),
        ("title = 'Ann's book'", "quotes", 'title = "Ann\'s book"'),
        ('title = "The "big" book"', "single quotes", "title = 'The \"big\" book'"),
        ("book = True", "small letters", "book = true"),
        ("book = NO", "small letters", "book = false"),
        ("start = 01/03/2027", "year-month-day", "start = 2027-01-31"),
        ("start = 2027-3-1", "year-month-day", "start = 2027-01-31"),
        ("count = 1,000", "digits", "count = 1000"),
        ("seed = 007", "digits", "seed = 7"),
        ("days = [mon, tue]", "quotes", 'days = ["mon", "tue"]'),
        ('days = "mon", "tue"', "brackets", 'days = ["mon", "tue"]'),
        ("size = 5, 6", "brackets", "size = [5, 6]"),
        ("cover_colour = #204060", "quotes", 'cover_colour = "#204060"'),
        ("size: 5", "'='", "size = 5"),
    ],
)
@pytest.mark.parametrize("end", ["", "\r\n", "\nlast = 1\n"])
def test_a_slip_is_named_and_mended(line, cause, mended, end):
    with pytest.raises(InputError, match=cause) as refusal:
        read_toml(saved("r.toml", f"first = 1\n{line}{end}"), "recipe")
    assert str(refusal.value).endswith(f"as in {mended}")


@pytest.mark.parametrize("text", ["a = 1\na = 2", "[print\na = 1", "a = [1,\n2"])
def test_no_advice_is_given_for_a_line_that_is_sound(text):
    with pytest.raises(InputError, match=r"not valid TOML: .*\)$"):
        read_toml(saved("r.toml", text), "recipe")


def test_a_path_whose_backslashes_are_valid_escapes_gets_its_cause_too():
    with pytest.raises(InputError, match="(?s)cannot read lists.*a backslash needs single quotes"):
        load_recipe(saved("r.toml", '[print]\npupils = "lists\\new.txt"'))


def test_a_recipe_that_is_not_unicode_shows_a_word():
    with pytest.warns(UserWarning, match="Windows-1252; if 'Città' is wrong"):
        assert read_toml(saved("r.toml", 'title = "Città"'.encode("cp1252")), "recipe") == {"title": "Città"}
