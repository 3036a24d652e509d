"""Cells, their states and broken rules, as parts of sentences."""

from collections.abc import Iterable, Sequence

from ...solver import Cell, Grid, Rule, Step, Violation, cell_name
from ...solver.logic.scene import wall_of
from .words import Words

_LISTED = 6  # a longer list of cells is counted, not named
_CUT_OFF_LISTED = 3


def sentence(clause: str) -> str:
    starts_with_cell = clause[1:2].isdigit()
    return (clause if starts_with_cell else clause[:1].upper() + clause[1:]) + "."


class Phrases:
    def __init__(self, grid: Grid, words: Words) -> None:
        self.grid, self.words = grid, words

    def cells(self, cells: Iterable[Cell]) -> str:
        return self._joined([cell_name(cell) for cell in cells])

    def some(self, cells: Sequence[Cell], most: int = _LISTED) -> str:
        """A long list is cut short: 'r1c1, r1c2 and 30 more'."""
        if len(cells) <= most:
            return self.cells(cells)
        named = max(most // 2, 1)
        return self._joined([*map(cell_name, cells[:named]), self.words("more", count=len(cells) - named)])

    def state(self, state: str, cells: Sequence[Cell], most: int | None = None) -> str:
        verb = "is" if len(cells) == 1 else "are"
        return self.words(f"{verb}_{state}", cells=self.some(cells, most or len(cells)))

    def result(self, step: Step) -> str:
        """What the idea itself decides."""
        by_state = zip(("shaded", "white"), step.conclusion(), strict=True)
        return self._joined([self.state(state, cells, _LISTED) for state, cells in by_state if cells])

    def wall(self, cells: Sequence[Cell], gap: Cell | None = None) -> str:
        """Every cell of a wall, for a user's wording that asks for them."""
        wall = wall_of(cells, gap)
        names = [cell_name(cell) for cell in wall.cells if cell != gap]
        return self._joined(names if wall.loop else [*names, self.words("border")])

    def cut_off(self, broken: Violation) -> str:
        return self.some(broken.cells, _CUT_OFF_LISTED)

    def problem(self, broken: Violation) -> str:
        words, cells = self.words, broken.cells
        if broken.rule is Rule.TWINS:
            return words("broken_twins", number=self.grid[cells[0]], cells=self.cells(cells))
        if broken.rule is Rule.NEIGHBOURS:
            return words("broken_neighbours", cells=self.cells(cells))
        if not cells:
            return words("broken_no_white")
        if broken.wall:
            return words("broken_wall", wall=self.wall(broken.wall), cells=self.cut_off(broken))
        groups = "; ".join(map(self.some, reversed(broken.groups)))
        key = "broken_cut_off_one" if len(cells) == 1 else "broken_cut_off"
        return words(key, cells=self.some(cells), groups=groups)

    def _joined(self, names: list[str]) -> str:
        return f"{', '.join(names[:-1])} {self.words('and')} {names[-1]}" if len(names) > 1 else "".join(names)
