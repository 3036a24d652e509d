"""The playable page, in a real Chromium."""

from dataclasses import replace
from pathlib import Path

import pytest
from oracles import plain
from playwright.sync_api import expect, sync_playwright
from support import program

from hitori.formats import PrintOptions, write

pytestmark = pytest.mark.browser

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
TITLE = '</title></script><img src=x onerror="document.title=1">{{data}} & <!--'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium", "google-chrome"), args=QUIET)


@pytest.fixture
def open_page(browser, pack):
    faults, contexts = [], []

    def opened(options=None, **device):
        puzzles = [replace(puzzle, section=TITLE) for puzzle in pack]
        write(replace(pack, title=TITLE, puzzles=puzzles), "pack.html", options)
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.endswith("pack.html") or faults.append(request.url))
        page.goto(Path("pack.html").resolve().as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def cell(page, row, column):
    return page.get_by_role("row").nth(row).get_by_role("gridcell").nth(column)


def marked(page, selector):
    indices = page.locator(f"[role=gridcell]{selector}").evaluate_all("cells => cells.map(cell => +cell.dataset.cell)")
    return {divmod(index, page.get_by_role("row").first.get_by_role("gridcell").count()) for index in indices}


def test_a_puzzle_is_played_to_the_end_and_found_again(open_page, pack):
    page = open_page()
    page.get_by_role("combobox").select_option("7")
    assert page.get_by_role("gridcell").all_inner_texts() == [str(n) for row in pack[7].grid.numbers for n in row]
    for place in plain.shaded_in(pack[7].solution):
        expect(page.get_by_role("status")).to_be_empty()
        cell(page, *place).click()
    expect(page.get_by_role("status")).to_contain_text("Solved")
    page.reload()
    assert marked(page, "[data-state=shaded]") == plain.shaded_in(pack[7].solution)
    expect(page.locator("option:checked")).to_contain_text("solved")


def test_each_broken_rule_shows_its_cells_in_words_and_labels(open_page, pack):
    page, grid = open_page(), pack[0].grid.to_lists()
    twins = next({one, other} for one in plain.cells(grid) for other in plain.twins(grid, one))
    for places, button, culprits, words in (
        (twins, "right", twins, "are both white"),
        ([(2, 2), (2, 3)], "left", {(2, 2), (2, 3)}, "r3c3 and r3c4 are both shaded"),
        ([(0, 1), (1, 0)], "left", {(0, 0)}, "split: r1c1;"),
    ):
        for place in places:
            cell(page, *place).click(button=button)
        expect(page.get_by_role("status")).to_contain_text(words)
        assert marked(page, ".broken") == marked(page, "[aria-label$='breaks a rule']") == culprits
        for _ in places:
            page.get_by_role("button", name="Undo").click()
        expect(page.get_by_role("status")).to_be_empty()


@pytest.mark.parametrize("index", [0, 3, 11])
def test_hints_alone_mend_a_wrong_mark_and_reach_the_solution(open_page, pack, index):
    page, answer = open_page(), plain.shaded_in(pack[index].solution)
    page.get_by_role("combobox").select_option(str(index))
    cell(page, *min(answer)).click(button="right")
    reasons = []
    while "Solved" not in page.get_by_role("status").inner_text():
        page.get_by_role("button", name="Hint").click()
        reasons.append(page.locator(".advice").inner_text())
        assert marked(page, ".hinted") and len(reasons) < 50
        page.get_by_role("button", name="Make this move").click()
    assert "is marked white, but" in reasons[0] and all(" so " in reason.lower() for reason in reasons[1:])
    assert marked(page, "[data-state=shaded]") == answer


def test_the_keyboard_moves_marks_and_undoes(open_page, pack):
    page = open_page()
    cell(page, 0, 0).focus()
    for key in ("ArrowUp", "ArrowLeft", "x", "ArrowDown", "ArrowRight", "Space", "Space", "End", "x", "u"):
        page.keyboard.press(key)
    assert (marked(page, "[data-state=shaded]"), marked(page, "[data-state=white]")) == ({(0, 0)}, {(1, 1)})
    expect(cell(page, 1, 1)).to_have_attribute("aria-label", f"Row 2, column 2: {pack[0].grid[1, 1]}, white")


def test_it_fits_a_phone_and_takes_taps_in_italian(open_page):
    page = open_page(
        PrintOptions(language="it"), viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    )
    page.get_by_role("combobox").select_option("11")
    cell(page, 4, 7).tap()
    assert cell(page, 4, 7).get_attribute("aria-label").endswith("annerita")
    box = page.get_by_role("grid").bounding_box()
    assert box["x"] + box["width"] <= 360 == page.evaluate("document.documentElement.scrollWidth")


def test_titles_stay_text(open_page):
    page = open_page()
    assert page.title() == page.locator("h1").inner_text() == page.locator("optgroup").get_attribute("label") == TITLE
    assert page.locator("img").count() == 0
