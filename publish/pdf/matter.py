"""The pages that are not puzzles: copyright, prose, contents and rules."""

import math
from collections.abc import Sequence

from ...model.paper import MM
from ...solver import Grid
from .flow import Flow, Span
from .markdown import split_title, write_markdown
from .pages import Diagram, Mark, Page, Text
from .sheet import LEADING, SHORT_RULES, Sheet
from .typeface import tidy

# One of our own easy puzzles. The tests prove it again.
EXAMPLE = Grid([[1, 3, 2, 5, 5], [4, 5, 4, 5, 1], [5, 1, 4, 4, 2], [3, 4, 3, 2, 5], [4, 2, 4, 3, 2]])
EXAMPLE_SOLUTION = ("....#", "#..#.", "..#..", "#....", "..#.#")


def copyright_pages(sheet: Sheet, text: str) -> list[Page]:
    """Set at the foot of its page, if it fits on one."""
    trial, flow = Flow(sheet, numbered=False), Flow(sheet, numbered=False)
    trial.lines(text, sheet.small_size)
    flow.y = max(0, sheet.height - trial.y) if len(trial.pages) == 1 else 0
    flow.lines(text, sheet.small_size)
    return flow.pages


def prose_pages(sheet: Sheet, text: str, usual_title: str, top: float = 0) -> tuple[str, list[Page]]:
    """The title, which is the text's own if it starts with one, and the pages."""
    title, rest = split_title(text)
    flow = Flow(sheet, title or usual_title)
    flow.y = top
    flow.title(title or usual_title)
    write_markdown(flow, rest)
    return title or usual_title, flow.pages


def contents_pages(sheet: Sheet, entries: Sequence[tuple[str, int]]) -> list[Page]:
    flow, face, size = Flow(sheet, sheet.words("contents")), sheet.face, sheet.text_size * 1.1
    flow.title(sheet.words("contents"))
    dot = face.width(" .", size)
    for title, page in entries:
        lines = face.wrap(title, size, sheet.width - 5 * size)
        for line in lines:
            flow.need(size * LEADING)
            flow.add(Text(0, flow.y + size, line, size))
            flow.y += size * LEADING
        room = sheet.width - 3 * size - face.width(lines[-1], size)
        baseline = flow.y - size * (LEADING - 1)
        flow.add(Text(sheet.width - 2.6 * size, baseline, " ." * int(room / dot), size, align="right"))
        flow.add(Text(sheet.width, baseline, str(page), size, align="right"))
        flow.y += size * 0.55
    return flow.pages


def masthead(sheet: Sheet, title: str) -> Flow:
    """What opens a worksheet."""
    flow, options = Flow(sheet, title), sheet.options
    flow.title(title)
    for line in filter(None, (options.subtitle, options.author)):
        flow.write(line, sheet.text_size * 1.2)
    write_markdown(flow, options.introduction or "")
    if options.copyright and options.rules != "full":
        flow.lines(options.copyright, sheet.small_size)
    return flow


def short_rules(sheet: Sheet, top: float) -> list[Mark]:
    """They take `sheet.rules_room`."""
    flow = Flow(sheet, box=(sheet.width, math.inf))
    flow.y = top
    _numbered(flow, SHORT_RULES, closer=sheet.text_size * 0.4)
    return flow.pages[0].marks


def _numbered(flow: Flow, rules: Sequence[str], closer: float = 0) -> None:
    size = flow.sheet.text_size
    for number, rule in enumerate(rules, 1):
        flow.styled([Span(tidy(flow.sheet.words(rule)))], size, indent=size * 2, marker=f"{number}.")
        flow.y -= closer


def rules_pages(sheet: Sheet, title: str | None = None, top: float = 0) -> list[Page]:
    """With a `title`, this is the front page of a worksheet. The example shrinks if that saves a page."""
    least = sheet.least_cell(EXAMPLE.columns, answer=True)
    return min((_rules_pages(sheet, title, max(cell * MM, least), top) for cell in (11, 9, 7)), key=len)


def _rules_pages(sheet: Sheet, title: str | None, cell: float, top: float) -> list[Page]:
    words, options = sheet.words, sheet.options
    if title:
        flow = masthead(sheet, title)
        flow.subheading(words("rules"))
    else:
        flow = Flow(sheet, words("rules"))
        flow.y = top
        flow.title(words("rules"))
    flow.pages[-1 if title else 0].bookmarks.append((words("rules"), 0))
    flow.write(words("goal"))
    _numbered(flow, ("rule_twins", "rule_neighbours", "rule_connected"))
    flow.write(words("rules_note"))
    _example(flow, cell)
    flow.write(words("tip"))
    if options.starters:
        flow.write(words("starters"))
    if title and options.copyright:
        flow.y += sheet.text_size
        flow.lines(options.copyright, sheet.small_size)
    return flow.pages


def _example(flow: Flow, cell: float) -> None:
    sheet, size = flow.sheet, flow.sheet.text_size
    cell = min(cell, sheet.width * 0.42 / EXAMPLE.columns)
    side, gap = cell * EXAMPLE.columns, sheet.width * 0.1
    flow.y += size
    flow.need(side + size * 2)
    pair = (
        ("example", None, sheet.width / 2 - gap / 2 - side),
        ("example_solved", EXAMPLE_SOLUTION, sheet.width / 2 + gap / 2),
    )
    for key, marks, x in pair:
        label = sheet.face.shorten(sheet.words(key), size, side + gap / 2, True)
        flow.add(Text(x + side / 2, flow.y + size * 1.07, label, size, True, "centre"))
        flow.add(Diagram(x, flow.y + size * 1.7, cell, EXAMPLE, marks))
    flow.y += side + size * 3.6
