"""Loading, merging, selecting and writing packs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...formats.checking.intake import Intake
from ...formats.named_files import with_files_read
from ...formats.outputs.atomic import Paths, as_paths
from ...formats.outputs.manifest import with_manifest
from ...formats.outputs.output import Output, Written, check_outputs
from ...formats.readers.entries import load
from ...formats.reading import open_source
from ...formats.recipe_file import load_recipe
from ...formats.selection import Choices, Dates, Selection
from ...model.pack import Pack, Sources, as_sources, pack_from_header, puzzle_record
from ...model.paths import PathLike
from ...model.print_options import PrintOptions, overridden
from ...model.request.recipe import Recipe
from ...publish.chapters import preview_of
from ...publish.job import Item, Progress
from ...solver import InputError, solve
from ...solver.verdicts import DEFAULT_TIME_LIMIT
from ..ignored import changed_options, ignored
from .gathering import Export


def load_pack(
    source: PathLike, *, format: str | None = None, key: str | None = None, time_limit: float = DEFAULT_TIME_LIMIT
) -> Pack:
    """Any input as a pack, in memory. Each puzzle is checked, or graded and proved, as by `export`."""
    intake = Intake(time_limit, with_text=False)
    with open_source(source, format, key) as opened:
        puzzles = tuple(intake.adopt(load(pending), opened.header).puzzle for pending in opened.entries)
        return replace(pack_from_header(opened.header), puzzles=puzzles)


def write(
    pack: Pack,
    path: PathLike,
    options: PrintOptions | None = None,
    *,
    format: str | None = None,
    steps_without_text: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> Written:
    """Write a pack as it stands, in the format that the extension names. An existing file needs `force`."""
    if not pack.puzzles:
        raise InputError("the pack holds no puzzle")
    options = options and with_files_read(options)
    output, *manifest = outputs = with_manifest([Output(path, options, format)], options)
    output.name_after(Item(puzzle=puzzle) for puzzle in pack)
    check_outputs(outputs, pack.title, Counter(map(preview_of, pack)), len(pack))
    for puzzle in pack:
        output.check_grid(puzzle.grid)
    for one in outputs:
        one.refuse_to_replace(len(pack), force)
    language = None if steps_without_text or not output.format.holds_pack else (options and options.language) or "en"
    items = (Item(puzzle=puzzle, record=puzzle_record(puzzle, language)) for puzzle in pack)
    written = output.write(replace(pack, puzzles=()), items, len(pack), progress, replace=force)
    for one in manifest:
        one.write(pack[:0], (Item(puzzle=puzzle) for puzzle in pack), len(pack), replace=force)
    return written


def export(
    sources: Sources,
    outputs: Paths,
    options: PrintOptions | None = None,
    *,
    from_format: str | None = None,
    key: str | None = None,
    to_format: str | None = None,
    title: str | None = None,
    level: Choices = (),
    size: Choices = (),
    number: Choices = (),
    id: Choices = (),
    date: Dates = (),
    keep_numbers: bool = False,
    order: str | None = None,
    with_steps: bool = False,
    steps_without_text: bool = False,
    force: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
    on_puzzle: Callable[[dict[str, Any]], object] | None = None,
    recipe: Recipe | PathLike | None = None,
    **printing: Any,
) -> list[Written]:
    """Do what `hitori export` does. Nothing is written until every puzzle has been read and checked.

    A `recipe` gives the title, and the `options` if there are none. `printing` overrides single ones.
    `progress` counts the puzzles, and then the pages or files. At the end, `on_puzzle` gets what `--json` prints.
    """
    given = (changed_options(options) if options else {}) | printing
    given |= {"title": title, "keep_numbers": keep_numbers}
    given |= {"with_steps": with_steps, "steps_without_text": steps_without_text}
    base = recipe if recipe is None or isinstance(recipe, Recipe) else load_recipe(recipe)
    options = with_files_read(overridden(options or (base.print_options if base else PrintOptions()), printing))
    targets = with_manifest([Output(path, options, to_format) for path in dict.fromkeys(as_paths(outputs))], options)
    intake = Intake(time_limit, with_steps or steps_without_text, options.language, not steps_without_text)
    selection, title = Selection(level, size, number, id, date), title or (base and base.title)
    with Export(
        targets, selection, intake, options, title=title, order=order, force=force, keep_numbers=keep_numbers
    ) as job:
        job.notes += ignored(given, options, targets)
        job.gather(as_sources(sources), from_format, key, progress)
        written = job.write(progress)
        if on_puzzle:
            for item in job.shelf:
                verdict = {"verdict": "unique"} if job.as_pack else solve(item.grid, time_limit=time_limit).to_dict()
                on_puzzle({**item.record, **verdict})
        return written
