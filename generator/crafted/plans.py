"""The plan of one crafted puzzle: the limits of its level, its opening and its mix of moves, drawn afresh for each."""

import math
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ...model.request.requirements import IN_EVERY_SOLVE, Requirements
from ...model.request.section import Section
from ...solver import Level, Technique
from ...solver.logic.kernel.board import ANY_ROUNDS, LONG_ROUNDS, SHORT_ROUNDS
from ...solver.logic.techniques import TECHNIQUES
from .characters import Character
from .kernel.patterns import PATTERNS
from .kernel.sketch import (
    APART_IDEA,
    CROWD_IDEA,
    KINDS,
    MANY,
    MOTIF_IDEA,
    NESTED,
    NO_IDEAS,
    PAIR_IDEA,
    PATTERN,
    ROUTINE,
    THREE,
    TWO,
    WALL_IDEA,
    WAY_IN,
    Plan,
)
from .kernel.tally import DENSITY
from .standard import Range, grown, run_to_aim_at, sets_of

Moves = dict[int, float]  # how often each kind of move is tried


class _Manner(NamedTuple):
    """How a level is set. The rest is as in `Plan`."""

    rounds: int  # the most that its what-ifs take
    opening: Range  # as a share of the shading
    moves: Moves
    climax_from: Range = (0.26, 0.6)
    climax_links: int = 0
    yielding: float = 1.5
    patience: int = 12
    run: float = 1  # how much longer than the aim one move's run may be


_IDEAS: Moves = {
    ROUTINE: 24,
    PATTERN: 6,
    MOTIF_IDEA: 570,
    WALL_IDEA: 275,
    PAIR_IDEA: 0.4,
    APART_IDEA: 72,
    CROWD_IDEA: 200,
    TWO: 7,
    THREE: 1,
    MANY: 1,
}
_MANNERS = {
    Level.EASY: _Manner(NO_IDEAS, (0.13, 0.24), {ROUTINE: 75, WAY_IN: 25}, run=2),
    Level.MEDIUM: _Manner(0, (0.05, 0.09), {ROUTINE: 29, PATTERN: 6, WALL_IDEA: 275}, run=1.3),
    Level.HARD: _Manner(SHORT_ROUNDS, (0.03, 0.06), _IDEAS),
    Level.EXPERT: _Manner(LONG_ROUNDS, (0.03, 0.04), _IDEAS | {APART_IDEA: 190}, (0.17, 0.44), 3, 1.5, 16),
    Level.EXTREME: _Manner(
        ANY_ROUNDS, (0.03, 0.04), _IDEAS | {ROUTINE: 60, APART_IDEA: 250, CROWD_IDEA: 400}, (0.08, 0.26), 5, 4, 24
    ),
}
_ROOMY = 400  # cells. In a larger grid the opening is kept least, since a solver with many fronts skips many ideas
_EASED_OPENING = 0.15  # so much more, for the least work
_ZEAL = 0.8  # how far it moves the weights of routine and of walls, which make for less work
_LENIENCE = 3  # a plan that is not strict yields so many times as fast, and tries so many times as long


def draw_plan(
    section: Section, requirements: Requirements, character: Character, random: Random, zeal: float, is_strict: bool
) -> Plan:
    """`zeal` runs from -1 for the least work that the level allows to 1 for the most."""

    def between(low: float, high: float) -> float:
        return low + (high - low) * random.random()  # the one method of Random that no Python release changes

    level, cells = section.level, math.prod(section.size)
    laid = Level.EXPERT if requirements.nests else level  # only polishing comes on a nested what-if
    manner, shaded, (least_sets, most_sets) = _MANNERS[laid], DENSITY * cells, _sets(section, requirements)
    (least, most), (early, late) = manner.opening, manner.climax_from
    opening = (
        least
        + (most - least) * between(*character.start) * min(1, _ROOMY / cells) * (1 - zeal)
        + _EASED_OPENING * max(-zeal, 0)
    )
    own = [code for code, one in enumerate(TECHNIQUES) if one.level is level and one is not Technique.CLOSING]
    lenience = 1 if is_strict else _LENIENCE
    return Plan(
        least_sets=least_sets,
        most_sets=NO_IDEAS if level is Level.EASY else most_sets,
        rounds_below=max((one.rounds for one in _MANNERS.values() if one.rounds < manner.rounds), default=NO_IDEAS),
        most_rounds=NESTED if requirements.nests else manner.rounds,
        opening=max(round(shaded * opening), 2),
        opening_routine=0.2 if level is Level.EASY else min(0.2 + cells / 1200, 0.88),
        longest_run=max(int(shaded * run_to_aim_at(section) * manner.run), 3),
        climax_from=early + (late - early) * min(between(*character.start), 1),
        climax_links=manner.climax_links,
        is_strict=is_strict and not requirements.nests,
        first_technique=own[0],
        last_technique=own[-1],
        barred=_bits(requirements.barred),
        due=_bits(set(requirements.planted).difference(IN_EVERY_SOLVE)),
        yielding=manner.yielding * lenience * grown(section, -0.12),
        patience=round(manner.patience * lenience * grown(section, 0.35)),
        setbacks=0 if cells <= 100 else round(2.5 * grown(section, 0.25)),  # a small sketch is cheaper to begin again
        weights=_weights(manner.moves, character, most_sets, zeal),
    )


def _sets(section: Section, requirements: Requirements) -> tuple[int, int]:
    """A required pattern is laid even where it takes more sets than the level should."""
    least, most = sets_of(section)
    return least, max([most, *(size for technique, *_, size, _ in PATTERNS if technique in requirements.planted)])


def _weights(moves: Moves, character: Character, most_sets: int, zeal: float) -> Any:
    factors = dict.fromkeys((ROUTINE, WALL_IDEA), 1 - zeal * _ZEAL) | {
        TWO: most_sets >= 2,
        THREE: most_sets >= 3,
        MANY: most_sets >= 4,
    }
    return np.array([moves.get(kind, 0) * factors.get(kind, 1) * character.moves.get(kind, 1) for kind in range(KINDS)])


def _bits(techniques: Iterable[Technique]) -> int:
    return sum(1 << TECHNIQUES.index(technique) for technique in techniques)
