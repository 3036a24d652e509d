"""A book's parts, put in order behind its title page. The only blank page is the last, if the count would be odd."""

from collections.abc import Sequence
from dataclasses import replace

from .matter import Part, contents_pages, copyright_pages
from .openings import motif, title_pages
from .pages import Link, Page
from .sheet import Sheet

_BETWEEN_PARTS = 3.0  # on one page, in type sizes
_SPARSE = 0.4  # a page is so if less of its height is used


def bound(sheet: Sheet, title: str, parts: Sequence[Part]) -> list[Page]:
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
