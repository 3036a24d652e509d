"""The crafted search: sketch and polish puzzles until one passes the gate, within a budget that counts work."""

import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from ...model.request.reach import STANDARD_SIDE
from ...model.request.requirements import Requirements
from ...model.request.section import Section
from ...model.request.wish import image_of
from ...solver import Level
from ...solver.cancelling import checkpoint
from ...solver.logic.engine import Engine, marks_of, states_of
from ...solver.logic.kernel.board import BLANK, SHADED, new_board
from ...solver.marks import Marks
from ...solver.proofs.kernel.mind import MOST_SETS
from ..found import Found, blanked, engine_for, graded
from ..wishes import check_wish
from .cramped import Numbers, climbed
from .kernel import calls
from .kernel import figures as f
from .kernel.filler import new_palette
from .kernel.measure import UNSOLVED
from .kernel.sketch import FINISHED, WORKING, new_sketch
from .kernel.wish import new_wish
from .plans import draw_plan
from .standard import ANY, Bound, is_promised, standard


class _Costs(NamedTuple):
    """Of a puzzle of 100 cells, in units of work, of which one core does some 40 million a second."""

    usual: int
    polish: int  # for one round
    worth: float  # the most flaw that is cheaper to polish away than to sketch afresh


_COSTS = {
    Level.EASY: _Costs(80_000, 15_000, 6),
    Level.MEDIUM: _Costs(80_000, 15_000, 6),
    Level.HARD: _Costs(200_000, 25_000, 6),
    Level.EXPERT: _Costs(800_000, 100_000, 15),
    Level.EXTREME: _Costs(5_000_000, 200_000, 25),
}
_GROWTH = 1.5  # of those costs with the cells, as a power
_BUDGET = 40_000_000  # the least, for 100 cells
_SLICE = 2_000_000
_CALLS = 5_000  # what one round of calls from Python stands for

_HELD_FOR = 40  # times the usual work: so long the whole standard is insisted on,
_SPECIAL_HELD_FOR = 6  # or so long for an order that may rule it out; then the gate slowly opens
_GIVEN_UP_AFTER = 6  # times that
_IDLE_ROUNDS, _NESTED_IDLE_ROUNDS = 2, 30  # of polishing without a gain. Nothing leads toward a nested what-if
_GAIN = 0.9
_ZEAL_STEP = 0.15
_NOT_BEGUN = -1  # in place of a flaw
_FRUITLESS = 40  # sketches in a row that could not even begin
_CRAMPED_BLANKS, _CRAMPED_TRIES = 60, 12  # with more blanks, a sketch has room enough
_NUMBERINGS = 4  # of one sketch: other numbers can turn the canonical form, and so move the score and break ties anew
_BY_TIES = (f.IDEAS, f.LONGEST_RUN, f.SLOW_IDEAS, f.WAYS_IN, f.EASY_KINDS)  # which `grade` shows, and ties can move


class CraftedSearch:
    """The outcome of `find` depends on its seed alone."""

    def __init__(self, section: Section, requirements: Requirements) -> None:
        self._section, self._terms, self._requirements = section, section, requirements
        self._cells = cells = math.prod(section.size)
        self._is_special = bool(section.require or section.forbid or section.sets or section.has_wish)
        held_for = _HELD_FOR if is_promised(self._terms) and not self._is_special else _SPECIAL_HELD_FOR
        self._costs, self._scale = _COSTS[section.level], round(max(cells / 100, 1) ** _GROWTH, 3)
        self._patience = self._costs.usual * self._scale * (held_for if min(section.size) >= STANDARD_SIDE else 1)
        self._budget = max(_BUDGET * max(cells, 100) // 100, _GIVEN_UP_AFTER * self._patience)
        self._bounds = standard(self._terms, requirements.scores)
        self._board, self._sketch, self._palette = new_board(), new_sketch(), new_palette()
        self._aim, self._gate = (_goal(self._bounds, self._sketch["goal"].dtype, is_gate) for is_gate in (False, True))
        given = [BLANK if number is None else number for row in section.given or () for number in row]
        self._setter = self._sketch["setter"]
        self._setter["given"][:cells] = given or BLANK
        self._is_odd = np.isin(self._setter["given"][:cells], [BLANK, *range(1, max(section.size) + 1)], invert=True)
        self._sketch["plan"] = draw_plan(self._terms, requirements, Random(0), 0, is_strict=True)
        self._wish = new_wish() if section.has_wish else None
        if self._wish is not None:
            self._wish["state"][:cells] = states_of(section.shading or ["?" * cells])
            self._wish["image"][:cells] = [image_of(cell, section.size, section.symmetry) for cell in range(cells)]

    def find(self, seed: int) -> Found | None:
        sketch, random = self._sketch, Random(seed)
        sketch["lottery"]["random"] = seed
        work, zeal, fruitless = 0, 0.0, 0
        while work < self._budget:
            overdue = max(work / self._patience - 1, 0)
            tolerance = overdue * overdue * (1 + overdue)
            sketch["plan"] = draw_plan(self._terms, self._requirements, random, zeal, is_strict=overdue < 1)
            self._setter["sealed"][: self._cells] = self._is_odd & (work < self._budget // 4)
            if self._sketched() and (flaw := self._polished(tolerance)) < UNSOLVED:
                zeal = min(max(zeal + _ZEAL_STEP * self._pull(), -1), 1)
                if flaw <= tolerance and (found := self._numbered(tolerance)):
                    return found
            work += _CALLS + int(self._board["work"])
            fruitless = fruitless + 1 if sketch["kept"]["flaw"] == _NOT_BEGUN else 0
            if fruitless == _FRUITLESS:
                check_wish(self._section, in_full=True)
                return None
        return next(filter(None, (self._cramped(random) for _ in range(_CRAMPED_TRIES))), None)

    def _cramped(self, random: Random) -> Found | None:
        """Around many given numbers: fill the blanks for some answer that the wish allows, and climb from there."""
        board, size, cells = self._board, self._section.size, self._cells
        is_blank = self._setter["given"][:cells] == BLANK
        if self._wish is None or is_blank.sum() > _CRAMPED_BLANKS or is_blank.all():
            return None
        self._sketched()
        calls.begin(board, self._sketch, *size)
        witness = board["answer"][:cells] = self._wish["witness"][:cells]
        if not (witness.all() and calls.fill(board, self._sketch, self._palette, 1)):
            return None
        answer = marks_of(board["answer"][:cells], size[1])

        def flaw(numbers: Numbers) -> float:
            path = self.figures(engine_for(numbers.ravel(), size[1]), answer)
            return UNSOLVED + self._sketch["tried"]["figures"][f.ROOM] if path is None else path["flaw"]

        grids = (one.reshape(size) for one in (self._palette["number"][:cells], is_blank, witness == SHADED))
        numbers = climbed(*grids, flaw=flaw, random=random)
        if flaw(numbers) >= UNSOLVED:
            return None
        return self._gated(numbers.ravel(), np.zeros(f.FIGURE_COUNT), ANY)

    def figures(self, engine: Engine, answer: Marks) -> np.void | None:
        """The path of a unique grid, with its `figures` and `misses`; None if the level does not solve it."""
        engine.know(answer)
        self._sketch["goal"] = self._gate
        return None if calls.improve(engine.board, self._sketch, 0) == UNSOLVED else self._sketch["kept"]

    def _sketched(self) -> bool:
        board, sketch, status = self._board, self._sketch, WORKING
        sketch["goal"], sketch["kept"]["flaw"] = self._aim, _NOT_BEGUN
        calls.begin(board, sketch, *self._section.size)
        if self._wish is not None:
            self._wish["witness"] = 0
        while status == WORKING:
            checkpoint()
            if self._wish is None:
                status = calls.lay_twins(board, sketch, _SLICE)
            else:
                status = calls.lay_twins_to_wish(board, sketch, self._wish, _SLICE)
        return status == FINISHED

    def _polished(self, tolerance: float) -> float:
        """The flaw that is left."""
        self._sketch["goal"] = self._gate
        flaw = least = calls.improve(self._board, self._sketch, 0)
        worth = UNSOLVED / 2 if self._is_special or tolerance else self._costs.worth
        idle, most_idle = 0, _NESTED_IDLE_ROUNDS if self._requirements.nests else _IDLE_ROUNDS
        while 0 < flaw <= worth and idle < most_idle:
            checkpoint()
            flaw = calls.improve(self._board, self._sketch, int(self._costs.polish * self._scale))
            least, idle = (flaw, 0) if flaw < least * _GAIN else (least, idle + 1)
        return flaw

    def _pull(self) -> int:
        """1 if the next sketch should be more work than the last, and -1 if less."""
        (low, high), score = self._requirements.scores, float(self._sketch["kept"]["figures"][f.SCORE])
        self._requirements.note_score(round(score, 1))
        return (score < low) - (score > high)

    def _numbered(self, tolerance: float) -> Found | None:
        """The gate. Many given numbers may leave no room to avoid further twins, and then all is measured again."""
        board, section, drawn = self._board, self._section, self._sketch["kept"]["misses"].copy()
        for _ in range(_NUMBERINGS):
            board["work"] += _CALLS + 100 * self._cells
            fills = (calls.fill(board, self._sketch, self._palette, loose) for loose in range(1 + bool(section.given)))
            if not any(fills):
                continue
            if found := self._gated(self._palette["number"][: self._cells], drawn, tolerance):
                return found
        return None

    def _gated(self, numbers: Numbers, drawn: np.ndarray, tolerance: float) -> Found | None:
        found = self._passed(engine_for(numbers, self._section.size[1]), drawn, tolerance)
        if found and self._section.blanks:
            return self._passed(blanked(found.grid, self._section.given), drawn, tolerance)
        return found

    def _passed(self, engine: Engine, drawn: np.ndarray, tolerance: float) -> Found | None:
        """`drawn` has the misses of the twins as they were drawn, where `engine` holds their canonical form."""
        answer = marks_of(self._board["answer"][: self._cells], self._section.size[1])
        grade = graded(engine, answer, nests=self._requirements.nests)
        if grade is None or grade.level is not self._section.level:
            return None
        if (kept := self.figures(engine, answer)) is None:
            return None
        again = slice(None) if self._palette["loose"] else list(_BY_TIES)
        misses, sets = drawn.copy(), int(kept["figures"][f.SETS])
        misses[again] = np.maximum(misses, kept["misses"])[again]
        grade = replace(grade, sets=sets if sets <= MOST_SETS else None)
        missed = [bound for bound in self._bounds if bound.name and misses[bound.figure]]
        if self._requirements.misfit(engine.grid, grade) or sum(misses[bound.figure] for bound in missed) > tolerance:
            return None
        return Found(engine.grid, grade, "crafted", tuple(dict.fromkeys(bound.name or "" for bound in missed)))


def _goal(bounds: list[Bound], dtype: np.dtype, is_gate: bool) -> np.void:
    goal = np.zeros(1, dtype)[0]
    goal["most"] = ANY
    for bound in bounds:
        values = (bound.of, *(bound.gate if is_gate else bound.aim), bound.grace * is_gate, bound.weight)
        for field, value in zip(("of", "least", "most", "grace", "weight"), values, strict=True):
            goal[field][bound.figure] = value
    return goal
