"""The plan of a repair: find one, find shorter ones while that pays, and prove how short one can be."""

import math
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from random import Random

from ...solver import Cell
from ...solver.cpsat.relaxation import Blanks, Relaxation
from .descent import Descent
from .exhaustive import OutOfWork, best_of_length, is_repair
from .workbench import Changes, Workbench

_PATIENCE = 12_000_000  # work without a gain, for each change that might yet be saved
_MOST_PATIENCE = 5  # times that
_PROOF_BUDGET = 15_000_000  # work for trying all sets of two changes, or of three, and so on
BLANKS_EFFORT = 0.3  # in CP-SAT's deterministic time
_WORK_PER_CELL = 4_000  # what a call of CP-SAT stands for


class Mender:
    """`best` and `least` are true at all times, so they hold when a deadline cuts `mend` short."""

    def __init__(self, bench: Workbench, kept: Collection[int]) -> None:
        self.best: Changes | None = None
        self.least = 0  # no repair has fewer changes; more than there are cells to change, if there is none at all
        self.nearest: Changes = {}  # while there is no repair: the draft that came closest
        self._bench, self._kept = bench, {bench.cells[cell] for cell in kept}
        self._cells = [cell for cell in range(len(bench.numbers)) if cell not in kept]
        self._descent, self._random = Descent(bench, self._cells), Random(0)
        self._relaxation = Relaxation(bench.original, bench.deadline)

    @property
    def impossible(self) -> bool:
        return self.least > len(self._cells)

    def mend(self) -> None:
        """The kept numbers must not be in conflict."""
        if is_repair(self._bench, {}):
            self.best = {}
            return
        blanks = self._blanks(self._kept)
        assert blanks
        self.least = max(1, blanks.least)
        fault, self.nearest = self._descent.complete(self._bench.blanked(blanks))
        self._offer(None if fault else self.nearest)
        if self.least == 1 and not self._is_done():
            self._try_all(math.inf)
        self._prove(_PROOF_BUDGET / 10)
        self._improve(blanks)
        self._prove(_PROOF_BUDGET)

    def _prove(self, budget: float) -> None:
        with suppress(OutOfWork):
            while not self.impossible and (self.best is None or self.least < len(self.best)):
                self._try_all(budget)

    def _is_done(self) -> bool:
        return self.impossible or (self.best is not None and self._bench.cost(self.best) == (self.least, 0))

    def _offer(self, repair: Changes | None) -> bool:
        """Whether it is the best so far."""
        if repair is None:
            return False
        self.best = self.best or repair
        repair = self._descent.trimmed(repair)
        is_better = self._bench.cost(repair) < self._bench.cost(self.best)
        self.best = repair if is_better else self.best
        return is_better

    def _try_all(self, budget: float) -> None:
        """Every set of `least` changes, the likelier cells first."""
        likely = set(self._bench.open_cells({}))
        cells = sorted(self._cells, key=lambda cell: cell not in likely)
        if repair := best_of_length(self._bench, cells, self.least, budget):
            self._offer(repair)
        else:
            self.least += 1

    def _improve(self, blanks: Blanks) -> None:
        """By turns from the best repair less one change, and from the start."""
        bench, descent, gained_at = self._bench, self._descent, self._bench.work
        for turn in count():
            best = self.best
            gap = len(best) - self.least if best else _MOST_PATIENCE
            until = gained_at + _PATIENCE * min(max(gap, 0.5), _MOST_PATIENCE)
            if self._is_done() or bench.work >= until or (best and len(best) == 1):
                return
            draft = descent.shortened(best) if best and gap and turn % 3 == 0 else None
            if draft is None:
                blanks = self._other_blanks(blanks)
                _, draft = descent.complete(bench.blanked(blanks), len(best) - bool(gap) if best else len(self._cells))
            if self._offer(descent.trade(draft, until)):
                gained_at = bench.work

    def _blanks(self, kept: set[Cell]) -> Blanks | None:
        self._bench.work += _WORK_PER_CELL * len(self._bench.numbers)
        return self._relaxation.fewest_blanks(kept, BLANKS_EFFORT)

    def _other_blanks(self, blanks: Blanks) -> Blanks:
        """Another way to let the grid have a solution, which spares some cells of this one."""
        if not blanks.cells or blanks.least < len(blanks.cells):
            return blanks
        spared = self._random.sample(blanks.cells, self._random.randint(1, min(len(blanks.cells), 3)))
        other = self._blanks(self._kept.union(spared))
        return other if other and len(other.cells) < len(self.best or self._cells) + (self.least > 1) else blanks
