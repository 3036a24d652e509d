"""The plain search: build grids until one meets the request, within a budget that counts work."""

import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...model.request.requirements import Requirements
from ...model.request.section import Section
from ...solver import Level, Technique
from ...solver import grade as grade_in_full
from ...solver.cancelling import checkpoint
from ...solver.logic.engine import Engine, marks_of
from ...solver.logic.kernel.board import SHADED, WHITE, new_board
from ...solver.logic.kernel.records import new_record
from ...solver.logic.techniques import PATTERNS, TECHNIQUES
from ..found import Found, blanked, disagreement, engine_for, graded
from .kernel import calls
from .kernel.draft import Draft
from .templates import plant

_BUDGET = 60_000_000  # units of work, of which one core does some 25 million a second
_CALL = 2_000  # the work that stands for one round of calls from Python
_MOVES_PER_SIDE = 4  # a climb that succeeds does so early; past this, a fresh start is cheaper
_CLIMB_SLICE = 20_000  # moves times cells
_PATIENCE = 60  # changes without progress, after which tailoring gives a grid up
_BLANKINGS = 20  # grids to try, where blanks move the score out of a special order
_NESTED_EFFORT = 4  # nested what-ifs are so rare that they get so many times the budget and the patience


class _Manner(NamedTuple):
    share: int  # see the draft's fields of these names
    sample: int


_MANNERS = {
    Level.EASY: _Manner(0, 1),
    Level.MEDIUM: _Manner(55, 1),
    Level.HARD: _Manner(25, 20),
    Level.EXPERT: _Manner(15, 20),
    Level.EXTREME: _Manner(10, 20),
}


class PlainSearch:
    """The outcome of `find` depends on its seed alone."""

    def __init__(self, section: Section, requirements: Requirements) -> None:
        self._section, self._requirements = section, requirements
        self._rows, self._columns = section.size
        self._cells = self._rows * self._columns
        self._to_order = requirements.is_special
        effort = _NESTED_EFFORT if requirements.nests else 1
        self._budget, self._patience = _BUDGET * effort, _PATIENCE * effort if self._to_order else 0
        self._board, self._draft = new_board(), new_record(Draft)
        self._numbers, self._answer = (self._board[name][: self._cells] for name in ("number", "answer"))
        self._draft["level"] = section.level.rank
        self._take_usual_manner()
        self._draft["skips"] = section.level is Level.MEDIUM and not self._to_order
        self._patterns = _patterns_to_bar(section.level, requirements.planted)
        self._draft["what_ifs"] = min(3, 1 + self._cells // 64) if section.level is Level.HARD else 0
        self._random = Random()
        self._work = 0

    def find(self, seed: int) -> Found | None:
        found = self._find(seed)
        for retry in range(1, _BLANKINGS + 1) if self._section.blanks else ():
            found = found and self._blanked(found)
            if not (found and self._to_order and self._requirements.misfit(found.grid, found.grade)):
                break
            found = self._find(seed ^ retry) if retry < _BLANKINGS else None
        return found

    def _blanked(self, found: Found) -> Found:
        assert found.grade.solution
        engine = blanked(found.grid)
        grade = graded(engine, found.grade.solution, nests=self._requirements.nests)
        if grade is None or grade.level is not found.grade.level:
            raise disagreement(engine.grid)
        return Found(engine.grid, replace(grade, sets=found.grade.sets), "plain")

    def _find(self, seed: int) -> Found | None:
        self._draft["random"], self._work = seed, 0
        if self._to_order:
            self._random.seed(seed)
        while self._work < self._budget:
            checkpoint()
            if found := self._attempt():
                return found
            self._work += _CALL + int(self._board["work"]) + self._cells * (10 + int(self._draft["moves"]))
        return None

    def _attempt(self) -> Found | None:
        board, draft = self._board, self._draft
        if self._to_order:
            self._vary_manner()
        if not self._fill():
            return None
        done = calls.hide(board, draft)
        limit = _MOVES_PER_SIDE * (self._rows + self._columns) // 2
        while not done and draft["moves"] < limit:
            checkpoint()
            done = calls.improve(board, draft, min(limit, _CLIMB_SLICE // self._cells))
        return self._tailored() if done else None

    def _take_usual_manner(self) -> None:
        draft, level = self._draft, self._section.level
        draft["share"], draft["sample"] = _MANNERS[level]
        draft["below"], draft["barred"] = level.rank - 1, 0

    def _vary_manner(self) -> None:
        """For a special order. Often it hides the answer from its own level less the required patterns."""
        draft, level = self._draft, self._section.level
        self._take_usual_manner()
        if self._random.random() < 0.75:
            draft["share"], draft["sample"] = self._random.randint(0, 70), self._random.choice((1, 2, 20))
        if self._patterns and self._random.random() < 0.5:
            draft["below"], draft["barred"] = level.rank, self._patterns

    def _fill(self) -> bool:
        """Start a grid. False if the required patterns did not take."""
        board, draft = self._board, self._draft
        if not self._requirements.planted:
            return calls.fill(board, draft, self._rows, self._columns)
        groups = plant(self._requirements.planted, self._section.size, self._random)
        draft["planted"] = 0
        for group in groups or ():
            draft["planted"][group.white], draft["planted"][group.shaded] = WHITE, SHADED
            draft["source"][group.shaded] = group.white[0]
        filled = calls.fill(board, draft, self._rows, self._columns)
        return (
            filled
            and groups is not None
            and all(
                (board["answer"][group.shaded] == SHADED).all() and len(set(board["number"][group.white])) == 1
                for group in groups
            )
        )

    def _tailored(self) -> Found | None:
        """Grade the grid; for a special order, go on changing it while the grade draws no further away."""
        board, draft = self._board, self._draft
        best = self._graded()
        if best is None:
            raise disagreement(engine_for(self._numbers, self._columns).grid)
        misfit, patience = self._requirements.misfit(best[0].grid, best[0].grade), self._patience
        while misfit and patience and self._work + board["work"] < self._budget:
            patience -= 1
            self._work += _CALL // 10
            if not calls.change(board, draft, self._cell_to_change(best[1])):
                continue
            penalty = calls.assess(board, draft)
            tried = (
                self._graded() if not penalty or (self._requirements.nests and penalty == draft["unfound"]) else None
            )
            if tried is None or (distance := self._requirements.misfit(tried[0].grid, tried[0].grade)) > misfit:
                calls.revert(board, draft)
                continue
            best, misfit, patience = tried, distance, self._patience if distance < misfit else patience
        return None if misfit else best[0]

    def _cell_to_change(self, engine: Engine) -> int:
        suspects = engine.cells_behind(self._requirements.barred) if self._requirements.barred else []
        if suspects and self._random.random() < 0.8:
            row, column = self._random.choice(suspects)
            return row * self._columns + column
        return self._random.randrange(self._cells)

    def _graded(self) -> tuple[Found, Engine] | None:
        """The grader's view of the numbers as they stand; None if its steps do not finish them."""
        engine = engine_for(self._numbers, self._columns)
        grade = graded(engine, marks_of(self._answer, self._columns), nests=self._requirements.nests)
        self._work += 3 * _CALL + 30 * self._cells + int(engine.board["work"])
        if grade and grade.level is not self._section.level:
            raise disagreement(engine.grid)
        if grade and self._section.sets:
            grade = replace(grade, sets=grade_in_full(engine.grid, time_limit=math.inf).sets)
            self._work += 10 * _CALL
        return grade and (Found(engine.grid, grade, "plain"), engine)


def _patterns_to_bar(level: Level, required: tuple[Technique, ...]) -> int:
    """The required patterns of the section's own level, and the smaller ones, which often give the same cells."""
    own = [technique for technique in PATTERNS if technique.level is level]
    first = next((index for index, technique in enumerate(own) if technique in required), len(own))
    return sum(1 << TECHNIQUES.index(technique) for technique in own[first:])
