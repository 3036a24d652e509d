"""The commands that work on whole packs."""

import json
from collections.abc import Sequence
from inspect import Parameter
from typing import Any

from ... import jobs
from ...formats import PrintOptions, options_of
from ...publish import OUTPUT_FORMATS
from ...solver import InputError
from ..console import BAD_INPUT, DONE, NO, as_flags, progress_bar, report_written, say, show
from ..flags import FORCE, FROM, INPUTS, JOBS, JSON, KEY, NUMBER, OUT, TIME_LIMIT, TITLE, argument, flag, with_flags


@with_flags(INPUTS, JSON, FROM, KEY, JOBS, TIME_LIMIT)
def verify(inputs: list[str], as_json: bool = False, **options: Any) -> int:
    """Prove and grade every puzzle of a pack again.

    The exit status is 1 if a puzzle is not unique, is a duplicate, or has a false id, solution or rating.

    \b
    Example:
      hitori verify pack.json
    """
    status = DONE
    for source in inputs:
        with progress_bar() as progress:
            findings = jobs.verify(source, progress=progress, **options)
            for finding in findings:
                status = status if finding.ok else NO
                if result := json.dumps(finding.to_dict()) if as_json else as_flags(finding.report()):
                    show(result)
        for warning in findings.warnings:
            say(f"warning: {warning}")
        (say if as_json else show)(findings.summary)
    return status


@with_flags(
    INPUTS,
    OUT,
    flag("--to", "FORMAT", ", ".join(OUTPUT_FORMATS) + ".", sets="to_format"),
    flag("--site", "FOLDER", "Publish a calendar there, up to today."),
    flag("--site-url", "URL", "The address of that folder, for its feed."),
    FROM.replace(name="from_format"),
    KEY,
    flag("--level", "LEVEL", "Only these levels.", list[str]),
    flag("--size", "SIZE", "Only these sizes.", list[str]),
    NUMBER,
    flag("--id", "ID", "Only these ids; six digits are enough.", list[str]),
    flag("--date", "DAY", "Only these days: 2027-03-01, 2027-03, or FIRST:LAST.", list[str]),
    flag("--keep-numbers", None, "Number the puzzles as in the input, not afresh."),
    flag("--order", "|".join(jobs.ORDERS), "As --number lists them, or from easy to hard in each section."),
    flag("--with-steps", None, "Store each puzzle's steps in the pack."),
    flag("--steps-without-text", None, "Store the steps as data alone, in less room."),
    TITLE,
    flag("--recipe", "FILE", "Take the title and the [print] table from it."),
    FORCE,
    JSON,
    TIME_LIMIT,
    options=options_of(PrintOptions),
    common="inputs out to_format level size number date keep_numbers title recipe force",
)
def export(
    inputs: list[str], out: Sequence[str] = (), site: str | None = None, as_json: bool = False, **options: Any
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
    if not (out or site or options.get("to_format")):
        raise InputError("say where the puzzles go: --out FILE, or --to FORMAT for stdout")
    if as_json and "-" in (out or ["-"]):
        raise InputError("--json prints to stdout, so the puzzles must go to a file; give --out FILE")
    outputs = out or (() if site else "-")
    on_puzzle = (lambda record: show(json.dumps(record))) if as_json else None
    with progress_bar() as progress:
        written = jobs.export(inputs, outputs, site=site, progress=progress, on_puzzle=on_puzzle, **options)
    report_written(written)
    return DONE


@with_flags(
    argument("pack", "PACK", "A .json or .jsonl pack."),
    flag("--out -o", "FILE", "The new pack: .json, .jsonl, or '-'.").replace(default=Parameter.empty),  # so required
    flag("--number", "N", "Its place, counted from 1: 60, or 7,20-22.", list[str]),
    flag("--date", "DAY", "Or its day: 2027-03-01, or FIRST:LAST.", list[str]),
    flag("--seed", "N", "Each seed gives another puzzle.", int),
    flag("--exclude", "FILE", "Make none of its puzzles. Repeatable.", list[str]),
    FORCE,
    TIME_LIMIT,
)
def replace(pack: str, out: str, number: Sequence[str] = (), **options: Any) -> int:
    """Put a fresh puzzle in the place of one.

    It is made to the same order, is like no other in the pack, and keeps the chapter's scores rising. No other
    puzzle is touched.

    \b
    Examples:
      hitori replace book.json --number 60 --out new.json
      hitori replace year.json --date 2027-03-17 --out year.json --force
    """
    with progress_bar() as progress:
        report = jobs.replace(pack, number, out, progress=progress, **options)
    for message in (*(swap.text for swap in report.swaps), *(f"note: {note}" for note in report.notes)):
        say(message)
    report_written([report.written])
    return DONE


@with_flags(INPUTS, JSON, FROM, KEY, TIME_LIMIT)
def stats(inputs: list[str], as_json: bool = False, **options: Any) -> int:
    """Show sizes, levels, kinds of step, scores and the shape of the solves.

    With --json, they come as one object.

    \b
    Example:
      hitori stats pack.json
    """
    with progress_bar() as progress:
        result = jobs.stats(inputs, progress=progress, **options)
    for message in (*(f"warning: {one}" for one in result.warnings), *(f"error: {one}" for one in result.errors)):
        say(message)
    if as_json or result.count:
        show(json.dumps(result.to_dict()) if as_json else result.report())
    return BAD_INPUT if result.errors else DONE
