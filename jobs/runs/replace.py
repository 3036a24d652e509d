"""`replace`: a pack with fresh puzzles in some places, written to a file."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ...formats.outputs.output import Output, Written
from ...formats.outputs.outputs import Outputs
from ...formats.selection import Choices, Dates
from ...generator.replacement import Replacement, chosen_in
from ...model.pack import Pack, Sources
from ...model.paths import PathLike
from ...model.records import date_of, puzzle_record
from ...publish.job import Progress
from ...solver import DEFAULT_TIME_LIMIT, InputError


class Swap(NamedTuple):
    number: int  # from 1
    old: dict[str, Any]  # the puzzle's record in the pack
    new: dict[str, Any]

    @property
    def text(self) -> str:
        level, score, id = (self.new[key] for key in ("level", "score", "id"))
        name = f"Puzzle {self.number}" + (f", {day}" if (day := date_of(self.new)) else "")
        return f"{name}: {level}, score {score} in place of {self.old['score']}, id {id[:6]}"


@dataclass(frozen=True)
class ReplaceReport:
    swaps: tuple[Swap, ...]
    notes: tuple[str, ...]
    written: Written


def replace(
    source: PathLike | Pack,
    number: Choices,
    output: PathLike,
    *,
    date: Dates = (),
    seed: int | None = None,
    exclude: Sources = (),
    force: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
) -> ReplaceReport:
    """Do what `hitori replace` does. With `force`, the output may be the source. With a `date`, pass `number=()`."""
    if not Output(output).holds_pack:
        raise InputError(f"{output}: `out` must be one .json or .jsonl pack; print that with `hitori export`")
    outputs = Outputs([output])
    outputs.check(force)
    job = Replacement(*chosen_in(source, number, date), seed, exclude, time_limit)
    return reported(job, *outputs.write(job.carry_out(progress, has_keys=Output(output).format.name == "json"), force))


def reported(job: Replacement, written: Written) -> ReplaceReport:
    swaps = (Swap(index + 1, puzzle_record(job.old[index]), puzzle_record(new)) for index, new in job.new.items())
    return ReplaceReport(tuple(swaps), (*job.notes, *job.lapses.warnings()), written)
