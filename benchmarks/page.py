"""The playable page: its size, the time to write many, and that of a tap in Chromium, up to the end of layout."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from common import HITORI, heading, machine, measure, row
from playwright.sync_api import sync_playwright

from hitori.formats import PrintOptions, write
from hitori.generator import generate

FRAME = 1000 / 60  # milliseconds
# Marks every cell but one as the solution has it, twice over, so that the history fills. A frame passes between taps.
TAPS = """async () => {
  const times = [], { solution } = game.puzzle;
  for (const round of [1, 2]) {
    for (const [cell, target] of board.cells.entries()) {
      if (cell === solution.indexOf("#")) continue;
      remember("pen", solution[cell]);
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      target.click();
      target.getBoundingClientRect();
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("Chromium is not on the PATH")
    print(machine())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder) / "page.html"
        heading("One 10x10, in German, which is longest", "least kB of 20", "most, at most 100")
        for level in ("easy", "hard", "extreme"):
            write(generate(10, level, 20, seed=1), Path(folder, level, "{number}.html"), PrintOptions(language="de"))
            sizes = [one.stat().st_size / 1000 for one in Path(folder, level).iterdir()]
            row(level, f"{min(sizes):.1f}", f"{max(sizes):.1f}")
        write(generate(10, "hard", 300, seed=1), pack := Path(folder, "pack.json"))
        heading("A page for each puzzle", "seconds, the least of 3")
        series = (*HITORI, "export", pack, "--out", Path(folder, "{number}.html"), "--force")
        row("300 hard 10x10", f"{min(measure(*series).seconds for _ in range(3)):.1f}")
        write(generate(25, "easy", seed=1, jobs=1), path, force=True)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page = browser.new_page(viewport={"width": 390, "height": 720})
        page.goto(path.as_uri())
        page.locator("main").wait_for()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        times = page.evaluate(TAPS)
        metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    heading("Taps on a 25x25", "median, ms", "95th percentile", f"over {FRAME:.1f} ms", "mean CPU with paint, ms")
    slow = sum(time > FRAME for time in times)
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    row(len(times), f"{median:.1f}", f"{high:.1f}", slow, f"{metrics['TaskDuration'] * 1000 / len(times):.1f}")


if __name__ == "__main__":
    main()
