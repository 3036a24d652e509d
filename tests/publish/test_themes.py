"""Each theme's pages and cover, and a user's own theme file."""

import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from oracles import plain
from printouts import checked_spine_margins, content_of, least_type, printed, text_of
from support import hitori
from ttf_opensans import OPENSANS_ITALIC

from hitori.formats import PrintOptions, write
from hitori.formats.named_files import contents
from hitori.model.themes.theme import THEMES, load_theme
from hitori.publish.chapters import Numbered
from hitori.publish.pdf.document import Planner
from hitori.publish.pdf.pages import Diagram
from hitori.publish.pdf.sheet import MARGIN
from hitori.publish.pdf.typeface import Typeface
from hitori.solver import InputError

NEW = THEMES[1:]


def thumbnail(page, width=432):
    picture = page.render(scale=0.5, crop=(page.get_width() - width, 0, 0, 0)).to_pil()
    return np.array(picture.convert("RGB").resize((40, 60)), float)


def test_the_themes_differ_at_thumbnail_size(pack):
    seen = []
    for theme in THEMES:
        printed(pack, theme=theme, book=True, paper="6x9", cover=True, rules="none")
        book, cover = (pypdfium2.PdfDocument(Path(name).read_bytes()) for name in ("out.pdf", "out-cover.pdf"))
        seen.append([thumbnail(page) for page in (cover[0], book[0], book[2])])
    for one, other in combinations(seen, 2):
        cover, title, opening = (np.abs(a - b).mean() for a, b in zip(one, other, strict=True))
        assert cover > 50 and title > 8 and opening > 8


@pytest.mark.parametrize("theme", THEMES)
def test_every_grid_shows_its_numbers_and_its_shading(pack, theme):
    """Read from the rendered page, at the places of the plan."""
    options = {"theme": theme, "book": True, "paper": "6x9", "rules": "none", "time_boxes": True}
    _, reader = printed(pack, **options)
    document = Planner(pack.title, [Numbered(*one) for one in enumerate(pack, 1)], PrintOptions(**options)).plan()
    found, sheet = [], document.sheet
    for number, (planned, page) in enumerate(zip(document.pages, pypdfium2.PdfDocument("out.pdf"), strict=True), 1):
        text, grey = page.get_textpage(), np.array(page.render(scale=3, grayscale=True).to_pil())
        for x, y, cell, grid, *_ in (mark for mark in planned.marks if isinstance(mark, Diagram)):
            numbers, shaded = [], set()
            for row, column in np.ndindex(grid.rows, grid.columns):
                left, top = sheet.left(number) + x + column * cell, MARGIN + sheet.head_room + y + row * cell
                numbers.append(int(text.get_text_bounded(left + 1, 649 - top - cell, left + cell - 1, 647 - top)))
                if grey[round((top + cell / 2) * 3), round((left + cell * 0.17) * 3)] < 200:
                    shaded.add((row, column))
            found.append((numbers, shaded))
    grids = [sum(puzzle.grid.to_lists(), []) for puzzle in pack]
    answers = [plain.shaded_in(puzzle.solution) for puzzle in pack]
    assert found == [(grid, set()) for grid in grids] + list(zip(grids, answers, strict=True))
    content = content_of(reader)
    assert not re.search(rb" (rg|RG)\b", content) and not re.search(rb"/(SMask|ca|CA)\b", Path("out.pdf").read_bytes())
    assert all(float(width) >= 0.75 for width in re.findall(rb"([\d.]+) w\n(?=[^w]*? [SB]\b)", content))


@pytest.mark.parametrize("theme", NEW)
@pytest.mark.parametrize(
    "options",
    [{"paper": "4x6", "book": True}, {"paper": "8.25x6", "book": True, "large_print": True}, {"answers": "next"}],
    ids=str,
)
def test_long_words_stay_out_of_the_margins(pack, theme, options):
    long = "Größte Übung Ελληνικά Città " * 8 + "W" * 70
    puzzles = [replace(puzzle, section=long, label=long[:30]) for puzzle in pack.puzzles[:2]]
    texts = dict.fromkeys(("subtitle", "author"), long) | {"back_matter": f"# {long}\n\nEnd.", "chapters": {long: long}}
    _, reader = printed(
        replace(pack, title=long, puzzles=puzzles),
        theme=theme,
        time_boxes=True,
        first_number=99_999,
        **texts,
        **options,
    )
    assert list(checked_spine_margins((), 0.5)) and least_type(reader) >= (16 if "large_print" in options else 7)


@pytest.mark.parametrize("theme", THEMES)
def test_a_themes_own_fonts_have_the_letters_of_five_languages(theme):
    letters = "ÄÖÜäöüß áéíóúñÑ¿¡ ÀàâçÇÈèÉêëîïôùûÿŒœæ ìò «»„“”’–—×·•…©€"
    face = Typeface(load_theme(theme))
    for style in (face.heading, *(face.style(bool(bold), bool(italic)) for bold, italic in np.ndindex(2, 2))):
        ((font, _),) = style.runs(letters)
        assert ("OpenSans" in font.path.name) == (theme == "classic")


def test_a_users_theme_changes_only_what_it_names(pack):
    Path("look").mkdir()
    Path("look/own.ttf").write_bytes(Path(OPENSANS_ITALIC.path).read_bytes())
    Path("look/mine.toml").write_text(
        'based_on = "Kids"\nheading-font = "own.ttf"\nCover_Color = "teal"\npips = "dots"'
    )
    changed = {"heading_font": Path("look/own.ttf"), "cover_colour": "#008080", "later_colours": (), "pips": "dots"}
    assert contents({"theme": "look/mine.toml"})["theme"] == replace(load_theme("kids"), **changed)
    write(pack, "pack.json")
    for name in ("mine.toml", "Kids"):
        Path("look/book.toml").write_text(f'size = 6\n[print]\ntheme = "{name}"')
        assert hitori("export", "pack.json", "--recipe", "look/book.toml", "-o", "out.pdf", "--force").status == 0
        fonts = Path("out.pdf").read_bytes()
        assert b"Poppins" in fonts and (b"OpenSansItalic" in fonts) != (b"Lilita" in fonts) == (name == "Kids")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "mine.toml: it is empty"),
        ("pips = stars", 'mine.toml: not valid TOML.*line 1.*as in pips = "stars"'),
        ('pip = "stars"', "mine.toml: unknown key 'pip'; did you mean 'pips'"),
        ('pips = "hearts"', "mine.toml: unknown pips 'hearts'.*stars"),
        ('[cover]\ncolour = "red"', "mine.toml: it has the table 'cover'"),
        ('cover_colour = "rouge"', "mine.toml: cover_colour must be a CSS name"),
        ('cover_color = "red"\ncover_colour = "red"', "given twice"),
        ("text_weight = 50", "text_weight must be a whole number from 100 to 900"),
        ('capitals = "yes"', "capitals must be true or false"),
        ('based_on = "mine.toml"', "unknown based_on"),
        ('heading_font = "Comic Sans"', "no font family is called 'Comic Sans'.*Poppins"),
        ('figure_font = "gone.ttf"', "cannot read the font gone.ttf"),
    ],
)
def test_a_bad_theme_is_refused_with_its_cause(pack, content, message):
    Path("mine.toml").write_text(content)
    with pytest.raises(InputError, match=message):
        printed(pack, theme="mine.toml")
    assert not Path("out.pdf").exists()


@pytest.mark.parametrize(("options", "corner"), [({}, (255, 212, 0)), ({"cover_colour": "#14365c"}, (20, 54, 92))])
def test_a_cover_has_its_themes_colour_unless_one_is_named(pack, options, corner):
    printed(pack, theme="bold", book=True, cover=True, **options)
    assert pypdfium2.PdfDocument("out-cover.pdf")[0].render().to_pil().getpixel((2, 400))[:3] == corner


def test_a_theme_that_does_not_exist_is_named(pack):
    with pytest.raises(InputError, match="unknown theme 'modren'; did you mean 'modern'"):
        PrintOptions(theme="modren")
    with pytest.raises(InputError, match="gone.toml"):
        printed(pack, theme="gone.toml")


@pytest.mark.parametrize("theme", NEW)
def test_a_hidden_level_is_nowhere_in_a_theme(pack, theme):
    _, reader = printed(pack, theme=theme, book=True, cover=True, hide_level=True)
    assert not re.search("(?i)easy|medium|hard", text_of(reader) + text_of(pypdf.PdfReader("out-cover.pdf")))
