"""The solve as it is told, by smallest proofs. `grade`, `explain` and `hint` all take their steps from here."""

from collections.abc import Container
from functools import partial
from typing import Any

import numpy as np

from ..logic.engine import Engine
from ..logic.grades import Hardest
from ..logic.kernel import board as k
from ..logic.replay import tell
from ..logic.steps import MOST_SETS, Sets, Step, kind_of_proof
from ..logic.techniques import TECHNIQUES, Technique
from ..verdicts import Deadline, OutOfTime
from .kernel import calls
from .kernel.mind import NO_PROOF, new_mind

_NAMES = [technique.value for technique in TECHNIQUES]
_spare_minds: list[Any] = []  # a new one costs more in page faults than a small solve


class Walk:
    """Steps from the position of an engine that knows a solution. They go on that engine's trail and log."""

    def __init__(self, engine: Engine) -> None:
        try:
            self._mind = _spare_minds.pop()
        except IndexError:
            self._mind = new_mind()
        self.engine, self._board = engine, engine.board
        self._log = np.zeros((engine.grid.rows * engine.grid.columns, 3 + MOST_SETS), np.int32)
        calls.learn_answer(self._board, self._mind)

    def __del__(self) -> None:
        _spare_minds.append(self._mind)

    def by_proofs(self, max_steps: int = k.MAX_CELLS) -> int:
        """Go on until the smallest proof is too large. The kernel's status."""
        return self.engine.in_slices(partial(calls.walk_on, self._board, self._mind, self._log, max_steps), max_steps)

    def finish(self, max_steps: int = k.MAX_CELLS) -> None:
        """What-ifs take over where the smallest proof is too large, and for good once half of the time is spent."""
        engine, deadline = self.engine, self.engine.deadline
        engine.deadline = Deadline(deadline.remaining() / 2)
        try:
            while self.by_proofs(max_steps) == k.STALLED:
                engine.finish(self._board["steps"] + 1)
        except OutOfTime:
            engine.deadline = deadline
            self._board["cursor"] = 0  # of a scan for what-ifs that was cut short
            engine.finish(max_steps)
        finally:
            engine.deadline = deadline

    def proof_of(self, cell: int, most: int) -> Sets | None:
        """The sets of some proof of an undecided cell, unless it takes more than `most`."""
        self.engine.deadline.remaining()
        size = calls.prove(self._board, self._mind, cell, most)
        shaded = np.flatnonzero(self._board["state"] == k.SHADED).tolist()
        return None if size == NO_PROOF else self._twins(self._mind["held"][:size].tolist(), shaded)

    def sets(self) -> int | None:
        """Once it is finished: the least size of proof that solves the grid; None above MOST_SETS. The trail is lost.

        That is the largest that was taken, unless a what-if or a medium pattern, of two sets at most, stood in for one.
        """
        techniques = self.engine.logged("technique")
        sizes = self._log[: len(techniques), 0].tolist()
        others = max((technique for technique, size in zip(techniques, sizes, strict=True) if not size), default=0)
        if others <= k.WALL or (others < k.WHAT_IF and max(sizes) >= 2):
            return max(sizes, default=0)
        status = self.engine.in_slices(partial(calls.solve, self._board, self._mind))
        return int(self._mind["size"]) if status == k.SOLVED else None

    def hardest(self, graded: Technique) -> Hardest:
        """Of the steps with the technique that sets the level, that with the most sets, and then the scarcest."""
        techniques, live, offers = map(self.engine.logged, ("technique", "live", "open"))
        wanted = TECHNIQUES.index(graded) if TECHNIQUES.index(graded) in techniques else max(techniques)
        places = (place for place, technique in enumerate(techniques) if technique == wanted)
        sizes = self._log[: len(techniques), 0].tolist()
        return self.engine.step(max(places, key=lambda at: (sizes[at] or MOST_SETS + 1, live[at] / offers[at])))

    def steps(self, *, closing: bool, skip: int = 0) -> tuple[Step, ...]:
        """Those that were taken, but the first `skip`; then the closing step, if asked for. The board is used up."""
        starts, solved_at = self.engine.logged("start"), int(self._board["decided"])
        if closing:
            self.engine.close()
        logged = zip(starts, self._log[: len(starts)].tolist(), strict=True)
        proofs = {start: self._twins(names[:size]) for start, (size, _, _, *names) in logged if size}
        return tell(self.engine, solved_at, proofs, skip)

    def kinds(self) -> list[str]:
        """That of each step that was taken, found without telling it."""
        techniques = self.engine.logged("technique")
        return [
            kind_of_proof(sets, twins, gap, technique == k.NESTED_WHAT_IF) if sets else _NAMES[technique]
            for technique, (sets, twins, gap) in zip(techniques, self._log[: len(techniques), :3].tolist(), strict=True)
        ]

    def _twins(self, names: list[int], left_out: Container[int] = ()) -> Sets:
        """The cells of these sets, with the shaded ones unless those are left out."""
        found, following = [], self._board["twin"]
        for name in names:
            ring, axis = [name >> 1], name & 1
            while (twin := following[ring[-1], axis]) != ring[0]:
                ring.append(twin)
            found.append(tuple(sorted(self.engine.cells[cell] for cell in ring if cell not in left_out)))
        return tuple(found)
