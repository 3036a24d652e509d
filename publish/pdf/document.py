"""Putting the parts of a worksheet or a book in order, and settling a book's gutter."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...model.language.words import Words
from ...model.paper import FEWEST_PAGES, GUTTERS, INCH, gutter_for
from ...model.print_options import PrintOptions, number_spans
from ...solver.errors import quoted
from ..chapters import Chapter, Numbered, into_chapters, preview_of
from ..job import Job, answers_for
from .answers import answer_pages
from .claims import false_claims, volume_of
from .flow import Flow
from .guide import Guide
from .hints import starters, write_hints
from .markdown import notes_on_prose, write_markdown
from .matter import Part, contents_pages, copyright_pages, masthead, prose, rules_pages
from .next_answers import PuzzlesWithAnswers
from .openings import chapter_head, motif, title_pages
from .pages import Link, Page
from .puzzles import PuzzlePages
from .sheet import Sheet, choose_sheet
from .walkthrough import Walkthroughs, walkthrough_pages

_BETWEEN_PARTS = 3.0  # on one page, in type sizes
_SPARSE = 0.4  # a page is so if less of its height is used


class Document(NamedTuple):
    sheet: Sheet
    title: str
    pages: list[Page]
    notes: list[str]


def printed_title(title: str | None, words: Words) -> str:
    return (title or "").strip() or words("title")


class Planner:
    """The request must have passed `check_printable`. The `job` tells of the files before and after this one."""

    def __init__(self, title: str | None, items: list[Numbered], options: PrintOptions, job: Job | None = None) -> None:
        words, self._in_series = Words(options.language, options.words), job and job.target.in_series
        volume = options.volume or volume_of(f"{title}\n{options.subtitle}", words, job and job.pack)
        self.title, self._options, self._items = printed_title(title, words), replace(options, volume=volume), items
        self._chapters = into_chapters(items, words, options.hide_level)
        self._answers = answers_for(items, options, job)
        answered = [*self._answers.beside.values(), *self._answers.at_the_back]
        self.previews = list(dict.fromkeys(preview_of(item.puzzle) for item in (*answered, *items)))
        self._walked = _chosen_for_walkthroughs(answered if options.answers == "next" else items, options)
        self.given, self.notes = starters(self._items, options.starters)
        self.notes += self._unused(words)
        self.notes += false_claims(self.title, None if self._in_series else len(self._items), options, words)
        self._guide = Guide(self._chapters, volume, in_turn=options.book) if options.guide else None

    def _unused(self, words: Words) -> list[str]:
        """Notes on what was asked for and has no place here."""
        options, titles = self._options, {chapter.title for chapter in self._chapters}
        notes = [f"words.{key} is no longer printed" for key in words.retired]
        homeless = [] if self._in_series else [quoted(name) for name in options.chapters if name not in titles]
        notes += [f"no chapter is called {name}, so its text is not printed" for name in homeless]
        if not self._in_series and len(self._walked) < len(_chosen_for_walkthroughs(self._items, options)):
            notes.append("the last day's walkthrough waits for the next day, like its answer")
        if options.width:
            notes.append("the PDF's grids take their size from the paper; `width` needs `bare=True`")
        return [*notes, *notes_on_prose(options)]

    def plan(self, *, key: bool = False, walk: Walkthroughs = walkthrough_pages) -> Document:
        """The main document or, with `key`, the answers on their own. The narrowest gutter that serves is taken."""
        gutter = GUTTERS[0][1]
        while True:
            document = self._document(*choose_sheet(self._options, self.previews, gutter), key, walk)
            if not self._options.book or gutter_for(len(document.pages)) <= gutter:
                return document
            gutter = gutter_for(len(document.pages))

    def _document(self, sheet: Sheet, notes: list[str], key: bool, walk: Walkthroughs) -> Document:
        options = self._options
        grids = PuzzlePages(sheet, self.given)
        if options.answers == "next":
            grids = PuzzlesWithAnswers(sheet, self.given, self._answers.beside)
        if key:
            parts = (self.hints(sheet) if options.pupils else []) + self._solutions(sheet, walk)
        else:
            parts = [self._guide.opening(sheet)] if self._guide else []
            parts += self._book_chapters(sheet, grids) if options.book else self._sheet_chapters(sheet, grids)
            parts += self.hints(sheet)
            parts += [] if options.answers == "separate" else self._solutions(sheet, walk)
            parts += prose(sheet, "back_matter")
        for part in parts:
            part.pages[0].bookmarks.insert(0, (part.title, 0))
        parts = parts if key else self._front(sheet) + parts
        pages = _bound(sheet, self.title, parts) if options.book else [page for part in parts for page in part.pages]
        sizes = ", ".join(f"{rows}x{columns}" for rows, columns in sorted(grids.thinned))
        thinned = f"{options.per_page} to a page would make the cells of {sizes} too small, so those pages hold fewer"
        unbindable = _kdp_warnings(sheet, len(pages), key) if options.book else []
        return Document(sheet, self.title, pages, notes + [thinned] * bool(sizes) + self.notes + unbindable)

    def _book_chapters(self, sheet: Sheet, grids: PuzzlePages) -> list[Part]:
        """A chapter's puzzles start under its head. If there is no room for one, a motif fills that page."""
        parts = []
        for number, chapter in enumerate(self._chapters, 1):
            head = chapter_head(sheet, chapter, number)
            if self._guide:
                self._guide.point_ahead(head, number - 1)
            if not grids.fits_below(chapter.puzzles, head.y):
                head.add(*motif(sheet, head.y, sheet.height))
            parts += self._guide.before(sheet, number - 1) if self._guide else []
            parts.append(Part(chapter.title, grids.pages(chapter.puzzles, chapter.title, head)))
        return parts + (self._guide.before(sheet, len(self._chapters)) if self._guide else [])

    def _sheet_chapters(self, sheet: Sheet, grids: PuzzlePages) -> list[Part]:
        """With no page of rules or guide before them, the first puzzles stand under the masthead."""
        chapters, parts = self._chapters, []
        if not any(chapter.named or chapter.title in self._options.chapters for chapter in chapters):
            chapters = [Chapter(sheet.words("puzzles"), False, self._items)]
        for chapter in chapters:
            heading = chapter.title if chapter.named else self.title
            opens = not parts and self._options.rules != "full" and not self._guide
            lead = masthead(sheet, self.title) if opens else Flow(sheet, heading)
            text = self._options.chapters.get(chapter.title, "")
            if text or (opens and chapter.named):
                lead.subheading(chapter.title)
                write_markdown(lead, text)
            parts.append(Part(chapter.title, grids.pages(chapter.puzzles, heading, lead if text or opens else None)))
        return parts

    def hints(self, sheet: Sheet) -> list[Part]:
        if not self._options.hints:
            return []
        flow = Flow(sheet, sheet.words("hints")).titled()
        write_hints(flow, self._items, self.given, self._guide.taught if self._guide else ())
        return [Part(sheet.words("hints"), flow.pages)]

    def _solutions(self, sheet: Sheet, walk: Walkthroughs) -> list[Part]:
        options, words, parts = self._options, sheet.words, []
        if answered := self._answers.at_the_back:
            alone = options.answers == "separate" and not options.book  # a key must name its sheet
            parts.append(Part(words("answers"), answer_pages(sheet, answered, self.title if alone else None)))
        if self._guide:
            parts.append(self._guide.answers(sheet))
        if self._walked:
            parts.append(Part(words("walkthroughs"), walk(sheet, self._walked)))
        return parts

    def _front(self, sheet: Sheet) -> list[Part]:
        """What comes before the guide and the puzzles."""
        has_rules, from_height = self._options.rules == "full", partial(rules_pages, sheet, None)
        if self._options.book:
            rules = [Part(sheet.words("rules"), from_height(0), from_height)] if has_rules else []
            return prose(sheet, "introduction") + rules
        if has_rules:
            return [Part(self.title, rules_pages(sheet, self.title))]
        return [Part(self.title, masthead(sheet, self.title).pages)] if self._guide else []


def _bound(sheet: Sheet, title: str, parts: Sequence[Part]) -> list[Page]:
    """A book's parts, behind its title page. The only blank page is the last, if the count would be odd."""
    front = title_pages(sheet, title) + (copyright_pages(sheet) if sheet.options.copyright else [])

    def with_contents(numbers: Sequence[int]) -> tuple[list[Page], list[int]]:
        contents = contents_pages(sheet, [(part.title, n) for part, n in zip(parts, numbers, strict=True)])
        return _run_on(sheet, front + contents, parts)

    _, starts = with_contents([0] * len(parts))
    pages, _ = with_contents(starts)
    for page in pages[len(front) :]:  # the theme's motif closes a sparse page of text
        if page.depth < sheet.height * _SPARSE and not any(isinstance(mark, Link) for mark in page.marks):
            page.marks += motif(sheet, sheet.height * _SPARSE, sheet.height * 0.85)
    return pages + [Page(numbered=False)] * (len(pages) % 2)


def _run_on(sheet: Sheet, pages: list[Page], parts: Sequence[Part]) -> tuple[list[Page], list[int]]:
    """All the pages, and the number of the one on which each part starts."""
    starts = []
    for part in parts:
        depth = pages[-1].depth
        top = depth + sheet.text_size * _BETWEEN_PARTS
        lower = part.from_height(top) if part.from_height and top < sheet.height else []
        if len(lower) == 1 or (lower and depth < sheet.height * _SPARSE):
            pages[-1:] = replace(pages[-1], marks=pages[-1].marks + lower[0].marks), *lower[1:]
            starts.append(len(pages) - len(lower) + 1)
        else:
            for page in part.pages:  # one that would be on the wrong side follows a page with only the motif
                pages += [Page(), page] if page.parity == len(pages) % 2 else [page]
                starts += [len(pages)] * (page is part.pages[0])
    return pages, starts


def _chosen_for_walkthroughs(items: list[Numbered], options: PrintOptions) -> list[Numbered]:
    spans = number_spans(options.walkthrough_for)
    return [item for item in items if (any(item.number in span for span in spans) if spans else options.walkthrough)]


def _kdp_warnings(sheet: Sheet, count: int, key: bool) -> list[str]:
    paper, options = sheet.paper, sheet.options
    if paper.width > 8.51 * INCH or paper.height > 11.7 * INCH:
        return [f"{paper.name} is larger than print-on-demand printers bind; KDP's largest are 8.5x11 and A4"]
    is_small = paper.width < 3.99 * INCH or paper.height < 5.99 * INCH
    notes = [f"{paper.name} is smaller than KDP's smallest trim, 4x6 in"] if is_small else []
    most = paper.most_pages(options.stock)
    if FEWEST_PAGES <= count <= most:
        return notes
    if count > most:
        remedy = "split the book" if key else "split the book, or raise `per_page`"
    else:
        remedy = "print them in the book with `answers=back`" if key else "add puzzles, or lower `per_page`"
    what = f"the answers' {count} pages are" if key else f"{count} pages is"
    limits = f"{FEWEST_PAGES} to {most}, by KDP's limits for {paper.name} on {options.stock} paper"
    return [*notes, f"{what} outside the printers' range of {limits}; {remedy}"]
