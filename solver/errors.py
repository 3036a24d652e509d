"""The errors that every room raises. Each message is complete, and fit to show to a user.

A message names an argument in backquotes, as `time_limit` or `force=True`; the command turns those into its flags.
"""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

Key = tuple[str | int, ...]  # the path to an option, such as ('size',), or in a recipe ('section', 0, 'size')


class HitoriError(Exception):
    """The base of every error that this package raises on purpose.

    Its message is its `place`, if it has one, and then its `cause`. `key` leads to the option at fault, if one is.
    """

    def __init__(self, cause: str, *, key: str | Key = ()) -> None:
        super().__init__(cause)
        self.cause, self.place = cause, ""
        self.key: Key = (key,) if isinstance(key, str) else key

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class InputError(HitoriError, ValueError):
    """A grid, file or option that cannot be used. The message names the cause and the place."""


class ProofError(HitoriError):
    """A puzzle that was being made could not be proved: CP-SAT timed out, or the two proofs disagree."""


@contextmanager
def within(place: object, *key: str | int) -> Iterator[None]:
    """An error in this block is told as being at `place`, if that is not None, and under `key`."""
    try:
        yield
    except HitoriError as error:
        if place is not None:
            error.cause, error.place = str(error), str(place)
        error.key = (*key, *error.key)
        raise


@contextmanager
def blaming(*key: str | int) -> Iterator[None]:
    """An error in this block is the fault of that option, whatever it rests on."""
    try:
        yield
    except HitoriError as error:
        error.key = key
        raise


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest choice, or else all of them."""
    known = list(choices)
    close = difflib.get_close_matches(word.lower(), known, n=1)
    return f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"


def quoted(value: object) -> str:
    """A user's value as a message shows it: escaped, and cut if it is long."""
    if isinstance(value, list | tuple | dict):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 44 else text[:40] + "..."
