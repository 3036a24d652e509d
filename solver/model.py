"""The CP-SAT model: one block for each rule. Variable i is true when the cell of row-major index i is shaded."""

from collections.abc import Iterable
from functools import lru_cache

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from .grid import Grid, twin_groups
from .walls import side_links

Clause = list[int]  # literals, at least one of which is true


def is_white(cell: int) -> int:
    """The literal for a white cell. The literal for a shaded one is the cell itself."""
    return -cell - 1


def build_model(grid: Grid, clauses: Iterable[Clause], *, flow: bool) -> CpModel:
    """The three rules and some more clauses. Without `flow`, the third rule holds only around single cells."""
    model = CpModel()
    model.proto.copy_from(_template(grid.rows, grid.columns, flow).proto)
    _forbid_white_twins(model, grid)
    add = model.proto.constraints.add
    for clause in clauses:
        add().bool_or.literals.extend(clause)
    return model


def read_shading(values: Iterable[int], grid: Grid) -> frozenset[int]:
    return frozenset(cell for cell, value in zip(range(grid.rows * grid.columns), values, strict=False) if value)


@lru_cache(maxsize=16)
def _template(rows: int, columns: int, flow: bool) -> CpModel:
    """All that depends on the size alone. Building this in Python costs more than a solve."""
    model = CpModel()
    shaded = [model.new_bool_var("") for _ in range(rows * columns)]
    sides = side_links(rows, columns)
    _forbid_shaded_neighbours(model, shaded, sides)
    _forbid_shut_in_cells(model, shaded, sides)
    if flow:
        _require_connected_whites(model, shaded, sides)
    return model


def _forbid_white_twins(model: CpModel, grid: Grid) -> None:
    add, columns = model.proto.constraints.add, grid.columns
    for group in twin_groups(grid):
        add().at_most_one.literals.extend([is_white(row * columns + column) for row, column in group])


def _forbid_shaded_neighbours(model: CpModel, shaded: list[IntVar], sides: list[list[int]]) -> None:
    for cell, around in enumerate(sides):
        later = [~shaded[other] for other in around if other > cell]
        model.add_bool_and(later).only_enforce_if(shaded[cell])


def _forbid_shut_in_cells(model: CpModel, shaded: list[IntVar], sides: list[list[int]]) -> None:
    """The smallest closed walls. The flow implies this. In three cells or fewer, a lone white is allowed."""
    if len(sides) > 3:
        for around in sides:
            model.add_bool_or([~shaded[other] for other in around])


def _require_connected_whites(model: CpModel, shaded: list[IntVar], sides: list[list[int]]) -> None:
    """A root sends one unit of flow to every other white cell, and no flow enters or leaves a shaded cell.

    The root is cell 0, or cell 1 if that is shaded: of two neighbours, one is white.
    """
    size = len(sides)
    if size == 1:
        model.add_bool_or([~shaded[0]])
    inflows: list[list[LinearExpr]] = [[] for _ in sides]
    for cell, around in enumerate(sides):
        for other in around:
            if other > cell:
                flow = model.new_int_var(-size, size, "")
                model.add(flow == 0).only_enforce_if(shaded[cell])
                model.add(flow == 0).only_enforce_if(shaded[other])
                inflows[other].append(flow)
                inflows[cell].append(-flow)
    for cell in range(1, size):
        keeps_one = model.add(sum(inflows[cell]) == 1 - shaded[cell])
        if cell == 1:
            keeps_one.only_enforce_if(~shaded[0])
