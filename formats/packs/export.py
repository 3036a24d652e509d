"""Loading, merging, selecting and writing packs."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...solver import Grid, InputError, grade
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..files import PathLike, Paths, as_paths, file_errors
from ..readers.entries import Entry, load
from ..readers.sources import Sources, as_sources, grid_of, open_source
from ..values import text
from ..writers.chapters import Preview, preview_of
from ..writers.job import Item, Progress
from ..writers.output import Output, Written, check_outputs
from ..writers.print_options import PrintOptions
from .intake import adopt
from .pack import Pack, pack_from_header, puzzle_from_line, puzzle_from_record, record_line
from .selection import Choices, Selection

_IN_MEMORY = 1 << 24
_PROVENANCE = ("title", "seed", "generator", "request")


def load_pack(source: PathLike, *, format: str | None = None, time_limit: float = DEFAULT_TIME_LIMIT) -> Pack:
    """Any input as a pack, in memory. Each puzzle is checked, or graded and proved, as by `export`."""
    with open_source(source, format) as opened:
        records = (adopt(load(pending), opened.header, time_limit, with_steps=False) for pending in opened.entries)
        return replace(pack_from_header(opened.header), puzzles=tuple(map(puzzle_from_record, records)))


def write(
    pack: Pack,
    path: PathLike,
    options: PrintOptions | None = None,
    *,
    format: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Written:
    """Write a pack as it stands, in the format that the extension names. An existing file needs `force`."""
    if not pack.puzzles:
        raise InputError("the pack holds no puzzle")
    output = Output(path, options, format)
    items = [Item(puzzle=puzzle) for puzzle in pack]
    output.name_after(items)
    check_outputs([output], pack.title, Counter(map(preview_of, pack)), len(pack))
    for puzzle in pack:
        output.check_grid(puzzle.grid)
    if not force:
        output.refuse_to_replace(len(pack))
    return output.write(pack, items, len(pack), progress, replace=force)


def export(
    sources: Sources,
    outputs: Paths,
    options: PrintOptions | None = None,
    *,
    from_format: str | None = None,
    to_format: str | None = None,
    title: str | None = None,
    level: Choices = (),
    size: Choices = (),
    number: Choices = (),
    id: Choices = (),
    with_steps: bool = False,
    force: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
) -> list[Written]:
    """Do what `hitori export` does. Nothing is written until every puzzle has been read and checked."""
    targets = [Output(path, options, to_format) for path in as_paths(outputs)]
    with Export(targets, Selection(level, size, number, id), title, with_steps, force, time_limit) as job:
        job.gather(as_sources(sources), from_format, progress)
        return job.write(progress)


class Export:
    """Gathers puzzles in a temporary file, so that memory stays constant, then writes each output from it."""

    def __init__(
        self,
        outputs: list[Output],
        selection: Selection,
        title: str | None,
        with_steps: bool,
        force: bool,
        time_limit: float,
    ) -> None:
        self._outputs, self._selection, self._with_steps, self._force = outputs, selection, with_steps, force
        self._title = title and text("title", title)
        self._time_limit = checked_time_limit(time_limit)
        self.as_pack = any(output.needs_solutions for output in outputs)
        self._headers: list[Mapping[str, Any] | None] = []
        self._ids: set[bytes] = set()
        self._notes: list[str] = []
        self._count = self._seen = self._duplicates = 0
        self._check(self._title, Counter(), 1)
        self._spool = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    def __enter__(self) -> "Export":
        return self

    def __exit__(self, *error: object) -> None:
        self._spool.close()

    def gather(self, sources: Iterable[PathLike | Pack], format: str | None, progress: Progress | None) -> None:
        for source in sources:
            with open_source(source, format) as opened:
                self._headers.append(opened.header)
                total = self._seen + (opened.total or 0)
                for pending in opened.entries:
                    self._seen += 1
                    if self._selection.takes_number(self._seen):
                        self._take(load(pending), opened.header)
                    if progress:
                        progress(self._seen, max(total, self._seen))
        self._selection.check_found(self._seen)
        if not self._count:
            raise InputError(f"none of the {self._seen} puzzles is selected")
        if self._duplicates:
            self._notes.append(f"left out {self._duplicates} duplicate(s) of earlier puzzles")

    def _take(self, entry: Entry, header: Mapping[str, Any] | None) -> None:
        grid = grid_of(entry)
        if not self._selection.takes_grid(grid, entry.fields.get("id")):
            return
        record = self._pack_record(entry, grid, header) if self.as_pack else self._grid_record(entry, grid)
        if record is None:
            return
        try:
            for output in self._outputs:
                output.check_grid(grid)
        except InputError as error:
            raise InputError(f"{entry.place}: {error}") from None
        if entry.warning:
            self._notes.append(entry.warning)
        with file_errors("a temporary file", "write"):
            self._spool.write(record_line(record) + b"\n")
        self._count += 1

    def _pack_record(self, entry: Entry, grid: Grid, header: Mapping[str, Any] | None) -> dict[str, Any] | None:
        """None for a puzzle of another level, and for a duplicate."""
        record = adopt(entry, header, self._time_limit, with_steps=self._with_steps)
        levels, name = self._selection.levels, bytes.fromhex(grid.id)
        if levels and record["level"] not in levels:
            return None
        if name in self._ids:
            self._duplicates += 1
            return None
        self._ids.add(name)
        return record

    def _grid_record(self, entry: Entry, grid: Grid) -> dict[str, Any] | None:
        """None for a puzzle of another level. It is graded only if a level was chosen."""
        levels = self._selection.levels
        if levels and grade(grid, time_limit=self._time_limit).level not in levels:
            return None
        return {**entry.fields, "grid": grid.to_lists()}

    def lines(self) -> Iterator[bytes]:
        self._spool.seek(0)
        return (line[:-1] for line in self._spool)

    def write(self, progress: Progress | None) -> list[Written]:
        pack = self._empty_pack()
        for output in self._outputs:
            output.name_after(Item(line=line) for line in self.lines())
        to_pdf = any(output.format.check for output in self._outputs)
        self._check(pack.title, self._previews() if to_pdf else Counter(), self._count)
        written = [
            output.write_lines(pack, self.lines(), self._count, progress, replace=self._force)
            for output in self._outputs
        ]
        return [replace(first, notes=(*self._notes, *first.notes)) for first in written[:1]] + written[1:]

    def _check(self, title: str | None, previews: Counter[Preview], count: int) -> None:
        check_outputs(self._outputs, title, previews, count)
        for output in () if self._force else self._outputs:
            output.refuse_to_replace(count)

    def _previews(self) -> Counter[Preview]:
        return Counter(preview_of(puzzle_from_line(line)) for line in self.lines())

    def _empty_pack(self) -> Pack:
        """A seed and a request describe one whole pack; after a merge or a selection they move to `sources`."""
        packs = [pack_from_header(header) for header in self._headers]
        title = self._title or next((pack.title for pack in packs if pack.title), None)
        if len(packs) == 1 and self._count == self._seen:
            return replace(packs[0], title=title)
        extra = {key: value for pack in reversed(packs) for key, value in pack.extra.items()}
        sources = [
            {key: header[key] for key in (*_PROVENANCE, *pack.extra) if key in header}
            for header, pack in zip(self._headers, packs, strict=True)
            if header
        ]
        return Pack((), title, extra=extra | {"sources": sources} if sources else extra)
