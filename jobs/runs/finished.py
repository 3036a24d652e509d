"""Resuming a run that has finished: its pack stays, and any other output that is missing or wrong is made from it."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from ...formats.checking.intake import Intake
from ...formats.outputs.output import Output, Written
from ...formats.readers.entries import load
from ...formats.readers.sources import grid_of
from ...formats.reading import open_source, read
from ...formats.shelf import Shelf
from ...generator.barred import Ids
from ...generator.records import request_record
from ...model.pack import Pack, pack_from_header
from ...model.paths import file_errors
from ...model.request.recipe import Recipe
from ...publish.job import Progress
from ...solver import InputError
from .destinations import Outputs
from .resume import why_not_finished


@dataclass(frozen=True)
class Finished:
    source: Path  # a pack that holds the run
    others: list[Output]
    count: int
    seed: int | None
    asked: Pack  # the keys of a pack of this request, since JSON Lines has none

    def shortfalls(self, recipe: Recipe) -> tuple[str, ...]:
        short = f"that run ended with {self.count:,} of the {recipe.count:,} puzzles asked for, and is left as it is"
        return (short,) if self.count < recipe.count else ()

    def refresh(self, time_limit: float, progress: Progress | None) -> tuple[Written, ...]:
        """Only the files that had to be written are reported. The puzzles are checked first, as by `export`."""
        if not self.others:
            return ()
        with closing(Shelf(in_memory=False)) as shelf:
            with open_source(self.source) as opened:
                pack, intake = pack_from_header(opened.header) if opened.header else self.asked, Intake(time_limit)
                for pending in opened.entries:
                    shelf.add(intake.adopt(load(pending), opened.header), None)
            for output in self.others:
                output.name_after(shelf)
            written = [
                one.write(pack, shelf, self.count, progress, replace=True, unless_same=True) for one in self.others
            ]
        return tuple(one for one in written if one.paths)


def finished_run(outputs: Outputs, recipe: Recipe, excluded: Ids, *, may_start_afresh: bool) -> Finished | None:
    """None if no pack holds this run. A pack that is in the way is refused with the reason, unless it is forced."""
    ours: list[Output] = []
    for output in filter(_is_stored, outputs.all):
        if not (cause := why_not_finished(output.path, recipe, excluded)):
            ours.append(output)
        elif not (outputs.force or (may_start_afresh and output is outputs.unnamed)):
            advice = "choose another name, or make it afresh with `force=True`"
            raise InputError(f"{output.path} exists, and is not known to hold this run: {cause}; {advice}")
    if not ours:
        return None
    source, *copies = sorted(ours, key=lambda output: output.format.name != "json")  # which has the seed and the title
    for copy in copies:
        if any(one != other for one, other in zip_longest(ids_of(source.path), ids_of(copy.path))):
            raise InputError(f"{source.path} and {copy.path} hold different puzzles; delete the one that is stale")
    with open_source(source.path) as opened:
        count, seed = opened.total or recipe.count, (opened.header or {}).get("seed", recipe.seed)
    asked = Pack((), recipe.title, seed, request_record(recipe, excluded))
    return Finished(source.path, [output for output in outputs.all if output not in ours], count, seed, asked)


def _is_stored(output: Output) -> bool:
    with file_errors(output.path, "write"):
        return output.holds_pack and output.path.is_file() and output.path.stat().st_size > 0


def ids_of(pack: Path) -> Iterator[str]:
    return (grid_of(entry).id for entry in read(pack))
