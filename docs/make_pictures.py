"""Draw the manual's pictures, and make the sample pack. `make pictures` runs this; it needs Chromium on the PATH."""

import io
import re
import shutil
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from hitori.formats import Pack, PrintOptions, to_png, write
from hitori.generator import Recipe, Section, generate, make_pack

IMAGES = Path(__file__).parent / "images"
PAGES = ("Offset pair", "Puzzle 4")  # a text on each page that is shown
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
    """The front of the cover, a page of the guide, and a page of puzzles."""
    options = PrintOptions(book=True, paper="6x9", guide=True, cover=folder / "cover.pdf", author="Your Name")
    write(pack, folder / "book.pdf", options)
    book, cover = pypdfium2.PdfDocument(folder / "book.pdf"), pypdfium2.PdfDocument(folder / "cover.pdf")[0]
    front = cover.render(scale=1.6, crop=(cover.get_width() - 441, 9, 9, 9)).to_pil()
    pages = [next(page for page in book if text in page.get_textpage().get_text_range()) for text in PAGES]
    side_by_side([front, *(ImageOps.expand(p.render(scale=1.6).to_pil(), 1, "grey") for p in pages)], "book.png", 12)


def draw_new_year() -> None:
    """The puzzle that docs/setting.md makes."""
    fir = re.findall(r"(?m)^[?#.]{11}$", (IMAGES.parent / "setting.md").read_text("utf-8"))
    wish = {"given": [[2, 0, 2, 7, *[None] * 7], *[[None] * 11] * 10], "shading": fir, "symmetry": "mirror"}
    (full,), (sparse,) = (generate(level="hard", seed=1, blanks=blanks, **wish) for blanks in (False, True))
    pictures = (to_png(full.grid), to_png(sparse.grid), to_png(full.grid, full.solution))
    side_by_side([Image.open(io.BytesIO(picture)).reduce(3) for picture in pictures], "new-year.png", 24)


def draw_player(pack: Pack, folder: Path, chromium: str) -> None:
    write(pack, folder / "play.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 760}, device_scale_factor=1.5)
        page.goto((folder / "play.html").as_uri())
        for press in range(23):  # seven moves, then the reason for the eighth
            label = page.locator("#hint").inner_text()
            page.keyboard.press("h")
            expect(page.locator("#hint")).not_to_have_text(label)
            if press % 3 == 2:
                page.keyboard.press("m")
        page.screenshot(path=IMAGES / "player.png")


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("Chromium is not on the PATH")
    pack = make_pack(Recipe([Section(10, "hard", 60, name="What if?")], "Hitori for the Train", seed=1))
    sample = generate(8, "easy,medium,hard", seed=1, title="Sample pack")
    write(sample, IMAGES.parent.parent / "output" / "sample.json", force=True)
    draw_new_year()
    with tempfile.TemporaryDirectory() as folder:
        draw_book(pack, Path(folder))
        draw_player(pack, Path(folder), chromium)


if __name__ == "__main__":
    main()
