"""A recipe that is being edited, with its pack beside it."""

import random
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...formats import Pack, product_version
from ...formats.outputs.atomic import publish
from ...formats.outputs.output import Output, Written
from ...formats.recipe_file import recipe_from
from ...generator import Recipe
from ...generator.barred import REPLACED, Ids, ids_in
from ...model.paths import PathLike, confined_to, named_path
from ...publish.job import Progress
from ...solver import HitoriError, InputError, Puzzle
from ..packs.export import export
from ..runs.generating import generate
from ..runs.journal import read_header
from ..runs.replace import ReplaceReport
from ..runs.replace import replace as replace_in_pack
from .faults import Fault, faults_in
from .preview import Printout, check_printing, printouts
from .stock import Stock, as_stored, check_count
from .tables import Table, read_table, table_of, toml_of, typed


class Standing(NamedTuple):
    faults: list[Fault]
    wanted: int = 0  # puzzles
    kept: int = 0  # of those in the pack, how many the recipe still asks for
    is_made: bool = False
    is_unfinished: bool = False  # a run of this recipe was interrupted
    is_picked: bool = False  # the pack holds puzzles that its recipe would not give again
    only_prints: bool = False  # the recipe asks for no puzzles, and the pack is taken as it stands


class Project:
    """NAME.toml and NAME.json. No path in the recipe, or in its theme, may lead out of their folder.

    A table is the recipe's TOML with its numbers and dates as text. Call `make`, `swap` and `follow` one at a time.
    """

    def __init__(self, recipe: PathLike) -> None:
        self._folder, self._stem = Path(recipe).parent, Path(recipe).stem
        self._held: tuple[object, Stock] | None = None

    @property
    def recipe_path(self) -> Path:
        return self._own(".toml")

    @property
    def pack_path(self) -> Path:
        return self._own(".json")

    def table(self) -> Table:
        return read_table(self.recipe_path)

    def save(self, table: Table) -> None:
        """It is saved with any faults. A recipe of puzzles gets a seed, so that the command gives the same ones."""
        if "seed" not in table and not self._only_prints(table):
            stock = self._stock()
            seed = stock.pack.seed if stock and isinstance(stock.pack.seed, int) else random.randrange(1, 10**6)
            table = table | {"seed": str(seed)}
        publish(self.recipe_path, [toml_of(table)], replace=True, sync=True)

    def adopt(self, source: PathLike) -> None:
        """Take any puzzles as the pack. If there is no recipe, it is the one that they record, or one that prints."""
        stock = Stock.read(source)
        self._keep(stock)
        if self.recipe_path.exists():
            return
        title, table = {"title": stock.pack.title} if stock.pack.title else {}, table_of(stock.pack)
        with suppress(HitoriError):
            toml_of(table)
            if table and self._is_made(stock, self._recipe(table), Ids()):
                return self.save(title | table)
        self.save(title | {"print": {}})

    def standing(self) -> Standing:
        table, stock = self.table(), self._stock()
        only_prints = self._only_prints(table)
        if faults := faults_in(table, lambda table: _excluded(self._recipe(table))):
            return Standing(faults, only_prints=only_prints)
        if stock and only_prints:
            return Standing([], len(stock.items), len(stock.items), True, False, True, True)
        recipe = self._recipe(table)
        excluded = _excluded(recipe)
        is_unfinished = bool(self._begun(recipe, excluded))
        if not stock:
            return Standing([], recipe.count, is_unfinished=is_unfinished)
        kept, is_made = len(stock.following(recipe, excluded).items), self._is_made(stock, recipe, excluded)
        return Standing([], recipe.count, kept, is_made, is_unfinished, _is_picked(stock.pack))

    def follow(self) -> None:
        """Give the pack the recipe's title and the names of its chapters, if nothing else has changed."""
        table, stock = self.table(), self._stock()
        with suppress(HitoriError):
            recipe = self._recipe(table)
            excluded = _excluded(recipe)
            if stock and not self._only_prints(table) and self._is_made(stock, recipe, excluded):  # noqa: SIM102
                if as_stored(recipe, stock.header, excluded) != recipe:
                    self._keep(stock.following(recipe, excluded))

    def make(self, progress: Progress | None = None) -> tuple[str, ...]:
        """Make the puzzles that are missing, and go on with an interrupted run. It returns the run's warnings.

        If a puzzle goes that the recipe would not give again, the pack is first copied to NAME.earlier-N.json.
        """
        if self._only_prints(table := self.table()):
            return ()
        if "seed" not in table:
            self.save(table)
        recipe, stock = self._recipe(self.table()), self._stock()
        excluded = _excluded(recipe)
        begun = self._begun(recipe, excluded)
        recipe = begun or recipe
        recipe = replace(recipe, print_options=replace(recipe.print_options, cover=False, manifest=None))
        kept = stock and stock.following(recipe, excluded)
        if stock and kept and len(kept.items) < len(stock.items) and _is_picked(stock.pack) and not begun:
            stock.write(next(path for n in count(1) if not (path := self._own(f".earlier-{n}.json")).exists()))
        with tempfile.TemporaryDirectory() as scratch:
            extend = Path(scratch, self.pack_path.name) if kept and kept.items else None
            if kept and extend:
                kept._replace(pack=replace(kept.pack, request=None)).write(extend)
            report = generate(recipe, self.pack_path, extend=extend, resume=bool(begun), force=True, progress=progress)
        self.follow()
        return (*report.shortfalls, *report.warnings, *(note for written in report.written for note in written.notes))

    def swap(self, number: int, progress: Progress | None = None) -> ReplaceReport:
        """Put a fresh puzzle in a place of the pack, counted from 1."""
        path, exclude = self.pack_path, self._recipe(self.table()).exclude
        return replace_in_pack(path, number, path, exclude=exclude, force=True, progress=progress)

    def puzzles(self) -> Sequence[Puzzle]:
        stock = self._stock()
        return [item.puzzle for item in stock.items] if stock else []

    def printouts(self) -> tuple[list[Printout], list[Fault]]:
        """The pack's PDF files as the recipe prints them; or else what keeps them from being printed."""
        table, stock = self.table(), self._stock()
        if not stock:
            return [], []
        with confined_to(self._folder):
            try:
                return printouts(stock, self._recipe(table)), []
            except HitoriError as error:
                faults = faults_in(table, lambda table: check_printing(stock, self._recipe(table)))
                return [], faults or [Fault((), str(error))]

    def write(self, path: Path, progress: Progress | None = None) -> list[Written]:
        """Export the pack under the recipe. A cover or a manifest that it names goes beside `path`."""
        recipe = self._recipe(self.table())
        options, is_pdf = recipe.print_options, Output(path).format.name == "pdf"
        cover = (
            options.cover if isinstance(options.cover, bool) else is_pdf and path.with_name(Path(options.cover).name)
        )
        manifest = options.manifest and path.with_name(Path(options.manifest).name)
        recipe = replace(recipe, print_options=replace(options, cover=cover, manifest=manifest))
        with confined_to(self._folder):
            return export(self.pack_path, path, recipe=recipe, progress=progress)

    def _own(self, ending: str) -> Path:
        with confined_to(self._folder):
            return named_path(self._folder, self._stem + ending)

    def _recipe(self, table: Table) -> Recipe:
        with confined_to(self._folder):
            recipe = recipe_from({"print": {}} | typed(table), self._folder)
        check_count(recipe.count)
        return recipe

    def _only_prints(self, table: Table) -> bool:
        return table.keys() <= {"title", "print"} and self.pack_path.exists()

    def _is_made(self, stock: Stock, recipe: Recipe, excluded: Ids) -> bool:
        is_whole = len(stock.following(recipe, excluded).items) == len(stock.items)
        return is_whole and as_stored(recipe, stock.header, excluded) is not None

    def _begun(self, recipe: Recipe, excluded: Ids) -> Recipe | None:
        return as_stored(recipe, read_header(self._own(".json.journal")), excluded)

    def _stock(self) -> Stock | None:
        if not self.pack_path.exists():
            return None
        held, stamp = self._held, _stamp(self.pack_path)
        if not held or held[0] != stamp:
            held = self._held = stamp, Stock.read(self.pack_path)
        return held[1]

    def _keep(self, stock: Stock) -> None:
        if not stock.items:
            raise InputError("the pack holds no puzzle")
        stock.write(self.pack_path)
        self._held = _stamp(self.pack_path), stock


def _stamp(path: Path) -> object:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _excluded(recipe: Recipe) -> Ids:
    return Ids(ids_in(recipe.exclude)[0])


def _is_picked(pack: Pack) -> bool:
    return REPLACED in pack.extra or pack.generator != product_version() or not pack.request
