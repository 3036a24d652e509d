"""A run that writes files: checked before the work, journalled during it, and put in place by rename."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ..formats import Written
from ..formats.chapters import Preview
from ..formats.entries import load
from ..formats.exporting import Paths, as_paths
from ..formats.files import file_errors, remove_leftovers
from ..formats.outputs import DEFAULT_FOLDER, Output
from ..formats.pack import product_version
from ..formats.reading import open_source
from ..solver import HitoriError, InputError
from ..solver.verdicts import DEFAULT_TIME_LIMIT
from .batch import Batch, Progress
from .journal import Journal, journal_path, read_header
from .recipe import Recipe
from .workers import Workers

_DEFAULT_PDF_COUNT = 500  # a larger pack is for an app, not for a printer


@dataclass(frozen=True)
class RunReport:
    seed: int | None  # None if the run had finished before, and left no pack that records it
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

    def __init__(
        self,
        recipe: Recipe,
        outputs: Paths,
        *,
        resume: bool,
        force: bool,
        time_limit: float,
    ) -> None:
        self._batch = Batch(recipe, time_limit)
        self._given_seed, self._resume, self._force = recipe.seed, resume, force
        paths = as_paths(outputs)
        if "-" in paths:
            raise InputError("'-' pipes the puzzles and keeps no journal, so it cannot go with files or --resume")
        self._outputs = _with_a_pack([Output(path, recipe.print_options) for path in paths] or self._defaults())
        self._pack = next(output for output in self._outputs if output.holds_pack)
        previews: Counter[Preview] = Counter()
        for section in recipe.sections:
            previews[Preview(section.size, section.level, section.name, max(section.size))] += section.count
        for output in self._outputs:
            output.make_folder()
        for output in self._outputs:
            output.check(recipe.title, previews, recipe.count)
            if any(output.path.resolve() == Path(path).resolve() for path in recipe.exclude):
                raise InputError(f"{output.path} is both excluded and an output; choose another output")
        self._journal_path = journal_path(self._pack.path)
        with file_errors(self._journal_path, "read"):
            self._earlier = None if force and not resume else read_header(self._journal_path)
        self._check_earlier_run()
        self._finished = resume and not self._earlier and self._finished_before()
        if not (force or self._earlier or self._finished):
            self._refuse_to_replace([])

    def carry_out(self, start_workers: Callable[[], Workers], progress: Progress | None) -> RunReport:
        if self._finished:
            return RunReport(self._given_seed, self._batch.recipe.count, (), ())
        with start_workers() as workers, file_errors(self._journal_path, "write"):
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
        if self._earlier:
            batch.restore(self._earlier["seed"], journal.recover())
            self._refuse_to_replace(journal.writing)
        else:
            journal.start(self._identity() | {"seed": batch.recipe.seed, "generator": product_version()})
        with file_errors(self._journal_path, "write"):
            for made in batch.make(workers, progress):
                journal.append(made)
            if not batch.done:
                return ()
            self._refuse_to_replace(journal.writing)
            journal.mark_writing([output.path.name for output in self._outputs])
            for output in self._outputs:
                remove_leftovers(output.path)
        by_score = [section.order == "score" for section in batch.recipe.sections]
        return tuple(
            output.write_lines(batch.empty_pack(), journal.lines(by_score), batch.done) for output in self._outputs
        )

    def _leave(self, error: BaseException) -> None:
        if self._batch.done or self._earlier:
            error.add_note(
                f"The finished puzzles are kept in {self._journal_path}. "
                "Run the same command with --resume to carry on."
            )
        else:
            self._journal_path.unlink(missing_ok=True)

    def _identity(self) -> dict[str, Any]:
        return {"title": self._batch.recipe.title, "request": self._batch.request}

    def _difference(self, stored: Mapping[str, Any]) -> str | None:
        """How the request in a journal or a pack differs from this one."""
        if self._given_seed is not None and stored.get("seed") != self._given_seed:
            return f"its seed is {stored.get('seed')}, not {self._given_seed}"
        if stored.get("title") != self._batch.recipe.title:
            return "its title is another"
        request, ours = stored.get("request"), self._batch.request
        if request == ours:
            return None
        if not isinstance(request, dict) or request.get("sections") == ours["sections"]:
            return "it excludes other puzzles"
        return f"it asks for {request.get('sections')}"

    def _check_earlier_run(self) -> None:
        if self._earlier and not self._resume:
            raise InputError(
                f"{self._journal_path} holds an unfinished run; carry on with --resume, or discard it with --force"
            )
        if self._earlier and (difference := self._difference(self._earlier)):
            raise InputError(f"cannot resume {self._journal_path}, which is a different request: {difference}")

    def _refuse_to_replace(self, our_own: list[str]) -> None:
        for output in self._outputs:
            if not self._force and output.path.name not in our_own:
                output.refuse_to_replace(self._batch.recipe.count)

    def _finished_before(self) -> bool:
        """Whether a run that was told to resume finds its outputs complete. JSON Lines records no request."""
        recipe = self._batch.recipe
        if not all(output.existing(recipe.count) for output in self._outputs):
            return False
        try:
            with open_source(self._pack.path) as source:
                if source.header is not None:
                    return not self._difference(source.header)
                entries = map(load, source.entries)
                held = Counter((entry.grid and entry.grid.size, str(entry.fields.get("level"))) for entry in entries)
        except HitoriError:
            return False
        for section in self._batch.request["sections"]:
            held[section["size"], section["level"]] -= section["count"]
        return not any(held.values()) and not self._force

    def _defaults(self) -> list[Output]:
        recipe = self._batch.recipe
        suffixes = (".json", ".pdf") if recipe.count <= _DEFAULT_PDF_COUNT or recipe.print_options.book else (".json",)
        stem = (self._resume and self._unfinished_default()) or next(
            stem
            for stem in (f"pack-{number}" if number > 1 else "pack" for number in count(1))
            if not any(DEFAULT_FOLDER.glob(f"{stem}.*")) and not (DEFAULT_FOLDER / f"{stem}-answers.pdf").exists()
        )
        return [Output(DEFAULT_FOLDER / (stem + suffix), recipe.print_options) for suffix in suffixes]

    def _unfinished_default(self) -> str | None:
        """The latest unfinished run of this request; or else the latest of any, which is then refused."""
        paths = sorted(DEFAULT_FOLDER.glob("pack*.json.journal"), key=lambda path: -path.stat().st_mtime)
        ours = [path for path in paths if not self._difference(read_header(path) or {})]
        return (ours or paths)[0].name.removesuffix(".json.journal") if paths else None


def _with_a_pack(outputs: list[Output]) -> list[Output]:
    """Only a pack can be verified, exported and excluded in full, so every run saves one."""
    outputs = list({output.path.resolve(): output for output in outputs}.values())
    if any(output.holds_pack for output in outputs):
        return outputs
    return [Output(outputs[0].path.with_suffix(".json")), *outputs]
