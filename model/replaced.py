"""The puzzles that were replaced in a pack. It lists their ids, so that they never come back."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..solver import Grid, InputError
from .records import record_line

_ID_FORMS = {"replaced": re.compile("[0-9a-f]{32}"), "replaced_twins": re.compile("[0-9a-f]{16}")}

Lists = dict[str, list[str]]  # under each of those keys


def replaced_in(*holders: Any) -> Lists:
    """What the keys of packs or of puzzles list, and those of the packs that they were merged from."""
    found: Lists = {}
    for keys in (holder for holder in holders if holder and isinstance(holder, Mapping)):
        inner = replaced_in(*_list(keys, "sources"))
        for name in _ID_FORMS:
            found.setdefault(name, []).extend([*_ids(keys, name), *inner.get(name, ())])
    return {name: list(dict.fromkeys(ids)) for name, ids in found.items() if ids}


def replaced_ids(*holders: Any) -> list[str]:
    return [id for ids in replaced_in(*holders).values() for id in ids]


def with_replaced(extra: Mapping[str, Any], grids: Iterable[Grid]) -> dict[str, Any]:
    """A pack's keys, once these grids have been replaced too."""
    if not is_free(extra):
        raise InputError("the pack's key 'replaced' must be a list of ids; give your own key another name")
    gone = ({"replaced": [grid.id], "replaced_twins": [grid.twins_id]} for grid in grids)
    return {**extra, **replaced_in(extra, *gone)}


def listing_replaced(lines: Iterable[bytes], extra: Mapping[str, Any]) -> Iterator[bytes]:
    """JSON Lines has no keys of its own, so its first puzzle carries the pack's lists."""
    lists = replaced_in(extra)
    for line in lines:
        if lists and is_free(record := json.loads(line)):
            line, lists = record_line(record | replaced_in(record, lists)), {}
        yield line


def _list(keys: Mapping[str, Any], name: str) -> list[Any]:
    return keys[name] if isinstance(keys.get(name), list) else []


def _ids(keys: Mapping[str, Any], name: str) -> list[str]:
    return [id for id in _list(keys, name) if isinstance(id, str) and _ID_FORMS[name].fullmatch(id)]


def is_free(keys: Mapping[str, Any]) -> bool:
    """A user's key of the same name is left alone."""
    return all(keys.get(name, []) == _ids(keys, name) for name in _ID_FORMS)
