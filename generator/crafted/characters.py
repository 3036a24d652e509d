"""Characters: the ways in which one puzzle may lie far from the average. Their odds give a pack its balance."""

from collections.abc import Mapping
from typing import NamedTuple

from .kernel.sketch import APART_IDEA, CROWD_IDEA, PAIR_IDEA, TWO, WALL_IDEA
from .standard import ANY, Range

_FREE = 0, ANY
USUAL_COVER = 0.15, 0.25  # less is not seen, and more leaves little room for ideas


class Character(NamedTuple):
    odds: float
    moves: Mapping[int, float] = {}  # factors for how often the level's moves are tried
    aims: Mapping[str, Range] = {}  # in place of the level's, by the name of the figure
    start: Range = 0, 1  # where its opening and its climax lie in the level's ranges, from least and earliest
    in_a_line: int = 2  # its motif has a line with so many twins, or more
    cover: Range = USUAL_COVER  # the share of the cells that lie in the copies of its motif


_TEMPERS = (
    Character(3),
    # All crowds.
    Character(5, {CROWD_IDEA: 4}, {"crowds": (0.5, ANY), "apart": _FREE, "larger": _FREE}, in_a_line=3),
    # Long walls.
    Character(1.5, {WALL_IDEA: 3}, {"walls": (0.6, ANY), "crowds": _FREE, "apart": _FREE}),
    # Twins apart.
    Character(1.5, {APART_IDEA: 2}, {"apart": (0.5, ANY), "crowds": _FREE, "larger": _FREE}),
    # Trapped pairs.
    Character(0.7, {PAIR_IDEA: 30}, {"pairs": (0.5, ANY), "crowds": _FREE, "apart": _FREE}),
    # One chain after another.
    Character(1, {TWO: 6}, {"larger": (0.5, ANY), "slow_ideas": (0, 0.5), "crowds": _FREE, "apart": _FREE}),
    # A slow start, and a flying one.
    Character(1.5, start=(0, 0.1)),
    Character(1.5, start=(1.2, 1.8)),
)

# How closely the twins are woven, which is drawn apart from the rest: the share of couples to aim at, and the cover.
_WEAVES = (0.05, (0.26, 0.34)), (0.1, USUAL_COVER), (0.3, USUAL_COVER), (0.6, USUAL_COVER)

CHARACTERS = tuple(
    one._replace(aims={**one.aims, "couples": (0, couples)}, cover=cover)
    for one in _TEMPERS
    for couples, cover in _WEAVES
)
