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
    return (Content([to_svg(grid, marks).encode()]) for grid, marks in _subjects(job))


def png(job: Job) -> Iterator[Content]:
    return (Content([to_png(grid, marks)]) for grid, marks in _subjects(job))


def _endings(target: Target) -> tuple[str, ...]:
    return ("",) if target.options.answers == "none" or target.is_pipe else ("", "-answer")


def _subjects(job: Job) -> Iterator[tuple[Grid, Marks | None]]:
    for puzzle in job.puzzles():
        yield from ((puzzle.grid, puzzle.solution if ending else None) for ending in _endings(job.target))
