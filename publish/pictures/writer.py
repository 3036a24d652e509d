"""The files of an SVG or PNG output: one for each puzzle, and one for each answer."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from ...model.language.words import Words
from ...model.paper import SMALLEST_TEXT, parse_width
from ...solver import Grid
from ...solver.marks import Marks
from ..job import Content, Job, Place, Target
from .images import to_png, to_svg
from .picture import figure_size

_AT_ONCE, _AHEAD = 4, 32  # pictures; the largest takes 150 MB while it is drawn


def paths(target: Target) -> list[Path]:
    return target.numbered(_endings(target))


def places(target: Target) -> Iterator[Place]:
    answers = target.numbered(["-answer"]) if len(_endings(target)) > 1 else [None] * target.count
    return map(Place, target.numbered(), answers)


def svg(job: Job) -> Iterator[Content]:
    return _contents(job, lambda *drawn, **how: to_svg(*drawn, outlines=job.options.outlines, **how).encode())


def png(job: Job) -> Iterator[Content]:
    return _contents(job, to_png)


def _contents(job: Job, draw: Callable[..., bytes]) -> Iterator[Content]:
    """Threads draw several at once. Most of a PNG's time goes into compressing, which runs on several cores."""
    options = job.options
    banner = Words(options.language, options.words)("draft") if options.draft else None

    def content(grid: Grid, marks: Marks | None) -> Content:
        picture = draw(grid, marks, bare=options.bare, width=options.width, banner=banner)
        return Content([picture], notes=_notes(grid, options.width))

    rest = ((one.grid, one.solution if ending else None) for one in job.pack for ending in _endings(job.target))
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        while some := list(islice(rest, _AHEAD)):
            yield from threads.map(content, *zip(*some, strict=True))


def _notes(grid: Grid, width: str | None) -> list[str]:
    if width and figure_size(grid) * parse_width(width) / grid.columns < SMALLEST_TEXT:
        return [f"at that `width` the figures of a {grid.size} grid are under {SMALLEST_TEXT:g} pt, and hard to read"]
    return []


def _endings(target: Target) -> tuple[str, ...]:
    return ("",) if target.options.answers == "none" or target.options.draft or target.is_pipe else ("", "-answer")
