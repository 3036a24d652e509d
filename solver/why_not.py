"""The steps for a grid that is no puzzle: those that every solution shares, or those that lead to a broken rule."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from .cpsat.relaxation import find_conflict
from .grid import Cell, Grid, distance, twin_groups
from .logic.engine import Engine
from .logic.grades import Grade
from .logic.kernel import board as k
from .logic.kernel.whatif import opposite
from .logic.replay import broken_rule, tell
from .logic.steps import Step, what_if_of
from .logic.techniques import PATTERNS, TECHNIQUES, Technique
from .marks import SHADED, Marks, marked
from .proofs.walk import Walk
from .verdicts import Deadline, OutOfTime, Verdict
from .walls import Walls

_PATIENCE = 10.0  # seconds for finding steps, which only a vast grid uses up
_MOST_GUESSES = 20_000  # in the search for one solution


def why_not(grid: Grid, result: Grade, deadline: Deadline) -> Grade:
    """A `multiple` or `none` with its steps. Short of time there are fewer of them, and the verdict stands."""
    with suppress(OutOfTime):
        walk = _Walk(Engine(grid, Deadline(min(deadline.remaining() / 2, _PATIENCE))))
        if result.verdict is Verdict.MULTIPLE:
            return _shared(walk, result, deadline)
        return _refuted(walk, result, deadline)
    return result


def _shared(walk: "_Walk", result: Grade, deadline: Deadline) -> Grade:
    engine = walk.engine
    walk.learn(result.solutions)
    engine.know(result.solutions[0])  # a proof holds in every solution, whichever guides the search for it
    proofs, finished = Walk(engine), False
    with suppress(OutOfTime):
        proofs.by_proofs()
        finished = walk.go() == k.STALLED
    engine.deadline = deadline
    steps = proofs.steps(closing=finished)
    undecided = sorted(set(engine.grid.cells()).difference(*(step.shaded + step.white for step in steps)))
    shaded = {cell for step in steps for cell in step.shaded}
    groups = ([cell for cell in group if cell not in shaded] for group in twin_groups(engine.grid))
    with_a_twin = {cell for group in groups if len(group) > 1 for cell in group}
    differ = with_a_twin & walk.seen_both_ways()
    return replace(result, steps=steps, open=tuple(undecided), differ=tuple(sorted(differ)))


def _refuted(walk: "_Walk", result: Grade, deadline: Deadline) -> Grade:
    engine, status = walk.engine, k.STALLED
    with suppress(OutOfTime):
        status = engine.climb()
        result = replace(result, conflict=result.conflict or find_conflict(engine.grid, engine.deadline))
        if status != k.BROKEN:
            status = walk.nest_among(result.conflict)
    broken = broken_rule(engine) if status == k.BROKEN else None
    engine.deadline = deadline
    steps = tell(engine, int(engine.board["decided"]))
    return replace(result, steps=_leading_to(steps, broken.wall or broken.cells) if broken else steps, broken=broken)


def _leading_to(steps: Sequence[Step], ends: Iterable[Cell]) -> tuple[Step, ...]:
    """Only the steps, and the parts of their routine, that the states of these cells rest on."""
    needed, kept = set(ends), []
    for step in reversed(steps):
        then = []
        for later in reversed(step.then):
            if not needed.isdisjoint((*later.shaded, *later.white)):
                then.insert(0, later)
                needed.update(later.because)
        shaded, white = step.conclusion()
        if needed.isdisjoint((*shaded, *white)) and not then:
            continue
        if step.technique is Technique.LAST_EXIT:
            needed.update(step.because[1:])  # the dead end need not be known to be white
        elif step.technique not in PATTERNS:  # a pattern rests on numbers, not on states
            needed.update(step.because)
        kept.append(step.followed_by(then))
    return tuple(reversed(kept))


class _Walk:
    """The grader's climb, carried on where there is no one solution to guide it. Cells are the engine's."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self._state = engine, engine.board["state"]
        self._origins = engine.cells
        self._seen: set[tuple[int, int]] = set()  # cells with a state that they have in some solution
        self._guide = [k.WHITE] * len(self._origins)

    def learn(self, solutions: Iterable[Marks]) -> None:
        """Each solution also stands for those that shade one cell more, which spares a search for most cells."""
        for solution in solutions:
            walls = Walls(self.engine.grid, marked(solution, SHADED))
            free = set(walls.free(self._origins))
            self._seen.update((index, k.SHADED) for index, cell in enumerate(self._origins) if cell in free)
            self._guide = [k.SHADED if cell in walls else k.WHITE for cell in self._origins]
            self._seen.update(enumerate(self._guide))

    def seen_both_ways(self) -> set[Cell]:
        both = (cell for cell, state in self._seen if state == k.SHADED and (cell, k.WHITE) in self._seen)
        return {self._origins[cell] for cell in both}

    def undecided(self) -> list[int]:
        return [cell for cell in range(len(self._origins)) if self._state[cell] == k.UNDECIDED]

    def go(self) -> int:
        """Decide each cell that has one state in every solution, but for those of the closing step."""
        status = self.engine.climb()
        live = set(self.engine.live())
        for cell in sorted(self.undecided(), key=lambda cell: cell not in live):
            state = opposite(self._guide[cell])
            is_open = self._state[cell] == k.UNDECIDED and (cell, state) not in self._seen
            if is_open and (technique := self._against(cell, state)):
                status = self._take(cell, self._guide[cell], technique)
        return status

    def nest_among(self, cells: Iterable[Cell]) -> int:
        """Take nested what-ifs on these cells, and all that follows, until a rule breaks or none is left."""
        wanted, status = set(cells), k.STALLED
        while status == k.STALLED:
            trials = ((c, s) for c in self.undecided() if self._origins[c] in wanted for s in (k.SHADED, k.WHITE))
            refuted = next((trial for trial in trials if self._is_refuted_by_nesting(*trial)), None)
            if refuted is None:
                break
            status = self._take(refuted[0], opposite(refuted[1]), Technique.NESTED_WHAT_IF)
        return status

    def _take(self, cell: int, state: int, technique: Technique) -> int:
        return self.engine.climb() if self.engine.impose(cell, state, technique) else k.BROKEN

    def _against(self, cell: int, state: int) -> Technique | None:
        """The easiest technique that rules this state out, if one does."""
        engine, board = self.engine, self.engine.board
        if board["pattern"][cell] != k.NOTHING:
            return TECHNIQUES[board["pattern"][cell]]
        mark = int(board["decided"])
        with engine.trial():
            if rounds := engine.assume(cell, state):
                return what_if_of(rounds) if board["decided"] > mark + 1 else None  # or else it only closes a wall
            can_finish = self._can_finish(cell)
        if not can_finish and self._is_refuted_by_nesting(cell, state):
            return Technique.NESTED_WHAT_IF
        return Technique.SEARCH if can_finish is False else None

    def _is_refuted_by_nesting(self, cell: int, state: int) -> bool:
        with self.engine.trial():
            return self.engine.refute_nested(cell, state)

    def _can_finish(self, start: int) -> bool | None:
        """Search from the cells nearest to `start`, and learn the solution. None if that takes too long."""
        engine = self.engine
        cells = sorted(self.undecided(), key=lambda cell: distance(self._origins[cell], self._origins[start]))
        untried: list[tuple[int, int]] = []  # guesses whose other state is left: the place in `cells`, and the mark
        place, other_way = 0, False
        for _ in range(_MOST_GUESSES):
            engine.deadline.remaining()
            while place < len(cells) and self._state[cells[place]] != k.UNDECIDED:
                place += 1
            if place == len(cells):
                self._seen.update(enumerate(self._state[: len(self._origins)].tolist()))
                return True
            state = self._guide[cells[place]]
            if not other_way:
                untried.append((place, int(engine.board["decided"])))
            other_way = bool(engine.assume(cells[place], opposite(state) if other_way else state))
            if other_way:
                if not untried:
                    return False
                place, mark = untried.pop()
                engine.undo(mark)
        return None
