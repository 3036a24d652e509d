"""How far a grid is from being unique at a level. A *fault* of 0 means that it is, exactly; the rest is a guide."""

from typing import Annotated

from ....solver.grid import MAX_SIDE
from ....solver.logic.kernel.board import (
    ANY_ROUNDS,
    ASSUMED,
    BROKEN,
    MAX_CELLS,
    SHADED,
    UNDECIDED,
    WHITE,
    Board,
    is_live,
)
from ....solver.logic.kernel.closure import EASY, EXTREME, MEDIUM, close_at, reopen_walls
from ....solver.logic.kernel.jit import inner
from ....solver.logic.kernel.patterns import find_patterns
from ....solver.logic.kernel.records import Bytes, Ints
from ....solver.logic.kernel.spread import spread
from ....solver.logic.kernel.trail import closes_wall, decide, undo
from ....solver.logic.kernel.whatif import opposite, sweep

ANY_LEVEL = -1
OPEN_CELL = 1 << 24  # the fault for each cell that stays undecided; a grid that is merely too easy has less
UNSOLVABLE = 1 << 40
UNSURE = UNSOLVABLE + 1  # the search for solutions was given up
_FINE = 32  # units of ease for each cell that a lower level decides
_WORK_PER_CELL = 400  # for each sweep and each search


class Bench:
    rows: int
    columns: int
    level: int  # a rank, or ANY_LEVEL
    moves: int  # how many rows of the table of moves are filled
    choices: Annotated[Ints, 2 * MAX_SIDE]  # the numbers to try in a cell
    guessed: Annotated[Ints, MAX_CELLS]  # for each depth of the search: the length of the trail before its guess
    hint: Annotated[Ints, MAX_CELLS]  # the state to guess first
    solution: Annotated[Bytes, MAX_CELLS]  # the first one that the latest search found
    open: Annotated[Bytes, MAX_CELLS]  # the cells to blame for the fault


@inner
def deduce(board: Board) -> bool:
    """Go on from the latest decisions, with what-ifs of any length. False if a rule breaks."""
    if spread(board, ANY_ROUNDS, True):
        return False
    board.quiet = 0
    return sweep(board, ANY_ROUNDS, False, board.work + _WORK_PER_CELL * board.cells) != BROKEN


@inner
def fault_of(board: Board, spare: Board, bench: Bench) -> int:
    """The fault of a board on which `deduce` has succeeded. `spare` holds the same numbers, and is used to grade."""
    mark, undecided = board.decided, board.cells - board.decided
    solutions = _count_solutions(board, bench)
    undo(board, mark)
    if solutions == 0 or solutions == UNSURE:
        return solutions or UNSOLVABLE
    fault = OPEN_CELL * undecided * (solutions - 1)
    if bench.level == ANY_LEVEL:
        return fault
    stuck, ease = _grade(spare, bench)
    return fault + OPEN_CELL * stuck or ease


@inner
def _count_solutions(board: Board, bench: Bench) -> int:
    """0, 1, 2 for more, or UNSURE. It guesses only at live cells: once there are none, the rest may all be white."""
    found = depth = cell = 0
    limit = board.work + _WORK_PER_CELL * board.cells
    while board.work <= limit:
        while cell < board.cells and (board.state[cell] != UNDECIDED or not is_live(board, cell)):
            cell += 1
        if cell < board.cells:
            bench.guessed[depth] = board.decided
            depth += 1
            if _guess(board, cell, bench.hint[cell]):
                continue
        elif found or _record_solution(board, bench):
            return 2
        else:
            found = 1
        while True:  # the other state of the latest guess; it is no guess, so it leaves the stack
            if not depth:
                return found
            depth -= 1
            cell = board.trail[bench.guessed[depth]]
            undo(board, bench.guessed[depth])
            if _guess(board, cell, opposite(bench.hint[cell])):
                break
    return UNSURE


@inner
def _guess(board: Board, cell: int, state: int) -> bool:
    return decide(board, cell, state, ASSUMED) and not spread(board, ANY_ROUNDS, True)


@inner
def _record_solution(board: Board, bench: Bench) -> bool:
    """Whether some leftover cell is free, which makes a second solution."""
    free = False
    for cell in range(board.cells):
        bench.solution[cell] = SHADED if board.state[cell] == SHADED else WHITE
        free |= board.state[cell] == UNDECIDED and not closes_wall(board, cell)
    return free


@inner
def _grade(spare: Board, bench: Bench) -> tuple[int, int]:
    """The live cells that the wanted level leaves; and, if a lower one leaves none, how easily it gets there.

    The ease falls as the lower levels decide less, and as they have to try more what-ifs in vain.
    """
    undo(spare, 0)
    find_patterns(spare)
    for cell in range(spare.cells):
        spare.answer[cell] = bench.solution[cell]
    ease, live, full = _FINE * spare.claims, 1, _FINE * spare.cells
    for level in range(EASY, min(bench.level + 1, EXTREME)):
        if level == MEDIUM:
            reopen_walls(spare)
        before = spare.work
        close_at(spare, level, 0)
        if level == bench.level:
            return _live_cells(spare), 0 if live else ease
        live = _live_cells(spare)
        ease += _FINE * spare.decided if live else 3 * full - min(spare.work - before, 2 * full)
    return 0, 0 if live else ease


@inner
def _live_cells(board: Board) -> int:
    count = 0
    for cell in range(board.cells):
        count += board.state[cell] == UNDECIDED and is_live(board, cell)
    return count
