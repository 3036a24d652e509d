"""What a user must hear about a file that an option names: which names it gave, or how something in it was read."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

Listener = Callable[[str, bool], object]  # gets the words, and whether they are a warning

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """In this block, `listener` hears each note once, however often its file is read."""
    token = _listener.set(cache(listener))
    try:
        yield
    finally:
        _listener.reset(token)


def note(words: str, *, is_warning: bool = True) -> None:
    """If nobody is listening, a warning becomes one of Python's."""
    if listener := _listener.get():
        listener(words, is_warning)
    elif is_warning:
        warnings.warn(words, stacklevel=2)
