"""A ramp: sections whose puzzles are sorted together, so that the scores never fall.

To make them rise evenly too, each puzzle has a score to aim at, and is the nearest of a few. The aims grow by equal
ratios over the scores that the sections can reach. Where several sections reach a score, they share it.
"""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ...solver import Level
from .reach import crafted_scores, usual_scores
from .section import Section, changed

_PLAIN_EASY = (0.6, 0.8)  # of the top of its band, which is far wider than its puzzles
_PLAIN_EXTREME = 1.4  # times the bottom of its band, which has no top
_NARROWEST = 0.02  # a range of scores, as a logarithm; and so near its aim, a puzzle is near enough
_GAP = 1.25  # a rise by this ratio is felt as a step

_Range = tuple[float, float]  # the logarithms of the least and the greatest score


class Block(NamedTuple):
    """Sections whose puzzles stand together: one by itself, or a ramp."""

    places: range
    by_score: bool


def blocks(sections: Sequence[Section]) -> list[Block]:
    """That of each section. A ramp is made of neighbours with one name, or with none."""
    found: list[Block] = []
    for _, run in groupby(enumerate(sections), key=lambda pair: (pair[1].name,) if pair[1].ramp else pair[0]):
        (first, section), *rest = run
        places = range(first, first + 1 + len(rest))
        found += [Block(places, section.ramp or section.order == "score")] * len(places)
    return found


def shared_out(sections: Sequence[Section], count: int) -> list[Section]:
    """From easy to hard, with `count` puzzles in all. Each section has one at least, if there are enough."""
    sections = sorted(sections, key=lambda section: sum(_range(section)))
    if count < len(sections):
        step = (len(sections) - 1) / max(count - 1, 1)
        sections = [sections[round(index * step)] for index in range(count)]
    ranges = list(map(_range, sections))
    weights = [sum(weight for _, weight in _pieces(own, ranges)) for own in ranges]
    due = [count * weight / sum(weights) for weight in weights]
    counts = [max(round(share), 1) for share in due]
    while excess := sum(counts) - count:
        sign = 1 if excess > 0 else -1
        places = (place for place, own in enumerate(counts) if own > sign)
        counts[max(places, key=lambda place: sign * (counts[place] - due[place]))] -= sign
    return [changed(section, count=own) for section, own in zip(sections, counts, strict=True)]


class Aims:
    """Of one section of a ramp."""

    def __init__(self, sections: Sequence[Section], place: int) -> None:
        ranges = [_range(sections[one]) for one in blocks(sections)[place].places]
        self._pieces, self._count = _pieces(_range(sections[place]), ranges), sections[place].count
        self._weight = sum(weight for _, weight in self._pieces)

    def miss(self, candidate: int, score: float) -> float:
        """How far a score is from a candidate's aim. Up to 1, it is as good as a hit."""
        return abs(math.log(score) - self._aim(candidate)) * 2 / max(self._weight / self._count, _NARROWEST)

    def _aim(self, candidate: int) -> float:
        left = (candidate % self._count + 0.5) / self._count * self._weight
        for (low, high), weight in self._pieces:
            if left <= weight:
                return low + (high - low) * left / weight
            left -= weight
        return self._pieces[-1][0][1]


def gaps(sections: Sequence[Section]) -> list[tuple[float, float]]:
    """The scores between which a ramp must take a step that is felt, and is larger than its others."""
    found = []
    for block in dict.fromkeys(block for block in blocks(sections) if len(block.places) > 1):
        ranges = sorted(_range(sections[place]) for place in block.places)
        usual = (max(high for _, high in ranges) - ranges[0][0]) / sum(sections[place].count for place in block.places)
        reached = ranges[0][1]
        for low, high in ranges:
            if low - reached > max(math.log(_GAP), 2 * usual):
                found.append((math.exp(reached), math.exp(low)))
            reached = max(reached, high)
    return found


def _range(section: Section) -> _Range:
    """The scores that its puzzles come with, unsteered."""
    low, high = usual_scores(section.size, section.level, section.styles[0])
    if section.styles[0] == "crafted":
        least, most = crafted_scores(section.size, section.level)
        low, high = max(low, least), min(high, most)
    elif section.level is Level.EASY:
        low, high = (high * share for share in _PLAIN_EASY)
    elif section.level is Level.EXTREME:
        high = low * _PLAIN_EXTREME
    return math.log(low), max(math.log(high), math.log(low) + _NARROWEST)


def _pieces(own: _Range, ranges: Sequence[_Range]) -> list[tuple[_Range, float]]:
    """A range, cut wherever another starts or ends. A piece's weight is its length, shared by all that have it."""
    cuts = sorted({end for one in ranges for end in one if own[0] <= end <= own[1]})
    return [
        ((low, high), (high - low) / sum(start <= low and high <= end for start, end in ranges))
        for low, high in pairwise(cuts)
    ]
