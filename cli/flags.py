"""How a command declares its flags, and those that several commands share.

A flag has the name of the job's argument that it sets. Only flags that are given reach the command, which hands on
those that it has no use for itself. So a default is stated once, by the job.
"""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from ..formats import INPUT_FORMATS, LANGUAGES, Option
from ..publish import EXTENSIONS
from ..solver import DEFAULT_TIME_LIMIT

Command = Callable[..., int]  # it returns the exit status

ALL_HELP = "hitori.all_help"  # a key of the context


def flag(
    names: str, metavar: str | None, help: str, kind: Any = str, *, sets: str = "", group: str = "", **how: Any
) -> Parameter:
    """With no `metavar` it takes no value, and as a list it can be repeated. `sets` names an argument that differs."""
    spellings = names.split()
    declared = typer.Option(*spellings, metavar=metavar, help=help, show_default=False, rich_help_panel=group, **how)
    name, kind = sets or spellings[0].lstrip("-").replace("-", "_"), kind if metavar else bool
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, declared])


def argument(name: str, metavar: str, help: str, kind: Any = str, default: Any = Parameter.empty) -> Parameter:
    declared = typer.Argument(metavar=metavar, help=help, show_default=False)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, declared])


def with_flags(*own: Parameter, options: Sequence[Option[Any, Any]] = (), common: str = "") -> Callable[..., Command]:
    """Give a command these flags, and one for each of the `options` that has help.

    With `options`, `--help` shows only those that are declared as common, and the flags that `common` names.
    """

    def decorate(command: Command) -> Command:
        flags = [*own, *(_flag_of(option) for option in options if option.help)]
        if options:
            flags.append(flag("--help-all", None, "Show every flag.", callback=_show_all_help, is_eager=True))
            shown = [option.name for option in options if option.common]
            vars(command)["common"] = {*common.split(), *shown, "help", "help_all"}
        vars(command)["__signature__"] = Signature(flags)
        return command

    return decorate


def _flag_of(option: Option[Any, Any]) -> Parameter:
    names, kind = option.flags or "--" + option.name.replace("_", "-"), list[str] if option.repeatable else str
    return flag(names, option.metavar, option.help or "", kind, sets=option.name, group=option.group)


def _show_all_help(context: typer.Context, asked: bool) -> None:
    if asked:
        context.meta[ALL_HELP] = True
        typer.echo(context.get_help())
        raise typer.Exit


INPUTS = argument("inputs", "INPUT...", "Files, '-' for stdin, links or game IDs.", list[str])
FROM = flag("--from", "FORMAT", f"Do not guess the format: {', '.join(INPUT_FORMATS)}.", sets="format")
KEY = flag("--key", "NAME", "The JSON key that holds the grids, if several could.")
JSON = flag("--json", None, "Print one JSON object a line.", sets="as_json")
JOBS = flag("--jobs -j", "N", "Worker processes. Default: all cores, for long work.", int)
TIME_LIMIT = flag("--time-limit", "SECONDS", f"For each puzzle. Default: {DEFAULT_TIME_LIMIT:g}.", float)
NUMBER = flag("--number", "N", "Only these puzzles, counted from 1: 7, 1-20, 21-.", list[str])
MARKS = flag("--marks", "FILE", "A line a row: # or X shaded, . or O white, ? undecided. Default: each puzzle's own.")
LANGUAGE = flag("--language", "|".join(LANGUAGES), "The language of the words. Default: en.")
OUT = flag("--out -o", "FILE", f".{' .'.join(EXTENSIONS)}, or '-'. Repeatable.", list[str])
FORCE = flag("--force", None, "Replace existing files.")
TITLE = flag("--title", "TEXT", "The pack's title.", group="Printed words")
