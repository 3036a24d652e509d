"""A whole pack from any input, and to any output."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..model.pack import Pack, Sources, as_sources, pack_from_header
from ..model.paths import PathLike
from ..model.print_options import PrintOptions
from ..model.upgrade import Header
from ..publish.job import Progress
from ..solver import DEFAULT_TIME_LIMIT, InputError, Puzzle
from ..solver.cancelling import checkpoint
from .checking.intake import Intake
from .named_files import with_files_read
from .outputs.output import Written
from .outputs.outputs import Outputs
from .readers.entries import Entry, load
from .readers.sources import open_source
from .shelf import Shelf

Adopt = Callable[[Entry, Header], Puzzle]


def load_pack(
    source: PathLike, *, format: str | None = None, key: str | None = None, time_limit: float = DEFAULT_TIME_LIMIT
) -> Pack:
    """Any input as a pack, in memory. Each puzzle is checked, or graded and proved, as by `export`."""
    pack = read_pack(source, Intake(time_limit), [], format, key)
    return replace(pack, puzzles=tuple(pack))


def read_pack(
    sources: Sources, adopt: Adopt, into: list[Puzzle] | Shelf, format: str | None = None, key: str | None = None
) -> Pack:
    """It has the keys of the last source."""
    header: Any = None
    for source in as_sources(sources):
        with open_source(source, format, key) as opened:
            header = opened.header
            for pending in opened.entries:
                checkpoint()
                into.append(adopt(load(pending), header))
    return replace(pack_from_header(header), puzzles=into)


def write(
    pack: Pack,
    path: PathLike,
    options: PrintOptions | None = None,
    *,
    format: str | None = None,
    steps_without_text: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> Written:
    """Write a pack as it stands, in the format that the extension names. An existing file needs `force`."""
    if not pack.puzzles:
        raise InputError("the pack holds no puzzle")
    options = with_files_read(options or PrintOptions())
    outputs = Outputs([path], options, format)
    for puzzle in pack:
        outputs.check_grid(puzzle.grid)
    languages = (None if steps_without_text else options.language or one.language or "en" for one in pack)
    puzzles = [replace(puzzle, language=language) for puzzle, language in zip(pack, languages, strict=True)]
    return outputs.write(replace(pack, puzzles=puzzles), force, progress)[0]
