"""Damaged input gives a result or our own error, and never anything else."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, ROOT, SMALL, saved
from writings import SQUARE, WRITINGS

from hitori.formats import load_pack, read, read_marks
from hitori.formats.readers.sources import INPUT_FORMATS
from hitori.generator import load_recipe
from hitori.jobs import Stats, export, stats, verify
from hitori.solver import Grid, HitoriError, InputError

SNIPPETS = [*'\n\t ,;|"#/.-:[]{}x0 19a?%=\\', "\n\n", "99999", "2x2", "5 5\n", "null", "٣", "²", "1e999", "\ud7ff"]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 5000),
        st.integers(0, 12),
        st.sampled_from([s.encode() for s in SNIPPETS]) | st.binary(max_size=3),
    ),
    min_size=1,
    max_size=4,
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


def damaged(content, edits):
    for place, length, inserted in edits:
        start = place % (len(content) + 1)
        content = content[:start] + inserted + content[start + length :]
    return saved("damaged", content)


def check_reading(path, format=None):
    with suppress(InputError):
        for entry in read(path, format):
            assert isinstance(entry.grid, Grid) != bool(entry.error)


@pytest.mark.parametrize("writing", WRITINGS)
@given(edits=EDITS)
def test_each_reader(writing, edits):
    check_reading(damaged(WRITINGS[writing](SQUARE).encode(), edits))


@pytest.mark.parametrize("format", INPUT_FORMATS)
@given(writing=st.sampled_from(list(WRITINGS)), edits=EDITS)
def test_each_reader_on_the_wrong_format(format, writing, edits):
    check_reading(damaged(WRITINGS[writing](SMALL).encode(), edits), format)


@given(st.lists(st.sampled_from(SNIPPETS), max_size=25))
def test_noise(snippets):
    check_reading(saved("noise", "".join(snippets)))


@given(EDITS)
def test_marks(edits):
    with suppress(InputError):
        assert len(read_marks(damaged(b"#.?.\n....\n????\n", edits), Grid(SMALL))) == 3


@pytest.mark.parametrize("recipe", ["book", "classroom"])
@given(edits=EDITS)
def test_recipes(recipe, edits):
    with suppress(HitoriError):
        assert load_recipe(damaged((ROOT / "recipes" / f"{recipe}.toml").read_bytes(), edits)).count > 0


@pytest.mark.parametrize("in_header", [False, True])
@given(place=st.integers(0, 20), value=VALUES)
def test_a_pack_with_any_value_under_any_key(in_header, place, value):
    pack = json.loads((DATA / "pack-v1.json").read_text())
    pack["puzzles"] = pack["puzzles"][:1]
    target = pack if in_header else pack["puzzles"][0]
    target[list(target)[place % len(target)]] = value
    path = saved("pack.json", json.dumps(pack))
    for use in (
        load_pack,
        lambda path: list(verify(path)),
        lambda path: export(path, ["a.json", "a.html", "a.csv"], force=True),
    ):
        with suppress(HitoriError):
            assert len(use(path)) > 0
    with suppress(InputError):
        assert isinstance(stats(path), Stats)
