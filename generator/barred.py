"""The puzzles that must not come back."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

from ..formats.readers.entries import load
from ..formats.reading import open_source
from ..model.pack import Sources, as_sources
from ..solver import InputError

REPLACED = "replaced"  # lists the ids that a pack, or a place in it, once held; they never come back

_BYTES = 16  # of an id


class Ids:
    """A set of ids, sorted and packed, because every worker gets a copy."""

    def __init__(self, ids: Iterable[str] = ()) -> None:
        self._packed = b"".join(sorted(set(map(bytes.fromhex, ids))))

    def __len__(self) -> int:
        return len(self._packed) // _BYTES

    def __iter__(self) -> Iterator[str]:
        return (self._at(index).hex() for index in range(len(self)))

    def __contains__(self, id: str) -> bool:
        return bool(self._packed) and self._at(self._index(id)).hex() == id

    def add(self, id: str) -> None:
        if id not in self:
            cut = self._index(id) * _BYTES
            self._packed = self._packed[:cut] + bytes.fromhex(id) + self._packed[cut:]

    @staticmethod
    def is_id(value: object) -> bool:
        return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{32}", value))

    def _index(self, id: str) -> int:
        return bisect_left(range(len(self)), bytes.fromhex(id), key=self._at)

    def _at(self, index: int) -> bytes:
        return self._packed[index * _BYTES : (index + 1) * _BYTES]

    @property
    def digest(self) -> str:
        return hashlib.sha256(self._packed).hexdigest()[:32]


def ids_in(sources: Sources) -> tuple[list[str], list[str]]:
    """Of the puzzles that the sources hold, and of those that were replaced in them."""
    held, gone = [], []
    for source in as_sources(sources):
        with open_source(source) as opened:
            gone += replaced_in(opened.header)
            for entry in map(load, opened.entries):
                if entry.grid is None:
                    raise InputError(f"cannot exclude {entry.error}")
                held.append(entry.grid.id)
                gone += replaced_in(entry.fields)
    return held, gone


def replaced_in(keys: object) -> list[str]:
    """The ids that a puzzle, a pack, or the packs that it was merged from, list as replaced."""
    if not isinstance(keys, Mapping):
        return []
    own, sources = (keys[key] if isinstance(keys.get(key), list) else [] for key in (REPLACED, "sources"))
    return [*filter(Ids.is_id, own), *(id for source in sources for id in replaced_in(source))]
