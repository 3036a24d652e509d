"""Files in and out: reading puzzles in any format, and checking and writing packs."""

from ..model.language.explanations import describe
from ..model.language.words import LANGUAGES
from ..model.notes import listening
from ..model.options import Option, options_of
from ..model.pack import Pack, product_version
from ..model.print_options import PrintOptions
from ..publish.pictures.images import to_png, to_svg
from .checking.intake import UnsoundPuzzle
from .codecs.puzzlink import to_link
from .codecs.singles import to_game_id
from .packs import load_pack, write
from .readers.entries import Entry
from .readers.marks import read_marks
from .readers.names import ColumnsInDoubt
from .readers.sources import INPUT_FORMATS, parse, read

__all__ = [
    "INPUT_FORMATS",
    "LANGUAGES",
    "ColumnsInDoubt",
    "Entry",
    "Option",
    "Pack",
    "PrintOptions",
    "UnsoundPuzzle",
    "describe",
    "listening",
    "load_pack",
    "options_of",
    "parse",
    "product_version",
    "read",
    "read_marks",
    "to_game_id",
    "to_link",
    "to_png",
    "to_svg",
    "write",
]
