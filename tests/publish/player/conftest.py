"""Real browsers, and a page to play in them."""

import os
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from support import program
from tab import Tab

from hitori.formats import write
from hitori.generator import generate

PATIENCE = 60_000  # milliseconds; only a failure or a busy machine waits
QUIET_CHROMIUM = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
RELOAD_ON_BACK = {"browser.sessionhistory.max_total_viewers": 0}  # Playwright loses track of a page that is woken


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        if request.param == "chromium":
            path = program("chromium", "google-chrome")
            launched = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        else:
            launched = playwright.firefox.launch(
                channel="moz-firefox",  # a stock Firefox, through WebDriver BiDi
                executable_path=program("firefox-esr", "firefox"),
                firefox_user_prefs=QUIET_FIREFOX | RELOAD_ON_BACK,
                env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or it ignores the settings server above
            )
        yield launched
        launched.close()


@pytest.fixture
def chromium_only(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright has no touch, dark mode or true double click for a stock Firefox")


def patient(page):
    """The page unpacks its style before it starts, which may be after it has loaded. So each way to it waits."""

    def and_wait(go, *address):
        go(*address)
        page.locator("#unstarted code").wait_for(state="detached")

    page.goto, page.reload, page.go_back = (partial(and_wait, go) for go in (page.goto, page.reload, page.go_back))
    return page


@pytest.fixture
def new_page(browser):
    """Opens tabs that share one storage. An error, a message in the console or a request for anything fails."""
    faults, contexts = [], []

    def opened(size=(390, 720), **device):
        if not contexts:
            contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **device))
            contexts[0].set_default_timeout(PATIENCE)
        page = patient(contexts[0].new_page())
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: ".html" in sent.url or sent.url == "data:," or faults.append(sent.url))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def play(new_page, pack):
    """Writes the puzzles as a page, and opens it. `before` sees the tab while it is still empty."""

    def opened(puzzles=pack.puzzles, options=None, *, title="Test pack", address="", before=None, **device):
        write(replace(pack, title=title, puzzles=list(puzzles)), "pack.html", options, force=True)
        page = new_page(**device)
        if before:
            before(page)
        page.goto(Path("pack.html").resolve().as_uri() + address)
        return Tab(page)

    return opened


@pytest.fixture(scope="session")
def large():
    return generate(20, "medium", 1, seed=5, proof="logic", jobs=1)[0]


@pytest.fixture
def site():
    """The test's folder, served."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="."))
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()
