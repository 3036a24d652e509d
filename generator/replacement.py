"""Putting fresh puzzles in the places of some in a pack. Every other puzzle is copied as it stands."""

import hashlib
import math
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

from ..formats import Entry, Pack
from ..formats.outputs.output import Progress
from ..formats.readers.entries import load
from ..formats.readers.sources import grid_of
from ..formats.reading import open_source
from ..formats.selection import Choices, Dates, Selection
from ..model.pack import (
    FIRST_GRADER,
    OWN_KEYS,
    Sources,
    date_of,
    grader_of,
    is_pack_record,
    pack_from_header,
    puzzle_from_line,
    puzzle_record,
    record_line,
)
from ..model.paths import PathLike, file_errors
from ..model.request.reach import RequestNotMet
from ..model.request.recipe import MAX_SEED, Recipe
from ..model.request.section import Section, changed
from ..model.values import whole_number
from ..solver import InputError, Puzzle, grade
from ..solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from .barred import REPLACED, Ids, ids_in, replaced_in
from .candidates import Made
from .fill import Batch
from .lapses import SHORT_OF, Lapses
from .parallel.workers import Workers
from .records import MADE_TO_ORDER, language_of, order_keys, section_of

_IN_MEMORY = 1 << 24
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
    with Replacement(Selection(number=number, date=date), seed, exclude, time_limit) as job:
        job.read(source)
        job.make(progress)
        for warning in job.lapses.warnings():
            warnings.warn(warning, stacklevel=2)
        return replace(job.empty_pack(), puzzles=tuple(map(puzzle_from_line, job.lines())))


class _Standing(NamedTuple):
    """What the order of scores depends on."""

    score: float
    chapter: object
    kind: object  # size and level


class Replacement:
    """Keeps the pack in a temporary file, so that an output may take the place of the input."""

    def __init__(self, selection: Selection, seed: int | None, exclude: Sources, time_limit: float) -> None:
        self._selection = selection
        if not self._selection:
            raise InputError("say which puzzle to replace, with `number` or `date`")
        self._seed = None if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        self._time_limit = checked_time_limit(time_limit)
        self._exclude = exclude
        self._header: Mapping[str, Any] | None = None
        self._standings: list[_Standing] = []
        self._barred = Ids()
        self.old: dict[int, Entry] = {}  # by index
        self.new: dict[int, dict[str, Any]] = {}
        self._sections: dict[int, Section] = {}
        self.notes: list[str] = []
        self.lapses = Lapses()
        self._spool = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    def __enter__(self) -> "Replacement":
        return self

    def __exit__(self, *error: object) -> None:
        self._spool.close()

    def __len__(self) -> int:
        return len(self._standings)

    def read(self, source: PathLike | Pack) -> None:
        with open_source(source) as opened:
            self._header = opened.header
            ids = [id for pending in opened.entries for id in self._keep(load(pending))]
        self._selection.check_found(len(self))
        if not self.old:
            raise InputError("no puzzle has both that `number` and that `date`")
        self.notes += self._selection.days.notes
        self._sections = {index: section_of(entry, index, self._header) for index, entry in self.old.items()}
        self._barred = Ids(chain(ids, self._replaced_before(), replaced_in(self._header), *ids_in(self._exclude)))
        request = (self._header or {}).get("request")
        if isinstance(request, dict) and "excluded" in request and not self._exclude:
            self.notes.append(
                "the pack was made with `exclude`; give the same files here, to be sure of the new puzzle"
            )

    def _keep(self, entry: Entry) -> list[str]:
        """The ids that its place has held."""
        grid, fields = grid_of(entry), entry.fields
        if not is_pack_record(fields) or not isinstance(fields["score"], int | float):
            raise InputError(f"{entry.place} is not a puzzle of a pack; make one first, with `hitori export`")
        if self._selection.days.takes(entry) and self._selection.takes_number(len(self) + 1):
            self.old[len(self)] = entry
        self._standings.append(_Standing(fields["score"], fields.get("section"), (grid.size, fields["level"])))
        grader = grader_of(fields, self._header)
        with file_errors("a temporary file", "write"):
            self._spool.write(record_line(fields if grader == FIRST_GRADER else {**fields, "grader": grader}) + b"\n")
        return [grid.id, *replaced_in(fields)]

    def _replaced_before(self) -> list[str]:
        listed = (self._header or {}).get(REPLACED, [])
        if not isinstance(listed, list) or not all(map(Ids.is_id, listed)):
            raise InputError(f"the pack's key {REPLACED!r} must be a list of ids; give your own key another name")
        return listed

    def make(self, progress: Progress | None) -> None:
        for done, (index, old) in enumerate(self.old.items(), 1):
            made = self._fresh(index, grid_of(old).id)
            self._barred.add(made.id)
            self.lapses.count(self._sections[index], made.line)
            self._standings[index] = self._standings[index]._replace(score=made.score)
            self.new[index] = self._in_place_of(old, puzzle_from_line(made.line), self._sections[index])
            if progress:
                progress(done, len(self.old))

    def _fresh(self, index: int, old_id: str) -> Made:
        section = self._sections[index]
        seed = int.from_bytes(hashlib.sha256(f"{self._seed}/{old_id}".encode()).digest()[:7])
        low, high = (0, math.inf) if date_of(self.old[index].fields) else _room(self._standings, index)
        if (low, high) != (0, math.inf) and (made := self._steered(section, seed, low, high)):
            return made
        batch, drawn = self._batch(changed(section, count=_DRAWS), seed), []
        for made in batch.make(Workers(1), None):
            if low <= made.score <= high:
                return made
            drawn.append(made)
        if not drawn:
            raise RequestNotMet(f"puzzle {index + 1} cannot be replaced: {batch.reason}")
        made = min(drawn, key=lambda made: max(low - made.score, made.score - high))
        self.notes.append(
            f"no fresh puzzle scored {low:g} to {high:g}, as its neighbours ask, so puzzle {index + 1} is out of order"
        )
        return made

    def _steered(self, section: Section, seed: int, low: float, high: float) -> Made | None:
        least, most = section.score_bounds
        if least <= high and low <= most:
            low, high = max(low, least), min(high, most)
        try:
            narrowed = changed(section, level=section.level, score=(low, None if high == math.inf else high))
        except (InputError, RequestNotMet):
            return None
        return next(self._batch(narrowed, seed).make(Workers(1), None), None)

    def _batch(self, section: Section, seed: int) -> Batch:
        return Batch(Recipe([section], seed=seed), self._time_limit, self._barred)

    def _in_place_of(self, old: Entry, puzzle: Puzzle, section: Section) -> dict[str, Any]:
        """The date and the user's own keys belong to the place. What a command has said of the old grid does not."""
        extra = order_keys(section) | {key: one for key, one in puzzle.extra.items() if key == SHORT_OF}
        fresh = puzzle_record(replace(puzzle, extra=extra), language_of(old))
        stale = {*OWN_KEYS, *fresh, MADE_TO_ORDER, SHORT_OF, *grade(puzzle.grid, time_limit=self._time_limit).to_dict()}
        kept = {key: one for key, one in old.fields.items() if key not in stale and not key.startswith("original_")}
        if own := [key for key in kept if key not in ("date", REPLACED)]:
            self.notes.append(f"{old.place}: its keys {', '.join(map(repr, own))} are kept; see that they still fit")
        return fresh | kept

    def list_replaced_on_a_puzzle(self) -> None:
        """For JSON Lines, which has no keys of its own. A user's key of that name is left alone."""
        first = next(iter(self.new.values()))
        if first.get(REPLACED, []) == replaced_in(first):
            first[REPLACED] = [*replaced_in(first), *self.empty_pack().extra[REPLACED]]

    def empty_pack(self) -> Pack:
        pack, gone = pack_from_header(self._header), [grid_of(entry).id for entry in self.old.values()]
        return replace(pack, extra={**pack.extra, REPLACED: [*self._replaced_before(), *gone]})

    def lines(self) -> Iterator[bytes]:
        self._spool.seek(0)
        return (
            record_line(self.new[index]) if index in self.new else line[:-1] for index, line in enumerate(self._spool)
        )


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
