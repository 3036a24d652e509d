"""A page of puzzles with dates. The clock stands at noon on Sunday 31 January 2027."""

import datetime
import random
from dataclasses import replace

import pytest
from babel.localedata import locale_identifiers
from oracles import plain
from playwright.sync_api import expect
from tab import NOON, stop_the_clock

from hitori.formats import PrintOptions
from hitori.model.language.words import browser_tag

pytestmark = pytest.mark.browser


@pytest.fixture
def calendar(play, pack):
    def opened(offsets=range(-4, 3), **options):
        dates = (NOON.date() + datetime.timedelta(offset) for offset in offsets)
        puzzles = [replace(puzzle, date=date) for date, puzzle in zip(dates, pack, strict=False)]
        return play(puzzles, before=stop_the_clock, **options)

    return opened


def expect_day(tab, name):
    expect(tab.page.locator("#day")).to_contain_text(name)


def test_it_opens_at_today_or_at_the_date_asked_for_and_today_leads_back(calendar):
    tab = calendar()
    expect_day(tab, "31 Jan 2027")
    tab.page.evaluate("location.hash = '#2027-01-28'")
    expect_day(tab, "28 Jan 2027")
    tab.page.reload()
    expect_day(tab, "28 Jan 2027")
    tab.press("Today")
    expect_day(tab, "31 Jan 2027")
    expect(tab.button("Today")).to_be_disabled()


def numbers_on_show(tab):
    return [int(text) for text in tab.page.locator("#stage [role=gridcell]").all_text_contents()]


def numbers_of(puzzles):
    return [sum(puzzle.grid.to_lists(), []) for puzzle in puzzles]


@pytest.mark.parametrize("seed", range(4))
def test_no_way_leads_to_a_puzzle_before_its_date(play, pack, seed):
    """In any order of dates, and with undated puzzles among them. Each control is used even if it is disabled."""
    rng = random.Random(seed)
    offsets = rng.sample(range(-3, 5), 8)
    puzzles = [
        replace(puzzle, date=NOON.date() + datetime.timedelta(n)) for n, puzzle in zip(offsets, pack, strict=False)
    ]
    puzzles += pack.puzzles[8 : 8 + seed % 2]
    allowed = numbers_of(puzzle for puzzle in puzzles if not puzzle.date or puzzle.date <= NOON.date())
    ways = [f"location.hash = '#{name}'" for n, puzzle in enumerate(puzzles, 1) for name in (n, puzzle.date)]
    ways += [f"document.getElementById('{id}').click()" for id in ("next", "previous", "today", "another") * 4]
    ways += ["dates.hidden || dates.click(); [...document.querySelectorAll('#days button')].at(-1)?.click()"]
    ways += [f"pick.value = {n}; pick.value && pick.dispatchEvent(new Event('change'))" for n in range(8)]
    tab, seen = play(puzzles, before=stop_the_clock, address=f"#{offsets.index(4) + 1}"), []
    expect(tab.status).to_contain_text("The puzzle for 4 February 2027 opens on that day.")
    for way in rng.sample(ways, len(ways)):
        tab.page.evaluate(f"() => {{ {way} }}")
        if rng.random() < 0.2:
            tab.page.reload()
        seen.append(numbers_on_show(tab))
    assert all(numbers in allowed for numbers in seen) and len(set(map(tuple, seen))) > 2


def test_tomorrow_is_offered_nowhere_until_it_comes(calendar, pack):
    tab = calendar([0, 1])
    expect(tab.button("Next puzzle")).to_be_disabled()
    tab.solve(pack[0])
    expect(tab.button("Play another")).to_have_count(0)
    tab.press("Calendar")
    tab.press("Next month")
    expect(tab.page.locator("#days button")).to_have_count(0)
    tab.page.clock.set_system_time(NOON + datetime.timedelta(hours=12, minutes=1))
    tab.page.reload()
    assert numbers_on_show(tab) in numbers_of([pack[1]])
    tab.page.clock.set_system_time(NOON)  # what was last played is now in the future
    tab.page.reload()
    assert numbers_on_show(tab) in numbers_of([pack[0]])


def test_a_calendar_that_has_not_begun_names_its_first_day_and_starts_on_it(calendar, pack):
    tab = calendar([1, 2], address="#1")
    expect(tab.page.locator("body")).to_contain_text("The puzzle for 1 February 2027 opens on that day.")
    assert numbers_on_show(tab) == []
    tab.page.clock.fast_forward(13 * 3600 * 1000)
    expect_day(tab, "1 Feb 2027")


def test_a_days_own_page_is_open_whenever_it_is_published(calendar, pack):
    assert numbers_on_show(calendar([9])) in numbers_of([pack[0]])


@pytest.mark.parametrize(
    ("locale", "month"), [("de-DE.UTF-8", "Januar 2027"), ("de_AT", "Jänner 2027"), ("th", "2027")]
)
def test_the_month_is_named_in_any_locale_that_is_accepted(calendar, locale, month):
    tab = calendar(options=PrintOptions(words={"locale": locale}))
    tab.press("Calendar")
    expect(tab.page.locator("#month")).to_contain_text(month)
    tags = [browser_tag(known) for known in (*locale_identifiers(), "root")]
    assert tab.page.evaluate("tags => tags.map(tag => new Intl.ListFormat(tag)).length", tags) > 900


def test_a_weekly_calendar_opens_at_its_latest_puzzle(calendar):
    expect_day(calendar([-10, -3, 4]), "28 Jan 2027")


@pytest.mark.parametrize("way", ["reload", "wake"])
def test_a_new_day_brings_its_puzzle_unless_one_is_half_solved(calendar, pack, way):
    def come_back(days):
        tab.page.clock.set_system_time(NOON + datetime.timedelta(days, hours=-11.9))
        if way == "reload":
            tab.page.reload()
        else:
            tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    tab = calendar(range(-4, 4))
    tab.press("Previous puzzle")
    tab.page.reload()
    expect_day(tab, "30 Jan 2027")
    assert "#" not in tab.page.url
    come_back(1)
    expect_day(tab, "1 Feb 2027")
    tab.shade([min(plain.shaded_in(pack[5].solution))])
    come_back(2)
    assert numbers_on_show(tab) in numbers_of([pack[5]]) and len(tab.shaded) == 1
    assert "Today’s puzzle is ready" in tab.status.inner_text() and tab.button("Today").is_enabled()
    tab.solve(pack[5])
    come_back(3)
    expect_day(tab, "3 Feb 2027")


def test_the_month_shows_solved_days_and_the_streak(calendar, pack):
    tab = calendar()
    tab.page.clock.resume()
    month = tab.page.get_by_role("dialog")
    for day in (27, 29, 30):
        tab.press("Calendar")
        month.get_by_role("button", name=f"{day} Jan").click()
        tab.solve(pack[day - 27])
    tab.press("Calendar")
    assert month.locator(".done").all_inner_texts() == ["27", "29", "30"]
    expect(month).to_contain_text("Streak: 2 · 3 of 5 done")
    assert tab.faults_by_axe() == []
    month.locator("[aria-current=date]").click()
    tab.solve(pack[4])
    expect(tab.status).to_contain_text("Streak: 3")
    tab.press("Play another")
    tab.solve(pack[1])
    expect(tab.status).to_contain_text("Streak: 5")
    tab.press("Calendar")
    tab.press("Next month")
    expect(month).to_contain_text("February 2027")
    expect(tab.button("Next month")).to_be_disabled()


@pytest.mark.parametrize(("locale", "first"), [("it-IT", "lun"), ("en-US", "dom")])
def test_the_month_has_the_pages_language_and_the_players_week(calendar, chromium_only, locale, first):
    tab = calendar(options=PrintOptions(language="it"), locale=locale, timezone_id="America/Los_Angeles")
    tab.press("Calendario")
    expect(tab.page.locator("#month")).to_have_text("gennaio 2027")
    places = tab.page.locator("#days > *").all_inner_texts()
    assert (places[0], places[places.index("31") % 7]) == (first, "dom")
