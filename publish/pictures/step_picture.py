"""A scene as a Picture, in black and greys: every sign is told by its shape."""

from collections.abc import Sequence
from functools import lru_cache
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

_remembered = lru_cache(1 << 14)  # a book's thousands of pictures are made of the same few parts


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
    painter = Painter(grid, scene, crop, note_size, labels)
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


class Painter:
    """Its `picture` has its size from the start, which is all that a layout needs."""

    def __init__(self, grid: Grid, scene: Scene, crop: bool, note_size: float, labels: bool = True) -> None:
        rows, columns = range(grid.rows), range(grid.columns)
        if crop and (cells := scene.cells()):
            down, across = zip(*cells, *scene.then_shaded, strict=True)
            rows = rows[max(min(down) - 1, 0) : max(down) + 2]
            columns = columns[max(min(across) - 1, 0) : max(across) + 2]
        margin = note_size * (1.4 if rows.stop < 10 else 1.15 * len(str(rows.stop)) - 0.4) if labels else 0
        self._grid, self._rows, self._columns, self._note = grid, rows, columns, note_size
        border = (rows.start == 0, rows.stop == grid.rows, columns.start == 0, columns.stop == grid.columns)
        self.picture = Picture(len(rows), len(columns), margin=margin, border=border)
        self._add = self.picture.shapes.append

    def paint(self, marks: tuple[str, ...], scene: Scene) -> None:
        self._size = max(step_figure_size(self._grid), self._note)
        new = dict.fromkeys((*scene.shaded, *scene.then_shaded), SHADED) | dict.fromkeys(scene.white, WHITE)
        new |= {cell: SHADED if shaded else WHITE for cell, shaded, _ in scene.supposed}
        shown = list(product(self._rows, self._columns))
        hatched = set(scene.hatched(marks)).intersection(shown)
        for cell in sorted(hatched):
            ink = PAPER if new.get(cell) == SHADED else INK
            self.picture.shapes += _hatching(*self._at(cell, 0, 0), _room(self._grid[cell], self._size), ink)
        marks = with_marks(marks, (), scene.then_white)
        states = dict.fromkeys(hatched.difference(scene.broken), UNDECIDED) | new  # a pale ring would blur the hatching
        in_sets = {cell for cells in scene.rests for cell in cells}
        states |= {cell: UNDECIDED for cell, shaded, _ in scene.supposed if cell in in_sets and not shaded}  # one ring
        picture, top, left = self.picture, self._rows.start, self._columns.start
        for row, column in shown:
            number, mark = self._grid.numbers[row][column], states.get((row, column), marks[row][column])
            part = _cell(column - left, row - top, number, self._size, mark, (row, column) in new)
            picture.boxes += part.boxes
            picture.shapes += part.shapes
            picture.figures += part.figures
        for cells in scene.rests:
            self._ring(cells)
        for start, end in {tuple(sorted(ends)): None for wall in scene.walls for ends in pairwise(self._line(wall))}:
            self.picture.shapes += [dot for dot in _dots(start, end) if self._is_clear(dot)]
        for cell, _, number in scene.supposed:
            self._tag(cell, number)

    def label(self) -> None:
        picture, size = self.picture, self._note
        picture.figures += [centred(x + 0.5, -size * 0.8, c + 1, size) for x, c in enumerate(self._columns)]
        left = -picture.margin / 2 - 0.04
        picture.figures += [centred(left, y + 0.5, r + 1, size) for y, r in enumerate(self._rows)]

    def _at(self, cell: Cell, across: float = 0.5, down: float = 0.5) -> Point:
        return cell[1] - self._columns.start + across, cell[0] - self._rows.start + down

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
            rooms = {end: _room(self._grid[end], self._size)[axis] + _PEN for end in ends}
            gaps = [0.5 - _INSET if end in (one, other) else rooms[end] for end in ends]
            shifts = ((gap * (1 - axis), gap * axis) for gap in (gaps[0], -gaps[1]))
            points = (self._at(end, 0.5 + x, 0.5 + y) for end, (x, y) in zip(ends, shifts, strict=True))
            self._add(Stroke(tuple(points), _PEN))

    def _line(self, wall: Wall) -> list[Point]:
        return [(x - self._columns.start, y - self._rows.start) for x, y in wall.line(self._grid)]

    def _is_clear(self, dot: Circle) -> bool:
        """Of the figure of the cell that it lies in."""
        cell = self._rows[min(int(dot.y), len(self._rows) - 1)], self._columns[min(int(dot.x), len(self._columns) - 1)]
        (x, y), (across, down) = self._at(cell), _room(self._grid[cell], self._size)
        return not across or hypot(max(abs(dot.x - x) - across, 0), max(abs(dot.y - y) - down, 0)) > dot.radius - _AIR

    def _tag(self, cell: Cell, number: int) -> None:
        radius = self._note * (0.6 if 0 < number < 10 else 0.7)
        across, down = _room(self._grid[cell], self._size)
        x, y = self._at(cell, min(0.5 - across - radius * 0.71, _TAG), min(0.5 - down - radius * 0.71, _TAG))
        self._add(Circle(x, y, radius, 0.035, *((INK, PAPER) if number else (PAPER, INK))))
        self.picture.figures.append(centred(x, y, number or "?", self._note, INK if number else PAPER))


@_remembered
def _room(number: int | None, size: float) -> Point:
    """How far a cell's figure reaches from its middle, across and down, with a little air."""
    return (0, 0) if number is None else (len(str(number)) * _DIGIT * size / 2 + _AIR, FIGURE_HEIGHT * size / 2 + _AIR)


@_remembered
def _cell(x: int, y: int, number: int | None, size: float, mark: str, is_new: bool) -> Picture:
    """All that one cell adds to a picture."""
    part = Picture(1, 1)
    if mark == SHADED:
        part.boxes.append(Box(x, y, _NEW_SHADE if is_new else _OLD_SHADE))
    elif mark != UNDECIDED:
        width, colour = (0.08, INK) if is_new else (0.03, _OLD_RING)
        radius = max(_WHITE_RING, hypot(*_room(number, size)) - _AIR + width / 2)
        part.shapes.append(Circle(x + 0.5, y + 0.5, radius, width, colour))
    if number is not None:
        part.figures.append(centred(x + 0.5, y + 0.5, number, size, PAPER if is_new and mark == SHADED else INK))
    return part


@_remembered
def _hatching(left: float, top: float, room: Point, ink: Colour) -> list[Stroke]:
    """Thin slanting lines, which stop short of the figure. Along each, across and down add up to one sum."""
    lines, (across, down) = [], (reach and reach + _AIR for reach in room)
    for total in _HATCHES:
        start, end = max(total - 1, 0), min(total, 1)
        enters, leaves = max(0.5 - across, total - 0.5 - down), min(0.5 + across, total - 0.5 + down)
        for span in ((start, enters), (leaves, end)) if enters < leaves else ((start, end),):
            lines.append(Stroke(tuple((left + x, top + (total - x)) for x in span), _HATCH_WIDTH, ink))
    return lines


@_remembered
def _rounded(first: Point, last: Point) -> tuple[Point, ...]:
    """The outline of the rectangle with these corners, rounded."""
    (left, top), (right, bottom) = (first[0] + _BEND, first[1] + _BEND), (last[0] - _BEND, last[1] - _BEND)
    points = []
    for quarter, (x, y) in enumerate(((right, bottom), (left, bottom), (left, top), (right, top))):
        angles = ((quarter + part / 4) * pi / 2 for part in range(5))
        points += [(x + _BEND * cos(angle), y + _BEND * sin(angle)) for angle in angles]
    return (*points, points[0])


@_remembered
def _dots(start: Point, end: Point) -> list[Circle]:
    gaps = max(round(dist(start, end) / _DOT_PITCH), 1)
    shares = (index / gaps for index in range(gaps + 1))
    places = ((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share) for share in shares)
    return [Circle(x, y, _DOT, 0, fill=INK) for x, y in places]
