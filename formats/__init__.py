"""Reading puzzles in any format, and checking, merging and writing packs."""

from .adopting import UnsoundPuzzle
from .auditing import Finding
from .counting import Stats, stats
from .entries import Entry
from .exporting import export, load_pack, write
from .links import to_link
from .options import PrintOptions
from .outputs import Written
from .pack import Pack
from .pictures import to_png, to_svg
from .readers.marks import read_marks
from .reading import parse, read
from .singles import to_game_id
from .verifying import verify
from .wording import describe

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
