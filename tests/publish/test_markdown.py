"""Markdown in the introduction, the chapters' texts and the back matter."""

import re
from dataclasses import replace
from pathlib import Path

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from printouts import printed, text_of
from support import DATA, hitori, saved

from hitori.publish.pdf.markdown import printed_text
from hitori.solver import InputError

CASES = [
    ("front-matter.md", ["status: draft", "Hello"], ["Before you begin", "Sharpen a pencil."]),
    ("markup.md", ["ask Omar", "<br>", "|---|", "newpage"], ["Nora Field Leeds", "Easy · 5", "Good luck."]),
    ("intro-file.md", ["intro-file.md"], ["Sharpen a pencil."]),
]


def runs_in(page):
    """The style and the size of each piece of text."""
    found = {}

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            found[text.strip()] = (re.sub(r".*OpenSans-?", "", font["/BaseFont"]), size)

    page.extract_text(visitor_text=note)
    return found


def introduction(pack, text):
    """The page that it shares with the contents."""
    return printed(replace(pack, puzzles=pack.puzzles[:1]), book=True, rules="none", introduction=text)[1].pages[1]


def words_of(page):
    return re.split(r"Answers[ .]+\d+", page.extract_text())[1].split()


def test_headings_emphasis_and_lists_are_set(pack):
    page = introduction(
        pack, "# Welcome\n\n## Aims\n\nplain *slanted* **heavy** ***both***\n\n- dot\n\n3. three\n4. four"
    )
    runs = runs_in(page)
    assert [runs[word][0] for word in ("plain", "slanted", "heavy", "both")] == ["", "Italic", "Bold", "BoldItalic"]
    assert runs["Welcome"][1] > runs["Aims"][1] > runs["plain"][1]
    assert " ".join(words_of(page)) == "Welcome Aims plain slanted heavy both • dot 3. three 4. four 2"


@pytest.mark.parametrize(
    "text",
    [
        "One line\nand the next.\n\n    An indented paragraph.",
        "2 * 3 * 4, a_b_c, C:\\puzzles, #1 and R&D",
        "[1]: a note of several words",
        "From $5 to $10, or 5$/10$; 50% of 80%; a < b > c; x == y == z; {braces} and [brackets]",
        "1984. What a year",
    ],
)
def test_plain_prose_is_printed_as_typed(pack, text):
    assert words_of(introduction(pack, text)) == ["Introduction", *text.split(), "2"]


@pytest.mark.parametrize(("name", "hidden", "shown"), CASES)
def test_an_authors_file_is_printed_without_its_source(pack, name, hidden, shown):
    path = DATA / "manuscripts" / name
    for value in (path.read_text(), path):
        command = "generate --size 5 --level easy --style plain --seed 1 --book --force --out b.pdf --introduction"
        assert hitori(*command.split(), value).status == 0
        text = text_of(pypdf.PdfReader("b.pdf"))
        assert not [words for words in hidden if words in text] and all(words in text for words in shown)


def test_a_recipe_reads_all_its_prose_from_files_beside_it(pack):
    Path("book").mkdir()
    names = ("introduction", "back_matter", "copyright", "blurb")
    for name in (*names, "A", "B"):
        saved(f"book/my {name}.md", f"Words of *{name.replace('_', '')}*.")
    saved("book/my B.md", "secret.txt")  # a file's text never names another
    sections = "".join(f'[[section]]\nname = "{name}"\nsize = 5\nlevel = "easy"\n' for name in "BA")
    printing = "".join(f'{name} = "my {name}.md"\n' for name in names) + 'chapters = { B = "my B.md" }'
    saved("book/r.toml", f'{sections}text = "my A.md"\n[print]\nbook = true\ncover = true\n{printing}')
    assert hitori("generate", "--recipe", "book/r.toml", "--out", "b.pdf").status == 0
    text = text_of(pypdf.PdfReader("b.pdf")) + text_of(pypdf.PdfReader("b-cover.pdf"))
    assert set(re.findall(r"Words of (\w+)", text)) == {"introduction", "backmatter", "copyright", "blurb", "A"}
    assert ".md" not in text and "secret.txt" in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_prose_is_read_as_it_was_saved(pack, encoding):
    saved("intro.txt", "---\r\ndraft: yes\r\n---\r\n# Grüße\r\n\r\n“Schön”, café.".encode(encoding))
    written, reader = printed(pack[:1], book=True, introduction="intro.txt")
    assert "Grüße “Schön”, café." in text_of(reader) and "draft" not in text_of(reader)
    assert any("Windows-1252" in note for note in written.notes) == (encoding == "cp1252")
    assert printed(pack[:1], introduction=saved("empty.md", "".encode(encoding)))[0].notes == ("empty.md is empty",)


@pytest.mark.parametrize(
    ("name", "message"), [("gone.md", "cannot read gone.md"), ("intro.docx", "save it as Markdown")]
)
def test_the_name_of_a_file_is_never_printed_for_its_text(pack, name, message):
    with pytest.raises(InputError, match=message):
        printed(pack, introduction=name)
    assert "https://example.org/a.md" in text_of(printed(pack, introduction="See https://example.org/a.md")[1])


@pytest.mark.parametrize(
    ("source", "words", "reported"),
    [
        ("A<br/>B", "A B", None),
        ("| A | B |\n|--|--|\n| c | d |\n| e | f |", "A · B c · d e · f", None),
        ("See [us][1].\n\n[1]: https://example.org", "See us (https://example.org).", None),
        ("True[^1].\n\n[^1]: Mostly", "True[1]. [1] Mostly", None),
        ("+++\ndraft = true\n+++\nA", "A", None),
        ("---\n\nA\n\n---\n\nB", "A B", None),
        ("<div align='center'>\n*A* <b>B</b>\n</div>", "A B", "<div"),
        ("<style>p { color: red }</style>A", "A", "<style>"),
        ("A ![me](me.png)", "A", "me.png"),
        ("A ~~no~~ B", "A B", "~~"),
        ("A\n\n\\pagebreak\n\\vspace{2cm}\n\nB \\emph{C}", "A B C", "pagebreak"),
        ("## A {#first .unnumbered}\n\n::: note\nB\n:::", "A B", ":::"),
        ("[TOC]\n\nA {% include x %} {{< figure >}}", "A", "TOC"),
        ("> [!NOTE]\n> A", "A", "NOTE"),
        ("- [x] A", "• A", "[x]"),
        ("==A== [[page|B]] $C$\n\n$$\nx^2\n$$", "A B C", "==A=="),
        ("A\n[//]: # (to do)\nB", "A B", None),
        ("<!-- v2 -->\n---\n# mine\nby: me\n---\nA {% comment %} no {% endcomment %}", "A", None),
        ("A\n\n[unused]: https://example.org", "A", "[unused]"),
        ("A <!-- never closed\n\nB", "A", "<!--"),
    ],
)
def test_markup_is_set_or_else_left_out_and_reported(pack, source, words, reported):
    written, reader = printed(pack[:1], book=True, rules="none", introduction=source)
    assert " ".join(words_of(reader.pages[1])) == f"Introduction {words} 2"
    notes = [note for note in written.notes if note.startswith("the introduction has markup")]
    assert [reported in note for note in notes] == [True] * bool(reported)


_AROUND = st.lists(
    st.sampled_from(["word", " ", "\n", "\n\n", "\r\n", "# ", "- ", "> ", "*", "`", "```", "|", "[", "<b>"])
)
_COMMENTS = st.sampled_from(
    [("<!--", "-->"), ("<!-- —> <<}", "-->"), ("<!—", "—>"), ("<!--", ""), ("%%", "%%"), ("{>>", "<<}")]
)


@given(_AROUND, _COMMENTS, _AROUND, _AROUND)
def test_a_comment_is_never_printed_wherever_it_stands(before, ends, inside, after):
    assert "SECRET" not in printed_text(
        "".join([*before[:9], ends[0], *inside, "SECRET", *inside, ends[1], *after[:9]])
    )


@pytest.mark.parametrize("options", [{"book": True, "cover": True}, {}, {"pupils": ["Ada"], "rules": "short"}], ids=str)
def test_no_text_of_a_book_or_a_sheet_prints_its_comments(pack, options):
    text = "Before\n<!-- a ★\n\nSECRET -->\nafter <u>it</u>."
    texts = dict.fromkeys(("introduction", "back_matter", "copyright", "blurb"), text)
    written, _ = printed(
        replace(pack, puzzles=[replace(pack[0], section="A")]), chapters={"A": text}, **texts, **options
    )
    whole = " ".join(text_of(pypdf.PdfReader(path)) for path in written.paths)
    assert "SECRET" not in whole and whole.count("Before after it.") >= 3 and "<u>" in " ".join(written.notes)


def test_a_link_is_printed_with_its_address(pack):
    page = introduction(pack, "See [our site](https://example.org/è) or <https://example.com>.")
    assert "our site (https://example.org/è) or https://example.com." in page.extract_text() and "/Annots" not in page


@pytest.mark.parametrize(("text", "message"), [("&starf;", "U\\+2605"), (">" * 30 + " lost", "nested too deeply")])
def test_what_could_not_be_printed_is_refused(pack, text, message):
    with pytest.raises(InputError, match=f"the introduction.*{message}"):
        introduction(pack, text)


@pytest.mark.parametrize("book", [False, True])
def test_a_chapters_text_comes_before_its_puzzles_and_the_back_matter_last(pack, book):
    parts = replace(pack, puzzles=[replace(puzzle, section=name) for puzzle, name in zip(pack, "AAB", strict=False)])
    chapters = {"B": "Now *harder*.", "C": "Astray."}
    written, reader = printed(parts, book=book, chapters=chapters, back_matter="# About us\n\nWe print.")
    assert re.search(r"Puzzle 2 .*Now harder ?\..*Puzzle 3 .*Answers.*About us We print\.", text_of(reader))
    assert "no chapter is called 'C'" in written.notes[0] and "Astray" not in text_of(reader)
