"""Draw the manual's pictures, and make the sample pack. `make pictures` runs this; it needs Chromium on the PATH."""

import io
import itertools
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageOps
from playwright.sync_api import expect, sync_playwright

from hitori.formats import Pack, PrintOptions, to_png, write
from hitori.generator import Recipe, Section, generate, make_pack
from hitori.model.motif import copies_in
from hitori.model.themes.theme import THEMES

IMAGES = Path(__file__).parent / "images"
DESIGNS_SEED = 1
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def side_by_side(images: list[Image.Image], name: str, gap: int) -> None:
    height = min(image.height for image in images)
    images = [image.resize((image.width * height // image.height, height), Image.LANCZOS) for image in images]
    sheet, left = Image.new("RGB", (sum(image.width + gap for image in images) - gap, height), "white"), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + gap
    sheet.quantize(256).save(IMAGES / name, optimize=True)


def draw_book(pack: Pack, folder: Path) -> None:
    """The front of each theme's cover, above the first page of its chapter."""
    columns, (chapter,) = [], {puzzle.section for puzzle in pack}
    for theme in THEMES:
        text = {chapter: "When the patterns run out, pick a cell and ask what would follow if it were shaded."}
        options = PrintOptions(book=True, theme=theme, paper="6x9", time_boxes=True, chapters=text, cover=True)
        paths = write(pack, folder / f"{theme}.pdf", options).paths
        book, (cover,) = map(pypdfium2.PdfDocument, paths)
        page = next(page for page in book if "patterns run out" in page.get_textpage().get_text_range())
        front = cover.render(crop=(cover.get_width() - 441, 9, 9, 9))
        column = Image.new("RGB", (434, 1312), "white")
        for top, picture in ((0, front), (662, page.render())):
            column.paste(ImageOps.expand(picture.to_pil(), 1, "grey"), (0, top))
        columns.append(column)
    side_by_side(columns, "book.png", 12)


def draw_new_year() -> None:
    """The puzzle that docs/setting.md makes."""
    fir = re.findall(r"(?m)^[?#.]{11}$", (IMAGES.parent / "setting.md").read_text("utf-8"))
    wish = {"given": [[2, 0, 2, 7, *[None] * 7], *[[None] * 11] * 10], "shading": fir, "symmetry": "mirror"}
    (full,), (sparse,) = (generate(level="hard", seed=1, blanks=blanks, **wish) for blanks in (False, True))
    pictures = (to_png(full.grid), to_png(sparse.grid), to_png(full.grid, full.solution))
    side_by_side([Image.open(io.BytesIO(picture)).reduce(3) for picture in pictures], "new-year.png", 24)


def draw_designs() -> None:
    """Three hard puzzles, with the copies of their motifs tinted."""
    pictures = []
    for puzzle in generate(12, "hard", 3, seed=DESIGNS_SEED):
        picture = Image.open(io.BytesIO(to_png(puzzle.grid))).convert("RGB")
        tint, (left, top, right, _) = Image.new("RGB", picture.size, "white"), ImageOps.invert(picture).getbbox()
        side = (right - left) / puzzle.grid.columns
        for row, column in (cell for ways in copies_in(puzzle.grid, puzzle.motif) for cell in ways[0]):
            x, y = left + column * side, top + row * side
            ImageDraw.Draw(tint).rectangle((x, y, x + side, y + side), "#ffd98a")
        pictures.append(ImageChops.multiply(picture, tint).reduce(3))
    side_by_side(pictures, "designs.png", 24)


def draw_player(pack: Pack, folder: Path, chromium: str) -> None:
    write(pack, folder / "play.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 760}, device_scale_factor=1.5)
        page.goto((folder / "play.html").as_uri())
        page.locator("main").wait_for()
        for press in itertools.count():  # up to the reason of the first proof
            label = page.locator("#hint").inner_text()
            page.keyboard.press("h")
            expect(page.locator("#hint")).not_to_have_text(label)
            if press % 3 == 2:
                page.keyboard.press("m")
            elif press % 3 == 1 and page.evaluate("session.hint.isProof"):
                break
        page.screenshot(path=IMAGES / "player.png")


def draw_studio(folder: Path, chromium: str) -> None:
    """A book in the making."""
    command = [sys.executable, "-m", "hitori.cli", "studio", folder / "studio", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
            page = browser.new_page(viewport={"width": 1280, "height": 760})
            page.set_default_timeout(120_000)
            page.goto(server.stdout.readline().strip())
            page.get_by_role("button", name="A book").click()
            page.wait_for_selector(".of-pages img")
            page.get_by_label("Go to").select_option(label="Walls and corners")
            page.wait_for_timeout(3000)
            side_by_side([Image.open(io.BytesIO(page.screenshot()))], "studio.png", 0)
        finally:
            server.terminate()


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("Chromium is not on the PATH")
    pack = make_pack(Recipe([Section(10, "hard", 60, name="What if?")], "Hitori for the Train", seed=1))
    sample = generate(8, "easy,medium,hard", seed=1, title="Sample pack")
    write(sample, IMAGES.parent.parent / "output" / "sample.json", force=True)
    draw_new_year()
    draw_designs()
    with tempfile.TemporaryDirectory() as folder:
        draw_book(pack, Path(folder))
        draw_player(pack, Path(folder), chromium)
        draw_studio(Path(folder), chromium)


if __name__ == "__main__":
    main()
