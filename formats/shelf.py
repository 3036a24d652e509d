"""Where an export keeps its puzzles until all are checked, and the order in which they then come out."""

import math
import tempfile
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..model.paths import file_errors
from ..publish.job import Item
from ..solver import Level

BY_RATING = ("score", "level")
ORDERS = ("given", *BY_RATING)

_IN_MEMORY = 1 << 22


class Standing(NamedTuple):
    """Puzzles are sorted by `key`, and are otherwise as they came. A chapter stands where its first puzzle would."""

    key: tuple[float, ...]
    chapter: Hashable | None


def sort_key(order: str | None, rank: int, level: Level | None, score: float | None) -> tuple[float, ...]:
    """`rank` is the place among the numbers that were given. A puzzle with no rating goes last."""
    if order in BY_RATING and (level is None or score is None):
        return (math.inf,)
    if order == "level" and level:
        return (level.rank, score or 0)
    return (score or 0,) if order == "score" else (rank,) if order else ()


class Shelf:
    """With `in_memory`, puzzles stay as they were parsed. Otherwise they go to a temporary file, a line each."""

    def __init__(self, *, in_memory: bool) -> None:
        self._items: list[Item] = []
        self._file = None if in_memory else tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._places: list[tuple[tuple[float, ...], int, Hashable | None]] = []  # only if they are to be sorted
        self.count = 0

    def add(self, item: Item, standing: Standing | None) -> None:
        if standing:
            place = self._file.tell() if self._file else self.count
            self._places.append((standing.key, place, standing.chapter))
        if self._file:
            with file_errors("a temporary file", "write"):
                self._file.write(item.line + b"\n")
        else:
            self._items.append(item.lightened())
        self.count += 1

    def sort(self) -> bool:
        """Whether that moved any puzzle."""
        before, firsts = [place for _, place, _ in self._places], {}
        self._places.sort(key=lambda one: one[:2])
        for index, (_, _, chapter) in enumerate(self._places):
            firsts.setdefault(chapter, index)
        ranked = sorted(enumerate(self._places), key=lambda pair: pair[0] if pair[1][2] is None else firsts[pair[1][2]])
        self._places = [one for _, one in ranked]
        return before != [place for _, place, _ in self._places]

    def arrivals(self) -> list[int]:
        """For each puzzle as it now stands, how many were added before it."""
        arrival = {place: index for index, place in enumerate(sorted(place for _, place, _ in self._places))}
        return [arrival[place] for _, place, _ in self._places] or list(range(self.count))

    def __iter__(self) -> Iterator[Item]:
        if not self._file:
            yield from (self._items[place] for _, place, _ in self._places) if self._places else self._items
            return
        self._file.seek(0)
        for index in range(self.count):
            if self._places:
                self._file.seek(self._places[index][1])
            yield Item(line=self._file.readline()[:-1])

    def close(self) -> None:
        if self._file:
            self._file.close()
