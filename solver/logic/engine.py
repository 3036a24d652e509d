"""The Python side of the kernel: one solve of one grid, run in slices so that Ctrl-C and deadlines work.

The kernel solves the canonical form, so that no result can depend on how the grid is turned or numbered.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import marks
from ..canonical import id_of, reading_orders
from ..grid import Cell, Grid
from ..marks import Marks
from ..verdicts import Deadline
from .grades import Hardest, Idea, Shape
from .kernel import board as k
from .kernel import calls
from .kernel.whatif import opposite
from .score import Effort
from .techniques import TECHNIQUES, Technique

_SLICE = 2_000_000  # units of work: some tens of milliseconds
_NESTED_SAMPLE = 8  # the shortest of so many nested what-ifs is taken

_STATES = np.zeros(256, np.int64)
_STATES[ord(marks.WHITE)], _STATES[ord(marks.SHADED)] = k.WHITE, k.SHADED
_LETTERS = "".join(marks.SHADED if state == k.SHADED else marks.WHITE for state in range(256)).encode()

_spare_boards: list[Any] = []  # a new one costs more in page faults than a small solve


def states_of(position: Sequence[str]) -> NDArray[np.int64]:
    return _STATES[np.frombuffer("".join(position).encode(), np.uint8)]


def marks_of(states: NDArray[np.int8], columns: int) -> Marks:
    """The whole position in which just the shaded ones of these cells are shaded."""
    text = states.tobytes().translate(_LETTERS).decode()
    return tuple([text[start : start + columns] for start in range(0, len(text), columns)])


@lru_cache(maxsize=32)
def _orders(rows: int, columns: int) -> NDArray[np.int64]:
    return np.array(reading_orders(rows, columns), np.int64)


class Engine:
    """A board loaded with a grid. Cells are indices into the canonical form, unless typed as Cell.

    The board goes to another engine once this one is dropped.
    """

    def __init__(self, grid: Grid, deadline: Deadline, flat: NDArray[np.int64] | None = None) -> None:
        """`flat` has the grid's numbers as the kernel holds them, if the caller has those at hand."""
        try:
            self.board = board = _spare_boards.pop()
        except IndexError:
            self.board = board = k.new_board()
        self.grid, self.deadline = grid, deadline
        if flat is None:
            flat = np.array([k.BLANK if n is None else n for n in chain.from_iterable(grid.numbers)], np.int64)
        height, self._width = grid.rows, grid.columns
        orders, (rows, columns) = _orders(height, self._width), sorted((height, self._width))
        self._size, self._origins = len(flat), orders[calls.load(board, rows, columns, flat, orders)]
        vars(grid)["id"] = id_of(rows, columns, board["spelling"][: board["spelled"]].tobytes())

    def __del__(self) -> None:
        _spare_boards.append(self.board)

    @cached_property
    def cells(self) -> list[Cell]:
        """Where each canonical cell lies in the user's grid."""
        return [divmod(origin, self._width) for origin in self._origins.tolist()]

    def _states(self, position: Sequence[str]) -> NDArray[np.int64]:
        return states_of(position)[self._origins]

    def know(self, solution: Marks) -> None:
        """Learn a solution. This saves trying true assumptions, and changes no step."""
        self.board["answer"][: self._size] = self._states(solution)

    def place(self, position: Marks) -> None:
        calls.place_marks(self.board, self._states(position))

    def agrees_with(self, position: Marks) -> bool:
        """Whether the board has each of these marks."""
        states = self._states(position)
        return bool(((states == k.UNDECIDED) | (states == self.board["state"][: self._size])).all())

    def in_slices(self, work_on: Callable[[bool, int], int], max_steps: int = k.MAX_CELLS) -> int:
        """Call the kernel until it ends, or the log has so many steps. It is told if it starts afresh, and its work."""
        status = work_on(True, _SLICE)
        while status == k.PAUSED and self.board["steps"] < max_steps:
            self.deadline.remaining()
            status = work_on(False, _SLICE)
        return status

    def climb(self, max_steps: int = k.MAX_CELLS, slices: float = math.inf) -> int:
        """Take the steps that the kernel knows, up to deep what-ifs. The kernel's status."""
        status = k.PAUSED
        while status == k.PAUSED and self.board["steps"] < max_steps and slices:
            self.deadline.remaining()
            status, slices = calls.climb_ladder(self.board, max_steps, _SLICE), slices - 1
        return status

    def finish(self, max_steps: int = k.MAX_CELLS, *, search: bool = True) -> int:
        """Climb, with nested what-ifs and then `search` where that stalls. A solution must be known."""
        while (status := self.climb(max_steps)) == k.STALLED:
            cell, technique = self._shortest_nested_what_if(), Technique.NESTED_WHAT_IF
            if cell is None and not search:
                break
            if cell is None:
                cell, technique = next(c for c in self.live() if self.board["answer"][c] == k.SHADED), Technique.SEARCH
            self.impose(cell, int(self.board["answer"][cell]), technique)
        return status

    def impose(self, cell: int, state: int, technique: Technique) -> bool:
        """Take a step that was found outside the ladder. False if a rule breaks."""
        return calls.impose(self.board, cell, state, TECHNIQUES.index(technique))

    def live(self) -> list[int]:
        return self.board["live_cells"][: self.board["live"]].tolist()

    def _shortest_nested_what_if(self) -> int | None:
        found: list[tuple[int, int]] = []
        for cell in self.live():
            with self.trial():
                if self.refute_nested(cell, opposite(int(self.board["answer"][cell]))):
                    found.append((self.board["refuted"], cell))
            if len(found) == _NESTED_SAMPLE:
                break
        return min(found)[1] if found else None

    @contextmanager
    def trial(self) -> Iterator[None]:
        """All that is decided in this block is taken back at its end."""
        mark = int(self.board["decided"])
        try:
            yield
        finally:
            self.undo(mark)

    def refute_nested(self, cell: int, state: int) -> bool:
        """Assume, and use what-ifs, the shortest kind first, until a rule breaks. The trail is left as it ends."""
        self.board["refuted"] = self.board["cursor"] = 0
        if self.assume(cell, state):
            return True
        for rounds in (k.SHORT_ROUNDS, k.LONG_ROUNDS, k.ANY_ROUNDS):
            if self.in_slices(partial(calls.sweep, self.board, rounds)) == k.BROKEN:
                return True
        return False

    def assume(self, cell: int, state: int) -> int:
        return calls.assume(self.board, cell, state, k.ANY_ROUNDS)

    def undo(self, mark: int) -> None:
        calls.undo(self.board, mark)

    def restart(self) -> None:
        """Take back every step."""
        self.undo(0)
        board = self.board
        board["steps"], board["live"], board["live_cells"][: self._size] = 0, self._size, np.arange(self._size)

    def close(self) -> tuple[Cell, ...]:
        """Take the closing step on a solved board. The cells that stay free."""
        if not calls.close(self.board):
            return ()
        undecided = np.flatnonzero(self.board["state"][: self._size] == k.UNDECIDED)
        return tuple(sorted(self.cells[cell] for cell in undecided.tolist()))

    def solution(self) -> Marks:
        states = np.empty(self._size, np.int8)
        states[self._origins] = self.board["state"][: self._size]
        return marks_of(states, self._width)

    def position(self) -> Marks:
        states = zip(self.cells, self.board["state"].tolist(), strict=False)
        return marks.with_marks(self.solution(), (), (), [cell for cell, state in states if state == k.UNDECIDED])

    def pattern_behind(self, cell: int) -> tuple[Cell, ...]:
        """The cells whose numbers make the pattern that decides this one."""
        return tuple(self.cells[other] for other in self.board["pattern_cells"][cell].tolist() if other != k.OUTSIDE)

    def patterns(self) -> dict[Cell, tuple[Technique, tuple[Cell, ...]]]:
        """For each cell that a pattern decides, the one that the grader prefers, and the cells that make it."""
        claimed, pattern = self.board["claimed"][: self.board["claims"]].tolist(), self.board["pattern"]
        return {self.cells[cell]: (TECHNIQUES[pattern[cell]], self.pattern_behind(cell)) for cell in claimed}

    def cells_behind(self, techniques: Collection[str]) -> list[Cell]:
        """The cells that steps of these techniques decide, or whose numbers they rest on."""
        board, found = self.board, []
        spans = pairwise([*self.logged("start"), board["decided"]])
        for technique, (start, end) in zip(self.logged("technique"), spans, strict=True):
            if TECHNIQUES[technique] in techniques:
                decided = board["trail"][start:end].tolist()
                found += [self.cells[cell] for cell in decided]
                found += self.pattern_behind(decided[0]) if board["pattern"][decided[0]] == technique else ()
        return found

    def logged(self, column: str) -> list[int]:
        """The `start`, `technique`, `open` or `live` of each step in the board's log."""
        return self.board["step_" + column][: self.board["steps"]].tolist()

    def step(self, place: int) -> Hardest:
        """The step at this place in the log."""
        board = self.board
        cell = divmod(self._origins.item(board["trail"][board["step_start"][place]]), self._width)
        technique = TECHNIQUES[board["step_technique"][place]]
        return Hardest(place + 1, technique, cell, board["step_open"].item(place), technique.value)

    def effort(self) -> tuple[Effort, Hardest | None]:
        """The terms of the score, and the hardest step, if there is a step."""
        *terms, hardest = calls.sum_up(self.board)
        return Effort(self._size, *terms), self.step(hardest) if self.board["steps"] else None

    def shape(self, solution: Marks) -> Shape:
        """Solve again, along the path of a sharp solver. The grader's trail is lost."""
        self.know(solution)
        self.in_slices(partial(calls.follow_path, self.board))
        rounds, runs = (self.board[name][: self.board["ideas"]].tolist() for name in ("idea_rounds", "idea_run"))
        return Shape("".join(solution).count(marks.SHADED), int(self.board["opening"]), tuple(map(Idea, rounds, runs)))
