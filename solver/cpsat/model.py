"""The CP-SAT model: one block for each rule. Variable i is true when the cell of row-major index i is shaded.

It is written straight into CP-SAT's model message. The usual `cp_model` layer imports pandas, which would be a
sixth of the start-up, and spends a millisecond on every model, which is a quarter of a proof at 10x10.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ortools.sat.python.cp_model_helper import CpModelProto

from ..grid import Grid, twin_groups
from ..walls import side_links

Clause = list[int]  # literals, at least one of which is true
Term = tuple[int, int]  # a variable and its coefficient


def is_white(cell: int) -> int:
    """The literal for a white cell. The literal for a shaded one is the cell itself."""
    return -cell - 1


def twin_cells(grid: Grid) -> list[list[int]]:
    columns = grid.columns
    return [[row * columns + column for row, column in group] for group in twin_groups(grid)]


def build_model(
    size: tuple[int, int], twins: list[list[int]], clauses: Iterable[Clause], *, flow: bool
) -> CpModelProto:
    """The three rules and some more clauses. Without `flow`, the third rule holds only around single cells."""
    model = CpModelProto()
    model.copy_from(_template(*size, flow))
    _forbid_white_twins(model, twins)
    for clause in clauses:
        add_clause(model, clause)
    return model


@lru_cache(maxsize=16)
def _template(rows: int, columns: int, flow: bool) -> CpModelProto:
    """All that depends on the size alone. Building this in Python costs more than a solve."""
    model = CpModelProto()
    sides = side_links(rows, columns)
    for _ in sides:
        new_variable(model, 0, 1)
    _forbid_shaded_neighbours(model, sides)
    _forbid_shut_in_cells(model, sides)
    if flow:
        _require_connected_whites(model, sides)
    return model


def _forbid_white_twins(model: CpModelProto, twins: list[list[int]]) -> None:
    add = model.constraints.add
    for group in twins:
        add().at_most_one.literals.extend([is_white(cell) for cell in group])


def _forbid_shaded_neighbours(model: CpModelProto, sides: list[list[int]]) -> None:
    for cell, around in enumerate(sides):
        implication = model.constraints.add()
        implication.enforcement_literal.append(cell)
        implication.bool_and.literals.extend([is_white(other) for other in around if other > cell])


def _forbid_shut_in_cells(model: CpModelProto, sides: list[list[int]]) -> None:
    """The smallest closed walls. The flow implies this. In three cells or fewer, a lone white is allowed."""
    if len(sides) > 3:
        for around in sides:
            add_clause(model, [is_white(other) for other in around])


def _require_connected_whites(model: CpModelProto, sides: list[list[int]]) -> None:
    """A root sends one unit of flow to every other white cell, and no flow enters or leaves a shaded cell.

    The root is cell 0, or cell 1 if that is shaded: of two neighbours, one is white.
    """
    size = len(sides)
    if size == 1:
        add_clause(model, [is_white(0)])
    inflows: list[list[Term]] = [[] for _ in sides]
    for cell, around in enumerate(sides):
        for other in (other for other in around if other > cell):
            flow = new_variable(model, -size, size)
            _add_sum(model, [(flow, 1)], 0, only_if=[cell])
            _add_sum(model, [(flow, 1)], 0, only_if=[other])
            inflows[other].append((flow, 1))
            inflows[cell].append((flow, -1))
    for cell in range(1, size):  # inflow + shaded = 1, so a white cell keeps one unit
        _add_sum(model, [*inflows[cell], (cell, 1)], 1, only_if=[is_white(0)] if cell == 1 else [])


def new_variable(model: CpModelProto, least: int, most: int) -> int:
    model.variables.add().domain.extend([least, most])
    return len(model.variables) - 1


def add_clause(model: CpModelProto, clause: Clause) -> None:
    model.constraints.add().bool_or.literals.extend(clause)


def _add_sum(model: CpModelProto, terms: Sequence[Term], total: int, *, only_if: list[int]) -> None:
    constraint = model.constraints.add()
    constraint.enforcement_literal.extend(only_if)
    constraint.linear.vars.extend([variable for variable, _ in terms])
    constraint.linear.coeffs.extend([coefficient for _, coefficient in terms])
    constraint.linear.domain.extend([total, total])
