"""The three parts, as a publisher, a teacher and a setter use them."""

import json
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from served import Studio
from support import SMALL, as_text, hitori, saved

from hitori.formats import to_link
from hitori.solver import Grid, grade

pytestmark = pytest.mark.browser

MARKUP = '<img src=x onerror="throw 1"><b>'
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
    pdf, recipe = own.download(".output:has-text('PDF')"), own.download("a:has-text('The recipe')")
    own.is_accessible()
    command = own.find(".aside code").inner_text().split()
    saved("mine.json", pack.read_bytes())
    assert hitori(*command[1:]).status == 0 and Path(command[-1]).read_bytes() == pdf.read_bytes()
    assert tomllib.loads(recipe.read_text())["print"]["theme"] == "bold"
    own.press("Close")

    own.press("Remove 2")
    expect(own.find(".notice")).to_contain_text("a copy of this pack is kept")
    own.press("Undo")
    expect(own.find(".notice")).to_have_count(0)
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


def test_a_setter_types_mends_and_steps(tab):
    own = tab("set/new")
    for side, length in (("Rows", "3"), ("Columns", "4")):
        own.page.get_by_label(side, exact=True).fill(length)
        own.page.keyboard.press("Tab")
    own.cell(0).click()
    own.page.keyboard.type("214443243431")
    expect(own.find(".verdict")).to_contain_text("One solutionLevelmediumSets1")
    assert own.grid() == SMALL and own.find("a:has-text('puzz.link')").get_attribute("href") == to_link(Grid(SMALL))
    own.press("Steps")
    expect(own.find(".told")).to_contain_text("corner", ignore_case=True)
    own.is_accessible()
    own.press("Numbers")

    own.cell(0).click()
    own.press("4")
    own.press("4")
    own.has_verdict("none")
    expect(own.find(".proposed").first).to_be_visible()
    assert own.find(".editor .broken").count() >= 3
    own.is_accessible()
    own.press("Decline")
    assert not own.find(".proposed").count() and own.grid()[0] == [4] * 4
    own.press("Find the least repair")
    own.press("Accept")
    own.has_verdict("unique")
    assert grade(own.grid()).verdict == "unique"
    for _ in range(3):
        own.page.keyboard.press("Control+z")
    assert own.grid() == SMALL
    own.page.get_by_placeholder("Paste a link").fill("1 1 2\n2 3 1\n3 2 4")
    own.press("Load")
    own.has_verdict(grade([[1, 1, 2], [2, 3, 1], [3, 2, 4]]).verdict)
    expect(own.find(".editor .look").first).to_be_visible()
    own.page.get_by_role("link", name="Grade").click()
    expect(own.find("h1")).to_have_text("Grade a stack")
    own.page.go_back()
    expect(own.find("[data-cell]")).to_have_count(9)


def test_a_late_answer_is_never_shown(tab):
    own, held = tab("set/new"), []
    own.page.get_by_placeholder("Paste a link").fill(as_text(SMALL))
    own.press("Load")
    own.has_verdict("unique")
    own.page.route("**/grid/grade", lambda route: held.append((route, route.fetch())))
    own.cell(0).click()
    own.page.keyboard.type("44")
    assert own.find(".verdict").inner_text() == "Checking…" and not own.find("[data-cell][data-state=shaded]").count()
    own.page.keyboard.press("Control+z")
    own.page.keyboard.press("Control+z")
    while not held or held[-1][0].request.post_data_json["grid"] != SMALL:
        own.page.wait_for_timeout(50)
    for route, response in reversed(held):
        route.fulfill(response=response)
        own.page.wait_for_timeout(100)
    assert own.find(".verdict").get_attribute("data-verdict") == "unique"


def test_a_setter_has_the_rest_filled_in(tab):
    own = tab("set/new")
    own.page.get_by_label("Columns", exact=True).fill("12")
    own.page.keyboard.press("Tab")
    own.cell(0).click()
    own.page.keyboard.type("12317")
    own.press("Picture")
    own.cell(27).click()
    own.cell(28).click()
    own.page.get_by_label("Symmetry").select_option("half-turn")
    own.press("Fill in")
    expect(own.find(".findings .fault:not(:empty)")).to_contain_text("cannot be met")
    own.is_accessible()
    own.cell(28).click()
    own.press("Fill in")
    own.has_verdict("unique")
    solution = "".join(grade(own.grid()).solution)
    assert own.grid()[0][:4] == [12, 3, 1, 7] and solution[27:29] == "#." and solution == solution[::-1]
    own.press("Lay out and print")
    expect(own.page.get_by_label("Open puzzle 1").first).to_be_visible()


def test_an_editor_grades_a_stack(tab, pack):
    own = tab("grade")
    own.page.get_by_label("Puzzles to grade").fill("3x4\n1 1 1 1\n2 3 4 1\n3 4 1 2\n\n2x2\n1 2\n1 x y")
    own.press("Grade the text")
    expect(own.find("tbody tr")).to_have_count(2)
    lines = "".join(json.dumps({"title": MARKUP, "grid": puzzle.grid.to_lists()}) + "\n" for puzzle in pack)
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "week.jsonl"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    own.page.evaluate(drop, lines)
    expect(own.find("tbody tr")).to_have_count(len(pack) + 2)
    own.page.reload()
    expect(own.find("tbody tr").nth(1)).to_contain_text("pasted.txt, line 8Unreadable")
    assert sum(map(int, own.find(".plot small").all_inner_texts())) == len(pack)
    own.press("Score")
    own.press("Score")
    scores = own.find("tbody td:nth-child(7)").all_inner_texts()
    assert scores == [*(f"{score:.1f}" for score in sorted((one.score for one in pack), reverse=True)), "", ""]
    assert len(own.download("a:has-text('Download the CSV')").read_text().splitlines()) == len(pack) + 3
    own.page.get_by_label("Select all").check()
    own.is_accessible()
    own.press("Leave out the 1 that cannot be printed")
    own.find(".tally button:has-text('Hard')").click()
    own.press("Export…")
    exported = json.loads(own.download(".output:has-text('Pack')").read_text())["puzzles"]
    assert {one["id"] for one in exported} == {puzzle.id for puzzle in pack if puzzle.level == "hard"}
    own.press("Close")
    own.press("Lay out and print")
    expect(own.page.get_by_label("Open puzzle 1").first).to_be_visible()
