"""The pages that are not puzzles: title, copyright, introduction, contents, rules and chapter openings."""

from collections.abc import Sequence

from ....solver import Grid
from ..chapters import Chapter, size_label
from .flow import LEADING, Flow
from .pages import Diagram, Line, Page, Pips, Text
from .paper import MM
from .sheet import Sheet

# One of our own easy puzzles. The tests prove it again.
EXAMPLE = Grid([[1, 3, 2, 5, 5], [4, 5, 4, 5, 1], [5, 1, 4, 4, 2], [3, 4, 3, 2, 5], [4, 2, 4, 3, 2]])
EXAMPLE_SOLUTION = ("....#", "#..#.", "..#..", "#....", "..#.#")


def title_pages(sheet: Sheet, title: str) -> list[Page]:
    flow, options = Flow(sheet, numbered=False), sheet.options
    flow.y = sheet.height * 0.2
    flow.write(title, flow.fitted_size(title, min(44, sheet.width / 11), 5), bold=True, align="centre")
    _ornament(flow)
    if options.subtitle:
        flow.write(options.subtitle, flow.fitted_size(options.subtitle, sheet.text_size * 1.6, 4), align="centre")
    if options.author:
        flow.y = max(flow.y, min(flow.y + sheet.height * 0.3, sheet.height * 0.8))
        flow.write(options.author, sheet.text_size * 1.4, align="centre")
    return flow.pages


def _ornament(flow: Flow) -> None:
    flow.need(30)
    flow.add(Line(flow.sheet.width * 0.4, flow.y + 10, flow.sheet.width * 0.2, 1.5))
    flow.y += 28


def copyright_pages(sheet: Sheet, text: str) -> list[Page]:
    """Set at the foot of its page, if it fits on one."""
    trial, flow = Flow(sheet, numbered=False), Flow(sheet, numbered=False)
    trial.prose(text, sheet.small_size, keep_lines=True)
    flow.y = max(0, sheet.height - trial.y) if len(trial.pages) == 1 else 0
    flow.prose(text, sheet.small_size, keep_lines=True)
    return flow.pages


def introduction_pages(sheet: Sheet, text: str) -> list[Page]:
    flow = Flow(sheet, sheet.words("introduction"))
    flow.title(sheet.words("introduction"))
    flow.prose(text)
    return flow.pages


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


def rules_pages(sheet: Sheet, title: str | None = None) -> list[Page]:
    """With a `title`, this is the front page of a worksheet. The example shrinks if that saves a page."""
    least = sheet.least_cell(EXAMPLE.columns, answer=True)
    return min((_rules_pages(sheet, title, max(cell * MM, least)) for cell in (11, 9, 7)), key=len)


def _rules_pages(sheet: Sheet, title: str | None, cell: float) -> list[Page]:
    words, options, size = sheet.words, sheet.options, sheet.text_size
    flow = Flow(sheet, words("rules"))
    flow.title(title or words("rules"))
    if title:
        for line in filter(None, (options.subtitle, options.author)):
            flow.write(line, size * 1.2)
        if options.introduction:
            flow.prose(options.introduction)
        flow.need(size * 6)
        flow.write(words("rules"), size * 1.3, bold=True)
    flow.pages[-1 if title else 0].bookmarks.append((words("rules"), 0))
    flow.write(words("goal"))
    for number, rule in enumerate(("rule_twins", "rule_neighbours", "rule_connected"), 1):
        flow.need(size * LEADING * 2)
        flow.add(Text(size * 0.4, flow.y + size * 1.07, f"{number}.", size, bold=True))
        flow.write(words(rule), indent=size * 2)
    flow.write(words("rules_note"))
    _example(flow, cell)
    flow.write(words("tip"))
    if title and options.copyright:
        flow.y += size
        flow.prose(options.copyright, sheet.small_size, keep_lines=True)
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


def opening_pages(sheet: Sheet, chapter: Chapter) -> list[Page]:
    """The page that opens a chapter of a book."""
    flow, words, title = Flow(sheet, numbered=False), sheet.words, chapter.title
    flow.y = sheet.height * 0.3
    flow.write(title, flow.fitted_size(title, min(32, sheet.width / 12), 4), bold=True, align="centre")
    _ornament(flow)
    first, last = chapter.puzzles[0].number, chapter.puzzles[-1].number
    span = words("range", first=first, last=last) if last > first else words("puzzle", number=first)
    sizes = dict.fromkeys(size_label(item.puzzle) for item in chapter.puzzles)
    flow.write(span, sheet.text_size * 1.2, align="centre")
    if chapter.named and len(sizes) <= 6:
        flow.write(", ".join(sizes), sheet.text_size * 1.2, align="centre")
    if len({item.puzzle.level for item in chapter.puzzles}) == 1:
        flow.need(20)
        flow.add(Pips(sheet.width / 2 + 26.4, flow.y + 10, 8, chapter.puzzles[0].puzzle.level.rank + 1))
    return flow.pages
