"""Variable and web fonts, and where a user's font may not go."""

import datetime
import io
import re
from dataclasses import replace
from pathlib import Path

import fontpkg
import numpy as np
import pypdf
import pypdfium2
import pytest
from fontTools.ttLib import TTFont, woff2
from printouts import printed, text_of
from support import hitori, saved
from ttf_opensans import OPENSANS_ITALIC

from hitori.model.themes.theme import THEMES, load_theme
from hitori.publish.pdf import embedding
from hitori.publish.pdf.canvas import Canvas
from hitori.publish.pdf.pages import Text
from hitori.publish.pdf.typeface import Typeface
from hitori.solver import InputError

VARIABLE = fontpkg.path("Fredoka")  # its default is its lightest, 300


def test_a_variable_font_is_embedded_in_its_regular_and_bold_weights(pack):
    one = replace(pack, puzzles=pack.puzzles[:1])
    _, reader = printed(one, font=VARIABLE)
    first, weights = Path("out.pdf").read_bytes(), set()
    for font in (font.get_object() for font in reader.pages[0]["/Resources"]["/Font"].values()):
        if "Fredoka" in font["/BaseFont"]:
            data = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]["/FontFile2"].get_data()
            with TTFont(io.BytesIO(data)) as embedded:
                weights.add((font["/BaseFont"][-3:], embedded["OS/2"].usWeightClass, "gvar" in embedded))
    assert weights == {("400", 400, False), ("700", 700, False)}
    printed(one, font=VARIABLE)
    assert Path("out.pdf").read_bytes() == first


def test_a_variable_font_is_measured_as_it_is_drawn_even_with_unexpected_letters():
    canvas = Canvas(face := Typeface(load_theme(), VARIABLE))
    for bold, text in ((False, "lllll"), (True, "lllll"), (True, "Größe él")):
        canvas.pdf.add_page(format=(500, 100))
        canvas.draw(Text(490, 80, text, 80, face.style(bold, False), "right"))
    pages = pypdfium2.PdfDocument(canvas.finish())
    inks = [np.array(page.render(grayscale=True).to_pil()) < 128 for page in pages]
    assert inks[1].sum() > 1.4 * inks[0].sum() and pages[2].get_textpage().get_text_range() == "Größe él"
    assert all(482 <= np.flatnonzero(ink.any(0))[-1] <= 490 for ink in inks)


def test_a_woff2_that_cannot_be_unpacked_is_named(pack, monkeypatch, caplog):
    monkeypatch.setattr(woff2, "haveBrotli", False)
    Path("web.woff2").write_bytes(b"wOF2" + bytes(100))
    with pytest.raises(InputError, match="web.woff2 is packed for the web as WOFF2; give .*ttf"):
        printed(pack, font="web.woff2")
    assert not caplog.records


@pytest.mark.parametrize(("locale", "message"), [("ja", "the font lacks '年'"), ("he", "right to left")])
def test_a_date_that_cannot_be_set_is_refused_and_not_cut_short(pack, locale, message):
    dated = replace(pack, puzzles=[replace(pack[0], date=datetime.date(2027, 1, 9))])
    with pytest.raises(InputError, match=message):
        printed(dated, words={"locale": locale})
    recipe = f'start = 2027-01-01\nend = 2027-12-31\nsize = 6\n[print.words]\nlocale = "{locale}"'
    result = hitori("generate", "--recipe", saved("year.toml", recipe), "--out", "year.pdf")
    assert result.status == 2 and message in result.err and not list(Path().glob("year.j*"))  # before any work
    assert "Puzzle 1" in text_of(printed(pack, words={"locale": locale})[1])
    assert "9 января 2027 г." in text_of(printed(dated, words={"locale": "ru"})[1])  # it has a narrow no-break space


def test_a_woff_is_printed(pack):
    with TTFont(OPENSANS_ITALIC.path) as font:
        font.flavor = "woff"
        font.save("web.woff")
    printed(pack, font="web.woff")
    assert b"Italic" in Path("out.pdf").read_bytes()


@pytest.mark.parametrize("theme", THEMES)
def test_a_users_font_sets_the_words_of_a_cover_but_not_its_grids(pack, theme):
    printed(pack, book=True, paper="6x9", cover=True, theme=theme, font=OPENSANS_ITALIC.path)
    own, other = [], []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            (own if "Italic" in font["/BaseFont"] else other).append(text)

    pypdf.PdfReader("out-cover.pdf").pages[0].extract_text(visitor_text=note)
    assert re.fullmatch(r"[\d\s]{36,}", "".join(other)) and "Test pack" in "".join(own).replace(
        "TEST PACK", "Test pack"
    )
    assert not [text for text in own if re.fullmatch(r"(\s*\d\s)+\d?|\d", text)]


def test_a_pdf_has_its_own_letters_and_bytes_whatever_was_printed_before(pack):
    def one(title):
        _, reader = printed(replace(pack, puzzles=pack.puzzles[:1], title=title))
        assert title in text_of(reader)
        return Path("out.pdf").read_bytes()

    titles = ["Quiz 7", "ziuQ 7", "Quiz 8", "Größe"]
    warm = [one(title) for title in titles]
    for remembered in (embedding._embedded, embedding._read_once):
        remembered.cache_clear()
    assert [one(title) for title in reversed(titles)] == warm[::-1]
