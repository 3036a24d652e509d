"""A run that writes files: checked before the work, journalled during it, and put in place by rename."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...formats import Pack, Written
from ...formats.files import Paths, as_paths, file_errors, remove_leftovers
from ...formats.packs.pack import product_version
from ...formats.readers.sources import as_sources
from ...formats.writers.chapters import Preview
from ...formats.writers.output import Output, Progress, check_outputs
from ...solver import InputError
from ...solver.verdicts import DEFAULT_TIME_LIMIT
from ..parallel.workers import Workers
from ..request.recipe import Recipe
from .batch import Batch
from .destinations import default_journals, default_outputs, free_default_stem, with_a_pack
from .journal import Journal, journal_path, read_header
from .resume import difference, holds_finished_run


@dataclass(frozen=True)
class RunReport:
    seed: int | None  # None if none was given, and the run had finished before
    count: int  # how many puzzles the outputs hold
    written: tuple[Written, ...]  # empty if the run had finished before, or made nothing
    shortfalls: tuple[str, ...]  # for each section that was not filled, why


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
) -> RunReport:
    """Do what `hitori generate` does. With no outputs, the next free name in `output/` is taken.

    If an exception ends the run, its finished puzzles stay in the journal, and a note on it says so.
    """
    job = Run(recipe, outputs, resume=resume, force=force, time_limit=time_limit)
    return job.carry_out(partial(Workers, jobs, scheduler), progress)


class Run:
    """Creating one checks all that can be checked before the work."""

    def __init__(self, recipe: Recipe, outputs: Paths, *, resume: bool, force: bool, time_limit: float) -> None:
        self._recipe, self._batch, self._force = recipe, Batch(recipe, time_limit), force
        paths = as_paths(outputs)
        if "-" in paths:
            raise InputError("'-' pipes the puzzles and keeps no journal, so it cannot go with files or `resume=True`")
        unfinished = self._unfinished_default() if resume and not paths else None
        self._takes_free_name = not paths and not unfinished
        named = [Output(path, recipe.print_options) for path in paths]
        self._outputs = with_a_pack(named or default_outputs(recipe, unfinished or free_default_stem()))
        self._check_outputs()
        with file_errors(self._journal_path, "read"):
            self._earlier = None if force and not resume else read_header(self._journal_path)
        self._check_earlier_run(resume)
        self._finished = resume and not (force or self._earlier) and self._finished_before()
        if not (self._earlier or self._finished):
            self._refuse_to_replace([])

    @property
    def _pack_path(self) -> Path:
        return next(output.path for output in self._outputs if output.holds_pack)

    @property
    def _journal_path(self) -> Path:
        return journal_path(self._pack_path)

    def carry_out(self, start_workers: Callable[[], Workers], progress: Progress | None) -> RunReport:
        if self._finished:
            return RunReport(self._recipe.seed, self._recipe.count, (), ())
        with start_workers() as workers, file_errors(self._journal_path, "write"):
            if self._takes_free_name:  # another run may have taken the name while the workers started
                self._outputs = default_outputs(self._recipe, free_default_stem())
            journal = Journal(self._journal_path.open("a+b"))
            try:
                written = self._work(journal, workers, progress)
            except BaseException as error:
                journal.close()
                self._leave(error)
                raise
            journal.close()
            self._journal_path.unlink()
        return RunReport(self._batch.recipe.seed, self._batch.done, written, tuple(self._batch.shortfalls))

    def _work(self, journal: Journal, workers: Workers, progress: Progress | None) -> tuple[Written, ...]:
        batch = self._batch
        with file_errors(self._journal_path, "write"):
            if self._earlier:
                batch.restore(self._earlier["seed"], journal.recover())
                self._refuse_to_replace(journal.writing)
            else:
                identity = {"title": self._recipe.title, "request": batch.request, "seed": batch.recipe.seed}
                journal.start(identity | {"generator": product_version()})
            for made in batch.make(workers, progress):
                journal.append(made)
            if not batch.done:
                return ()
            self._refuse_to_replace(journal.writing)
            return tuple(self._write(output, journal) for output in self._outputs)

    def _write(self, output: Output, journal: Journal) -> Written:
        """The journal claims the output, so that a resumed run may replace it; but not one that never appeared."""
        batch, by_score = self._batch, [section.order == "score" for section in self._recipe.sections]
        remove_leftovers(output.path)
        before = journal.claim(output.path.name)
        try:
            return output.write_lines(batch.empty_pack(), journal.lines(by_score), batch.done)
        except BaseException:
            if not output.existing(batch.done):
                journal.cut(before)
            raise

    def _leave(self, error: BaseException) -> None:
        if self._batch.done or self._earlier:
            error.add_note(
                f"The finished puzzles are kept in {self._journal_path}. "
                "Run the same command with `resume=True` to carry on."
            )
        else:
            self._journal_path.unlink(missing_ok=True)

    def _check_outputs(self) -> None:
        recipe, previews = self._recipe, Counter[Preview]()
        for section in recipe.sections:
            previews[Preview(section.size, section.level, section.name, max(section.size))] += section.count
        check_outputs(self._outputs, recipe.title, previews, recipe.count)
        excluded = {Path(source).resolve() for source in as_sources(recipe.exclude) if not isinstance(source, Pack)}
        for output in self._outputs:
            if output.path.resolve() in excluded:
                raise InputError(f"{output.path} is both excluded and an output; choose another output")

    def _check_earlier_run(self, resume: bool) -> None:
        path = self._journal_path
        if self._earlier and not resume:
            raise InputError(
                f"{path} holds an unfinished run; carry on with `resume=True`, or discard it with `force=True`"
            )
        if self._earlier and (cause := difference(self._earlier, self._recipe, self._batch.request)):
            raise InputError(f"cannot resume {path}, which is a different request: {cause}")

    def _refuse_to_replace(self, our_own: list[str]) -> None:
        for output in self._outputs:
            if not self._force and output.path.name not in our_own:
                output.refuse_to_replace(self._recipe.count)

    def _finished_before(self) -> bool:
        all_there = all(output.existing(self._recipe.count) for output in self._outputs)
        return all_there and holds_finished_run(self._pack_path, self._recipe, self._batch)

    def _unfinished_default(self) -> str | None:
        """The latest unfinished run of this request; or else the latest of any, which is then refused."""
        paths = default_journals()
        ours = [path for path in paths if not difference(read_header(path) or {}, self._recipe, self._batch.request)]
        return (ours or paths)[0].name.removesuffix(".json.journal") if paths else None
