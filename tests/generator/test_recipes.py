from dataclasses import replace
from pathlib import Path

import pytest
from support import DATA, ROOT, hitori, saved

from hitori.formats import load_pack
from hitori.generator import Section, load_recipe, make_pack
from hitori.solver import InputError

RECIPE = """title = "Città"
seed = 3
proof = "logic"

[print]
per-page = 2
[print.words]
answers = "Key"

[[section]]
name = "One"
size = "5x6"
level = "easy"
count = 2

[[section]]
size = [5, 6]
require = ["wall"]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_recipe_as_really_saved(encoding, ending):
    recipe = load_recipe(
        saved("r.toml", RECIPE.replace("\n", ending).replace("count = 2", "count = 2.0").encode(encoding))
    )
    assert (recipe.title, recipe.seed, recipe.print_options.per_page) == ("Città", 3, 2)
    assert recipe.sections == [
        Section("5x6", "easy", 2, name="One", proof="logic"),
        *(Section(size, "medium", require="wall", proof="logic") for size in (5, 6)),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("level =", "levle =", "section 1: unknown key 'levle'; did you mean 'level'"),
        ("title =", "titel =", "did you mean 'title'"),
        ('"easy"', '"eazy"', "did you mean 'easy'"),
        ('"easy"', "easy", "line 13.*straight quotes"),
        ("count = 2", "count = -2", "count must be"),
        ("count = 2", 'paper = "A4"', r"under \[print\]"),
        ("count = 2", "jobs = 2", "--jobs"),
        ("per-page = 2", "per-page = 3", "per_page"),
        ("per-page = 2", 'paper = "A9"', "unknown paper"),
        ("answers =", "answeers =", "did you mean 'answers'"),
        ('"Key"', '"{oops}"', "cannot use {oops}"),
        (RECIPE, "", "empty"),
        ("seed = 3", 'label = "Fiendish"', r"under a \[\[section"),
        ('name = "One"', 'text = "Hello"', "section 1: text opens a chapter, so the section needs a name"),
        ("count = 2", "text = 3", "section 1: the text of the chapter 'One' must be text"),
        ('size = "5x6"', f"size = {[5] * 1001}", "from 1 to 1000 sections"),
        ("seed = 3", "seed = " + "[" * 5000, "nested|TOML"),
    ],
)
def test_a_mistake_names_the_key_and_suggests_the_right_one(old, new, message):
    with pytest.raises(InputError, match=message):
        load_recipe(saved("r.toml", RECIPE.replace(old, new)))


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "x = {{ y = 1, {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a=#"', " 'a,' "])
def test_a_key_of_many_parts_is_refused_before_it_is_parsed(monkeypatch, form, part):
    monkeypatch.setattr("tomllib.loads", lambda _: pytest.fail("it was parsed"))
    with pytest.raises(InputError, match="r.toml: line 3: .*a key has over 32 parts"):
        load_recipe(saved("r.toml", 'title = """a\nb"""\n' + form.format(".".join([part] * 20_000))))


@pytest.mark.parametrize("quote", ['"', "'", '"""\n"', "'''\n'"])
def test_dots_in_text_and_comments_are_no_key(quote):
    dots = "a." * 100
    assert dots in load_recipe(saved("r.toml", f"# {dots}\ntitle = {quote}{dots}{quote[:3]} # {dots}")).title


def test_a_section_has_its_own_label_and_opening():
    own = 'name = "One"\nlabel = "Gentle"\ntext = "*Start* here."'
    recipe = load_recipe(saved("r.toml", RECIPE.replace('name = "One"', own)))
    assert [section.label for section in recipe.sections] == ["Gentle", None, None]
    assert recipe.print_options.chapters == {"One": "*Start* here."}
    with pytest.raises(InputError, match="section 3: the chapter 'One' has another text"):
        load_recipe(saved("r.toml", Path("r.toml").read_text("utf-8") + '[[section]]\nname = "One"\ntext = "No"'))


@pytest.mark.parametrize(
    ("key", "value", "held"),
    [
        ("font", '"f.ttf"', Path("books/f.ttf")),
        ("cover", '"c.pdf"', Path("books/c.pdf")),
        ("cover", "true", True),
        ("cover", '"none"', False),
        ("author", '"f.ttf"', "f.ttf"),
    ],
)
def test_only_paths_start_from_the_recipes_folder(key, value, held):
    Path("books").mkdir()
    assert getattr(load_recipe(saved("books/r.toml", f"[print]\n{key} = {value}")).print_options, key) == held


def test_a_sections_file_starts_from_the_recipes_folder_and_sets_the_size():
    Path("books").mkdir()
    saved("books/heart.txt", "#??????\n" + "???????\n" * 5)
    (section,) = load_recipe(saved("books/r.toml", 'shading = "heart.txt"')).sections
    assert (section.size, section.shading[0]) == ((6, 7), "#??????")


def test_flags_override_a_recipe_and_its_paths_start_from_its_folder():
    Path("books").mkdir()
    assert hitori("generate", "--recipe", saved("books/r.toml", RECIPE), "--out", "books/one.json").status == 0
    saved("books/two.toml", 'exclude = "one.json"\n' + RECIPE)
    assert (
        hitori(
            "generate", "--recipe", "books/two.toml", "--title", "Two", "--proof", "cpsat", "--out", "two.json"
        ).status
        == 0
    )
    one, two = load_pack("books/one.json"), load_pack("two.json")
    assert (two.title, two[0].section, two[0].proof) == ("Two", "One", "cpsat")
    assert not {puzzle.id for puzzle in one} & {puzzle.id for puzzle in two}
    assert "cannot go with --recipe" in hitori("generate", "--recipe", "books/r.toml", "--size", 9).err


@pytest.mark.parametrize(
    "path", [*sorted((ROOT / "recipes").glob("*.toml")), DATA / "recipe-v1.toml"], ids=lambda path: path.name
)
def test_the_shipped_recipes_load(path):
    recipe = load_recipe(path)
    assert recipe.title and len(recipe.sections) > 1


def test_the_app_teaches_one_technique_at_a_time_and_then_only_rises():
    recipe = load_recipe(ROOT / "recipes" / "app.toml")
    few = [replace(section, count=2, proof="logic", with_steps=False) for section in recipe.sections]
    pack = make_pack(replace(recipe, sections=few), jobs=1)
    known = {"twin", "neighbour"}
    lessons = [section for section in recipe.sections if section.require]
    for section in lessons:
        known.update(section.require)
        for puzzle in (puzzle for puzzle in pack if puzzle.section == section.name):
            assert set(section.require) <= set(puzzle.techniques) <= known
    ramp = [puzzle.score for puzzle in pack[2 * len(lessons) :]]
    assert len(lessons) == 11 and len(ramp) == 20 and ramp == sorted(ramp)
    assert {puzzle.style for puzzle in pack[2 * len(lessons) :]} == {"crafted"}


def test_the_daily_week_runs_from_easy_to_expert():
    week = make_pack(
        replace(load_recipe(ROOT / "recipes" / "daily.toml"), start="2027-01-04", end="2027-01-10"), jobs=1
    )
    assert [puzzle.level.rank for puzzle in week] == [0, 0, 1, 1, 2, 2, 3] and week[0].date.weekday() == 0
