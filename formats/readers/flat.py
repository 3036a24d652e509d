"""A grid whose cells come in one run, with no sign of where its rows end."""

from collections.abc import Sequence
from math import isqrt
from typing import TypeVar

from ...solver.grid import MAX_SIDE

T = TypeVar("T")


def folded(cells: Sequence[T], size: tuple[int, int] | None = None) -> list[list[T]] | None:
    """The rows, if the cells fill the `size`; or else a square, or the size that the first one or two of them state."""
    stated = [int(str(cell)) if str(cell).isdecimal() and len(str(cell)) < 4 else 0 for cell in (*cells[:2], 0, 0)]
    side = isqrt(len(cells))
    for skip, rows, columns in [(0, *size)] if size else [(0, side, side), (1, stated[0], stated[0]), (2, *stated[:2])]:
        if min(rows, columns) > 1 and len(cells) == skip + rows * columns:
            return [list(cells[start : start + columns]) for start in range(skip, len(cells), columns)]
    return None


def is_no_row(cells: Sequence[object]) -> bool:
    """In any grid, half of a row is white, and so must differ."""
    numbers = _numbers(cells)
    return len(cells) > MAX_SIDE or len(set(numbers)) + len(cells) - len(numbers) < len(cells) // 2


def are_whole_grids(lines: Sequence[Sequence[object]]) -> bool:
    """Whether each line is a grid: it folds into one, and no puzzle could have it as a row."""
    is_small_square = len(lines) < 25 and all(len(cells) == len(lines) for cells in lines)
    return not is_small_square and all(is_no_row(cells) and folded(cells) for cells in lines)


def as_lone_line(cells: Sequence[str]) -> list[list[str]] | None:
    """The rows, if a line that stands alone is better read as a whole grid. Its words may be rows, or all the cells."""
    if len(cells) > 2 and all(cell.isalnum() and len(cell) == len(cells) for cell in cells):
        return list(map(list, cells))
    if 1 < len(cells) <= 3 and cells[-1].isalnum() and len(cells[-1]) > 4:
        return folded([*cells[:-1], *cells[-1]])
    inner = _numbers(cells[1:-1])  # in a grid of one row these are all white, and so must differ
    return folded(cells) if len(cells) > MAX_SIDE or len(set(inner)) < len(inner) else None


def _numbers(cells: Sequence[object]) -> list[object]:
    return [cell for cell in cells if cell is not None and str(cell).isalnum()]
