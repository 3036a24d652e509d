"""The grid of numbers, and the words used for it everywhere.

cell     (row, column), from 0; people see it as r3c4, from 1
blank    a cell with no number (None); it has no twins
twins    equal numbers in one row or column
pair     two twins side by side
wall     shaded cells joined at their corners; the border counts as one piece of wall
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from numbers import Integral

from .canonical import canonical_id
from .errors import InputError, quoted

Cell = tuple[int, int]

MAX_SIDE = 100
MAX_NUMBER = 9999
_MOST_NAMED = 40


def cell_name(cell: Cell) -> str:
    """The name that people see: (2, 3) is 'r3c4'."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_names(cells: Sequence[Cell]) -> str:
    """'r1c1, r1c2'. A long list is cut short, and says by how much."""
    named = ", ".join(map(cell_name, cells[:_MOST_NAMED]))
    return named if len(cells) <= _MOST_NAMED else f"{named} and {len(cells) - _MOST_NAMED:,} more"


def distance(one: Cell, other: Cell) -> int:
    """In steps across and down. Neighbours are 1 apart."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def cell_lists(cells: Iterable[Cell]) -> list[list[int]]:
    """Cells as JSON holds them."""
    return [list(cell) for cell in cells]


@dataclass(frozen=True, init=False, repr=False)
class Grid:
    """An immutable rectangle of numbers and blanks: `Grid([[1, 1], [1, 2]])`."""

    numbers: tuple[tuple[int | None, ...], ...]

    def __init__(self, numbers: Iterable[Iterable[int | None]]) -> None:
        object.__setattr__(self, "numbers", _checked_rows(numbers))

    @property
    def rows(self) -> int:
        return len(self.numbers)

    @property
    def columns(self) -> int:
        return len(self.numbers[0])

    @property
    def size(self) -> str:
        """ROWSxCOLUMNS."""
        return f"{self.rows}x{self.columns}"

    @cached_property
    def id(self) -> str:
        """32 hex digits, shared by all rotations, reflections and renamings of this grid."""
        return canonical_id(self.numbers)

    @cached_property
    def twins_id(self) -> str:
        """16 hex digits, shared by all grids with the same twins. They are one puzzle, whatever their other numbers."""
        from .twins import twins_id  # NumPy is slow to import

        return twins_id(self.numbers)

    def __getitem__(self, cell: Cell) -> int | None:
        if isinstance(cell, int | slice):
            raise TypeError("a grid is indexed by a cell, as grid[row, column]; its rows are grid.numbers")
        return self.numbers[cell[0]][cell[1]]

    def __iter__(self) -> Iterator[tuple[int | None, ...]]:
        """The rows."""
        return iter(self.numbers)

    def __repr__(self) -> str:
        return f"Grid({self.to_lists()})"

    def __str__(self) -> str:
        labels = [["." if number is None else str(number) for number in row] for row in self.numbers]
        width = max(len(label) for row in labels for label in row)
        return "\n".join(" ".join(label.rjust(width) for label in row) for row in labels)

    def _repr_svg_(self) -> str:
        """Notebooks show this."""
        from ..publish.pictures.images import to_svg

        return to_svg(self)

    def to_lists(self) -> list[list[int | None]]:
        return [list(row) for row in self.numbers]

    def cells(self) -> Iterator[Cell]:
        """Every cell, row by row."""
        return product(range(self.rows), range(self.columns))


GridLike = Grid | Iterable[Iterable[int | None]]


def as_grid(grid: GridLike) -> Grid:
    return grid if isinstance(grid, Grid) else Grid(grid)


def trusted_grid(rows: Iterable[Iterable[int | None]]) -> Grid:
    """A grid of the generator's own numbers, which need no check."""
    grid = object.__new__(Grid)
    vars(grid)["numbers"] = tuple(map(tuple, rows))
    return grid


def neighbours(grid: Grid, cell: Cell) -> list[Cell]:
    """The cells that share a side with `cell`."""
    row, column = cell
    rows, columns = grid.rows, grid.columns
    around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
    return [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns]


@lru_cache(maxsize=2)
def twin_groups(grid: Grid) -> Sequence[Sequence[Cell]]:
    """Each set of two or more equal numbers in one line: rows first, then columns."""
    rows, columns = enumerate(grid.numbers), enumerate(zip(*grid.numbers, strict=True))
    in_rows = [[(row, column) for column in places] for row, line in rows for places in _repeats(line)]
    return in_rows + [[(row, column) for row in places] for column, line in columns for places in _repeats(line)]


def _repeats(line: Iterable[int | None]) -> list[list[int]]:
    places: dict[int | None, list[int]] = {}
    for place, number in enumerate(line):
        places.setdefault(number, []).append(place)
    return [found for number, found in places.items() if number is not None and len(found) > 1]


def _checked_rows(numbers: Iterable[Iterable[int | None]]) -> tuple[tuple[int | None, ...], ...]:
    rows = _limited(numbers, "a grid must be a list of rows", "the grid has more than {} rows")
    if not rows:
        raise InputError("the grid has no rows")
    checked = tuple(_checked_row(row, index) for index, row in enumerate(rows))
    for index, row in enumerate(checked):
        if len(row) != len(checked[0]):
            raise InputError(f"row {index + 1} has {len(row)} cells, but row 1 has {len(checked[0])}")
    return checked


def _checked_row(row: Iterable[int | None], index: int) -> tuple[int | None, ...]:
    name = f"row {index + 1}"
    cells = _limited(row, name + " must be a list of numbers", name + " has more than {} cells")
    if not cells:
        raise InputError(f"{name} is empty")
    if set(map(type, cells)) == {int} and min(cells) >= 0 and max(cells) <= MAX_NUMBER:
        return cells
    return tuple(_checked_number(number, (index, column)) for column, number in enumerate(cells))


def _limited(items: Iterable, wrong_type: str, too_many: str) -> tuple:
    if type(items) not in (list, tuple):
        if isinstance(items, str | bytes | dict) or not isinstance(items, Iterable):
            raise InputError(f"{wrong_type}, not {quoted(items)}")
        items = [item for item, _ in zip(items, range(MAX_SIDE + 1), strict=False)]
    taken = tuple(items)
    if len(taken) > MAX_SIDE:
        raise InputError(too_many.format(MAX_SIDE))
    return taken


def _checked_number(number: object, cell: Cell) -> int | None:
    if number is None:
        return None
    whole = isinstance(number, Integral) or (isinstance(number, float) and number.is_integer())
    if isinstance(number, bool) or not whole or not 0 <= (value := int(number)) <= MAX_NUMBER:  # type: ignore
        raise InputError(
            f"{cell_name(cell)} holds {quoted(number)}; a cell is a whole number from 0 to {MAX_NUMBER}, or blank"
        )
    return value
