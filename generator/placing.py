"""Giving the puzzles that are kept their slots. Every job that keeps puzzles does it here."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date

from ..model.pack import Pack, recorded_count
from ..model.pupils import dealt, handed_on, tags_for
from ..model.replaced import replaced_ids
from ..model.request.recipe import Recipe, calendar
from ..model.request.slots import Part, fits, parts_of, section_of
from ..solver import InputError, Puzzle
from ..solver.cancelling import checkpoint
from .barred import Barred, key_of

MayLeave = Callable[[Puzzle], bool]


class Placing:
    """A puzzle takes a slot that it fits: its day's, or else in the section of its name, or else in any.

    If there is none, it is `left` out, where the caller allows that. Otherwise it stays as a surplus, in its section or
    on its day, and if it has neither, the request is refused. A puzzle is known by its index among those that are kept.
    """

    def __init__(self, recipe: Recipe, kept: Pack, excluded: Barred, may_leave: MayLeave | None = None) -> None:
        self._recipe, self._kept, self._excluded, self._days = recipe, kept, excluded, calendar(recipe)
        self._may_leave = may_leave or (lambda puzzle: False)
        self._tags = [puzzle.pupil for puzzle in kept] if recipe.pupils else []
        self._pupils = tags_for(recipe.pupils, self._tags, recipe.seed)
        self.wanted = parts_of(recipe, self._pupils)
        self.held: defaultdict[Part, list[int]] = defaultdict(list)
        self.left: list[int] = []
        self.earlier: set[date] = set()  # the days that keep a puzzle of an earlier order
        self.keys = list(map(key_of, replaced_ids(kept.extra)))  # of the puzzles that must not be made again
        self.is_class = bool(self._pupils)  # then the puzzles that stay keep their order, and so their numbers
        self._latest = 0  # the place of the section that took the last puzzle
        self._place_all()

    def lacking(self, part: Part) -> int:
        return max(self.wanted.get(part, 0) - len(self.held.get(part, ())), 0)

    @property
    def surplus(self) -> int:
        return sum(max(len(held) - self.wanted.get(part, 0), 0) for part, held in self.held.items())

    def _place_all(self) -> None:
        if self._pupils:
            heirs = handed_on(self._pupils, self._tags)
            self._tags = [heirs.get(tag or "", tag) for tag in self._tags]
            self._deal()
        renamed, seen = [], set[int]()
        for index, puzzle in enumerate(self._kept):
            checkpoint()
            self.keys += [key_of(puzzle.grid.twins_id), *map(key_of, replaced_ids(puzzle.extra))]
            if key_of(puzzle.id) in seen:
                self._leave(index, puzzle, "it repeats an earlier puzzle; `hitori export` leaves such ones out")
            elif self._excluded.has(puzzle.grid) and self._may_leave(puzzle):
                self.left.append(index)
            elif self._days:
                self._place_on_its_day(index, puzzle)
            elif places := [p for p in self._fitting(puzzle) if self._recipe.sections[p].name == puzzle.section]:
                self._place(index, puzzle, places)
            else:
                renamed.append(index)
            seen.add(key_of(puzzle.id))
        for index in renamed:
            self._place(index, puzzle := self._kept[index], self._fitting(puzzle))
        self.left.sort()

    def _fitting(self, puzzle: Puzzle) -> list[int]:
        return [place for place, section in enumerate(self._recipe.sections) if fits(puzzle, section)]

    def _place_on_its_day(self, index: int, puzzle: Puzzle) -> None:
        assert self._days
        if not puzzle.date:
            return self._leave(index, puzzle, "it has no date, so a calendar has no day for it")
        place = self._days.place_of(puzzle.date)
        part, is_asked = Part(place or 0, puzzle.date), place is not None and fits(puzzle, self._recipe.sections[place])
        if not (is_asked and self.lacking(part)) and self._may_leave(puzzle):
            return self.left.append(index)
        self.held[part].append(index)
        self.earlier.update([] if is_asked else [puzzle.date])

    def _place(self, index: int, puzzle: Puzzle, places: list[int]) -> None:
        tag = self._tags[index] if self._pupils else None
        if not places:
            return self._leave(index, puzzle, "no section asks for it; add one, or export the others to a new pack")
        if self._pupils and not tag:
            return self._leave(
                index, puzzle, "the pack does not say whose it is; first give the list that it was made for"
            )
        parts = (Part(place, None, tag) for place in places)
        part = min(parts, key=lambda part: (not self.lacking(part), part.place < self._latest))
        is_a_leavers = puzzle.pupil and not (tag and part in self.wanted)
        if not (self.lacking(part) or is_a_leavers) and self._may_leave(puzzle):
            return self.left.append(index)
        self.held[part].append(index)
        self._latest, self.is_class = part.place, self.is_class or bool(puzzle.pupil)

    def _leave(self, index: int, puzzle: Puzzle, why: str) -> None:
        if not self._may_leave(puzzle):
            name = f"'{puzzle.section}', " if puzzle.section else ""
            made_as = f"{name}{puzzle.style or 'plain'} {section_of(puzzle)}"
            raise InputError(f"puzzle {index + 1} ({made_as}) must stay, but {why}")
        self.left.append(index)

    def _deal(self) -> None:
        """Give tags to puzzles that have none, as `export` would deal them out."""
        pupils, recipe, kept = self._pupils, self._recipe, self._kept
        if len(kept) == recipe.count and not any(self._tags):
            for pupil, hand in zip(pupils, dealt(kept.puzzles, len(pupils)), strict=True):
                for index in hand:
                    self._tags[index] = pupil
        free: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)  # by the sections that they fit
        for index in (index for index, tag in enumerate(self._tags) if not tag):
            free[tuple(self._fitting(kept[index]))].append(index)
        for places, indices in free.items():
            each = sum(recipe.sections[place].count for place in places)
            is_this_class = not len(indices) % len(pupils) or recorded_count(kept.request) == recipe.count
            if is_this_class and len(indices) <= each * len(pupils):
                takers = pupils
            else:  # it is not known who has joined or left; where puzzles may go, the last names are taken to be new
                takers = pupils[: -(-len(indices) // each)] if each and self._may_leave(kept[indices[0]]) else []
            for index, pupil in zip(indices, takers * each, strict=False):
                self._tags[index] = pupil
