"""A scene as a Picture, in black and greys: every sign is told by its shape."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, dist, hypot, pi, sin

from ...solver.grid import Cell, Grid
from ...solver.logic.scene import Scene, Supposed, Wall, scene_of
from ...solver.logic.steps import Step
from ...solver.marks import SHADED, UNDECIDED, WHITE, undecided, with_marks
from .picture import FIGURE_HEIGHT, INK, PAPER, Box, Circle, Colour, Picture, Point, Stroke, centred, figure_size

NOTE_SIZE = 0.32  # of the small figures, in cells: 7 pt in a cell of 22

_OLD_SHADE: Colour = (190, 190, 190)
_NEW_SHADE: Colour = (108, 108, 108)  # a white figure reads on it, and so does a black wall
_OLD_RING: Colour = (150, 150, 150)
_SHRINK = 0.86  # figures make room for rings and tags
_DIGIT, _AIR = 0.58, 0.04  # the width of a digit, for a font size of 1, and the least gap round a figure
_WHITE_RING = 0.32  # its radius
_INSET, _BEND, _PEN = 0.075, 0.24, 0.075  # a set's ring: its gap from the grid's lines, its corners, its line
_DOT, _DOT_PITCH = 0.07, 0.177  # of a wall
_HATCHES, _HATCH_WIDTH = [(line + 0.5) / 3 for line in range(6)], 0.025
_TAG = 0.14  # how far from a corner a tag's middle is, at most


def draw_step(
    grid: Grid,
    marks: Sequence[str] | None,
    item: Step | Scene,
    *,
    crop: bool = False,
    labels: bool = True,
    note_size: float = NOTE_SIZE,
) -> Picture:
    """A step, over the position before it. `crop` keeps the part that matters; `labels` numbers rows and columns."""
    scene = item if isinstance(item, Scene) else scene_of(item, grid)
    rows, columns = range(grid.rows), range(grid.columns)
    if crop and scene.cells():
        down, across = zip(*scene.cells(), *scene.then_shaded, strict=True)
        rows, columns = rows[max(min(down) - 1, 0) : max(down) + 2], columns[max(min(across) - 1, 0) : max(across) + 2]
    painter = _Painter(grid, rows, columns, note_size)
    painter.paint(tuple(marks) if marks else undecided(grid), scene)
    if labels:
        painter.label()
    return painter.picture


def step_figure_size(grid: Grid) -> float:
    return figure_size(grid) * _SHRINK


def key_pictures(note_size: float = NOTE_SIZE) -> dict[str, Picture]:
    """One cell for each sign, by the key of the words that explain it."""
    grid, cell = Grid([[5]]), ((0, 0),)
    signs = {
        "earlier_shaded": (SHADED, Scene()),
        "earlier_white": (WHITE, Scene()),
        "new": (UNDECIDED, Scene(white=cell)),
        "rests": (UNDECIDED, Scene(rests=(cell,))),
        "supposed": (UNDECIDED, Scene(supposed=(Supposed(cell[0], True, 0),))),
        "wall": (SHADED, Scene()),
        "broken": (UNDECIDED, Scene(broken=cell)),
    }
    found = {}
    for name, (mark, scene) in signs.items():
        picture = found[f"key_{name}"] = draw_step(grid, [mark], scene, labels=False, note_size=note_size)
        picture.border = (False,) * 4
        if name == "wall":
            picture.figures.clear()
            picture.shapes += _dots((0.1, 0.9), (0.9, 0.1))
    return found


class _Painter:
    def __init__(self, grid: Grid, rows: range, columns: range, note_size: float) -> None:
        self._grid, self._rows, self._columns, self._note = grid, rows, columns, note_size
        border = (rows.start == 0, rows.stop == grid.rows, columns.start == 0, columns.stop == grid.columns)
        self.picture = Picture(len(rows), len(columns), border=border)
        self._add = self.picture.shapes.append
        self._size = max(step_figure_size(grid), note_size)

    def paint(self, marks: tuple[str, ...], scene: Scene) -> None:
        new = dict.fromkeys((*scene.shaded, *scene.then_shaded), SHADED) | dict.fromkeys(scene.white, WHITE)
        new |= {cell: SHADED if shaded else WHITE for cell, shaded, _ in scene.supposed}
        shown = list(product(self._rows, self._columns))
        hatched = set(scene.hatched(marks)).intersection(shown)
        for cell in sorted(hatched):
            self._hatch(cell, PAPER if new.get(cell) == SHADED else INK)
        marks = with_marks(marks, (), scene.then_white)
        states = dict.fromkeys(hatched.difference(scene.broken), UNDECIDED) | new  # a pale ring would blur the hatching
        in_sets = {cell for cells in scene.rests for cell in cells}
        states |= {cell: UNDECIDED for cell, shaded, _ in scene.supposed if cell in in_sets and not shaded}  # one ring
        for cell in shown:
            self._cell(cell, states.get(cell, marks[cell[0]][cell[1]]), cell in new)
        for cells in scene.rests:
            self._ring(cells)
        for start, end in {tuple(sorted(ends)): None for wall in scene.walls for ends in pairwise(self._line(wall))}:
            self.picture.shapes += [dot for dot in _dots(start, end) if self._is_clear(dot)]
        for cell, _, number in scene.supposed:
            self._tag(cell, number)

    def label(self) -> None:
        picture, size = self.picture, self._note
        picture.margin = size * (1.4 if self._rows.stop < 10 else 1.15 * len(str(self._rows.stop)) - 0.4)
        picture.figures += [centred(x + 0.5, -size * 0.8, c + 1, size) for x, c in enumerate(self._columns)]
        left = -picture.margin / 2 - 0.04
        picture.figures += [centred(left, y + 0.5, r + 1, size) for y, r in enumerate(self._rows)]

    def _at(self, cell: Cell, across: float = 0.5, down: float = 0.5) -> Point:
        return cell[1] - self._columns.start + across, cell[0] - self._rows.start + down

    def _room(self, cell: Cell) -> Point:
        """How far a cell's figure reaches from its middle, across and down, with a little air."""
        if self._grid[cell] is None:
            return 0, 0
        return len(str(self._grid[cell])) * _DIGIT * self._size / 2 + _AIR, FIGURE_HEIGHT * self._size / 2 + _AIR

    def _cell(self, cell: Cell, mark: str, is_new: bool) -> None:
        if mark == SHADED:
            self.picture.boxes.append(Box(*self._at(cell, 0, 0), _NEW_SHADE if is_new else _OLD_SHADE))
        elif mark != UNDECIDED:
            width, colour = (0.08, INK) if is_new else (0.03, _OLD_RING)
            radius = max(_WHITE_RING, hypot(*self._room(cell)) - _AIR + width / 2)
            self._add(Circle(*self._at(cell), radius, width, colour))
        if self._grid[cell] is not None:
            ink = PAPER if is_new and mark == SHADED else INK
            self.picture.figures.append(centred(*self._at(cell), self._grid[cell], self._size, ink))

    def _ring(self, cells: Sequence[Cell]) -> None:
        """Twins side by side share a ring. Those apart are tied by a line, which stops for each figure."""
        runs = [[cells[0]]]
        for last, cell in pairwise(cells):
            if dist(last, cell) > 1:
                self._tie(last, cell)
                runs.append([])
            runs[-1].append(cell)
        for run in runs:
            self._add(Stroke(_rounded(self._at(run[0], _INSET, _INSET), self._at(run[-1], *[1 - _INSET] * 2)), _PEN))

    def _tie(self, one: Cell, other: Cell) -> None:
        axis = int(one[0] != other[0])  # 0 across, 1 down
        cells = [(r, c) for r in range(one[0], other[0] + 1) for c in range(one[1], other[1] + 1)]
        for ends in pairwise(cells):
            gaps = [0.5 - _INSET if end in (one, other) else self._room(end)[axis] + _PEN for end in ends]
            shifts = ((gap * (1 - axis), gap * axis) for gap in (gaps[0], -gaps[1]))
            self._add(Stroke([self._at(end, 0.5 + x, 0.5 + y) for end, (x, y) in zip(ends, shifts, strict=True)], _PEN))

    def _line(self, wall: Wall) -> list[Point]:
        return [(x - self._columns.start, y - self._rows.start) for x, y in wall.line(self._grid)]

    def _is_clear(self, dot: Circle) -> bool:
        """Of the figure of the cell that it lies in."""
        cell = self._rows[min(int(dot.y), len(self._rows) - 1)], self._columns[min(int(dot.x), len(self._columns) - 1)]
        (x, y), (across, down) = self._at(cell), self._room(cell)
        return not across or hypot(max(abs(dot.x - x) - across, 0), max(abs(dot.y - y) - down, 0)) > dot.radius - _AIR

    def _hatch(self, cell: Cell, ink: Colour) -> None:
        """Thin slanting lines, which stop short of the figure. Along each, across and down add up to one sum."""
        across, down = (reach and reach + _AIR for reach in self._room(cell))
        for total in _HATCHES:
            start, end = max(total - 1, 0), min(total, 1)
            enters, leaves = max(0.5 - across, total - 0.5 - down), min(0.5 + across, total - 0.5 + down)
            for span in ((start, enters), (leaves, end)) if enters < leaves else ((start, end),):
                self._add(Stroke([self._at(cell, x, total - x) for x in span], _HATCH_WIDTH, ink))

    def _tag(self, cell: Cell, number: int) -> None:
        radius = self._note * (0.6 if 0 < number < 10 else 0.7)
        across, down = self._room(cell)
        x, y = self._at(cell, min(0.5 - across - radius * 0.71, _TAG), min(0.5 - down - radius * 0.71, _TAG))
        self._add(Circle(x, y, radius, 0.035, *((INK, PAPER) if number else (PAPER, INK))))
        self.picture.figures.append(centred(x, y, number or "?", self._note, INK if number else PAPER))


def _rounded(first: Point, last: Point) -> list[Point]:
    """The outline of the rectangle with these corners, rounded."""
    (left, top), (right, bottom) = (first[0] + _BEND, first[1] + _BEND), (last[0] - _BEND, last[1] - _BEND)
    points = []
    for quarter, (x, y) in enumerate(((right, bottom), (left, bottom), (left, top), (right, top))):
        angles = ((quarter + part / 4) * pi / 2 for part in range(5))
        points += [(x + _BEND * cos(angle), y + _BEND * sin(angle)) for angle in angles]
    return [*points, points[0]]


def _dots(start: Point, end: Point) -> list[Circle]:
    gaps = max(round(dist(start, end) / _DOT_PITCH), 1)
    shares = (index / gaps for index in range(gaps + 1))
    places = ((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share) for share in shares)
    return [Circle(x, y, _DOT, 0, fill=INK) for x, y in places]
