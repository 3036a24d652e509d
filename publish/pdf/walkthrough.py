"""Illustrated solutions: a diagram for each idea, and one for each long run of routine steps."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...model.language.explanations import Teller
from ...solver import Grid, Step, Technique
from ...solver.logic.scene import Scene, scene_of
from ...solver.marks import Marks, undecided, with_marks
from ..chapters import Numbered, rating_label, steps_of
from ..pictures.step_picture import NOTE_SIZE, Painter, draw_step, key_pictures, step_figure_size
from .flow import Flow, Span
from .pages import Diagram, Page, Text
from .sheet import FRAME_ROOM, LEADING, Sheet

_ROUTINE = (Technique.TWIN, Technique.NEIGHBOUR)
_MOST_AFTER_AN_IDEA, _MOST_IN_A_RUN = 2, 6  # routine steps to a diagram
_SHOWN_WHOLE = 7  # the longest side of a grid that is never cut down without need
_GAP = 14.0
_CELL = 17.0  # the least
_NARROWEST_TEXT = 15  # beside a diagram, in ems
_LARGEST_TAG = 0.42  # in cells; a larger one would hide the figure

Walkthroughs = Callable[[Sheet, Sequence[Numbered]], list[Page]]
Paragraph = tuple[str, str]  # its lead, in bold, and the rest


def walkthrough_pages(sheet: Sheet, items: Sequence[Numbered]) -> list[Page]:
    flow = walkthrough_opening(sheet)
    for item in items:
        if not sheet.is_outgrown(len(flow.pages)):
            write_walkthrough(flow, item)
    return flow.pages


def walkthrough_opening(sheet: Sheet) -> Flow:
    flow = Flow(sheet, sheet.words("walkthroughs")).titled()
    flow.write(sheet.words("legend"))
    write_key(flow)
    return flow


def write_walkthrough(flow: Flow, item: Numbered) -> None:
    sheet, day = flow.sheet, None if item.shows_number else item.puzzle.date
    name = sheet.words.date(day) if day else sheet.words("puzzle", number=item.number)
    heading = f"{name} · {rating_label(item.puzzle, sheet.words)}"
    for moment in moments(sheet, item.puzzle.grid, steps_of(item.puzzle), heading):
        moment.write(flow, _CELL, name)


def write_key(flow: Flow) -> None:
    """The signs, each beside its meaning."""
    sheet, size, cell = flow.sheet, flow.sheet.small_size, _cell_for_tags(flow.sheet)
    signs = list(key_pictures(sheet.least_size / cell).items())
    across = 2 if sheet.width >= 2 * (cell + size * 12) else 1
    width = sheet.width / across
    for start in range(0, len(signs), across):
        row = signs[start : start + across]
        texts = [sheet.face.regular.wrap(sheet.words(key), size, width - cell - size * 2) for key, _ in row]
        height = max(cell, *(len(lines) * size * 1.2 for lines in texts)) + size * 0.7
        flow.need(height)
        for place, ((_, picture), lines) in enumerate(zip(row, texts, strict=True)):
            x = place * width + cell * 0.15
            flow.add(Diagram(x, flow.y, cell, Grid([[5]]), picture=picture))
            top = flow.y + max(cell - len(lines) * size * 1.2, 0) / 2 + size * 0.95
            flow.add(*(Text(x + cell + size * 0.7, top + i * size * 1.2, line, size) for i, line in enumerate(lines)))
        flow.y += height
    flow.y += size * 0.5


def _cell_for_tags(sheet: Sheet) -> float:
    return sheet.least_size / (_LARGEST_TAG if sheet.options.large_print else NOTE_SIZE)


def moments(sheet: Sheet, grid: Grid, steps: Sequence[Step], heading: str) -> Iterator["Moment"]:
    """Those of a whole solve. The first and the last show the whole grid."""
    marks, teller, count = undecided(grid), Teller(grid, sheet.words), 0
    for run in _runs(steps):
        paragraphs = [part for n, step in enumerate(run, count + 1) for part in _paragraphs(teller, n, step)]
        crop = count > 0 and run[-1] is not steps[-1]
        yield Moment(grid, marks, _scene(grid, run), paragraphs, False, crop, "" if count else heading)
        marks = with_marks(marks, (c for step in run for c in step.shaded), (c for step in run for c in step.white))
        count += len(run)


def _paragraphs(teller: Teller, number: int, step: Step) -> list[Paragraph]:
    """An idea has its name in bold, and the twins that follow from it apart."""
    told = teller.told(step)
    if step.technique in _ROUTINE:
        return [("", f"{number}. {told.text}")]
    if any(later.shaded for later in step.then):
        return [(f"{number}. {told.name}. ", told.reason), ("", told.routine)]
    return [(f"{number}. {told.name}. ", f"{told.reason} {told.routine}")]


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


class Moment(NamedTuple):
    """A diagram, and its text beside it or, if that is narrow, below it."""

    grid: Grid
    marks: Marks
    scene: Scene
    paragraphs: list[Paragraph]
    is_prose: bool = False  # then its text is as large as a paragraph's
    may_crop: bool = False  # a large grid is then cut down to the idea
    heading: str = ""

    def write(self, flow: Flow, cell: float, bookmark: str = "") -> None:
        sheet, face, scene = flow.sheet, flow.face, self.scene
        size = sheet.text_size if self.is_prose else sheet.small_size
        diagram, indent = self._fitted(flow, cell, crop=False)
        is_idea = scene.rests or scene.cut_off or scene.supposed
        if self.may_crop and (not indent or (is_idea and max(self.grid.rows, self.grid.columns) > _SHOWN_WHOLE)):
            diagram, indent = self._fitted(flow, cell, crop=True)
        height = diagram.bottom + FRAME_ROOM
        lines = sum(len(face.regular.wrap("".join(one), size, flow.width - indent)) + 0.5 for one in self.paragraphs)
        needed = max(height, diagram.y + lines * size * LEADING) if indent else height + min(lines * LEADING, 8) * size
        if self.heading:
            flow.need(needed + sheet.text_size * 3, sheet.text_size)
            flow.pages[-1].bookmarks += [(bookmark, 1)] if bookmark else []
            flow.write(self.heading, sheet.text_size * 1.25, face.bold)
        flow.need(needed)
        top, page = flow.y, len(flow.pages)
        flow.add(diagram._replace(y=top + diagram.y))
        flow.y += diagram.y - size * 0.3 if indent else height + size * 0.6
        for lead, text in self.paragraphs:
            unbroken = re.sub(r"(\(\d+\)) ", "\\1\xa0", text)  # a stage stays with its number
            flow.styled([Span(lead, face.bold), Span(unbroken, face.regular)], size, indent)
        flow.y = max(flow.y, top + height if len(flow.pages) == page else 0) + size * 1.1

    def least_cell(self, sheet: Sheet) -> float:
        has_small_signs = self.scene.supposed or self.scene.cut_off
        return max(_cell_for_tags(sheet) if has_small_signs else 0, sheet.least_size / step_figure_size(self.grid))

    def _fitted(self, flow: Flow, cell: float, *, crop: bool) -> tuple[Diagram, float]:
        """A diagram with at least that cell, if the page allows; and the indent of text beside it, or 0."""
        (grid, marks, scene, *_), sheet, width = self, flow.sheet, flow.width
        least, size, cell = sheet.least_size, sheet.small_size, max(self.least_cell(sheet), cell)
        picture = Painter(grid, scene, crop, least / cell).picture
        margin = picture.margin * cell + FRAME_ROOM
        cell = min(cell, (width - margin) / picture.columns, (sheet.height - margin) / picture.rows)
        picture = Painter(grid, scene, crop, least / cell).picture
        paint = partial(draw_step, grid, marks, scene, crop=crop, note_size=least / cell)
        indent = (picture.margin + picture.columns) * cell + _GAP
        is_beside = width - indent >= size * _NARROWEST_TEXT
        diagram = Diagram(picture.margin * cell, picture.margin * cell, cell, grid, picture=picture, paint=paint)
        return diagram, max(indent, min(width * 0.45, width - size * 20)) * is_beside
