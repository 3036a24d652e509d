"""A tab with the studio in it."""

import json
from pathlib import Path

from playwright.sync_api import expect
from support import ROOT

AXE = ROOT / "tests" / "peers" / "node_modules" / "axe-core" / "axe.min.js"
MARKUP = '<img src=x onerror="throw 1"><b>'
_PASTE = """(cell, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


class Tab:
    def __init__(self, page):
        self.page, self.find = page, page.locator

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def field(self, key):
        return self.find(f'[name="{key}"]')

    def cell(self, index):
        return self.find(f'[data-cell="{index}"]')

    def download(self, selector):
        with self.page.expect_download() as started:
            self.find(selector).click()
        started.value.save_as(name := started.value.suggested_filename)
        return Path(name)

    def has_verdict(self, verdict):
        expect(self.find(".verdict")).to_have_attribute("data-verdict", verdict)

    def paste(self, grid):
        """As with Ctrl-V on the page. It waits until the new draft is open."""
        before, text = self.page.url, json.dumps({"grid": grid})
        self.cell(0).evaluate(_PASTE, text)
        self.page.wait_for_url(lambda address: address != before)
        expect(self.find(".figure")).to_have_text([str(one or "") for row in grid for one in row])

    def resize(self, rows, columns):
        for side, length in (("Rows", rows), ("Columns", columns)):
            self.page.get_by_label(side, exact=True).fill(str(length))
            self.page.keyboard.press("Tab")

    def type(self, cell, keys):
        self.cell(cell).click()
        self.page.keyboard.type(keys)

    def go(self, part):
        self.find(f"#top a[href='#{part}']").click()

    def marks(self):
        states = self.find("[data-cell]").evaluate_all("cells => cells.map((cell) => cell.dataset.state)")
        return "".join({"shaded": "#", "white": ".", "undecided": "?"}[state] for state in states)

    def grid(self):
        rows = "rows => rows.map((row) => [...row.querySelectorAll('.figure')].map((one) => one.textContent))"
        return [[int(text) if text else None for text in row] for row in self.find("[role=row]").evaluate_all(rows)]

    def is_accessible(self):
        self.page.evaluate(AXE.read_text("utf-8"))
        run = (
            "async () => (await axe.run({ iframes: false })).violations.map((v) => [v.id, v.nodes.map((n) => n.html)])"
        )
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            assert self.page.evaluate(run) == [], scheme
        assert not self.find("main b, dialog b, img[src=x]").count()
