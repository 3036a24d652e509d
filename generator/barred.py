"""The puzzles that must not come back."""

import hashlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from ..formats.readers.entries import load
from ..formats.readers.sources import open_source
from ..model.pack import Sources, as_sources
from ..model.replaced import replaced_ids
from ..solver import Grid, InputError
from ..solver.errors import blaming


def key_of(id: str) -> int:
    """Of a grid's id, or of the id of its twins."""
    return int(id[:16], 16)


class Barred:
    """A set of keys, sorted and packed, because every worker gets a copy."""

    def __init__(self, *keys: Iterable[int]) -> None:
        self.keys = array("Q", sorted(chain(*keys)))

    def __contains__(self, key: int) -> bool:
        index = bisect_left(self.keys, key)
        return index < len(self.keys) and self.keys[index] == key

    def has(self, grid: Grid) -> bool:
        return bool(self.keys) and (key_of(grid.twins_id) in self or key_of(grid.id) in self)


class Excluded(NamedTuple):
    barred: Barred  # the puzzles that some files hold, and those that were replaced in them
    record: dict[str, Any] | None  # what a pack's request says of them


def excluded_by(sources: Sources) -> Excluded:
    ids, keys = set[bytes](), array("Q")
    for source in as_sources(sources):
        with blaming("exclude"), open_source(source) as opened:
            keys.extend(map(key_of, replaced_ids(opened.header)))
            for entry in map(load, opened.entries):
                if entry.grid is None:
                    raise InputError(f"cannot exclude {entry.error}")
                ids.add(bytes.fromhex(entry.grid.id))
                keys.extend(map(key_of, [entry.grid.twins_id, *replaced_ids(entry.fields)]))
    digest = hashlib.sha256(b"".join(sorted(ids))).hexdigest()[:32]
    return Excluded(Barred(keys), {"count": len(ids), "digest": digest} if ids else None)
