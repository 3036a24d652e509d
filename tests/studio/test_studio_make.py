"""Make, through the server."""

import datetime
import io
import json
import tomllib
import zipfile
from pathlib import Path

import httpx
import pypdfium2
import pytest
from PIL import Image, ImageChops
from served import Studio
from support import DATA, ROOT, hitori, saved, windows_lacks

from hitori import jobs
from hitori.formats import PrintOptions, options_of, read
from hitori.generator import Section, load_recipe
from hitori.studio.messages import told

BOOK = """
title = "Small"
seed = 9223372036854775807
order = "score"
[print]
book = true
paper = "6x9"
cover = true
[[section]]
name = "One"
size = 6
level = "easy"
count = 4
[[section]]
name = "Two"
size = 7
level = "medium"
count = 3
"""


def ids(studio, name):
    return [puzzle["id"] for puzzle in json.loads((studio.folder / f"{name}.json").read_text())["puzzles"]]


def assert_the_command_agrees(studio, name, *extensions, verb=("generate",)):
    zipfile.ZipFile(io.BytesIO(studio.client.get(f"projects/{name}/recipe").content)).extractall("got")
    for extension in extensions:
        folder = Path(f"by-command-{len(list(Path().iterdir()))}")
        folder.mkdir()
        assert hitori(*verb, "--recipe", f"got/{name}.toml", "--out", folder / f"{name}.{extension}").status == 0
        files = studio.fetched(f"POST projects/{name}/outputs", extension=extension)
        assert files and all(content == (folder / file).read_bytes() for file, content in files.items()), extension


def test_the_form_has_every_option(studio):
    fields = studio.ask("GET about")["fields"]
    for part, owner in (("section", Section), ("print", PrintOptions)):
        common = {field["name"]: field["common"] for field in fields[part]}
        assert all(common[option.name] >= option.common for option in options_of(owner))
        assert not [field for field in fields[part] if "--" in field["help"]]


@pytest.mark.parametrize("start", [path.stem for path in sorted((ROOT / "studio" / "starts").iterdir())])
def test_each_start_gives_the_commands_bytes(studio, start):
    name = studio.begun(start)
    state = studio.edit(name, lambda table: [one.update(count="3") for one in table["section"] if "count" in one])
    assert not state["faults"] and not state["is_made"]
    assert studio.ask(f"GET projects/{studio.made(name)}")["is_made"]
    assert_the_command_agrees(studio, name, "pdf", "json")


def test_every_kind_of_output_can_be_downloaded(studio):
    name = studio.made(studio.opened(toml=BOOK))
    assert_the_command_agrees(studio, name, "html", "jsonl", "csv", "links")
    for extension in studio.ask("GET about")["extensions"]:
        assert all(studio.fetched(f"POST projects/{name}/outputs", extension=extension).values())
    (pictures,) = studio.fetched(f"POST projects/{name}/outputs", extension="svg").values()
    assert len(zipfile.ZipFile(io.BytesIO(pictures)).namelist()) == 14
    (series,) = studio.fetched(f"POST projects/{name}/outputs", extension="html", series="number").values()
    assert sorted(zipfile.ZipFile(io.BytesIO(series)).namelist()) == [f"00{number}.html" for number in range(1, 8)]


def test_names_and_print_options_make_no_puzzle_again(studio):
    name = studio.made(studio.opened(toml=BOOK))
    before = ids(studio, name)

    def change(table):
        table["title"], table["print"]["theme"] = "2027", "kids"
        table["section"][0] |= {"name": "First", "label": "Gentle", "text": "Go *slowly*."}
        del table["section"][1]["name"]

    assert studio.edit(name, change)["is_made"] and ids(studio, name) == before
    assert_the_command_agrees(studio, name, "pdf", "json")


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (lambda table: table["section"][0].update(count="6"), 7),
        (lambda table: table["section"][0].update(count="2"), 5),
        (lambda table: table["section"][1].update(level="easy", name="Other"), 4),
        (lambda table: table["section"].pop(), 4),
        (lambda table: table["section"].append({"size": "5, 6", "ramp": True, "count": "6"}), 7),
        (lambda table: table.update(seed="2"), 0),
    ],
)
def test_an_edit_keeps_the_puzzles_that_it_does_not_touch(studio, change, kept):
    name = studio.made(studio.opened(toml=BOOK))
    before, state = ids(studio, name), studio.edit(name, change)
    assert (state["is_made"], state["kept"]) == (False, kept)
    assert "not made" in studio.refusal(f"POST projects/{name}/outputs", extension="pdf")
    assert len({*before} & {*ids(studio, studio.made(name))}) == kept
    assert_the_command_agrees(studio, name, "json", verb=("export", studio.folder / f"{name}.json"))


def test_a_calendar_keeps_its_days(studio):
    name = studio.made(studio.begun("calendar"))
    week = datetime.timedelta(7)
    moved = lambda table: table.update({k: str(datetime.date.fromisoformat(table[k]) + week) for k in ("start", "end")})  # noqa: E731
    assert studio.edit(name, moved)["kept"] == 21
    assert_the_command_agrees(studio, studio.made(name), "json")


def test_a_swap_outlasts_other_edits_and_is_never_lost(studio):
    name = studio.made(studio.opened(toml=BOOK))
    before = ids(studio, name)
    assert studio.result(f"POST projects/{name}/puzzles/{before[1]}/swap")["notes"][0].startswith("Puzzle 2: easy")
    swapped = ids(studio, name)
    assert [place for place in range(7) if before[place] != swapped[place]] == [1]
    studio.edit(name, lambda table: [table["section"][0].update(name="New"), table["section"][1].update(count="4")])
    assert ids(studio, studio.made(name))[:4] == swapped[:4] and not list(studio.folder.glob(f"{name}.spare*"))
    assert_the_command_agrees(studio, name, "pdf", verb=("export", studio.folder / f"{name}.json"))
    size = studio.ask(f"GET projects/{name}")["table"]["section"][0]["size"]
    studio.edit(name, lambda table: table["section"][0].update(size="4"))
    assert swapped[1] not in ids(studio, studio.made(name))
    studio.edit(name, lambda table: table["section"][0].update(size=size))
    assert ids(studio, studio.made(name))[:4] == swapped[:4]
    report = studio.ended(studio.ask(f"POST projects/{name}/puzzles/{before[1]}/swap"))
    assert "no longer" in report["error"] and ids(studio, name)[:4] == swapped[:4]


def test_chapters_that_change_places_keep_their_puzzles(studio):
    name = studio.made(studio.opened(toml=BOOK))
    before = ids(studio, name)
    assert studio.edit(name, lambda table: table["section"].reverse())["is_made"]
    assert ids(studio, name) == before[4:] + before[:4]


def test_the_preview_is_the_real_pages(studio):
    name = studio.made(studio.opened(toml=BOOK))
    planned, files = (
        studio.ask(f"GET projects/{name}/pages"),
        studio.fetched(f"POST projects/{name}/outputs", extension="pdf"),
    )
    for index, file in enumerate([f"{name}-cover.pdf", f"{name}.pdf"]):
        real = pypdfium2.PdfDocument(files[file])
        assert len(real) == len(planned["printouts"][index]["pages"])
        for number, page in enumerate(real, 1):
            shown = studio.client.get(f"projects/{name}/pages/{planned['version']}/{index}/{number}/300").content
            wanted = page.render(scale=300 / page.get_width()).to_pil()
            assert ImageChops.difference(Image.open(io.BytesIO(shown)), wanted).getbbox() is None
    spots = [spot[0] for page in planned["printouts"][1]["pages"] for spot in page["spots"]]
    assert spots == [*range(1, 8)] * 2
    studio.edit(name, lambda table: table["print"].update(bare=True))
    version = studio.ask(f"GET projects/{name}/pages")["version"]
    assert studio.client.get(f"projects/{name}/pages/{version}/1/7/300").content.startswith(b"\x89PNG")
    assert studio.client.get(f"projects/{name}/pages/{planned['version']}/0/1/300").status_code == 204


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        (["section", 1, "size"], "99", "size 99x99 cannot be made"),
        (["section", 0, "count"], "many", "count must be a whole number"),
        (["section", 0, "count"], "30000", "at most 20,000"),
        (["section", 0, "level"], "extreme", "extreme puzzles cannot be made at 6x6"),
        (["print", "paper"], "huge", "unknown paper 'huge'"),
        (["print", "colour"], "red", "unknown key 'colour'"),
        (["print", "font"], "lost.ttf", "cannot read the font lost.ttf"),
        (["print", "author"], "שלום", "right to left"),
        (["seed"], "-1", "seed must be"),
        (["exclude"], ["lost.json"], "cannot read lost.json"),
    ],
)
def test_a_bad_value_is_saved_and_told_at_its_field(studio, key, value, words):
    def change(table):
        for step in key[:-1]:
            table = table[step]
        table[key[-1]] = value

    name = studio.made(studio.opened(toml=BOOK))
    (fault,) = studio.edit(name, change)["faults"] or studio.ask(f"GET projects/{name}/pages")["faults"]
    assert fault["key"] == key and words in fault["message"]
    assert str(value[0] if key == ["exclude"] else value) in (studio.folder / f"{name}.toml").read_text("utf-8")


def test_two_bad_values_are_both_told(studio):
    state = studio.edit(
        studio.opened(toml=BOOK), lambda table: [table["print"].update(paper="x"), table.update(seed="y")]
    )
    assert [fault["key"] for fault in state["faults"]] == [["print", "paper"], ["seed"]]


@pytest.mark.parametrize("path", [*sorted((ROOT / "recipes").glob("*.toml")), *sorted(DATA.glob("*-v1*.toml"))])
def test_a_recipe_means_the_same_after_an_edit(studio, path):
    name = studio.opened(toml=path.read_bytes())
    studio.edit(name, lambda table: table.update(seed="5"))
    ours, theirs = load_recipe(studio.folder / f"{name}.toml"), load_recipe(path)
    assert (ours.seed, ours.sections, ours.title, ours.end) == (5, theirs.sections, theirs.title, theirs.end)
    assert ours.print_options == theirs.print_options


def test_a_pack_brings_its_recipe_or_is_printed_as_it_stands(studio):
    hitori("generate", "--recipe", saved("b.toml", BOOK), "--out", "b.json")
    state = studio.ask(f"GET projects/{studio.opened(json=Path('b.json').read_bytes())}")
    assert state["is_made"] and [one["name"] for one in state["table"]["section"]] == ["One", "Two"]
    assert state["table"]["seed"] == str(tomllib.loads(BOOK)["seed"])
    assert studio.ask(f"GET projects/{studio.opened(json=Path('b.json').read_bytes(), toml=BOOK)}")["is_made"]
    for old in ("pack-v1.json", "pack-v1.1.json", "calendar-v1.1.json"):
        name = studio.opened(json=(DATA / old).read_bytes())
        state = studio.edit(name, lambda table: table.update(title="Mine"))
        assert state["is_made"] and not state["only_prints"]
        assert hitori("verify", studio.folder / f"{name}.json").status == 0
        assert ids(studio, name) == [puzzle["id"] for puzzle in json.loads((DATA / old).read_text())["puzzles"]]
        assert studio.fetched(f"POST projects/{name}/outputs", extension="pdf")


@pytest.mark.parametrize(("file", "words"), [("a.toml", "not valid TOML"), ("a.json", "a.json")])
def test_a_file_that_cannot_be_opened_leaves_nothing(studio, file, words):
    before = studio.ask("GET projects")
    report = studio.ended(studio.ask("POST opened", names=[studio.upload("files", file, "{ = oops")]))
    assert (
        words in report["error"] and str(studio.folder) not in report["error"] and studio.ask("GET projects") == before
    )


def test_a_late_tab_overwrites_nothing_and_a_removal_can_be_undone(studio):
    name = studio.opened(toml=BOOK)
    base = studio.ask(f"GET projects/{name}")["table"]
    assert studio.ask(f"PUT projects/{name}", base=base, table=base | {"title": "A"})["is_saved"]
    late = studio.ask(f"PUT projects/{name}", base=base, table=base | {"title": "B"})
    assert not late["is_saved"] and late["table"]["title"] == "A"
    place = studio.ask(f"DELETE projects/{name}")
    (studio.folder / f"{name}.toml").write_text("seed = 2")
    assert f"another {name}.toml" in studio.refusal(f"POST removed/{place}")
    studio.ask(f"DELETE projects/{name}")
    studio.ask(f"POST removed/{place}")
    assert studio.ask(f"GET projects/{name}")["table"]["title"] == "A"


@pytest.mark.parametrize("days", ["", "start = 2031-01-06\nend = 2031-01-12\n"])
def test_json_lines_can_be_continued(studio, days):
    sections = ['days = ["mon", "tue", "wed"]', 'days = ["thu", "fri", "sat", "sun"]'] if days else ["count = 2"] * 2
    recipe = f"{days}[[section]]\nsize = 5\n{sections[0]}\n[[section]]\nsize = 6\n{sections[1]}\n"
    hitori("generate", "--recipe", saved("own.toml", recipe), "--out", "own.jsonl")
    name, before = studio.opened(jsonl=Path("own.jsonl").read_bytes()), [one.grid.id for one in read("own.jsonl")]
    studio.edit(name, lambda table: table.update(end="2031-01-13") if days else table["section"][1].update(count="3"))
    assert ids(studio, studio.made(name))[:-1] == before


def test_a_pack_that_excludes_another_is_never_continued_without_it(studio):
    hitori("generate", "--size", 5, "-n", 3, "--seed", 77, "--out", "one.json")
    hitori("generate", "--size", 5, "-n", 3, "--seed", 77, "--exclude", "one.json", "--out", "two.json")
    name = studio.opened(json=Path("two.json").read_bytes())
    assert studio.edit(name, lambda table: table["section"][0].update(name="Renamed"))["is_made"]
    assert studio.edit(name, lambda table: table["section"][0].update(count="5"))["unknown"]["count"] == 3
    for line in ("run", f"puzzles/{ids(studio, name)[0]}/swap"):
        assert "avoids" in studio.ended(studio.ask(f"POST projects/{name}/{line}"))["error"]
    (studio.folder / "first.json").write_bytes(Path("one.json").read_bytes())
    assert studio.edit(name, lambda table: table.update(title="Two"))["table"]["exclude"] == ["first.json"]
    assert len({*ids(studio, studio.made(name)), *ids(studio, "first")}) == 8


def test_a_message_names_nothing_that_is_not_on_the_screen(studio):
    assert studio.refusal("GET drafts/lost") == "cannot use lost.json: it is not in the folder"
    path = studio.folder / "files" / "a.txt"
    message = f"{path}: no `key`; raise `time_limit`. Try `level`; run `hitori export`; as --out"
    assert told(studio.folder, Path("none"), message, "set") == "a.txt: no key. Try `level`"
    assert told(studio.folder, Path("none"), message, "grade") == "a.txt: no key"


def test_a_run_goes_on_after_a_cancel_and_a_kill():
    def until(count):
        report = studio.ask(f"POST projects/{name}/run")
        while report["done"] < count:
            assert report["state"] == "running"
            report = studio.ask(f"GET projects/{name}/stamp")["run"]
        return report

    studio = Studio("work")
    try:
        name = studio.opened(toml='seed = 3\nsize = 10\nlevel = "hard"\ncount = 120\n')
        report = until(5)
        studio.ask(f"DELETE tasks/{report['id']}")
        assert studio.ended(report)["state"] == "cancelled"
        until(studio.ended(report)["done"] + 5)
        studio.process.kill()
        studio.stop()
        journal = studio.folder / f"{name}.json.journal"
        begun = [entry.grid.id for entry in read(journal)]
        studio = Studio("work")
        assert studio.edit(name, lambda table: table.update(title="Renamed"))["is_unfinished"] and len(begun) >= 5
        report = studio.ask(f"POST projects/{name}/run")
        while report["state"] == "running" and not report["done"]:
            report = studio.ask(f"GET tasks/{report['id']}")
        assert report["done"] >= 10 and studio.ended(report)["state"] == "done" and {*begun} <= {*ids(studio, name)}
        assert_the_command_agrees(studio, name, "json")
    finally:
        assert studio.stop() == []


@windows_lacks("signal that asks a process to end")
def test_it_stops_quietly_in_the_midst_of_a_request():
    studio = Studio("work")
    name = studio.made(
        studio.opened(toml='seed = 1\nsize = 12\ncount = 300\nproof = "logic"\n[print]\nwalkthrough = true')
    )
    studio.ask(f"GET projects/{name}/pages")
    with pytest.raises(httpx.ReadTimeout):
        studio.client.get(f"projects/{name}/pages", timeout=0.1)
    assert studio.stop() == [] and studio.process.returncode == 0


def test_the_runs_warnings_reach_the_page(studio):
    recipe = 'seed = 1\nsize = 10\ncount = 2\nscore = "23:25"\n'
    warnings = jobs.generate(saved("own.toml", recipe), "own.json", jobs=1).warnings
    assert warnings and studio.result(f"POST projects/{studio.opened(toml=recipe)}/run") == list(warnings)
