"""Turning the kernel's trail into steps.

A what-if leaves only its conclusion on the trail. To tell it, the position is wound back to that point and the
assumption is played again; so the trail is read from its end, and the board is used up.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from ..grid import Cell, neighbours
from ..rules import Rule, Violation
from ..walls import Walls
from .argument import Argument, with_cut_off
from .engine import Engine
from .kernel import board as k
from .steps import Sets, Step, deciding
from .techniques import PATTERNS, TECHNIQUES, WHAT_IFS, Technique


class _Trail:
    """A copy of the trail as it stands, in the user's cells."""

    def __init__(self, engine: Engine) -> None:
        board, self._engine, self._grid = engine.board, engine, engine.grid
        indices = board["trail"][: board["decided"]]
        self._indices: list[int] = indices.tolist()
        self.cells = [engine.cells[index] for index in self._indices]
        self._is_shaded: list[bool] = (board["state"][indices] == k.SHADED).tolist()
        self._reasons: list[int] = board["reason"][indices].tolist()
        self._causes: list[int] = board["cause"][indices].tolist()
        self._walls, self._walled = Walls(self._grid), 0  # the walls of so many places

    def step_at(self, place: int) -> Step:
        """The single decision at `place`, as a step."""
        self._engine.deadline.remaining()
        if self._is_what_if(place):
            return replace(self.proof_at(range(place, place + 1), tuple(self._replayed(place)[0])), sets=())
        technique = TECHNIQUES[self._reasons[place]]
        return deciding(technique, self.cells[place], self._is_shaded[place], self._premises(place))

    def _is_what_if(self, place: int) -> bool:
        return TECHNIQUES[self._reasons[place]] in WHAT_IFS

    def _premises(self, place: int) -> tuple[Cell, ...]:
        reason, cells = self._reasons[place], self._engine.cells
        if reason in (k.NEIGHBOUR, k.TWIN):
            return (cells[self._causes[place]],)
        if reason == k.LAST_EXIT:
            dead_end = cells[self._causes[place]]
            return (dead_end, *(cell for cell in neighbours(self._grid, dead_end) if cell != self.cells[place]))
        if reason == k.WALL:
            return self.walls_before(place).closed_by(self.cells[place])[0]
        return self._engine.pattern_behind(self._indices[place]) if TECHNIQUES[reason] in PATTERNS else ()

    def walls_before(self, place: int) -> Walls:
        for later in range(place, self._walled):
            if self._is_shaded[later]:
                self._walls.remove(self.cells[later])
        for earlier in range(self._walled, place):
            if self._is_shaded[earlier]:
                self._walls.add(self.cells[earlier])
        self._walled = place
        return self._walls

    def proof_at(self, places: range, sets: Sets) -> Step:
        """The decisions that these sets give, which are the first of those at these places, as one step."""
        walls = self.walls_before(places.start)
        unshaded = ([cell for cell in twins if cell not in walls] for twins in sets)
        argument = Argument(self._grid, walls, unshaded, self._engine.deadline)
        proved = filter(self._is_what_if, places)
        return argument.step([(self.cells[place], self._is_shaded[place]) for place in proved])

    def _replayed(self, place: int) -> tuple[set[tuple[Cell, ...]], set[Cell]]:
        """The twins that the what-if at `place` uses, and all the cells that it rests on."""
        engine, state = self._engine, k.WHITE if self._is_shaded[place] else k.SHADED
        engine.undo(place)
        engine.refute_nested(self._indices[place], state)
        supposed = _Trail(engine)
        broken = supposed.broken()
        twins, needed = {broken.cells} if broken.rule is Rule.TWINS else set(), set(broken.wall or broken.cells)
        for later in range(len(supposed.cells) - 1, place, -1):
            if (cell := supposed.cells[later]) not in needed:
                continue
            if supposed._is_what_if(later):
                inner, premises = supposed._replayed(later)
            else:
                premises = supposed._premises(later)
                inner = [(*premises, cell)] if supposed._reasons[later] == k.TWIN else []
            twins.update(inner)
            needed.update(premises)
        return twins, needed

    def broken(self) -> Violation:
        """The rule that the last decision broke."""
        board, last = self._engine.board, self.cells[-1]
        if board["broken"] == k.CLOSED_WALL:
            walls = self.walls_before(len(self.cells) - 1)
            return with_cut_off(self._grid, walls, (*walls.closed_by(last)[0], last))
        cells = tuple(sorted(self._engine.cells[cell] for cell in board["broken_at"]))
        return Violation(Rule.TWINS if board["broken"] == k.WHITE_TWINS else Rule.NEIGHBOURS, cells)


def tell(engine: Engine, solved_at: int, proofs: Mapping[int, Sets] | None = None, skip: int = 0) -> tuple[Step, ...]:
    """The logged steps but the first `skip`, then the closing step, which is all of the trail from `solved_at` on.

    `proofs` has the sets of each step that is a smallest proof, by where it starts on the trail.
    """
    trail = _Trail(engine)
    closing = [_closing_step(trail, solved_at)] if solved_at < len(trail.cells) else []
    steps, end = [], solved_at
    for start in reversed(engine.logged("start")[skip:]):
        proof = [trail.proof_at(range(start, end), proofs[start])] if proofs and start in proofs else []
        rest = range(start + sum(len(step.shaded + step.white) for step in proof), end)
        first, *then = *proof, *_merged([trail.step_at(place) for place in rest])
        steps.append(first.followed_by(then))
        end = start
    return (*reversed(steps), *closing)


def broken_rule(engine: Engine) -> Violation:
    return _Trail(engine).broken()


def _closing_step(trail: _Trail, start: int) -> Step:
    walls = trail.walls_before(start)
    because = {cell for gap in trail.cells[start:] for cell in walls.closed_by(gap)[0]}
    return Step(Technique.CLOSING, white=tuple(sorted(trail.cells[start:])), because=tuple(sorted(because)))


def _merged(steps: list[Step]) -> tuple[Step, ...]:
    """Join neighbouring decisions that have one reason."""
    merged = []
    for _, run in groupby(steps, key=lambda step: (step.technique, step.because, step.assume)):
        parts = list(run)
        shaded = tuple(sorted(cell for part in parts for cell in part.shaded))
        white = tuple(sorted(cell for part in parts for cell in part.white))
        merged.append(replace(parts[0], shaded=shaded, white=white) if parts[1:] else parts[0])
    return tuple(merged)
