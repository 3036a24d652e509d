"""Every language has all the words, and no English is left in them or in what is printed with them."""

import datetime
import html
import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pypdf
import pytest
from printouts import printed, text_of
from support import ROOT, hitori

from hitori.formats import PrintOptions, write
from hitori.generator import generate
from hitori.model.language.words import LANGUAGES, Words

FOLDER = ROOT / "model" / "language"
TRANSLATED = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
DAY = datetime.date(2027, 1, 31)

# The words that a language shares with the English text of the same key.
SHARED = {
    "de": "browser in min name pause rest routine sandwich so was zoom",
    "es": "diagonal has idea min no vol zoom",
    "fr": "date expert introduction menu messages min minutes motif page pause routine sandwich "
    "site solution solutions technique vol volume zoom",
    "it": "all browser idea in menu min routine sandwich vol volume zoom",
}
NAMES = {"hitori", "hitoris", "javascript", "pdf", "safari", "content", "security", "policy"}


def table(language, name):
    return tomllib.loads((FOLDER / language / name).read_text("utf-8"))


def words_in(text):
    """Of two letters or more, without placeholders."""
    return set(re.findall(r"\b[^\W\d]{2,}\b", re.sub(r"\{\w+\}", "0", text).lower()))


def strangers_in(text, language):
    """The words that neither the language's tables nor its calendar have."""
    words = Words(language)
    dates = [words.date(DAY, form) for form in ("long", "short")]
    known = words_in(" ".join([*words.table.values(), *dates, words.all_of("ab")]))
    return words_in(text) - known - NAMES


@pytest.fixture(scope="module")
def dated():
    made = generate(7, ["easy", "medium", "hard", "expert"], 1, seed=2, style="plain", proof="logic", jobs=1)
    return replace(made, puzzles=tuple(replace(puzzle, date=DAY) for puzzle in made))


def test_there_are_five_languages():
    assert LANGUAGES == ("de", "en", "es", "fr", "it")
    assert [Words(name).language for name in ("Deutsch", "español", "French")] == ["de", "es", "fr"]


@TRANSLATED
@pytest.mark.parametrize("name", sorted(path.name for path in (FOLDER / "en").iterdir()))
def test_a_table_has_the_keys_and_the_placeholders_of_the_english_one(language, name):
    def shape(texts):
        return {key: set(re.findall(r"\{[^{}]*\}|[{}]", text)) for key, text in texts.items()}

    own = table(language, name)
    assert shape(own) == shape(table("en", name))
    assert [key for key, text in own.items() if not text.strip() or text.count("**") % 2] == []


@TRANSLATED
def test_no_text_keeps_a_word_of_its_english(language):
    english, allowed = Words().table, NAMES.union(SHARED[language].split())
    kept = {key: words_in(text) & words_in(english[key]) - allowed for key, text in Words(language).table.items()}
    assert {key: found for key, found in kept.items() if found} == {}


@TRANSLATED
def test_a_text_names_cells_as_the_steps_do(language):
    words = Words(language)
    named = re.findall(r"\b[a-z](\d)[a-z](\d)\b", text := " ".join(words.table.values()), re.IGNORECASE)
    assert named and all(words("cell_name", row=row, column=column) in text for row, column in named)
    assert ("r2c5" in text) == (language == "it")


@TRANSLATED
def test_a_book_its_cover_and_a_worksheet_have_only_words_of_their_language(dated, language):
    whole = {"book": True, "guide": True, "walkthrough_for": "3-4", "cover": "cover.pdf", "time_boxes": True}
    texts = [text_of(printed(dated, language=language, **whole)[1]), text_of(pypdf.PdfReader("cover.pdf"))]
    texts.append(text_of(printed(dated, language=language, rules="short", starters=1)[1]))
    assert strangers_in(" ".join(texts), language) == set() and len(words_in(texts[0])) > 300


@TRANSLATED
def test_the_page_has_only_words_of_its_language(dated, language):
    write(dated, "page.html", PrintOptions(language=language))
    page = re.sub(r"<(script|style|code)\b.*?</\1>", "", Path("page.html").read_text("utf-8"), flags=re.DOTALL)
    shown = re.findall(r'(?:aria-label|title)="([^"]*)"', page) + re.findall(r">([^<]+)<", page)
    assert strangers_in(html.unescape(" ".join(shown)), language) == set() and f'lang="{language}"' in page


@TRANSLATED
def test_stored_steps_verify_in_each_language(language):
    request = ["--size", "6", "--level", "hard", "-n", "2", "--seed", "1", "--proof", "logic", "--jobs", "1"]
    assert hitori("generate", *request, "--with-steps", "--language", language, "--out", "pack.json").status == 0
    white, shaded = (Words(language)(key, cells="") for key in ("is_white", "is_shaded"))
    stored = json.dumps(json.loads(Path("pack.json").read_text("utf-8")), ensure_ascii=False)
    assert white in stored and hitori("verify", "pack.json").status == 0
    Path("pack.json").write_text(stored.replace(white, shaded, 1), "utf-8")
    assert hitori("verify", "pack.json").status != 0


def test_only_placeholders_are_special_in_a_users_words():
    words = Words("en", {"puzzle": "100% {} %(number)s %d {number}"})
    assert words("puzzle", number="5%") == "100% {} %(number)s %d 5%"
