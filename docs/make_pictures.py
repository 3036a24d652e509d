"""Draw the README's pictures. `make pictures` runs this; it needs Chromium on the PATH."""

import shutil
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from hitori.formats import Pack, PrintOptions, write
from hitori.generator import Recipe, Section, make_pack

IMAGES = Path(__file__).parent / "images"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def draw_book(pack: Pack, folder: Path) -> None:
    write(pack, folder / "book.pdf", PrintOptions(book=True, paper="6x9"))
    book = pypdfium2.PdfDocument(folder / "book.pdf")
    answers = next(page for page in book if page.get_textpage().get_text_range().startswith("Answers"))
    left, right = (ImageOps.expand(page.render(scale=1.6).to_pil(), 1, "grey") for page in (book[7], answers))
    spread = Image.new("L", (left.width * 2, left.height))
    spread.paste(left)
    spread.paste(right, (left.width, 0))
    spread.save(IMAGES / "book.png", optimize=True)


def draw_player(pack: Pack, folder: Path, chromium: str) -> None:
    write(pack, folder / "play.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 760}, device_scale_factor=1.5)
        page.goto((folder / "play.html").as_uri())
        for _ in range(9):
            page.get_by_role("button", name="Hint").click()
        page.screenshot(path=IMAGES / "player.png")


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("Chromium is not on the PATH")
    pack = make_pack(Recipe([Section(8, "medium", 12, name="Walls and corners")], "Hitori for the Train", seed=1))
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        draw_book(pack, Path(folder))
        draw_player(pack, Path(folder), chromium)


if __name__ == "__main__":
    main()
