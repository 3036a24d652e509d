"""The rule checker: one independent pass for each of the three rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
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
    shaded = marked(position, SHADED)
    return [*_white_twins(grid, position), *_shaded_neighbours(shaded), *_cut_off_cells(grid, shaded)]


def _white_twins(grid: Grid, marks: Marks) -> Iterator[Violation]:
    for group in twin_groups(grid):
        whites = [(row, column) for row, column in group if marks[row][column] == WHITE]
        for twins in combinations(whites, 2):
            yield Violation(Rule.TWINS, twins)


def _shaded_neighbours(cells: list[Cell]) -> Iterator[Violation]:
    shaded = set(cells)
    for row, column in cells:
        for other in ((row, column + 1), (row + 1, column)):
            if other in shaded:
                yield Violation(Rule.NEIGHBOURS, ((row, column), other))


def _cut_off_cells(grid: Grid, shaded: list[Cell]) -> Iterator[Violation]:
    """Undecided cells count too. Each region has a cell beside its wall, which cannot be shaded, so stays white."""
    if len(found := regions(grid.rows, grid.columns, shaded)) != 1:
        groups = tuple(cells_in(region, grid.columns) for region in found)
        yield Violation(Rule.CUT_OFF, cells_in(sum(found[1:]), grid.columns), groups)


def regions(rows: int, columns: int, shaded: Iterable[Cell]) -> list[int]:
    """The other cells, joined by their sides, the largest region first.

    A region is a number with a bit for each cell, and a spare bit after each row. Each shift moves it by one cell.
    """
    width, found = columns + 1, []
    left = int(("0" + "1" * columns) * rows, 2) & ~sum({1 << row * width + column for row, column in shaded})
    while left:
        region, grown = 0, left & -left
        while grown != region:
            region = grown
            grown = (region | region << 1 | region >> 1 | region << width | region >> width) & left
        found.append(region)
        left ^= region
    return sorted(found, key=int.bit_count, reverse=True)


def cells_in(region: int, columns: int) -> tuple[Cell, ...]:
    return tuple(divmod(bit.start(), columns + 1) for bit in re.finditer("1", f"{region:b}"[::-1]))
