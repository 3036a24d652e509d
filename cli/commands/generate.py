"""`hitori generate`."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from .. import flags
from ..console import DONE, NO, counted, prepare_kernels, progress_bar, say, show
from ..flags import flag

if TYPE_CHECKING:
    from ...formats import PrintOptions, Written
    from ...generator import Recipe
    from ...generator.parallel.workers import Workers

_SAMPLER = {"level": "easy,medium,hard", "count": 4}  # what `hitori generate` alone makes
_PUZZLE_FLAGS = ("size", "level", "count", "require", "forbid", "score")
_SECTION_FLAGS = ("order", "proof", "with_steps")


def generate(
    size: Annotated[
        str | None, flag("--size", "SIZE", "10, 8x12 (rows x columns), or a list: 6,8,10. Default: 8.")
    ] = None,
    level: Annotated[
        str | None, flag("--level", "LEVEL", "easy, medium, hard, expert, extreme, or a list. Default: medium.")
    ] = None,
    count: Annotated[int | None, flag("--count -n", "N", "Puzzles of each size and level. Default: 1.")] = None,
    seed: Annotated[int | None, flag("--seed", "N", "Repeat a run exactly. Default: a fresh one.")] = None,
    out: flags.Out = None,
    recipe: Annotated[str | None, flag("--recipe", "FILE", "A TOML file that describes the pack.")] = None,
    require: Annotated[list[str] | None, flag("--require", "TECHNIQUE", "Every puzzle uses it. Repeatable.")] = None,
    forbid: Annotated[
        list[str] | None, flag("--forbid", "TECHNIQUE", "No puzzle uses it; 'what-ifs' is all four.")
    ] = None,
    score: Annotated[str | None, flag("--score", "MIN:MAX", "Only these scores. Either end may be left out.")] = None,
    order: Annotated[str | None, flag("--order", "made|score", "The order within each section. Default: made.")] = None,
    exclude: Annotated[
        list[str] | None, flag("--exclude", "FILE", "Make none of its puzzles again. Repeatable.")
    ] = None,
    proof: Annotated[
        str | None, flag("--proof", "cpsat|logic", "'logic' skips the second proof. Default: cpsat.")
    ] = None,
    with_steps: flags.WithSteps = None,
    title: flags.Title = None,
    resume: Annotated[bool, flag("--resume", None, "Carry on with the interrupted run of this command.")] = False,
    force: flags.Force = False,
    jobs: flags.Jobs = None,
    scheduler: Annotated[str | None, flag("--scheduler", "ADDRESS", "Run on this Dask cluster.")] = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
    book: flags.Book = None,
    paper: flags.Paper = None,
    per_page: flags.PerPage = None,
    large_print: flags.LargePrint = None,
    answers: flags.Answers = None,
    walkthrough: flags.Walkthrough = None,
    first_number: flags.FirstNumber = None,
    subtitle: flags.Subtitle = None,
    author: flags.Author = None,
    copyright: flags.Copyright = None,
    introduction: flags.Introduction = None,
    language: flags.Language = None,
    font: flags.Font = None,
) -> int:
    """Make a pack of proven, graded puzzles.

    With no --out, it goes to output/ as JSON and PDF. With no options, it is 12 puzzles from easy to hard.

    \b
    Examples:
      hitori generate
      hitori generate --size 10 --level hard --count 100 --seed 7 --out pack.json --out pack.pdf
      hitori generate --size 8 --require offset-pair --count 6 --out sheet.pdf
      hitori generate --recipe book.toml --exclude volume-1.json --out volume-2.pdf
      hitori generate --count 1000000 --proof logic --out bank.jsonl --resume
    """
    given = {name: value for name, value in locals().items() if value is not None}
    from ...generator.runs.run import Run

    request = _request(given)
    start_workers = partial(_start_workers, jobs, scheduler)
    if out == ["-"] and not resume:
        return _pipe(request, start_workers, time_limit)
    job = Run(request, out or (), resume=resume, force=force, time_limit=time_limit)
    with progress_bar() as progress:
        report = job.carry_out(start_workers, progress)
    if report.written:
        _report(report.written, f", seed {report.seed}")
    elif not report.shortfalls:
        say("That run has finished, and its files are left as they are. To print it another way, use `hitori export`.")
    return _shortfall_status(report.shortfalls)


def _request(given: Mapping[str, Any]) -> "Recipe":
    """The recipe that the flags describe, or the one that they name, with their changes."""
    from ...formats.readers.sources import as_sources
    from ...generator import Recipe, load_recipe
    from ...generator.request.recipe import mix
    from ...solver import InputError

    puzzles, shared = _among(given, _PUZZLE_FLAGS), _among(given, _SECTION_FLAGS)
    if "recipe" in given and puzzles:
        raise InputError(f"--{next(iter(puzzles))} cannot go with --recipe; set it in the recipe's sections")
    base = load_recipe(given["recipe"]) if "recipe" in given else Recipe(mix(**(puzzles or _SAMPLER)))
    return replace(
        base,
        sections=[replace(section, **shared) for section in base.sections],
        exclude=[*as_sources(base.exclude), *given.get("exclude", ())],
        print_options=_print_options(given, base.print_options),
        **_among(given, ("title", "seed")),
    )


def _among(given: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: given[name] for name in names if name in given}


def _print_options(given: Mapping[str, Any], base: "PrintOptions") -> "PrintOptions":
    return replace(base, **_among(given, (option.name for option in fields(base))))


def _start_workers(jobs: int | None, scheduler: str | None) -> "Workers":
    from ...generator.parallel.workers import Workers

    workers = Workers(jobs, scheduler)
    if scheduler is None:
        prepare_kernels(generator=True)
    return workers


def _pipe(recipe: "Recipe", start_workers: "partial[Workers]", time_limit: float) -> int:
    from ...generator.api import ordered_lines
    from ...generator.runs.batch import Batch

    batch = Batch(recipe, time_limit)
    if recipe.seed is None:
        say(f"Seed {batch.recipe.seed}")
    with start_workers() as workers, progress_bar() as progress:
        for line in ordered_lines(batch, workers, progress):
            show(line.decode())
    return _shortfall_status(batch.shortfalls)


def _shortfall_status(shortfalls: Iterable[str]) -> int:
    status = DONE
    for shortfall in shortfalls:
        say(f"error: {shortfall}")
        status = NO
    return status


def _report(outputs: "Iterable[Written]", ending: str = "") -> None:
    for written in outputs:
        for note in written.notes:
            say(f"note: {note}")
        names = [str(path) for path in written.paths]
        files = " and ".join(names) if len(names) < 3 else f"{len(names):,} files, {names[0]} to {names[-1]}"
        pages = f", {counted(written.pages, 'page')}" if written.pages else ""
        if files != "-":
            say(f"Wrote {files}: {counted(written.count, 'puzzle')}{pages}{ending}")
        ending = ""
