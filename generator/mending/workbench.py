"""The Python side of repair's kernel, run in slices so that Ctrl-C and deadlines work.

A cell is its row-major index here. A *draft* is the setter's grid with some changes, given as {cell: new number}.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from ...solver import Grid, Level, grade
from ...solver.cpsat.relaxation import Blanks
from ...solver.logic.kernel.board import BLANK, SHADED, WHITE, new_board
from ...solver.logic.kernel.records import new_record
from ...solver.verdicts import Deadline
from .kernel import calls
from .kernel.faults import ANY_LEVEL, UNSOLVABLE, UNSURE, Bench

Changes = Mapping[int, int]

_SLICE = 100_000  # units of work, of which one core does some 30 million a second
CALL = 2_000  # the work that stands for one call from Python
_GRADING = 10_000  # and for one of the grader


class Move(NamedTuple):
    """A number for a cell, and the fault of the draft once it is written."""

    fault: int
    cell: int
    number: int


class Workbench:
    def __init__(self, grid: Grid, level: Level | None, deadline: Deadline) -> None:
        self.original, self.level, self.deadline = grid, level, deadline
        self.numbers = [BLANK if number is None else number for row in grid.numbers for number in row]
        self.cells = list(grid.cells())
        self.side = max(grid.rows, grid.columns)
        self.work = 0
        self._numbers = np.array(self.numbers, np.int64).reshape(grid.rows, grid.columns)
        self._board, self._spare, self._bench = new_board(), new_board(), new_record(Bench)
        self._bench["rows"], self._bench["columns"] = grid.rows, grid.columns
        # The kernel looks for walls only beside shaded cells, but in a single line a cell closes one by itself.
        self._asks_the_grader = bool(level) and min(grid.rows, grid.columns) == 1
        self._bench["level"] = level.rank if level and not self._asks_the_grader else ANY_LEVEL
        self._bench["hint"] = WHITE
        self._moves = np.empty((len(self.numbers) * (grid.rows + grid.columns), len(Move._fields)), np.int64)

    def grid(self, changes: Changes) -> Grid:
        return Grid([None if number == BLANK else number for number in row] for row in self._draft(changes).tolist())

    def is_odd(self, number: int) -> bool:
        """Whether a solver would not expect this number in a grid of this size."""
        return not 1 <= number <= self.side

    def cost(self, changes: Changes) -> tuple[int, int]:
        return len(changes), sum(map(self.is_odd, changes.values()))

    def blanked(self, blanks: Blanks) -> Changes:
        """A draft that has a solution: each blank gets the least number that its row and column lack."""
        self._bench["hint"][: len(self.cells)] = [SHADED if cell in blanks.shaded else WHITE for cell in self.cells]
        numbers = self._numbers.copy()
        for row, column in blanks.cells:
            taken = {*numbers[row].tolist(), *numbers[:, column].tolist()}
            numbers[row, column] = next(number for number in count(1) if number not in taken)
        return {self.cells.index(cell): numbers.item(cell) for cell in blanks.cells}

    def fault(self, changes: Changes) -> int:
        """The fault of a draft. From now on, solutions are looked for near one of its own."""
        _, moves = self._scan(changes, [calls.AS_IT_IS])
        fault = moves[0].fault if moves else UNSOLVABLE
        if fault < UNSOLVABLE:
            self._bench["hint"][: len(self.numbers)] = self._bench["solution"][: len(self.numbers)]
        return fault

    def open_cells(self, changes: Changes) -> list[int]:
        """The cells that deduction leaves undecided; none if the draft has no solution."""
        if self.fault(changes) >= UNSOLVABLE:
            return []
        return np.flatnonzero(self._bench["open"][: len(self.numbers)]).tolist()

    def moves(self, changes: Changes, cells: Sequence[int], *, unsure: bool = False) -> Iterator[list[Move]]:
        """Slice by slice, the moves in `cells` that leave a solution, and with `unsure` those that may."""
        worst = UNSURE if unsure else UNSOLVABLE
        while cells:
            done, moves = self._scan(changes, cells)
            cells = cells[done:]
            yield [move for move in moves if move.fault <= worst and move.number != self.numbers[move.cell]]

    def _scan(self, changes: Changes, cells: Sequence[int]) -> tuple[int, list[Move]]:
        self.deadline.remaining()
        board, spare, bench = self._board, self._spare, self._bench
        done = calls.scan(
            board, spare, bench, self._draft(changes).ravel(), np.array(cells, np.int64), _SLICE, self._moves
        )
        self.work += int(board["work"] + spare["work"]) + CALL + 20 * int(bench["moves"])
        moves = map(Move._make, self._moves[: bench["moves"]].tolist())
        return done, [self._graded(changes, move) for move in moves] if self._asks_the_grader else list(moves)

    def _graded(self, changes: Changes, move: Move) -> Move:
        if move.fault:
            return move
        self.work += _GRADING
        draft = changes if move.cell == calls.AS_IT_IS else {**changes, move.cell: move.number}
        return move._replace(fault=int(grade(self.grid(draft), time_limit=math.inf).level is not self.level))

    def _draft(self, changes: Changes) -> np.ndarray:
        numbers = self._numbers.copy()
        numbers.put(list(changes), list(changes.values()))
        return numbers
