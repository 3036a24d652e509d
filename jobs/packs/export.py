"""`export`: merging, selecting and converting puzzles."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...formats.checking.intake import Intake
from ...formats.named_files import with_files_read
from ...formats.outputs.atomic import Paths
from ...formats.outputs.output import Written
from ...formats.outputs.outputs import Outputs
from ...formats.outputs.site import Site
from ...formats.recipe_file import as_recipe
from ...formats.selection import Choices, Dates, Selection
from ...model.pack import Sources, as_sources
from ...model.paths import PathLike
from ...model.print_options import PrintOptions, overridden
from ...model.records import Draft, line_of
from ...model.request.recipe import Recipe
from ...publish.job import Progress
from ...solver import InputError, solve
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..ignored import changed_options, ignored
from .gathering import Export

_OF_A_SITE = {"book": False, "bare": False, "cover": False, "pupils": None, "manifest": None}


def export(
    sources: Sources,
    outputs: Paths = (),
    options: PrintOptions | None = None,
    *,
    from_format: str | None = None,
    key: str | None = None,
    to_format: str | None = None,
    site: PathLike | None = None,
    site_url: str | None = None,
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
    base = None if recipe is None else as_recipe(recipe, printing)
    usual = base.print_options if base else PrintOptions(rules="short" if site else "full")
    options, selection = overridden(options or usual, printing), Selection(level, size, number, id, date)
    sources = as_sources(sources)
    if bool(site) == bool(outputs or to_format) or (site_url and not site):
        raise InputError("the puzzles go either to `out`, or to a `site` with its `site_url`", key="site")
    if site:
        for path in (Path(one) for one in (*sources, recipe) if isinstance(one, str | Path) and one != "-"):
            if Path(site).resolve() in path.resolve().parents:
                raise InputError(f"{path} gives every day away, so keep it outside the `site` {site}", key="site")
        fixed = _OF_A_SITE | {"answers": "none" if options.answers == "none" else "next"}
        for name in (name for name in fixed if given.get(name) and given[name] != fixed[name]):
            raise InputError(f"a `site` has a sheet for each day, with the last answer, so it cannot take `{name}`")
        options = overridden(options, fixed)
    options, keep_numbers = with_files_read(options), keep_numbers or bool(site)
    targets = Site(site, site_url, options, bool(date)) if site else Outputs(outputs, options, to_format)
    intake = Intake(
        checked_time_limit(time_limit), with_steps or steps_without_text, options.language, not steps_without_text
    )
    title = title or (base and base.title)
    job = Export(targets, selection, intake, options, title=title, order=order, force=force, keep_numbers=keep_numbers)
    job.notes += ignored(given, options, targets)
    job.gather(sources, from_format, key, progress)
    written = job.write(progress)
    for puzzle in job.shelf if on_puzzle else ():
        assert on_puzzle
        if isinstance(puzzle, Draft):
            on_puzzle({**puzzle.extra, **solve(puzzle.grid, time_limit=time_limit).to_dict()})
        else:
            on_puzzle(json.loads(line_of(puzzle)) | {"verdict": "unique"})
    return written
