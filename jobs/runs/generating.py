"""`generate`: from a recipe and options to a run, or to a stream of puzzles on the standard output."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any

from ...formats.named_files import contents, recipe_with_files_read
from ...formats.outputs.atomic import Paths, as_paths
from ...formats.outputs.output import to_stdout
from ...formats.outputs.outputs import Outputs
from ...formats.recipe_file import as_recipe
from ...generator.fill import Filling, fill
from ...generator.parallel.workers import Workers
from ...model.options import among, options_of
from ...model.pack import Pack, Sources, as_sources
from ...model.paths import PathLike
from ...model.print_options import PrintOptions
from ...model.records import line_of
from ...model.request.ramp import gaps
from ...model.request.recipe import Recipe, mix
from ...model.request.section import Section, changed
from ...publish.job import Progress
from ...solver import DEFAULT_TIME_LIMIT, InputError
from ...solver.errors import suggest
from ..ignored import ignored
from .run import Run, RunReport

Notify = Callable[[str, bool], object]  # words that cannot wait for the end; and whether they are only a running count

_SAMPLER = {"level": "easy,medium,hard", "count": 4}  # what a request for nothing in particular makes
_SAME_SEED = 10  # so many excluded candidates are no chance, but in a tiny grid
_OWN_TO_A_SECTION = {"count", *(option.name for option in options_of(Section) if option.shapes_puzzles)}
_PRINTING = [field.name for field in fields(PrintOptions)]


def generate(
    recipe: Recipe | PathLike | None = None,
    outputs: Paths = (),
    *,
    seed: int | None = None,
    title: str | None = None,
    exclude: Sources = (),
    extend: PathLike | Pack | None = None,
    resume: bool = False,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
    notify: Notify = lambda words, is_count: None,
    **options: Any,
) -> RunReport:
    """Do what `hitori generate` does. `options` are those of `Section` and `PrintOptions`, and override a recipe's."""
    request = _request(recipe, options)
    request = replace(
        request,
        title=request.title if title is None else title,
        seed=request.seed if seed is None else seed,
        exclude=[*as_sources(request.exclude), *as_sources(exclude)],
    )
    start_workers, watch = partial(Workers, jobs, scheduler), partial(_watching, progress, notify)
    if as_paths(outputs) != ["-"] or resume or extend is not None:
        job = Run(request, outputs, resume=resume, force=force, time_limit=time_limit, extend=extend)
        report = job.carry_out(start_workers, watch)
        notes = _notes(request, options, job.destination.outputs)
        noted = [replace(first, notes=(*notes, *first.notes)) for first in report.written[:1]]
        return replace(report, written=(*noted, *report.written[1:]))
    if request.print_options.manifest:
        raise InputError("a `manifest` lists files, so it cannot go with '-'")
    filling, count = fill(request, time_limit=time_limit), 0
    for note in _notes(request, options, Outputs("-")):
        notify(f"note: {note}", False)
    if request.seed is None:
        notify(f"Seed {filling.recipe.seed}", False)
    with start_workers() as workers:
        for puzzle in filling.puzzles(workers, watch(filling)):
            to_stdout([line_of(puzzle) + b"\n"])
            count += 1
    return RunReport(filling.recipe.seed, count, (), tuple(filling.batch.shortfalls), filling.warnings)


def _request(recipe: Recipe | PathLike | None, options: Mapping[str, Any]) -> Recipe:
    known = [*(option.name for option in options_of(Section)), *_PRINTING]
    for name in options.keys() - known:
        raise InputError(f"unknown option {name!r}; {suggest(name, known)}")
    given = among(options, Section)
    given |= contents(given)
    own = [name for name in given if name in _OWN_TO_A_SECTION]
    if recipe and own:
        raise InputError(f"`{own[0]}` cannot go with `recipe`; set it in the recipe's sections")
    if recipe:
        recipe = as_recipe(recipe, options)
        recipe = replace(recipe, sections=[changed(section, **given) for section in recipe.sections])
    else:
        recipe = Recipe(mix(**given if own or options.get("pupils") else given | _SAMPLER))
    printing = {name: value for name, value in options.items() if name in _PRINTING}
    return recipe_with_files_read(replace(recipe, print_options=replace(recipe.print_options, **printing)))


def _notes(recipe: Recipe, options: Mapping[str, Any], outputs: Outputs) -> list[str]:
    given = among(options, PrintOptions)
    unprinted = ignored({"pupils": given.pop("pupils", None)}, recipe.print_options, outputs)
    notes = ["`pupils` sets the number of puzzles, but only a PDF has their sheets"] if unprinted else []
    notes += ignored(given, recipe.print_options, outputs)
    return notes + [
        f"the ramp steps from a score of about {low:.0f} to {high:.0f}; another size or level may fill the gap"
        for low, high in gaps(recipe.sections)
    ]


def _watching(progress: Progress | None, notify: Notify, filling: Filling) -> Progress:
    """The excluded puzzles that are passed over are counted too, for they may be most of the work."""
    batch, told = filling.batch, 0

    def advance(done: int, total: int) -> None:
        nonlocal told
        if told < _SAME_SEED <= batch.passed_over:
            advice = "another `seed` may be quicker"
            notify(f"note: passing over excluded puzzles, which this seed gives again; {advice}", False)
        if told < batch.passed_over:
            notify(f"passed over {batch.passed_over:,} of {len(filling.excluded.barred.keys):,} excluded", True)
        told = batch.passed_over
        if progress:
            progress(done, total)

    return advance
