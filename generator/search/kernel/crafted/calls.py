"""What Python may call. Each of these is compiled on first use and cached."""

from .....solver.logic.kernel.board import BLANK, Board, lay_out, renumber
from .....solver.logic.kernel.jit import entry
from . import filler, polish
from .craft import craft
from .filler import Palette
from .sketch import NEUTRAL, Sketch
from .witness import Wish


@entry
def begin(board: Board, sketch: Sketch, rows: int, columns: int) -> None:
    """Start from the setter's own numbers, and blanks."""
    lay_out(board, rows, columns)
    for cell in range(board.cells):
        sketch.leaning[cell], sketch.linked_after[cell] = NEUTRAL, 0
        if sketch.given[cell] != BLANK:
            renumber(board, cell, sketch.given[cell])
    sketch.moves = sketch.links = sketch.setbacks = sketch.furthest = sketch.focus = 0
    sketch.is_stale = True


@entry
def lay_twins(board: Board, sketch: Sketch, work: int) -> int:
    return craft(board, sketch, None, work)


@entry
def lay_twins_to_wish(board: Board, sketch: Sketch, wish: Wish, work: int) -> int:
    return craft(board, sketch, wish, work)


@entry
def improve(board: Board, sketch: Sketch, changes: int) -> float:
    return polish.polish(board, sketch, changes)


@entry
def fill(board: Board, sketch: Sketch, palette: Palette, loose: int) -> bool:
    palette.loose = loose
    return filler.fill(board, sketch, palette)
