"""Illustrated solutions: a diagram for each key step, and one for each run of routine steps."""

from collections.abc import Iterator, Sequence

from ....solver import Cell, Grid, Step, Technique
from ....solver.marks import Marks, undecided, with_marks
from ....solver.picture import draw, largest_number
from ...language.explanations import Teller
from ..chapters import Numbered, rating_label, steps_of
from .flow import LEADING, Flow
from .pages import Diagram, Page, Text
from .sheet import FRAME_ROOM, Sheet

_ROUTINE = (Technique.TWIN, Technique.NEIGHBOUR)
_MOST_STEPS = 5  # to a diagram
_GAP = 16.0


def walkthrough_pages(sheet: Sheet, items: Sequence[Numbered]) -> list[Page]:
    words = sheet.words
    flow = Flow(sheet, words("walkthroughs"))
    flow.title(words("walkthroughs"))
    flow.write(words("legend"))
    for number, puzzle in items:
        panel = _Panel(flow, puzzle.grid)
        flow.y += sheet.text_size
        flow.need(panel.height + sheet.text_size * 3)
        name = words("puzzle", number=number)
        flow.pages[-1].bookmarks.append((name, 1))
        flow.write(f"{name} · {rating_label(puzzle, words)}", sheet.text_size * 1.25, bold=True)
        marks, teller, count = undecided(puzzle.grid), Teller(puzzle.grid, words), 0
        for steps in _panels(steps_of(puzzle)):
            shaded, white = [c for step in steps for c in step.shaded], [c for step in steps for c in step.white]
            marks = with_marks(marks, shaded, white)
            panel.draw(marks, {*shaded, *white}, [f"{n}. {teller.step(s)}" for n, s in enumerate(steps, count + 1)])
            count += len(steps)
    return flow.pages


def _panels(steps: Sequence[Step]) -> Iterator[list[Step]]:
    panel: list[Step] = []
    for step in steps:
        if panel and (
            step.technique not in _ROUTINE or panel[0].technique not in _ROUTINE or len(panel) == _MOST_STEPS
        ):
            yield panel
            panel = []
        panel.append(step)
    if panel:
        yield panel


class _Panel:
    """A diagram with its rows and columns numbered, and the text beside it or, if that is narrow, below it."""

    def __init__(self, flow: Flow, grid: Grid) -> None:
        self._flow, self._grid = flow, grid
        sheet = flow.sheet
        wanted = sheet.least_cell(largest_number(grid.numbers), answer=True) * (1 if sheet.options.large_print else 1.2)
        self._label = 16 if sheet.options.large_print else 7
        self._edge = self._label * 1.7
        room = (sheet.width - self._edge) / grid.columns, (sheet.height - self._edge - FRAME_ROOM) / grid.rows
        self._cell = min(wanted, *room)
        self._width = self._edge + self._cell * grid.columns
        self.height = self._edge + self._cell * grid.rows + FRAME_ROOM

    def draw(self, marks: Marks, new: set[Cell], paragraphs: list[str]) -> None:
        flow, size = self._flow, self._flow.sheet.small_size
        indent = self._width + _GAP
        beside = flow.sheet.width - indent >= size * 16
        lines = sum(len(flow.sheet.face.wrap(p, size, flow.sheet.width - indent * beside)) + 0.6 for p in paragraphs)
        text_height = lines * size * LEADING
        flow.need(max(self.height, self._edge + text_height) if beside else self.height + min(text_height, size * 6))
        top, page = flow.y, len(flow.pages)
        self._diagram(marks, new)
        flow.y += self._edge - size * 0.3 if beside else self.height + size * 0.6
        for paragraph in paragraphs:
            flow.write(paragraph, size, indent=indent * beside)
        flow.y = max(flow.y, top + self.height if len(flow.pages) == page else 0) + size * 0.8

    def _diagram(self, marks: Marks, new: set[Cell]) -> None:
        flow, cell, label = self._flow, self._cell, self._label
        x, y = self._edge, flow.y + self._edge
        flow.add(Diagram(x, y, cell, self._grid, picture=draw(self._grid.numbers, marks, new)))
        for column in range(self._grid.columns):
            flow.add(Text(x + (column + 0.5) * cell, y - label * 0.5, str(column + 1), label, align="centre"))
        for row in range(self._grid.rows):
            flow.add(Text(x - label * 0.45, y + (row + 0.5) * cell + label * 0.36, str(row + 1), label, align="right"))
