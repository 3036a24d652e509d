"""One place to write to: its format, the files that it stands for, and what can be checked before the work."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ...solver import Grid, InputError, Puzzle
from ...solver.errors import quoted, suggest
from ..codecs.puzzlink import check_pzpr_numbers, to_link
from ..codecs.pzprv3 import to_pzprv3
from ..codecs.singles import to_game_id
from ..files import PathLike, check_writable, file_errors, replacing
from ..limits import MAX_DRAWN
from ..packs.pack import Pack, pack_chunks, puzzle_from_line
from ..readers.sources import ALIASES
from ..values import choice
from .chapters import Preview
from .pictures import to_png, to_svg
from .print_options import PrintOptions
from .text import plain_chunks

Progress = Callable[[int, int], object]  # the count done, and the total

DEFAULT_FOLDER = Path("output")

_PACKS = ("json", "jsonl")
_PICTURES = ("svg", "png")
_DRAWN = ("pdf", "html", *_PICTURES)
_SEPARATORS = {"text": " ", "csv": ",", "tsv": "\t"}
_CODES = {"link": to_link, "singles": to_game_id}
_GRID_CHECKS: dict[str, Callable[[Grid], object]] = {**_CODES, "pzprv3": check_pzpr_numbers}
OUTPUT_FORMATS = (*_PACKS, *_DRAWN, *_SEPARATORS, *_GRID_CHECKS)
EXTENSIONS = ("json", "jsonl", "pdf", "html", "svg", "png", "txt", "csv", "tsv", "links", "ids", "pzprv3")


@dataclass(frozen=True)
class Written:
    """What one output came to."""

    paths: tuple[Path, ...]  # several for pictures, and for answers in a file of their own
    count: int  # of puzzles
    pages: int | None = None  # of a PDF
    notes: tuple[str, ...] = ()  # adjustments and warnings


class Output:
    """The path '-' is the standard output. Puzzles come as lines of JSON Lines, so that they can be streamed."""

    def __init__(
        self,
        path: PathLike,
        options: PrintOptions | None = None,
        format: str | None = None,
        if_it_exists: str = "replace it with `force=True`, or choose another name",
    ) -> None:
        self.path = Path(path)
        self._if_it_exists = if_it_exists
        self.is_pipe = path == "-"
        self._options = options or PrintOptions()
        if format:
            self.format = choice("output format", ALIASES.get(format.lower(), format), OUTPUT_FORMATS)
        else:
            self.format = "jsonl" if self.is_pipe else _format_of(self.path)
        self.holds_pack = self.format in _PACKS
        self.needs_solutions = self.format in (*_PACKS, *_DRAWN)

    def make_folder(self) -> None:
        """`output/` is made on demand, and so is the folder of a set of pictures. Any other may be a slip."""
        if not self.is_pipe and (self.path.parent == DEFAULT_FOLDER or self.format in _PICTURES):
            with file_errors(self.path, "write"):
                self.path.parent.mkdir(parents=True, exist_ok=True)

    def check(self, title: str | None, previews: Counter[Preview], count: int) -> None:
        if self.format in (*_DRAWN, "pzprv3") and count > MAX_DRAWN:
            raise InputError(f"{self.path}: {self.format} takes at most {MAX_DRAWN:,} puzzles, not {count:,}")
        if not self.is_pipe:
            check_writable(self.path)
        elif len(self.paths(count)) > 1:
            raise InputError(f"this {self.format} output is several files, so it cannot be piped; write it to a file")
        if self.format == "pdf":
            from .pdf.document import check_printable

            check_printable(title, previews, self._options)

    def check_grid(self, grid: Grid) -> None:
        if self.format in _GRID_CHECKS:
            _GRID_CHECKS[self.format](grid)

    def paths(self, count: int) -> list[Path]:
        if self.format == "pdf" and self._options.answers == "separate":
            return [self.path, self.path.with_stem(self.path.stem + "-answers")]
        if self.format not in (*_PICTURES, "pzprv3"):
            return [self.path]
        first, stem = self._options.first_number, self.path.stem
        digits = max(3, len(str(first + count - 1)))
        stems = [f"{stem}-{number:0{digits}}" for number in range(first, first + count)] if count > 1 else [stem]
        return [self.path.with_stem(stem + ending) for stem in stems for ending in self._endings()]

    def _endings(self) -> tuple[str, ...]:
        with_answers = self.format in _PICTURES and self._options.answers != "none" and not self.is_pipe
        return ("", "-answer") if with_answers else ("",)

    def existing(self, count: int) -> list[Path]:
        with file_errors(self.path, "write"):
            return [] if self.is_pipe else [path for path in self.paths(count) if path.exists()]

    def refuse_to_replace(self, count: int) -> None:
        for path in self.existing(count):
            raise InputError(f"{path} exists; {self._if_it_exists}")

    def write_lines(self, pack: Pack, lines: Iterable[bytes], count: int, progress: Progress | None = None) -> Written:
        """Write the puzzles in `lines` under the title and keys of `pack`."""
        if self.format == "pdf":
            return self._write_pdf(pack.title, [puzzle_from_line(line) for line in lines], progress)
        paths = self.paths(count)
        for done, (path, chunks) in enumerate(zip(paths, self._files(pack, lines, count), strict=True), 1):
            self._put(path, chunks, sync=len(paths) <= 2)
            if progress:
                progress(done, len(paths))
        return Written(tuple(paths), count)

    def _files(self, pack: Pack, lines: Iterable[bytes], count: int) -> Iterator[Iterable[bytes]]:
        """The content of each file in turn."""
        grids = (_titled_grid(line, pack, index) for index, line in enumerate(lines, self._options.first_number))
        if self.format == "json":
            yield pack_chunks(pack, lines)
        elif self.format == "jsonl":
            yield (line + b"\n" for line in lines)
        elif self.format == "html":
            from .player.page import playable_page

            yield [playable_page(pack.title, map(puzzle_from_line, lines), self._options).encode()]
        elif self.format in _PICTURES:
            for puzzle in map(puzzle_from_line, lines):
                yield from ([self._picture(puzzle, answer=bool(ending))] for ending in self._endings())
        elif self.format == "pzprv3":
            yield from ([to_pzprv3(grid).encode()] for grid, _ in grids)
        elif self.format in _CODES:
            yield (_CODES[self.format](grid).encode() + b"\n" for grid, _ in grids)
        else:
            yield (chunk.encode(errors="replace") for chunk in plain_chunks(grids, _SEPARATORS[self.format], count))

    def _picture(self, puzzle: Puzzle, *, answer: bool) -> bytes:
        marks = puzzle.solution if answer else None
        return to_png(puzzle.grid, marks) if self.format == "png" else to_svg(puzzle.grid, marks).encode()

    def _write_pdf(self, title: str | None, puzzles: list[Puzzle], progress: Progress | None) -> Written:
        from .pdf.document import plan
        from .pdf.render import render

        paths = self.paths(len(puzzles))
        documents = [plan(title, puzzles, self._options, key=index > 0) for index in range(len(paths))]
        for path, document in zip(paths, documents, strict=True):
            self._put(path, [render(document, progress)], sync=True)
        return Written(tuple(paths), len(puzzles), len(documents[0].pages), tuple(documents[0].notes))

    def _put(self, path: Path, chunks: Iterable[bytes], *, sync: bool) -> None:
        if self.is_pipe:
            with file_errors("the standard output", "write"):
                sys.stdout.buffer.writelines(chunks)
                sys.stdout.buffer.flush()
            return
        with replacing(path, sync=sync) as file:
            file.writelines(chunks)


def check_outputs(outputs: list[Output], title: str | None, previews: Counter[Preview], count: int) -> None:
    """Raise now what writing would raise later."""
    for output in outputs:
        output.make_folder()
    for output in outputs:
        output.check(title, previews, count)
    for path, uses in Counter(path.absolute() for output in outputs for path in output.paths(count)).items():
        if uses > 1:
            raise InputError(f"two outputs would both write {path.name}; choose another name for one")


def _format_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".")
    format = ALIASES.get(extension, extension)
    if format not in OUTPUT_FORMATS:
        advice = suggest(extension, EXTENSIONS)
        raise InputError(f"{path}: the extension picks the format, and {quoted(extension)} is not one; {advice}")
    return format


def _titled_grid(line: bytes, pack: Pack, number: int) -> tuple[Grid, str | None]:
    record = json.loads(line)
    names = [name for name in (pack.title, record.get("section"), record.get("title")) if name]
    return Grid(record["grid"]), ", ".join(map(str, [*names, f"no. {number}"] if pack.title else names)) or None
