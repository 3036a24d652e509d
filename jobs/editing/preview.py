"""The files of a PDF output, planned whole and drawn a few pages at a time."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...generator import Recipe
from ...model.pack import Pack
from ...publish.chapters import preview_of
from ...publish.job import Content, Job, Target
from ...publish.pdf import writer as files
from ...publish.pdf.document import Document
from ...publish.pdf.pages import Link
from ...publish.pdf.render import render
from ...publish.pdf.sheet import MARGIN
from ...solver.cancelling import checkpoint
from .walkthroughs import UNMEASURED, Walkthroughs


class Spot(NamedTuple):
    """Where a puzzle or its answer stands, in shares of the page."""

    number: int  # its place in the pack, from 1
    box: tuple[float, float, float, float]  # left, top, width and height


class PagePlan(NamedTuple):
    titles: list[str]  # of the parts that begin on it
    spots: list[Spot]
    is_ready: bool = True  # or else it is a walkthrough's that has not been reached


class Printout(NamedTuple):
    name: str  # 'pages', 'answers' or 'cover'
    pages: list[PagePlan]
    notes: list[str]
    draw: Callable[[Sequence[int]], bytes]  # a PDF of the pages with these numbers, from 1
    is_bound: bool = False  # then its even pages face the odd ones
    is_whole: bool = True  # or else the count of pages, and what follows from it, is a guess


def printouts(pack: Pack, recipe: Recipe, walkthroughs: Walkthroughs) -> list[Printout]:
    checkpoint()
    job, names = _job(pack, recipe), ("pages", "answers")
    files.check(job.target, job.pack.title, Counter(map(preview_of, pack)))
    if job.options.bare:
        return [_bare(name, pack, recipe, index) for index, name in enumerate(names[: len(files.paths(job.target))])]
    items = job.numbered()
    documents = files.planned(job, items, walkthroughs.pages)
    inside = [_planned(name, one, job.options.first_number) for name, one in zip(names, documents, strict=False)]
    covers = map(_cover, files.cover(job, items, documents[0]))
    return [one._replace(is_whole=walkthroughs.is_whole) for one in (*covers, *inside)]


def _job(pack: Pack, recipe: Recipe) -> Job:
    target = Target(Path("pages.pdf"), recipe.print_options, len(pack))
    return Job(target, replace(pack, title=recipe.title or pack.title))


def _planned(name: str, document: Document, first_number: int) -> Printout:
    sheet, pages = document.sheet, []
    width, height = sheet.paper.width, sheet.paper.height
    for number, page in enumerate(document.pages, 1):
        left, top, spots = sheet.left(number), MARGIN + sheet.head_room, []
        for mark in page.marks:
            if isinstance(mark, Link) and (named := re.fullmatch(r"(?:puzzle|answer) (\d+)", mark.name)):
                box = (left + mark.x) / width, (top + mark.y) / height, mark.width / width, mark.height / height
                spots.append(Spot(int(named[1]) - first_number + 1, box))
        pages.append(
            PagePlan([title for title, depth in page.bookmarks if not depth], spots, UNMEASURED not in page.marks)
        )
    return Printout(name, pages, document.notes, partial(render, document, None), sheet.options.book)


def _cover(content: Content) -> Printout:
    pdf = b"".join(content.chunks)
    return Printout("cover", [PagePlan([], [])], list(content.notes), lambda numbers: pdf)


def _bare(name: str, pack: Pack, recipe: Recipe, index: int) -> Printout:
    """Each grid is a page by itself."""

    def draw(numbers: Sequence[int]) -> bytes:
        chosen = replace(pack, puzzles=[pack[number - 1] for number in numbers])
        return b"".join(list(files.contents(_job(chosen, recipe)))[index].chunks)

    pages = [PagePlan([], [Spot(number, (0, 0, 1, 1))]) for number in range(1, len(pack) + 1)]
    return Printout(name, pages, [], draw)
