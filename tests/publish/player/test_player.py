"""Playing: marks, history, storage and the picker."""

import json
from dataclasses import replace

import pytest
from oracles import plain
from playwright.sync_api import expect
from support import DATA, saved
from tab import stop_the_clock

from hitori.formats import PrintOptions, load_pack

pytestmark = pytest.mark.browser

TITLE = '</title></script><img src=x onerror="document.title=1">{{data}} & <!--'


def test_a_puzzle_is_played_to_the_end_and_found_again(play, pack):
    tab = play()
    tab.picker.select_option("7")
    assert tab.page.get_by_role("gridcell").all_inner_texts() == [str(n) for row in pack[7].grid.numbers for n in row]
    for place in plain.shaded_in(pack[7].solution):
        expect(tab.status).to_be_empty()
        tab.cell(*place).click()
    expect(tab.status).to_contain_text("Solved")
    tab.page.reload()
    assert tab.shaded == plain.shaded_in(pack[7].solution)
    assert tab.page.locator("option:checked").text_content().startswith("✓ Puzzle 8")
    tab.press("Play another")
    expect(tab.picker).to_have_value("8")


def test_each_broken_rule_shows_its_cells_in_words_and_labels(play, pack):
    tab, grid = play(), pack[0].grid.to_lists()
    twins = next({one, other} for one in plain.cells(grid) for other in plain.twins(grid, one))
    for places, button, culprits, words in (
        (twins, "right", twins, "are both white"),
        ([(2, 2), (2, 3)], "left", {(2, 2), (2, 3)}, "r3c3 and r3c4"),
        ([(0, 1), (1, 0)], "left", {(0, 0)}, "r1c1 is cut off"),
    ):
        for place in places:
            tab.cell(*place).click(button=button)
        expect(tab.status).to_contain_text(words)
        assert tab.cells(".broken") == tab.cells("[aria-label$='breaks a rule']") == culprits
        for _ in places:
            tab.press("Undo")
        expect(tab.status).to_be_empty()


def test_the_keyboard_moves_marks_undoes_and_redoes(play, pack):
    tab = play()
    tab.cell(0, 0).focus()
    for key in ("ArrowUp", "ArrowLeft", "x", "ArrowDown", "ArrowRight", "Space", "Space", "End", "x", "u"):
        tab.page.keyboard.press(key)
    assert (tab.shaded, tab.white) == ({(0, 0)}, {(1, 1)})
    expect(tab.cell(1, 1)).to_have_attribute("aria-label", f"Row 2, column 2: {pack[0].grid[1, 1]}, white")
    for key, count in (("r", 2), ("Control+z", 1), ("Control+Shift+Z", 2)):
        tab.page.keyboard.press(key)
        assert len(tab.shaded) == count


def test_each_pen_makes_one_mark_and_is_remembered(play):
    tab = play()
    tab.press("Shade")
    tab.shade([(0, 0), (3, 3)])
    tab.cell(3, 3).click()
    tab.press("White")
    tab.page.reload()
    tab.cell(0, 1).click()
    assert (tab.shaded, tab.white) == ({(0, 0)}, {(0, 1)})


def test_a_cell_on_its_way_to_white_is_not_blamed(play):
    tab = play(before=stop_the_clock)
    tab.cell(0, 0).click()
    for _ in range(2):
        tab.cell(0, 1).click()
        tab.page.clock.run_for(400)
        assert not tab.cells(".broken") and not tab.status.inner_text()
    tab.cell(1, 0).click()
    tab.page.clock.run_for(1000)
    assert tab.cells(".broken") == {(0, 0), (1, 0)}


def test_starting_again_is_undone_after_another_puzzle_and_a_reload(play):
    tab = play()
    tab.shade([(0, 0), (2, 2)])
    tab.choose("Start again")
    tab.press("Next puzzle")
    tab.page.reload()
    tab.press("Previous puzzle")
    assert not tab.shaded
    tab.press("Undo")
    assert tab.shaded == {(0, 0), (2, 2)}
    tab.press("Undo")
    tab.page.reload()
    tab.press("Redo")
    assert tab.shaded == {(0, 0), (2, 2)}
    tab.cell(4, 4).click()
    expect(tab.button("Redo")).to_be_disabled()


@pytest.mark.parametrize("told", [True, False], ids=["awake", "asleep"])
def test_an_older_tab_does_not_spoil_what_a_newer_one_solved(play, pack, told):
    def deafen(page):
        page.add_init_script("""addEventListener("storage", (event) => {
          event.stopImmediatePropagation();
          if (event.key.endsWith(":play")) document.body.dataset.missed = JSON.parse(event.newValue).marks;
        })""")

    older, newer = play(before=None if told else deafen), play()
    newer.solve(pack[0])
    older.page.bring_to_front()
    if told:
        expect(older.status).to_contain_text("Solved")
    else:
        expect(older.page.locator("body")).to_have_attribute("data-missed", "".join(pack[0].solution).replace(".", "?"))
    older.cell(0, 0).click()
    for tab in (older, newer):
        tab.page.reload()
        assert (tab.shaded, tab.white) == (plain.shaded_in(pack[0].solution), set())


def test_after_back_the_picker_names_the_board(play, pack):
    tab = play()
    tab.picker.select_option("2")
    here = tab.page.url
    tab.page.goto(here.replace("pack.html", saved("away.html", "<!doctype html><meta charset=utf-8>Away")))
    play().picker.select_option("9")
    tab.page.bring_to_front()
    tab.page.go_back()
    expect(tab.picker).to_have_value("2")
    assert tab.board.get_attribute("aria-label") == tab.page.locator("option:checked").text_content()


def test_the_address_opens_a_puzzle_by_its_number(play):
    tab = play(options=PrintOptions(first_number=195), address="#200")
    expect(tab.page.locator("option:checked")).to_contain_text("Puzzle 200")
    tab.page.evaluate("location.hash = '#203'")
    expect(tab.picker).to_have_value("8")
    tab.page.evaluate("location.hash = '#7'")
    expect(tab.status).to_have_text("This page has no puzzle 7.")
    tab.press("Next puzzle")
    assert tab.page.evaluate("location.hash") == "#204"


def test_marks_saved_by_release_one_are_kept_and_a_damaged_history_is_not(play):
    tab, key = play(load_pack(DATA / "pack-v1.json").puzzles[:1]), "hitori:8a840edb9ffaaccf"
    marks = "#." + "?" * 23
    for history in (
        None,
        "[",
        f'{{"marks":"{marks}","past":[{{"cells":[[99,"#"]]}}],"future":[],"seconds":0,"hints":0}}',
    ):
        store = "items => items.forEach(([key, value]) => value && localStorage.setItem(key, value))"
        tab.page.evaluate(store, [[key, marks], [f"{key}:play", history]])
        tab.page.reload()
        assert (tab.shaded, tab.white) == ({(0, 0)}, {(0, 1)})
        expect(tab.button("Undo")).to_be_disabled()


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_page_says_so_and_plays_on(play, refusal):
    tab = play(before=lambda page: page.add_init_script(refusal))
    expect(tab.page.get_by_role("alert")).to_contain_text("not saving")
    assert tab.in_view(tab.page.get_by_role("alert"))
    tab.cell(1, 1).click()
    tab.press("Next puzzle")
    tab.press("Previous puzzle")
    assert tab.shaded == {(1, 1)}


def test_a_users_text_stays_text(play, pack):
    puzzles = [replace(puzzle, section=TITLE, label=TITLE) for puzzle in pack.puzzles[:2]]
    words = dict.fromkeys(("undo", "solved", "name_sandwich", "goal", "menu"), TITLE.replace("{{data}}", ""))
    tab = play(puzzles, PrintOptions(subtitle=TITLE, words=words), title=TITLE)
    page = tab.page
    assert page.title() == page.locator("h1").inner_text() == page.locator("optgroup").get_attribute("label") == TITLE
    tab.shade(plain.shaded_in(pack[0].solution))
    expect(tab.status).to_contain_text(words["solved"])
    assert TITLE in page.locator("option:checked").text_content() and page.locator("img").count() == 0


def test_each_tab_reloads_its_own_puzzle(play):
    first, second = play(), play()
    second.picker.select_option("4")
    first.page.reload()
    expect(first.picker).to_have_value("0")
    second.page.reload()
    expect(second.picker).to_have_value("4")
    expect(play().picker).to_have_value("4")


def test_live_errors_can_be_turned_off_and_check_still_shows_them(play, pack):
    tab = play()
    tab.choose("Show broken rules")
    tab.page.reload()
    tab.press("Shade")
    tab.shade([(2, 2), (2, 3)])
    assert not tab.cells(".broken") and not tab.status.inner_text()
    tab.shade(plain.shaded_in(pack[0].solution) - tab.shaded)
    expect(tab.status).to_contain_text("a rule is broken")
    tab.press("Check")
    assert {(2, 2), (2, 3)} <= tab.cells(".broken")


def test_broken_rules_that_are_not_told_are_counted(play):
    tab = play()
    tab.press("Shade")
    tab.shade([(0, column) for column in range(6)])
    expect(tab.status).to_contain_text("Other broken rules, marked on the grid: 2.")


def test_the_result_is_copied_and_gives_nothing_away(play, pack):
    tab = play(before=stop_the_clock)
    tab.hint()
    tab.page.clock.run_for(61_000)
    tab.solve(pack[0])
    tab.press("Copy result")
    expect(tab.status).to_contain_text("Copied")
    tab.page.evaluate("document.body.replaceChildren(document.createElement('textarea'))")
    tab.page.evaluate("document.removeEventListener('keydown', onKey)")
    tab.page.locator("textarea").press("Control+v")
    expect(tab.page.locator("textarea")).to_have_value("Test pack\n✓ Puzzle 1 · Easy · 6×6\nTime: 1:01 · Hints: 1")


def test_a_game_saved_by_release_one_point_one_goes_on(play):
    """The fixture is all that 1.1's page stored after a hint, four taps, 65 seconds and Undo, with the Shade pen."""
    stored = json.loads((DATA / "storage-v1.1.json").read_text())
    tab = play(load_pack(DATA / "pack-v1.1.json").puzzles, before=stop_the_clock)
    tab.page.evaluate("stored => { localStorage.clear(); Object.assign(localStorage, stored) }", stored)
    tab = play(load_pack(DATA / "pack-v1.1.json").puzzles)
    expect(tab.picker).to_have_value("1")
    expect(tab.time).to_have_text("1:05")
    expect(tab.button("Shade")).to_have_attribute("aria-pressed", "true")
    assert (tab.shaded, tab.white) == ({(0, 0), (2, 2)}, {(0, 1)})
    tab.press("Redo")
    assert tab.shaded == {(0, 0), (2, 2), (3, 0)}
    for _ in range(4):
        tab.press("Undo")
    assert not tab.shaded and not tab.white


def test_a_game_saved_by_release_one_point_two_goes_on(play):
    """The fixture is all that 1.2's page stored after a hint, three taps, two more on trial, 65 seconds and Undo."""
    stored, puzzles = json.loads((DATA / "v1.2" / "storage.json").read_text()), load_pack(DATA / "v1.2" / "book.json")
    tab = play(puzzles, before=stop_the_clock)
    tab.page.evaluate("stored => { localStorage.clear(); Object.assign(localStorage, stored) }", stored)
    tab = play(puzzles)
    tab.page.clock.run_for(2000)
    expect(tab.time).to_have_text("1:07")
    tab.press("Redo")
    assert (tab.cells(".trial"), tab.white) == ({(2, 2), (4, 4)}, {(0, 1)})
    tab.press("Drop")
    assert tab.shaded == {(0, 0)}
