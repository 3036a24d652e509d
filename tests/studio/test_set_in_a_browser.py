"""Set, as a setter uses it."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from served import Studio
from support import DATA, SMALL, hitori

from hitori.formats import to_link
from hitori.solver import Grid, grade

pytestmark = pytest.mark.browser


def test_a_setter_types_mends_and_steps(tab):
    own = tab("set/new")
    own.resize(3, 4)
    own.type(0, "214443243431")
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
    own.paste([[1, 1, 2], [2, 3, 1], [3, 2, 4]])
    expect(own.find(".editor .look").first).to_be_visible()


def test_what_the_numbers_so_far_force_is_shown_and_explained(tab):
    own = tab("set/new")
    own.type(18, "555")
    own.has_verdict("unique-minimal")
    assert own.marks()[17:22] == ".#.#." and "Score" not in own.find(".verdict").inner_text()
    own.type(45, "33")
    own.has_verdict("multiple")
    expect(own.find(".verdict")).to_contain_text("Under wayPace0.0Hardest idea so farSandwich")
    assert own.marks().count("#") == 2 and own.marks()[45:47] == "??" and not own.find(".verdict .badge").count()
    own.cell(19).click()
    expect(own.find(".why")).to_contain_text("Why r3c4 is white×Sandwich.")
    own.is_accessible()
    own.cell(45).click()
    expect(own.find(".why")).to_be_empty()


def test_a_late_answer_is_never_shown(tab):
    own, held = tab("set/new"), []
    own.type(18, "555")
    own.has_verdict("unique-minimal")
    own.page.route("**/grid/examine", lambda route: held.append(route) if len(held) < 2 else route.continue_())
    with own.page.expect_request("**/grid/examine"):
        own.type(0, "7")
    assert own.find(".verdict").inner_text() == "Checking…" and own.marks().count("#") == 2  # these are still forced
    with own.page.expect_request("**/grid/examine"):
        own.type(19, "1")
    assert set(own.marks()) == {"?"}
    own.type(19, "5")
    own.has_verdict("unique-minimal")
    for route in held:
        route.continue_()
    own.cell(19).click()
    expect(own.find(".why")).to_contain_text("Sandwich")
    assert len(held) == 2 and own.marks()[17:22] == ".#.#."


def test_each_digit_moves_on_and_space_skips_one_cell(tab):
    own = tab("set/new")
    own.page.clock.install()
    for columns, typed in ((10, [1, 10, None, 1, None, 2, 1, 5, 10]), (12, [11, 0, None, 1, None, 2, 1, 2, 10])):
        own.resize(4, columns)
        own.type(0, "110 1 21")
        for keys in (f"{typed[7]}1", "0"):
            own.page.clock.fast_forward(1500)
            own.page.keyboard.type(keys)
        assert own.grid()[0][:9] == typed
    own.type(12, "1,212")
    assert own.grid()[1][:4] == [1, 2, 12, None]


def test_typed_numbers_stay_however_often_the_rest_is_filled_in(tab):
    own = tab("set/new")
    own.resize(8, 12)
    own.type(0, "12317")
    own.press("Picture")
    own.cell(27).click()
    own.cell(28).click()
    own.page.get_by_label("Symmetry").select_option("half-turn")
    own.press("Fill in")
    expect(own.find(".findings .fault:not(:empty)")).to_contain_text("cannot be met")
    own.is_accessible()
    own.cell(28).click()
    own.press("Numbers")
    own.press("Fill in")
    own.has_verdict("unique")
    solution = "".join(grade(own.grid()).solution)
    assert own.grid()[0][:4] == [12, 3, 1, 7] and solution[27:29] == "#." and solution == solution[::-1]
    own.cell(50).click()
    own.page.keyboard.press("Delete")
    own.press("Fill in")
    expect(own.find(".filled")).to_have_count(96 - 4)
    assert own.grid()[0][:4] == [12, 3, 1, 7]
    own.is_accessible()
    own.paste(SMALL)
    expect(own.page.get_by_role("button", name="Fill in")).to_be_disabled()
    own.has_verdict("unique")
    own.press("Lay out and print")
    expect(own.page.get_by_label("Open puzzle 1").first).to_be_visible()


def test_a_pasted_puzzle_keeps_its_level_when_a_number_is_filled_in_again(tab, pack):
    own = tab("set/new")
    own.paste(next(puzzle for puzzle in pack if puzzle.level == "hard").grid.to_lists())
    expect(own.page.get_by_label("Level")).to_have_value("hard")
    own.type(0, ".")
    own.press("Fill in")
    expect(own.find(".filled")).to_have_count(1)
    expect(own.find(".verdict .badge")).to_have_text("hard")


def test_refusals_and_notes_are_in_the_words_of_the_screen(tab):
    own = tab("set/new")
    own.paste([[2, 2, 2, 4], [1, 3, 4, 2], [3, 4, 1, 1], [4, 1, 3, None]])
    own.page.get_by_label("Level").select_option("hard")
    own.press("Fill in")
    expect(own.find(".outcome")).to_contain_text(
        "No hard puzzle was found that keeps all that is yours. Choose another Level"
    )
    own.paste([[1, 1], [2, 3]])
    own.has_verdict("multiple")
    own.press("Download…")
    own.find(".output:has-text('PDF')").click()
    expect(own.find("dialog .toast")).to_contain_text("it has more than one solution, so it cannot")
    for kind in ("Text", "SVG"):
        assert (
            own.download(f"dialog button:text-is('{kind}')").stat().st_size and not own.find("dialog .notes li").count()
        )


def test_filling_in_follows_a_new_level_and_can_be_cancelled(tab):
    own, asked = tab("set/new"), []
    own.page.on(
        "request", lambda sent: sent.url.endswith("/fill") and asked.append(sent.post_data_json["wish"]["level"])
    )
    own.resize(50, 50)
    own.page.get_by_label("Level").select_option("extreme")
    own.page.get_by_role("button", name="Fill in").dblclick()
    own.press("Cancel")
    expect(own.find(".working")).to_have_count(0)
    own.press("Fill in")
    own.type(0, "7")
    expect(own.find(".outcome")).to_contain_text("stopped, because the grid changed")
    own.press("Fill in")
    own.page.get_by_label("Level").select_option("easy")
    expect(own.find(".verdict .badge")).to_have_text("easy")
    assert asked == ["extreme"] * 3 + ["easy"]


def test_a_puzzle_is_built_from_suggestions_and_filled_in(tab):
    own = tab("set/new")
    own.resize(10, 10)
    own.page.get_by_label("Level").select_option("hard")
    for cell in (22, 77):
        before = own.marks().count("#")
        own.cell(cell).click()
        own.press("Suggest")
        expect(own.find(".suggestion .badge").first).to_have_text("hard")
        offered = own.find(".proposed").count()
        numbers = sum(one is not None for row in own.grid() for one in row)
        own.page.keyboard.press("Enter")
        expect(own.find(".verdict.explained")).to_contain_text(" hard")
        assert own.marks().count("#") > before and not own.find(".proposed, .suggestion").count()
        assert sum(one is not None for row in own.grid() for one in row) == numbers + offered
    own.press("Fill in")
    expect(own.find(".verdict .badge")).to_have_text("hard")
    assert own.find(".filled").count() == 100 - numbers - offered


def test_suggestions_are_near_the_cursor_and_follow_a_level_chosen_at_the_last_moment(tab):
    own, held = tab("set/new"), []
    own.resize(15, 15)
    own.cell(7 * 15 + 7).click()
    own.press("Suggest")
    expect(own.find(".suggestion").first).to_be_focused()
    cells = own.find("[data-cell]:has(.proposed)").evaluate_all("all => all.map((one) => +one.dataset.cell)")
    assert min(abs(cell // 15 - 7) + abs(cell % 15 - 7) for cell in cells) <= 4
    own.page.route("**/grid/examine", lambda route: route.continue_() if held else held.append(route))
    with own.page.expect_request("**/grid/examine"):
        own.press("Suggest")
    own.page.get_by_label("Level").select_option("easy")
    expect(own.find(".suggestion .badge")).to_have_text(["easy"] * 3)
    assert not own.find(".outcome p").count()


def test_no_draft_is_lost(tab):
    shutil.copytree(DATA / "v1.2" / "studio", "work")
    studio, old = Studio("work"), json.loads((DATA / "v1.2" / "studio" / "drafts" / "draft.json").read_text())
    try:
        own = tab("set", studio)
        expect(own.find(".kept")).to_have_count(2)
        assert own.grid() == old["grid"] and own.find(".wish-shaded").count() == 1
        own.page.get_by_label("The draft’s name").fill("Birthday")
        own.type(10, "3")
        own.resize(2, 2)
        own.paste([[1, 1], [2, 3]])
        own.page.close()
        assert studio.stop() == [] and hitori("grade", "work/drafts/draft.json").status == 0

        studio = Studio("work")
        own = tab("set", studio)
        own.press("Drafts…")
        expect(own.find(".drafts strong")).to_have_text(["Draft 2", "Birthday"])
        own.is_accessible()
        own.press("Remove Birthday")
        expect(own.find(".drafts canvas")).to_have_count(1)
        own.find("dialog .toast button:has-text('Undo')").click()
        own.find(".drafts a:has-text('Birthday')").click()
        expect(own.find(".kept")).to_have_count(2)
        own.resize(3, 4)
        assert own.grid() == SMALL
        own.go("grade")
        expect(own.find("h1")).to_have_text("Grade a stack")
        own.page.go_back()
        for _ in range(5):
            own.press("Undo")
        assert own.grid() == old["grid"]
    finally:
        assert studio.stop() == []
