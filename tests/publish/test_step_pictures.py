"""Scenes, and the pictures that are drawn of them and of bare grids."""

import io
import json
import os
import re
import subprocess
from itertools import pairwise
from math import cos, hypot, sin
from pathlib import Path
from xml.etree import ElementTree

import pytest
from oracles import plain
from PIL import Image, ImageChops, ImageStat
from support import SMALL, SMALL_SOLUTION, hitori, program, small_grids

from hitori.formats import PrintOptions, describe, parse, to_png, to_svg, write
from hitori.formats.checking.false_steps import parts_of
from hitori.generator import generate
from hitori.publish.pictures.picture import FIGURE_HEIGHT, Circle
from hitori.publish.pictures.step_picture import NOTE_SIZE, draw_step
from hitori.publish.terminal import draw_scene
from hitori.solver import Grid, InputError, explain
from hitori.solver.logic.scene import scene_of
from hitori.solver.marks import undecided, with_marks

(WALLED,) = parse("6x6:455163545326256135563514311644162453")


@pytest.fixture(scope="module")
def experts():
    return generate(10, "expert", 2, seed=3, proof="logic", jobs=1)


@pytest.fixture(scope="module")
def moments(experts):
    """Each step with its grid and the position before it, for grids of every shape, some with blanks."""
    found = []
    puzzles = [*experts, *generate(12, "medium", 2, seed=3, proof="logic", jobs=1)]
    for grid in [*(puzzle.grid for puzzle in puzzles), *map(Grid, small_grids(5, 150))]:
        marks = undecided(grid)
        for step in explain(grid).steps:
            found.append((grid, marks, step))
            marks = with_marks(marks, step.shaded, step.white)
    return found


def test_a_proof_shows_its_sets_its_wall_and_what_would_be_cut_off():
    scene = scene_of(explain(WALLED).steps[1], WALLED)
    assert json.loads(json.dumps(scene.compact(WALLED))) == {
        "white": [19],
        "cut_off": [0],
        "rests": [[1, 13], [6, 18]],
        "walls": ["1.5,0 1.5,0.5 0.5,1.5 0,1.5"],
    }
    assert [line[:16] for line in draw_scene(WALLED, undecided(WALLED), scene, False).splitlines()[1:5]] == [
        "        |",
        "r1  4!  5<  5   ",
        "      /",
        "r2- 5<  4   5   ",
    ]


def test_what_is_hatched_behind_a_wall_is_what_the_rules_cut_off(moments):
    walls = [(grid, step) for grid, _, step in moments if step.technique == "wall"]
    assert len(walls) > 10
    for grid, step in walls:
        regions, cut_off = plain.regions(grid.to_lists(), [*step.because, step.white[0]]), scene_of(step, grid).cut_off
        kept = set().union(*regions).difference(cut_off)
        assert kept in regions and len(kept) == max(map(len, regions)) and cut_off


def test_no_sign_lies_over_a_figure(moments):
    for grid, marks, step in moments:
        picture = draw_step(grid, marks, step, labels=False)
        figures = {(int(f.x), int(f.y)): f for f in picture.figures if f.size > NOTE_SIZE}
        for x, y, reach in (spot for shape in picture.shapes for spot in ink_of(shape)):
            if figure := figures.get((int(x), int(y))):
                across = abs(x - figure.x) - len(figure.text) * figure.size * 0.55 / 2
                down = abs(y - int(y) - 0.5) - figure.size * FIGURE_HEIGHT / 2
                assert hypot(max(across, 0), max(down, 0)) >= reach - 0.005, (grid, step)


def ink_of(shape):
    """Discs that make up a shape."""
    if isinstance(shape, Circle) and shape.fill:
        return [(shape.x, shape.y, shape.radius)]
    if isinstance(shape, Circle):
        return [
            (shape.x + shape.radius * cos(a / 4), shape.y + shape.radius * sin(a / 4), shape.width / 2)
            for a in range(26)
        ]
    spans = [(start, end, share / 4) for start, end in pairwise(shape.points) for share in range(5)]
    return [(a + (c - a) * share, b + (d - b) * share, shape.width / 2) for (a, b), (c, d), share in spans]


def test_a_wall_runs_corner_to_corner_through_shaded_cells_and_closes(moments):
    walls = 0
    for grid, marks, step in moments:
        scene = scene_of(step, grid)
        supposed = {cell for part in parts_of(step) for cell in (*part.shaded, *part.white)}
        for wall in scene.walls:
            assert all(marks[r][c] == "#" or (r, c) in supposed for r, c in wall.cells)
            assert all(abs(a - c) == abs(b - d) == 1 for (a, b), (c, d) in pairwise(wall.cells))
            first, *_, last = wall.line(grid)
            on_border = all(x in (0, grid.columns) or y in (0, grid.rows) for x, y in (first, last))
            assert first == last if wall.loop else on_border and first != last
            walls += 1
    assert walls > 20


def test_a_cropped_picture_keeps_every_sign_and_all_is_grey(moments):
    for grid, marks, step in moments:
        whole, cropped = (draw_step(grid, marks, step, crop=crop, labels=False) for crop in (False, True))
        tags = len(scene_of(step, grid).supposed)
        assert len(whole.figures) == sum(grid[cell] is not None for cell in grid.cells()) + tags
        assert sum(figure.size == 0.32 for figure in cropped.figures) == tags
        assert all(-0.1 < figure.x < cropped.columns and 0 < figure.y < cropped.rows for figure in cropped.figures)
        assert all(len(set(box.colour)) == 1 and box.colour[0] <= 0.9 * 255 for box in whole.boxes)


def rendered(svg, width):
    Path("art.html").write_text(f'<body style="margin:0"><style>svg{{width:{width}px;height:auto}}</style>{svg}')
    flags = ["--headless", "--disable-background-networking", "--user-data-dir=profile", "--screenshot=art.png"]
    flags += [f"--window-size={width + 100},{width + 300}", *["--no-sandbox"] * (os.geteuid() == 0)]
    subprocess.run([program("chromium", "chromium-browser"), *flags, "art.html"], check=True, capture_output=True)
    return Image.open("art.png").convert("L")


@pytest.mark.browser
def test_an_svg_in_outlines_looks_like_the_png():
    first, step = explain(WALLED).steps[:2]
    marks = with_marks(undecided(WALLED), first.shaded, first.white)
    svg, png = to_svg(WALLED, marks, step=step, outlines=True), Image.open(io.BytesIO(to_png(WALLED, marks, step=step)))
    assert "<text" not in svg and "font" not in svg and png.mode == "L"
    seen = rendered(svg, png.width).crop((0, 0, *png.size))
    assert ImageStat.Stat(ImageChops.difference(seen.reduce(20), png.reduce(20))).extrema[0][1] < 30


@pytest.mark.parametrize(("width", "millimetres"), [("60mm", 60), ("1in", 25.4), ("30cm", 300)])
def test_bare_art_is_pure_black_and_as_wide_as_asked(width, millimetres):
    svg = to_svg(SMALL, SMALL_SOLUTION, bare=True, width=width)
    root = ElementTree.fromstring(svg)
    assert root.get("width") == f"{millimetres}mm" and set(re.findall("#[0-9a-f]{6}", svg)) == {"#000000", "#ffffff"}
    points = millimetres / 25.4 * 72 / float(root.get("viewBox").split()[2])
    assert min(map(float, re.findall('stroke-width="(.*?)"', svg))) * points >= 0.749
    image = Image.open(io.BytesIO(to_png(SMALL, SMALL_SOLUTION, bare=True, width=width)))
    assert image.mode == "1" and image.info["dpi"][0] >= 300
    assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(millimetres, rel=1e-4)
    assert not any(image.getpixel((x, y)) for x in (0, image.width - 1) for y in (0, image.height - 1))


def test_the_flags_for_artwork_reach_the_files(experts):
    write(experts, "pack.json")
    assert hitori("export", "pack.json", "--out", "a.svg", "--bare", "--width", "6cm", "--outlines").status == 0
    assert Path("a-001.svg").read_text() == to_svg(experts[0].grid, bare=True, width="60mm", outlines=True)
    assert "hard to read" in hitori("export", "pack.json", "--out", "b.png", "--bare", "--width", "3cm").err
    with pytest.raises(InputError, match="unit"):
        to_png(SMALL, width="60")
    with pytest.raises(InputError, match="Step of this grid"):
        to_svg(SMALL, step=explain(WALLED).steps[1])


@pytest.mark.parametrize(("large", "least"), [(False, 7), (True, 16)])
def test_a_walkthrough_tells_every_step_in_black_ink_that_a_printer_accepts(experts, large, least):
    from pypdf import PdfReader

    options = PrintOptions(book=True, paper="8.5x11" if large else "6x9", walkthrough=True, large_print=large)
    write(experts, "book.pdf", options)
    pages = PdfReader("book.pdf").pages
    drawn = b"".join(page.get_contents().get_data() for page in pages).decode("latin-1")
    assert not re.search(r"\d (rg|RG)\b|/(ca|CA) ", drawn)
    assert min(map(float, re.findall(r"([\d.]+) Tf", drawn))) >= least
    assert min(width for width in map(float, re.findall(r"([\d.]+) w\b", drawn)) if width != 0.57) >= 0.75
    text = "".join("".join(page.extract_text() for page in pages).split())
    for step in explain(experts[0].grid).steps:
        assert "".join(describe(step, experts[0].grid).split())[:16] in text
