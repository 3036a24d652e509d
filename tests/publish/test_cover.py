"""The cover, against KDP's rules."""

import re
import struct
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pypdf
import pypdfium2
import pytest
from oracles import plain
from PIL import Image, ImageCms
from printouts import content_of, least_type, printed, repeated, text_of
from support import ROOT, hitori

from hitori.formats import PrintOptions, write
from hitori.model.themes.theme import THEMES, load_theme
from hitori.publish.pdf.cover.palette import contrast, palette_for
from hitori.publish.pdf.cover.specimen import specimen
from hitori.publish.pdf.cover.wrap import cover_pdf
from hitori.publish.pdf.sheet import choose_sheet
from hitori.solver import InputError

LONG = "Ångström's Jolly Big Book of Puzzles (and Then Some), " * 4


def cover(pack, pages, title="Hitori, Volume 1", **options):
    sheet, _ = choose_sheet(PrintOptions(**{"book": True, "paper": "6x9"} | options), [], 27)
    pdf, notes = cover_pdf(sheet, title, pack.puzzles, pages)
    Path("cover.pdf").write_bytes(pdf)
    return pypdfium2.PdfDocument(pdf)[0], notes


def letters_in(page):
    """The left, bottom, right and top of each, in inches."""
    text = page.get_textpage()
    inked = (index for index in range(text.count_chars()) if text.get_text_range(index, 1).strip())
    return np.array([text.get_charbox(index) for index in inked]) / 72


def pixels_of(page):
    return np.array(page.render(scale=100 / 72).to_pil().convert("RGB"))


def test_kdps_own_example_is_met(pack):
    one_kind = repeated(replace(pack, puzzles=pack.puzzles[:1]), 237)
    written, _ = printed(one_kind, book=True, paper="6x9", per_page=1, answers="none", cover="c.pdf", stock="cream")
    (page,) = pypdf.PdfReader("c.pdf").pages
    assert written.pages == 240 and [side / 72 for side in page.mediabox[2:]] == pytest.approx([12.85, 9.25])
    assert re.search(r"12\.850 x 9\.250 in.*spine 0\.600 in", written.notes[0])


def test_the_cover_says_what_the_book_is_and_has_nothing_that_printers_forbid(pack):
    options = {"subtitle": "For trains", "author": "Zoë", "blurb": "Buy *this* <b>now</b>.", "large_print": True}
    cover(pack, 200, **options)
    first, reader = Path("cover.pdf").read_bytes(), pypdf.PdfReader("cover.pdf")
    expected = ("Hitori, Volume 1", "For trains", "Zoë", "Buy this now.", "12 PUZZLES", "PRINT · EASY TO HARD")
    assert [words for words in expected if words not in text_of(reader)] == []
    assert not reader.metadata and not re.search(rb"/(SMask|ca|CA|Annots|Helvetica)\b", first)
    assert min(map(float, re.findall(rb"([\d.]+) w\b", content_of(reader))[1:])) >= 0.75
    cover(pack, 200, **options)
    assert Path("cover.pdf").read_bytes() == first


@pytest.mark.parametrize("theme", THEMES)
def test_a_cover_shows_a_proper_puzzle_of_its_own_and_each_volume_another(pack, theme):
    shown = set()
    for title, puzzles in product(("Volume I", "Volume II"), (pack.puzzles[:2], pack.puzzles[2:5])):
        cover(replace(pack, puzzles=puzzles), 200, title, theme=theme)
        figures = re.search(r"[1-6]{36}", text_of(pypdf.PdfReader("cover.pdf")).replace(" ", ""))[0]
        grid = [list(map(int, figures[start : start + 6])) for start in range(0, 36, 6)]
        (answer,) = plain.solutions(grid)
        assert answer == plain.shaded_in(specimen(title, puzzles)[1])
        assert answer not in [plain.shaded_in(puzzle.solution) for puzzle in pack]
        shown.add(figures)
    assert len(shown) == 4


def test_a_cover_never_takes_a_shading_that_answers_one_of_the_books_puzzles(pack, monkeypatch):
    monkeypatch.setattr("hitori.publish.pdf.cover.specimen.Random", lambda seed: Random(1))
    grid, solution = specimen("", pack.puzzles)
    assert specimen("", [replace(pack[0], grid=grid, solution=solution)])[1] != solution


@pytest.mark.parametrize("paper", ["4x6", "6x9", "8.5x11", "8.25x6", "8.5x8.5"])
@pytest.mark.parametrize(("title", "pages"), [("H", 100), ("Hitori (jq), Volume 1", 102), (LONG, 500), ("W" * 70, 130)])
@pytest.mark.parametrize("theme", THEMES)
def test_text_keeps_clear_of_the_trim_the_folds_and_the_barcode(pack, paper, title, pages, theme):
    page, _ = cover(pack, pages, title, theme=theme, paper=paper, subtitle=title, author=title)
    (width, height), spine = map(float, paper.split("x")), pages * 0.002252
    left, bottom, right, top = (letters_in(page) - 0.125).T
    back, front = (left >= 0.125) & (right <= width - 0.125), left >= width + spine + 0.125
    on_spine = (left >= width + 0.0625) & (right <= width + spine - 0.0625)
    assert all(back | on_spine | front) and max(right) <= 2 * width + spine - 0.125
    assert min(bottom) >= 0.125 and max(top) <= height - 0.125 and least_type(pypdf.PdfReader("cover.pdf")) >= 7
    fold = round((width + 0.125) * 100)
    barcode = pixels_of(page)[-158:-37, fold - 225 : fold - 25]
    assert (barcode == barcode[0, 0]).all()


@pytest.mark.parametrize(
    ("pages", "stock", "lettered"),
    [(78, "cream", 0), (90, "cream", 0), (92, "cream", 1), (98, "white", 0), (100, "white", 1)],
)
def test_the_spine_has_text_when_it_fits(pack, pages, stock, lettered):
    page, notes = cover(pack, pages, stock=stock)
    left = letters_in(page)[:, 0]
    assert any((left > 6.125) & (left < 6.35)) == lettered == (not any("too thin" in note for note in notes))


@pytest.mark.parametrize("theme", [load_theme(name) for name in THEMES], ids=THEMES)
def test_text_can_be_read_on_any_colour(theme):
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    for colour in product(range(0, 256, 17), repeat=3):
        palette = palette_for("#" + bytes(colour).hex(), theme.cover_ink, theme.cover_accent)
        assert min(contrast(palette.ground, palette.ink), contrast(palette.accent, palette.on_accent)) >= 4.5
        assert contrast(palette.ground, palette.accent) >= 3 and contrast(palette.deep, (255, 255, 255)) >= 7


def test_the_colour_and_the_image_reach_the_bleed(pack):
    Image.new("RGBA", (300, 300), (0, 200, 0, 255)).save("small.png")
    Image.new("I;16", (2000, 2000), 128 * 257).save("grey.png")
    page, notes = cover(pack, 200, cover_colour="Maroon", cover_image="small.png")
    assert tuple(pixels_of(page)[0, 0]) == (128, 0, 0) and pixels_of(page)[500, -2] == pytest.approx((0, 200, 0), abs=3)
    assert "48 dots an inch" in notes[-1] and b"/SMask" not in Path("cover.pdf").read_bytes()
    page, notes = cover(pack, 200, cover_image="grey.png")
    assert not any("dots" in note for note in notes) and pixels_of(page)[500, -2] == pytest.approx(
        (128, 128, 128), abs=3
    )


@pytest.mark.parametrize("theme", THEMES)
def test_art_can_bleed_over_the_whole_front_and_a_cut_is_told(pack, theme):
    Image.new("RGB", (613, 925), (0, 200, 0)).save("art.png")
    for art, least, most in (("window", 0.15, 0.6), ("full", 0.5, 0.9), ("alone", 1, 1)):
        page, notes = cover(pack, 200, theme=theme, cover_image="art.png", cover_art=art)
        green = (abs(pixels_of(page)[:-1, 659:-1].astype(int) - (0, 200, 0)) < 6).all(2)
        assert least <= green.mean() <= most and (letters_in(page)[:, 0] > 6.6).any() == (art != "alone")
        assert all(edge.all() for edge in (green[0], green[-1], green[:, 0], green[:, -1])) == (art != "window")
        assert any(re.match(r"\d+% of the height of art.png is cut off.*cover_art=full", n) for n in notes) == (
            art == "window"
        )


def icc_profile(space, tag, content):
    """The least that a colour engine takes: a header, and one table."""
    header = struct.pack(
        ">I4xI4s4s4s12x4s28x3I48x",
        144 + len(content),
        0x02100000,
        b"prtr",
        space,
        b"Lab " if space == b"CMYK" else b"XYZ ",
        b"acsp",
        63190,
        65536,
        54061,
    )
    return header + struct.pack(">I4sII", 1, tag, 144, len(content)) + content


def front_colour(pack, image):
    page, notes = cover(pack, 200, cover_image=image, cover_art="alone")
    return pixels_of(page)[500, -20].tolist(), notes


def test_an_images_colour_profile_is_followed(pack):
    linear = icc_profile(b"GRAY", b"kTRC", b"curv" + bytes(8))
    Image.new("L", (60, 90), 128).save("linear.png", icc_profile=linear)
    assert front_colour(pack, "linear.png")[0] == pytest.approx((188, 188, 188), abs=3)
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"_XYZ").replace(b"gXYZ", b"rXYZ").replace(b"_XYZ", b"gXYZ")
    Image.new("RGB", (60, 90), (200, 30, 30)).save("swapped.jpg", icc_profile=swapped)
    assert front_colour(pack, "swapped.jpg")[0] == pytest.approx((30, 200, 30), abs=4)
    Image.new("RGB", (60, 90), (200, 30, 30)).save("bad.jpg", icc_profile=b"no profile")
    colour, notes = front_colour(pack, "bad.jpg")
    assert colour == pytest.approx((200, 30, 30), abs=4) and "profile in bad.jpg is damaged" in notes[1]


def test_inks_go_through_their_profile_or_else_stay_inks(pack):
    ramp, unit = bytes(range(256)), struct.pack(">9i", *np.eye(3, dtype=int).ravel() * 65536)
    greys = b"".join(bytes((128 if any(inks) else 255, 128, 128)) for inks in product((0, 1), repeat=4))
    press = icc_profile(b"CMYK", b"A2B0", b"mft1" + bytes(4) + bytes((4, 3, 2, 0)) + unit + ramp * 4 + greys + ramp * 3)
    cyan = Image.new("CMYK", (60, 90), (255, 0, 0, 0))
    cyan.save("press.jpg", icc_profile=press)
    red, green, blue = map(int, front_colour(pack, "press.jpg")[0])
    assert max(red, green, blue) - min(red, green, blue) < 4 and red < 200
    cyan.save("inks.jpg")
    assert front_colour(pack, "inks.jpg")[0] == pytest.approx((0, 174, 239), abs=6)
    assert b"/DeviceCMYK" in Path("cover.pdf").read_bytes()


@pytest.mark.filterwarnings("error")
def test_pillows_warnings_do_not_reach_the_user(pack):
    Image.new("RGB", (60, 90), "red").save("odd.jpg", exif=b"Exif\0\0II*\0\x08\0\0\0\x05\0\x12\x01")
    with pytest.warns(UserWarning, match="EXIF"), Image.open("odd.jpg") as image:
        image.getexif()
    assert front_colour(pack, "odd.jpg")[0] == pytest.approx((255, 0, 0), abs=3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"book": False}, "needs `book=True`"),
        ({"cover": "out.pdf"}, "both write"),
        ({"cover_image": "missing.png"}, "cannot read the cover image missing.png"),
        ({"cover_image": "text.png"}, "text.png is damaged"),
        ({"blurb": "Word.\n\n" * 200}, "too long for the back"),
        ({"blurb": "★"}, "the blurb.*U\\+2605"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_cover_that_cannot_be_made_is_refused_before_anything_is_written(pack, options, message):
    Path("text.png").write_text("not a picture")
    with pytest.raises(InputError, match=message):
        printed(pack, **{"book": True, "cover": "cover.pdf"} | options)
    assert not list(Path().glob("*.pdf"))


def test_an_existing_cover_is_not_replaced_without_force(pack):
    Path("book-cover.pdf").write_text("mine")
    with pytest.raises(InputError, match="book-cover.pdf exists"):
        write(pack, "book.pdf", PrintOptions(book=True, cover=True))


def test_the_book_recipe_gives_both_files_unless_told_otherwise(pack):
    write(pack, "pack.json")
    command = ("export", "pack.json", "--recipe", ROOT / "recipes/book.toml", "--out")
    assert "spine" in hitori(*command, "a.pdf").err
    assert hitori(*command, "b.pdf", "--no-guide", "--cover", "none").status == 0
    assert sorted(path.name for path in Path().glob("*.pdf")) == ["a-cover.pdf", "a.pdf", "b.pdf"]
    assert ["Lesson 1" in text_of(pypdf.PdfReader(name)) for name in ("a.pdf", "b.pdf")] == [True, False]
