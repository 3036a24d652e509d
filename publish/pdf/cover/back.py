"""The back of a cover: the title, the blurb, what the book holds, and room for the barcode."""

import math
from collections import Counter
from dataclasses import replace

from ....model.paper import INCH
from ....solver import InputError
from ...chapters import level_label, size_label
from ..flow import Flow
from ..markdown import write_markdown
from ..pages import Line, Mark, Pips, Text
from ..typeface import tidy
from . import art
from .design import Area, Design, puzzles_word
from .palette import faint

_BARCODE_WIDTH, _BARCODE_HEIGHT, _BARCODE_MARGIN = 2 * INCH, 1.2 * INCH, 0.25 * INCH
_CLEAR = 0.15 * INCH  # of the barcode
_SMALLEST = 8.0
_SMALLEST_CARD = 1.6 * INCH
_MOST_LEVELS = 7


def draw_back(design: Design) -> None:
    """The front's puzzle stands below the text, or beside the barcode if it is larger there."""
    canvas, safe, (heading, body, height) = design.canvas, _safe(design), back_text(design)
    below = _text_area(design).between(safe.y + height + 2 * _CLEAR, _text_area(design).bottom)
    beside = safe.between(below.y, design.back.bottom - 2 * _BARCODE_MARGIN)
    beside = beside._replace(width=design.back.right - _BARCODE_MARGIN - _BARCODE_WIDTH - _CLEAR - safe.x)
    room = max(below, beside, key=lambda area: min(area.width, area.height))
    side = min(room.width, room.height, safe.width * 0.6)
    if side >= _SMALLEST_CARD:
        x = room.x if room is beside else room.middle[0] - side / 2
        art.puzzle_card(design, Area(x, room.middle[1] - side / 2, side, side), solving=False)
    canvas.x, canvas.y = safe.x, safe.y
    for ink, marks in ((design.palette.accent, heading), (design.palette.ink, body)):
        canvas.ink = ink
        canvas.draw(*marks)
    canvas.x = canvas.y = 0


def back_text(design: Design) -> tuple[list[Mark], list[Mark], float]:
    """The heading, the rest and their height, in the largest type that fits. The levels give way to a long blurb."""
    area = _text_area(design)
    largest = 18 if design.sheet.options.large_print else min(area.width / 25, 16)
    for with_levels, smallest in ((True, 10), (False, _SMALLEST)):
        for half_points in range(round(max(largest, smallest) * 2), round(smallest * 2) - 1, -1):
            heading, body, height = _set(design, area.width, half_points / 2, with_levels)
            if height <= area.height:
                return heading, body, height
    raise InputError(f"the title and the `blurb` are too long for the back of a {design.sheet.paper.name} cover")


def _safe(design: Design) -> Area:
    return design.back.inset(design.back_margin)


def _text_area(design: Design) -> Area:
    safe = _safe(design)
    return safe.between(safe.y, design.back.bottom - _BARCODE_MARGIN - _BARCODE_HEIGHT - _CLEAR)


def _set(design: Design, width: float, size: float, with_levels: bool) -> tuple[list[Mark], list[Mark], float]:
    sheet = replace(design.sheet, face=design.text_face)
    flow = Flow(sheet, box=(width, math.inf))
    title = design.face.capitals(tidy(design.title)) if sheet.theme.capitals else design.title
    large = design.face.fitted_size(title, size * 2.1, size, width, 2)
    for line in design.face.wrap(title, large, width, True):
        flow.add(Text(0, flow.y + large * 1.07, line, large, bold=True, face=design.face))
        flow.y += large * 1.25
    flow.y += size * 0.5
    flow.add(Line(0, flow.y + size * 0.3, size * 4, 3))
    flow.y += size * 1.5
    heading = len(flow.pages[0].marks)
    write_markdown(flow, sheet.words("blurb") if sheet.options.blurb is None else sheet.options.blurb, size)
    if with_levels and not design.sheet.options.hide_level:
        _levels(design, flow, size)
    return flow.pages[0].marks[:heading], flow.pages[0].marks[heading:], flow.y


def _levels(design: Design, flow: Flow, size: float) -> None:
    """A row for each level: its dots, its name, its sizes and its count."""
    words, face, sizes, counts = design.sheet.words, design.text_face, {}, Counter[tuple[int, str]]()
    for puzzle in design.puzzles:
        level = (puzzle.level.rank, tidy(level_label(puzzle, words)))
        counts[level] += 1
        sizes.setdefault(level, {})[puzzle.grid.rows * puzzle.grid.columns, size_label(puzzle)] = None
    flow.y += size * 0.8
    for (rank, name), count in sorted(counts.items()) if len(counts) <= _MOST_LEVELS else ():
        smallest, largest = (pick(sizes[rank, name])[1] for pick in (min, max))
        detail = f"{count} {puzzles_word(count, words)}, " + "–".join(dict.fromkeys((smallest, largest)))
        detail = face.shorten(detail, size, flow.width - size * 9)
        baseline, room = flow.y + size * 1.3, flow.width - size * 6 - face.width(detail, size)
        flow.add(
            Line(0, flow.y, flow.width),
            Pips(size * 4, baseline - size * 0.36, size * 0.6, rank + 1, faint=faint(design.palette)),
            Text(size * 5, baseline, face.shorten(name, size, room, True), size, bold=True),
            Text(flow.width, baseline, detail, size, align="right"),
        )
        flow.y += size * 1.9
