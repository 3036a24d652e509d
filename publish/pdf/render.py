"""Drawing planned pages, with their running heads, page numbers, bookmarks and links."""

from collections.abc import Callable, Iterator, Sequence

from ..pictures.picture import INK, PAPER, THINNEST
from .canvas import Canvas
from .document import Document
from .ornaments import DARK_GREY, GREY, PALE, wave
from .pages import Line, Link, Mark, Page, Panel, Text
from .sheet import MARGIN, Sheet
from .typeface import tidy


def render(
    document: Document, on_page: Callable[[int, int], object] | None = None, only: Sequence[int] | None = None
) -> bytes:
    """`only` picks pages by their numbers, from 1, for a preview. They look as in the whole, but have no links."""
    sheet, title, pages, _ = document
    numbers, navigable = only or range(1, len(pages) + 1), not (only or sheet.options.book)
    pages = [page.in_full() if number in numbers else page for number, page in enumerate(pages, 1)]
    placed = [(number, mark) for number, page in enumerate(pages, 1) for mark in page.marks]
    targets = {mark.name: (number, mark.y) for number, mark in placed if isinstance(mark, Link)}
    canvas = Canvas(sheet.face, set(title).union(*(mark.text for _, mark in placed if isinstance(mark, Text))))
    pdf = canvas.pdf
    if not sheet.options.book:
        pdf.set_title(tidy(title))
        pdf.set_lang(sheet.words.language)
    for done, number in enumerate(numbers, 1):
        pdf.add_page(format=(sheet.paper.width, sheet.paper.height))
        canvas.x, canvas.y = sheet.left(number), MARGIN + sheet.head_room
        for bookmark, depth in pages[number - 1].bookmarks if navigable else ():
            pdf.start_section(tidy(bookmark), depth)
        for mark in _with_head_and_number(document, pages[number - 1], number):
            if isinstance(mark, Text) and mark.page_of:
                mark = mark._replace(text=mark.text.replace("{page}", str(targets[mark.page_of][0])))
            elif isinstance(mark, Link) and navigable and mark.to in targets:
                target = pdf.add_link(page=targets[mark.to][0], y=canvas.y + targets[mark.to][1])
                pdf.link(canvas.x + mark.x, canvas.y + mark.y, mark.width, mark.height, target)
            canvas.draw(mark)
        if on_page:
            on_page(done, len(numbers))
    return canvas.finish()


def _with_head_and_number(document: Document, page: Page, number: int) -> Iterator[Mark]:
    sheet = document.sheet
    numbered = page.numbered and (sheet.options.book or len(document.pages) > 1)
    y = sheet.small_size * 1.1 - sheet.head_room
    taken = sheet.face.regular.width(f"{number}  ", 16) + 8 if numbered and not sheet.foot_room else 0
    if sheet.options.book and page.heading:
        yield from _book_head(sheet, page.heading if number % 2 else document.title, number, y, taken)
    elif not sheet.options.book and page.heading is not None:
        yield from _worksheet_head(sheet, page, y, sheet.width - taken)
    yield from page.marks
    if numbered:
        yield from _page_number(sheet, number, y)


def _book_head(sheet: Sheet, text: str, number: int, y: float, taken: float) -> Iterator[Mark]:
    """The title on the left-hand page and the chapter on the right. The page number has `taken` the outer end."""
    size, manner = sheet.small_size, sheet.theme.titles
    style, ink = sheet.face.style(manner in ("bar", "wave"), False), DARK_GREY if manner == "open" else INK
    x, align = (sheet.width - taken, "right") if number % 2 else (taken, "left")
    yield Text(x, y, style.shorten(sheet.cased(text), size, sheet.width - taken), size, style, align, ink)
    if manner == "wave":
        yield wave(0, y + size * 0.4 + 3, sheet.width, 1, GREY)
    elif manner != "open":
        yield Line(0, y + size * 0.55, sheet.width, 2 if manner == "bar" else THINNEST)


def _worksheet_head(sheet: Sheet, page: Page, y: float, width: float) -> Iterator[Mark]:
    """Blanks to fill, which have the whole line if there is no heading."""
    size, regular, bold = sheet.small_size, sheet.face.regular, sheet.face.bold
    heading = bold.shorten(page.heading or "", size, width * (0.36 if page.name_line else 1))
    yield Text(0, y, heading, size, bold)
    blanks = (("name", 0.4, 0.76), ("date", 0.78, 1)) if heading else (("name", 0, 0.66), ("date", 0.7, 1))
    for key, start, end in blanks if page.name_line else ():
        label = regular.shorten(sheet.words(key), size, width * (end - start) - size)
        blank = width * start + regular.width(label, size) + size * 0.4
        yield from (Text(width * start, y, label, size), Line(blank, y + 1, width * end - blank))
        if key == "name" and page.pupil:
            room = width * end - blank - size * 0.4
            large = max(size, bold.size_to_fit(tidy(page.pupil), size * 1.5, room))
            yield Text(blank + 2, y - 2, bold.shorten(page.pupil, large, room), large, bold)


def _page_number(sheet: Sheet, number: int, head_line: float) -> list[Mark]:
    size, bottom, on_the_left = sheet.small_size, sheet.height + sheet.foot_room, sheet.options.book and not number % 2
    y, manner = bottom - size * 0.3 if sheet.foot_room else head_line, sheet.theme.titles
    if sheet.foot_room and not sheet.options.book:
        return [Text(sheet.width / 2, y, str(number), size, align="centre")]
    if sheet.foot_room and manner in ("bar", "wave"):
        width, height = sheet.face.bold.width(str(number), size) + 12, 14
        x = 0 if on_the_left else sheet.width - width
        fill, radius, ink = (INK, 0, PAPER) if manner == "bar" else (PALE, height, INK)
        figures = Text(x + 6, bottom - height / 2 + size * 0.35, str(number), size, sheet.face.bold, ink=ink)
        return [Panel(x, bottom - height, width, height, fill, radius), figures]
    return [Text(0 if on_the_left else sheet.width, y, str(number), size, align="left" if on_the_left else "right")]
