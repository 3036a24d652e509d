"""Where lines break."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitori.model.themes.theme import load_theme
from hitori.publish.pdf.typeface import Typeface, line_cuts


@given(st.lists(st.lists(st.text("ab", min_size=1, max_size=6), max_size=9), min_size=1), st.integers(6, 20))
def test_lines_of_equal_letters_break_as_the_standard_library_breaks_them(paragraphs, room):
    text = "\n".join(map(" ".join, paragraphs))
    expected = [line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, room) or [""]]
    assert [text[cut] for cut in line_cuts(text, [1] * len(text), room)] == expected


@given(st.text("aW é", max_size=60), st.floats(0, 80))
def test_no_letter_is_lost_however_narrow_the_line(text, room):
    style = Typeface(load_theme()).regular
    for lines in (style.wrap(text, 10, room), style.wrap_evenly(text, 10, room)):
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(len(line) <= 1 or style.width(line, 10) <= room + 0.01 for line in lines)


@pytest.mark.parametrize("space", "\xa0\u2007\u202f", ids=ascii)
def test_a_no_break_space_does_not_break(space):
    style = Typeface(load_theme()).regular
    assert style.wrap(f"Bonjour tous{space}!", 10, style.width("Bonjour tous ", 10)) == ["Bonjour", "tous\xa0!"]
