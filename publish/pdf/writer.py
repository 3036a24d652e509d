"""The files of a PDF output. Every command imports this, so fpdf2 and the layout wait until they are needed."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from ...model.pupils import check_enough
from ...solver import InputError
from ..chapters import Preview
from ..job import Content, Job, Numbered, Place, Target

if TYPE_CHECKING:
    from .document import Document
    from .walkthrough import Walkthroughs


def paths(target: Target) -> list[Path]:
    key, cover = target.beside("-answers") if _has_key(target) else None, _cover_path(target)
    return [path for path in (target.path, key, cover) if path]


def places(target: Target) -> list[Place]:
    """In a series, an answer that goes with the next puzzle is in another target."""
    answers = target.options.answers
    has_own = answers != "none" and not (answers == "next" and target.in_series)
    key = target.beside("-answers") if _has_key(target) else target.path if has_own else None
    return [Place(target.path, key)] * target.count


def check(target: Target, title: str | None, previews: Counter[Preview]) -> None:
    from .checks import check_printable

    options = target.options
    if _cover_path(target) and not _is_one_book(target):
        cause = "a `cover` goes round one book: it needs `book=True`, and one file for all the puzzles"
        raise InputError(cause, key=("print", "cover"))
    if options.pupils and target.in_series:
        cause = "the sheets of `pupils` go into one PDF, so its name cannot have {date}, {number} or {id}"
        raise InputError(cause, key=("print", "pupils"))
    if options.pupils and previews:
        check_enough(target.count, len(options.pupils))
    if options.bare:
        return
    sheet = check_printable(target, title, previews)
    if _cover_path(target):
        from .cover.wrap import check_cover

        check_cover(sheet, title)


def contents(job: Job) -> list[Content]:
    """All are made before any is written, so that a failure leaves no half of a set."""
    from .bare import bare_pdfs
    from .render import render
    from .walkthrough import walkthrough_pages

    items = job.numbered()
    if job.options.bare:
        return bare_pdfs(items, job.options, _has_key(job.target))
    documents = planned(job, items, walkthrough_pages)
    made = [Content([render(one, job.progress)], len(one.pages), one.notes) for one in documents]
    return made + cover(job, items, documents[0])


def _is_one_book(target: Target) -> bool:
    return target.options.book and not target.options.bare and not target.in_series


def _has_key(target: Target) -> bool:
    """Bare grids have their answers in a second file, as pictures do, and so have pupils' sheets."""
    options = target.options
    apart = bool(options.bare or options.pupils) and options.answers != "none" and not target.is_pipe
    return options.answers == "separate" or apart


def _cover_path(target: Target) -> Path | None:
    """A recipe's `cover = true` holds wherever a cover makes sense."""
    cover = target.options.cover
    if isinstance(cover, bool):
        return target.beside("-cover") if cover and _is_one_book(target) and not target.is_pipe else None
    return Path(cover)


def planned(job: Job, items: list[Numbered], walk: "Walkthroughs") -> list["Document"]:
    """The main document, and the key if it has a file of its own."""
    from .document import Planner
    from .pupils import class_documents

    files = 1 + _has_key(job.target)
    if job.options.pupils:
        return class_documents(job.pack.title, items, job.options, walk)[:files]
    planner = Planner(job.pack.title, items, job.options, job)
    return [planner.plan(key=key, walk=walk) for key in (False, True)[:files]]


def cover(job: Job, items: list[Numbered], book: "Document") -> list[Content]:
    """None or one."""
    if not _cover_path(job.target):
        return []
    from .cover.wrap import cover_pdf

    pdf, notes = cover_pdf(book.sheet, book.title, [item.puzzle for item in items], len(book.pages))
    return [Content([pdf], 1, notes)]
