"""Putting the parts of a worksheet or a book in order, and settling a book's gutter."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ....solver import Grid, Puzzle
from ..chapters import Chapter, Numbered, Preview, into_chapters, preview_of
from ..print_options import PrintOptions
from . import matter
from .answers import answer_pages
from .pages import Page
from .paper import FEWEST_PAGES, GUTTERS, gutter_for
from .puzzles import PuzzlePages
from .sheet import Sheet, choose_sheet
from .walkthrough import walkthrough_pages

_CELLS_TO_A_WALKTHROUGH_PAGE = 10  # a cautious guess, for before the puzzles are made


class Document(NamedTuple):
    sheet: Sheet
    title: str
    pages: list[Page]
    notes: list[str]


class _Part(NamedTuple):
    title: str
    pages: list[Page]


def check_printable(title: str | None, previews: Counter[Preview], options: PrintOptions) -> None:
    """Refuse now what could not be printed later."""
    sheet = _checked_sheet(title, list(previews), options)
    if options.book and options.paper and replace(sheet, inner_margin=GUTTERS[-1][1]).misfit(list(previews)):
        # Whether the grids fit depends on the gutter, and so on the page count: lay out stand-ins.
        stand_ins = [puzzle for preview, count in previews.items() for puzzle in [_stand_in(preview)] * count]
        pages = len(plan(title, stand_ins, replace(options, walkthrough=False)).pages)
        if options.walkthrough:
            pages += sum(count * p.size[0] * p.size[1] for p, count in previews.items()) // _CELLS_TO_A_WALKTHROUGH_PAGE
            choose_sheet(options, list(previews), gutter_for(pages))


def _stand_in(preview: Preview) -> Puzzle:
    grid = Grid([[preview.largest] * preview.size[1]] * preview.size[0])
    return Puzzle(grid, (), preview.level, 0, {}, "logic", preview.section)


def _checked_sheet(title: str | None, previews: Sequence[Preview], options: PrintOptions) -> Sheet:
    sheet, _ = choose_sheet(options, previews, GUTTERS[0][1])
    texts = [("the title", title), *(("the section", preview.section) for preview in previews)]
    texts += [(f"the {name}", getattr(options, name)) for name in ("subtitle", "author", "copyright", "introduction")]
    for what, text in (*texts, *((f"words.{key}", word) for key, word in options.words.items())):
        sheet.face.check(what, text or "")
    return sheet


def plan(title: str | None, puzzles: Sequence[Puzzle], options: PrintOptions, *, key: bool = False) -> Document:
    """The main document or, with `key`, the answers on their own. The narrowest gutter that serves is taken.

    The request must have passed `check_printable`.
    """
    previews = list(dict.fromkeys(map(preview_of, puzzles)))
    gutters = (gutter for _, gutter in GUTTERS)
    while True:
        gutter = next(gutters)
        sheet, notes = choose_sheet(options, previews, gutter)
        document = _Planner(sheet, (title or "").strip() or sheet.words("title"), puzzles).document(key)
        if not options.book or gutter_for(len(document.pages)) <= gutter:
            return document._replace(notes=notes + document.notes + _printers_warnings(document))


def _printers_warnings(document: Document) -> list[str]:
    count, paper = len(document.pages), document.sheet.paper
    if document.sheet.options.book and not paper.is_bindable:
        return [f"{paper.name} is larger than print-on-demand printers bind, which is 8.5x11 or A4"]
    if not document.sheet.options.book or FEWEST_PAGES <= count <= paper.most_pages:
        return []
    remedy = "add puzzles, or lower `per_page`" if count < FEWEST_PAGES else "split the book, or raise `per_page`"
    return [f"{count} pages is outside the printers' range of {FEWEST_PAGES} to {paper.most_pages}; {remedy}"]


class _Planner:
    def __init__(self, sheet: Sheet, title: str, puzzles: Sequence[Puzzle]) -> None:
        self._sheet, self._title, self._options = sheet, title, sheet.options
        self._chapters = into_chapters(puzzles, sheet.options.first_number, sheet.words)
        self._items: list[Numbered] = [item for chapter in self._chapters for item in chapter.puzzles]
        self._grids = PuzzlePages(sheet)

    def document(self, key: bool) -> Document:
        parts = self._solutions(answers=True) if key else self._puzzles()
        if not key and self._options.answers != "separate":
            parts += self._solutions(answers=self._options.answers == "back")
        for part in parts:
            part.pages[0].bookmarks.insert(0, (part.title, 0))
        if self._options.book:
            pages = self._book(parts, key)
        else:
            pages = [] if key else matter.rules_pages(self._sheet, self._title)
            pages += [page for part in parts for page in part.pages]
        sizes = ", ".join(f"{rows}x{columns}" for rows, columns in sorted(self._grids.thinned))
        note = (
            f"{self._options.per_page} to a page would make the cells of {sizes} too small, so those pages hold fewer"
        )
        return Document(self._sheet, self._title, pages, [note] if sizes else [])

    def _puzzles(self) -> list[_Part]:
        chapters = self._chapters
        if not self._options.book and not any(chapter.named for chapter in chapters):
            chapters = [Chapter(self._sheet.words("puzzles"), False, self._items)]
        parts = []
        for chapter in chapters:
            opening = matter.opening_pages(self._sheet, chapter) if self._options.book else []
            heading = chapter.title if self._options.book or chapter.named else self._title
            parts.append(_Part(chapter.title, opening + self._grids.pages(chapter.puzzles, heading)))
        return parts

    def _solutions(self, *, answers: bool) -> list[_Part]:
        sheet, words, parts = self._sheet, self._sheet.words, []
        if answers:
            alone = self._options.answers == "separate" and not self._options.book  # a key must name its sheet
            parts.append(_Part(words("answers"), answer_pages(sheet, self._items, self._title if alone else None)))
        if self._options.walkthrough:
            parts.append(_Part(words("walkthroughs"), walkthrough_pages(sheet, self._items)))
        return parts

    def _book(self, parts: list[_Part], key: bool) -> list[Page]:
        """Every part opens on a right-hand page, and the page count is even."""
        sheet, options = self._sheet, self._options
        pages = matter.title_pages(sheet, self._title)
        if options.copyright:
            pages += matter.copyright_pages(sheet, options.copyright)
        if not key:
            parts = [_Part(sheet.words("rules"), matter.rules_pages(sheet)), *parts]
            if options.introduction:
                introduction = matter.introduction_pages(sheet, options.introduction)
                parts.insert(0, _Part(sheet.words("introduction"), introduction))
        pages = _even(pages)
        start = len(pages) + len(_even(matter.contents_pages(sheet, [(part.title, 0) for part in parts]))) + 1
        entries, body = [], []
        for part in parts:
            entries.append((part.title, start + len(body)))
            body += _even(part.pages)
        return pages + _even(matter.contents_pages(sheet, entries)) + body


def _even(pages: list[Page]) -> list[Page]:
    return pages + [Page(numbered=False)] * (len(pages) % 2)
