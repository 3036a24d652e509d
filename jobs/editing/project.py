"""A recipe that is being edited, with its pack beside it."""

import datetime
import math
from collections.abc import Container, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...formats.outputs.atomic import publish
from ...formats.outputs.output import Output, Written
from ...formats.recipe_file import recipe_from
from ...generator.candidates import lacks_work
from ...generator.fill import Filling, fill, fresh_seed, joined
from ...generator.parallel.workers import Workers
from ...generator.placing import MayLeave, Placing
from ...generator.replacement import Replacement
from ...generator.wishes import check_motif
from ...model.pack import Pack, Sources, pack_from_header
from ...model.paths import PathLike, confined_to, file_errors, named_path, patiently
from ...model.request.recipe import Recipe, calendar, counts
from ...publish.job import Progress
from ...solver import DEFAULT_TIME_LIMIT, HitoriError, InputError, Puzzle
from ...solver.errors import blaming
from ..packs.export import export
from ..runs.journal import Journal, read_header
from ..runs.replace import ReplaceReport, reported
from ..runs.resume import difference
from .faults import Fault, fault_of, faults_in
from .store import Store, check_count, checked_pack, excluded, excluded_in
from .tables import Table, read_table, table_of, toml_of, typed

if TYPE_CHECKING:
    from .preview import Printout

_NAMES = ("title", "name", "label")  # no puzzle depends on them


class Standing(NamedTuple):
    faults: list[Fault]
    wanted: int = 0  # puzzles
    kept: int = 0  # of those in the pack, how many the recipe still asks for
    is_made: bool = False
    is_unfinished: bool = False  # a run of this recipe was interrupted
    only_prints: bool = False  # the recipe asks for no puzzles, and the pack is taken as it stands
    unknown: Any = None  # the pack's record of puzzles that it excludes, if the recipe has no `exclude`


class Project:
    """NAME.toml and NAME.json. No path in the recipe, or in its theme, may lead out of their folder.

    A puzzle that the recipe no longer asks for waits in NAME.spare-SEED.json, and comes back if it is asked for again.
    A table is the recipe's TOML with its numbers and dates as text. Call `make`, `swap` and `follow` one at a time.
    """

    def __init__(self, recipe: PathLike) -> None:
        self._folder, self._stem, self._store = Path(recipe).parent, Path(recipe).stem, Store()
        self._lengths = {}  # of the walkthroughs that previews have measured

    @property
    def recipe_path(self) -> Path:
        return self._own(".toml")

    @property
    def pack_path(self) -> Path:
        return self._own(".json")

    def table(self) -> Table:
        return read_table(self.recipe_path)

    def save(self, table: Table) -> None:
        """It is saved with any faults. A recipe of puzzles gets a seed, so that the command gives the same ones.

        If the pack was made to exclude another that is in the folder, the recipe gets its name.
        """
        if (record := self._unknown(table)) and (names := excluded_in(self._folder, record)):
            table = table | {"exclude": names}
        if "seed" not in table and not self._only_prints(table):
            seed = self._pack().seed
            table = table | {"seed": str(seed if isinstance(seed, int) else fresh_seed())}
        publish(self.recipe_path, [toml_of(table)], replace=True, sync=True)

    def adopt(self, source: Sources) -> None:
        """Take any puzzles as the pack. If there is no recipe, it is the one that they record, or one that prints."""
        if source != self.pack_path:
            taken = checked_pack(source)
            self._put_aside(self._pack().seed, self._pack())
            self._store.write(self.pack_path, taken)
        if self.recipe_path.exists():
            return
        pack = self._pack()
        title, table = {"title": pack.title} if pack.title else {}, table_of(pack)
        with suppress(HitoriError):
            toml_of(table)
            if table and self._standing(table).is_made:
                return self.save(title | table)
        self.save(title | {"print": {}})

    def standing(self) -> Standing:
        table = self.table()
        if faults := faults_in(table, self._check):
            return Standing(faults, only_prints=self._only_prints(table))
        return self._standing(table)

    def _check(self, table: Table) -> None:
        excluded((recipe := self._recipe(table)).exclude)
        for place, section in enumerate(recipe.sections):
            with blaming("section", place, "motif"):
                if section.has_own_motif:
                    check_motif(section.motif)

    def _standing(self, table: Table) -> Standing:
        pack = self._pack()
        if self._only_prints(table):
            return Standing([], len(pack), len(pack), is_made=True, only_prints=True)
        recipe = self._recipe_to_make(table)
        barred = excluded(recipe.exclude)
        placing = Placing(recipe, self._of_the_seed(recipe), barred.barred, self._may_leave(recipe))
        kept = [(pack[index], recipe.sections[part.place]) for part, held in placing.held.items() for index in held]
        begun = pack_from_header(read_header(self._own(".json.journal")))
        is_full = not any(map(placing.lacking, placing.wanted)) or not difference(pack, recipe, barred, _NAMES)
        is_done = not any(lacks_work(*pair) for pair in kept if pair[0].date not in placing.earlier)
        is_made = is_full and is_done and 0 < len(kept) == len(pack)
        is_unfinished = not difference(begun, recipe, barred, _NAMES)
        wanted = recipe.count + placing.surplus
        return Standing([], wanted, len(kept), is_made, is_unfinished, False, self._unknown(table))

    def follow(self) -> None:
        """Give the pack the recipe's title, names and order, if it needs no new puzzle."""
        table, pack = self.table(), self._pack()
        with suppress(HitoriError):
            if not self._only_prints(table) and self._standing(table).is_made:
                filling = self._fill(self._recipe_to_make(table), pack, self._unknown(table))
                followed = replace(filling.pack(list(filling.kept_puzzles())), generator=pack.generator)
                is_same = all(one is other for one, other in zip(followed, pack, strict=True))
                if not is_same or (followed.title, followed.request) != (pack.title, pack.request):
                    self._store.write(self.pack_path, followed)

    def make(self, progress: Progress | None = None) -> tuple[str, ...]:
        """Make the puzzles that are missing, with all that earlier runs have left. It returns the run's warnings."""
        if self._only_prints(table := self.table()):
            return ()
        if "seed" not in table:
            self.save(table)
        recipe, path = self._recipe_to_make(self._sure_table()), self._own(".json.journal")
        with file_errors(path, "write"), closing(Journal(path)) as journal, Workers() as workers:
            begun = journal.recover([])
            self._put_aside(begun.seed, begun)
            pack, spare = self._pack(), self._spare(recipe.seed)
            filling = self._fill(
                recipe, joined(self._of_the_seed(recipe), self._store.read(spare, is_limited=False), [])
            )
            journal.start(filling.pack(), extends=True)
            if made := filling.pack(list(filling.puzzles(workers, progress, journal.append))):
                taken = {puzzle.id for puzzle in made}
                self._put_aside(
                    recipe.seed if pack.seed is None else pack.seed, (one for one in pack if one.id not in taken)
                )
                self._store.write(self.pack_path, made)
                self._put_aside(recipe.seed, (), taken)
            journal.remove()
        self.follow()
        return (*filling.batch.shortfalls, *filling.warnings)

    def swap(self, number: int | str, progress: Progress | None = None) -> ReplaceReport:
        """Put a fresh puzzle in the place of one, which is named by its place, counted from 1, or by its id."""
        pack, exclude = self._pack(), self._recipe(self._sure_table()).exclude
        chosen = {index: puzzle for index, puzzle in enumerate(pack) if number in (index + 1, puzzle.id)}
        if not chosen:
            raise InputError("that puzzle is not in the pack, or no longer")
        job = Replacement(pack, chosen, [], None, exclude, DEFAULT_TIME_LIMIT)
        return reported(job, self._store.write(self.pack_path, job.carry_out(progress)))

    def puzzles(self) -> Sequence[Puzzle]:
        return self._pack().puzzles

    def printouts(self, seconds: float = math.inf) -> tuple[list["Printout"], list[Fault]]:
        """The pack's PDF files as the recipe prints them; or else what keeps them from being printed.

        Walkthroughs are measured for about so many `seconds`. If no printout `is_whole`, the next call goes on.
        """
        from .preview import Walkthroughs, printouts  # fpdf2 is slow to import

        try:
            pack, walkthroughs = self._pack(), Walkthroughs(self._lengths, seconds)
            return printouts(pack, self._recipe(self.table()), walkthroughs) if pack else [], []
        except HitoriError as error:
            return [], [fault_of(error)]

    def write(self, path: Path, progress: Progress | None = None) -> list[Written]:
        """Export the pack under the recipe. A cover or a manifest that it names goes beside `path`."""
        recipe = self._recipe(self.table())
        options, is_pdf = recipe.print_options, Output(path).format.name == "pdf"
        cover = (
            options.cover if isinstance(options.cover, bool) else is_pdf and path.with_name(Path(options.cover).name)
        )
        manifest = options.manifest and path.with_name(Path(options.manifest).name)
        recipe = replace(recipe, print_options=replace(options, cover=cover, manifest=manifest))
        return export(self.pack_path, path, recipe=recipe, progress=progress)

    def files(self) -> list[Path]:
        """The recipe, its pack, and every file that it or its theme names."""
        with confined_to(self._folder) as named:
            recipe_from({"print": {}} | typed(self.table()), self._folder)
        return sorted(filter(Path.is_file, {self.recipe_path, self.pack_path, *named}))

    def excludes(self, paths: Sequence[Path]) -> bool:
        """Whether these files hold just the puzzles that the pack was made to exclude."""
        return excluded(paths).record == self._unknown(self.table())

    def _unknown(self, table: Table) -> Any:
        request = None if "exclude" in table or self._only_prints(table) else self._pack().request
        return request.get("excluded") if isinstance(request, dict) else None

    def _sure_table(self) -> Table:
        if self._unknown(table := self.table()):
            raise InputError("this pack avoids the puzzles of another; name that under `exclude`", key="exclude")
        return table

    def _own(self, ending: str) -> Path:
        with confined_to(self._folder):
            return named_path(self._folder, self._stem + ending)

    def _recipe(self, table: Table) -> Recipe:
        with confined_to(self._folder):
            recipe = recipe_from({"print": {}} | typed(table), self._folder)
        largest = max(range(len(recipe.sections)), key=counts(recipe).__getitem__)
        with blaming(*(("end",) if recipe.start else ("section", largest, "count"))):
            check_count(recipe.count)
        return recipe

    def _only_prints(self, table: Table) -> bool:
        return table.keys() <= {"title", "print"} and self.pack_path.exists()

    def _recipe_to_make(self, table: Table) -> Recipe:
        """While a recipe says just what its pack records, its counts are for the whole class."""
        recipe, pack = self._recipe(table), self._pack()
        is_dealt = recipe.pupils and not any(puzzle.pupil for puzzle in pack) and len(pack) >= len(recipe.pupils)
        if is_dealt and table.get("section") == table_of(pack).get("section"):
            return replace(recipe, print_options=replace(recipe.print_options, pupils=None))
        return recipe

    def _pack(self) -> Pack:
        return self._store.read(self.pack_path)

    def _of_the_seed(self, recipe: Recipe) -> Pack:
        """Another seed is a wish for other puzzles."""
        pack = self._pack()
        return pack if None in (recipe.seed, pack.seed) or recipe.seed == pack.seed else replace(pack, puzzles=())

    def _fill(self, recipe: Recipe, kept: Pack, unknown: Any = None) -> Filling:
        barred = excluded(recipe.exclude)._replace(record=unknown) if unknown else excluded(recipe.exclude)
        return fill(recipe, replace(kept, title=None), excluded=barred, may_leave=self._may_leave(recipe))

    def _may_leave(self, recipe: Recipe) -> MayLeave:
        """Any puzzle may be put aside, but for that of a day that is past, and still in the calendar."""
        days, today = calendar(recipe), datetime.date.today()
        past = (puzzle for puzzle in self._pack() if puzzle.date and puzzle.date < today)
        staying = {one.id for one in past if days and one.date and days.place_of(one.date) is not None}
        return lambda puzzle: puzzle.id not in staying

    def _spare(self, seed: object) -> Path:
        return self._own(f".spare-{seed if isinstance(seed, int) else 'none'}.json")

    def _put_aside(self, seed: object, puzzles: Iterable[Puzzle], taken: Container[str] = ()) -> None:
        """The spare puzzles of a seed gain these, and lose those whose ids are `taken`."""
        path = self._spare(seed)
        before = self._store.read(path, is_limited=False).puzzles
        after = list({one.id: one for one in (*before, *puzzles) if one.id not in taken}.values())
        if not after:
            patiently(lambda: path.unlink(missing_ok=True))
        elif after != before:
            self._store.write(path, Pack(after))
