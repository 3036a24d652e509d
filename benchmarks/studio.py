"""The studio's time limits, in Chromium: from an edit until the screen shows its outcome.

Make: the 300 puzzles of recipes/book.toml, until every page in view is the new one (limit 1 s). With walkthroughs, also
until the last of them is measured, which settles the count of pages.
Set: one number of a crafted 17x17 is changed at random, or its next number is typed into a part of it, until the
verdict and the forced cells show (limit 200 ms), and until the steps are there too.
Grade: a click on a heading of 2,000 rows, until they are drawn.
"""

import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil
from common import HITORI, heading, machine, row
from playwright.sync_api import Page, sync_playwright

from hitori import jobs
from hitori.generator import generate

BOOK = Path(__file__).parent.parent / "recipes" / "book.toml"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
EDITS = {
    "title": ["Hitori, Volume 2", "Hitori for the Train", "Shade"],
    "section.0.name": ["Warming up", "One", "First steps"],
    "print.paper": ["7x10", "8.5x11", "6x9"],
    "print.per_page": ["1", "2", "auto"],
    "print.language": ["it", "en"],
    "print.starters": ["1", "2", "0"],
    "print.theme": ["modern", "bold", "kids", "classic"],
}
CHANGES = 20  # of each level's grid

UNTIL = """const until = async (test) => { while (!test()) await new Promise(requestAnimationFrame); };"""
DRAWN = """const box = document.querySelector(".pages");
  const isDrawn = () => [...box.querySelectorAll(".leaf")].every((leaf) => {
    const [{ top, bottom }, view] = [leaf, box].map((one) => one.getBoundingClientRect());
    return bottom <= view.top || top >= view.bottom || leaf.dataset.version === box.dataset.version;
  });"""
EDIT = f"""async ([name, value]) => {{ {UNTIL} {DRAWN}
  await until(isDrawn);
  const [field, old, start] = [document.getElementsByName(name)[0], box.dataset.version, performance.now()];
  field.focus({{ preventScroll: true }});
  Object.assign(field, value === true ? {{ checked: true }} : {{ value }});
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
  await until(() => box.dataset.version !== old && isDrawn());
  const shown = performance.now() - start;
  await until(() => !box.matches(".partial"));
  return [shown, performance.now() - start];
}}"""
TYPE = f"""async ([cell, number]) => {{ {UNTIL}
  document.querySelector(`[data-cell="${{cell}}"]`).focus();
  const start = performance.now();
  document.querySelectorAll(".pad button")[number - 1].click();
  await until(() => document.querySelector(".verdict").dataset.verdict);
  const shown = performance.now() - start;
  await until(() => document.querySelector(".verdict.explained"));
  return [shown, performance.now() - start];
}}"""
SORT = """async (head) => {
  const start = performance.now();
  head.click();
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - start;
}"""


def time_make(page: Page, cpu: Callable[[], float]) -> None:
    page.wait_for_selector(".of-cover img")
    heading("Edit", "In view", "Median, ms", "Slowest, ms", "Until whole, ms", "Server CPU an edit, ms")
    for view, share in (("the cover and page 1", 0), ("puzzles", 0.4), ("puzzles, with walkthroughs", 0.4)):
        page.evaluate(
            "share => { const box = document.querySelector('.pages'); box.scrollTop = share * box.scrollHeight }", share
        )
        page.wait_for_timeout(1000)
        for name, values in (({"print.walkthrough": [True]} if "walk" in view else {}) | EDITS).items():
            before = cpu()
            shown, whole = zip(*(page.evaluate(EDIT, [name, value]) for value in values), strict=True)
            row(name, view, *figures(shown), f"{max(whole):.0f}", f"{(cpu() - before) * 1000 / len(shown):.0f}")


def time_set(page: Page) -> None:
    heading("17x17", "Change", "Median, ms", "Slowest, ms", "With steps: median", "Slowest")
    chance = random.Random(1)
    for level in ("medium", "hard", "extreme"):
        numbers = [number for line in generate(17, level, seed=1)[0].grid for number in line]
        paste(page, numbers)
        changed = []
        for cell in chance.sample(range(len(numbers)), CHANGES):
            changed.append(page.evaluate(TYPE, [cell, chance.choice([n for n in range(1, 18) if n != numbers[cell]])]))
            page.get_by_role("button", name="Undo").click()
        typed = []
        for count in (40, 95, 150, 220):
            paste(page, numbers[:count] + [None] * (len(numbers) - count))
            typed += [page.evaluate(TYPE, [cell, numbers[cell]]) for cell in range(count, count + CHANGES // 4)]
        for change, times in (("one of a whole grid", changed), ("the next number", typed)):
            row(level, change, *(figure for column in zip(*times, strict=True) for figure in figures(column)))


def paste(page: Page, numbers: list[int | None]) -> None:
    before, grid = page.url, [numbers[start : start + 17] for start in range(0, len(numbers), 17)]
    page.get_by_placeholder("Paste a link").fill(json.dumps({"grid": grid}))
    page.get_by_role("button", name="Open", exact=True).click()
    page.wait_for_url(lambda address: address != before)
    page.wait_for_selector("#toasts .toast")
    page.wait_for_selector(".verdict.explained")


def time_grade(page: Page) -> None:
    page.get_by_text("2,000 puzzles").wait_for()
    heading("Rows", "Median of a sort, ms", "Slowest, ms")
    row("2,000", *figures([head.evaluate(SORT) for head in page.locator(".sort").all() * 2]))


def figures(times: Sequence[float]) -> list[str]:
    return [f"{statistics.median(times):.0f}", f"{max(times):.0f}"]


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("Chromium is not on the PATH")
    print(machine())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        jobs.generate(shutil.copy(BOOK, folder), Path(folder, "book.json"))
        Path(folder, "stacks").mkdir()
        jobs.generate(
            None, Path(folder, "stacks", "many.jsonl"), size=8, count=2000, seed=1, style="plain", proof="logic"
        )
        server = psutil.Popen(
            [*HITORI, "studio", folder, "--no-browser"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        try:
            address = server.stdout.readline().strip()
            page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(
                viewport={"width": 1440, "height": 900}
            )
            page.set_default_timeout(120_000)
            page.goto(address + "#make/book")
            time_make(page, lambda: sum(server.cpu_times()[:2]))
            page.goto(address + "#set")
            time_set(page)
            page.goto(address + "#grade")
            time_grade(page)
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
