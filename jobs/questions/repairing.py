"""`repair`: each grid made unique, and the pack of them all."""

import os
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from ...formats.codecs.cells import number_name
from ...formats.naming import own_fields
from ...formats.outputs.atomic import Paths, as_paths
from ...formats.outputs.outputs import Outputs
from ...formats.readers.entries import Pending, load
from ...formats.readers.marks import kept_cells
from ...formats.selection import Choices
from ...generator import Repair, RequestNotMet
from ...generator.mending import api
from ...model.pack import Pack
from ...model.paths import PathLike
from ...model.values import counted
from ...publish.terminal import draw_solution, paragraph
from ...solver import Cell, InputError, ProofError, Puzzle, cell_name, solve
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..inputs import Inputs, Puzzles, Tally
from ..packs.export import export
from ..stream import Stream
from .answer import Answer
from .asking import T, as_it_is

_ABOUT_THE_OLD_GRID = {"verdict", "hardest", "kinds", "style", *api.JSON_KEYS}


def repair(
    sources: Puzzles,
    outputs: Paths = (),
    *,
    keep: PathLike | Iterable[Cell] = (),
    level: str | None = None,
    force: bool = False,
    format: str | None = None,
    key: str | None = None,
    number: Choices = (),
    jobs: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Tally | None = None,
    convert: Callable[[Answer], T] = as_it_is,
) -> Stream[T]:
    """An answer for each grid; its result is a `Repair`. After the last, those that were repaired go to `outputs`."""
    checked_time_limit(time_limit)
    api.checked_level(level)
    paths = list(dict.fromkeys(as_paths(outputs)))
    Outputs(paths).check(force)
    inputs, kept = _with_kept_cells(Inputs(sources, format, key, number), keep)

    def work(stream: Stream[T]) -> Generator[T, None, None]:
        puzzles = []
        for answer, puzzle in inputs.map(partial(_mend, kept, level, time_limit, convert), jobs, progress):
            puzzles += [puzzle] if puzzle and paths else []
            yield answer
        if puzzles:
            stream.written = export(Pack(puzzles), paths, force=force, time_limit=time_limit)

    return Stream(work)


def _with_kept_cells(inputs: Inputs, keep: PathLike | Iterable[Cell]) -> tuple[Inputs, list[Cell]]:
    if not isinstance(keep, str | os.PathLike):
        return inputs, list(keep)
    if keep == "-" and inputs.uses_stdin:
        raise InputError("the puzzle and `keep` cannot both come from stdin")
    entry = inputs.only("`keep` fits")
    return Inputs(entry, None, None), kept_cells(keep, entry.grid) if entry.grid else []


def _mend(
    kept: list[Cell], level: str | None, time_limit: float, convert: Callable[[Answer], T], pending: Pending
) -> tuple[T, Puzzle | None]:
    entry = load(pending)
    if entry.grid is None:
        return convert(Answer(entry)), None
    try:
        result = api.repair(entry.grid, keep=kept, level=level, time_limit=time_limit)
    except (RequestNotMet, ProofError) as error:
        return convert(_Refused(entry, None, time_limit, cause=str(error))), None
    own = {key: value for key, value in own_fields(entry).items() if key not in _ABOUT_THE_OLD_GRID}
    return convert(_Repaired(entry, result, time_limit)), replace(result.puzzle, extra=own)


class _Refused(Answer):
    @property
    def error(self) -> str:
        return f"{self.entry.place}: {self.cause}"

    def _found(self) -> dict[str, Any]:
        before = solve(self._grid, time_limit=self.time_limit).to_dict()
        return before | dict.fromkeys(api.JSON_KEYS) | {"changes": [], "error": self.cause}


class _Repaired(Answer):
    result: Repair

    @property
    def ok(self) -> bool:
        return True

    @property
    def text(self) -> str:
        result, puzzle = self.result, self.result.puzzle
        rating = f"{puzzle.level}, score {puzzle.score}, {puzzle.grid.size}"
        if not result.changes:
            return f"unique as it is; {rating}"
        proof = "proved least" if result.proved_least else f"not proved least; at least {result.least} will be needed"
        return f"unique after {counted(len(result.changes), 'change')} ({proof}); {rating}"

    def _found(self) -> dict[str, Any]:
        return solve(self._grid, time_limit=self.time_limit).to_dict() | self.result.to_dict()

    def _lines(self, colour: bool, draw: bool, full: bool) -> list[str]:
        puzzle, changes = self.result.puzzle, self.result.changes
        if not changes:
            return [self._heading]
        listed = ", ".join(f"{cell_name(cell)}\0{number_name(old)}\0->\0{new}" for cell, old, new in changes)
        return [
            self._heading,
            paragraph(listed).replace("\0", " "),  # no line ends inside a change
            draw_solution(puzzle.grid, puzzle.solution, {change.cell for change in changes}, colour) + "\n",
        ]
