"""The commands that make new puzzles."""

from collections.abc import Sequence
from typing import Any

from ... import jobs
from ...formats import PrintOptions, options_of
from ...generator import Section
from ..console import DONE, NO, beside_the_bar, progress_bar, report_written, say, show
from ..flags import FORCE, JOBS, OUT, TIME_LIMIT, TITLE, argument, flag, with_flags


@with_flags(
    argument("folder", "[FOLDER]", "Where the work is saved. Default: output/studio.", default="output/studio"),
    flag("--port", "N", "The port to listen on. Default: a free one.", int),
    flag("--no-browser", None, "Only print the address."),
)
def studio(folder: str, port: int = 0, no_browser: bool = False) -> int:
    """Make a book, set a puzzle or grade a stack, in the browser.

    It serves this computer only, and only those who have the address that it prints. Ctrl-C stops it.

    \b
    Examples:
      hitori studio
      hitori studio my-books --port 8000 --no-browser
    """
    from ...studio import serve

    def announce(address: str) -> None:
        say(f"The studio saves its work in {folder}. Keep this window open; Ctrl-C stops it. Its address:")
        show(address)

    serve(folder, port=port, open_browser=not no_browser, on_start=announce)
    return DONE


@with_flags(
    OUT,
    flag("--seed", "N", "Repeat a run exactly. Default: a fresh one.", int),
    flag("--recipe", "FILE", "A TOML file that describes the pack."),
    flag("--exclude", "FILE", "Make none of its puzzles again. Repeatable.", list[str], group="Pack"),
    flag("--extend", "PACK", "Keep all its puzzles, and make only the missing ones.", group="Pack"),
    TITLE,
    flag("--resume", None, "Carry on with the interrupted run of this command."),
    FORCE,
    JOBS,
    flag("--scheduler", "ADDRESS", "Run on this Dask cluster."),
    TIME_LIMIT,
    options=options_of(Section) + options_of(PrintOptions),
    common="out seed recipe title resume force",
)
def generate(out: Sequence[str] = (), resume: bool = False, **options: Any) -> int:
    """Make a pack of proven, graded puzzles.

    With no --out, it goes to output/ as JSON and PDF. With no options, it is 12 puzzles from easy to hard.

    \b
    Examples:
      hitori generate
      hitori generate --size 10 --level hard --count 100 --seed 7 --out pack.json --out pack.pdf
      hitori generate --size 6 --level easy --pupils class.txt --out sheets.pdf
      hitori generate --recipe book.toml --out book.pdf
    """

    def notify(words: str, is_count: bool) -> None:
        (beside_the_bar if is_count else say)(words)

    with progress_bar() as progress:
        report = jobs.generate(outputs=out, resume=resume, progress=progress, notify=notify, **options)
    report_written(report.written, "" if report.seed is None else f", seed {report.seed}")
    if resume and not (report.written or report.shortfalls):
        say("That run has finished, and its files are left as they are.")
    for warning in report.warnings:
        say(f"note: {warning}")
    for shortfall in report.shortfalls:
        say(f"error: {shortfall}")
    return NO if report.shortfalls else DONE
