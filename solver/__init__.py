"""Grids, the rule checker, the CP-SAT proof and the grader. Numba and ortools are imported on first use."""

from . import compiling
from .cpsat.proof import solve
from .errors import HitoriError, InputError, ProofError
from .grader import explain, grade
from .grid import Cell, Grid, cell_name
from .hints import Hint, hint
from .logic.grades import Grade
from .logic.steps import Step
from .logic.techniques import Level, Technique
from .puzzle import Puzzle
from .rules import Rule, Violation, check
from .verdicts import DEFAULT_TIME_LIMIT, Outcome, Verdict

__all__ = [
    "DEFAULT_TIME_LIMIT",
    "Cell",
    "Grade",
    "Grid",
    "Hint",
    "HitoriError",
    "InputError",
    "Level",
    "Outcome",
    "ProofError",
    "Puzzle",
    "Rule",
    "Step",
    "Technique",
    "Verdict",
    "Violation",
    "cell_name",
    "check",
    "compiling",
    "explain",
    "grade",
    "hint",
    "solve",
]
