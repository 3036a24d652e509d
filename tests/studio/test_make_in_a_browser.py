"""Make, as a publisher and a teacher use it."""

import datetime
import json
import re
import shlex
import shutil
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from screen import MARKUP
from served import Studio
from support import DATA, hitori, saved
from ttf_opensans import opensans

pytestmark = pytest.mark.browser

BOOK = 'title = "Small"\nseed = 1\n[print]\nbook = true\npaper = "6x9"\ncover = true\n' + "".join(
    f'[[section]]\nname = "{name}"\nsize = 6\nlevel = "{name.lower()}"\ncount = 3\n' for name in ("Easy", "Medium")
)


def test_a_publisher_edits_a_book(tab, studio):
    own = tab("make")
    own.find("[type=file]").set_input_files(saved("mine.toml", BOOK))
    cover, pack = own.find(".of-cover img"), studio.folder / "mine.json"
    before, puzzles = cover.screenshot(), json.loads(pack.read_text())["puzzles"]
    own.field("title").fill(MARKUP)
    own.field("section.0.name").fill(MARKUP)
    own.field("print.theme").select_option("bold")
    expect(own.find(".desk > .bar select")).to_contain_text(MARKUP)
    expect(own.find(".saved")).to_have_text("Saved")
    own.page.reload()
    expect(own.field("title")).to_have_value(MARKUP)
    assert cover.screenshot() != before

    own.field("print.paper").fill("vast")
    expect(own.find('[data-key="print.paper"] .fault')).to_contain_text("Unknown paper 'vast'")
    expect(own.field("print.paper")).to_be_focused()
    own.page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    own.is_accessible()
    own.field("print.first_number").fill("one")
    expect(own.find('[data-key="print.first_number"] .fault')).to_contain_text("First number must be a whole number")
    own.field("print.first_number").fill("")
    own.field("print.paper").fill("7x10")

    own.page.get_by_label("Go to").select_option(label="Medium")
    own.page.get_by_label("Open puzzle 4").first.click()
    expect(own.page.frame_locator("iframe").locator("[data-cell]")).to_have_count(36)
    own.press("Solution")
    own.press("Answer")
    expect(own.find("dialog [data-cell][data-state=shaded]")).to_have_count("".join(puzzles[3]["solution"]).count("#"))
    own.press("Swap for another")
    expect(own.find("dialog .toast")).to_contain_text("Puzzle 4: medium")
    own.is_accessible()
    now = json.loads(pack.read_text())["puzzles"]
    assert [place for place in range(6) if now[place]["id"] != puzzles[place]["id"]] == [3]
    own.press("Close")

    own.press("Download…")
    own.download(".output:has-text('PDF')")
    own.is_accessible()
    own.press("Close")

    own.press("Remove 2")
    expect(own.page.get_by_label("Go to")).not_to_contain_text("Medium")
    own.press("Undo")
    expect(own.page.get_by_label("Go to")).to_contain_text("Medium")
    assert ids_in(pack) == {puzzle["id"] for puzzle in now}
    own.press("Puzzles")
    expect(own.find("tbody tr")).to_have_count(6)
    own.is_accessible()


def test_a_teacher_prints_a_class_set_from_two_tabs(tab):
    own = tab("make")
    expect(own.find(".start")).to_have_count(5)
    own.is_accessible()
    own.find(".start:has-text('A class set')").click()
    expect(own.find(".of-pages h2")).to_have_text("3 pages")
    other = tab("make/class-set")
    other.field("title").fill("Friday")
    own.field("print.pupils").fill("Pupil A\nPupil B\n\nPupil C\nPupil D\n")
    expect(own.find(".of-pages h2")).to_have_text("4 pages")
    expect(own.field("title")).to_have_value("Friday")
    expect(other.find(".of-pages h2")).to_have_text("4 pages")
    own.press("Download…")
    last = PdfReader(own.download(".output:has-text('PDF')")).pages[3].extract_text()
    assert "Pupil D" in last and "Friday" in last
    assert own.download("a:has-text('-answers.pdf')").stat().st_size


def test_the_columns_of_a_class_list_are_chosen_and_its_names_are_shown(tab, studio):
    (studio.folder / "c.csv").write_text("Vardas,Pavardė,Miestas\nNora,Field,Leeds\nOmar,Reed,York\n", "utf-8")
    own = tab("make/" + studio.opened(toml='seed = 1\nsize = 5\n[print]\npupils = "c.csv"'))
    for label in ("Vardas · Nora", "Pavardė · Field", "first row is headings"):
        own.find(f".name-columns label:has-text('{label}') input").check()
    own.press("Use these columns")
    expect(own.find(".of-pages h2")).to_have_text("2 pages")
    expect(own.find(".notice:has-text('2 pupils')")).to_have_text("c.csv has 2 pupils: Nora Field; Omar Reed")
    expect(own.field("print.name_columns")).to_have_value("Vardas, Pavardė")


def test_long_work_is_cancelled_and_outlasts_the_server(tab):
    studio = Studio("work")
    try:
        name = studio.opened(toml='seed = 1\nsize = 12\nlevel = "hard"\ncount = 20000')
        own = tab(f"make/{name}", studio)
        expect(own.find(".working")).to_contain_text("of 20,000")
        own.press("Cancel")
        expect(own.find(".notice")).to_contain_text("unfinished")
        studio.process.kill()
        expect(own.find("#trouble")).to_contain_text("The studio has stopped")
        studio.stop()
        kept = len((studio.folder / f"{name}.json.journal").read_text().splitlines()) - 1
        studio = Studio("work")
        counts = tab(f"make/{name}", studio).find(".working .count:not(:empty)")
        assert int(counts.inner_text().split()[0].replace(",", "")) >= kept > 0
    finally:
        assert studio.stop() == []


def ids_in(path):
    return {puzzle["id"] for puzzle in json.loads(path.read_text())["puzzles"]}


def test_the_recipe_comes_with_its_files_and_the_command_gives_what_was_downloaded(tab, studio):
    Image.new("RGB", (900, 900), "teal").save("art.png")
    studio.upload("files", "art.png", Path("art.png").read_bytes())
    studio.upload("files", "own.ttf", opensans().path.read_bytes())
    studio.upload("files", "look.toml", 'text_font = "own.ttf"')
    named = '[print]\ncover_image = "files/art.png"\ntheme = "files/look.toml"\n'
    name = studio.result("POST opened", names=[studio.upload("files", "it's.toml", BOOK.replace("[print]\n", named))])
    own = tab(f"make/{studio.made(name['name'])}")
    own.press("Download…")
    zipfile.ZipFile(own.download("a:has-text('The recipe')")).extractall("elsewhere")
    for kind, is_series, file in (
        ("PDF", False, "it's.pdf"),
        ("Pack", False, "it's-copy.json"),
        ("Play", True, "001.html"),
    ):
        own.page.get_by_label("A file for each puzzle").set_checked(is_series)
        got = own.download(f".output:has-text('{kind}')")
        with chdir("elsewhere"):
            assert hitori(*shlex.split(own.find(".aside code").inner_text())[1:]).status == 0
        assert Path("elsewhere", file).read_bytes() == (
            zipfile.ZipFile(got).read(file) if is_series else got.read_bytes()
        )


def test_two_tabs_that_edit_one_text_lose_nothing(tab, studio):
    name = studio.made(studio.opened(toml=BOOK.replace("[print]", '[print]\nblurb = "One\\nTwo\\nThree"')))
    own, other = tab(f"make/{name}"), tab(f"make/{name}")
    other.page.route("**/stamp", lambda route: None)  # so it learns nothing until it saves
    for one, blurb, title in ((own, "One\nThree\nMine", "A"), (other, "First\nOne\nTwo\nThree\nYours", "B")):
        one.find("details:has([name='print.blurb']) summary").click()
        one.field("print.blurb").fill(blurb)
        expect(one.find(".saved")).to_have_text("Saved")
        if one is own:
            one.field("title").fill(title)
            expect(one.find(".saved")).to_have_text("Saved")
    expect(other.find(".notice")).to_contain_text("Blurb too. It now has the lines of both")
    expect(other.field("title")).to_have_value("A")
    assert studio.ask(f"GET projects/{name}")["table"]["print"]["blurb"] == "First\nOne\nThree\nMine\nYours"
    studio.edit(name, lambda table: table.update(title="C"))
    other.field("title").fill("B")
    expect(other.find(".notice.bad")).to_contain_text("changed Title to “C”")
    other.is_accessible()
    other.press("Use the other tab’s")
    expect(other.field("title")).to_have_value("C")


def test_typing_goes_on_in_its_own_line_while_another_tab_adds_lines(tab, studio):
    name = studio.made(studio.opened(toml='seed = 1\nsize = 5\n[print]\npupils = ["Ada"]'))
    own = tab(f"make/{name}")
    own.page.route("**/stamp", lambda route: None)  # so it learns nothing until it saves
    own.field("print.pupils").press("Control+End")
    for theirs, keys in (("Bea", "\nN"), ("Cyd", "ora "), ("Dan", "Field\n")):
        studio.edit(name, lambda table, theirs=theirs: table["print"]["pupils"].insert(1, theirs))
        own.page.keyboard.insert_text(keys)
        expect(own.field("print.pupils")).to_have_value(re.compile(theirs))
        expect(own.find(".saved")).to_have_text("Saved")
    own.page.keyboard.type("Omar")
    expect(own.field("print.pupils")).to_have_value("Ada\nDan\nCyd\nBea\nNora Field\nOmar")
    expect(own.find(".notice:has-text('Another tab')")).to_have_count(1)


def test_home_lists_the_packs_and_starts_the_next_volume(tab):
    shutil.copytree(DATA / "v1.2" / "studio", "work")
    studio = Studio("work")
    try:
        own, earlier = tab("make", studio), (studio.folder / "book.earlier-1.json").read_bytes()
        own.find(".start:has-text('A calendar')").dblclick()
        expect(own.field("start")).to_have_value(str(datetime.date.today()))
        own.find(".back").click()
        expect(own.find(".work span:nth-child(2)")).to_have_text(["calendar.toml", "book.toml", "book.earlier-1.json"])
        own.is_accessible()
        own.find(".work:has-text('Earlier puzzles of book')").click()
        expect(own.find(".leaf img").first).to_be_visible()
        assert ids_in(studio.folder / "book.earlier-1.json") == {one["id"] for one in json.loads(earlier)["puzzles"]}
        own.find(".back").click()
        own.find("li:has-text('book.toml') button:has-text('Next volume')").click()
        expect(own.find(".leaf img").first).to_be_visible()
        own.press("Next volume")
        expect(own.find("h1")).to_have_text("book-3.toml")
        table = studio.ask("GET projects/book-3")["table"]
        assert table["title"].endswith("Volume 3") and table["exclude"] == ["book.json", "book-2.json"]
        assert not ids_in(studio.folder / "book.json") & ids_in(studio.folder / "book-2.json")
    finally:
        assert studio.stop() == []


def test_a_pack_asks_for_the_one_that_it_excludes(tab, studio):
    for name, more in (("one", []), ("two", ["--exclude", "one.json"]), ("other", ["--level", "medium"])):
        hitori("generate", "--size", 5, "--level", "easy", "-n", 2, "--seed", 9, "--out", f"{name}.json", *more)
    name = studio.opened(json=Path("two.json").read_bytes())
    own = tab(f"make/{name}")
    own.field("section.0.count").fill("4")
    expect(own.find(".saved")).to_have_text("Saved")
    own.find(".notice [type=file]").set_input_files("other.json")
    expect(own.find(".toast")).to_contain_text("not the puzzles")
    own.find(".notice [type=file]").set_input_files("one.json")
    expect(own.page.get_by_label("Open puzzle 4").first).to_be_visible()
    assert len(ids_in(studio.folder / f"{name}.json") | ids_in(Path("one.json"))) == 6


def test_walkthroughs_follow_the_first_pages(tab, studio):
    recipe = 'seed = 1\nsize = 10\ncount = 20\nproof = "logic"\n[print]\nbook = true\nwalkthrough = true'
    own = tab(f"make/{studio.made(studio.opened(toml=recipe))}")
    own.page.wait_for_function("() => /^[^,]+$/.test(document.querySelector('.pages')?.dataset.version ?? '')")
    own.find(".leaf").nth(-3).scroll_into_view_if_needed()
    expect(own.find(".leaf").nth(-3).locator("img")).to_be_visible()
    own.press("Download…")
    assert len(PdfReader(own.download(".output:has-text('PDF')")).pages) == own.find(".leaf").count()


def test_a_motif_is_drawn_or_refused_at_its_field(tab, studio):
    own = tab(f"make/{studio.made(studio.opened(toml='seed = 1'))}")
    own.find(".chapter summary").click()
    own.field("section.0.motif").select_option("shape")
    field = own.find('[data-key="section.0.motif"]')
    for cell in (6, 7, 8, 9):
        field.locator(".motif button").nth(cell).click()
    expect(field.locator(".fault")).to_contain_text("aaaa has no solution")
    own.is_accessible()
    field.get_by_label("The shape, as text").fill("a.a/.b./a.a")
    field.locator(".motif button").nth(16).dblclick()
    expect(field.get_by_label("The shape, as text")).to_have_value("a.a/.b./a.a/.b.")
    expect(own.find(".saved")).to_have_text("Saved")
    expect(own.find(".pages:not(.stale, .busy)")).to_be_visible()
    own.page.get_by_label("Open puzzle 1").first.click()
    expect(own.find("dialog").get_by_role("img", name="Motif a.a/.b./a.a/.b.")).to_be_visible()
