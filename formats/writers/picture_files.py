"""The files of an SVG or PNG output: one for each puzzle, and one for each answer."""

from collections.abc import Iterator
from pathlib import Path

from ...solver import Grid
from ...solver.marks import Marks
from .job import Content, Job, Target
from .pictures import to_png, to_svg


def paths(target: Target) -> list[Path]:
    return target.numbered(_endings(target))


def svg(job: Job) -> Iterator[Content]:
    options = job.options
    for grid, marks in _subjects(job):
        yield Content([to_svg(grid, marks, bare=options.bare, width=options.width, outlines=options.outlines).encode()])


def png(job: Job) -> Iterator[Content]:
    for grid, marks in _subjects(job):
        yield Content([to_png(grid, marks, bare=job.options.bare, width=job.options.width)])


def _endings(target: Target) -> tuple[str, ...]:
    return ("",) if target.options.answers == "none" or target.is_pipe else ("", "-answer")


def _subjects(job: Job) -> Iterator[tuple[Grid, Marks | None]]:
    for puzzle in job.puzzles():
        yield from ((puzzle.grid, puzzle.solution if ending else None) for ending in _endings(job.target))
