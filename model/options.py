"""An option that is declared once, as a field of `Section` or `PrintOptions`.

Its check, its flag, its line of help and its recipe key all follow from that declaration.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar, overload

from ..solver.errors import blaming
from .values import flag, one_of

Given = TypeVar("Given")
Held = TypeVar("Held")

Check = Callable[[str, Any], Any]  # from the option's name and a given value to the value that is held


class Option(Generic[Given, Held]):
    """A dataclass field that checks what it is given. A check must accept its own result.

    With `help`, it is also a flag, listed under `group`; a flag with no `metavar` takes no value. A short help, or a
    form, shows the `common` ones first.
    """

    def __init__(
        self,
        default: Any,
        check: Check,
        metavar: str | None = None,
        help: str | None = None,
        *,
        group: str = "",
        flags: str | None = None,  # in place of the one that the name gives
        repeatable: bool = False,
        common: bool = False,
        outputs: str = "pdf",  # of a print option: the formats that read it, or '*' for all
        is_path: bool = False,  # in a recipe, it starts from the recipe's folder
        shapes_puzzles: bool = False,  # it is part of the seed, and no flag may override a recipe's value
        always_recorded: bool = False,  # a pack records it even at its default
        record: Callable[[Any], Any] = lambda value: value,  # the held value, as JSON
    ) -> None:
        self.default, self._check = default, check
        self.metavar, self.help, self.group, self.flags, self.repeatable = metavar, help, group, flags, repeatable
        self.common, self.outputs = common, tuple(outputs.split())
        self.is_path, self.shapes_puzzles = is_path, shapes_puzzles
        self.always_recorded, self.record = always_recorded, record

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Given: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Held: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self.default if instance is None else instance.__dict__[self.name]

    def __set__(self, instance: object, value: Given) -> None:
        unset = value is None and self.default is None
        with blaming(self.name):
            vars(instance)[self.name] = None if unset else self._check(self.name, value)


Plain = Option[Given, Given]  # it holds what it is given


def switch(help: str, *, group: str, **declared: Any) -> Plain[bool]:
    return Option(False, flag, None, help, group=group, **declared)


def pick(choices: str, help: str, group: str, **declared: Any) -> Any:
    """The first choice is the default."""
    default = choices.split("|")[0]
    return Option(default, one_of(*choices.split("|")), choices, f"{help} Default: {default}.", group=group, **declared)


def options_of(owner: type) -> list[Option[Any, Any]]:
    """In the order of their declaration."""
    return [value for value in vars(owner).values() if isinstance(value, Option)]


def among(given: Mapping[str, Any], owner: type) -> dict[str, Any]:
    """Those of the given values that are options of `owner`."""
    return {option.name: given[option.name] for option in options_of(owner) if option.name in given}
