"""The faults of a recipe, each with its key."""

import copy
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from ...formats.readers.names import ColumnsInDoubt
from ...solver import HitoriError
from ...solver.errors import Key
from .tables import Table


class Fault(NamedTuple):
    key: Key  # empty if no one key is to blame
    message: str
    columns: dict[int, tuple[str, ...]] | None = None  # of a class list, to choose those of the names from


def fault_of(error: HitoriError) -> Fault:
    """Beside its field, a message need not say in which part of the recipe that is."""
    if isinstance(error, ColumnsInDoubt):
        return Fault(error.key, f"{error.doubt}. Which columns hold the names?", error.columns)
    return Fault(error.key, error.cause if len(error.key) > 1 and error.place else str(error))


def faults_in(table: Table, check: Callable[[Table], object]) -> list[Fault]:
    """Each key at fault is taken out to find the next. A later one that is about a missing key may come of that."""
    table, found = copy.deepcopy(table), []
    while True:
        try:
            check(table)
            return found
        except HitoriError as error:
            if not _taken_out(table, error.key):
                return found or [fault_of(error)]
            found.append(fault_of(error))


def _taken_out(table: Any, key: Key) -> bool:
    with suppress(LookupError, TypeError):
        if isinstance(key[-1], str):
            del reduce(getitem, key[:-1], table)[key[-1]]
            return True
    return False
