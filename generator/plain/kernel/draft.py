"""The draft: the state of the search for one puzzle, beside the board that holds its numbers and answer."""

from typing import Any, TypeAlias

import numpy as np

from ....model.request.reach import MAX_SIDE
from ....solver.logic.kernel.jit import inner
from ...chance import random_below

Draft: TypeAlias = Any  # a record of the DRAFT type

_CELLS = MAX_SIDE * MAX_SIDE

# Which level decides a cell: one below the wanted level, the wanted level itself, or neither.
BELOW, WANTED, UNPROVED = range(3)

_INT = np.int64
DRAFT = np.dtype(
    [
        ("random", np.uint64),
        ("level", _INT),  # the level that must solve the puzzle
        ("below", _INT),  # the level that must stall; -1 for easy puzzles
        ("barred", _INT),  # a bit for each pattern that the level below may not use, so that the puzzle needs it
        ("share", _INT),  # the percentage of shaded cells that the level below may find as they are numbered
        ("sample", _INT),  # how many numbers are compared to find one that makes few twins
        ("skips", _INT),  # whether to skip hopeless trials; that counts less work, so no budget may be near
        ("what_ifs", _INT),  # how many what-ifs the wanted level should need
        ("symbols", _INT),  # numbers run from 1 to this
        ("total", _INT),  # how many cells the answer shades
        ("hold", _INT),  # how many of them the level below must leave unfound
        ("unfound_below", _INT),  # these three describe the numbers as they stand
        ("unfound", _INT),
        ("flaws", _INT),  # a missing opening, and missing what-ifs
        ("moves", _INT),  # how many changes were tried
        ("changed", _INT),  # the cell of the latest change, and its number before
        ("previous", _INT),
        ("order", _INT, _CELLS),  # all cells, shuffled, with the shaded ones first
        ("cell_choices", _INT, _CELLS),  # cells to draw from
        ("number_choices", _INT, MAX_SIDE + 1),  # numbers to draw from
        ("drawn", _INT, 2 * MAX_SIDE),  # the numbers drawn for a shaded cell, in order
        ("gives", _INT, MAX_SIDE + 1),  # for each such number, how many shaded cells the level below then finds
        ("chain", _INT, 2 * MAX_SIDE + 1),  # the cells of a Kempe chain
        ("holder", _INT, (2, MAX_SIDE, MAX_SIDE + 1)),  # the white cell with a number, in each line
        ("harmful", _INT, _CELLS),  # a bit for each number that would raise the penalty of the numbers as they stand
        ("tier", np.int8, _CELLS),
        ("planted", np.int8, _CELLS),  # the state that a planted pattern fixes, with its number
        ("source", _INT, _CELLS),  # for a planted shaded cell, the white whose number it copies
    ],
    align=True,
)


def new_draft() -> Draft:
    return np.zeros(1, DRAFT)[0]


@inner
def draw(draft: Draft, remaining: int) -> int:
    """Remove and return a random one of the first `remaining` choices."""
    return take(draft, random_below(draft, remaining), remaining)


@inner
def take(draft: Draft, index: int, remaining: int) -> int:
    choice = draft.cell_choices[index]
    draft.cell_choices[index] = draft.cell_choices[remaining - 1]
    return choice
