"""A run that writes files: checked before the work, journalled during it, and put in place by rename."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...formats import Pack
from ...formats.named_files import recipe_with_files_read
from ...formats.outputs.atomic import Paths, as_paths
from ...formats.outputs.output import Output, Progress, Written, check_outputs
from ...generator.fill import Batch
from ...generator.parallel.workers import Workers
from ...generator.records import request_record
from ...model.pack import as_sources, product_version
from ...model.paths import PathLike, file_errors
from ...model.request.recipe import Recipe, counts, slots
from ...publish.chapters import Preview
from ...solver import InputError
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from .delivery import Delivery
from .destinations import Destinations, Outputs
from .extending import Extension
from .finished import Finished, finished_run, ids_of
from .journal import Journal, JournalInUse, read_header
from .resume import as_begun, difference

_RIVALS = 20  # runs that may take the next free name first


@dataclass(frozen=True)
class RunReport:
    seed: int | None  # None if none was given, and the run had finished before in a file that records none
    count: int  # how many puzzles the outputs hold
    written: tuple[Written, ...]  # of a run that had finished before, only what was missing or wrong
    shortfalls: tuple[str, ...]  # for each section that was not filled, why
    warnings: tuple[str, ...] = ()  # how many puzzles fall short of the crafted standard, and in what


def run(
    recipe: Recipe,
    outputs: Paths = (),
    *,
    resume: bool = False,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
    extend: PathLike | Pack | None = None,
) -> RunReport:
    """A recipe's pack, in files. With no outputs, the next free name in `output/` is taken.

    If an exception ends the run, its finished puzzles stay in the journal, and a note on it says so.
    """
    job = Run(recipe_with_files_read(recipe), outputs, resume=resume, force=force, time_limit=time_limit, extend=extend)
    return job.carry_out(partial(Workers, jobs, scheduler), progress)


class Run:
    """Creating one checks all that can be checked before the work."""

    def __init__(
        self,
        recipe: Recipe,
        outputs: Paths,
        *,
        resume: bool,
        force: bool,
        time_limit: float,
        extend: PathLike | Pack | None = None,
    ) -> None:
        self._time_limit = checked_time_limit(time_limit)
        self._extension = None if extend is None else Extension(extend, recipe, time_limit)
        recipe = self._extension.recipe if self._extension else recipe
        self._recipe, self._discards = recipe, force and not resume
        self._destinations = Destinations(recipe, as_paths(outputs), force)
        self.batch = Batch(recipe, time_limit)
        unfinished = self._unfinished() if resume else None
        self._outputs = self._checked(unfinished or self._destinations.fresh())
        self._earlier = None if self._discards else read_header(self._outputs.journal)
        self._check_earlier_run(resume)
        self._finished = self._finished_run() if resume and not self._earlier else None
        if not (self._earlier or self._finished):
            self._outputs.refuse_to_replace(recipe.count)

    @property
    def outputs(self) -> list[Output]:
        return self._outputs.all

    def carry_out(self, start_workers: Callable[[], Workers], progress: Progress | None) -> RunReport:
        if finished := self._finished:
            written = finished.refresh(self._time_limit, progress)
            return RunReport(finished.seed, finished.count, written, finished.shortfalls(self._recipe))
        with start_workers() as workers, file_errors(self._outputs.journal, "write"):
            journal = self._open_journal()
            try:
                with file_errors(journal.path, "write"):
                    written = self._work(journal, workers, progress)
            except BaseException as error:
                self._leave(journal, error)
                raise
            journal.remove()
        batch = self.batch
        return RunReport(batch.recipe.seed, batch.done, written, tuple(batch.shortfalls), batch.lapses.warnings())

    def _open_journal(self) -> Journal:
        """Another run may have come to the name since it was checked. If we chose that name, we choose again."""
        if self._earlier or not self._destinations.takes_free_name:
            return self._lock(self._earlier, anyhow=self._discards)
        for _ in range(_RIVALS):
            self._outputs = self._named(self._destinations.fresh())
            with suppress(JournalInUse):
                return self._lock(None, anyhow=False)
        raise JournalInUse(self._outputs.journal)

    def _lock(self, expected: Mapping[str, Any] | None, anyhow: bool) -> Journal:
        journal = Journal(self._outputs.journal)
        if anyhow or (header := journal.header()) == expected:
            return journal
        (journal.close if header else journal.remove)()
        raise JournalInUse(journal.path)

    def _work(self, journal: Journal, workers: Workers, progress: Progress | None) -> tuple[Written, ...]:
        batch, header = self.batch, self._restore(journal) or self._start(journal)
        delivery = Delivery(self._outputs, journal, batch, header)
        delivery.check()
        for made in batch.make(workers, progress):
            journal.append(made)
        return delivery.write() if batch.done else ()

    def _restore(self, journal: Journal) -> Mapping[str, Any] | None:
        """The header of the earlier run, unless that ended while it was still copying the pack that it extends."""
        if not (earlier := self._earlier):
            return None
        kept, extension = earlier.get("kept", 0), self._extension
        if kept and sum(1 for _ in journal.recover()) < kept:
            if extension:
                return None
            raise InputError(f"cannot resume {journal.path} without the pack that it was to `extend`")
        self.batch.restore(as_begun(earlier, self._recipe), journal.recover(), kept, earlier.get("gone", ()))
        if extension and not all(self.batch.has(made.id) for made in extension.puzzles):
            raise InputError(f"cannot resume {journal.path}, which is a different request: it extends another pack")
        return earlier

    def _start(self, journal: Journal) -> Mapping[str, Any]:
        batch, extension = self.batch, self._extension
        header = {"title": self._recipe.title, "request": request_record(batch.recipe, batch.excluded)}
        header |= {"seed": batch.recipe.seed, "generator": product_version()}
        if extension:
            header |= {"kept": len(extension.puzzles), "gone": extension.gone, "extra": extension.extra}
        journal.start(header)
        if extension:
            for made in extension.puzzles:
                journal.append(made)
            batch.restore(batch.recipe, extension.puzzles, len(extension.puzzles), extension.gone)
        return header

    def _leave(self, journal: Journal, error: BaseException) -> None:
        if not (self.batch.done > self.batch.kept or self._earlier):
            return journal.remove()
        journal.close()
        error.add_note(
            f"The finished puzzles are kept in {journal.path}. Run the same command with `resume=True` to carry on."
        )

    def _named(self, outputs: Outputs) -> Outputs:
        for output in outputs.all:
            output.name_after_dates(day for _, day in slots(self._recipe))
        return outputs

    def _checked(self, outputs: Outputs) -> Outputs:
        recipe, previews = self._recipe, Counter[Preview]()
        for section, count in zip(recipe.sections, counts(recipe), strict=True):
            previews[Preview(section.size, section.level, section.name, section.largest, section.label)] += count
        check_outputs(self._named(outputs).all, recipe.title, +previews, recipe.count)
        excluded = {Path(source).resolve() for source in as_sources(recipe.exclude) if not isinstance(source, Pack)}
        for output in outputs.all:
            if output.path.resolve() in excluded:
                raise InputError(f"{output.path} is both excluded and an output; choose another output")
        return outputs

    def _check_earlier_run(self, resume: bool) -> None:
        path = self._outputs.journal
        if self._earlier and not resume:
            raise InputError(
                f"{path} holds an unfinished run; carry on with `resume=True`, or discard it with `force=True`"
            )
        if self._earlier and (cause := difference(self._earlier, self._recipe, self.batch.excluded)):
            raise InputError(f"cannot resume {path}, which is a different request: {cause}")

    def _finished_run(self) -> Finished | None:
        if not (outputs := self._destinations.last_finished()):
            return None
        finished = finished_run(
            outputs, self._recipe, self.batch.excluded, may_start_afresh=self._destinations.takes_free_name
        )
        if finished and self._extension:
            lacking = {made.id for made in self._extension.puzzles}.difference(ids_of(finished.source))
            return None if lacking or finished.shortfalls(self._recipe) else finished
        return finished

    def _unfinished(self) -> Outputs | None:
        """The latest unfinished run of this request; or else the latest of any, which is then refused."""
        runs, excluded = self._destinations.unfinished(), self.batch.excluded
        ours = [one for one in runs if not difference(read_header(one.journal) or {}, self._recipe, excluded)]
        return next(iter(ours or runs), None)
