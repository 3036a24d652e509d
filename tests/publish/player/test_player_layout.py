"""What is on the screen: on a phone, on a laptop, and on paper."""

import io
from dataclasses import replace

import pypdfium2
import pytest
from oracles import plain
from PIL import Image, ImageChops
from playwright.sync_api import expect
from tab import LAPTOP, PHONE

from hitori.formats import PrintOptions
from hitori.model.language.words import LANGUAGES, Words
from hitori.solver import Grid

pytestmark = pytest.mark.browser

SCREENS = pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])


def picture(tab, place):
    return Image.open(io.BytesIO(tab.page.screenshot(clip=tab.cell(*place).bounding_box()))).convert("L")


def share_changed(before, after):
    """Of the pixels, those whose brightness differs clearly."""
    return sum(ImageChops.difference(before, after).histogram()[70:]) / (before.width * before.height)


@SCREENS
def test_the_board_never_moves(play, pack, size):
    tab = play(size=size)
    box = tab.board.bounding_box()
    tab.hint(3)
    tab.page.mouse.wheel(0, 2000)
    assert tab.board.bounding_box() == box
    for _ in range(2):
        tab.page.mouse.click(box["x"] + box["width"] - 5, box["y"] + box["height"] - 5)
    assert (tab.shaded, tab.white) == (set(), {(5, 5)})
    for action in (
        lambda: tab.press("Check"),
        lambda: tab.shade([(row, column) for row in (1, 2) for column in range(6)]),
        lambda: tab.choose("Start again"),
        lambda: tab.solve(pack[0]),
    ):
        action()
        assert tab.board.bounding_box() == box and not tab.overflows()


@SCREENS
def test_a_large_grid_keeps_its_messages_and_numbers_in_view(play, large, size):
    tab = play([large], size=size)
    labels = tab.page.locator(".label")
    assert tab.cell(0, 0).bounding_box()["width"] >= 24
    if size == PHONE:
        tab.press("Zoom")
    assert tab.in_view(tab.page.get_by_role("gridcell")) and tab.in_view(labels) and labels.count() == 40
    tab.press("Zoom")
    assert tab.cell(0, 0).bounding_box()["width"] >= 36
    tab.cell(19, 19).click()
    box = tab.board.bounding_box()
    tab.cell(19, 18).click()
    expect(tab.status).to_contain_text("r20c19")
    assert tab.in_view(tab.page.locator(".problem")) and tab.board.bounding_box() == box
    assert tab.in_view(tab.page.locator(".label[data-text='20']"))
    tab.choose("Start again")
    for _ in range(2):
        for _ in range(3):
            tab.hint()
            assert tab.in_view(tab.page.locator(".hinted")) and tab.in_view(tab.advice)
        assert tab.in_view(tab.button("Make this move"))
        tab.press("Make this move")
    tab.solve(large)
    assert tab.in_view(tab.page.locator(".success"))


@SCREENS
def test_a_first_visit_shows_the_rules(play, size):
    tab = play(size=size)
    rules = tab.page.get_by_role("listitem")
    assert rules.count() == 3 and tab.in_view(rules)
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    tab.press("How to play")
    expect(tab.page.get_by_role("dialog")).to_contain_text("exactly one solution")
    tab.press("Close")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_it_fits_the_smallest_frame_that_the_manual_names(play, pack):
    tab = play([pack[0]], size=(300, 440))
    tab.hint(3)
    assert not tab.overflows() and tab.in_view(tab.button("Make this move")) and tab.in_view(tab.button("Hint"))


def test_the_focus_shows_on_every_kind_of_cell(play, pack):
    tab = play()
    shaded = min(plain.shaded_in(pack[0].solution))
    tab.shade([shaded])
    tab.hint(3)
    for place in (shaded, min(tab.cells(".hinted"))):
        tab.button("Hint").focus()
        before = picture(tab, place)
        tab.page.keyboard.press("Shift+Tab")
        tab.cell(*place).focus()
        assert share_changed(before, picture(tab, place)) > 0.06


def test_the_sign_of_a_broken_rule_leaves_a_long_number_clear(play, large):
    tab, grid = play([large]), large.grid.to_lists()
    place = next((row, column) for row, column in plain.cells(grid) if grid[row][column] > 9 and row < 5 > column)
    tab.press("Shade")
    tab.shade([place])
    tab.cell(*place).scroll_into_view_if_needed()
    before = picture(tab, place)
    tab.shade([(place[0] + 1, place[1])])
    after, side = picture(tab, place), before.width
    figure = [round(side * share) for share in (0.18, 0.29, 0.82, 0.71)]
    assert share_changed(before, after) > 0.05 and share_changed(before.crop(figure), after.crop(figure)) == 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_fits_a_small_phone_and_takes_taps_in_each_language(play, chromium_only, language):
    tab = play(options=PrintOptions(language=language), size=(320, 568), has_touch=True, is_mobile=True)
    tab.picker.select_option("11")
    assert not tab.overflows()
    tab.cell(4, 7).tap()
    assert tab.cell(4, 7).get_attribute("aria-label").endswith(Words(language)("shaded"))
    assert not tab.overflows("html, #stage, #tools button")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_buttons_hold_their_words_on_a_small_phone(play, large, language):
    tab = play([large], PrintOptions(language=language), size=(320, 568))
    for control, shown in (("#trial", "#keep"), ("#hint", ".look"), ("#hint", ".advice button"), ("#hint", "#apply")):
        tab.page.locator(control).click()
        expect(tab.page.locator(shown).first).to_be_visible()
        assert not tab.overflows("html, #tools button, #offers button")


def test_the_colours_follow_dark_mode_and_shaded_stays_the_darker(play, chromium_only):
    tab = play(color_scheme="dark")
    tab.shade([(0, 0), (3, 3), (3, 3)])
    shaded, undecided, white = (picture(tab, (at, at)).getpixel((4, 4)) for at in (0, 2, 3))
    assert shaded + 100 < undecided < white
    assert Image.open(io.BytesIO(tab.page.screenshot())).convert("L").getpixel((1, 1)) < 50


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(request, play, pack, scheme):
    if scheme == "dark":
        request.getfixturevalue("chromium_only")
    tab = play(color_scheme=scheme)
    for action in (
        lambda: None,
        lambda: tab.hint(2),
        lambda: (tab.hint(), tab.press("Shade"), tab.shade([(0, 0), (0, 1)])),
        lambda: tab.press("Check"),
        lambda: tab.press("How to play"),
        lambda: tab.page.locator("#manual-course").click(),
        lambda: (tab.press("Sandwich"), tab.button("Try it").wait_for()),
        lambda: tab.press("Try it"),
        lambda: (tab.press("Close"), tab.press("Trial"), tab.shade([(4, 4)])),
        lambda: tab.press("Pause"),
        lambda: tab.press("Menu"),
        lambda: (tab.press("Close"), tab.choose("Start again"), tab.solve(pack[0])),
    ):
        action()
        assert tab.faults_by_axe() == []


def test_check_leaves_a_zoomed_grid_as_it_is(play, large):
    tab = play([large])
    tab.cell(12, 12).click()
    box = tab.board.bounding_box()
    tab.press("Check")
    assert tab.cells(".repeat") and tab.board.bounding_box() == box and box["width"] > PHONE[0]


def test_blank_cells_are_explained_where_there_are_any(play, pack):
    rows = pack[0].grid.to_lists()
    row, column = next(place for place in plain.cells(rows) if not plain.twins(rows, place))
    rows[row][column] = None
    tab = play([replace(pack[0], grid=Grid(rows)), pack[1]])
    note = tab.page.locator("#idle").get_by_text("A blank cell")
    assert tab.in_view(note)
    tab.press("Next puzzle")
    expect(note).to_be_hidden()


def test_a_printed_page_has_the_whole_grid_and_its_shading(play, large, chromium_only):
    def black_squares():
        [sheet] = pypdfium2.PdfDocument(tab.page.pdf(print_background=False))
        assert sheet.get_textpage().get_text_range().count("20") >= sum(row.count(20) for row in large.grid.numbers)
        return sum(sheet.render().to_pil().convert("L").histogram()[:40]) / 23**2  # a cell is 23 points wide

    tab = play([large], color_scheme="dark")
    before = black_squares()
    tab.solve(large)
    assert before < 30 and black_squares() - before > 0.7 * len(tab.shaded)
