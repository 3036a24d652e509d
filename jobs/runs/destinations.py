"""Where a run's puzzles go. Only a pack can be verified, exported and excluded in full, so every run saves one."""

import os
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from ...formats.outputs.output import DEFAULT_FOLDER, Output
from ...formats.outputs.outputs import Outputs
from ...formats.outputs.series import fixed_folder
from ...model.paths import PathLike, file_errors
from ...model.request.recipe import Recipe
from ...solver import InputError
from .journal import journal_path

_DEFAULT_PDF_COUNT = 500  # a larger pack is for an app, not for a printer
_ELSEWHERE = Path("packs")  # for a pack that nobody named, if the pages go to the default folder


class Destination(NamedTuple):
    outputs: Outputs
    force: bool
    unnamed: Path | None = None  # the pack that was added to the user's outputs, which `force` never replaces
    notes: tuple[str, ...] = ()

    @property
    def packs(self) -> list[Output]:
        return [output for output in self.outputs if output.holds_pack]

    @property
    def journal(self) -> Path:
        return journal_path(self.packs[0].path)

    def forces(self, path: Path) -> bool:
        return self.force and path != self.unnamed


class Destinations:
    def __init__(self, recipe: Recipe, paths: list[PathLike], force: bool) -> None:
        if "-" in paths:
            raise InputError(
                "'-' pipes the puzzles and keeps no journal, so it cannot go with files, `resume=True` or `extend`"
            )
        self._recipe, self._force, self._paths = recipe, force, paths
        self._named = list(map(Output, paths))
        self._has_pack = any(output.holds_pack for output in self._named)
        published = (output for output in self._named if output.is_series or output.format.name == "html")
        self._sites = [_real(fixed_folder(output.path)) for output in published]
        self._beside = next((one.path for one in self._named if not self._is_published(one.path)), None)
        self.takes_free_name = not (self._has_pack or self._beside)

    def fresh(self) -> Destination:
        """For a run that starts now."""
        if not self._named:
            stems = (f"pack-{number}" if number > 1 else "pack" for number in count(1))
            return self._default(next(stem for stem in stems if not _default_is_taken(stem)))
        if self._has_pack:
            return self._destination(self._paths)
        if self.takes_free_name:
            return self._with_pack(next(path for path in self._pack_names() if not _is_taken(path)))
        return self._with_pack(next(path for path in self._pack_names() if not (self._force and _exists(path))))

    def unfinished(self) -> list[Destination]:
        """Each place of ours that has a journal, the latest first."""
        if self._named:
            places = self._used()
        else:
            journals = DEFAULT_FOLDER.glob("pack*.json.journal")
            places = [self._default(journal.name.removesuffix(".json.journal")) for journal in journals]
        return sorted((one for one in places if _exists(one.journal)), key=lambda one: -one.journal.stat().st_mtime)

    def last_finished(self) -> Destination | None:
        """Where the latest run of these outputs would have left its files."""
        used = reversed(self._used()) if self._named else ()
        return next((one for one in used if any(_exists(pack.path) for pack in one.packs)), None)

    def _destination(self, paths: list[PathLike], unnamed: Path | None = None, *notes: str) -> Destination:
        return Destination(Outputs(paths, self._recipe.print_options), self._force, unnamed, notes)

    def _used(self) -> list[Destination]:
        if self._has_pack:
            return [self._destination(self._paths)]
        return [self._with_pack(path) for path in takewhile(_is_taken, self._pack_names())]

    def _default(self, stem: str) -> Destination:
        recipe = self._recipe
        suffixes = (".json", ".pdf") if recipe.count <= _DEFAULT_PDF_COUNT or recipe.print_options.book else (".json",)
        return self._destination([DEFAULT_FOLDER / (stem + suffix) for suffix in suffixes])

    def _is_published(self, path: Path) -> bool:
        return any(_real(path).is_relative_to(site) for site in self._sites)

    def _pack_names(self) -> Iterator[Path]:
        """NAME.json, NAME.2.json and so on. It has the seed and every answer, so it never stands among pages."""
        if self._beside:
            first = self._beside.with_suffix(".json")
        else:
            own = self._named[0]
            stem = (_real(fixed_folder(own.path)).name or "series") if own.is_series else own.path.stem
            first = (_ELSEWHERE if _real(DEFAULT_FOLDER) in self._sites else DEFAULT_FOLDER) / f"{stem}.json"
        return (first.with_suffix(f".{number}.json") if number > 1 else first for number in count(1))

    def _with_pack(self, path: Path) -> Destination:
        first, owner = next(self._pack_names()), self._beside or self._named[0].path
        note = f"{first} was not named, so it is left as it was; the pack of the new {owner} is {path}"
        destination = self._destination([path, *self._paths], path, *[note] * bool(path != first and self._beside))
        destination.packs[0].makes_folder = self.takes_free_name
        destination.packs[0].if_it_exists = (
            f"it is the pack that goes with {owner}. To reuse its puzzles, run `hitori export {path}`; "
            "to make new ones, move it away or choose another name"
        )
        return destination


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _exists(path: Path) -> bool:
    with file_errors(path, "write"):
        return path.exists()


def _is_taken(pack: Path) -> bool:
    return _exists(pack) or _exists(journal_path(pack))


def _default_is_taken(stem: str) -> bool:
    return any(any(DEFAULT_FOLDER.glob(stem + ending)) for ending in (".*", "-[!0-9]*.pdf"))
