"""The clock and the pause."""

import pytest
from oracles import plain
from playwright.sync_api import expect
from tab import stop_the_clock

pytestmark = pytest.mark.browser


def leave_and_return(tab):
    tab.press("Next puzzle")
    tab.page.clock.run_for(5000)
    tab.press("Previous puzzle")


def side_by_side(play):
    tabs = [play(before=stop_the_clock), play()]
    for tab in tabs:
        tab.page.evaluate("Object.defineProperty(document, 'hidden', { value: false })")
        tab.page.bring_to_front()
        tab.hint()
    return tabs


def wait_together(tabs, seconds):
    for _ in range(seconds):
        tabs[0].page.clock.run_for(1000)


def test_the_clock_runs_on_without_a_move_and_a_pause_stays(play):
    tab = play(before=stop_the_clock)
    tab.shade([(0, 0)])
    for seconds, come_back in ((3, tab.page.reload), (6, lambda: leave_and_return(tab))):
        come_back()
        tab.page.clock.run_for(3000)
        assert tab.time.inner_text() == f"0:0{seconds}"
    tab.press("Pause")
    for come_back in (tab.page.reload, lambda: leave_and_return(tab)):
        come_back()
        tab.page.clock.run_for(3000)
        assert tab.time.inner_text() == "0:06" and tab.cell(0, 0).is_hidden()
    tab.press("Resume")
    tab.page.clock.run_for(1000)
    assert tab.time.inner_text() == "0:07"


def test_two_windows_count_each_second_once_and_one_goes_on_when_the_other_closes(play):
    first, second = tabs = side_by_side(play)
    wait_together(tabs, 5)
    for tab in tabs:
        expect(tab.time).to_have_text("0:05")
    second.page.close()
    wait_together([first], 10)
    assert first.time.inner_text() in ("0:14", "0:15")


def test_a_pause_holds_in_every_window(play):
    first, second = side_by_side(play)
    second.press("Pause")
    expect(first.button("Resume")).to_be_visible()
    wait_together([first], 5)
    assert first.time.inner_text() == "0:00"


def test_the_timer_counts_play_alone_and_can_be_hidden(play, pack):
    tab = play(before=stop_the_clock)
    time, wait = tab.page.locator("#time"), tab.page.clock.run_for
    wait(5000)
    tab.cell(*min(plain.shaded_in(pack[0].solution))).click()
    wait(65_000)
    tab.press("Next puzzle")
    wait(5000)
    expect(time).to_have_text("0:00")
    tab.press("Previous puzzle")
    tab.solve(pack[0])
    wait(5000)
    expect(tab.status).to_contain_text("Time: 1:05")
    tab.choose("Start again")
    wait(5000)
    expect(time).to_have_text("0:00")
    tab.press("Undo")
    expect(time).to_have_text("1:05")
    tab.choose("Show the timer")
    tab.page.reload()
    expect(time).to_be_hidden()
    assert "Solved" in tab.status.inner_text() and "1:05" not in tab.status.inner_text()


def test_starting_again_clears_a_clock_that_only_a_hint_began(play):
    tab = play(before=stop_the_clock)
    tab.hint()
    tab.page.clock.run_for(9500)
    tab.choose("Start again")
    tab.page.clock.run_for(3000)
    tab.shade([(0, 0)])
    tab.page.clock.run_for(2900)
    expect(tab.time).to_have_text("0:02")


def test_pause_hides_the_grid_and_stops_the_clock_and_the_keys(play):
    tab = play(before=stop_the_clock)
    tab.hint()
    tab.page.clock.run_for(3000)
    tab.press("Pause")
    tab.page.clock.run_for(9000)
    for key in "xh":
        tab.page.keyboard.press(key)
    expect(tab.cell(0, 0)).to_be_hidden()
    expect(tab.advice).to_be_hidden()
    tab.press("Resume")
    tab.page.clock.run_for(1000)
    expect(tab.time).to_have_text("0:04")
    expect(tab.button("Hint")).to_have_text("Hint: why?")
    assert tab.in_view(tab.cell(0, 0)) and not tab.shaded
