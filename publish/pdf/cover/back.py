"""The back of a cover: the title, the blurb, what the book holds, and room for the barcode."""

from collections import defaultdict

from ....model.paper import INCH
from ....solver import InputError
from ...chapters import level_label, size_label
from ..flow import Flow
from ..markdown import write_markdown
from ..ornaments import pips
from ..pages import Line, Text
from . import art, lettering
from .design import Area, Design

_BARCODE_WIDTH, _BARCODE_HEIGHT, _BARCODE_MARGIN = 2 * INCH, 1.2 * INCH, 0.25 * INCH
_CLEAR = 0.15 * INCH  # of the barcode
_SMALLEST = 8.0
_SMALLEST_CARD = 1.6 * INCH
_MOST_LEVELS = 7


def draw_back(design: Design) -> None:
    """The front's puzzle stands below the text, or beside the barcode if it is larger there."""
    canvas, area, text = design.canvas, _text_area(design), back_text(design)
    below = area.between(area.y + text.y + 2 * _CLEAR, area.bottom)
    beside = area.between(below.y, design.back.bottom - 2 * _BARCODE_MARGIN)
    beside = beside._replace(width=design.back.right - _BARCODE_MARGIN - _BARCODE_WIDTH - _CLEAR - area.x)
    room = max(below, beside, key=lambda room: min(room.width, room.height))
    side = min(room.width, room.height, area.width * 0.6)
    if side >= _SMALLEST_CARD:
        x = room.x if room is beside else room.middle[0] - side / 2
        art.puzzle_card(design, Area(x, room.middle[1] - side / 2, side, side), solving=False)
    canvas.x, canvas.y = area.x, area.y
    canvas.draw(*text.pages[0].marks)
    canvas.x = canvas.y = 0


def back_text(design: Design) -> Flow:
    """In the largest type that fits. The levels give way to a long blurb."""
    area = _text_area(design)
    largest = 18 if design.sheet.options.large_print else min(area.width / 25, 16)
    for with_levels, smallest in ((True, 10), (False, _SMALLEST)):
        for half_points in range(round(max(largest, smallest) * 2), round(smallest * 2) - 1, -1):
            if (flow := _set(design, area.width, half_points / 2, with_levels)).y <= area.height:
                return flow
    cause = f"the title and the `blurb` are too long for the back of a {design.sheet.paper.name} cover"
    raise InputError(cause, key=("print", "blurb"))


def _text_area(design: Design) -> Area:
    safe = design.back.inset(design.back_margin)
    return safe.between(safe.y, design.back.bottom - _BARCODE_MARGIN - _BARCODE_HEIGHT - _CLEAR)


def _set(design: Design, width: float, size: float, with_levels: bool) -> Flow:
    sheet, flow, title = design.sheet, Flow(design.sheet, column=width), design.sheet.cased(design.title)
    flow.face, flow.ink = design.face, design.palette.accent
    flow.write(title, design.heading.fitted_size(title, size * 2.1, size, width, 2), design.heading)
    flow.y += size * 2 - sheet.text_size * 0.6
    flow.add(Line(0, flow.y - size * 1.2, size * 4, 3, flow.ink))
    flow.ink = design.palette.ink
    write_markdown(flow, sheet.words("blurb") if sheet.options.blurb is None else sheet.options.blurb, size)
    if with_levels and not sheet.options.hide_level:
        _levels(design, flow, size)
    return flow


def _levels(design: Design, flow: Flow, size: float) -> None:
    """A row for each level: its dots, its name, its sizes and its count."""
    sheet, face, ink, levels = design.sheet, design.face, design.palette.ink, defaultdict(list)
    for puzzle in sorted(design.puzzles, key=lambda puzzle: puzzle.grid.rows * puzzle.grid.columns):
        levels[puzzle.level.rank, level_label(puzzle, sheet.words)].append(size_label(puzzle))
    flow.y += size * 0.8
    for (rank, name), sizes in sorted(levels.items()) if len(levels) <= _MOST_LEVELS else ():
        detail = f"{len(sizes)} {lettering.noun(design, len(sizes))}, " + "–".join(dict.fromkeys((sizes[0], sizes[-1])))
        detail = face.regular.shorten(detail, size, flow.width - size * 9)
        baseline, room = flow.y + size * 1.3, flow.width - size * 6 - face.regular.width(detail, size)
        flow.add(
            Line(0, flow.y, flow.width, ink=ink),
            *pips(sheet.theme.pips, size * 4, baseline - size * 0.36, size * 0.6, rank, ink, design.palette.ground),
            Text(size * 5, baseline, face.bold.shorten(name, size, room), size, face.bold, ink=ink),
            Text(flow.width, baseline, detail, size, align="right", ink=ink),
        )
        flow.y += size * 1.9
