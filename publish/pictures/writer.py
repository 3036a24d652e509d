"""The files of an SVG or PNG output: one for each puzzle, and one for each answer."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...model.language.words import Words
from ...model.paper import SMALLEST_TEXT, parse_width
from ...model.print_options import PrintOptions
from ...solver import Grid
from ...solver.marks import Marks
from ..job import Content, Job, Place, Target
from .images import to_png, to_svg
from .picture import font_size, largest_number


def paths(target: Target) -> list[Path]:
    return target.numbered(_endings(target))


def places(target: Target) -> Iterator[Place]:
    answers = target.numbered(["-answer"]) if len(_endings(target)) > 1 else [None] * target.count
    return map(Place, target.numbered(), answers)


def svg(job: Job) -> Iterator[Content]:
    options, how = job.options, _how(job.options)
    for grid, marks in _subjects(job):
        drawn = to_svg(grid, marks, outlines=options.outlines, **how)
        yield Content([drawn.encode()], notes=_notes(grid, options.width))


def png(job: Job) -> Iterator[Content]:
    how = _how(job.options)
    for grid, marks in _subjects(job):
        yield Content([to_png(grid, marks, **how)], notes=_notes(grid, job.options.width))


def _how(options: PrintOptions) -> dict[str, Any]:
    banner = Words(options.language, options.words)("draft") if options.draft else None
    return {"bare": options.bare, "width": options.width, "banner": banner}


def _notes(grid: Grid, width: str | None) -> list[str]:
    if width and font_size(largest_number(grid.numbers)) * parse_width(width) / grid.columns < SMALLEST_TEXT:
        return [f"at that `width` the figures of a {grid.size} grid are under {SMALLEST_TEXT:g} pt, and hard to read"]
    return []


def _endings(target: Target) -> tuple[str, ...]:
    return ("",) if target.options.answers == "none" or target.options.draft or target.is_pipe else ("", "-answer")


def _subjects(job: Job) -> Iterator[tuple[Grid, Marks | None]]:
    for puzzle in job.pack:
        yield from ((puzzle.grid, puzzle.solution if ending else None) for ending in _endings(job.target))
