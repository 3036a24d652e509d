"""All the outputs of one job. They are checked together before the work, and again before any is written."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from ...model.pack import Pack
from ...model.print_options import PrintOptions
from ...publish.chapters import Preview, preview_of
from ...publish.job import Progress
from ...solver import Grid, InputError
from .atomic import Claim, Paths, as_paths
from .manifest import Manifest
from .output import Output, Replace, Written


class Outputs:
    """A manifest comes last, so that it never names a file that could not be written."""

    def __init__(self, paths: Paths, options: PrintOptions | None = None, format: str | None = None) -> None:
        once = {path if path == "-" else os.path.realpath(path): path for path in as_paths(paths)}
        self._all = [Output(path, options, format) for path in once.values()]
        if options and options.manifest:
            self._all.append(Manifest(options.manifest, self._all, options))

    def __iter__(self) -> Iterator[Output]:
        return iter(self._all)

    def check_grid(self, grid: Grid) -> None:
        for output in self:
            if output.format.check_grid:
                output.format.check_grid(grid)

    def check_count(self, count: int, *, so_far: bool = False) -> None:
        for output in self:
            output.check_count(count, so_far=so_far)

    def check(
        self,
        replace: Replace | None,
        title: str | None = None,
        previews: Counter[Preview] | None = None,
        count: int = 1,
    ) -> None:
        """Raise now what writing would raise later. A job whose puzzles are not known yet gives only `replace`.

        That is None while it is not known which files will be replaced.
        """
        self.check_count(count)
        if any(one.names_a_cover for one in self) and not any(one.format.name == "pdf" for one in self):
            cause = "a `cover` is made for the pages of a book, so one output must be a PDF"
            raise InputError(cause, key=("print", "cover"))
        for output in self:
            output.make_folder()
        for output in self:
            output.check(title, previews or Counter(), count)
        for path, uses in Counter(os.path.realpath(path) for path in self.paths(count)).items():
            if uses > 1:
                advice = "add {number} to the name" if any(o.is_series for o in self) else "choose another name for one"
                raise InputError(f"two outputs would both write {Path(path).name}; {advice}")
        if replace is not None:
            for output in self:
                output.refuse_to_replace(count, replace)

    def paths(self, count: int) -> Iterator[Path]:
        return (path for output in self for path in output.paths(count))

    def write(
        self, pack: Pack, replace: Replace, progress: Progress | None = None, claim: Claim | None = None
    ) -> list[Written]:
        self._check_for(pack, replace)
        return [output.write(pack, replace, progress, claim) for output in self]

    def complete(
        self, pack: Pack, replace: Replace, progress: Progress | None, but: Collection[Output]
    ) -> list[Written]:
        """Write the files that are missing. One that differs and may not be replaced is refused after the rest."""
        self._check_for(pack, None)
        differing: list[Path] = []
        written = [one.write(pack, replace, progress, differing=differing) for one in self if one not in but]
        if differing:
            others = f", and so do {len(differing) - 1:,} more" * (len(differing) > 1)
            raise InputError(
                f"{differing[0]} holds something else than this run writes{others}; `force=True` replaces it"
            )
        return [one for one in written if one.paths]

    def _check_for(self, pack: Pack, replace: Replace | None) -> None:
        for output in self:
            output.name_after({"id": one.grid.id, "date": one.date, "typed": one.extra.get("date")} for one in pack)
        is_laid_out = any(output.format.check for output in self)
        self.check(replace, pack.title, Counter(map(preview_of, pack if is_laid_out else ())), len(pack))
