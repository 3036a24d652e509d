"""The output formats: for each, its writer, the files that it writes, and what it needs."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from ...model.limits import MAX_DRAWN
from ...model.values import choice
from ...publish.chapters import Preview
from ...publish.extensions import ALIASES, EXTENSIONS, OUTPUT_FORMATS
from ...publish.job import Content, Job, Place, Target
from ...publish.pdf import writer as pdf
from ...publish.pictures import writer as picture_files
from ...publish.player import writer as player
from ...solver import Grid, InputError
from ...solver.errors import quoted, suggest
from ..codecs.penpa import to_penpa
from ..codecs.puzzlink import check_pzpr_numbers, to_link, to_pzprv3
from ..codecs.singles import to_game_id
from . import text


class Format(NamedTuple):
    name: str  # for `--to`
    contents: Callable[[Job], Iterable[Content]]  # one for each of the paths, in their order
    paths: Callable[[Target], list[Path]] = lambda target: [target.path]
    places: Callable[[Target], Iterable[Place]] = lambda target: repeat(Place(target.path, None), target.count)
    check: Callable[[Target, str | None, Counter[Preview]], object] | None = None  # of a title and all the puzzles
    check_grid: Callable[[Grid], object] | None = None
    holds_pack: bool = False
    holds_puzzles: bool = True
    needs_solutions: bool = False  # so each puzzle is proved first
    most: int | None = None  # puzzles
    makes_folder: bool = False
    has_chapters: bool = False
    takes_drafts: bool = False


_pack = partial(
    Format,
    places=lambda target: repeat(Place(target.path, target.path), target.count),
    holds_pack=True,
    needs_solutions=True,
)
_drawn = partial(Format, needs_solutions=True, most=MAX_DRAWN)
_pictures = partial(
    _drawn, paths=picture_files.paths, places=picture_files.places, makes_folder=True, takes_drafts=True
)

FORMATS = (
    _pack("json", text.pack),
    _pack("jsonl", text.json_lines),
    _drawn("pdf", pdf.contents, pdf.paths, pdf.places, check=pdf.check, has_chapters=True),
    _drawn("html", player.contents, has_chapters=True),
    _pictures("svg", picture_files.svg),
    _pictures("png", picture_files.png),
    Format("mjs", player.module, lambda target: [target.path, target.path.with_suffix(".d.mts")], holds_puzzles=False),
    Format("text", partial(text.rows, " ")),
    Format("csv", partial(text.rows, ",")),
    Format("tsv", partial(text.rows, "\t")),
    Format("link", partial(text.lines, to_link), check_grid=to_link),
    Format("penpa", partial(text.lines, to_penpa)),
    Format("singles", partial(text.lines, to_game_id), check_grid=to_game_id),
    Format(
        "pzprv3",
        partial(text.files, to_pzprv3),
        Target.numbered,
        lambda target: (Place(path, None) for path in target.numbered()),
        check_grid=check_pzpr_numbers,
        most=MAX_DRAWN,
    ),
)
BY_NAME = {format.name: format for format in FORMATS}
BY_NAME |= {alias: BY_NAME[name] for alias, name in ALIASES.items()}


def format_named(name: str) -> Format:
    return BY_NAME.get(name.lower()) or BY_NAME[choice("output format", name, OUTPUT_FORMATS)]


def format_of(path: Path) -> Format:
    extension = path.suffix.lower().removeprefix(".")
    if extension not in BY_NAME:
        advice = suggest(extension, EXTENSIONS)
        raise InputError(f"{path}: the extension picks the format, and {quoted(extension)} is not one; {advice}")
    return BY_NAME[extension]
