"""Checks on single values from a recipe, a flag or a caller. Each returns the value, or names what is wrong."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from ..solver import InputError
from ..solver.errors import quoted, suggest

MAX_TEXT = 500


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """3, 3.0 and '3' are all 3."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 30:
        value = int(value)
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not whole or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {quoted(value)}")
    return int(value)


def choice(name: str, value: Any, choices: Iterable[str]) -> str:
    known = [str(option) for option in choices]
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in known:
        raise InputError(f"unknown {name} {quoted(value)}; {suggest(word, known)}")
    return word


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
