"""Dates, lists and plurals, and the overrides that releases allowed for them."""

import datetime

import pytest

from hitori.model.language.phrases import Phrases
from hitori.model.language.words import Words
from hitori.solver import Grid, InputError

DAY = datetime.date(2027, 1, 31)
MONTHS = "Jänner Feber März April Mai Juni Juli August September Oktober November Dezember"


@pytest.mark.parametrize(
    ("language", "dates"),
    [
        ("en", ["Sunday, 31 January 2027", "31 January 2027", "31 Jan 2027", "January 2027"]),
        ("de", ["Sonntag, 31. Januar 2027", "31. Januar 2027", "31. Jan. 2027", "Januar 2027"]),
        ("es", ["domingo, 31 de enero de 2027", "31 de enero de 2027", "31 ene 2027", "enero de 2027"]),
        ("fr", ["dimanche 31 janvier 2027", "31 janvier 2027", "31 janv. 2027", "janvier 2027"]),
        ("it", ["domenica 31 gennaio 2027", "31 gennaio 2027", "31 gen 2027", "gennaio 2027"]),
    ],
)
def test_a_date_takes_its_languages_form(language, dates):
    assert [Words(language).date(DAY, form) for form in ("long", "medium", "short", "month")] == dates


@pytest.mark.parametrize(
    ("own", "form", "date"),
    [
        ({"date_short": "{month} {day}, {year}"}, "short", "Jan 31, 2027"),
        ({"date_long": "{weekday} {day}.", "weekdays": "Mo Tu We Th Fr Sa Su"}, "long", "Su 31."),
        ({"months": MONTHS}, "long", "Sunday, 31 Jänner 2027"),
        ({"months": MONTHS}, "short", "31 Jan 2027"),
        ({"short_months": "I II"}, "short", "31 I 2027"),
        ({"weekdays": ""}, "long", "31 January 2027"),
        ({"locale": "en-US"}, "long", "Sunday, January 31, 2027"),
    ],
    ids=str,
)
def test_a_users_own_names_and_forms_of_dates_are_used(own, form, date):
    words = Words("en", own)
    assert words.date(DAY, form) == date and not words.retired


def test_a_list_is_joined_as_the_locale_has_it_unless_the_user_has_a_word_for_and():
    names = ["a", "b", "c"]
    assert [Words(code).all_of(names) for code in ("en", "it")] == ["a, b and c", "a, b e c"]
    assert Words("en", {"locale": "en-US"}).all_of(names) == "a, b, and c"
    assert [Words("en", {"and": "&"}).all_of(names[:count]) for count in range(4)] == ["", "a", "a & b", "a, b & c"]


def test_the_locales_rule_chooses_between_a_users_singular_and_plural():
    own = {"is_white": "one", "are_white": "many"}
    for locale, said in (("en", ["one", "many", "many"]), ("is", ["one", "many", "one"])):
        phrases = Phrases(Grid([[1]]), Words("en", own | {"locale": locale}))
        assert [phrases.state("white", [(0, 0)] * count) for count in (1, 2, 21)] == said


@pytest.mark.parametrize("locale", ["", "xx", "en_US!", "../en", "english please"])
def test_a_locale_that_is_none_is_refused_by_name(locale):
    with pytest.raises(InputError, match="words.locale must be a tag such as"):
        Words("en", {"locale": locale})
