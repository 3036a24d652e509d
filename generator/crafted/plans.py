"""The plan of one crafted puzzle: the limits of its level, its opening and its mix of moves, drawn afresh for each."""

import math
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ...model.request.requirements import IN_EVERY_SOLVE, Requirements
from ...model.request.section import Section
from ...solver import Level, Technique
from ...solver.logic.kernel.board import ANY_ROUNDS, LONG_ROUNDS, SHORT_ROUNDS
from ...solver.logic.techniques import TECHNIQUES
from .kernel.motifs import MOTIFS
from .kernel.sketch import NESTED, NO_IDEAS
from .kernel.tally import DENSITY
from .standard import Range, run_to_aim_at, sets_of


class Moves(NamedTuple):
    """How often each kind of move is tried, in the order of the kernel's kinds. Most tries of a chain find no place."""

    routine: float = 0
    way_in: float = 0
    pattern: float = 0
    wall: float = 0
    pair: float = 0
    apart: float = 0
    crowd: float = 0
    two_sets: float = 0
    three_sets: float = 0
    more_sets: float = 0


class _Manner(NamedTuple):
    """How a level is set. The rest is as in `Plan`."""

    rounds: int  # the most that its what-ifs take
    opening: Range  # as a share of the shading
    moves: Moves
    climax_from: Range = (0.2, 0.45)
    climax_links: int = 0
    yielding: float = 0.15
    patience: int = 40


_IDEAS = Moves(routine=10, pattern=6, wall=150, pair=5, apart=190, crowd=120, two_sets=8, three_sets=1, more_sets=1)
_GUARDED = {"yielding": 0.35, "patience": 14}  # after a climax most moves would cut it short, so going back pays early
_MANNERS = {
    Level.EASY: _Manner(NO_IDEAS, (0.13, 0.24), Moves(routine=75, way_in=25)),
    Level.MEDIUM: _Manner(0, (0.17, 0.3), Moves(routine=12, pattern=6, wall=150)),
    Level.HARD: _Manner(SHORT_ROUNDS, (0.11, 0.2), _IDEAS),
    Level.EXPERT: _Manner(LONG_ROUNDS, (0.09, 0.13), _IDEAS, (0.15, 0.4), 3, **_GUARDED),
    Level.EXTREME: _Manner(ANY_ROUNDS, (0.09, 0.13), _IDEAS, (0.12, 0.3), 5, **_GUARDED),  # five links need much room
}
_ROOMY = 400  # cells. In a larger grid the opening is kept least, since a solver with many fronts skips many ideas
_EASED_OPENING = 0.15  # so much more, for the least work
_ZEAL = 0.8  # how far it moves the weights of routine and of walls, which make for less work
_CLIMAX_TRIES = 300
_LENIENCE = 3  # a plan that is not strict yields so many times as fast, and tries so many times as long


class Plan(NamedTuple):
    """The kernel's PLAN, field for field."""

    least_sets: int  # the climax takes so many,
    most_sets: int  # and no step more; or NO_IDEAS
    rounds_below: int  # the level below has what-ifs of so many rounds,
    most_rounds: int  # and this one of so many
    opening: int  # the shaded cells that it should find
    opening_routine: float  # the share of its moves that are routine; the others lay a new way in
    longest_run: int
    climax_from: float  # the share of the shading after which the climax is laid
    climax_links: int  # of the chain whose what-if is too long for the level below
    climax_tries: int  # at one position
    is_strict: bool  # whether to go back for a climax that would come too late
    first_technique: int  # the kernel's codes for the level
    last_technique: int
    barred: int  # a bit for each technique that must not be used,
    due: int  # and for each that must
    yielding: float  # how much more flaw a move may add, for each that was rejected
    patience: int  # so many rejections, and earlier moves are taken back
    setbacks: int  # so many of those in a row, and the sketch is given up
    weights: Moves


def draw_plan(terms: Section, requirements: Requirements, random: Random, zeal: float, is_strict: bool) -> Plan:
    """`zeal` runs from -1 for the least work that the level allows to 1 for the most."""

    def between(low: float, high: float) -> float:
        return low + (high - low) * random.random()  # the one method of Random that no Python release changes

    level, cells = terms.level, math.prod(terms.size)
    laid = Level.EXPERT if requirements.nests else level  # only polishing comes on a nested what-if
    manner, shaded, (least_sets, most_sets) = _MANNERS[laid], DENSITY * cells, _sets(terms, requirements)
    least, most = manner.opening
    opening = least + between(0, most - least) * min(1, _ROOMY / cells) * (1 - zeal) + _EASED_OPENING * max(-zeal, 0)
    own = [code for code, one in enumerate(TECHNIQUES) if one.level is level and one is not Technique.CLOSING]
    lenience = 1 if is_strict else _LENIENCE
    return Plan(
        least_sets=least_sets,
        most_sets=NO_IDEAS if level is Level.EASY else most_sets,
        rounds_below=max((one.rounds for one in _MANNERS.values() if one.rounds < manner.rounds), default=NO_IDEAS),
        most_rounds=NESTED if requirements.nests else manner.rounds,
        opening=max(round(shaded * opening), 2),
        opening_routine=0.2 if level is Level.EASY else min(0.2 + cells / 1200, 0.88),
        longest_run=max(int(shaded * run_to_aim_at(terms)), 3),
        climax_from=between(*manner.climax_from),
        climax_links=manner.climax_links,
        climax_tries=_CLIMAX_TRIES,
        is_strict=is_strict and not requirements.nests,
        first_technique=own[0],
        last_technique=own[-1],
        barred=_bits(requirements.barred),
        due=_bits(set(requirements.planted).difference(IN_EVERY_SOLVE)),
        yielding=manner.yielding * lenience,
        patience=manner.patience * lenience,
        setbacks=1 if cells <= 100 else 3,  # a small sketch is cheaper to begin again
        weights=_moves(manner.moves, most_sets, zeal),
    )


def _sets(terms: Section, requirements: Requirements) -> tuple[int, int]:
    """A required pattern is laid even where it takes more sets than the level should."""
    least, most = sets_of(terms)
    return least, max([most, *(size for technique, *_, size, _ in MOTIFS if technique in requirements.planted)])


def _moves(moves: Moves, most_sets: int, zeal: float) -> Moves:
    return moves._replace(
        routine=moves.routine * (1 - zeal * _ZEAL),
        wall=moves.wall * (1 - zeal * _ZEAL),
        two_sets=moves.two_sets * (most_sets >= 2),
        three_sets=moves.three_sets * (most_sets >= 3),
        more_sets=moves.more_sets * (most_sets >= 4),
    )


def _bits(techniques: Iterable[Technique]) -> int:
    return sum(1 << TECHNIQUES.index(technique) for technique in techniques)
