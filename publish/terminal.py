"""Grids and steps on a terminal. Brackets and signs say all that colour says, so it reads as well in a pipe."""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import pairwise

from ..model.language.explanations import Teller
from ..model.language.words import Words
from ..solver import Cell, Grid, Step, Technique
from ..solver.logic.scene import SIGNS, Scene
from ..solver.marks import SHADED, UNDECIDED, WHITE, Marks, with_marks
from .pictures.picture import largest_number

_WIDTH = 100
_SIGNS = {"new": "*", "rests": "<", "supposed": "? 1", "wall": "/ \\", "broken": "!"}

Links = dict[tuple[float, float], str]  # the signs of walls, by their places down and across

# The 256-colour codes of the text and of its background.
_COLOURS = {SHADED: (250, 238), WHITE: (16, 231), UNDECIDED: (16, 153)}
_NEW_COLOURS = {SHADED: (16, 208), WHITE: (16, 223), UNDECIDED: (16, 223)}


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def draw_position(grid: Grid, marks: Marks, starred: Collection[Cell], colour: bool, white: str = "()") -> str:
    return _draw(grid, marks, dict.fromkeys(starred, "*"), colour, {}, white)


draw_solution = partial(draw_position, white="  ")  # whites need no brackets where no cell is undecided


def draw_scene(grid: Grid, marks: Marks, scene: Scene, colour: bool) -> str:
    """A scene over the position before it. A sign follows each cell, and walls run between the rows."""
    shaded = [*scene.shaded, *scene.then_shaded, *(s.cell for s in scene.supposed if s.shaded)]
    white = [*scene.white, *scene.then_white, *(s.cell for s in scene.supposed if not s.shaded)]
    signs: defaultdict[Cell, str] = defaultdict(str)
    for cell, _, number in scene.supposed:
        signs[cell] = str(number or "?")
    rests = {cell for group in scene.rests for cell in group}
    new = {*scene.shaded, *scene.white, *scene.then_shaded}
    for sign, cells in (("new", new), ("rests", rests), ("broken", scene.hatched(marks))):
        for cell in cells:
            signs[cell] += _SIGNS[sign]
    return _draw(grid, with_marks(marks, shaded, white), signs, colour, _links(grid, scene), "()")


def legend(scenes: Iterable[Scene], words: Words) -> list[str]:
    """Lines for the brackets, and for each sign that these scenes use."""
    used = {sign for scene in scenes for sign in scene.signs()}
    brackets = f"[1] {words('shaded')}   (1) {words('white')}   1 {words('undecided')}"
    return [brackets, *(f"{_SIGNS[sign]:>3} {words('key_' + sign)}" for sign in SIGNS if sign in used)]


def step_lines(teller: Teller, step: Step, label: str = "") -> list[str]:
    """A step in words. The routine after an idea starts a line of its own."""
    told, indent = teller.told(step), " " * len(label)
    if not told.routine or step.technique is Technique.TWIN:
        return [paragraph(label + told.text, indent)]
    return [paragraph(f"{label}{told.name}. {told.reason}", indent), paragraph(indent + told.routine, indent)]


def _links(grid: Grid, scene: Scene) -> Links:
    """A sign for each corner that a wall passes, and each place where it meets the border."""
    links = {}
    for wall in scene.walls:
        for (x, y), (to_x, to_y) in pairwise(wall.line(grid)):
            if x == to_x:
                links[0 if min(y, to_y) == 0 else grid.rows, x] = "|"
            elif y == to_y:
                links[y, 0 if min(x, to_x) == 0 else grid.columns] = "-"
            else:
                slant = "\\" if (to_x - x) * (to_y - y) > 0 else "/"
                links[round((y + to_y) / 2), (x + to_x) / 2] = slant
    return links


def _draw(grid: Grid, marks: Marks, signs: Mapping[Cell, str], colour: bool, links: Links, white: str) -> str:
    width, margin = len(str(largest_number(grid.numbers))), len(str(grid.rows)) + 2
    room = max(map(len, signs.values()), default=1)
    pitch = max(width + 2 + room, len(str(grid.columns)) + 2)
    lines = [" " * margin + "".join(f"c{column + 1}".rjust(width + 1).ljust(pitch) for column in range(grid.columns))]

    def between(row: int) -> list[str]:
        line = [" "] * (margin + pitch * grid.columns)
        for (above, x), sign in links.items():
            if above == row:
                line[margin + width + int((x - 0.5) * pitch)] = sign
        return ["".join(line)] if links and (0 < row < grid.rows or set(line) != {" "}) else []

    for row, numbers in enumerate(grid.numbers):
        line = f"r{row + 1}".ljust(margin - 1) + links.get((row + 0.5, 0), " ")
        for column, number in enumerate(numbers):
            mark, sign = marks[row][column], signs.get((row, column), "")
            left, right = {SHADED: "[]", WHITE: white, UNDECIDED: (" ", "")}[mark]
            text = f"{left}{'.' if number is None else number:>{width}}{right}{sign}".ljust(pitch)
            ink, paper = (_COLOURS if sign in ("", "<") else _NEW_COLOURS)[mark]
            line += f"\x1b[38;5;{ink};48;5;{paper}m{text}\x1b[0m" if colour else text
        lines += [*between(row), line + links.get((row + 0.5, grid.columns), "")]
    return "\n".join(line.rstrip() for line in (*lines, *between(grid.rows)))
