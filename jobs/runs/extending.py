"""Extending a pack: each of its puzzles stays as it stands, and takes a place of the recipe."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...formats import Entry, Pack
from ...formats.checking.intake import Intake
from ...formats.readers.entries import load
from ...formats.readers.sources import grid_of
from ...formats.reading import open_source
from ...generator.barred import replaced_in
from ...generator.candidates import Made
from ...generator.records import MADE_TO_ORDER, order_keys
from ...model.pack import FIRST_GRADER, date_of, grader_of, is_pack_record, pack_from_header, record_line
from ...model.paths import PathLike
from ...model.request.recipe import MAX_SEED, Recipe, calendar, counts
from ...solver import InputError
from ...solver.cancelling import checkpoint


class Extension:
    """Creating one reads the pack, and checks each puzzle as `export` does."""

    def __init__(self, source: PathLike | Pack, recipe: Recipe, time_limit: float) -> None:
        self.recipe, self._calendar = recipe, calendar(recipe)
        self._orders = [order_keys(section).get(MADE_TO_ORDER) for section in recipe.sections]
        self._counts, self._wanted, self._latest = [0] * len(recipe.sections), counts(recipe), 0
        with open_source(source) as opened:
            pack, self.gone = pack_from_header(opened.header), replaced_in(opened.header)
            self.puzzles = list(self._kept(map(load, opened.entries), opened.header, Intake(time_limit)))
        self.extra = pack.extra
        inherits_seed = recipe.seed is None and type(pack.seed) is int and 0 <= pack.seed <= MAX_SEED
        self.recipe = replace(
            recipe, title=recipe.title or pack.title, seed=pack.seed if inherits_seed else recipe.seed
        )

    def _kept(self, entries: Iterator[Entry], header: Mapping[str, Any] | None, intake: Intake) -> Iterator[Made]:
        seen: set[str] = set()
        for entry in entries:
            checkpoint()
            id, fields = grid_of(entry).id, entry.fields
            if not is_pack_record(fields):
                raise InputError(f"{entry.place} is not a puzzle of a pack; make one first, with `hitori export`")
            if id in seen:
                raise InputError(f"{entry.place} repeats an earlier puzzle; `hitori export` leaves such ones out")
            score, grader = intake.adopt(entry, header).puzzle.score, grader_of(fields, header)
            place = self._latest = self._place_of(entry)
            line = record_line(fields if grader == FIRST_GRADER else {**fields, "grader": grader})
            yield Made(place, self._counts[place], score, id, line)  # as if made by its candidate, so that those go on
            seen.add(id)
            self._counts[place] += 1
            self.gone += replaced_in(fields)

    def _place_of(self, entry: Entry) -> int:
        """In a calendar its date decides. Elsewhere its chapter's name does; or, with none, its size and level."""
        grid, fields, sections = grid_of(entry), entry.fields, self.recipe.sections
        if self._calendar:
            if not (day := date_of(fields)):
                raise InputError(f"{entry.place} has no date, so a calendar cannot `extend` it")
            return self._calendar.place_of(day) or 0
        name, kind = fields.get("section"), ((grid.rows, grid.columns), fields["level"])
        fits = [
            (is_alike, fields.get(MADE_TO_ORDER) == order, place >= self._latest, count < wanted, -place)
            for place, (section, order, count, wanted) in enumerate(
                zip(sections, self._orders, self._counts, self._wanted, strict=True)
            )
            if ((is_alike := (section.size, section.level) == kind) or name) and section.name == name
        ]
        if not fits:
            wanted = f"section named {name!r}" if name else f"unnamed section for {fields['level']} {grid.size}"
            raise InputError(f"{entry.place} must stay, but the request has no {wanted}; add one")
        return -max(fits)[-1]
