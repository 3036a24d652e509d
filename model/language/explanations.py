"""Steps and broken rules in words, made from their data alone."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...solver import Cell, Grade, Grid, Step, Technique, Verdict, Violation
from ...solver.grid import GridLike, as_grid, distance
from ...solver.logic.scene import wall_of
from .arguments import Argument
from .phrases import Phrases, sentence
from .words import Words

WORDING = 4  # counts the releases that worded steps anew. A pack records it, so that `verify` knows what to expect

_WORDS, _WORDS_A_SET = 25, 20  # a step whose name and reason take more is told briskly
_MOST_OPEN = 20  # cells that are named where solutions differ
_IN_A_LINE = (Technique.SANDWICH, Technique.PAIR, Technique.FLANKED_PAIR)


class Told(NamedTuple):
    """A step in words, in parts."""

    name: str  # of the idea
    reason: str  # the idea, and what it decides
    routine: str  # the twins and neighbours that follow, if any do

    @property
    def text(self) -> str:
        return f"{self.name}. {self.reason} {self.routine}".rstrip()


def describe(item: Step | Violation, grid: GridLike, language: str = "en") -> str:
    """A step as a teacher would tell it, or a broken rule, in one of LANGUAGES."""
    teller = Teller(as_grid(grid), Words(language))
    return teller.step(item) if isinstance(item, Step) else sentence(teller.problem(item))


def told_steps(steps: Iterable[Step], grid: Grid, words: Words | None = None) -> list[dict[str, Any]]:
    """Steps as JSON holds them, each with its text."""
    teller = Teller(grid, words or Words())
    return [step.to_dict() | {"text": teller.step(step)} for step in steps]


def name_of(idea: str, words: Words) -> str:
    """The printed name of a technique, or of a kind of step."""
    return words("name_" + idea.replace("-", "_"))


class Teller(Phrases):
    def step(self, step: Step) -> str:
        return self.told(step).text

    def told(self, step: Step) -> Told:
        """The fullest telling that is short enough, or else the shortest. No part of an argument is left out."""
        name, reason = name_of(step.kind, self.words), ""
        most = _WORDS + _WORDS_A_SET * len(step.sets) if step.sets or not step.assume else math.inf
        for reason in self._tellings(step):
            if len(re.findall(r"\w+", f"{name} {reason}")) <= most:
                break
        return Told(name, reason, " ".join(self._routine(step)))

    def look(self, step: Step) -> str:
        """Where to look, without the move."""
        words, because, technique = self.words, step.because, step.technique
        if step.sets:
            return words("look_at", cells=self.sets(step.sets))
        if step.assume:
            return words("look_what_if", cells=self.name(step.assume.cell))
        if technique in _IN_A_LINE or technique is Technique.TWIN:
            decided = step.conclusion()[0]
            row, column = because[0]
            line = "row" if [*because[1:], *decided][0][0] == row else "column"
            return words(f"look_{line}", number=self.grid[because[0]], row=row + 1, column=column + 1)
        if technique is Technique.CLOSING:
            return words("look_rest")
        if technique in (Technique.NEIGHBOUR, Technique.LAST_EXIT) or not because:
            return words("look_around", cells=self.name(because[0] if because else _first(step)))
        if technique is Technique.WALL:
            return words("look_wall", cells=self.name(because[0]))
        return words("look_at", cells=self.cells(sorted(because)))

    def ending(self, result: Grade) -> str:
        """Where the steps leave a grid that is no puzzle."""
        if result.broken:
            return self.words("ends_broken", problem=self.problem(result.broken))
        if result.verdict is Verdict.NONE:
            return self.words("ends_search")
        return self.words("ends_open", cells=self.some(result.differ, _MOST_OPEN)) if result.differ else ""

    def _tellings(self, step: Step) -> Iterator[str]:
        if step.assume:
            return (Argument(step, self, is_brisk).told() for is_brisk in (False, True))
        return (self._reason(step, listed) for listed in (6, 3, 1))

    def _routine(self, step: Step) -> Iterator[str]:
        """A sentence for the twins that follow, and one for the neighbours."""
        if twins := sorted(cell for later in step.then for cell in later.shaded):
            yield self.words.counted(len(twins), "twin_then", "twins_then", twins=self.some(twins))
        if any(later.white for later in step.then):
            yield self.words.counted(len(step.shaded), "neighbour_then", "neighbours_then")

    def _reason(self, step: Step, listed: int) -> str:
        because, technique = step.because, step.technique
        key = technique.replace("-", "_")
        values = {"cell": self.name(_first(step)), "result": self.result(step, listed), "cut_off": self.saved_by(step)}
        if technique is Technique.WALL:
            key = "wall_loop" if wall_of(because, step.white[0]).loop else "wall" if because else "wall_alone"
        elif technique is Technique.SANDWICH and self.grid[step.white[0]] == self.grid[because[0]]:
            key, values = "triple", values | self._pattern(step)
        elif technique not in (Technique.CLOSING, Technique.SEARCH):
            values |= self._pattern(step)
        return self.words(key, **values)

    def _pattern(self, step: Step) -> dict[str, Any]:
        """The placeholders for the cells that a step rests on."""
        grid, technique = self.grid, step.technique
        because = step.because[:1] if technique is Technique.LAST_EXIT else step.because
        ordered = sorted(because)
        values: dict[str, Any] = {"cells": self.some(ordered), "number": grid[because[0]]}
        values |= {"first": self.name(ordered[0]), "last": self.name(ordered[-1])}
        if technique is Technique.FLANKED_PAIR:
            values["other"] = grid[because[1]]
        elif technique is Technique.OFFSET_PAIR:
            values |= dict(zip(("near", "far", "beside", "offset"), map(self.name, because), strict=True))
        elif technique is Technique.CORNER_PAIR:
            near, far = sorted(because, key=lambda cell: distance(cell, step.white[0]) != 1)
            values |= {"near": self.name(near), "far": self.name(far)}
        elif technique is Technique.EDGE_PAIRS:
            beside = [(gap, cell) for gap in step.conclusion()[1] for cell in because if distance(gap, cell) == 1]
            cases = ({"cell": self.name(gap), "cut_off": self.name(cell)} for gap, cell in beside)
            values["cases"] = " ".join(self.words("cases_touch_or_wall_brisk", **case) for case in cases)
        elif technique is Technique.CORNER_SQUARE:
            values["other_two"] = self.cells(sorted(because[1:3]))
        return values


def _first(step: Step) -> Cell:
    return next(cell for cells in step.conclusion() for cell in cells)
