"""Making puzzles: in memory with `generate` and `make_pack`, or into files, resumably, with `run`."""

from typing import TYPE_CHECKING

from ..formats.recipe_file import load_recipe
from ..model.request.reach import RequestNotMet
from ..model.request.recipe import Recipe
from ..model.request.section import Section
from ..solver.forwarding import forwarding
from .mending.api import Repair, repair

if TYPE_CHECKING:
    from ..jobs.runs.run import RunReport, run
    from .in_memory import generate, make_pack
    from .replacement import replace_puzzles
else:
    __getattr__ = forwarding(
        __name__,
        {
            "generator.in_memory": "generate make_pack",
            "generator.replacement": "replace_puzzles",
            "jobs.runs.run": "RunReport run",
        },
    )

__all__ = [
    "Recipe",
    "Repair",
    "RequestNotMet",
    "RunReport",
    "Section",
    "generate",
    "load_recipe",
    "make_pack",
    "repair",
    "replace_puzzles",
    "run",
]
