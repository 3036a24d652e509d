"""What a player does and sees in one tab or frame."""

import datetime

from oracles import plain
from playwright.sync_api import expect
from support import ROOT

NOON = datetime.datetime(2027, 1, 31, 12)
PHONE, LAPTOP = (390, 720), (1366, 650)

_AXE = ROOT / "tests" / "peers" / "node_modules" / "axe-core" / "axe.min.js"
_UNCOVERED = """element => {
  const box = element.getBoundingClientRect();
  const isHit = (share) => {
    const hit = document.elementFromPoint(box.x + box.width * share, box.y + box.height * share);
    return element.contains(hit);
  };
  return box.width > 0 && isHit(0.1) && isHit(0.9);
}"""
_OVERFLOWS = (
    """all => all.some(one => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1)"""
)


def stop_the_clock(page):
    page.clock.install(time=NOON - datetime.timedelta(hours=1))
    page.clock.pause_at(NOON)


def finger(page):
    device = page.context.new_cdp_session(page)

    def touch(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    return touch


class Tab:
    def __init__(self, page, stage="#stage"):
        self.page, self.time = page, page.locator("#time")
        self.status, self.advice = page.locator("#status"), page.locator(".advice")
        self.board, self.picker = page.locator(f"{stage} [role=grid]"), page.get_by_role("combobox")

    def cell(self, row, column):
        return self.board.locator(f"[role=row]:nth-child({row + 1}) > :nth-child({column + 1})")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, name):
        self.button(name).click()

    def choose(self, name):
        """A button or a setting in the menu."""
        self.press("Menu")
        menu = self.page.get_by_role("dialog")
        menu.get_by_text(name).click()
        if menu.count():
            menu.get_by_role("button", name="Close").click()

    def middle(self, place):
        box = self.cell(*place).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, *places, button="left"):
        mouse = self.page.mouse
        mouse.move(*self.middle(places[0]))
        mouse.down(button=button)
        for place in places[1:]:
            mouse.move(*self.middle(place), steps=2)
        mouse.up(button=button)

    def cells(self, selector):
        places = self.board.locator(f"[role=gridcell]{selector}").evaluate_all(
            "cells => cells.map(cell => [cell.parentNode, cell].map(one => [...one.parentNode.children].indexOf(one)))"
        )
        return set(map(tuple, places))

    @property
    def shaded(self):
        return self.cells("[data-state=shaded]")

    @property
    def white(self):
        return self.cells("[data-state=white]")

    def shade(self, places):
        """Many cells at once, without the pointer."""
        self.board.evaluate(
            "(board, places) => places.forEach(([row, column]) => board.children[row].children[column].click())",
            sorted(map(list, places)),
        )

    def solve(self, puzzle):
        self.shade(plain.shaded_in(puzzle.solution) - self.shaded)
        expect(self.status).to_contain_text("Solved")

    def hint(self, presses=1):
        """The words of each stage."""
        told = []
        for _ in range(presses):
            label = self.button("Hint").inner_text()
            self.press("Hint")
            expect(self.button("Hint")).not_to_have_text(label)
            told.append(self.advice.inner_text())
        return told

    def in_view(self, locator):
        """Whether there are such elements, all on the screen, with nothing over them."""
        return locator.count() > 0 and locator.evaluate_all(f"all => all.every({_UNCOVERED})")

    def overflows(self, selector="html, #stage"):
        return self.page.locator(selector).evaluate_all(_OVERFLOWS)

    def faults_by_axe(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text("utf-8"))
        return self.page.evaluate("""async () => {
          document.getAnimations().forEach((animation) => animation.finish());
          return (await axe.run()).violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
        }""")
