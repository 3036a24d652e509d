"""What is written, as far as it can be judged without a browser."""

from pathlib import Path

import pytest

from hitori.formats import PrintOptions, write
from hitori.generator import generate
from hitori.model.language.words import LANGUAGES


@pytest.fixture(scope="module")
def extreme():
    """It takes the longest hints."""
    return generate(10, "extreme", seed=5, proof="logic", jobs=1)


def test_the_module_for_apps_comes_with_its_types_and_claims_no_puzzles(pack):
    assert write(pack, "hitori.mjs").text == "hitori.mjs and hitori.d.mts"


@pytest.mark.parametrize("language", LANGUAGES)
def test_one_ten_by_ten_with_its_lessons_is_under_100_kb(extreme, language):
    write(extreme, "page.html", PrintOptions(language=language))
    assert Path("page.html").stat().st_size < 100_000
