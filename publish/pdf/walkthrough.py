"""Illustrated solutions: a diagram for each idea, and one for each long run of routine steps."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from ...model.language.explanations import Teller
from ...model.paper import SMALLEST_TEXT
from ...solver import Grid, Step, Technique
from ...solver.logic.scene import Scene, scene_of
from ...solver.marks import Marks, undecided, with_marks
from ..chapters import Numbered, rating_label, steps_of
from ..pictures.picture import Picture
from ..pictures.step_picture import NOTE_SIZE, draw_step, figure_size, key_pictures
from .flow import LEADING, Flow, Span
from .pages import Diagram, Page, Text
from .sheet import FRAME_ROOM, Sheet

_ROUTINE = (Technique.TWIN, Technique.NEIGHBOUR)
_MOST_AFTER_AN_IDEA, _MOST_IN_A_RUN = 2, 6  # routine steps to a diagram
_SHOWN_WHOLE = 7  # the longest side of a grid that is never cut down without need
_GAP = 14.0
_CELL, TEACHING_CELL = 17.0, 22.0  # the least, in a walkthrough and in the guide
_NARROWEST_TEXT = 15  # beside a diagram, in ems
_LARGEST_TAG = 0.42  # in cells; a larger one would hide the figure


def walkthrough_pages(sheet: Sheet, items: Sequence[Numbered]) -> list[Page]:
    words = sheet.words
    flow = Flow(sheet, words("walkthroughs"))
    flow.title(words("walkthroughs"))
    flow.write(words("legend"))
    write_key(flow, key_pictures())
    for number, puzzle, *_ in items:
        name = words("puzzle", number=number)
        heading = f"{name} · {rating_label(puzzle, words)}"
        for write in solve_pieces(sheet, puzzle.grid, steps_of(puzzle), heading, bookmark=name):
            write(flow)
    return flow.pages


def write_key(flow: Flow, keys: Container[str]) -> None:
    """The signs with these keys, each beside its meaning."""
    sheet, size = flow.sheet, flow.sheet.small_size
    cell = least_text(sheet) / (_LARGEST_TAG if sheet.options.large_print else NOTE_SIZE)
    signs = [sign for sign in key_pictures(least_text(sheet) / cell).items() if sign[0] in keys]
    across = 2 if sheet.width >= 2 * (cell + size * 12) else 1
    width = sheet.width / across
    for start in range(0, len(signs), across):
        row = signs[start : start + across]
        texts = [sheet.face.wrap(sheet.words(key), size, width - cell - size * 2) for key, _ in row]
        height = max(cell, *(len(lines) * size * 1.2 for lines in texts)) + size * 0.7
        flow.need(height)
        for place, ((_, picture), lines) in enumerate(zip(row, texts, strict=True)):
            x = place * width + cell * 0.15
            flow.add(Diagram(x, flow.y, cell, Grid([[5]]), picture=picture))
            top = flow.y + max(cell - len(lines) * size * 1.2, 0) / 2 + size * 0.95
            flow.add(*(Text(x + cell + size * 0.7, top + i * size * 1.2, line, size) for i, line in enumerate(lines)))
        flow.y += height
    flow.y += size * 0.5


def solve_pieces(
    sheet: Sheet, grid: Grid, steps: Sequence[Step], heading: str, bookmark: str = "", cell: float = _CELL
) -> Iterator[Callable[[Flow], None]]:
    """What writes each diagram of a whole solve. The heading stays with the first."""
    marks, teller, count = undecided(grid), Teller(grid, sheet.words), 0
    for run in _runs(steps):
        paragraphs = [part for n, step in enumerate(run, count + 1) for part in _paragraphs(teller, n, step)]
        crop = count > 0 and run[-1] is not steps[-1]
        panel = _Panel(sheet, grid, marks, _scene(grid, run), paragraphs, crop=crop, cell=cell)
        yield panel.draw if count else partial(_write_headed, heading, bookmark, panel)
        marks = with_marks(marks, (c for step in run for c in step.shaded), (c for step in run for c in step.white))
        count += len(run)


def _write_headed(heading: str, bookmark: str, panel: "_Panel", flow: Flow) -> None:
    flow.y += flow.sheet.text_size if flow.y else 0
    flow.need(panel.least_height() + flow.sheet.text_size * 3)
    flow.pages[-1].bookmarks += [(bookmark, 1)] if bookmark else []
    flow.write(heading, flow.sheet.text_size * 1.25, bold=True)
    panel.draw(flow)


def write_step(flow: Flow, grid: Grid, marks: Marks, step: Step, lead: str = "") -> None:
    """One step on its own, over the position before it."""
    told = Teller(grid, flow.sheet.words).told(step)
    text = _Paragraph(_unbroken(f"{told.reason} {told.routine}"), f"{lead or told.name}. ")
    _Panel(flow.sheet, grid, marks, scene_of(step, grid), [text], crop=False, cell=TEACHING_CELL).draw(flow)


class _Paragraph(NamedTuple):
    text: str
    lead: str = ""  # in bold, before the text


def _paragraphs(teller: Teller, number: int, step: Step) -> list[_Paragraph]:
    """An idea has its name in bold, and the twins that follow from it apart."""
    told = teller.told(step)
    if step.technique in _ROUTINE:
        return [_Paragraph(f"{number}. {told.text}")]
    reason = _unbroken(told.reason)
    if any(later.shaded for later in step.then):
        return [_Paragraph(reason, f"{number}. {told.name}. "), _Paragraph(told.routine)]
    return [_Paragraph(f"{reason} {told.routine}", f"{number}. {told.name}. ")]


def _unbroken(reason: str) -> str:
    """A stage stays with its number."""
    return re.sub(r"(\(\d+\)) ", "\\1\xa0", reason)


def _runs(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """The steps of each diagram. A little routine goes with the idea before it."""
    ideas = [index for index, step in enumerate(steps) if step.technique not in _ROUTINE or not index]
    for start, end in zip(ideas, [*ideas[1:], len(steps)], strict=False):
        routine = end - start - 1
        if routine <= _MOST_AFTER_AN_IDEA and not (routine and end == len(steps)):
            yield list(steps[start:end])
            continue
        yield [steps[start]]
        size = -(-routine // -(-routine // _MOST_IN_A_RUN))
        yield from (list(steps[first : min(first + size, end)]) for first in range(start + 1, end, size))


def _scene(grid: Grid, run: list[Step]) -> Scene:
    scene = scene_of(run[0], grid)
    if run[0].assume or scene.cut_off:
        return scene
    shaded = tuple(cell for step in run[1:] for cell in step.shaded)
    white = scene.then_white + tuple(cell for step in run[1:] for cell in step.white)
    if run[0].technique in _ROUTINE:
        return Scene(shaded=scene.shaded + shaded, white=scene.white, then_white=white)
    return replace(scene, then_shaded=scene.then_shaded + shaded, then_white=white)


def least_text(sheet: Sheet) -> float:
    return 16 if sheet.options.large_print else SMALLEST_TEXT


_drawn = lru_cache(256)(draw_step)  # the guide sets each picture several times


class _Panel:
    """A diagram, and the text beside it or, if that is narrow, below it. A large grid is cut down to the idea."""

    def __init__(
        self,
        sheet: Sheet,
        grid: Grid,
        marks: Marks,
        scene: Scene,
        text: list[_Paragraph],
        *,
        crop: bool,
        cell: float,
    ) -> None:
        self._sheet, self._grid, self._text, self._least_cell = sheet, grid, text, cell
        self._fit(marks, scene, crop=False)
        is_idea = bool(scene.rests or scene.cut_off or scene.supposed)
        if crop and (not self._beside or (is_idea and max(grid.rows, grid.columns) > _SHOWN_WHOLE)):
            self._fit(marks, scene, crop=True)

    def _fit(self, marks: Marks, scene: Scene, *, crop: bool) -> None:
        sheet, grid, least = self._sheet, self._grid, least_text(self._sheet)
        tag = _LARGEST_TAG if sheet.options.large_print else NOTE_SIZE
        wanted = max(least / tag if scene.supposed or scene.cut_off else 0, least / figure_size(grid), self._least_cell)
        shape = _drawn(grid, marks, scene, crop=crop, note_size=least / wanted)
        margin = shape.margin * wanted + FRAME_ROOM
        self._cell = min(wanted, (sheet.width - margin) / shape.columns, (sheet.height - margin) / shape.rows)
        if self._cell < wanted:
            shape = _drawn(grid, marks, scene, crop=crop, note_size=least / self._cell)
        self._picture: Picture = shape
        self._edge = shape.margin * self._cell
        self._height = self._edge + self._cell * shape.rows + FRAME_ROOM
        indent = self._edge + self._cell * shape.columns + _GAP
        self._beside = sheet.width - indent >= sheet.small_size * _NARROWEST_TEXT
        self._indent = max(indent, min(sheet.width * 0.45, sheet.width - sheet.small_size * 20)) * self._beside

    def least_height(self) -> float:
        sheet = self._sheet
        size, room = sheet.small_size, sheet.width - self._indent
        lines = sum(len(sheet.face.wrap(lead + text, size, room)) + 0.5 for text, lead in self._text)
        text = lines * size * LEADING
        return max(self._height, self._edge + text) if self._beside else self._height + min(text, size * 8)

    def draw(self, flow: Flow) -> None:
        size = self._sheet.small_size
        flow.need(self.least_height())
        top, page = flow.y, len(flow.pages)
        flow.add(Diagram(self._edge, top + self._edge, self._cell, self._grid, picture=self._picture))
        flow.y += self._edge - size * 0.3 if self._beside else self._height + size * 0.6
        for text, lead in self._text:
            if lead:
                flow.styled([Span(lead, bold=True), Span(text)], size, indent=self._indent)
            else:
                flow.write(text, size, indent=self._indent)
        flow.y = max(flow.y, top + self._height if len(flow.pages) == page else 0) + size * 1.1
