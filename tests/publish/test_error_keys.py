"""Each refusal to print names its option, as a recipe has it."""

from dataclasses import replace

import pytest
from printouts import printed

from hitori.generator import generate
from hitori.model.themes.theme import load_theme
from hitori.solver import InputError

COVER = {"book": True, "cover": True}


@pytest.mark.parametrize(
    ("options", "key"),
    [
        *(({name: "★"}, name) for name in ("subtitle", "author", "copyright", "introduction", "back_matter")),
        ({"introduction": ">" * 30 + " deep"}, "introduction"),
        ({"pupils": ["★"]}, "pupils"),
        ({"chapters": {"Easy": "★"}}, "chapters Easy"),
        ({"words": {"tip": "שלום"}}, "words tip"),
        ({"font": "gone.ttf"}, "font"),
        ({"theme": replace(load_theme(), text_font="Comic Sans")}, "theme"),
        ({"theme": replace(load_theme(), figure_font="Comic Sans")}, "theme"),
        ({"paper": "4x4", "large_print": True}, "paper"),
        ({"walkthrough_for": "99"}, "walkthrough_for"),
        ({"cover": "cover.pdf"}, "cover"),
        (COVER | {"blurb": "★"}, "blurb"),
        (COVER | {"blurb": "Word.\n\n" * 200}, "blurb"),
        (COVER | {"cover_image": "gone.png"}, "cover_image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_print_option_is_named(pack, options, key):
    with pytest.raises(InputError) as refusal:
        printed(pack, **options)
    assert refusal.value.key == ("print", *key.split())


def test_the_title_is_named():
    with pytest.raises(InputError) as refusal:
        printed(generate(4, "easy", title="★", jobs=1))
    assert refusal.value.key == ("title",)
