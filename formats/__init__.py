"""Reading puzzles in any format, and checking, merging and writing packs."""

from typing import TYPE_CHECKING

from ..model.language.explanations import describe
from ..model.language.words import LANGUAGES
from ..model.options import Option, options_of
from ..model.pack import Pack, product_version
from ..solver.forwarding import forwarding
from .codecs.puzzlink import to_link
from .codecs.singles import to_game_id
from .readers.entries import Entry
from .readers.marks import read_marks
from .readers.sources import INPUT_FORMATS

if TYPE_CHECKING:
    from ..jobs.packs.export import export, load_pack, write
    from ..jobs.packs.stats import Stats, stats
    from ..jobs.packs.verify import verify
    from ..model.print_options import PrintOptions
    from ..publish.pictures.images import to_png, to_svg
    from .checking.audit import Finding
    from .checking.intake import UnsoundPuzzle
    from .outputs.output import Written
    from .reading import parse, read
else:
    __getattr__ = forwarding(
        __name__,
        {
            "formats.checking.audit": "Finding",
            "jobs.packs.export": "export load_pack write",
            "formats.checking.intake": "UnsoundPuzzle",
            "jobs.packs.stats": "Stats stats",
            "jobs.packs.verify": "verify",
            "formats.outputs.output": "Written",
            "formats.reading": "parse read",
            "publish.pictures.images": "to_png to_svg",
            "model.print_options": "PrintOptions",
        },
    )

__all__ = [
    "INPUT_FORMATS",
    "LANGUAGES",
    "Entry",
    "Finding",
    "Option",
    "Pack",
    "PrintOptions",
    "Stats",
    "UnsoundPuzzle",
    "Written",
    "describe",
    "export",
    "load_pack",
    "options_of",
    "parse",
    "product_version",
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
