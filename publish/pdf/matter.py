"""The pages that are not puzzles: copyright, prose, contents and rules."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...model.paper import MM
from ...solver import Grid
from .flow import Flow, Span
from .manuscript import without_comments
from .markdown import printed_text, title_of, write_markdown
from .pages import Diagram, Mark, Page, Text
from .sheet import LEADING, SHORT_RULES, Sheet

# One of our own easy puzzles. The tests prove it again.
EXAMPLE = Grid([[1, 3, 2, 5, 5], [4, 5, 4, 5, 1], [5, 1, 4, 4, 2], [3, 4, 3, 2, 5], [4, 2, 4, 3, 2]])
EXAMPLE_SOLUTION = ("....#", "#..#.", "..#..", "#....", "..#.#")


class Part(NamedTuple):
    title: str
    pages: list[Page]
    from_height: Callable[[float], list[Page]] | None = None  # sets it again, to start below the part before


def copyright_pages(sheet: Sheet) -> list[Page]:
    """Set at the foot of its page, if it fits on one."""
    trial = _with_copyright(Flow(sheet, numbered=False))
    top = max(0, sheet.height - trial.y) if len(trial.pages) == 1 else 0
    return _with_copyright(Flow(sheet, y=top, numbered=False)).pages


def _with_copyright(flow: Flow) -> Flow:
    """Every line of it is a paragraph."""
    for line in without_comments(flow.sheet.options.copyright or "").strip().splitlines():
        write_markdown(flow, line, flow.sheet.small_size) if line.strip() else flow.write("", flow.sheet.small_size)
    return flow


def prose(sheet: Sheet, name: str) -> list[Part]:
    """The part that the option of this name holds, if it holds one. It may start with a title of its own."""
    if not printed_text(text := getattr(sheet.options, name) or ""):
        return []
    title = title_of(text) or sheet.words(name)

    def from_height(top: float) -> list[Page]:
        flow = Flow(sheet, title, top).titled()
        write_markdown(flow, text, without_title=bool(title_of(text)))
        return flow.pages

    return [Part(title, from_height(0), from_height)]


def contents_pages(sheet: Sheet, entries: Sequence[tuple[str, int]]) -> list[Page]:
    flow, face, size = Flow(sheet, sheet.words("contents")).titled(), sheet.face.regular, sheet.text_size * 1.1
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
    flow, options = Flow(sheet, title).titled(), sheet.options
    for line in filter(None, (options.subtitle, options.author)):
        flow.write(line, sheet.text_size * 1.2)
    write_markdown(flow, options.introduction or "")
    return flow if options.rules == "full" else _with_copyright(flow)


def short_rules(sheet: Sheet, top: float) -> list[Mark]:
    """They take `sheet.rules_room`."""
    flow = Flow(sheet, y=top, column=sheet.width)
    _numbered(flow, SHORT_RULES, closer=sheet.text_size * 0.4)
    return flow.pages[0].marks


def _numbered(flow: Flow, rules: Sequence[str], closer: float = 0) -> None:
    size = flow.sheet.text_size
    for number, rule in enumerate(rules, 1):
        flow.styled([Span(flow.sheet.words(rule), flow.face.regular)], size, size * 2, f"{number}.")
        flow.y -= closer


def rules_pages(sheet: Sheet, title: str | None = None, top: float = 0) -> list[Page]:
    """With a `title`, this is the front page of a worksheet. The example shrinks if that saves a page."""
    least = sheet.least_cell(EXAMPLE.columns, answer=True)
    return min((_rules_pages(sheet, title, max(cell * MM, least), top) for cell in (11, 9, 7)), key=len)


def _rules_pages(sheet: Sheet, title: str | None, cell: float, top: float) -> list[Page]:
    words, options = sheet.words, sheet.options
    flow = masthead(sheet, title) if title else Flow(sheet, words("rules"), top).titled()
    if title:
        flow.subheading(words("rules"))
    flow.pages[-1].bookmarks.append((words("rules"), 0))
    flow.write(words("goal"))
    _numbered(flow, ("rule_twins", "rule_neighbours", "rule_connected"))
    flow.write(words("rules_note"))
    _example(flow, cell)
    flow.write(words("tip"))
    if options.starters:
        flow.write(words("starters"))
    flow.y += sheet.text_size
    return (_with_copyright(flow) if title else flow).pages


def _example(flow: Flow, cell: float) -> None:
    sheet, size = flow.sheet, flow.sheet.text_size
    cell = min(cell, sheet.width * 0.42 / EXAMPLE.columns)
    side, gap = cell * EXAMPLE.columns, sheet.width * 0.1
    flow.need(side + size * 2, size)
    for key, marks, way in (("example", None, -1), ("example_solved", EXAMPLE_SOLUTION, 1)):
        middle, bold = (sheet.width + way * (side + gap)) / 2, flow.face.bold
        label = bold.shorten(sheet.words(key), size, side + gap / 2)
        flow.add(Text(middle, flow.y + size * 1.07, label, size, bold, "centre"))
        flow.add(Diagram(middle - side / 2, flow.y + size * 1.7, cell, EXAMPLE, marks))
    flow.y += side + size * 3.6
