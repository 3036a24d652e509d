"""The commands that write files: `generate` and `export`."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from . import flags
from .console import DONE, NO, counted, prepare_kernels, progress_bar, say, show
from .flags import flag

if TYPE_CHECKING:
    from ..formats import PrintOptions, Written
    from ..generator import Recipe
    from ..generator.workers import Workers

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
    from ..generator.runs import Run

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
    from ..formats.reading import as_sources
    from ..generator import Recipe, load_recipe
    from ..generator.recipe import mix
    from ..solver import InputError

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
    from ..generator.workers import Workers

    workers = Workers(jobs, scheduler)
    if scheduler is None:
        prepare_kernels(generator=True)
    return workers


def _pipe(recipe: "Recipe", start_workers: "partial[Workers]", time_limit: float) -> int:
    from ..generator.batch import Batch
    from ..generator.memory import ordered_lines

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


def export(
    inputs: flags.Inputs,
    out: flags.Out = None,
    to: Annotated[
        str | None,
        flag("--to", "FORMAT", "json, jsonl, pdf, html, svg, png, text, csv, tsv, link, singles or pzprv3."),
    ] = None,
    from_: flags.From = None,
    level: Annotated[list[str] | None, flag("--level", "LEVEL", "Only these levels.")] = None,
    size: Annotated[list[str] | None, flag("--size", "SIZE", "Only these sizes.")] = None,
    number: flags.Number = None,
    id: Annotated[list[str] | None, flag("--id", "ID", "Only these ids; six digits are enough.")] = None,
    with_steps: flags.WithSteps = None,
    title: flags.Title = None,
    recipe: Annotated[str | None, flag("--recipe", "FILE", "Take the title and the [print] table from it.")] = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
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
    """Merge, select and convert puzzles.

    The extension of --out picks the format; --to overrides it, and alone writes to stdout. Every puzzle that
    goes into a pack, a PDF, a page or a picture is checked first.

    \b
    Examples:
      hitori export pack.json --out book.pdf --book --paper 6x9 --title "Hitori for the Train"
      hitori export one.json two.json --level hard --out hard.html
      hitori export pack.json --number 1-3 --to link
    """
    given = {name: value for name, value in locals().items() if value is not None}
    from ..formats import PrintOptions
    from ..formats.exporting import Export
    from ..formats.outputs import Output
    from ..formats.selection import Selection
    from ..generator import load_recipe
    from ..solver import InputError

    if not out and not to:
        raise InputError("say where the puzzles go: --out FILE, or --to FORMAT for stdout")
    if as_json and "-" in (out or ["-"]):
        raise InputError("--json prints to stdout, so the puzzles must go to a file; give --out FILE")
    base = load_recipe(recipe) if recipe else None
    options = _print_options(given, base.print_options if base else PrintOptions())
    outputs = [Output(path, options, to) for path in dict.fromkeys(out or ["-"])]
    selection = Selection(level or (), size or (), number or (), id or ())
    with Export(outputs, selection, title or (base and base.title), bool(with_steps), force, time_limit) as job:
        if level or job.as_pack:
            prepare_kernels()
        with progress_bar() as progress:
            job.gather(inputs, from_, progress)
        with progress_bar("page") as progress:
            _report(job.write(progress))
        if as_json:
            _show_exported(job.lines(), time_limit, proved=job.as_pack)
    return DONE


def _show_exported(lines: Iterable[bytes], time_limit: float, *, proved: bool) -> None:
    import json

    from ..solver import solve

    for record in map(json.loads, lines):
        show(
            json.dumps(
                record | ({"verdict": "unique"} if proved else solve(record["grid"], time_limit=time_limit).to_dict())
            )
        )
