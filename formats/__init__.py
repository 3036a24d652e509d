"""Reading puzzles in any format, and checking, merging and writing packs."""

from .codecs.puzzlink import to_link
from .codecs.singles import to_game_id
from .language.explanations import describe
from .packs.audit import Finding
from .packs.export import export, load_pack, write
from .packs.intake import UnsoundPuzzle
from .packs.pack import Pack
from .packs.stats import Stats, stats
from .packs.verify import verify
from .readers.entries import Entry
from .readers.marks import read_marks
from .readers.sources import parse, read
from .writers.output import Written
from .writers.pictures import to_png, to_svg
from .writers.print_options import PrintOptions

__all__ = [
    "Entry",
    "Finding",
    "Pack",
    "PrintOptions",
    "Stats",
    "UnsoundPuzzle",
    "Written",
    "describe",
    "export",
    "load_pack",
    "parse",
    "read",
    "read_marks",
    "stats",
    "to_game_id",
    "to_link",
    "to_png",
    "to_svg",
    "verify",
    "write",
]
