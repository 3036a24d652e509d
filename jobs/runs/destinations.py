"""Where a run's puzzles go. Only a pack can be verified, exported and excluded in full, so every run saves one."""

from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from ...formats.outputs.manifest import with_manifest
from ...formats.outputs.output import DEFAULT_FOLDER, Output, Replace
from ...formats.outputs.series import fixed_folder
from ...model.paths import PathLike, file_errors
from ...model.request.recipe import Recipe
from ...solver import InputError
from .journal import journal_path

_DEFAULT_PDF_COUNT = 500  # a larger pack is for an app, not for a printer


class Outputs(NamedTuple):
    all: list[Output]
    force: bool
    unnamed: Output | None = None  # the pack that was added to the user's outputs, which `force` never replaces
    notes: tuple[str, ...] = ()

    @property
    def pack(self) -> Output:
        return next(output for output in self.all if output.holds_pack)

    @property
    def journal(self) -> Path:
        return journal_path(self.pack.path)

    @property
    def has_a_pack(self) -> bool:
        return any(output.holds_pack and _exists(output.path) for output in self.all)

    def forces(self, output: Output) -> bool:
        return self.force and output is not self.unnamed

    def refuse_to_replace(self, count: int, allowed: Replace = False) -> None:
        for output in self.all:
            if not self.forces(output):
                output.refuse_to_replace(count, allowed)


class Destinations:
    def __init__(self, recipe: Recipe, paths: list[PathLike], force: bool) -> None:
        if "-" in paths:
            raise InputError(
                "'-' pipes the puzzles and keeps no journal, so it cannot go with files, `resume=True` or `extend`"
            )
        self._recipe, self._force = recipe, force
        self._named = list({Path(path).resolve(): Output(path, recipe.print_options) for path in paths}.values())
        self._beside = next((output for output in self._named if not output.is_series), None)
        self._has_pack = any(output.holds_pack for output in self._named)
        self.takes_free_name = self._beside is None

    def fresh(self) -> Outputs:
        """For a run that starts now."""
        if not self._named:
            stems = (f"pack-{number}" if number > 1 else "pack" for number in count(1))
            return self._default(next(stem for stem in stems if not _default_is_taken(stem)))
        if self._has_pack:
            return self._outputs(self._named)
        if self.takes_free_name:
            return self._with_pack(next(path for path in self._pack_names() if not _is_taken(path)))
        return self._with_pack(next(path for path in self._pack_names() if not (self._force and _exists(path))))

    def unfinished(self) -> list[Outputs]:
        """Each place of ours that has a journal, the latest first."""
        if self._named:
            places = self._used()
        else:
            journals = DEFAULT_FOLDER.glob("pack*.json.journal")
            places = [self._default(journal.name.removesuffix(".json.journal")) for journal in journals]
        return sorted((one for one in places if _exists(one.journal)), key=lambda one: -one.journal.stat().st_mtime)

    def last_finished(self) -> Outputs | None:
        """Where the latest run of these outputs would have left its files."""
        return next((one for one in reversed(self._used()) if one.has_a_pack), None) if self._named else None

    def _outputs(self, outputs: list[Output], unnamed: Output | None = None, notes: tuple[str, ...] = ()) -> Outputs:
        return Outputs(with_manifest(outputs, self._recipe.print_options), self._force, unnamed, notes)

    def _used(self) -> list[Outputs]:
        if self._has_pack:
            return [self._outputs(self._named)]
        return [self._with_pack(path) for path in takewhile(_is_taken, self._pack_names())]

    def _default(self, stem: str) -> Outputs:
        recipe = self._recipe
        suffixes = (".json", ".pdf") if recipe.count <= _DEFAULT_PDF_COUNT or recipe.print_options.book else (".json",)
        outputs = [Output(DEFAULT_FOLDER / (stem + suffix), recipe.print_options) for suffix in suffixes]
        return self._outputs(outputs)

    def _pack_names(self) -> Iterator[Path]:
        """NAME.json, NAME.2.json and so on. The pack of a series goes elsewhere, or a site would publish it."""
        if self._beside:
            first = self._beside.path.with_suffix(".json")
        else:
            first = DEFAULT_FOLDER / f"{fixed_folder(self._named[0].path).resolve().name or 'series'}.json"
        return (first.with_suffix(f".{number}.json") if number > 1 else first for number in count(1))

    def _with_pack(self, path: Path) -> Outputs:
        first, owner = next(self._pack_names()), (self._beside or self._named[0]).path
        advice = (
            f"it is the pack that goes with {owner}. To reuse its puzzles, run `hitori export {path}`; "
            "to make new ones, move it away or choose another name"
        )
        pack = Output(path, self._recipe.print_options, if_it_exists=advice)
        note = f"{first} was not named, so it is left as it was; the pack of the new {owner} is {path}"
        return self._outputs([pack, *self._named], pack, (note,) if path != first and self._beside else ())


def _exists(path: Path) -> bool:
    with file_errors(path, "write"):
        return path.exists()


def _is_taken(pack: Path) -> bool:
    return _exists(pack) or _exists(journal_path(pack))


def _default_is_taken(stem: str) -> bool:
    return any(any(DEFAULT_FOLDER.glob(stem + ending)) for ending in (".*", "-[!0-9]*.pdf"))
