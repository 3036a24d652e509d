"""Taking candidates in order until every section is full. The order is what makes every run repeat."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from ...formats import Pack, read
from ...formats.readers.sources import as_sources
from ...formats.writers.output import Progress
from ...solver import Grid, InputError, ProofError, Technique
from ...solver.verdicts import checked_time_limit
from ..parallel.workers import Workers
from ..request.recipe import Recipe
from ..request.section import Section
from .candidates import Made, Maker, Miss

_MISSES = 8  # in a row, each with its whole budget spent
_DUPLICATES = 150  # in a row: by then, only a few candidates in a hundred are new


def fresh_seed() -> int:
    return secrets.randbelow(10**12)


class Batch:
    """One run of a recipe: which puzzles it has, and which candidate comes next."""

    def __init__(self, recipe: Recipe, time_limit: float) -> None:
        self.recipe = recipe if recipe.seed is not None else replace(recipe, seed=fresh_seed())
        self.shortfalls: list[str] = []
        self._time_limit = checked_time_limit(time_limit)
        self._excluded = _excluded_ids(recipe)
        self._taken: set[bytes] = set()
        self._made = [0] * len(recipe.sections)
        self._next = [0] * len(recipe.sections)
        self.request: dict[str, Any] = {"sections": [section.to_dict() for section in recipe.sections]}
        if self._excluded:
            digest = hashlib.sha256(b"".join(sorted(self._excluded))).hexdigest()[:32]
            self.request["excluded"] = {"count": len(self._excluded), "digest": digest}

    @property
    def done(self) -> int:
        return sum(self._made)

    def excludes(self, grid: Grid) -> bool:
        return bool(self._excluded) and bytes.fromhex(grid.id) in self._excluded

    def restore(self, seed: int, finished: Iterable[Made]) -> None:
        """Go on from an earlier run of the same request."""
        self.recipe = replace(self.recipe, seed=seed)
        for made in finished:
            self._take(made)

    def empty_pack(self) -> Pack:
        """The pack as it stands, but for its puzzles."""
        wanted = (section.count for section in self.recipe.sections)
        missing = [asked - made for asked, made in zip(wanted, self._made, strict=True)]
        request = self.request | {"missing": missing} if any(missing) else self.request
        return Pack((), self.recipe.title, self.recipe.seed, request)

    def make(self, workers: Workers, progress: Progress | None) -> Iterator[Made]:
        """The puzzles still to be made, section by section, in order of their candidates."""
        total, done = self.recipe.count, self.done
        started = max((place for place, made in enumerate(self._made) if made), default=0)
        if progress:
            progress(done, total)
        for place, section in enumerate(self.recipe.sections):
            if place < started and self._made[place] < section.count:
                self._fall_short(place, "the earlier run found no more")
                continue
            for made in self._make_section(place, workers):
                done += 1
                yield made
                if progress:
                    progress(done, total)

    def _make_section(self, place: int, workers: Workers) -> Iterator[Made]:
        section, seed = self.recipe.sections[place], self.recipe.seed
        assert seed is not None
        later = sum(following.count for following in self.recipe.sections[place + 1 :])
        maker = Maker(seed, place, section, self._time_limit)
        results = workers.map(maker, count(self._next[place]), lambda: section.count - self._made[place], later)
        misses: list[Miss] = []
        duplicates = 0
        skipped: set[bytes] = set()  # an earlier pack of this seed comes back whole, which is no sign of running out
        while self._made[place] < section.count:
            result = next(results)
            if isinstance(result, ProofError):
                raise result
            if isinstance(result, Miss):
                misses.append(result)
            elif (name := bytes.fromhex(result.id)) in self._taken or name in skipped:
                duplicates += 1
            elif name in self._excluded:
                skipped.add(name)
            else:
                self._take(result)
                misses, duplicates, skipped = [], 0, set()
                yield result
            if duplicates == _DUPLICATES:
                return self._fall_short(place, _EXHAUSTED)
            if len(misses) == _MISSES:
                return self._fall_short(place, _advice(section, misses))

    def _take(self, made: Made) -> None:
        self._taken.add(bytes.fromhex(made.id))
        self._made[made.section] += 1
        self._next[made.section] = made.candidate + 1

    def _fall_short(self, place: int, reason: str) -> None:
        section = self.recipe.sections[place]
        name = f"'{section.name}', {section}" if section.name else str(section)
        self.shortfalls.append(
            f"made {self._made[place] or 'none'} of the {section.count} asked for ({name}): {reason}"
        )


_EXHAUSTED = (
    f"this size has run out of distinct puzzles, or nearly: {_DUPLICATES} in a row were duplicates. "
    "Ask for fewer, or for a larger size"
)


def _advice(section: Section, misses: list[Miss]) -> str:
    scores = [miss.nearest_score for miss in misses if miss.nearest_score is not None]
    if section.score and scores:
        low, high = section.score_bounds
        nearest = min(scores, key=lambda score: max(low - score, score - high))
        other = "a higher level or a larger size" if nearest < low else "a lower level or a smaller size"
        return f"the nearest score found was {nearest:g}. Widen the range to take that in, or ask for {other}"
    if Technique.NESTED_WHAT_IF in section.require:
        return "none was found within the budget. Nested what-ifs are rare, and easiest to find from 8x8 to 10x10"
    if section.require or section.forbid:
        return "none was found within the budget. Require or forbid fewer techniques, or try another size"
    return "none was found within the budget. Ask for a larger size or a lower level"


def _excluded_ids(recipe: Recipe) -> set[bytes]:
    ids = set()
    for source in as_sources(recipe.exclude):
        for entry in read(source):
            if entry.grid is None:
                raise InputError(f"cannot exclude {entry.error}")
            ids.add(bytes.fromhex(entry.grid.id))
    return ids
