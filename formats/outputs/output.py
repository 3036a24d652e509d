"""One place to write to: its format, the files that it stands for, and what can be checked before the work."""

import dataclasses
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any

from ...model.limits import MAX_DRAWN
from ...model.pack import Pack
from ...model.paths import PathLike, file_errors
from ...model.print_options import PrintOptions
from ...model.values import counted
from ...publish.chapters import Numbered, Preview
from ...publish.job import Content, Job, Place, Progress, Target
from ...solver import InputError
from ...solver.cancelling import checkpoint
from ...solver.errors import quoted
from . import series
from .atomic import Claim, NameTaken, check_closed, check_writable, publish
from .kinds import format_named, format_of

DEFAULT_FOLDER = Path("output")

Replace = bool | Callable[[Path], bool]  # whether existing files may be replaced, or which

_FEW = 3  # files; each of so few is flushed to the disk


@dataclass(frozen=True)
class Written:
    """What one output came to."""

    paths: tuple[Path, ...]  # several for pictures, for a series, and for answers or a cover in a file of their own
    count: int  # of puzzles
    pages: int | None = None  # of a PDF
    notes: tuple[str, ...] = ()  # adjustments and warnings

    @property
    def text(self) -> str:
        """Such as 'book.pdf: 300 puzzles, 204 pages'."""
        names = [str(path) for path in self.paths]
        files = " and ".join(names) if len(names) < 3 else f"{len(names):,} files, {names[0]} to {names[-1]}"
        pages = f", {counted(self.pages, 'page')}" if self.pages else ""
        return f"{files}: {counted(self.count, 'puzzle')}{pages}" if self.count else files


class Output:
    """The path '-' is the standard output. A path with {date}, {number} or {id} is a series: each puzzle is alone."""

    def __init__(self, path: PathLike, options: PrintOptions | None = None, format: str | None = None) -> None:
        self.path = Path(path)
        self.if_it_exists = "replace it with `force=True`, or choose another name"
        self.is_pipe = path == "-"
        self._options = options or PrintOptions()
        self.format = format_named(format or "jsonl") if format or self.is_pipe else format_of(self.path)
        self._fields = series.fields_in(self.path)
        self._values: list[dict[str, str]] = []  # of the fields, for each puzzle, once they are known
        self.is_series = bool(self._fields)
        self.holds_pack = self.format.holds_pack and not self.is_series
        # `output/` is made on demand, and so is the folder of many files. Any other may be a slip.
        self.makes_folder = self.path.parent == DEFAULT_FOLDER or self.format.makes_folder or self.is_series
        self._kept: Sequence[int] = ()
        self._before: Mapping[int, Numbered] = {}
        self.needs_solutions = self.format.needs_solutions and not (self._options.draft and self.format.takes_drafts)
        self.answers_next = (
            self.format.name == "pdf"
            and self._options.answers == "next"
            and not (self._options.bare or self._options.pupils)
        )
        self.names_a_cover = not isinstance(self._options.cover, bool | None)  # a recipe's `true` is for its PDF only
        self.most = MAX_DRAWN if self.is_series else self.format.most

    def follow(self, kept: Sequence[int], before: Mapping[int, Numbered]) -> None:
        """Tell it of a selection: any numbers that are kept; and, by index, the puzzles that others come after."""
        self._kept, self._before = kept, before

    def name_after(self, puzzles: Iterable[Mapping[str, object]]) -> None:
        """Tell a series each puzzle's `date` and `id`, as far as they are known. Until then it has no such `paths`."""
        self._values = []
        for number, own in enumerate(puzzles if self.is_series else (), 1):
            self.check_count(number, so_far=True)
            if "date" in self._fields and not own["date"]:
                lack = "has no date; use {number}, or a recipe with a start and an end"
                misspelt = own.get("typed") and f"has the date {quoted(own['typed'])}; write it as 2027-03-13"
                raise InputError(f"{self.path}: puzzle {number} {misspelt or lack}")
            self._values.append({field: str(value) for field, value in own.items() if value})

    def make_folder(self) -> None:
        if self.makes_folder and not self.is_pipe:
            with file_errors(self.path, "write"):
                series.fixed_folder(self.path).mkdir(parents=True, exist_ok=True)

    def check(self, title: str | None, previews: Counter[Preview], count: int) -> None:
        paths = self.paths(count)
        if self.is_pipe and len(paths) > 1:
            name = self.format.name
            raise InputError(f"this {name} output is several files, so it cannot be piped; write it to a file")
        if not self.is_pipe:
            self._check_writable(paths)
        if self.format.check:
            shares = [Counter([preview]) for preview in previews] if self.is_series and previews else [previews]
            for share in shares:
                self.format.check(self.target(count, alone=self.is_series), title, share)

    def _check_writable(self, paths: list[Path]) -> None:
        """One probe for each folder, and one for each name that is in use. A series makes its own folders."""
        with file_errors(self.path, "write"):
            first = series.fixed_folder(self.path) / self.path.name
            by_folder = {path.parent: path for path in (*paths, first) if not self.is_series or path.parent.exists()}
            for path in (*by_folder.values(), *filter(Path.exists, paths)):
                check_writable(path)

    def check_count(self, count: int, *, so_far: bool = False) -> None:
        if self.most and count > self.most:
            what = "a file for each puzzle" if self.is_series else self.format.name
            ending = "and there are more" if so_far else f"not {count:,}"
            raise InputError(f"{self.path}: {what} takes at most {self.most:,} puzzles, {ending}")

    def paths(self, count: int) -> list[Path]:
        return [path for target in self._targets(count) for path in self.format.paths(target)]

    def places(self, count: int) -> Iterator[Place]:
        """For each puzzle in turn."""
        if self.is_pipe or not self.format.holds_puzzles:
            return repeat(Place(None, None), count)
        places = (place for target in self._targets(count) for place in self.format.places(target))
        if not (self.is_series and self.answers_next):
            return places
        pairs = enumerate(pairwise([*(place.file for place in places), None]), 1)
        return (Place(file, None if index in self._before else following) for index, (file, following) in pairs)

    def target(self, count: int, *, alone: bool = False) -> Target:
        count, kept = (1, ()) if alone else (count, self._kept)
        return Target(self.path, self._options, count, self.is_pipe, self.is_series, kept)

    def _targets(self, count: int) -> Iterator[Target]:
        whole = self.target(count)
        if not self.is_series:
            yield whole
            return
        for index, number in enumerate(whole.numbers(3)):
            values = (self._values[index] if index < len(self._values) else {}) | {"number": number}
            if self._fields <= values.keys():
                yield Target(series.filled(self.path, values), self._options, 1, in_series=True, kept=[int(number)])

    def refuse_to_replace(self, count: int, replace: Replace) -> None:
        with file_errors(self.path, "write"):
            for path in filter(Path.exists, () if self.is_pipe else self.paths(count)):
                if not _allows(replace, path):
                    raise InputError(f"{path} exists; {self.if_it_exists}")
                check_closed(path)

    def write(
        self,
        pack: Pack,
        replace: Replace,
        progress: Progress | None = None,
        claim: Claim | None = None,
        differing: list[Path] | None = None,
    ) -> Written:
        """With `differing`, a file that has these bytes already is left alone, and one that is in the way is listed."""

        def step(done: int, total: int) -> None:
            checkpoint()
            if progress:
                progress(done, total)

        paths, pages, notes, changed = self.paths(len(pack)), None, {}, []
        contents = (content for job in self._jobs(pack, step) for content in self.format.contents(job))
        how = {"claim": claim, "sync": len(paths) <= _FEW, "unless_same": differing is not None}
        for done, (path, content) in enumerate(zip(paths, contents, strict=True), 1):
            try:
                changed += [path] if self._put(path, content, replace, **how) else []
            except NameTaken:
                if differing is None:
                    raise InputError(f"{path} exists; {self.if_it_exists}") from None
                differing.append(path)
            pages = content.pages if done == 1 and not self.is_series else pages
            notes |= dict.fromkeys(content.notes)
            if self.is_series or not content.pages:
                step(done, len(paths))
        is_part = len(changed) < len(paths) and (self.is_series or not pages)  # of files that hold a puzzle each
        count = min(len(changed), len(pack)) if is_part else len(pack)
        return Written(tuple(changed), count if self.format.holds_puzzles else 0, pages, tuple(notes))

    def _jobs(self, pack: Pack, progress: Progress | None) -> Iterator[Job]:
        if not self.is_series:
            yield Job(self.target(len(pack)), pack, progress, self._before.get(0))
            return
        extra, previous = {key: one for key, one in pack.extra.items() if key != "sources"}, None
        for index, target in enumerate(self._targets(len(pack))):
            with file_errors(target.path, "write"):
                target.path.parent.mkdir(parents=True, exist_ok=True)
            part = dataclasses.replace(pack[index : index + 1], extra=extra)
            yield Job(target, part, None, self._before.get(index, previous))
            previous = Numbered(target.printed[0], part[0]) if self.answers_next else None

    def _put(self, path: Path, content: Content, replace: Replace, **how: Any) -> bool:
        if self.is_pipe:
            to_stdout(content.chunks)
            return True
        return publish(path, content.chunks, replace=_allows(replace, path), **how)


def to_stdout(chunks: Iterable[bytes]) -> None:
    with file_errors("the standard output", "write"):
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()


def _allows(replace: Replace, path: Path) -> bool:
    return replace if isinstance(replace, bool) else path.exists() and replace(path)
