"""The work of an export: its puzzles are selected, checked, put in order and numbered."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ...formats.checking.audit import claims_to_be_ours
from ...formats.checking.intake import Intake, UnsoundPuzzle
from ...formats.outputs.output import Output, Written, check_outputs
from ...formats.readers.entries import Entry, load
from ...formats.readers.sources import grid_of
from ...formats.reading import open_source
from ...formats.selection import Selection
from ...formats.shelf import BY_RATING, ORDERS, Shelf, Standing, sort_key
from ...model.pack import Pack, pack_from_header
from ...model.paths import PathLike
from ...model.print_options import PrintOptions
from ...model.values import choice, text
from ...publish.chapters import Preview, preview_of
from ...publish.job import Item, Progress
from ...solver import Grid, InputError, Level, grade
from ...solver.cancelling import checkpoint
from ...solver.verdicts import checked_time_limit
from ..ignored import ignored
from .days_before import Candidate, days_before
from .seen import Seen

_PROVENANCE = ("title", "seed", "generator", "request")
_LOOK_AHEAD = 5  # times an output's limit: so many puzzles are counted before any is checked


class Export:
    """Gathers and checks all the puzzles, then writes each output. Memory is flat unless they are sorted or drawn."""

    def __init__(
        self,
        outputs: list[Output],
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
        self._intake = intake._replace(time_limit=checked_time_limit(intake.time_limit))
        self.as_pack = any(output.needs_solutions for output in outputs)
        self.grades = bool(self.as_pack or selection.levels or self._order in BY_RATING or options.manifest)
        self._links = any(output.answers_next for output in outputs)
        self._numbers = array("q")  # in the input, of the puzzles on the shelf
        self._linked: list[Candidate] = []
        self._most = min((output.most for output in outputs if output.most), default=0)
        self._has_chapters = any(output.format.has_chapters and not output.is_series for output in outputs)
        self._headers: list[Mapping[str, Any] | None] = []
        self.notes: list[str] = []
        self._read = self._total = self._duplicates = 0
        self._moved = False
        self._check(self._title, Counter(), 1, replaces=keep_numbers)  # which number a name will have is not known
        self.shelf, self._seen = Shelf(in_memory=bool(self._most)), Seen()

    def __enter__(self) -> "Export":
        return self

    def __exit__(self, *error: object) -> None:
        self.shelf.close()
        self._seen.close()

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
        if not self.shelf.count:
            raise InputError(f"none of the {self._read} puzzles is selected")
        self.notes += self._selection.days.notes
        if self._duplicates:
            self.notes.append(f"left out {self._duplicates} duplicate(s) of earlier puzzles")
        self._moved = self.shelf.sort()

    def _candidates(
        self, sources: Iterable[PathLike | Pack], format: str | None, key: str | None
    ) -> Iterator[Candidate]:
        before = None
        for source in sources:
            with open_source(source, format, key) as opened:
                self._headers.append(opened.header)
                self._total = self._read + (opened.total or 0)
                for pending in opened.entries:
                    self._read += 1
                    candidate, days = Candidate(self._read, pending, opened.header), self._selection.days
                    if (not days or days.takes(load(pending))) and self._selection.takes_number(self._read):
                        yield candidate._replace(before=before)
                    before = candidate if self._links else None

    def _refuse_too_many(self, candidates: list[Candidate]) -> None:
        """Count those that would be taken, by the ids and levels that they claim. A false claim fails anyway."""
        levels, taken = self._selection.levels, set[object]()
        for number, pending, header, _ in candidates:
            entry = load(pending)
            grid, claims = grid_of(entry), entry.fields if claims_to_be_ours(entry, header) else {}
            if self._selection.takes_grid(grid, entry.fields.get("id")) and (
                not levels or str(claims.get("level")) in levels
            ):
                taken.add(str(claims.get("id") or grid.id) if self.as_pack else number)
                self._check_count(len(taken))

    def _check_count(self, count: int) -> None:
        for output in self._outputs:
            output.check_count(count, so_far=True)

    def _take(self, candidate: Candidate) -> None:
        checkpoint()
        entry = load(candidate.pending)
        grid = grid_of(entry)
        if not self._selection.takes_grid(grid, entry.fields.get("id")):
            return
        item, level, score = self._rated(entry, grid, candidate.header)
        if self._selection.levels and level not in self._selection.levels:
            return
        if self.as_pack and self._seen.earlier(grid.id, candidate.number):
            self._duplicates += 1
            return
        try:
            for output in self._outputs:
                output.check_grid(grid)
        except InputError as error:
            raise InputError(f"{entry.place}: {error}") from None
        if entry.warning:
            self.notes.append(entry.warning)
        self._check_count(self.shelf.count + 1)
        rank = self._selection.rank(candidate.number, grid, entry.fields.get("id"))
        standing = Standing(sort_key(self._order, rank, level, score), self._chapter(item))
        self.shelf.add(item, standing if self._order or self._has_chapters else None)
        self._numbers.append(candidate.number)
        self._linked += [candidate] * self._links

    def _rated(
        self, entry: Entry, grid: Grid, header: Mapping[str, Any] | None
    ) -> tuple[Item, Level | None, float | None]:
        """A puzzle that goes only into formats for bare grids is graded only if its rating is asked for."""
        if self.as_pack:
            item = self._adopted(entry, header)
            return item, item.puzzle.level, item.puzzle.score
        result = grade(grid, time_limit=self._intake.time_limit) if self.grades else None
        listed = {"level": result.level} if result and self._options.manifest else {}  # not the one that it claims
        item = Item(record={**entry.fields, "grid": grid.to_lists(), **listed}, grid=grid)
        return item, result and result.level, result and result.score

    def _adopted(self, entry: Entry, header: Mapping[str, Any] | None) -> Item:
        try:
            return self._intake.adopt(entry, header)
        except UnsoundPuzzle as error:
            only_pictures = all(output.format.takes_drafts for output in self._outputs if output.needs_solutions)
            raise (
                UnsoundPuzzle(f"{error}; `draft=True` draws it, marked as a draft") if only_pictures else error
            ) from None

    def _chapter(self, item: Item) -> str | None:
        """The section that it is to join. Puzzles that were listed one by one, and a calendar's days, stay put."""
        stays = not self._has_chapters or item.date or (self._order and self._selection.names_puzzles)
        if stays and self._order not in BY_RATING:
            return None
        section = item.record.get("section")
        return section if isinstance(section, str) and section else None

    def write(self, progress: Progress | None) -> list[Written]:
        pack, count = self._empty_pack(), self.shelf.count
        self._number()
        for output in self._outputs:
            output.name_after(self.shelf)
        laid_out = any(output.format.check for output in self._outputs)
        self._check(pack.title, Counter(preview_of(item.puzzle) for item in (self.shelf if laid_out else ())), count)
        written = [output.write(pack, self.shelf, count, progress, replace=self._force) for output in self._outputs]
        return [replace(first, notes=(*self.notes, *first.notes)) for first in written[:1]] + written[1:]

    def _number(self) -> None:
        """Tell the outputs which numbers are kept, and which puzzles come after one that is not before them here."""
        first, keeps, count = self._options.first_number, self._keeps_numbers, self.shelf.count
        if not keeps and first == 1 and self._numbers[-1] != count and self._selection and next(iter(self.shelf)).date:
            unread = ignored({"keep_numbers": True}, self._options, self._outputs)
            self.notes += [] if unread else ["the selection is numbered from 1; `keep_numbers=True` keeps its numbers"]
        arrivals = self.shelf.arrivals() if keeps or self._links else []
        kept, before = [first - 1 + self._numbers[index] for index in arrivals if keeps], {}
        if self._links:
            selected = zip(self.shelf, (self._linked[index] for index in arrivals), strict=True)
            linked = selected if any(one.is_series for one in self._outputs) else islice(selected, 1)
            before = days_before(linked, kept or range(first, first + count), self._intake, keeps_numbers=keeps)
        for output in self._outputs:
            output.follow(kept, before)

    def _check(self, title: str | None, previews: Counter[Preview], count: int, *, replaces: bool = False) -> None:
        check_outputs(self._outputs, title, previews, count)
        for output in self._outputs:
            output.refuse_to_replace(count, self._force or replaces)

    def _empty_pack(self) -> Pack:
        """A seed and a request describe one whole pack in its order; after any change they move to `sources`."""
        packs = [pack_from_header(header) for header in self._headers]
        title = self._title or next((pack.title for pack in packs if pack.title), None)
        if len(packs) == 1 and self.shelf.count == self._read and not self._moved:
            return replace(packs[0], title=title)
        extra = {key: value for pack in reversed(packs) for key, value in pack.extra.items()}
        sources = [
            {key: header[key] for key in (*_PROVENANCE, *pack.extra) if key in header}
            for header, pack in zip(self._headers, packs, strict=True)
            if header
        ]
        return Pack((), title, extra=extra | {"sources": sources} if sources else extra)
