"""Turning the kernel's trail into steps.

A what-if leaves only its conclusion on the trail. To tell it, the board is wound back to that point and the
assumption is played again; so the trail is read from its end, and the board is used up.
"""

from dataclasses import replace
from itertools import groupby

from ..grid import Cell, Grid, neighbours
from ..rules import Rule, Violation, cut_off_by
from ..walls import Walls
from .engine import Engine
from .kernel import board as k
from .steps import Assumption, Step
from .techniques import PATTERNS, TECHNIQUES, WHAT_IFS, Technique

_SEEN_AT_SIGHT = 5  # the most links in a what-if that gets a name


class _Trail:
    """A copy of the trail as it stands, in the user's cells."""

    def __init__(self, engine: Engine) -> None:
        board = engine.board
        self.engine = engine
        self.grid = engine.grid
        indices = board["trail"][: board["decided"]]
        self.indices: list[int] = indices.tolist()
        self.cells = [engine.origin(index) for index in self.indices]
        self.place = {cell: place for place, cell in enumerate(self.cells)}
        self.is_shaded: list[bool] = (board["state"][indices] == k.SHADED).tolist()
        self.reasons: list[int] = board["reason"][indices].tolist()
        self.causes: list[int] = board["cause"][indices].tolist()

    def step_at(self, place: int) -> Step:
        """The single decision at `place`, as a step."""
        self.engine.deadline.remaining()
        cell, reason = self.cells[place], self.reasons[place]
        shaded, white = ((cell,), ()) if self.is_shaded[place] else ((), (cell,))
        step = Step(TECHNIQUES[reason], shaded, white, self._premises(place))
        return self._with_what_if(step, place) if step.technique in WHAT_IFS else step

    def _premises(self, place: int) -> tuple[Cell, ...]:
        reason, origin = self.reasons[place], self.engine.origin
        if reason in (k.NEIGHBOUR, k.TWIN):
            return (origin(self.causes[place]),)
        if reason == k.LAST_EXIT:
            dead_end = origin(self.causes[place])
            return (dead_end, *(cell for cell in neighbours(self.grid, dead_end) if cell != self.cells[place]))
        if reason == k.WALL:
            return self.wall_closed_at(place)
        if TECHNIQUES[reason] in PATTERNS:
            premises = self.engine.board["pattern_cells"][self.indices[place]]
            return tuple(origin(cell) for cell in premises if cell != k.OUTSIDE)
        return ()

    def walls_before(self, place: int) -> Walls:
        columns = self.grid.columns
        earlier = zip(self.cells[:place], self.is_shaded, strict=False)
        return Walls(self.grid.rows, columns, [r * columns + c for (r, c), shaded in earlier if shaded])

    def wall_closed_at(self, place: int, walls: Walls | None = None) -> tuple[Cell, ...]:
        """The other cells of the shortest wall that the cell at `place` closes when it is shaded."""
        row, column = self.cells[place]
        options = (walls or self.walls_before(place)).closed_by(row * self.grid.columns + column)
        return tuple(divmod(cell, self.grid.columns) for cell in min(options, key=len))

    def _with_what_if(self, step: Step, place: int) -> Step:
        engine, index = self.engine, self.indices[place]
        state = k.WHITE if self.is_shaded[place] else k.SHADED
        engine.undo(place)
        if step.technique is Technique.NESTED_WHAT_IF:
            engine.refute_nested(index, state)
            rounds = None
        else:
            rounds = engine.assume(index, state)
        supposed = _Trail(engine)
        broken = supposed.violation()
        chain, because = supposed.chain_to(broken.wall or broken.cells, place)
        assume = Assumption(self.cells[place], "white" if state == k.WHITE else "shaded")
        step = replace(step, because=because, assume=assume, chain=chain, broken=broken, rounds=rounds)
        return replace(step, name=_familiar_name(self.grid, step))

    def violation(self) -> Violation:
        """The rule that the last decision broke."""
        board = self.engine.board
        cells = tuple(sorted(self.engine.origin(cell) for cell in board["broken_at"]))
        if board["broken"] != k.CLOSED_WALL:
            return Violation(Rule.TWINS if board["broken"] == k.WHITE_TWINS else Rule.NEIGHBOURS, cells)
        wall = (*self.wall_closed_at(len(self.cells) - 1), self.cells[-1])
        shaded = {cell for cell, is_shaded in zip(self.cells, self.is_shaded, strict=True) if is_shaded}
        cut_off = tuple(cell for cell in cut_off_by(self.grid, wall) if cell not in shaded)
        return Violation(Rule.CUT_OFF, cut_off, wall=wall)

    def chain_to(self, ends: tuple[Cell, ...], start: int) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        """The decisions after the assumption at `start` that lead to `ends`, and the earlier cells they use."""
        needed = set(ends)
        chain = []
        for place in range(len(self.cells) - 1, start, -1):
            if self.cells[place] in needed:
                chain.append(self.step_at(place))
                needed.update(chain[-1].because)
        return _merged(chain[::-1]), tuple(sorted(cell for cell in needed if self.place[cell] < start))


def tell(engine: Engine, solved_at: int) -> tuple[Step, ...]:
    """Every logged step, then the closing step, which is all of the trail from `solved_at` on."""
    trail = _Trail(engine)
    closing = [_closing_step(trail, solved_at)] if solved_at < len(trail.cells) else []
    steps, end = [], solved_at
    for start in reversed([logged.start for logged in engine.log()]):
        first, *then = _merged([trail.step_at(place) for place in range(start, end)])
        parts = (first, *then)
        shaded = tuple(cell for part in parts for cell in part.shaded)
        white = tuple(cell for part in parts for cell in part.white)
        steps.append(replace(first, shaded=shaded, white=white, then=tuple(then)))
        end = start
    return (*reversed(steps), *closing)


def broken_rule(engine: Engine) -> Violation:
    """The rule that the engine's last decision broke."""
    return _Trail(engine).violation()


def _closing_step(trail: _Trail, start: int) -> Step:
    walls = trail.walls_before(start)
    because = {cell for place in range(start, len(trail.cells)) for cell in trail.wall_closed_at(place, walls)}
    return Step(Technique.CLOSING, white=tuple(sorted(trail.cells[start:])), because=tuple(sorted(because)))


def _merged(steps: list[Step]) -> tuple[Step, ...]:
    """Join neighbouring decisions that have one reason."""
    merged = []
    for _, run in groupby(steps, key=lambda step: (step.technique, step.because, step.assume)):
        parts = list(run)
        shaded = tuple(sorted(cell for part in parts for cell in part.shaded))
        white = tuple(sorted(cell for part in parts for cell in part.white))
        merged.append(replace(parts[0], shaded=shaded, white=white))
    return tuple(merged)


def _familiar_name(grid: Grid, step: Step) -> str | None:
    if step.technique is not Technique.WHAT_IF or step.broken is None or len(step.chain) > _SEEN_AT_SIGHT:
        return None
    used = [link.technique for link in step.chain]
    if used == [Technique.TWIN] and len(step.chain[0].shaded) == 2:
        return "common-twin"
    if step.broken.rule is Rule.CUT_OFF:
        return None
    one, other = step.broken.cells
    if grid[one] != grid[other] or other not in neighbours(grid, one):
        return None
    walled = {cell for link in step.chain if link.technique is Technique.WALL for cell in link.white}
    return "bottleneck-pair" if walled & {one, other} else "either-way"
