"""The page on somebody's site: in a frame, in their colours, under their policy, and through their minifier."""

import datetime
import io
import random
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from support import saved
from tab import LAPTOP, PHONE, Tab, finger, stop_the_clock

from hitori.formats import PrintOptions, write
from hitori.publish.player import assets

pytestmark = pytest.mark.browser

HOST = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin: 0"><output></output>
<iframe src="day.html" style="width: 100%; height: 150px; border: 0" {attributes}></iframe>
<script>
const heard = [], frame = document.querySelector("iframe");
addEventListener("message", ({{ data }}) => {{
  heard.push(data);
  if (data.type === "height") frame.style.height = data.height + "px";
  document.querySelector("output").dataset.heard = heard.map((one) => one.type).join(" ");
}});
</script>"""
# The colour of each text on show, and that of the nearest ground under it.
TEXT_COLOURS = """() => [...document.querySelectorAll("main *")]
  .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim()))
  .map((one) => {
    const isClear = (style) => style.backgroundColor === "rgba(0, 0, 0, 0)";
    const groundOf = (at) => [getComputedStyle(at, "::before"), getComputedStyle(at)].find((style) => !isClear(style));
    let under = one;
    while (!groundOf(under)) under = under.parentNode;
    return [one.outerHTML.slice(0, 60), getComputedStyle(one).color, groundOf(under).backgroundColor];
  })"""
COLOURS = ("background", "text", "accent", "undecided", "white", "ink", "hint", "trial", "error")


def contrast(*colours):
    def luminance(css):
        parts = [int(part) / 255 for part in css.removeprefix("rgb(").removesuffix(")").split(",")]
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(
    ("size", "attributes"), [(PHONE, ""), (LAPTOP, 'sandbox="allow-scripts"')], ids=["phone", "sandboxed"]
)
def test_one_puzzle_fits_its_frame_and_talks_to_its_host(new_page, site, pack, size, attributes):
    puzzle = replace(pack[0], date=datetime.date(2027, 1, 31), label="Gentle")
    write(replace(pack, puzzles=[puzzle]), "day.html", PrintOptions(first_number=31))
    page = new_page(size)
    page.goto(f"{site}/{saved('host.html', HOST.format(attributes=attributes))}")
    tab, heard = Tab(page.frame_locator("iframe")), page.locator("output")
    expect(heard).to_have_attribute("data-heard", "height")
    expect(tab.page.locator("main")).to_have_css("height", f"{page.evaluate('heard[0].height')}px")
    assert not tab.overflows() and tab.cell(0, 0).bounding_box()["width"] > 50
    expect(tab.page.locator("#caption:visible")).to_have_text("Sunday, 31 January 2027 · Gentle · 6×6")
    assert tab.picker.count() == tab.button("Next puzzle").count() == 0
    page.evaluate("frame.contentWindow.postMessage({type: 'colours', colours: {'--hitori-accent': 'green'}}, '*')")
    expect(tab.button("Hint")).to_have_css("background-color", "rgb(0, 128, 0)")
    tab.hint()
    tab.solve(puzzle)
    expect(heard).to_have_attribute("data-heard", "height solved")
    solved = page.evaluate("heard[1]")
    assert solved.pop("seconds") >= 0
    assert solved == {
        "source": "hitori",
        "type": "solved",
        "number": 31,
        "id": puzzle.id,
        "date": "2027-01-31",
        "hints": 1,
    }


@pytest.fixture
def article(new_page, site, pack):
    """A host's long page, with a puzzle at its top."""

    def opened(style="", **device):
        write(pack[:1], "day.html")
        page = new_page(**device)
        stop_the_clock(page)
        head = f'<meta name="viewport" content="width=device-width"><style>html {{ height: 3000px; {style} }}</style>'
        page.goto(f"{site}/{saved('host.html', HOST.format(attributes='') + head)}")
        expect(page.locator("output")).to_have_attribute("data-heard", "height")
        return page, Tab(page.frames[1])

    return opened


@pytest.mark.parametrize("rest", [0, 400])
def test_a_swipe_over_the_board_scrolls_the_article_unless_the_finger_rests_first(article, chromium_only, rest):
    page, tab = article(has_touch=True, is_mobile=True)
    tab.cell(4, 2).hover()
    touch, path = finger(page), [tab.middle((row, 2)) for row in (4, 3, 2, 1)]
    touch("Start", path[0])
    page.clock.run_for(rest)
    for point in path[1:]:
        touch("Move", point)
    touch("End")
    assert (len(tab.white), page.evaluate("scrollY") > 0) == ((4, False) if rest else (0, True))


@pytest.mark.parametrize(
    ("scheme", "style", "text", "ground"),
    [
        ("dark", "", None, (255, 240, 200)),
        ("light", "", "#eee", (0, 40, 80)),
        ("dark", "color-scheme: dark", "#eee", (0, 40, 80)),
    ],
)
def test_a_transparent_background_shows_the_hosts_own(article, chromium_only, scheme, style, text, ground):
    page, tab = article(f"background: rgb{ground}; {style}", color_scheme=scheme)
    colours = {"--hitori-background": "transparent", "--hitori-accent": "green", "--hitori-text": text}
    page.evaluate("colours => frame.contentWindow.postMessage({ type: 'colours', colours }, '*')", colours)
    expect(tab.button("Hint")).to_have_css("background-color", "rgb(0, 128, 0)")
    shot, labels = Image.open(io.BytesIO(page.screenshot())).convert("RGB"), tab.page.locator("#stage .rows")
    box = labels.bounding_box()
    assert shot.getpixel((2, 2)) == shot.getpixel((box["x"] + 1, box["y"] + 5)) == ground
    assert contrast(tab.page.locator("h1").evaluate("title => getComputedStyle(title).color"), f"rgb{ground}") > 4.5


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_text_can_be_read_in_whatever_colours_a_host_gives(request, play, scheme):
    if scheme == "dark":
        request.getfixturevalue("chromium_only")
    rng = random.Random(3)
    given = [{"accent": "#00695c"}, {"background": "white"}, {"text": "#222"}, dict.fromkeys(COLOURS, "#777")]
    given += [{"background": "ivory", "white": "transparent", "accent": "oklch(0.7 0.2 140)"}]
    given += [{name: f"#{rng.getrandbits(24):06x}" for name in rng.sample(COLOURS, 4)} for _ in range(15)]
    tab = play(color_scheme=scheme)
    tab.shade([(5, 5)])
    tab.press("Trial")
    tab.shade([(5, 0)])
    tab.hint(2)
    tab.cell(0, 0).hover()
    tell = """colours => new Promise((resolve) => {
      hostColours.clear();
      addEventListener("message", resolve, { once: true });
      postMessage({ type: "colours", colours }, "*");
    }).then(() => {})"""
    for colours in given:
        tab.page.evaluate(tell, {f"--hitori-{name}": colour for name, colour in colours.items()})
        texts = tab.page.evaluate(TEXT_COLOURS)
        assert len(texts) > 40 and not [text for text in texts if contrast(*text[1:]) < 4.5], colours
        if colours == given[0]:
            expect(tab.button("Hint")).to_have_css("background-color", "rgb(0, 105, 92)")


def test_under_a_strict_policy_the_page_names_the_one_that_it_needs(browser, site, pack):
    def serve(policy):
        headers = {"Content-Security-Policy": policy, "Content-Type": "text/html"}
        page.unroute("**/pack.html")
        page.route("**/pack.html", lambda route: route.fulfill(path="pack.html", headers=headers))
        page.goto(f"{site}/pack.html")

    write(pack, "pack.html")
    with browser.new_context() as context:
        page = context.new_page()
        for policy in ("default-src 'self'", "script-src 'self'", "style-src 'self'"):
            serve(policy)
            expect(page.get_by_text("could not start")).to_be_visible()
            expect(page.locator("main")).to_be_hidden()
        serve(f"default-src 'none'; {page.locator('code').inner_text()}")
        expect(page.get_by_text("could not start")).to_have_count(0)
        Tab(page).hint(2)
        Tab(page).solve(pack[0])


def test_the_page_survives_a_minifier(play, pack):
    import minify_html

    tab, path = play(), Path("pack.html")
    box, size = tab.board.bounding_box(), path.stat().st_size
    saved(path, minify_html.minify(path.read_text("utf-8"), minify_css=True, minify_js=True))
    tab.page.reload()
    assert path.stat().st_size < size and tab.board.bounding_box() == box
    tab.hint(2)
    tab.solve(pack[0])


def test_the_board_works_without_the_page(new_page):
    drawing = """
      const board = new Board(byId("box"), { cell: "{number} {state}", shaded: "black", white: "white" });
      const marks = [..."??#???"];
      const draw = () => board.draw({ marks, picture: pictureOf({ rests: [[0, 1]], white: [4] }, marks) });
      board.build({ columns: 3, numbers: [1, 1, 2, 2, 3, 1], fontSize: 0.5, name: "Draft" });
      watchGestures(board, { tap: (cell) => draw((marks[cell] = "#")) });
      draw();"""
    head = f"<!doctype html><meta charset=utf-8><style>{assets.style(assets.BOARD_STYLES)}</style>"
    body = f'<div id="box" style="height: 200px"></div><script>{assets.script(assets.BOARD_SCRIPTS)}{drawing}</script>'
    tab = Tab(new_page(), "#box")
    tab.page.goto(Path(saved("own.html", head + body)).resolve().as_uri())
    tab.cell(1, 0).click()
    assert (tab.shaded, tab.cells("[data-sign=white]")) == ({(0, 2), (1, 0)}, {(1, 1)})
    assert tab.page.locator(".ring").count() == 2 and tab.cell(0, 0).bounding_box()["width"] == 72
