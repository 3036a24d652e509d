"""Drags, holds, a Mac's right click, the keyboard, and trial marks."""

import pytest
from oracles import plain
from playwright.sync_api import expect
from tab import finger, stop_the_clock

pytestmark = pytest.mark.browser


def twinned(puzzle):
    """A cell near the top left that has twins, and all of them."""
    grid = puzzle.grid.to_lists()
    place = next(place for place in sorted(plain.cells(grid), key=max) if plain.twins(grid, place))
    return place, {place, *plain.twins(grid, place)}


def test_a_drag_marks_one_line_as_one_move_and_spares_shaded_cells(play):
    tab = play()
    tab.shade([(1, 2)])
    tab.drag((1, 0), (1, 5), (2, 4))
    assert (tab.shaded, tab.white) == ({(1, 2)}, {(1, 0), (1, 1), (1, 3), (1, 4)})
    tab.drag((1, 4), (1, 2))
    assert tab.white == {(1, 0), (1, 1)}
    tab.press("Undo")
    tab.press("Undo")
    assert (tab.shaded, tab.white) == ({(1, 2)}, set())
    tab.drag((4, 4), (4, 1), (4, 4))
    tab.press("Shade")
    tab.drag((3, 5), (5, 5))
    tab.drag((5, 0), (4, 0), button="right")
    assert (tab.shaded, tab.white) == ({(1, 2), (3, 5), (4, 5), (5, 5)}, {(4, 0), (5, 0)})


def test_hovering_lights_the_twins_unless_that_is_turned_off(play, pack):
    tab, (place, twins) = play(), twinned(pack[0])
    tab.cell(*place).hover()
    assert tab.cells("[data-lit]") == twins
    tab.button("Hint").hover()
    assert not tab.cells("[data-lit]")
    tab.choose("Light the twins")
    tab.cell(*place).hover()
    assert not tab.cells("[data-lit]")


def test_a_finger_holds_without_marking_and_drags_a_line(play, pack, chromium_only):
    tab, (place, twins) = play(before=stop_the_clock, has_touch=True, is_mobile=True), twinned(pack[0])
    touch = finger(tab.page)
    touch("Start", tab.middle(place))
    tab.page.clock.run_for(400)
    assert tab.cells("[data-lit]") == twins
    touch("End")
    touch("Start", tab.middle((0, 3)))
    for row in (1, 2):
        touch("Move", tab.middle((row, 3)))
    touch("End")
    tab.cell(5, 5).tap()
    assert (tab.shaded, tab.white, tab.cells("[data-lit]")) == ({(5, 5)}, {(0, 3), (1, 3), (2, 3)}, set())


@pytest.mark.parametrize("rest", [0, 400])
def test_a_finger_scrolls_a_zoomed_grid_unless_it_rests_first(play, large, chromium_only, rest):
    tab = play([large], before=stop_the_clock, has_touch=True, is_mobile=True)
    touch, box, path = finger(tab.page), tab.board.bounding_box(), [tab.middle((6, column)) for column in (6, 5, 4, 3)]
    touch("Start", path[0])
    tab.page.clock.run_for(rest)
    for point in path[1:]:
        touch("Move", point)
    touch("End")
    assert (len(tab.white), tab.board.bounding_box() == box) == ((4, True) if rest else (0, False))


@pytest.mark.parametrize(("height", "action"), [(640, "pinch-zoom"), (400, "manipulation")])
def test_a_finger_scrolls_a_page_only_if_that_is_taller_than_its_window(play, height, action):
    assert play(size=(360, height)).board.evaluate("board => getComputedStyle(board).touchAction") == action


def test_ctrl_click_marks_white_once_whichever_events_follow_it(play):
    tab = play()
    tab.cell(0, 0).click(modifiers=["Control"])
    as_safari = [("pointerdown", 1), ("mousedown", 1), ("contextmenu", 0), ("pointerup", 1), ("click", 1)]
    for place, events in (((2, 2), as_safari), ((4, 4), as_safari[:3])):
        for name, detail in events:
            tab.cell(*place).dispatch_event(name, {"ctrlKey": True, "isPrimary": True, "detail": detail})
    tab.cell(5, 5).click()
    assert (tab.shaded, tab.white) == ({(5, 5)}, {(0, 0), (2, 2), (4, 4)})


def test_the_arrow_keys_work_at_once_and_after_a_button(play):
    tab = play()
    for key in ("ArrowRight", "x"):
        tab.page.keyboard.press(key)
    tab.press("Check")
    for key in ("ArrowDown", "Space", "Space"):
        tab.page.keyboard.press(key)
    assert (tab.shaded, tab.white) == ({(0, 1)}, {(1, 1)})


def test_trial_marks_are_kept_or_dropped_as_one(play):
    tab = play()
    tab.shade([(0, 0)])
    for pressed in ("true", "false", "true"):
        tab.press("Trial")
        expect(tab.button("Trial")).to_have_attribute("aria-pressed", pressed)
    tab.shade([(4, 4)])
    tab.shade([(2, 2), (2, 2)])
    tab.page.reload()
    assert tab.cells(".trial") == tab.cells("[aria-label*='on trial']") == {(2, 2), (4, 4)}
    assert tab.cells(":has([data-text='?'])") == {(4, 4)}
    tab.press("Drop")
    assert (tab.shaded, tab.white) == ({(0, 0)}, set())
    tab.press("Undo")
    assert tab.cells(".trial") == {(2, 2), (4, 4)}
    tab.press("Keep")
    assert (tab.shaded, tab.white, tab.cells(".trial")) == ({(0, 0), (4, 4)}, {(2, 2)}, set())


def test_a_trial_that_solves_the_puzzle_needs_no_keeping(play, pack, chromium_only):
    tab = play()
    tab.button("Trial").dblclick()
    expect(tab.button("Keep")).to_be_visible()
    tab.solve(pack[0])
    expect(tab.button("Keep")).to_be_hidden()
    assert not tab.cells(".trial")
