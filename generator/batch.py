"""Making the puzzles that a recipe lacks.

Candidates are taken in the order of their numbers, wherever they were made. That is why every run repeats.
"""

from collections.abc import Generator, Iterator
from itertools import chain, count, islice, repeat

from ..model.request.reach import RequestNotMet
from ..model.request.recipe import Recipe, counts
from ..model.request.requirements import Requirements
from ..model.request.slots import Part
from ..publish.job import Progress
from ..solver import ProofError, Puzzle
from .barred import Barred, key_of
from .candidates import Candidate, Known, Maker, Miss, Result
from .lapses import Lapses
from .parallel.workers import Workers
from .placing import Placing
from .warming import helped_to_compile
from .wish_advice import refusal

_MISSES = 8  # in a row, each with its whole budget spent
_DUPLICATES = 150  # in a row: by then, only a few candidates in a hundred are new
_EXHAUSTED = (
    f"this size has run out of distinct puzzles, or nearly: {_DUPLICATES} in a row were duplicates. "
    "Ask for fewer, or for a larger size"
)


class Batch:
    def __init__(self, recipe: Recipe, placing: Placing, excluded: Barred, time_limit: float) -> None:
        assert recipe.seed is not None
        self._recipe, self._placing, self._excluded = recipe, placing, excluded
        barred = Barred(excluded.keys, placing.keys)
        self.maker = Maker(recipe.seed, tuple(recipe.sections), barred, time_limit, recipe.steps_language)
        self.missing = [0] * len(recipe.sections)  # how many slots of each are still empty
        for part in placing.wanted:
            self.missing[part.place] += placing.lacking(part)
        self.lacking, self._total = sum(self.missing), recipe.count
        self.shortfalls: list[str] = []
        self.reason = ""  # for the latest shortfall
        self.lapses = Lapses()
        self.passed_over = 0  # excluded candidates
        self._empty = 0  # slots of the part at hand
        self._met: set[int] = set()  # the keys of the candidates so far
        self._progress: Progress | None = None

    def made(self, workers: Workers, progress: Progress | None = None) -> Iterator[tuple[Part, Puzzle]]:
        """The new puzzles, part by part. A section that falls short is given up; in a calendar, so are all later days.

        `progress` is also called, with the same count, for each barred candidate.
        """
        self._progress = progress
        self._report()
        waiting = [part for part in self._placing.wanted if self._placing.lacking(part)]
        if workers.has_spare_cores:
            workers.enter_context(helped_to_compile(any("crafted" in one.styles for one in self._recipe.sections)))
        while short := (yield from self._until_one_falls_short(waiting, workers)):
            waiting = [] if short.day else [p for p in waiting[waiting.index(short) :] if p.place != short.place]

    def _until_one_falls_short(
        self, parts: list[Part], workers: Workers
    ) -> Generator[tuple[Part, Puzzle], None, Part | None]:
        """The workers run ahead through a candidate for each empty slot. More are made only where one is of no use."""
        wanted, lacking = self._placing.wanted, self._placing.lacking
        firsts = (Candidate(part, n) for part in parts for n in range(wanted[part] - lacking(part), wanted[part]))
        results = workers.map(self.maker, firsts, lambda: self.lacking)
        for part in parts:
            self._empty = lacking(part)
            further = workers.map(self.maker, map(Candidate, repeat(part), count(wanted[part])), self._expected)
            own = chain(islice(results, self._empty), further)
            while self._empty:
                if not (puzzle := self._first_new(own, part)):
                    return part
                self._empty, self.lacking = self._empty - 1, self.lacking - 1
                self.missing[part.place] -= 1
                self.lapses.count(puzzle, self._recipe.sections[part.place])
                yield part, puzzle
                self._report()
        return None

    def _expected(self) -> int:
        """The longer that excluded puzzles have been coming back, the more of them may be expected."""
        return self._empty + max(min(self.passed_over, len(self._excluded.keys) - self.passed_over), 0)

    def _first_new(self, results: Iterator[Result], part: Part) -> Puzzle | None:
        """The next puzzle that is neither in the pack nor barred; or else the shortfall is noted.

        An earlier pack of this seed comes back whole. So a barred puzzle is a duplicate only when it comes again.
        """
        misses: list[Miss] = []
        duplicates = 0
        while duplicates < _DUPLICATES and len(misses) < _MISSES:
            result = next(results)
            if isinstance(result, RequestNotMet):
                raise refusal(result, self._recipe, part.place)
            if isinstance(result, ProofError):
                raise result
            if isinstance(result, Miss):
                misses.append(result)
            elif (key := result.key if isinstance(result, Known) else key_of(result.grid.twins_id)) in self._met:
                duplicates += 1
            else:
                self._met.add(key)
                if isinstance(result, Puzzle):
                    return result
                misses, duplicates = [], 0
                self.passed_over += key in self._excluded
                self._report()
        section, scores = self._recipe.sections[part.place], [one for (one,) in misses if one is not None]
        self.reason = (
            _EXHAUSTED if duplicates == _DUPLICATES else Requirements(section, section.styles[-1]).advice(scores)
        )
        name, asked = f"'{section.name}', {section}" if section.name else str(section), counts(self._recipe)[part.place]
        outcome = f"made {asked - self.missing[part.place] or 'none'} of the {asked} asked for"
        self.shortfalls.append(
            f"{f'the calendar stops short of {part.day}' if part.day else outcome} ({name}): {self.reason}"
        )
        return None

    def _report(self) -> None:
        if self._progress:
            self._progress(self._total - self.lacking, self._total)
