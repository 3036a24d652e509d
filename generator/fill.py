"""Taking candidates in order until every section is full. The order is what makes every run repeat."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from itertools import chain, count

from ..formats import Pack
from ..formats.outputs.output import Progress
from ..model.request.reach import RequestNotMet
from ..model.request.recipe import Recipe, calendar, counts, slots
from ..model.request.requirements import Requirements
from ..model.request.section import Section
from ..solver import ProofError
from ..solver.verdicts import checked_time_limit
from .barred import Ids, ids_in
from .candidates import Candidate, Made, Maker, Miss, Result
from .lapses import Lapses
from .parallel.workers import Workers
from .records import request_record, steps_language
from .wish_advice import check_wishes, refusal

_MISSES = 8  # in a row, each with its whole budget spent
_DUPLICATES = 150  # in a row: by then, only a few candidates in a hundred are new


def fresh_seed() -> int:
    return secrets.randbelow(10**12)


class Batch:
    """One run of a recipe: which puzzles it has, and which candidate comes next."""

    def __init__(self, recipe: Recipe, time_limit: float, excluded: Ids | None = None) -> None:
        self.recipe = recipe if recipe.seed is not None else replace(recipe, seed=fresh_seed())
        self._time_limit = checked_time_limit(time_limit)
        held, gone = ids_in(recipe.exclude)
        self.excluded = Ids(held) if excluded is None else excluded  # the request records these
        self.barred = Ids([*held, *gone]) if gone else self.excluded
        self.kept = 0  # puzzles that come from the pack that is being extended
        check_wishes(recipe)
        self.shortfalls: list[str] = []
        self.lapses = Lapses()
        self.reason = ""  # for the latest shortfall
        self.passed_over = 0  # excluded candidates
        self._taken: set[bytes] = set()
        self._wanted = counts(recipe)
        self._total = sum(self._wanted)
        self._made = [0] * len(recipe.sections)
        self._next = [0] * len(recipe.sections)
        self._begun = 0  # the latest section for which a puzzle was made
        self._days: set[date] = set()  # those of a calendar that are filled
        self._surplus = 0  # kept puzzles for which the recipe has no place
        self._progress: Progress | None = None

    @property
    def done(self) -> int:
        return len(self._taken)

    @property
    def _lacking(self) -> int:
        return self._total - self.done + self._surplus

    def has(self, id: str) -> bool:
        return bytes.fromhex(id) in self._taken

    def restore(self, recipe: Recipe, finished: Iterable[Made], kept: int = 0, gone: Iterable[str] = ()) -> None:
        """Go on from an earlier run of the same request. `recipe` is as that run had it, with its seed.

        The first `kept` puzzles come from a pack that is being extended, in which those that are `gone` were replaced.
        """
        self.recipe, self.kept, barred = recipe, kept, [*gone]
        for made in finished:
            self._take(made)
            barred += [made.id] * (self.done <= kept)
        self.barred = Ids([*self.barred, *barred]) if barred else self.barred

    def empty_pack(self) -> Pack:
        """The pack as it stands, but for its puzzles."""
        request = request_record(self.recipe, self.excluded)
        missing = [asked - made for asked, made in zip(self._wanted, self._made, strict=True)]
        request |= {"missing": missing} if any(missing) else {}
        request |= {"surplus": self._surplus} if self._surplus else {}
        return Pack((), self.recipe.title, self.recipe.seed, request)

    def make(self, workers: Workers, progress: Progress | None) -> Iterator[Made]:
        """The puzzles still to be made, section by section or day by day.

        `progress` is also called, with the same count, for each excluded candidate.
        """
        recipe = self.recipe
        assert recipe.seed is not None
        maker = Maker(recipe.seed, tuple(recipe.sections), self.barred, self._time_limit, steps_language(recipe))
        self._progress = progress
        self._report()
        for made in (self._by_day if recipe.start else self._by_section)(maker, workers):
            yield made
            self._report()

    def _by_section(self, maker: Maker, workers: Workers) -> Iterator[Made]:
        for place, wanted in enumerate(self._wanted):
            if place < self._begun and self._made[place] < wanted:
                self._fall_short(place, None, "the earlier run found no more")
            else:
                yield from self._section(place, maker, workers)

    def _section(self, place: int, maker: Maker, workers: Workers) -> Iterator[Made]:
        def needed() -> int:
            """The longer that excluded puzzles have been coming back, the more of them may be expected."""
            returning = min(self.passed_over, len(self.barred) - self.passed_over)
            return self._wanted[place] - self._made[place] + max(returning, 0)

        candidates = (Candidate(place, number) for number in count(self._next[place]))
        results = workers.map(maker, candidates, needed, sum(self._wanted[place + 1 :]))
        while self._made[place] < self._wanted[place] and (made := self._first_new(results, place, None)):
            yield made

    def _by_day(self, maker: Maker, workers: Workers) -> Iterator[Made]:
        """A day yields only to earlier days, so a later end changes none. One that cannot be filled ends the run."""
        filled = set(self._days)
        ahead, days = ((slot for slot in slots(self.recipe) if slot[1] not in filled) for _ in range(2))
        firsts = workers.map(maker, (Candidate(place, 0, day) for place, day in ahead), lambda: self._lacking)
        for (place, day), first in zip(days, firsts, strict=True):
            others = workers.map(maker, _second_tries(place, day), lambda: 1)
            if not (made := self._first_new(chain([first], others), place, day)):
                return
            yield made

    def _first_new(self, results: Iterator[Result], place: int, day: date | None) -> Made | None:
        """Take the next puzzle that is neither in the pack nor excluded; or else note the shortfall."""
        misses: list[Miss] = []
        duplicates = 0
        skipped: set[bytes] = set()  # an earlier pack of this seed comes back whole, which is no sign of running out
        while duplicates < _DUPLICATES and len(misses) < _MISSES:
            result = next(results)
            if isinstance(result, RequestNotMet):
                raise refusal(result, self.recipe, place)
            if isinstance(result, ProofError):
                raise result
            if isinstance(result, Miss):
                misses.append(result)
            elif (name := bytes.fromhex(result.id)) in (self._taken if isinstance(result, Made) else skipped):
                duplicates += 1
            elif isinstance(result, Made):
                self._take(result)
                return result
            else:
                skipped.add(name)
                self.passed_over += 1
                self._report()
        reason = _EXHAUSTED if duplicates == _DUPLICATES else _advice(self.recipe.sections[place], misses)
        return self._fall_short(place, day, reason)

    def _take(self, made: Made) -> None:
        self._taken.add(bytes.fromhex(made.id))
        if self.done > self.kept:
            self.lapses.count(self.recipe.sections[made.section], made.line)
        day = made.day if self.recipe.start else None
        if self.done <= self.kept and not self._has_room(made.section, day):
            self._surplus += 1
        else:
            self._made[made.section] += 1
        self._days.update([day] if day else [])
        self._next[made.section] = made.candidate + 1
        self._begun = made.section if self.done > self.kept else 0

    def _has_room(self, place: int, day: date | None) -> bool:
        days = calendar(self.recipe)
        if days and day:
            return day not in self._days and days.place_of(day) is not None
        return self._made[place] < self._wanted[place]

    def _report(self) -> None:
        if self._progress:
            self._progress(self._total - self._lacking, self._total)

    def _fall_short(self, place: int, day: date | None, reason: str) -> None:
        section, self.reason = self.recipe.sections[place], reason
        name = f"'{section.name}', {section}" if section.name else str(section)
        outcome = f"made {self._made[place] or 'none'} of the {self._wanted[place]} asked for"
        self.shortfalls.append(f"{f'the calendar stops short of {day}' if day else outcome} ({name}): {reason}")


def _second_tries(place: int, day: date | None) -> Iterator[Candidate]:
    return (Candidate(place, number, day) for number in count(1))


_EXHAUSTED = (
    f"this size has run out of distinct puzzles, or nearly: {_DUPLICATES} in a row were duplicates. "
    "Ask for fewer, or for a larger size"
)


def _advice(section: Section, misses: list[Miss]) -> str:
    scores = [miss.nearest_score for miss in misses if miss.nearest_score is not None]
    return Requirements(section, section.styles[-1]).advice(scores)
