"""Writing a run's outputs from its journal, over no file but those that it wrote itself or was told to replace."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...formats import Pack
from ...formats.outputs.atomic import digest, remove_leftovers
from ...formats.outputs.output import Output, Written
from ...generator.fill import Batch
from ...generator.records import DEFAULT_LANGUAGE, steps_language
from ...model.pack import puzzle_from_line, puzzle_line
from ...model.request.ramp import blocks
from ...publish.job import Item
from .destinations import Outputs
from .journal import Journal
from .resume import is_first_release, why_not_finished


class Delivery:
    """A run that version 1.0 began has its steps in English. Its pack names no style, like the command that made it."""

    def __init__(self, outputs: Outputs, journal: Journal, batch: Batch, header: Mapping[str, Any]) -> None:
        self._outputs, self._journal, self._batch = outputs, journal, batch
        self._first_release, self._extra = is_first_release(header), header.get("extra", {})

    def check(self) -> None:
        self._outputs.refuse_to_replace(self._batch.recipe.count, self._is_ours)

    def write(self) -> tuple[Written, ...]:
        outputs, count = self._outputs, self._batch.done
        for output in outputs.all:
            output.name_after(self._items())
        outputs.refuse_to_replace(count, self._is_ours)
        if self._journal.was_left:
            remove_leftovers(path for output in outputs.all for path in output.paths(count))
        return tuple(map(self._write, outputs.all))

    def _write(self, output: Output) -> Written:
        batch, allowed = self._batch, self._outputs.forces(output) or self._is_ours
        written = output.write(
            self._empty_pack(), self._items(), batch.done, replace=allowed, claim=self._journal.claim
        )
        notes = self._outputs.notes if output is self._outputs.pack else ()
        return replace(written, notes=(*written.notes, *notes))

    def _empty_pack(self) -> Pack:
        pack = replace(self._batch.empty_pack(), extra=self._extra)
        for section in pack.request["sections"] if pack.request and self._first_release else ():
            del section["style"]
        return pack

    def _items(self) -> Iterator[Item]:
        recipe = self._batch.recipe
        own = blocks(recipe.sections)
        if not self._batch.kept:
            lines = self._journal.lines(own)
        elif recipe.start:
            lines = self._journal.sorted_lines(lambda made: made.day)
        else:
            lines = self._journal.sorted_lines(
                lambda made: (own[made.section].places[0], made.score * own[made.section].by_score)
            )
        if self._first_release and (language := steps_language(recipe)) != DEFAULT_LANGUAGE:
            lines = (puzzle_line(puzzle_from_line(line), language) for line in lines)
        return (Item(line=line) for line in lines)

    def _is_ours(self, path: Path) -> bool:
        """Whether the file is as this run left it before it was interrupted. A power cut leaves empty ones."""
        journal = self._journal
        if journal.was_left and not path.stat().st_size:
            return True
        if journal.digests and digest(path) in journal.digests:
            return True
        named_only = path.name in journal.names and path == self._outputs.pack.path
        return named_only and not why_not_finished(path, self._batch.recipe, self._batch.excluded)
