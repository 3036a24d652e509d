"""The search for one puzzle: build grids until one meets the request, within a budget that counts work."""

import math
from random import Random
from typing import NamedTuple

from ...solver import Grade, Grid, Level, ProofError, Technique, Verdict
from ...solver.logic.engine import Engine, load_kernel
from ...solver.logic.grader import rate
from ...solver.logic.kernel.board import SHADED, SOLVED, WHITE, new_board
from ...solver.logic.techniques import PATTERNS, TECHNIQUES
from ...solver.marks import Marks, shading
from ...solver.puzzle import Style
from ...solver.verdicts import Deadline
from ..request.section import Section
from .kernel import calls
from .kernel.draft import new_draft
from .templates import Planted, plant

_BUDGET = 60_000_000  # units of work, of which one core does some 25 million a second
_CALL = 2_000  # the work that stands for one round of calls from Python
_MOVES_PER_SIDE = 4  # a climb that succeeds does so early; past this, a fresh start is cheaper
_CLIMB_SLICE = 20_000  # moves times cells
_PATIENCE = 60  # changes without progress, after which tailoring gives a grid up
_NESTED_EFFORT = 4  # nested what-ifs are so rare that they get so many times the budget and the patience


class _Style(NamedTuple):
    share: int  # see the draft's fields of these names
    sample: int


_STYLES = {
    Level.EASY: _Style(0, 1),
    Level.MEDIUM: _Style(55, 1),
    Level.HARD: _Style(25, 20),
    Level.EXPERT: _Style(15, 20),
    Level.EXTREME: _Style(10, 20),
}


class Found(NamedTuple):
    grid: Grid
    grade: Grade
    style: Style = "plain"


class Search:
    """Searches for the puzzles of one section. The outcome of `find` depends on its seed alone."""

    def __init__(self, section: Section) -> None:
        self._section = section
        self._rows, self._columns = section.size
        self._cells = self._rows * self._columns
        self._to_order = bool(section.require or section.forbid or section.score)
        self._bounds = section.score_bounds
        self._nested = Technique.NESTED_WHAT_IF in section.require or Technique.DEEP_WHAT_IF in section.forbid
        self._nested &= section.level is Level.EXTREME
        effort = _NESTED_EFFORT if self._nested else 1
        self._budget, self._patience = _BUDGET * effort, _PATIENCE * effort if self._to_order else 0
        self._board, self._draft = new_board(), new_draft()
        self._draft["level"] = section.level.rank
        self._patterns = _patterns_to_bar(section)
        self._draft["what_ifs"] = min(3, 1 + self._cells // 64) if section.level is Level.HARD else 0
        self._random = Random()
        self._work = 0
        self.nearest_score: float | None = None  # of the puzzles that missed only on their score

    def find(self, seed: int) -> Found | None:
        self._draft["random"], self._work, self.nearest_score = seed, 0, None
        if self._to_order:
            self._random.seed(seed)
        while self._work < self._budget:
            found = self._attempt()
            self._work += _CALL + int(self._board["work"]) + self._cells * (10 + int(self._draft["moves"]))
            if found:
                return found
        return None

    def _attempt(self) -> Found | None:
        board, draft = self._board, self._draft
        self._choose_style()
        if not self._fill():
            return None
        calls.hide(board, draft)
        done = not calls.assess(board, draft)
        limit = _MOVES_PER_SIDE * (self._rows + self._columns) // 2
        while not done and draft["moves"] < limit:
            done = calls.improve(board, draft, min(limit, _CLIMB_SLICE // self._cells))
        return self._tailored() if done else None

    def _choose_style(self) -> None:
        """A special order varies the style. Often it hides the answer from its own level less the required patterns."""
        draft, level = self._draft, self._section.level
        draft["share"], draft["sample"] = _STYLES[level]
        draft["below"], draft["barred"] = level.rank - 1, 0
        if self._to_order and self._random.random() < 0.75:
            draft["share"], draft["sample"] = self._random.randint(0, 70), self._random.choice((1, 2, 20))
        if self._patterns and self._random.random() < 0.5:
            draft["below"], draft["barred"] = level.rank, self._patterns

    def _fill(self) -> bool:
        """Start a grid. False if the required patterns did not take."""
        board, draft = self._board, self._draft
        groups: list[Planted] | None = []
        if self._section.require:
            groups = plant(self._section.require, self._section.size, self._random)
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
            raise self._disagreement()
        misfit, patience = self._misfit(best[0].grade), self._patience
        while misfit and patience and self._work + board["work"] < self._budget:
            patience -= 1
            self._work += _CALL // 10
            if not calls.change(board, draft, self._cell_to_change(best[1])):
                continue
            penalty = calls.assess(board, draft)
            tried = self._graded() if not penalty or (self._nested and penalty == draft["unfound"]) else None
            if tried is None or (distance := self._misfit(tried[0].grade)) > misfit:
                calls.revert(board, draft)
                continue
            best, misfit, patience = tried, distance, self._patience if distance < misfit else patience
        return None if misfit else best[0]

    def _cell_to_change(self, engine: Engine) -> int:
        suspects = engine.cells_behind(self._section.forbid) if self._section.forbid else []
        if suspects and self._random.random() < 0.8:
            row, column = self._random.choice(suspects)
            return row * self._columns + column
        return self._random.randrange(self._cells)

    def _graded(self) -> tuple[Found, Engine] | None:
        """The grader's view of the numbers as they stand; None if its steps do not finish them."""
        grid = self._grid()
        engine = Engine(grid, Deadline(math.inf))
        answer = self._answer(grid)
        status = engine.climb()
        if status != SOLVED and self._nested:
            engine.know(answer)
            status = engine.finish(search=False)
        self._work += 3 * _CALL + 30 * self._cells + int(engine.board["work"])
        if status != SOLVED or (self._nested and engine.solution() != answer):
            return None
        grade = rate(engine)
        if (grade.verdict, grade.solution, grade.level) != (Verdict.UNIQUE, answer, self._section.level):
            raise self._disagreement()
        return Found(grid, grade), engine

    def _misfit(self, grade: Grade) -> float:
        """How far a grade is from the request; 0 when it is met."""
        section, score = self._section, grade.score or 0
        wrong = sum(technique not in grade.techniques for technique in section.require)
        wrong += sum(grade.techniques.get(technique, 0) for technique in section.forbid)
        gap = self._score_gap(score)
        if gap and not wrong and (self.nearest_score is None or gap < self._score_gap(self.nearest_score)):
            self.nearest_score = score
        slope = self._cells / 10 / score if wrong and self._nested else 0  # ever harder grids come to need nesting
        return wrong + gap * 20 / self._cells + slope

    def _score_gap(self, score: float) -> float:
        return max(self._bounds[0] - score, score - self._bounds[1], 0)

    def _grid(self) -> Grid:
        return Grid(self._board["number"][: self._cells].reshape(self._rows, self._columns).tolist())

    def _answer(self, grid: Grid) -> Marks:
        shaded = self._draft["order"][: self._draft["total"]].tolist()
        return shading(grid, (divmod(cell, self._columns) for cell in shaded))

    def _disagreement(self) -> ProofError:
        return ProofError(f"the search and the grader disagree on this grid, which is a bug:\n{self._grid()}")


def _patterns_to_bar(section: Section) -> int:
    """The required patterns of the section's own level, and the smaller ones, which often give the same cells."""
    own = [technique for technique in PATTERNS if technique.level is section.level]
    first = next((index for index, technique in enumerate(own) if technique in section.require), len(own))
    return sum(1 << TECHNIQUES.index(technique) for technique in own[first:])


def load_kernels() -> None:
    """Load every compiled function of the product, compiling those that the cache lacks."""
    load_kernel()
    board, draft = new_board(), new_draft()
    calls.fill(board, draft, 4, 4)
    calls.hide(board, draft)
    calls.assess(board, draft)
    calls.improve(board, draft, 0)
    calls.change(board, draft, 0)
    calls.revert(board, draft)
