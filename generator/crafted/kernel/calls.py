"""What Python may call. Each of these is compiled on first use and cached."""

from ....solver.logic.kernel.board import BLANK, OUTSIDE, lay_out, renumber
from ....solver.logic.kernel.jit import Boxed, entry
from . import filler, polish
from .craft import craft
from .sketch import NEUTRAL


@entry
def begin(board_box: Boxed, sketch_box: Boxed, rows: int, columns: int) -> None:
    """Start from the setter's own numbers, and blanks."""
    board, sketch = board_box[0], sketch_box[0]
    lay_out(board, rows, columns)
    for cell in range(board.cells):
        sketch.setter.leaning[cell], sketch.links.laid_after[cell], sketch.forced_by[cell] = NEUTRAL, 0, OUTSIDE
        if sketch.setter.given[cell] != BLANK:
            renumber(board, cell, sketch.setter.given[cell])
    sketch.links.groups = sketch.links.moves = sketch.links.count = sketch.front.centre = sketch.front.count = 0
    sketch.struggle.setbacks, sketch.struggle.furthest, sketch.struggle.is_stale = 0, 0, True
    sketch.is_finished, sketch.struggle.climax_move = False, 0


@entry
def lay_twins(board: Boxed, sketch: Boxed, work: int) -> int:
    return craft(board[0], sketch[0], None, work)


@entry
def lay_twins_to_wish(board: Boxed, sketch: Boxed, wish: Boxed, work: int) -> int:
    return craft(board[0], sketch[0], wish[0], work)


@entry
def improve(board: Boxed, sketch: Boxed, work: int) -> float:
    return polish.polish(board[0], sketch[0], work)


@entry
def fill(board_box: Boxed, sketch_box: Boxed, palette_box: Boxed, loose: int) -> bool:
    board, sketch, palette = board_box[0], sketch_box[0], palette_box[0]
    palette.loose = loose
    return filler.fill(board, sketch, palette)
