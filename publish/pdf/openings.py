"""The title page of a book, and the head of each chapter, in the four manners that a theme may choose."""

from collections.abc import Iterator
from typing import NamedTuple

from ..chapters import Chapter, size_label
from ..pictures.picture import INK, PAPER, Colour
from .flow import Flow
from .markdown import write_markdown
from .matter import EXAMPLE, EXAMPLE_SOLUTION
from .ornaments import DARK_GREY, GREY, PALE, PIPS_SPAN, disc, face, pips, wave
from .pages import Align, Line, Mark, Page, Panel, Text
from .sheet import Sheet

_MOST_SIZES = 4
_PIP = 7.0
_SMALLEST_MOTIF = 80.0


class _Head(NamedTuple):
    title: str
    size: float  # the largest
    details: str = ""
    number: int = 0  # of a chapter
    rank: int | None = None  # of its level


def title_pages(sheet: Sheet, title: str) -> list[Page]:
    """The type shrinks if that saves a page."""
    return min((_title_pages(sheet, title, scale) for scale in (1, 0.75, 0.5)), key=len)


def _title_pages(sheet: Sheet, title: str, scale: float) -> list[Page]:
    options, manner, size = sheet.options, sheet.theme.openings, sheet.text_size
    is_centred, align = manner == "centred", "left" if manner in ("numeral", "block") else "centre"
    flow = Flow(sheet, y=sheet.height * (0.2 if is_centred else 0.06), numbered=False)
    largest = min(56, sheet.width / 11, sheet.height / 11) * (1 if is_centred else 1.3)
    _MANNERS[manner](flow, _Head(title, largest * scale))
    if options.subtitle:
        fitted = sheet.face.bold.fitted_size(options.subtitle, size * 1.6, size * 1.2, sheet.width, 4)
        flow.write(options.subtitle, fitted, align=align, evenly=True)
    foot = max(flow.y, min(flow.y + sheet.height * 0.3, sheet.height * 0.8) if is_centred else sheet.height * 0.88)
    if not is_centred:
        flow.add(*motif(sheet, flow.y, foot))
    if options.author:
        flow.y = foot
        flow.write(options.author, size * 1.4, sheet.face.style(not is_centred, False), align)
    return flow.pages


def chapter_head(sheet: Sheet, chapter: Chapter, number: int) -> Flow:
    """With the chapter's text. Its puzzles start below it."""
    flow, words, puzzles = Flow(sheet, chapter.title), sheet.words, [item.puzzle for item in chapter.puzzles]
    first, last = chapter.puzzles[0].number, chapter.puzzles[-1].number
    span = words("range", first=first, last=last) if len(puzzles) > 1 else words("puzzle", number=first)
    sizes = dict.fromkeys(map(size_label, puzzles))
    details = f"{span} · {', '.join(sizes)}" if chapter.named and len(sizes) <= _MOST_SIZES else span
    ranks = {puzzle.level.rank for puzzle in puzzles}
    rank = min(ranks) if len(ranks) == 1 and not sheet.options.hide_level else None
    _MANNERS[sheet.theme.openings](flow, _Head(chapter.title, min(32, sheet.width / 13), details, number, rank))
    write_markdown(flow, sheet.options.chapters.get(chapter.title, ""))
    flow.y += sheet.text_size * 0.6
    return flow


def motif(sheet: Sheet, top: float, bottom: float) -> Iterator[Mark]:
    """The shaded cells of a small solution, if there is room to make something of them."""
    manner, whole = sheet.theme.openings, min((bottom - top) * 0.8, sheet.width * 0.62)
    cell, left = whole / len(EXAMPLE_SOLUTION), 0 if manner in ("numeral", "block") else (sheet.width - whole) / 2
    for row, column in EXAMPLE.cells() if whole >= _SMALLEST_MOTIF else ():
        x, y, side = left + column * cell, (top + bottom - whole) / 2 + row * cell, cell * 0.92
        shaded = EXAMPLE_SOLUTION[row][column] == "#"
        if manner == "faces":
            yield from face(x, y, side, row + column) if shaded else [Panel(x, y, side, side, PALE, side * 0.22)]
        elif manner == "numeral":
            yield Panel(x, y, cell, cell, INK) if shaded else disc(x + cell / 2, y + cell / 2, cell * 0.06, GREY)
        else:
            yield Panel(x, y, side, side, (INK if manner == "block" else GREY) if shaded else PALE)


def _details(flow: Flow, head: _Head, align: Align, indent: float = 0, inset: float = 0, ink: Colour = INK) -> None:
    """The last line has the level at its end."""
    sheet, size, style = flow.sheet, flow.sheet.text_size, flow.face.regular
    dots = 0 if head.rank is None else _PIP * PIPS_SPAN + size
    lines = style.wrap(head.details, size, flow.width - indent - inset - dots) if head.details else []
    for line in lines:
        flow.need(size * 1.6)
        width = style.width(line, size) + dots * (line is lines[-1])
        x, ground = (flow.width - width) / 2 if align == "centre" else indent, INK if ink == PAPER else PAPER
        flow.add(Text(x, flow.y + size * 1.07, line, size, ink=ink))
        if head.rank is not None and line is lines[-1]:
            flow.add(*pips(sheet.theme.pips, x + width, flow.y + size * 0.7, _PIP, head.rank, ink, ground))
        flow.y += size * 1.5


def _centred(flow: Flow, head: _Head) -> None:
    flow.display(head.title, head.size, "centre")
    flow.need(30)
    drop = 8 if head.number else 18
    flow.add(Line(flow.width * 0.4, flow.y + drop, flow.width * 0.2, 1.5))
    flow.y += drop * 2
    _details(flow, head, "centre")
    flow.y += flow.sheet.text_size * 0.6


def _numeral(flow: Flow, head: _Head) -> None:
    """A large, light number, with the title beside it."""
    indent, top, size = 0.0, flow.y, head.size * 2.9
    if head.number:
        indent = flow.face.heading.width(f"{head.number:02}", size) + head.size * 0.6
        flow.add(Text(0, top + size * 0.77, f"{head.number:02}", size, flow.face.heading))
    flow.display(head.title, head.size * (0.85 if head.number else 1), indent=indent)
    flow.y += 4
    _details(flow, head, "left", indent, ink=DARK_GREY)
    flow.y = max(flow.y, top + size * 0.8 if head.number and len(flow.pages) == 1 else 0)
    flow.need(30)
    flow.add(Line(0, flow.y + 10, flow.width))
    flow.y += 22


def _boxed(flow: Flow, head: _Head, size: float, fill: Colour, indent: float) -> Panel:
    """The title and the details, on a panel that grows to hold them: square and black, or round and pale."""
    align, ink, radius = ("left", PAPER, 0) if fill == INK else ("centre", INK, 16)
    pad, top = size * 0.55, flow.y
    flow.y += pad
    flow.display(head.title, size, align, indent, ink, most=flow.height * 0.5)
    flow.y += 4 * bool(head.details)
    _details(flow, head, align, indent, indent, ink)
    flow.y += pad * 0.9
    flow.pages[0].marks.insert(0, panel := Panel(0, top, flow.width, min(flow.y, flow.height) - top, fill, radius))
    flow.y += flow.sheet.text_size * 1.2
    return panel


def _block(flow: Flow, head: _Head) -> None:
    _boxed(flow, head, head.size * 1.45, INK, head.size * 0.7)


def _faces(flow: Flow, head: _Head) -> None:
    side = flow.width * 0.13 if head.number and not flow.sheet.options.large_print else 0
    panel = _boxed(flow, head, head.size * 1.1, PALE, side + 20)
    if side:
        y, mood = panel.y + (panel.height - side) / 2, head.number * 3
        flow.add(*face(12, y, side, mood), *face(flow.width - 12 - side, y, side, mood + 1))
    elif not head.number:
        flow.need(20)
        flow.add(wave(flow.width * 0.35, flow.y + 2, flow.width * 0.3))
        flow.y += 16


_MANNERS = {"centred": _centred, "numeral": _numeral, "block": _block, "faces": _faces}
