"""Making puzzles: in memory with `generate` and `make_pack`, or into files, resumably, with `run`."""

from .api import generate, make_pack
from .request.reach import RequestNotMet
from .request.recipe import Recipe
from .request.recipe_file import load_recipe
from .request.section import Section
from .runs.replace import replace_puzzles
from .runs.run import RunReport, run
from .search.repair.api import Repair, repair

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
