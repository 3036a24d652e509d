"""Grids, the rule checker, the CP-SAT proof and the grader. Numba and ortools are imported on first use."""

from .errors import HitoriError, InputError, ProofError
from .grader import Grade, explain, grade
from .grid import Cell, Grid, cell_name
from .hints import Hint, hint
from .proof import solve
from .puzzle import Puzzle
from .rules import Rule, Violation, check
from .steps import Step
from .techniques import Level, Technique
from .verdicts import Outcome, Verdict

__all__ = [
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
    "explain",
    "grade",
    "hint",
    "solve",
]
