"""The command table, and the one place where errors become a message and an exit status."""

import gc
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..formats import listening, product_version
from ..solver import HitoriError, InputError, compiling
from .commands.making import generate, studio
from .commands.packs import export, replace, stats, verify
from .commands.questions import check, explain, grade, hint, repair, solve
from .console import BAD_INPUT, NO, CompilingNotice, say, show
from .flags import ALL_HELP, Command
from .interrupts import INTERRUPTED
from .streams import prepare_streams, settle_streams

COMMANDS = (studio, generate, solve, grade, explain, hint, check, repair, verify, export, replace, stats)

_PIPE_CLOSED = 141  # as a shell reports SIGPIPE
_COLLECT_AFTER = 100_000  # allocations; at the default of 700, the collector slows the imports by a fifth

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


class _GroupedHelp(TyperCommand):
    """Lists each flag under the heading of its group. Typer does that only with Rich, which is slow to import."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Puzzles": []}
        common = None if ctx.meta.get(ALL_HELP) else getattr(self.callback, "common", None)
        for parameter in self.get_params(ctx):
            heading = getattr(parameter, "rich_help_panel", None) or f"{parameter.param_type_name.title()}s"
            if (not common or parameter.name in common) and (record := parameter.get_help_record(ctx)):
                groups.setdefault(heading, []).append(record)
        for heading, records in groups.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def _show_version(asked: bool) -> None:
    if asked:
        show(f"hitori-forge {product_version()}")
        raise typer.Exit


@app.callback()
def hitori(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Make, prove, grade, explain and print Hitori puzzles.

    \b
    Examples:
      hitori studio
      hitori generate
      hitori generate --size 10 --level hard --count 20 --out pack.json --out pack.pdf
      hitori grade pack.json
      hitori explain 4x3:214443243431

    Exit status: 0 done; 1 the answer is no; 2 bad input or usage; 130 or 141 cut short.
    """


def _guarded(command: Command) -> Callable[..., None]:
    @wraps(command, assigned=("__name__", "__doc__"))  # Typer would take its annotations for those of its flags
    def run(**flags: Any) -> None:
        try:
            with listening(lambda words, is_warning: say(f"{'warning' if is_warning else 'note'}: {words}")):
                status = command(**{name: value for name, value in flags.items() if value is not None})
            sys.stdout.flush()
        except (HitoriError, OSError, MemoryError, KeyboardInterrupt) as error:
            status = _report(error)
        raise typer.Exit(status)

    return run


def _report(error: BaseException) -> int:
    """Say what ended the command. The exit status, which is never 0: what was cut short may have been a failure."""
    match error:
        case BrokenPipeError():
            return _PIPE_CLOSED
        case KeyboardInterrupt():
            message, status = "Interrupted.", INTERRUPTED
        case MemoryError():
            message, status = "error: out of memory", NO
        case OSError():
            message, status = f"error: {error.filename or 'cannot write'}: {error.strerror}", BAD_INPUT
        case _:
            message, status = f"error: {error}", BAD_INPUT if isinstance(error, InputError) else NO
    say("\n".join([message, *getattr(error, "__notes__", ())]))
    return status


for _command in COMMANDS:
    app.command(cls=_GroupedHelp)(_guarded(_command))


def run() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no linear algebra here; idle threads cost start-up time
    prepare_streams()
    compiling.watchers.append(CompilingNotice())
    gc.set_threshold(_COLLECT_AFTER, 50)
    try:
        app(prog_name="hitori")
    except (HitoriError, OSError) as error:  # the help, the version or a usage error could not be printed
        sys.exit(_report(error))
    finally:
        settle_streams()
        gc.freeze()  # or the interpreter spends a third of a second collecting what Numba loaded
