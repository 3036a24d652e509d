"""A function for each verb of the command. Each returns data, with its warnings and words, and never prints."""

from ..formats.checking.audit import Finding
from ..formats.outputs.output import Written
from ..model.paths import patiently
from ..solver.cancelling import Cancelled, cancelled_by
from .editing.board import board_assets, on_board, page_of, suggest
from .editing.fields import recipe_fields
from .editing.project import Project
from .packs.export import export
from .packs.ordering import ORDERS
from .packs.stats import Stats, stats
from .packs.verify import verify
from .questions.answer import Answer
from .questions.checking import check
from .questions.explaining import explain
from .questions.grading import grade, grade_row
from .questions.hinting import hint
from .questions.repairing import repair
from .questions.solving import solve
from .runs.generating import generate
from .runs.replace import ReplaceReport, replace
from .runs.run import RunReport
from .stream import Stream

__all__ = [
    "ORDERS",
    "Answer",
    "Cancelled",
    "Finding",
    "Project",
    "ReplaceReport",
    "RunReport",
    "Stats",
    "Stream",
    "Written",
    "board_assets",
    "cancelled_by",
    "check",
    "explain",
    "export",
    "generate",
    "grade",
    "grade_row",
    "hint",
    "on_board",
    "page_of",
    "patiently",
    "recipe_fields",
    "repair",
    "replace",
    "solve",
    "stats",
    "suggest",
    "verify",
]
