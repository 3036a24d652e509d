"""The files of a PDF output. Every command imports this, so fpdf2 and the layout wait until they are needed."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..chapters import Preview
from ..job import Content, Job, Target


def paths(target: Target) -> list[Path]:
    return [target.path, target.beside("-answers")] if target.options.answers == "separate" else [target.path]


def check(target: Target, title: str | None, previews: Counter[Preview]) -> None:
    from .document import check_printable

    check_printable(title, previews, target.options)


def contents(job: Job) -> Iterator[Content]:
    from .document import plan
    from .render import render

    puzzles = list(job.puzzles())
    documents = [plan(job.pack.title, puzzles, job.options, key=index > 0) for index in range(len(paths(job.target)))]
    for index, document in enumerate(documents):
        yield Content([render(document, job.progress)], len(document.pages), () if index else document.notes)
