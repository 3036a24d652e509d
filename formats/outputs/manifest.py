"""The manifest: a table of what the other outputs wrote, a row a puzzle, for a page layout's data merge."""

import os
from collections.abc import Iterator
from pathlib import Path

from ...model.paths import PathLike
from ...model.print_options import PrintOptions
from ...publish.job import Content, Job, Place, answers_for, sheets_of
from ...publish.spreadsheet import csv_file
from ...solver import InputError
from .kinds import Format
from .output import Output


def _places(output: Output, job: Job) -> Iterator[Place]:
    """An answer that waits for a later day is in no file."""
    places = output.places(job.target.count)
    if not output.answers_next:
        return places
    beside, at_the_back = answers_for(job.numbered(), job.options, job)
    held = {item.number for item in (*beside.values(), *(() if output.is_series else at_the_back))}
    pairs = zip(job.target.printed, places, strict=True)
    return (place if number in held else place._replace(answer_file=None) for number, place in pairs)


class Manifest(Output):
    """Each output has two columns, and those with a file for each puzzle come first. A pack is listed only if alone."""

    def __init__(self, path: PathLike, outputs: list[Output], options: PrintOptions) -> None:
        super().__init__(path, options, "csv")
        if self.is_series:
            cause = f"{path}: the `manifest` is one file, so its name cannot have a field in braces"
            raise InputError(cause, key=("print", "manifest"))
        self.format = Format("manifest", lambda job: [Content(csv_file(self._rows(job)))])
        listed = [output for output in outputs if not output.holds_pack] or list(outputs)
        self._listed = sorted(listed, key=lambda output: not (output.is_series or output.format.makes_folder))

    def _rows(self, job: Job) -> Iterator[list[object]]:
        endings = ["", *(f"_{number}" for number in range(2, len(self._listed) + 1))]
        files = [name + ending for ending in endings for name in ("file", "answer_file")]
        pupils = self._pupils(job)
        yield ["number", "date", "level", "size", "id", *files, *["pupil"] * bool(pupils)]
        places = (_places(output, job) for output in self._listed)
        for number, puzzle, *own in zip(job.target.printed, job.pack, *places, strict=True):
            paths = [
                None if pupils and number not in pupils and output.format.name == "pdf" else path
                for output, place in zip(self._listed, own, strict=True)
                for path in place
            ]
            facts = [number, puzzle.date, puzzle.level, puzzle.grid.size, puzzle.grid.id]
            yield [*facts, *map(self._from_here, paths), *[pupils.get(number)] * bool(pupils)]

    def _pupils(self, job: Job) -> dict[int, str | None]:
        if not (job.options.pupils and any(output.format.name == "pdf" for output in self._listed)):
            return {}
        return {item.number: item.pupil for share in sheets_of(job.numbered(), job.options.pupils) for item in share}

    def _from_here(self, path: Path | None) -> str | None:
        """A name that a spreadsheet would take for a formula starts with './', and so stays a true path."""
        if path is None:
            return None
        try:
            relative = Path(os.path.relpath(path, self.path.parent)).as_posix()
        except ValueError:  # on another drive
            return str(path.absolute())
        return relative if relative[0].isalnum() or relative[0] == "." else f"./{relative}"
