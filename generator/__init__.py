"""Making puzzles: in memory with `generate` and `make_pack`, or into files, resumably, with `run`."""

from .memory import generate, make_pack
from .reach import RequestNotMet
from .recipe import Recipe, load_recipe
from .runs import RunReport, run
from .section import Section

__all__ = ["Recipe", "RequestNotMet", "RunReport", "Section", "generate", "load_recipe", "make_pack", "run"]
