"""The page's limit of size, which needs no browser."""

from pathlib import Path

import pytest

from hitori.formats import PrintOptions, write
from hitori.generator import generate
from hitori.model.language.words import LANGUAGES


@pytest.fixture(scope="module")
def extreme():
    """It takes long hints, and most of the lessons."""
    return generate(10, "extreme", seed=5, proof="logic", jobs=1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_one_ten_by_ten_with_its_lessons_is_under_100_kb(extreme, language):
    write(extreme, "page.html", PrintOptions(language=language))
    assert Path("page.html").stat().st_size < 100_000
