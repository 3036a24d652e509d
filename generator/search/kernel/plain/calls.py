"""What Python may call. Each of these is compiled on first use and cached."""

from .....solver.logic.kernel.board import SHADED, Board, lay_out, renumber
from .....solver.logic.kernel.jit import entry
from . import climb, conceal, filler
from .draft import Draft


@entry
def fill(board: Board, draft: Draft, rows: int, columns: int) -> bool:
    """Choose an answer, and number its whites and the planted cells. False if it is of no use."""
    lay_out(board, rows, columns)
    draft.symbols, draft.moves = max(rows, columns), 0
    if not filler.shade_at_random(board, draft):
        return False
    filler.fill_whites(board, draft)
    draft.hold = (draft.total + 4) // 5 if draft.below >= 0 else 0
    for cell in range(board.cells):
        if draft.planted[cell] == SHADED:
            renumber(board, cell, board.number[draft.source[cell]])
    return True


@entry
def hide(board: Board, draft: Draft) -> None:
    conceal.conceal(board, draft)


@entry
def assess(board: Board, draft: Draft) -> int:
    """Judge the numbers as they stand. Their penalty."""
    climb.assess(board, draft, climb.ANY_PENALTY)
    return climb.current_penalty(draft)


@entry
def improve(board: Board, draft: Draft, moves: int) -> bool:
    """Try up to so many changes, keeping those that do no harm. True once the puzzle is done."""
    for _ in range(moves):
        before = climb.current_penalty(draft)
        if not before:
            break
        draft.moves += 1
        if climb.propose(board, draft) and not climb.assess(board, draft, before):
            renumber(board, draft.changed, draft.previous)
    return not climb.current_penalty(draft)


@entry
def change(board: Board, draft: Draft, cell: int) -> bool:
    draft.moves += 1
    return climb.change_at_random(board, draft, cell)


@entry
def revert(board: Board, draft: Draft) -> None:
    renumber(board, draft.changed, draft.previous)
