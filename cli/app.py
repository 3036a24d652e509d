"""The command table, and the one place where errors become a message and an exit status."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from .commands import check, explain, export, generate, grade, hint, solve, stats, verify
from .console import BAD_INPUT, NO, say

_INTERRUPTED = 130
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
        for parameter in self.get_params(ctx):
            heading = getattr(parameter, "rich_help_panel", None) or f"{parameter.param_type_name.title()}s"
            if record := parameter.get_help_record(ctx):
                groups.setdefault(heading, []).append(record)
        for heading, records in groups.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def _show_version(asked: bool) -> None:
    if asked:
        from ..formats.packs.pack import product_version

        print(f"hitori-forge {product_version()}")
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
      hitori generate
      hitori generate --size 10 --level hard --count 20 --out pack.json --out pack.pdf
      hitori grade pack.json
      hitori explain 4x3:214443243431

    Exit status: 0 done; 1 the answer is no; 2 bad input or usage.
    """


def _guarded(command: Callable[..., int]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: Any) -> None:
        from ..solver import HitoriError, InputError

        try:
            status = command(**arguments)
            sys.stdout.flush()
        except HitoriError as error:
            status = _report(f"error: {error}", error, BAD_INPUT if isinstance(error, InputError) else NO)
        except KeyboardInterrupt as error:
            status = _report("Interrupted.", error, _INTERRUPTED)
        except BrokenPipeError:
            status = 0
        except OSError as error:
            status = _report(f"error: {error.filename or 'cannot write'}: {error.strerror}", error, BAD_INPUT)
        _settle_stdout()
        raise typer.Exit(status)

    return run


def _report(message: str, error: BaseException, status: int) -> int:
    say("\n".join([message, *getattr(error, "__notes__", ())]))
    return status


def _settle_stdout() -> None:
    """Or Python would complain, on its way out, of what it cannot flush."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


for _command in (
    generate.generate,
    solve.solve,
    grade.grade,
    explain.explain,
    hint.hint,
    check.check,
    verify.verify,
    export.export,
    stats.stats,
):
    app.command(cls=_GroupedHelp)(_guarded(_command))


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no linear algebra here; idle threads cost start-up time
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    gc.set_threshold(_COLLECT_AFTER)
    try:
        app(prog_name="hitori")
    finally:
        gc.freeze()  # or the interpreter spends a third of a second collecting what Numba loaded
