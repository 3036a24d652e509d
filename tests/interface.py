"""The public interface as plain data: each exported name with its parameters and members, and each flag."""

import dataclasses
import enum
import inspect

import typer

from hitori import cli, formats, generator, jobs, publish, solver, studio
from hitori.cli.app import app


def parameters(function):
    """For each name: its place, or None for a keyword only; and its default, if that is a plain value."""
    described = {}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        default = {} if parameter.kind is parameter.VAR_KEYWORD else parameter.default
        plain = isinstance(default, str | int | float | tuple | None)
        described[parameter.name] = {
            "place": None if parameter.kind is parameter.KEYWORD_ONLY else place,
            "default": "required" if default is parameter.empty else repr(default) if plain else "optional",
        }
    return described


def _described(thing):
    if inspect.isfunction(thing):
        return {"parameters": parameters(thing)}
    if not inspect.isclass(thing):
        return {}
    if issubclass(thing, enum.Enum):
        return {"members": {member.name: member.value for member in thing}}
    if issubclass(thing, BaseException):
        return {"bases": dict.fromkeys((base.__name__ for base in thing.__mro__), True)}
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    members = dict.fromkeys([*fields, *(name for name in dir(thing) if not name.startswith("_"))], True)
    return {"parameters": parameters(thing), "members": members}


def _flags(command):
    return {
        name: {"repeatable": bool(parameter.multiple), "switch": bool(getattr(parameter, "is_flag", False))}
        for parameter in command.params
        for name in parameter.opts
    }


def interface():
    rooms = {
        room.__name__: {name: _described(getattr(room, name)) for name in room.__all__}
        for room in (solver, publish, formats, generator, jobs, studio, cli)
    }
    group = typer.main.get_command(app)
    return rooms | {"hitori": _flags(group)} | {f"hitori {name}": _flags(one) for name, one in group.commands.items()}
