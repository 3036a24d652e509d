"""Putting fresh puzzles in the slots of some in a pack. Every other puzzle is copied as it stands."""

import hashlib
import math
import warnings
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from ..formats.checking.intake import as_stored
from ..formats.packs import read_pack
from ..formats.readers.entries import Entry
from ..formats.selection import Choices, Dates, Selection
from ..formats.shelf import Shelf
from ..model.pack import Pack, Sources
from ..model.paths import PathLike
from ..model.replaced import is_free, replaced_ids, replaced_in, with_replaced
from ..model.request.reach import RequestNotMet, is_worth_crafting
from ..model.request.recipe import MAX_SEED, Recipe
from ..model.request.section import Section, changed
from ..model.request.slots import STANDS_IN, section_of
from ..model.upgrade import Header
from ..model.values import whole_number
from ..publish.job import Progress
from ..solver import InputError, Puzzle, grade
from ..solver.errors import within
from ..solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from .barred import Barred, Excluded, excluded_by, key_of
from .fill import Filling, fill
from .lapses import Lapses

_DRAWS = 200  # puzzles to choose from, when the search cannot be steered to a score


def replace_puzzles(
    source: PathLike | Pack,
    number: Choices,
    *,
    date: Dates = (),
    seed: int | None = None,
    exclude: Sources = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
) -> Pack:
    """The pack that `hitori replace` writes. Numbers count from 1; the same arguments give the same puzzles."""
    job = Replacement(*chosen_in(source, number, date), seed, exclude, time_limit)
    pack = job.carry_out(progress)
    for warning in job.lapses.warnings():
        warnings.warn(warning, stacklevel=2)
    return replace(pack, puzzles=tuple(pack))


def chosen_in(source: PathLike | Pack, number: Choices, date: Dates) -> tuple[Pack, dict[int, Puzzle], list[str]]:
    """The pack, the chosen puzzles by their indices, and notes on that choice."""
    selection, shelf, chosen = Selection(number=number, date=date), Shelf(), {}
    if not selection:
        raise InputError("say which puzzle to replace, with `number` or `date`")

    def adopt(entry: Entry, header: Header) -> Puzzle:
        puzzle = as_stored(entry, header)
        if selection.days.takes(entry) and selection.takes_number(len(shelf) + 1):
            chosen[len(shelf)] = puzzle
        return puzzle

    pack = read_pack(source, adopt, shelf)
    selection.check_found(len(pack))
    if not chosen:
        raise InputError("no puzzle has both that `number` and that `date`")
    return pack, chosen, selection.days.notes


class _Standing(NamedTuple):
    """What the order of scores depends on."""

    score: float
    chapter: object
    kind: object  # size and level


class Replacement:
    def __init__(
        self,
        pack: Pack,
        chosen: dict[int, Puzzle],
        notes: list[str],
        seed: int | None,
        exclude: Sources,
        time_limit: float,
    ) -> None:
        self._pack, self.notes, self._time_limit = pack, notes, checked_time_limit(time_limit)
        self._seed = None if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        self.old = chosen
        self.new: dict[int, Puzzle] = {}
        self.lapses = Lapses()
        self._extra = with_replaced(pack.extra, (puzzle.grid for puzzle in self.old.values()))
        excluded, keys, self._standings = excluded_by(exclude), replaced_ids(self._extra), list[_Standing]()
        for puzzle in pack:
            keys += [puzzle.grid.twins_id, *replaced_ids(puzzle.extra)]
            self._standings.append(_Standing(puzzle.score, puzzle.section, (puzzle.grid.size, puzzle.level)))
        self._barred = Barred(excluded.barred.keys, map(key_of, keys))
        if isinstance(pack.request, dict) and "excluded" in pack.request and not excluded.record:
            self.notes.append(
                "the pack was made with `exclude`; give the same files here, to be sure of the new puzzle"
            )

    def carry_out(self, progress: Progress | None, *, has_keys: bool = True) -> Pack:
        """For JSON Lines, which `has_keys` only on its puzzles, a new one lists those that were replaced."""
        for done, (index, old) in enumerate(self.old.items(), 1):
            with within(f"puzzle {index + 1}"):
                section = section_of(old)
            fresh = self._fresh(index, section)
            self._barred = Barred(self._barred.keys, [key_of(fresh.grid.twins_id)])
            self.lapses.count(fresh, section)
            self._standings[index] = self._standings[index]._replace(score=fresh.score)
            self.new[index] = self._in_the_slot_of(index, fresh)
            if progress:
                progress(done, len(self.old))
        for index, puzzle in self.new.items():
            if not has_keys and is_free(puzzle.extra):
                self.new[index] = replace(puzzle, extra={**puzzle.extra, **replaced_in(puzzle.extra, self._extra)})
                self._extra = {}
                break
        puzzles = Shelf(self.new.get(index, puzzle) for index, puzzle in enumerate(self._pack))
        return replace(self._pack, puzzles=puzzles, extra=self._extra)

    def _fresh(self, index: int, section: Section) -> Puzzle:
        old = self.old[index]
        low, high = (0, math.inf) if old.date else _room(self._standings, index)
        narrowed = (low, high) != (0, math.inf) and _narrowed(section, low, high)
        if narrowed and (steered := next(self._like(old, narrowed).puzzles(), None)):
            return steered
        filling, drawn = self._like(old, changed(section, count=_DRAWS)), []
        for puzzle in filling.puzzles():
            if low <= puzzle.score <= high:
                return puzzle
            drawn.append(puzzle)
        if not drawn:
            raise RequestNotMet(f"puzzle {index + 1} cannot be replaced: {filling.batch.reason}")
        self.notes.append(
            f"no fresh puzzle scored {low:g} to {high:g}, as its neighbours ask, so puzzle {index + 1} is out of order"
        )
        return min(drawn, key=lambda puzzle: max(low - puzzle.score, puzzle.score - high))

    def _like(self, old: Puzzle, section: Section) -> Filling:
        seed = int.from_bytes(hashlib.sha256(f"{self._seed}/{old.id}".encode()).digest()[:7])
        return fill(Recipe([section], seed=seed), excluded=Excluded(self._barred, None), time_limit=self._time_limit)

    def _in_the_slot_of(self, index: int, fresh: Puzzle) -> Puzzle:
        """The order, the date, the pupil and the user's own keys belong to the slot, but not a command's reply."""
        old, size = self.old[index], (fresh.grid.rows, fresh.grid.columns)
        stale = {"style", "short_of", *grade(fresh.grid, time_limit=self._time_limit).to_dict()}
        extra = {key: one for key, one in old.extra.items() if key not in stale and not key.startswith("original_")}
        if own := [key for key in extra if not key.startswith("replaced")]:
            self.notes.append(
                f"puzzle {index + 1}: its keys {', '.join(map(repr, own))} are kept; see that they still fit"
            )
        slot: dict[str, Any] = {name: getattr(old, name) for name in ("order", "date", "pupil", "language")}
        stands_in = STANDS_IN in old.short_of or (not old.style and is_worth_crafting(size, old.level))
        return replace(fresh, extra=extra, short_of=(STANDS_IN,) if stands_in else fresh.short_of, **slot)


def _narrowed(section: Section, low: float, high: float) -> Section | None:
    """To those scores, if the search can be steered to them."""
    least, most = section.score_bounds
    if least <= high and low <= most:
        low, high = max(low, least), min(high, most)
    try:
        return changed(section, score=(low, None if high == math.inf else high))
    except (InputError, RequestNotMet):
        return None


def _room(standings: list[_Standing], index: int) -> tuple[float, float]:
    """The scores that keep up the rise around a puzzle: in the pack, or else its chapter, or its size and level."""
    own = standings[index]
    reaches: list[Callable[[_Standing], bool]] = [
        lambda other: True,
        lambda other: other.chapter == own.chapter,
        lambda other: other[1:] == own[1:],
    ]
    for belongs in reaches:
        first = last = index
        while first and belongs(standings[first - 1]):
            first -= 1
        while last + 1 < len(standings) and belongs(standings[last + 1]):
            last += 1
        if all(one.score <= other.score for one, other in pairwise(standings[first : last + 1])):
            low = standings[index - 1].score if index > first else 0
            return low, standings[index + 1].score if index < last else math.inf
    return 0, math.inf
