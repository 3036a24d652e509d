"""Which volume a book is, and the cover that it gets for that."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pypdfium2
import pytest
from printouts import printed
from support import saved

from hitori.generator import generate
from hitori.model.language.words import Words
from hitori.model.themes.theme import THEMES
from hitori.publish.pdf.claims import volume_of

TITLES = {
    1: ["Hitori", "100 Hitori Puzzles", "Hitori 10x10", "Hitori 2027", "Puzzle Book: 50 Grids", "Hitori for Year 4"],
    2: ["Hitori, Volume 2", "Hitori 2", "Hitori Vol. II", "Hitori #2", "Hitori\nBook 2: the sequel", "Hitori, Band 2"],
    12: ["Hitori No. 12", "HITORI VOL.12 – hard"],
}


@pytest.mark.parametrize(("title", "volume"), [(title, n) for n, titles in TITLES.items() for title in titles])
def test_a_title_gives_the_volume(title, volume):
    assert volume_of(title, Words("de"), None) == volume


def test_the_books_that_a_pack_excludes_are_its_earlier_volumes():
    packs = []
    for seed in range(3):
        packs.append(generate(6, "easy", 2, seed=seed, style="plain", proof="logic", jobs=1, exclude=packs[:]))
    assert [volume_of("More Hitori", Words(), pack) for pack in packs] == [1, 2, 3]
    assert volume_of("Hitori, Volume 1", Words(), packs[2]) == 1


def front(pack, title="Hitori", **options):
    """As it looks from far away."""
    printed(replace(pack, title=title), book=True, paper="6x9", cover="cover.pdf", **options)
    picture = np.array(pypdfium2.PdfDocument("cover.pdf")[0].render(scale=0.1).to_pil().convert("RGB"), float)
    return picture[:, picture.shape[1] // 2 :]


def changed_share(one, other):
    return np.mean(np.linalg.norm(one - other, axis=2) > 50)


@pytest.mark.parametrize("theme", THEMES)
def test_each_of_six_volumes_has_another_cover_at_arms_length(pack, theme):
    fronts = [front(pack, f"Hitori, Volume {volume}", theme=theme) for volume in range(1, 7)]
    assert min(changed_share(*pair) for pair in combinations(fronts, 2)) > 0.25


def test_the_users_own_colour_or_volume_wins(pack):
    for own in ({"cover_colour": "teal"}, {"theme": saved("own.toml", "cover_colour = 'teal'")}, {"volume": 3}):
        assert changed_share(front(pack, "Hitori 1", **own), front(pack, "Hitori 2", **own)) < 0.2
