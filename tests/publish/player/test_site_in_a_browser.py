"""A daily site's links and layout, from a folder on disk and under a path of a server."""

import datetime
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hitori import jobs

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("served", [False, True])
def test_next_leads_to_a_day_that_came_later_and_the_links_fit_a_phone(new_page, pack, site, served):
    days = [replace(puzzle, date=datetime.date(2020, 1, day)) for puzzle, day in zip(pack, (1, 3), strict=False)]
    folder, page = f"{site}/a/b" if served else Path("a/b").resolve().as_uri(), new_page((320, 640))

    def publish(last):
        jobs.export(replace(pack, puzzles=days), site="a/b", site_url="https://example.com", date=last, language="fr")

    publish("2020-01-01")
    publish("2020-01-03")
    page.goto(f"{folder}/2020-01-01.html")
    expect(page.locator("main")).to_be_visible()
    page.click("[rel=next]")
    expect(page).to_have_url(f"{folder}/2020-01-03.html")
    expect(page.locator("main")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.evaluate("[...document.querySelectorAll('#site a')].every((a) => a.scrollWidth <= a.clientWidth)")
    page.click("[rel=next]")
    expect(page.locator(".latest")).to_be_visible()
