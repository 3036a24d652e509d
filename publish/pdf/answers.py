"""Pages of answers, set in rows like words in lines. Grids of one size always get cells of one size."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import fsum
from typing import NamedTuple

from ...model.paper import MM
from ..chapters import Numbered, Preview, preview_of
from .captions import captioned, least_caption_width
from .flow import Flow
from .pages import Page
from .sheet import FRAME_ROOM, Sheet

_LAYOUTS = tuple(product(range(1, 7), range(1, 9)))
_LARGEST, _LARGEST_IN_LARGE_PRINT = 8 * MM, 15 * MM
_CLOSE_SET = 1.18  # nobody writes in an answer, so large print may fill so much more of a cell with its figure
_GAP, _WIDEST_GAP = 3.5 * MM, 12 * MM
_AIRY = 0.95  # of its room, for a grid that need not be wider
_ROUNDING = 0.01


class _Answer(NamedTuple):
    item: Numbered
    room: float  # its share of the row
    cell: float


def answer_pages(sheet: Sheet, items: Sequence[Numbered], subtitle: str | None) -> list[Page]:
    flow = Flow(sheet, sheet.words("answers")).titled()
    if subtitle:
        flow.write(subtitle)
    rows: list[list[_Answer]] = []
    for row in _rows(sheet, items):
        if _spare(flow, [*rows, row]) < -_ROUNDING:
            _set(flow, rows, full=True)
            flow.need(sheet.height)
            rows = []
        rows.append(row)
    _set(flow, rows, full=False)
    return flow.pages


def _height(sheet: Sheet, row: list[_Answer]) -> float:
    return sheet.caption_room(answer=True) + max(answer.cell * answer.item.puzzle.grid.rows for answer in row)


def _spare(flow: Flow, rows: list[list[_Answer]]) -> float:
    return flow.height - flow.y - FRAME_ROOM + _GAP - fsum(_height(flow.sheet, row) + _GAP for row in rows)


def _set(flow: Flow, rows: list[list[_Answer]], *, full: bool) -> None:
    """The rows of a full page share its spare height."""
    gap = min(_GAP + _spare(flow, rows) / max(len(rows) - 1, 1), _WIDEST_GAP if full else _WIDEST_GAP / 2)
    for row in rows:
        x, rooms = 0.0, [answer.room for answer in row]
        across = (flow.width - fsum(rooms)) / (len(row) - 1) if len(set(rooms)) > 1 else _GAP  # two sizes fill a row
        for item, room, cell in row:
            flow.add(*captioned(flow.sheet, item, x, flow.y, room, cell, answer=True))
            x += room + across
        flow.y += _height(flow.sheet, row) + gap


def _rows(sheet: Sheet, items: Sequence[Numbered]) -> Iterator[list[_Answer]]:
    measures = cache(partial(_measures, sheet, least_caption_width(sheet, items, answer=True)))
    row: list[_Answer] = []
    for item in items:
        answer = _Answer(item, *measures(preview_of(item.puzzle)))
        if fsum(other.room + _GAP for other in row) + answer.room > sheet.width + _ROUNDING:
            yield row
            row = []
        row.append(answer)
    yield row


def least_answer_cell(sheet: Sheet, largest: int) -> float:
    least = sheet.least_cell(largest, answer=True)
    return max(least / _CLOSE_SET, _LARGEST) if sheet.options.large_print else least


def _measures(sheet: Sheet, caption: float, preview: Preview) -> tuple[float, float]:
    """The room and the cell that put the most answers of this kind on a page."""
    least = least_answer_cell(sheet, preview.largest)
    layouts = [sheet.slots(*layout, _GAP, answer=True) for layout in _LAYOUTS]
    fitting = [one for one in layouts if one.cell(preview.size) >= least and (one.across == 1 or one.width >= caption)]
    best = max(fitting, key=lambda slots: (slots.places, slots.cell(preview.size)))
    largest = _LARGEST_IN_LARGE_PRINT if sheet.options.large_print else _LARGEST
    cell = max(min(best.cell(preview.size), best.width * _AIRY / preview.size[1]), least)
    return best.width, min(cell, max(largest, least))
