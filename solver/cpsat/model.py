"""The CP-SAT model: one block for each rule. Variable i is true when the cell of row-major index i is shaded."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from ..grid import Cell, Grid
from .flow import channels, lone_cell, side_links, strongest_whirl
from .runner import Model, Response, ortools

Clause = list[int]  # literals, at least one of which is true. The opposite of the literal x is ~x


def is_white(grid: Grid, cells: Iterable[Cell]) -> list[int]:
    """A literal for each cell."""
    return list(map(_white_literals(grid.rows, grid.columns).__getitem__, cells))


@lru_cache(maxsize=16)
def _white_literals(rows: int, columns: int) -> dict[Cell, int]:
    return {divmod(index, columns): ~index for index in range(rows * columns)}


def is_shaded(grid: Grid, cells: Iterable[Cell]) -> list[int]:
    return [~literal for literal in is_white(grid, cells)]


def shaded_in(grid: Grid, response: Response) -> frozenset[Cell]:
    return frozenset(compress(grid.cells(), response.solution))


def build_model(
    grid: Grid, twins: Iterable[Iterable[Cell]] = (), clauses: Iterable[Clause] = (), white: Iterable[Cell] = ()
) -> Model:
    """The three rules, for the size of this grid and for these twins; and some more clauses and white cells."""
    model, literal = ortools().CpModelProto(), _white_literals(grid.rows, grid.columns).__getitem__
    add = model.constraints.add
    add().bool_and.literals.extend(list(map(literal, white)))  # first: CP-SAT then skips what no longer matters
    model.merge_from(_template(grid.rows, grid.columns))
    for group in twins:
        add().at_most_one.literals.extend(list(map(literal, group)))
    for clause in clauses:
        add().bool_or.literals.extend(clause)
    return model


@lru_cache(maxsize=16)
def _template(rows: int, columns: int) -> Model:
    """All that depends on the size alone. Building this in Python costs more than a solve."""
    model = ortools().CpModelProto()
    sides = side_links(rows, columns)
    for _ in sides:
        new_variable(model)
    _forbid_shaded_neighbours(model, sides, columns)
    _require_connected_whites(model, rows, columns)
    return model


def _forbid_shaded_neighbours(model: Model, sides: list[list[int]], columns: int) -> None:
    """Every side belongs to one dark square of a chessboard."""
    for cell, around in enumerate(sides):
        if sum(divmod(cell, columns)) % 2:
            implication = model.constraints.add()
            implication.enforcement_literal.append(cell)
            implication.bool_and.literals.extend([~other for other in around])


def _require_connected_whites(model: Model, rows: int, columns: int) -> None:
    """No flow passes a shaded cell."""
    most, whirl = strongest_whirl(rows, columns), {}
    for channel in channels(rows, columns):
        whirl |= {corner: new_variable(model, -most, most) for corner in channel.whirls if corner not in whirl}
        for bar in channel.bars:
            barred = model.constraints.add()
            barred.enforcement_literal.extend(bar)
            barred.linear.vars.extend([whirl[corner] for corner in channel.whirls])
            barred.linear.coeffs.extend(list(channel.whirls.values()))
            barred.linear.domain.extend([-channel.fixed, -channel.fixed])
    if (lone := lone_cell(rows, columns)) is not None:  # it joins the whites beside it, or is the only cell
        add_clause(model, [~cell for cell in side_links(rows, columns)[lone] or [lone]])


def new_variable(model: Model, least: int = 0, most: int = 1) -> int:
    model.variables.add().domain.extend([least, most])
    return len(model.variables) - 1


def add_clause(model: Model, clause: Clause) -> None:
    model.constraints.add().bool_or.literals.extend(clause)
