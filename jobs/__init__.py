"""A function for each verb of the command. Each returns data, with its warnings and words, and never prints."""

from typing import TYPE_CHECKING

from ..solver.cancelling import Cancelled, cancelled_by
from ..solver.forwarding import forwarding

if TYPE_CHECKING:
    from ..formats.shelf import ORDERS
    from .editing.board import board_assets, on_board
    from .editing.fields import recipe_fields
    from .editing.project import Project
    from .packs.export import export
    from .packs.stats import stats
    from .packs.verify import verify
    from .questions.answer import Answer
    from .questions.checking import check
    from .questions.explaining import explain
    from .questions.grade_rows import grade_row
    from .questions.grading import grade
    from .questions.hinting import hint
    from .questions.repairing import repair
    from .questions.solving import solve
    from .runs.generating import generate
    from .runs.replace import ReplaceReport, replace
    from .stream import Stream
else:  # so that a command loads only its own job
    __getattr__ = forwarding(
        __name__,
        {
            "jobs.editing.board": "board_assets on_board",
            "jobs.editing.fields": "recipe_fields",
            "jobs.editing.project": "Project",
            "jobs.packs.export": "export",
            "formats.shelf": "ORDERS",
            "jobs.packs.stats": "stats",
            "jobs.packs.verify": "verify",
            "jobs.questions.answer": "Answer",
            "jobs.questions.checking": "check",
            "jobs.questions.explaining": "explain",
            "jobs.questions.grade_rows": "grade_row",
            "jobs.questions.grading": "grade",
            "jobs.questions.hinting": "hint",
            "jobs.questions.repairing": "repair",
            "jobs.questions.solving": "solve",
            "jobs.runs.generating": "generate",
            "jobs.runs.replace": "ReplaceReport replace",
            "jobs.stream": "Stream",
        },
    )

__all__ = [
    "ORDERS",
    "Answer",
    "Cancelled",
    "Project",
    "ReplaceReport",
    "Stream",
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
    "recipe_fields",
    "repair",
    "replace",
    "solve",
    "stats",
    "verify",
]
