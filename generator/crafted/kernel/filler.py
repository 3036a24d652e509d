"""The last stage: a random Latin-like grid that has the twins that were laid, and no others.

Each group of twins, and each idle cell, takes a random number that is free in all its lines. Where none is, it takes
the one that turns out the fewest others, and those wait their turn again.
"""

from typing import Annotated

from ....model.request.reach import MAX_SIDE
from ....solver.logic.kernel.board import OUTSIDE, SHADED, Board
from ....solver.logic.kernel.jit import inner
from ....solver.logic.kernel.records import Ints
from ...chance import random_below
from .links import within_reach
from .lottery import CELLS
from .sketch import FIRST_GROUP, Sketch


class Palette:
    symbols: int  # numbers run from 1 to this
    loose: int  # whether shaded cells may have further twins, which keeps the answer but not the path
    holder: Annotated[Ints, 2, MAX_SIDE, MAX_SIDE + 1]  # the first cell of the group with a number, in each line
    next_cell: Annotated[Ints, CELLS]  # round the cells of a group
    number: Annotated[Ints, CELLS]
    lost: Annotated[Ints, CELLS]  # the number that a group was last turned out of
    blurs: Annotated[Ints, CELLS]  # a bit for each number that would hide the motif if it stood in that cell
    blur_cost: int
    waiting: int
    queue: Annotated[Ints, CELLS]  # the groups without a number, each by its first cell


_TURNS_PER_CELL = 12
_THIN, _WIDE = 1 << 1 | 1 << 7, -1 << 10  # a bit for each number that looks so

# The costs of a number.
_FIRST_BLUR, _LATER_BLUR = 100, 1  # at first it is worth turning others out, but some lines leave no choice
_RIVAL, _AGAIN, _NEVER = 30, 120, 1 << 30


@inner
def fill(board: Board, sketch: Sketch, palette: Palette) -> bool:
    """Leave the grid in the palette's `number`. False if none was found."""
    _gather_groups(board, palette)
    _note_motif(board, sketch, palette)
    for turn in range(_TURNS_PER_CELL * board.cells):
        palette.blur_cost = _FIRST_BLUR if turn < 2 * board.cells else _LATER_BLUR
        if not palette.waiting:
            return True
        index = random_below(sketch.lottery, palette.waiting)
        group = palette.queue[index]
        palette.waiting -= 1
        palette.queue[index] = palette.queue[palette.waiting]
        number = _cheapest_number(board, sketch, palette, group)
        if not number:
            return False
        _turn_out_rivals(board, palette, group, number)
        _hold(board, palette, group, number, group)
        board.work += palette.symbols // 4
    return False


@inner
def _gather_groups(board: Board, palette: Palette) -> None:
    palette.symbols, palette.waiting = max(board.rows, board.columns), 0
    for axis in range(2):
        for line in range(palette.symbols):
            for number in range(palette.symbols + 1):
                palette.holder[axis, line, number] = OUTSIDE
    for cell in range(board.cells):
        palette.next_cell[cell], palette.lost[cell], palette.number[cell] = cell, 0, board.number[cell]
    for cell in range(board.cells):
        name = board.number[cell]
        if 0 <= name < FIRST_GROUP:
            if 1 <= name <= palette.symbols:
                _hold(board, palette, cell, name, cell)
        elif palette.next_cell[cell] == cell:
            _gather_twins(board, palette, cell)
            palette.queue[palette.waiting] = cell
            palette.waiting += 1


@inner
def _gather_twins(board: Board, palette: Palette, first: int) -> None:
    """Put the twins of a cell, and theirs, into its ring."""
    cell = first
    while True:
        for axis in range(2):
            twin = board.twin[cell, axis]
            if twin != first and twin != cell and palette.next_cell[twin] == twin:
                palette.next_cell[twin], palette.next_cell[cell] = palette.next_cell[cell], twin
        cell = palette.next_cell[cell]
        if cell == first:
            return


@inner
def _rival(board: Board, palette: Palette, cell: int, axis: int, number: int) -> int:
    if palette.loose and board.answer[cell] == SHADED:
        return OUTSIDE
    return palette.holder[axis, board.place[cell, 1 - axis], number]


@inner
def _note_motif(board: Board, sketch: Sketch, palette: Palette) -> None:
    """A shape is seen best where its number stands nowhere else, and where the numbers round it look different."""
    everywhere = 0
    for cell in range(board.cells):
        everywhere |= 1 << board.number[cell] if sketch.setter.copy[cell] else 0
    for cell in range(board.cells):
        palette.blurs[cell] = everywhere if palette.symbols < 14 else 0
    for cell in range(board.cells):
        number = board.number[cell]
        alike = _WIDE if number > 9 else _THIN if number in (1, 7) else 0
        for row in within_reach(board, 1, cell, 1) if sketch.setter.copy[cell] else range(0, 0, 1):
            for near in within_reach(board, 0, row, 1):
                palette.blurs[near] |= alike


@inner
def _cheapest_number(board: Board, sketch: Sketch, palette: Palette, group: int) -> int:
    """A random one of the cheapest, or 0 if the setter's own numbers leave none."""
    best, least, ties = 0, _NEVER - 1, 0
    for number in range(1, palette.symbols + 1):
        cost, cell = _AGAIN * (number == palette.lost[group]), group
        while cost <= least:
            cost += palette.blur_cost * (palette.blurs[cell] >> number & 1)
            for axis in range(2):
                rival = _rival(board, palette, cell, axis, number)
                if rival != OUTSIDE:
                    given = 0 <= board.number[rival] < FIRST_GROUP
                    cost += _NEVER if given else _RIVAL + _RIVAL * (palette.next_cell[rival] != rival) // 2
            cell = palette.next_cell[cell]
            if cell == group:
                break
        if cost <= least:
            ties = ties + 1 if cost == least else 1
            best, least = best if random_below(sketch.lottery, ties) else number, cost
    return best


@inner
def _turn_out_rivals(board: Board, palette: Palette, group: int, number: int) -> None:
    cell = group
    while True:
        for axis in range(2):
            rival = _rival(board, palette, cell, axis, number)
            if rival != OUTSIDE:
                _hold(board, palette, rival, number, OUTSIDE)
                palette.lost[rival], palette.queue[palette.waiting] = number, rival
                palette.waiting += 1
        cell = palette.next_cell[cell]
        if cell == group:
            return


@inner
def _hold(board: Board, palette: Palette, group: int, number: int, holder: int) -> None:
    cell = group
    while True:
        palette.number[cell] = number
        if not (palette.loose and board.answer[cell] == SHADED):
            palette.holder[0, board.place[cell, 1], number] = palette.holder[1, board.place[cell, 0], number] = holder
        cell = palette.next_cell[cell]
        if cell == group:
            return
