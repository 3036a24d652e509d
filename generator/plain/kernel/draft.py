"""The draft: the state of the search for one puzzle, beside the board that holds its numbers and answer."""

from typing import Annotated

import numpy as np

from ....model.request.reach import MAX_SIDE
from ....solver.logic.kernel.jit import inner
from ....solver.logic.kernel.records import Bytes, Ints
from ...chance import random_below

_CELLS = MAX_SIDE * MAX_SIDE

# Which level decides a cell: one below the wanted level, the wanted level itself, or neither.
BELOW, WANTED, UNPROVED = range(3)


class Draft:
    random: np.uint64
    level: int  # the level that must solve the puzzle
    below: int  # the level that must stall; -1 for easy puzzles
    barred: int  # a bit for each pattern that the level below may not use, so that the puzzle needs it
    share: int  # the percentage of shaded cells that the level below may find as they are numbered
    sample: int  # how many numbers are compared to find one that makes few twins
    skips: int  # whether to skip hopeless trials; that counts less work, so no budget may be near
    what_ifs: int  # how many what-ifs the wanted level should need
    symbols: int  # numbers run from 1 to this
    total: int  # how many cells the answer shades
    hold: int  # how many of them the level below must leave unfound
    unfound_below: int  # these three describe the numbers as they stand
    unfound: int
    flaws: int  # a missing opening, and missing what-ifs
    moves: int  # how many changes were tried
    changed: int  # the cell of the latest change, and its number before
    previous: int
    order: Annotated[Ints, _CELLS]  # all cells, shuffled, with the shaded ones first
    cell_choices: Annotated[Ints, _CELLS]  # cells to draw from
    number_choices: Annotated[Ints, MAX_SIDE + 1]  # numbers to draw from
    drawn: Annotated[Ints, 2 * MAX_SIDE]  # the numbers drawn for a shaded cell, in order
    gives: Annotated[Ints, MAX_SIDE + 1]  # for each such number, how many shaded cells the level below then finds
    chain: Annotated[Ints, 2 * MAX_SIDE + 1]  # the cells of a Kempe chain
    holder: Annotated[Ints, 2, MAX_SIDE, MAX_SIDE + 1]  # the white cell with a number, in each line
    harmful: Annotated[Ints, _CELLS]  # a bit for each number that would raise the penalty of the numbers as they stand
    tier: Annotated[Bytes, _CELLS]
    planted: Annotated[Bytes, _CELLS]  # the state that a planted pattern fixes, with its number
    source: Annotated[Ints, _CELLS]  # for a planted shaded cell, the white whose number it copies


@inner
def draw(draft: Draft, remaining: int) -> int:
    """Remove and return a random one of the first `remaining` choices."""
    return take(draft, random_below(draft, remaining), remaining)


@inner
def take(draft: Draft, index: int, remaining: int) -> int:
    choice = draft.cell_choices[index]
    draft.cell_choices[index] = draft.cell_choices[remaining - 1]
    return choice
