"""Checks on single values from a recipe, a flag or a caller. Each returns the value, or names what is wrong."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from numbers import Integral, Real
from typing import Any, TypeVar

from ..solver.errors import InputError, quoted, suggest

Size = int | str | tuple[int, int]
Choice = TypeVar("Choice", bound=str)

MAX_TEXT = 500
_MOST_NAMES, _LONGEST_NAME = 2000, 100


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """3, 3.0 and '3' are all 3."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 30:
        value = int(value)
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not whole or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {quoted(value)}")
    return int(value)


def between(least: int, most: int) -> Callable[[str, Any], int]:
    return partial(whole_number, least=least, most=most)


def choice(name: str, value: Any, choices: Iterable[Choice]) -> Choice:
    known = {str(option): option for option in choices}
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in known:
        raise InputError(f"unknown {name} {quoted(value)}; {suggest(word, known)}")
    return known[word]


def one_of(*choices: str) -> Callable[[str, Any], str]:
    return partial(choice, choices=choices)


def parse_size(size: Size) -> tuple[int, int]:
    """10, '10', '10x12' or (10, 12), as (rows, columns)."""
    sides: Any = size
    if isinstance(size, str) and (match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", size)):
        sides = (int(match[1]), int(match[2] or match[1]))
    elif isinstance(size, Real):
        sides = (size, size)
    if not isinstance(sides, tuple) or len(sides) != 2:
        raise InputError(f"size must be a side such as 10, or ROWSxCOLUMNS such as 8x12, not {quoted(size)}")
    rows, columns = (whole_number("each side of size", side, 0, 10**9) for side in sides)
    return rows, columns


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} must be true or false, not {quoted(value)}")
    return value


def text(name: str, value: Any, longest: int = MAX_TEXT) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text in quotes, not {quoted(value)}")
    if len(value) > longest:
        raise InputError(f"{name} has {len(value):,} characters; the limit is {longest:,}")
    if any("\ud800" <= character <= "\udfff" or character == "\0" for character in value):
        raise InputError(f"{name} holds bytes that are not text: {quoted(value)}")
    return value


def one_line(words: object) -> str:
    """A user's text without line breaks, or the control characters that a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(words)).split())


def checked_names(place: object, names: Sequence[Any]) -> tuple[str, ...]:
    """Of people. `place` is the option or the file that lists them."""
    if not 0 < len(names) <= _MOST_NAMES:
        raise InputError(f"{place} must have from 1 to {_MOST_NAMES:,} names, one a line, not {len(names):,}")
    checked = tuple(one_line(text(f"{place}: name {n}", name, _LONGEST_NAME)) for n, name in enumerate(names, 1))
    if "" in checked:
        raise InputError(f"{place}: name {checked.index('') + 1} is empty")
    return checked


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
