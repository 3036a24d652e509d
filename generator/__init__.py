"""Making puzzles: in memory with `generate` and `make_pack`, or into files, resumably, with `run`."""

from .api import generate, make_pack
from .request.reach import RequestNotMet
from .request.recipe import Recipe
from .request.recipe_file import load_recipe
from .request.section import Section
from .runs.run import RunReport, run

__all__ = ["Recipe", "RequestNotMet", "RunReport", "Section", "generate", "load_recipe", "make_pack", "run"]
