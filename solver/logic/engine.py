"""The Python side of the kernel: one solve of one grid, run in slices so that Ctrl-C and deadlines work.

The kernel solves the canonical form, so that no result can depend on how the grid is turned or numbered.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .. import marks
from ..grid import Cell, Grid
from ..marks import Marks
from ..verdicts import Deadline
from .kernel import board as k
from .kernel import calls
from .techniques import TECHNIQUES, Technique

_SLICE = 2_000_000  # units of work: some tens of milliseconds
_NESTED_SAMPLE = 8  # the shortest of so many nested what-ifs is taken
_ALL_STEPS = k.MAX_CELLS

_STATES = np.zeros(256, np.int64)
_STATES[ord(marks.WHITE)], _STATES[ord(marks.SHADED)] = k.WHITE, k.SHADED


class Engine:
    """A board loaded with a grid. Cells are indices into the canonical form, unless typed as Cell."""

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        canonical = grid._canonical
        self.grid = grid
        self.deadline = deadline
        self.board = k.new_board()
        self._size = len(canonical.cells)
        self._origins = np.array(canonical.origins)
        calls.load(self.board, canonical.rows, canonical.columns, np.array(canonical.cells, np.int64))

    def origin(self, cell: int) -> Cell:
        """Where a canonical cell lies in the user's grid."""
        return divmod(int(self._origins[cell]), self.grid.columns)

    def _states(self, position: Sequence[str]) -> NDArray[np.int64]:
        return _STATES[np.frombuffer("".join(position).encode(), np.uint8)][self._origins]

    def know(self, solution: Marks) -> None:
        """Learn a solution. This saves trying true assumptions, and changes no step."""
        self.board["answer"][: self._size] = self._states(solution)

    def place(self, position: Marks) -> None:
        calls.place_marks(self.board, self._states(position))

    def climb(self, max_steps: int = _ALL_STEPS, slices: int = 1 << 60) -> int:
        """Take the steps that the kernel knows, up to deep what-ifs. The kernel's status."""
        for _ in range(slices):
            self.deadline.remaining()
            status = calls.climb_ladder(self.board, max_steps, self.board["work"] + _SLICE)
            if status != k.PAUSED or self.board["steps"] >= max_steps:
                return status
        return k.PAUSED

    def finish(self, max_steps: int = _ALL_STEPS, *, search: bool = True) -> int:
        """Climb, with nested what-ifs and then `search` where that stalls. A solution must be known."""
        while (status := self.climb(max_steps)) == k.STALLED:
            cell, technique = self._shortest_nested_what_if(), k.NESTED_WHAT_IF
            if cell is None and not search:
                break
            if cell is None:
                cell, technique = next(c for c in self._live() if self.board["answer"][c] == k.SHADED), k.SEARCH
            self.board["open"] = 1
            calls.impose(self.board, cell, int(self.board["answer"][cell]), technique)
        return status

    def _live(self) -> list[int]:
        return self.board["live_cells"][: self.board["live"]].tolist()

    def _shortest_nested_what_if(self) -> int | None:
        found: list[tuple[int, int]] = []
        mark = self.board["decided"]
        for cell in self._live():
            if self.refute_nested(cell, k.WHITE + k.SHADED - int(self.board["answer"][cell])):
                found.append((self.board["refuted"], cell))
            self.undo(mark)
            if len(found) == _NESTED_SAMPLE:
                break
        return min(found)[1] if found else None

    def refute_nested(self, cell: int, state: int) -> bool:
        """Assume, and use what-ifs, the shortest kind first, until a rule breaks. The trail is left as it ends."""
        self.board["refuted"] = self.board["cursor"] = 0
        if self.assume(cell, state):
            return True
        for rounds in (k.SHORT_ROUNDS, k.LONG_ROUNDS, k.ANY_ROUNDS):
            self.board["quiet"], status = 0, k.PAUSED
            while status == k.PAUSED:
                self.deadline.remaining()
                status = calls.sweep(self.board, rounds, self.board["work"] + _SLICE)
            if status == k.BROKEN:
                return True
        return False

    def assume(self, cell: int, state: int) -> int:
        return calls.assume(self.board, cell, state, k.ANY_ROUNDS)

    def undo(self, mark: int) -> None:
        calls.undo(self.board, mark)

    def close(self) -> tuple[Cell, ...]:
        """Take the closing step on a solved board. The cells that stay free."""
        if not calls.close(self.board):
            return ()
        undecided = np.flatnonzero(self.board["state"][: self._size] == k.UNDECIDED)
        return tuple(sorted(self.origin(cell) for cell in undecided.tolist()))

    def solution(self) -> Marks:
        letters = np.full(self._size, ord(marks.WHITE), np.uint8)
        letters[self._origins[self.board["state"][: self._size] == k.SHADED]] = ord(marks.SHADED)
        text, columns = letters.tobytes().decode(), self.grid.columns
        return tuple(text[start : start + columns] for start in range(0, self._size, columns))

    def cells_behind(self, techniques: Collection[Technique]) -> list[Cell]:
        """The cells that steps of these techniques decide, or whose numbers they rest on."""
        board, log = self.board, self.log()
        found: list[int] = []
        for row, end in zip(log, [row[0] for row in log[1:]] + [board["decided"]], strict=False):
            if TECHNIQUES[row[1]] in techniques:
                decided = board["trail"][row[0] : end].tolist()
                found += decided
                if board["pattern"][decided[0]] == row[1]:
                    found += board["pattern_cells"][decided[0]].tolist()
        return [self.origin(cell) for cell in found if cell != k.OUTSIDE]

    def log(self) -> list[list[int]]:
        """For each step: where it starts on the trail, its technique, the open steps and the live cells."""
        return self.board["log"][: self.board["steps"]].tolist()


@cache
def load_kernel() -> None:
    """Load every entry point, compiling it if the cache lacks it, so that no time limit pays for that."""
    board = k.new_board()
    calls.load(board, 2, 2, np.arange(1, 5, dtype=np.int64))
    calls.place_marks(board, np.zeros(4, np.int64))
    calls.climb_ladder(board, 1, 1)
    calls.assume(board, 0, k.WHITE, 1)
    calls.sweep(board, 1, 1)
    calls.undo(board, 0)
    calls.impose(board, 0, k.SHADED, k.SEARCH)
    calls.close(board)


def load_reporting(load: Callable[[], None], on_compile: Callable[[], None]) -> bool:
    """Run `load`, and call `on_compile` as soon as it turns out to need the compiler. Whether it did."""
    from numba.core import event

    class FirstCompilation(event.Listener):
        seen = False

        def on_start(self, event: object) -> None:
            if not self.seen:
                self.seen = True
                on_compile()

        def on_end(self, event: object) -> None:
            pass

    listener = FirstCompilation()
    with event.install_listener("numba:compile", listener):
        load()
    return listener.seen
