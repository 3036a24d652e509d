"""`hitori export`."""

import json
from typing import Annotated, Any

from ... import jobs as job
from ...formats import PrintOptions, options_of
from ...jobs import ORDERS
from ...publish import OUTPUT_FORMATS
from ...solver import InputError
from .. import flags
from ..console import DONE, progress_bar, report_written, show
from ..flags import flag, with_flags


@with_flags(*options_of(PrintOptions), common="inputs out to level size number date keep_numbers title recipe force")
def export(
    inputs: flags.Inputs,
    out: flags.Out = None,
    to: Annotated[
        str | None,
        flag("--to", "FORMAT", ", ".join(OUTPUT_FORMATS) + "."),
    ] = None,
    site: Annotated[str | None, flag("--site", "FOLDER", "Publish a calendar there, up to today.")] = None,
    site_url: Annotated[str | None, flag("--site-url", "URL", "The address of that folder, for its feed.")] = None,
    from_: flags.From = None,
    key: flags.Key = None,
    level: Annotated[list[str] | None, flag("--level", "LEVEL", "Only these levels.")] = None,
    size: Annotated[list[str] | None, flag("--size", "SIZE", "Only these sizes.")] = None,
    number: flags.Number = None,
    id: Annotated[list[str] | None, flag("--id", "ID", "Only these ids; six digits are enough.")] = None,
    date: Annotated[
        list[str] | None, flag("--date", "DAY", "Only these days: 2027-03-01, 2027-03, or FIRST:LAST.")
    ] = None,
    keep_numbers: Annotated[
        bool, flag("--keep-numbers", None, "Number the puzzles as in the input, not afresh.")
    ] = False,
    order: Annotated[
        str | None, flag("--order", "|".join(ORDERS), "As --number lists them, or from easy to hard in each section.")
    ] = None,
    with_steps: Annotated[bool, flag("--with-steps", None, "Store each puzzle's steps in the pack.")] = False,
    steps_without_text: Annotated[
        bool, flag("--steps-without-text", None, "Store the steps as data alone, in less room.")
    ] = False,
    title: flags.Title = None,
    recipe: Annotated[str | None, flag("--recipe", "FILE", "Take the title and the [print] table from it.")] = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
    **printing: Any,
) -> int:
    """Merge, select and convert puzzles.

    The extension of --out picks the format; --to overrides it, and alone writes to stdout. Every puzzle that
    goes into a pack, a PDF, a page or a picture is checked first. {date}, {number} or {id} in a name gives a
    file for each puzzle.

    \b
    Examples:
      hitori export pack.json --out book.pdf --book --paper 6x9 --title "Hitori for the Train"
      hitori export one.json two.json --level hard --out hard.html
      hitori export pack.json --number 1-3 --to link
      hitori export year.json --date 2027-03 --keep-numbers --out "march/{date}.pdf"
      hitori export year.json --site public --site-url https://example.com/hitori/
    """
    if not (out or to or site):
        raise InputError("say where the puzzles go: --out FILE, or --to FORMAT for stdout")
    if as_json and "-" in (out or ["-"]):
        raise InputError("--json prints to stdout, so the puzzles must go to a file; give --out FILE")
    with progress_bar() as progress:
        written = job.export(
            inputs,
            out or (() if site else "-"),
            recipe=recipe,
            from_format=from_,
            key=key,
            to_format=to,
            site=site,
            site_url=site_url,
            title=title,
            level=level or (),
            size=size or (),
            number=number or (),
            id=id or (),
            date=date or (),
            keep_numbers=keep_numbers,
            order=order,
            with_steps=with_steps,
            steps_without_text=steps_without_text,
            force=force,
            time_limit=time_limit,
            progress=progress,
            on_puzzle=(lambda record: show(json.dumps(record))) if as_json else None,
            **printing,
        )
    report_written(written)
    return DONE
