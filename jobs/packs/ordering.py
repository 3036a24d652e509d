"""The order in which the puzzles of an export come out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...solver import Level

BY_RATING = ("score", "level")
ORDERS = ("given", *BY_RATING)


class Standing(NamedTuple):
    """Puzzles are sorted by `key`, and are otherwise as they came. A chapter stands where its first puzzle would."""

    key: tuple[float, ...]
    chapter: str | None


def sort_key(order: str | None, rank: int, level: Level | None, score: float | None) -> tuple[float, ...]:
    """`rank` is the place among the numbers that were given. A puzzle with no rating goes last."""
    if order in BY_RATING and (level is None or score is None):
        return (math.inf,)
    if order == "level" and level:
        return (level.rank, score or 0)
    return (score or 0,) if order == "score" else (rank,) if order else ()


def in_order(standings: Sequence[Standing]) -> list[int]:
    """Their indices."""
    firsts: dict[str | int, int] = {}
    ranked = enumerate(sorted(range(len(standings)), key=lambda index: standings[index].key))
    places = {index: firsts.setdefault(standings[index].chapter or index, rank) for rank, index in ranked}
    return sorted(places, key=places.__getitem__)
