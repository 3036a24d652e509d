"""A recipe in, puzzles out."""

from ..formats.recipe_file import load_recipe
from ..model.request.reach import RequestNotMet
from ..model.request.recipe import Recipe
from ..model.request.section import Section
from .fill import fill
from .in_memory import generate, make_pack
from .mending.api import Repair, repair
from .replacement import replace_puzzles

__all__ = [
    "Recipe",
    "Repair",
    "RequestNotMet",
    "Section",
    "fill",
    "generate",
    "load_recipe",
    "make_pack",
    "repair",
    "replace_puzzles",
]
