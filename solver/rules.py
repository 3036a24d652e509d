"""The rule checker: one plain, independent pass for each of the three rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from typing import Any

from .grid import Cell, Grid, GridLike, as_grid, cell_lists, twin_groups
from .marks import SHADED, WHITE, Marks, checked_marks, marked


class Rule(StrEnum):
    """The three rules, named by what breaks them."""

    TWINS = "twins"
    NEIGHBOURS = "neighbours"
    CUT_OFF = "cut-off"


@dataclass(frozen=True)
class Violation:
    """One broken rule.

    `cells` are the two white twins, the two shaded neighbours, or the cells cut off from the largest group.
    For `cut-off`, `groups` holds every group of unshaded cells, largest first; both are empty if all are shaded.
    At the end of a what-if, `wall` holds the shaded cells that do the cutting, in place of `groups`.
    """

    rule: Rule
    cells: tuple[Cell, ...]
    groups: tuple[tuple[Cell, ...], ...] = ()
    wall: tuple[Cell, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"rule": self.rule.value, "cells": cell_lists(self.cells)}
        if self.groups:
            record["groups"] = [cell_lists(group) for group in self.groups]
        if self.wall:
            record["wall"] = cell_lists(self.wall)
        return record


def check(grid: GridLike, marks: Sequence[str]) -> list[Violation]:
    """Every violation in a position. With undecided cells, only what no further mark can mend."""
    grid = as_grid(grid)
    position = checked_marks(grid, marks)
    return [*_white_twins(grid, position), *_shaded_neighbours(position), *_cut_off_cells(position)]


def _white_twins(grid: Grid, marks: Marks) -> Iterator[Violation]:
    for group in twin_groups(grid):
        whites = [(row, column) for row, column in group if marks[row][column] == WHITE]
        for twins in combinations(whites, 2):
            yield Violation(Rule.TWINS, twins)


def _shaded_neighbours(marks: Marks) -> Iterator[Violation]:
    cells = marked(marks, SHADED)
    shaded = set(cells)
    for row, column in cells:
        for other in ((row, column + 1), (row + 1, column)):
            if other in shaded:
                yield Violation(Rule.NEIGHBOURS, ((row, column), other))


def _cut_off_cells(marks: Marks) -> Iterator[Violation]:
    """Undecided cells count too. Each region has a cell beside its wall, which cannot be shaded, so stays white."""
    if len(regions := _unshaded_regions(marks)) != 1:
        groups = tuple(tuple(sorted(region)) for region in regions)
        yield Violation(Rule.CUT_OFF, tuple(sorted(cell for group in groups[1:] for cell in group)), groups)


def _unshaded_regions(marks: Sequence[str]) -> list[list[Cell]]:
    """The regions of cells that are not shaded, joined by their sides, largest first."""
    cells = [(r, c) for r, line in enumerate(marks) for c, mark in enumerate(line) if mark != SHADED]
    unseen = set(cells)
    regions = []
    for start in cells:
        if start not in unseen:
            continue
        unseen.remove(start)
        region = [start]
        for row, column in region:
            for other in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)):
                if other in unseen:
                    unseen.remove(other)
                    region.append(other)
        regions.append(region)
    return sorted(regions, key=len, reverse=True)
