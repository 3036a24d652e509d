"""The figures of a finished puzzle: those of its path, and those of the grader, which a sketch only foretells."""

from ....solver.logic.kernel.board import (
    ANY_ROUNDS,
    LONG_ROUNDS,
    NESTED_WHAT_IF,
    PAUSED,
    SHADED,
    SHORT_ROUNDS,
    SOLVED,
    STALLED,
    UNDECIDED,
    Board,
)
from ....solver.logic.kernel.jit import inner
from ....solver.logic.kernel.ladder import climb_ladder, start_ladder, take_step
from ....solver.logic.kernel.path import open_path, play, take_idea
from ....solver.logic.kernel.patterns import find_patterns
from ....solver.logic.kernel.tally import tally
from ....solver.logic.kernel.trail import closes_wall, undo
from ....solver.logic.score import WEIGHTS
from ....solver.proofs.kernel.escape import learn_answer
from ....solver.proofs.kernel.mind import MOST_SETS, NO_PROOF
from ....solver.proofs.kernel.offers import look, start_look
from .following import copy_path, follow_on, retrace
from .sketch import NESTED, NO_IDEAS, RUN_CELLS, Sketch
from .steps import take_smallest, widen_scope
from .tally import sum_up

UNSOLVED = 1e9  # the flaw of a grid that its level does not finish

_NO_LIMIT = 1 << 62
_SCORE_WEIGHTS = tuple(WEIGHTS)


@inner
def measure(board: Board, sketch: Sketch) -> float:
    """Leave the figures in the tried path, and give their flaw."""
    tried, sketch.is_finished = sketch.tried, True
    find_patterns(board)
    learn_answer(board, sketch.mind)
    retrace(board, sketch, 0)
    follow_on(board, sketch)
    if tried.figures.room and sketch.plan.most_rounds <= LONG_ROUNDS:
        return UNSOLVED
    tried.figures.sets = NO_PROOF if tried.figures.room else tried.figures.sets
    if sketch.plan.least_sets == 2:
        tried.figures.unfound_by_sets = tried.figures.whole - _found_with_one_set(board, sketch)
    return _graded(board, sketch)


@inner
def may_be_within(board: Board, sketch: Sketch, flaw: float) -> bool:
    """A first look at a change, which takes the dear figures, those of the sets, to be as in the kept path."""
    find_patterns(board)
    learn_answer(board, sketch.mind)
    copy_path(sketch.kept, sketch.tried)
    return _graded(board, sketch) <= flaw


@inner
def _graded(board: Board, sketch: Sketch) -> float:
    """The flaw of the tried path, with the figures of the grader and of the sharp solver."""
    if not _follow_grader(board, sketch):
        return UNSOLVED
    for cell in range(board.cells):
        if board.state[cell] == UNDECIDED and not closes_wall(board, cell):
            return UNSOLVED
    _tally_grader(board, sketch)
    if sketch.tried.used >> (sketch.plan.last_technique + 1):
        return UNSOLVED
    if sketch.plan.most_sets != NO_IDEAS:
        _tally_ideas(board, sketch)
    sum_up(sketch, sketch.tried)
    return sketch.tried.flaw


@inner
def _tally_ideas(board: Board, sketch: Sketch) -> None:
    """Pace is defined by a sharp solver, who takes the most rewarding of the easiest ideas."""
    figures = sketch.tried.figures
    undo(board, 0)
    open_path(board)
    board.ideas = figures.walls = figures.slow_ideas = figures.longest_run = 0
    while take_idea(board, min(max(sketch.plan.most_rounds, SHORT_ROUNDS), ANY_ROUNDS)) == PAUSED:
        rounds, run = board.idea_rounds[board.ideas - 1], board.idea_run[board.ideas - 1]
        figures.walls += rounds == 0
        figures.slow_ideas += rounds > 1
        if run > figures.longest_run:
            figures.longest_run, place = run, 0
            for index in range(board.idea_start[board.ideas - 1], board.decided):
                sketch.tried.long_run[place % RUN_CELLS] = board.trail[index]
                place += board.state[board.trail[index]] == SHADED
    figures.ideas = board.ideas


@inner
def _found_with_one_set(board: Board, sketch: Sketch) -> int:
    """How many cells are shaded by a solver who holds one set at a time, and knows the named patterns by heart."""
    undo(board, 0)
    open_path(board)
    for index in range(board.claims):
        if board.state[board.claimed[index]] == UNDECIDED:
            play(board, board.claimed[index], board.pattern_state[board.claimed[index]])
    sketch.tried.steps = 0
    widen_scope(board, sketch)
    while take_smallest(board, sketch, 1):
        widen_scope(board, sketch)
    return board.shaded


@inner
def _follow_grader(board: Board, sketch: Sketch) -> bool:
    """Whether it solves the grid. A smallest proof stands in for a nested what-if."""
    undo(board, 0)
    board.steps = board.cursor = 0
    start_ladder(board)
    while True:
        status = climb_ladder(board, _NO_LIMIT, _NO_LIMIT)
        if status != STALLED or sketch.plan.most_rounds != NESTED:
            return status == SOLVED
        start_look(board, sketch.mind)
        look(board, sketch.mind, MOST_SETS, _NO_LIMIT)
        if not sketch.mind.offers:
            return False
        board.best_cell, board.open = sketch.mind.offered[0], 1
        board.best_state = board.answer[board.best_cell]
        take_step(board, NESTED_WHAT_IF)


@inner
def _tally_grader(board: Board, sketch: Sketch) -> None:
    tried, figures = sketch.tried, sketch.tried.figures
    tried.used, figures.unfound_by_level, figures.score = 0, 0, 0
    for technique in range(board.counts.shape[0]):
        tried.used |= (board.counts[technique] > 0) << technique
    lone, stall, finding, thinking, _ = tally(board)
    terms = (float(board.cells), float(lone), float(stall), finding, thinking)
    for term in range(len(terms)):
        figures.score += _SCORE_WEIGHTS[term] * terms[term] / 10
    for step in range(board.steps):
        if board.step_technique[step] >= sketch.plan.first_technique:
            for index in range(board.step_start[step], board.decided):
                figures.unfound_by_level += board.state[board.trail[index]] == SHADED
            return
