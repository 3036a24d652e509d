"""A run that writes files: checked before the work, journalled during it, and put in place by rename."""

import os
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path
from typing import Any

from ...formats.checking.intake import Intake, as_stored
from ...formats.outputs.atomic import Paths, as_paths, remove_leftovers
from ...formats.outputs.output import Output, Replace, Written
from ...formats.packs import read_pack
from ...formats.shelf import Shelf
from ...generator.barred import excluded_by
from ...generator.fill import Filling, fill, joined
from ...generator.parallel.workers import Workers
from ...model.pack import Pack, as_sources, pack_from_header
from ...model.paths import PathLike, file_errors
from ...model.request.recipe import Recipe, calendar, counts, request_of
from ...model.upgrade import as_begun
from ...publish.chapters import Preview
from ...publish.job import Progress
from ...solver import HitoriError, InputError
from ...solver.errors import within
from ...solver.verdicts import checked_time_limit
from .destinations import Destination, Destinations
from .journal import Journal, JournalInUse, read_header
from .resume import difference, why_not_finished

_RIVALS = 20  # runs that may take the next free name first

Watch = Callable[[Filling], Progress]


@dataclass(frozen=True)
class RunReport:
    seed: int | None  # None if none was given, and the run had finished before in a file that records none
    count: int  # how many puzzles the outputs hold
    written: tuple[Written, ...]  # of a run that had finished before, only what was missing
    shortfalls: tuple[str, ...]  # for each section that was not filled, why
    warnings: tuple[str, ...] = ()


class Run:
    """Creating one checks all that can be checked before the work."""

    def __init__(
        self,
        recipe: Recipe,
        paths: Paths,
        *,
        resume: bool,
        force: bool,
        time_limit: float,
        extend: PathLike | Pack | None = None,
    ) -> None:
        self._time_limit, self._discards = checked_time_limit(time_limit), force and not resume
        self._extended = Pack(()) if extend is None else read_pack(extend, Intake(time_limit), Shelf())
        self._recipe = replace(recipe, title=recipe.title or self._extended.title)
        self._excluded = excluded_by(recipe.exclude)
        with within(None if isinstance(extend, Pack) else extend):
            self._filling = self._fill(self._recipe, self._extended)
        self._destinations = Destinations(self._recipe, as_paths(paths), force)
        self.destination = (resume and self._unfinished()) or self._destinations.fresh()
        self._check(None)
        self._earlier = None if self._discards else read_header(self.destination.journal)
        self._check_earlier_run(resume)
        self._finished = self._finished_run() if resume and not self._earlier else None
        if not (self._earlier or self._finished):
            self._check(self.destination.forces)

    def carry_out(self, start_workers: Callable[[], Workers], watch: Watch) -> RunReport:
        if self._finished:
            return self._complete(*self._finished, watch(self._filling))
        with start_workers() as workers, file_errors(self.destination.journal, "write"):
            journal = self._open_journal()
            try:
                with file_errors(journal.path, "write"):
                    report = self._work(journal, workers, watch)
            except BaseException as error:
                self._leave(journal, error)
                raise
            journal.remove()
        return report

    def _fill(self, recipe: Recipe, kept: Pack) -> Filling:
        return fill(recipe, kept, excluded=self._excluded, time_limit=self._time_limit)

    def _work(self, journal: Journal, workers: Workers, watch: Watch) -> RunReport:
        filling, destination = self._filling, self.destination

        def is_ours(path: Path) -> bool:
            return destination.forces(path) or journal.wrote(path)

        if self._earlier:
            begun = journal.recover(Shelf())
            recipe = replace(as_begun(self._recipe, begun.request or {})[0], seed=begun.seed)
            filling = self._fill(recipe, joined(self._extended, begun, Shelf()) if self._extended else begun)
            self._check(is_ours)
        else:
            journal.start(filling.pack(), extends=bool(self._extended))
        puzzles = Shelf(filling.puzzles(workers, watch(filling), journal.append))
        written = destination.outputs.write(filling.pack(puzzles), is_ours, claim=journal.claim) if puzzles else []
        if journal.was_left:
            remove_leftovers(destination.outputs.paths(len(puzzles)))
        written[:1] = [replace(first, notes=(*first.notes, *destination.notes)) for first in written[:1]]
        return RunReport(
            filling.recipe.seed, len(puzzles), tuple(written), tuple(filling.batch.shortfalls), filling.warnings
        )

    def _leave(self, journal: Journal, error: BaseException) -> None:
        if not (journal.appended or self._earlier):
            return journal.remove()
        journal.close()
        error.add_note(
            f"The finished puzzles are kept in {journal.path}. Run the same command with `resume=True` to carry on."
        )

    def _open_journal(self) -> Journal:
        """Another run may have come to the name since it was checked. If we chose that name, we choose again."""
        if self._earlier or not self._destinations.takes_free_name:
            return self._lock(self._earlier, anyhow=self._discards)
        for _ in range(_RIVALS):
            self.destination = self._destinations.fresh()
            with suppress(JournalInUse):
                return self._lock(None, anyhow=False)
        raise JournalInUse(self.destination.journal)

    def _lock(self, expected: Mapping[str, Any] | None, anyhow: bool) -> Journal:
        journal = Journal(self.destination.journal)
        if anyhow or (header := journal.header()) == expected:
            return journal
        (journal.close if header else journal.remove)()
        raise JournalInUse(journal.path)

    def _check(self, replace: Replace | None) -> None:
        recipe, outputs, previews = self._recipe, self.destination.outputs, Counter[Preview]()
        for section, count in zip(recipe.sections, counts(recipe), strict=True):
            known = section.size, section.level, section.name, section.largest, section.label
            previews[Preview(*known, is_dated=bool(recipe.start))] += count
        excluded = {
            Path(source).resolve() for source in as_sources(recipe.exclude) if isinstance(source, str | os.PathLike)
        }
        for output in outputs:
            output.name_after({"date": day} for _, day in calendar(recipe) or repeat((0, None), recipe.count))
            if output.path.resolve() in excluded:
                raise InputError(f"{output.path} is both excluded and an output; choose another output")
        outputs.check(replace, recipe.title, +previews, recipe.count)

    def _difference(self, header: Mapping[str, Any] | None) -> str | None:
        if header and header["extends"] and not self._extended:
            return "it extends a pack, so give the same `extend`"
        return difference(pack_from_header(header), self._recipe, self._excluded)

    def _unfinished(self) -> Destination | None:
        """The latest unfinished run of this request; or else the latest of any, which is then refused."""
        runs = self._destinations.unfinished()
        return next(iter([one for one in runs if not self._difference(read_header(one.journal))] or runs), None)

    def _check_earlier_run(self, resume: bool) -> None:
        path = self.destination.journal
        if self._earlier and not resume:
            raise InputError(
                f"{path} holds an unfinished run; carry on with `resume=True`, or discard it with `force=True`"
            )
        if self._earlier and (cause := self._difference(self._earlier)):
            raise InputError(f"cannot resume {path}, which is a different request: {cause}")

    def _finished_run(self) -> tuple[Destination, Output, Pack] | None:
        """None if no pack holds this run. A pack that is in the way is refused with the reason, unless it is forced."""
        destination = self._destinations.last_finished()
        stored = [output for output in destination.packs if _is_stored(output.path)] if destination else []
        if not (destination and stored):
            return None
        source = min(stored, key=lambda output: output.format.name != "json")  # which has the seed and the title
        try:
            pack = read_pack(source.path, as_stored, Shelf())
            cause = why_not_finished(pack, self._recipe, self._excluded, extends=bool(self._extended))
            if not {puzzle.id for puzzle in self._extended} <= {puzzle.id for puzzle in pack}:
                cause = "it lacks puzzles of the pack that is to be extended"
            if not cause and not (self._extended and len(pack) < self._recipe.count):
                return destination, source, pack
        except HitoriError as error:
            cause = str(error)
        if (
            destination.force
            or (self._destinations.takes_free_name and source.path == destination.unnamed)
            or not cause
        ):
            return None
        advice = "choose another name, or make it afresh with `force=True`"
        raise InputError(f"{source.path} exists, and is not known to hold this run: {cause}; {advice}")

    def _complete(self, destination: Destination, source: Output, pack: Pack, progress: Progress) -> RunReport:
        """The pack stays. Any other output that is missing is made from it, once it is checked as by `export`."""
        written, asked = [], self._recipe.count
        if not pack.request:
            request = request_of(self._recipe, self._excluded.record)
            pack = replace(pack, title=self._recipe.title, seed=self._recipe.seed, request=request)
        if any(output is not source for output in destination.outputs):
            checked = read_pack(source.path, Intake(self._time_limit), Shelf())
            written = destination.outputs.complete(
                replace(pack, puzzles=checked.puzzles), destination.forces, progress, [source]
            )
        short = f"that run ended with {len(pack):,} of the {asked:,} puzzles asked for, and is left as it is"
        return RunReport(pack.seed, len(pack), tuple(written), (short,) * (len(pack) < asked))


def _is_stored(path: Path) -> bool:
    with file_errors(path, "write"):
        return path.is_file() and path.stat().st_size > 0
