"""The work of an export: its puzzles are selected, checked, put in order and numbered."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from operator import eq
from typing import NamedTuple

from ...formats.checking.audit import claims_to_be_ours
from ...formats.checking.intake import Intake, UnsoundPuzzle
from ...formats.outputs.output import Written
from ...formats.outputs.outputs import Outputs
from ...formats.readers.entries import Entry, Pending, grid_of, load
from ...formats.readers.sources import open_source
from ...formats.selection import Selection
from ...formats.shelf import Shelf
from ...model.pack import Pack, pack_from_header
from ...model.paths import PathLike
from ...model.print_options import PrintOptions
from ...model.records import Draft, date_of, is_pack_record
from ...model.upgrade import Header, is_before_twins_ids
from ...model.values import choice, text
from ...publish.job import Numbered, Progress
from ...solver import Grid, InputError, Puzzle, grade
from ...solver.cancelling import checkpoint
from ...solver.errors import within
from ..ignored import ignored
from .ordering import BY_RATING, ORDERS, Standing, in_order, sort_key
from .seen import Seen

_PROVENANCE = ("title", "seed", "generator", "request")
_LOOK_AHEAD = 5  # times an output's limit: so many puzzles are counted before any is checked


class Candidate(NamedTuple):
    number: int  # through all the sources, from 1
    pending: Pending
    header: Header
    first: int  # the number of the first puzzle of its source
    before: "Candidate | None" = None


class Export:
    """Gathers and checks all the puzzles, which wait on a shelf, and then writes each output."""

    def __init__(
        self,
        outputs: Outputs,
        selection: Selection,
        intake: Intake,
        options: PrintOptions,
        *,
        title: str | None,
        order: str | None,
        force: bool,
        keep_numbers: bool,
    ) -> None:
        self._options, self._keeps_numbers = options, keep_numbers
        self._outputs, self._selection, self._force = outputs, selection, force
        self._title = title and text("title", title)
        self._order = None if order is None else choice("order", order, ORDERS)
        self._intake = intake
        self.as_pack = any(output.needs_solutions for output in outputs)
        self.grades = bool(self.as_pack or selection.levels or self._order in BY_RATING or options.manifest)
        self._links = any(output.answers_next for output in outputs)
        self._numbers = array("q")  # in the input, of the puzzles on the shelf
        self._linked: list[Candidate] = []
        self._most = min((output.most for output in outputs if output.most), default=0)
        self._has_chapters = any(output.format.has_chapters and not output.is_series for output in outputs)
        self._headers: list[Header] = []
        self.notes: list[str] = []
        self._read = self._total = self._duplicates = 0
        self._standings: list[Standing] = []  # only if they may be moved
        outputs.check(None if keep_numbers else force, self._title)  # with kept numbers, the names are not known yet
        self.shelf, self._ids, self._twins = Shelf(remembers=bool(self._most)), Seen(), Seen()

    def gather(
        self, sources: Iterable[PathLike | Pack], format: str | None, key: str | None, progress: Progress | None
    ) -> None:
        rest = self._candidates(sources, format, key)
        ahead = list(islice(rest, _LOOK_AHEAD * self._most))
        if len(ahead) > self._most:
            self._refuse_too_many(ahead)
        for candidate in chain(ahead, rest):
            self._take(candidate)
            if progress:
                progress(candidate.number, max(self._total, self._read))
        self._selection.check_found(self._read)
        if not self.shelf:
            raise InputError(f"none of the {self._read} puzzles is selected")
        self.notes += self._selection.days.notes
        if self._duplicates:
            self.notes.append(f"left out {self._duplicates} duplicate(s) of earlier puzzles")

    def _candidates(
        self, sources: Iterable[PathLike | Pack], format: str | None, key: str | None
    ) -> Iterator[Candidate]:
        before = None
        for source in sources:
            with open_source(source, format, key) as opened:
                self._headers.append(opened.header)
                first, self._total = self._read + 1, self._read + (opened.total or 0)
                for pending in opened.entries:
                    self._read += 1
                    candidate, days = Candidate(self._read, pending, opened.header, first), self._selection.days
                    if (not days or days.takes(load(pending))) and self._selection.takes_number(self._read):
                        yield candidate._replace(before=before)
                    before = candidate if self._links else None

    def _refuse_too_many(self, candidates: list[Candidate]) -> None:
        """Count those that would be taken, by the ids and levels that they claim. A false claim fails anyway."""
        levels, taken = self._selection.levels, set[object]()
        for number, pending, header, *_ in candidates:
            entry = load(pending)
            grid, claims = grid_of(entry), entry.fields if claims_to_be_ours(entry, header) else {}
            if self._selection.takes_grid(grid, entry.fields.get("id")) and (
                not levels or str(claims.get("level")) in levels
            ):
                taken.add(str(claims.get("id") or grid.id) if self.as_pack else number)
                self._outputs.check_count(len(taken), so_far=True)

    def _take(self, candidate: Candidate) -> None:
        checkpoint()
        entry = load(candidate.pending)
        grid = grid_of(entry)
        if not self._selection.takes_grid(grid, entry.fields.get("id")):
            return
        puzzle, score = self._rated(entry, grid, candidate.header)
        if self._selection.levels and puzzle.level not in self._selection.levels:
            return
        if self.as_pack and self._is_duplicate(candidate, entry, grid):
            self._duplicates += 1
            return
        if entry.warning:
            self.notes.append(entry.warning)
        self._outputs.check_count(len(self.shelf) + 1, so_far=True)
        with within(entry.place):
            self._outputs.check_grid(grid)
            self.shelf.append(puzzle)
        if self._order or self._has_chapters:
            rank = self._selection.rank(candidate.number, grid, entry.fields.get("id"))
            self._standings.append(Standing(sort_key(self._order, rank, puzzle.level, score), self._chapter(puzzle)))
        self._numbers.append(candidate.number)
        self._linked += [candidate] * self._links

    def _is_duplicate(self, candidate: Candidate, entry: Entry, grid: Grid) -> bool:
        """Puzzles with equal twins that an earlier release put into one pack stay: they may have been handed out."""
        if self._ids.earlier(grid.id, candidate.number):
            return True
        earlier = self._twins.earlier(grid.twins_id, candidate.number)
        is_stored = is_before_twins_ids(candidate.header) if candidate.header else is_pack_record(entry.fields)
        if earlier and is_stored and earlier >= candidate.first:
            self.notes.append(f"{entry.place} has the same twins as puzzle {earlier}; `hitori replace` gives another")
            return False
        return bool(earlier)

    def _rated(self, entry: Entry, grid: Grid, header: Header) -> tuple[Puzzle | Draft, float | None]:
        """With its score. A grid that goes only into formats for bare grids is graded only if that is asked for."""
        if not self.as_pack:
            result = grade(grid, time_limit=self._intake.time_limit) if self.grades else None
            draft = Draft(grid, {**entry.fields, "grid": grid.to_lists()}, result and result.level)
            return draft, result and result.score
        try:
            return (puzzle := self._intake(entry, header)), puzzle.score
        except UnsoundPuzzle as error:
            if all(output.format.takes_drafts for output in self._outputs if output.needs_solutions):
                error.cause += "; `draft=True` draws it, marked as a draft"
            raise

    def _chapter(self, puzzle: Puzzle | Draft) -> str | None:
        """The section that it is to join. Puzzles that were listed one by one, days and pupils' puzzles stay put."""
        is_handed_out = puzzle.date or (self._options.pupils and isinstance(puzzle, Puzzle) and puzzle.pupil)
        stays = not self._has_chapters or is_handed_out or (self._order and self._selection.names_puzzles)
        return puzzle.section if isinstance(puzzle.section, str) and (self._order in BY_RATING or not stays) else None

    def write(self, progress: Progress | None) -> list[Written]:
        arrivals = in_order(self._standings) or range(len(self.shelf))
        self.shelf.reorder(arrivals)
        self._number(arrivals)
        is_as_read = len(arrivals) == self._read and all(map(eq, arrivals, count()))
        first, *others = self._outputs.write(self._pack(is_as_read), self._force, progress)
        return [replace(first, notes=(*self.notes, *first.notes)), *others]

    def _number(self, arrivals: Sequence[int]) -> None:
        """Tell the outputs which numbers are kept, and which puzzles come after one that is not before them here."""
        first, keeps, total = self._options.first_number, self._keeps_numbers, len(self.shelf)
        if not keeps and first == 1 and self._numbers[-1] != total and self._selection and self.shelf[0].date:
            unread = ignored({"keep_numbers": True}, self._options, self._outputs)
            self.notes += [] if unread else ["the selection is numbered from 1; `keep_numbers=True` keeps its numbers"]
        kept = [first - 1 + self._numbers[index] for index in arrivals if keeps]
        before = self._days_before(arrivals, kept or range(first, first + total)) if self._links else {}
        for output in self._outputs:
            output.follow(kept, before)

    def _days_before(self, arrivals: Sequence[int], printed: Sequence[int]) -> dict[int, Numbered]:
        """By index, the puzzle whose answer is printed with each, wherever that is not simply the one selected before.

        A dated puzzle follows the input's day before. Any other follows the input only if it keeps its number.
        """
        found, latest, is_series = {}, None, any(one.is_series for one in self._outputs)
        for index, arrival in enumerate(arrivals if is_series else arrivals[:1]):
            number, *_, before = self._linked[arrival]
            if before and before.number != latest:
                entry, own_day = load(before.pending), self.shelf[index].date
                day = date_of(entry.fields)
                if (day and day < own_day) if own_day else self._keeps_numbers:
                    has_number = self._keeps_numbers or (index == 0 and printed[0] > 1)
                    found[index] = Numbered(printed[index] - 1, self._intake(entry, before.header), None, has_number)
            latest = number
        return found

    def _pack(self, is_as_read: bool) -> Pack:
        """A seed and a request describe one whole pack in its order; after any change they move to `sources`."""
        packs = [pack_from_header(header) for header in self._headers]
        title = self._title or next((pack.title for pack in packs if pack.title), None)
        if len(packs) == 1 and is_as_read:
            return replace(packs[0], puzzles=self.shelf, title=title)
        extra = {key: value for pack in reversed(packs) for key, value in pack.extra.items()}
        sources = [
            {key: header[key] for key in (*_PROVENANCE, *pack.extra) if key in header}
            for header, pack in zip(self._headers, packs, strict=True)
            if header
        ]
        return Pack(self.shelf, title, extra=extra | {"sources": sources} if sources else extra)
