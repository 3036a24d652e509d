"""Cells, their states and broken rules, as parts of sentences."""

from collections.abc import Collection, Iterable, Sequence

from ...solver import Cell, Grid, Rule, Step, Technique, Violation
from ...solver.grid import neighbours
from ...solver.logic.outline import cut_off_in
from .words import Words

_LISTED = 6  # a longer list of cells is counted, not named
_CUT_OFF_LISTED = 2  # more cells than this are named as an area
_AREAS = {  # by the corners of the grid that lie in it, in reading order
    (0,): "top_left",
    (1,): "top_right",
    (2,): "bottom_left",
    (3,): "bottom_right",
    (0, 1): "top",
    (2, 3): "bottom",
    (0, 2): "left",
    (1, 3): "right",
}


def sentence(clause: str) -> str:
    starts_with_cell = clause[1:2].isdigit()
    return (clause if starts_with_cell else clause[:1].upper() + clause[1:]) + "."


class Phrases:
    def __init__(self, grid: Grid, words: Words) -> None:
        self.grid, self.words = grid, words

    def name(self, cell: Cell) -> str:
        return self.words("cell_name", row=cell[0] + 1, column=cell[1] + 1)

    def cells(self, cells: Iterable[Cell]) -> str:
        return self.words.all_of([self.name(cell) for cell in cells])

    def some(self, cells: Sequence[Cell], most: int = _LISTED) -> str:
        """A long list is cut short: 'r1c1, r1c2 and 30 more'."""
        if len(cells) <= max(most, 2):
            return self.cells(cells)
        named = max(most // 2, 1)
        return self.words.all_of([*map(self.name, cells[:named]), self.words("more", count=len(cells) - named)])

    def state(self, state: str, cells: Sequence[Cell], most: int | None = None) -> str:
        return self.words.counted(len(cells), f"is_{state}", f"are_{state}", cells=self.some(cells, most or len(cells)))

    def result(self, step: Step, most: int = _LISTED, only: Collection[Cell] | None = None) -> str:
        """What the idea itself decides."""
        decided = ([cell for cell in cells if only is None or cell in only] for cells in step.conclusion())
        by_state = zip(("shaded", "white"), decided, strict=True)
        return self.words.all_of([self.state(state, sorted(cells), most) for state, cells in by_state if cells])

    def line(self, twins: Sequence[Cell]) -> dict[str, object]:
        """The placeholders for the number and the line of some twins."""
        row, column = twins[0]
        key = "line_row" if twins[1][0] == row else "line_column"
        return {"number": self.grid[twins[0]], "line": self.words(key, row=row + 1, column=column + 1)}

    def sets(self, sets: Iterable[Sequence[Cell]]) -> str:
        return self.words.all_of([self.words("set", **self.line(twins)) for twins in sets])

    def cut_off(self, broken: Violation) -> str:
        return self._area(broken.cells)

    def saved_by(self, step: Step) -> str:
        """What a wall or a pattern would cut off."""
        cells = cut_off_in(self.grid, step)
        if step.technique is not Technique.WALL:
            return self.cells(cells)
        cells = cells or step.white  # a grid of one cell has nothing else
        return self._area(cells, (one for cell in (*step.because, *step.white) for one in neighbours(self.grid, cell)))

    def _area(self, cells: Sequence[Cell], unshaded: Iterable[Cell] = ()) -> str:
        """If some of the cells may be shaded, the area is named after one that is known not to be."""
        if len(cells) <= _CUT_OFF_LISTED:
            return self.cells(cells)
        corners = [(row, column) for row in (0, self.grid.rows - 1) for column in (0, self.grid.columns - 1)]
        if area := _AREAS.get(tuple(place for place, corner in enumerate(corners) if corner in cells)):
            return self.words(f"area_{area}")
        down, across = (sum(places) / len(cells) for places in zip(*cells, strict=True))
        known = sorted(set(unshaded).intersection(cells), key=cells.index)
        middle = min(known or cells, key=lambda cell: abs(cell[0] - down) + abs(cell[1] - across))
        return self.words("area_around", cell=self.name(middle))

    def problem(self, broken: Violation) -> str:
        words, cells = self.words, broken.cells
        if broken.rule is Rule.TWINS:
            return words("broken_twins", number=self.grid[cells[0]], cells=self.cells(cells))
        if broken.rule is Rule.NEIGHBOURS:
            return words("broken_neighbours", cells=self.cells(cells))
        if not cells:
            return words("broken_no_white")
        if broken.wall:
            return words("broken_wall", cells=self.cut_off(broken))
        return words.counted(len(cells), "broken_cut_off_one", "broken_cut_off", cells=self.some(cells))
