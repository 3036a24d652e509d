"""The arguments and flags that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from ..formats import INPUT_FORMATS, LANGUAGES, Option
from ..publish import EXTENSIONS
from ..solver import DEFAULT_TIME_LIMIT

Command = Callable[..., int]

TIME_LIMIT = DEFAULT_TIME_LIMIT
ALL_HELP = "hitori.all_help"  # a key of the context


def flag(names: str, metavar: str | None, help: str, group: str | None = None) -> Any:
    return typer.Option(*names.split(), metavar=metavar, help=help, show_default=False, rich_help_panel=group)


def _show_all_help(context: typer.Context, asked: bool) -> None:
    if asked:
        context.meta[ALL_HELP] = True
        typer.echo(context.get_help())
        raise typer.Exit


_HelpAll = Annotated[bool, typer.Option("--help-all", callback=_show_all_help, is_eager=True, help="Show every flag.")]


def with_flags(*options: Option[Any, Any], common: str) -> Callable[[Command], Command]:
    """Give a command a flag for each option that has help. Those that are given reach it as `**options`.

    `--help` shows the options that are declared as common, and those of its own arguments that `common` names.
    """

    def decorate(command: Command) -> Command:
        own = [one for one in signature(command).parameters.values() if one.kind is not one.VAR_KEYWORD]
        added = [_parameter(option) for option in options if option.help]
        help_all = Parameter("help_all", Parameter.KEYWORD_ONLY, default=False, annotation=_HelpAll)
        unset = {parameter.name for parameter in added}

        @wraps(command)
        def run(help_all: bool, **arguments: Any) -> int:
            return command(**{name: one for name, one in arguments.items() if one is not None or name not in unset})

        vars(run)["__signature__"] = Signature([*own, *added, help_all])
        vars(run)["common"] = {
            *common.split(),
            *(option.name for option in options if option.common),
            "help",
            "help_all",
        }
        return run

    return decorate


def _parameter(option: Option[Any, Any]) -> Parameter:
    kind = bool if option.metavar is None else list[str] if option.repeatable else str
    names = option.flags or "--" + option.name.replace("_", "-")
    declared = flag(names, option.metavar, option.help or "", option.group)
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, declared])


Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Files, '-' for stdin, links or game IDs.", show_default=False)
]
From = Annotated[
    str | None,
    flag("--from", "FORMAT", f"Do not guess the format: {', '.join(INPUT_FORMATS)}."),
]
Key = Annotated[str | None, flag("--key", "NAME", "The JSON key that holds the grids, if several could.")]
Json = Annotated[bool, flag("--json", None, "Print one JSON object a line.")]
Jobs = Annotated[int | None, flag("--jobs -j", "N", "Worker processes. Default: all cores, for long work.")]
TimeLimit = Annotated[float, flag("--time-limit", "SECONDS", f"For each puzzle. Default: {TIME_LIMIT:g}.")]
Number = Annotated[list[str] | None, flag("--number", "N", "Only these puzzles, counted from 1: 7, 1-20, 21-.")]
Marks = Annotated[
    str | None,
    flag("--marks", "FILE", "A line a row: # or X shaded, . or O white, ? undecided. Default: each puzzle's own."),
]
Language = Annotated[str | None, flag("--language", "|".join(LANGUAGES), "The language of the words. Default: en.")]

Out = Annotated[
    list[str] | None,
    flag("--out -o", "FILE", f".{' .'.join(EXTENSIONS)}, or '-'. Repeatable."),
]
Force = Annotated[bool, flag("--force", None, "Replace existing files.")]
Title = Annotated[str | None, flag("--title", "TEXT", "The pack's title.", "Printed words")]
