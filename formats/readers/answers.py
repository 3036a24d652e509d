"""Telling a puzzle's answer from the next puzzle, whatever marks it uses."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from ...solver import InputError, check

Table = Sequence[Sequence[str]]

ANSWER_HEADING = re.compile(r"(?i)\W*+(answers?|solutions?)\W*+\d*+\W*+")
ANSWER_NAME = re.compile(  # as a key, a column or a variable
    r"(?i)solutions?|answers?|(?<![a-z])(?:soln?|solved|shaded|shading|blacks?|mask|marks)(?![a-z])"
)


def strike_off(unanswered: deque[Table], table: Table, *, has_size: bool) -> bool:
    """Whether it answers the last of those puzzles, or the first: all the answers may come at the end, in order."""
    for place in (-1, 0) if unanswered else ():
        if is_answer(table, unanswered[place], has_size=has_size):
            del unanswered[place]
            return True
    return False


def is_answer(table: Table, puzzle: Table, *, has_size: bool = False) -> bool:
    """It has the puzzle's shape, and is two marks alone, or the puzzle's numbers with one mark on or for some.

    Marks that could be cells, as 0 and '.' can, must also solve the puzzle, unless they stand alone and with no size.
    """
    if len(puzzle) < 2 or list(map(len, table)) != list(map(len, puzzle)):
        return False
    cells, own = [cell for row in table for cell in row], [number for row in puzzle for number in row]
    stand_alone = len(set(cells)) == 2 < len(set(own))
    marks = cells if stand_alone else list(map(_mark_on, cells, own))
    kinds = set(marks) - {""}
    if len(kinds) != 1 + stand_alone or (kinds != {"0", "1"} and any(_is_number(mark, own) for mark in kinds)):
        return False
    could_be_cells = kinds <= set("01.?_-")
    is_small = min(len(puzzle), len(puzzle[0]), len(set(own))) < 3
    if not could_be_cells or (stand_alone and not has_size and not is_small):
        return True
    return not (has_size and is_small) and any(_solves(marks, mark, puzzle) for mark in kinds)


def is_shading(table: Sequence[Sequence[object]], least_side: int = 1) -> bool:
    """Whether it holds only 0 and 1. With four rows and columns or more, such a grid has no solution."""
    return min(len(table), len(table[0])) >= least_side and {str(cell) for row in table for cell in row} == {"0", "1"}


def _mark_on(cell: str, number: str) -> str:
    """Nothing for the number itself; the '*' of '3*'; or what stands in its place."""
    return cell.replace(number, "", 1) if cell == number or not cell.isalnum() else cell


def _is_number(mark: str, own: list[str]) -> bool:
    return bool(re.fullmatch(r"0*[1-9]\d*", mark)) or (mark.isalpha() and mark in own)


def _solves(marks: list[str], shaded: str, puzzle: Table) -> bool:
    names, width = {}, len(puzzle[0])
    numbers = [[names.setdefault(cell, len(names)) if cell.isalnum() else None for cell in row] for row in puzzle]
    shading = "".join("#" if mark == shaded else "." for mark in marks)
    with suppress(InputError):
        return not check(numbers, [shading[start : start + width] for start in range(0, len(marks), width)])
    return False
