"""The one way to make puzzles: `fill(recipe, kept)` gives each slot of a recipe a kept puzzle or a new one."""

import secrets
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice

from ..formats.named_files import recipe_with_files_read
from ..formats.shelf import Shelf
from ..model.pack import Pack
from ..model.replaced import replaced_ids
from ..model.request.ramp import blocks
from ..model.request.recipe import MAX_SEED, Recipe, request_of
from ..model.request.slots import Part
from ..model.values import counted
from ..publish.job import Progress
from ..solver import Puzzle
from ..solver.cancelling import checkpoint
from ..solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from .barred import Excluded, excluded_by, key_of
from .batch import Batch
from .parallel.workers import Workers
from .placing import MayLeave, Placing
from .wish_advice import check_wishes

Save = Callable[[Puzzle], object]

_IN_MEMORY = 1000  # puzzles


def fresh_seed() -> int:
    return secrets.randbelow(10**12)


def fill(
    recipe: Recipe,
    kept: Pack | None = None,
    *,
    excluded: Excluded | None = None,
    may_leave: MayLeave | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> "Filling":
    """The recipe takes its seed and its title from `kept`, if it has none. No work is done until puzzles are asked for.

    `excluded` stands for the recipe's `exclude`. `may_leave` says which kept puzzles may go if no slot takes them.
    """
    kept, recipe = kept if kept is not None else Pack(()), recipe_with_files_read(recipe)
    seeds = (recipe.seed, kept.seed, fresh_seed())
    seed = next(seed for seed in seeds if type(seed) is int and 0 <= seed <= MAX_SEED)
    recipe = replace(recipe, seed=seed, title=recipe.title or kept.title)
    check_wishes(recipe)
    return Filling(recipe, kept, excluded or excluded_by(recipe.exclude), may_leave, checked_time_limit(time_limit))


def joined(first: Pack, second: Pack, into: list[Puzzle] | Shelf) -> Pack:
    """What two files keep for one run. The second may repeat the first, or hold what was replaced there since."""
    known = set(map(key_of, replaced_ids(first.extra)))
    for puzzle in first:
        into.append(puzzle)
        known.update(map(key_of, [puzzle.id, *replaced_ids(puzzle.extra)]))
    into.extend(puzzle for puzzle in second if key_of(puzzle.id) not in known)
    return replace(first, puzzles=into)


class Filling:
    """One run of a recipe. Its `placing` has what is kept, and its `batch` makes the rest."""

    def __init__(
        self, recipe: Recipe, kept: Pack, excluded: Excluded, may_leave: MayLeave | None, time_limit: float
    ) -> None:
        self.recipe, self.kept, self.excluded = recipe, kept, excluded
        self.placing = Placing(recipe, kept, excluded.barred, may_leave)
        self.batch = Batch(recipe, self.placing, excluded.barred, time_limit)

    def puzzles(
        self, workers: Workers | None = None, progress: Progress | None = None, save: Save | None = None
    ) -> Iterator[Puzzle]:
        """Each as soon as its place in the pack is known. `save` gets a new one without waiting for that."""
        return self._arranged(self.batch.made(workers or Workers(1), progress), save)

    def kept_puzzles(self) -> Iterator[Puzzle]:
        """The same, with none made."""
        return self._arranged(iter(()), None)

    def pack(self, puzzles: Sequence[Puzzle] = ()) -> Pack:
        """The pack of these puzzles, which records how far the request is met."""
        missing, placing = self.batch.missing, self.placing
        notes = {
            "missing": any(missing) and missing,
            "surplus": placing.surplus,
            "earlier": sorted(map(str, placing.earlier)),
        }
        request = request_of(self.recipe, self.excluded.record) | {key: one for key, one in notes.items() if one}
        return Pack(puzzles, self.recipe.title, self.recipe.seed, request, extra=self.kept.extra)

    @property
    def warnings(self) -> tuple[str, ...]:
        notes = [*self.batch.lapses.warnings()]
        if days := self.placing.earlier:
            notes.append(f"{counted(len(days), 'day')} from {min(days)} on keep the puzzles of an earlier order")
        if isinstance(self.kept.request, dict) and "excluded" in self.kept.request and not self.excluded.record:
            notes.append("the pack was made with `exclude`; give the same files again, to be sure of the new puzzles")
        return tuple(notes)

    def _arranged(self, made: Iterator[tuple[Part, Puzzle]], save: Save | None) -> Iterator[Puzzle]:
        placing, own = self.placing, blocks(self.recipe.sections)
        held, parts = placing.held, list(placing.wanted)
        if placing.is_class:
            in_order = sorted((index, part) for part, indices in held.items() for index in indices)
            yield from (self._kept(index, part) for index, part in in_order)
            held = {}
        elif self.recipe.start:
            parts = sorted({*parts, *held}, key=lambda part: str(part.day))
        ahead: list[tuple[Part, Puzzle]] = []  # after a part that fell short, the first puzzle of a later one

        def new(part: Part) -> Iterator[Puzzle]:
            for _ in range(placing.lacking(part)):
                ahead.extend(() if ahead else islice(made, 1))
                if not ahead or ahead[0][0] != part:
                    return
                yield ahead.pop()[1]

        def of_part(part: Part) -> Iterator[Puzzle]:
            yield from (self._kept(index, part) for index in held.get(part, ()))
            yield from _saved(new(part), None if part.pupil else save)

        for (block, _, pupil), run in groupby(parts, key=lambda part: (own[part.place], part.day, part.pupil)):
            puzzles = chain.from_iterable(map(of_part, run))
            puzzles = _by_score(puzzles) if block.by_score else puzzles
            yield from _saved(puzzles, save if pupil else None)  # a class keeps its order, so it is saved in that
        next(made, None)  # the batch reports its last puzzle

    def _kept(self, index: int, part: Part) -> Puzzle:
        checkpoint()
        puzzle = self.kept[index]
        return puzzle if puzzle.date in self.placing.earlier else self.batch.maker.finished(puzzle, part)


def _saved(puzzles: Iterable[Puzzle], save: Save | None) -> Iterator[Puzzle]:
    for puzzle in puzzles:
        if save:
            save(puzzle)
        yield puzzle


def _by_score(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Many wait on a shelf, so that only their scores take memory."""
    rest = iter(puzzles)
    first = list(islice(rest, _IN_MEMORY))
    if len(first) < _IN_MEMORY:
        return iter(sorted(first, key=lambda puzzle: puzzle.score))
    shelf, scores = Shelf(), array("d")
    for puzzle in chain(first, rest):
        shelf.append(puzzle)
        scores.append(puzzle.score)
    shelf.reorder(sorted(range(len(scores)), key=scores.__getitem__))
    return iter(shelf)
