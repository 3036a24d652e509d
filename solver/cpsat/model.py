"""The CP-SAT model: one block for each rule. Variable i is true when the cell of row-major index i is shaded.

It is written straight into CP-SAT's model message, through `cp_model_helper`. That is not a public module, so
pyproject.toml bounds the version of ortools. The public `cp_model` layer imports pandas, which would add 0.3 s to
a command that takes 0.9 s.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from operator import invert

from ortools.sat.python.cp_model_helper import CpModelProto, CpSolverResponse

from ..grid import Grid, twin_groups
from ..walls import side_links
from .flow import channels, lone_cell, strongest_whirl

Clause = list[int]  # literals, at least one of which is true


def is_white(cell: int) -> int:
    """The literal for a white cell. The literal for a shaded one is the cell itself."""
    return ~cell


def not_all_shaded(cells: Iterable[int]) -> Clause:
    return list(map(invert, cells))


def twin_cells(grid: Grid) -> list[list[int]]:
    columns = grid.columns
    return [[row * columns + column for row, column in group] for group in twin_groups(grid)]


def shaded_cells(response: CpSolverResponse, cells: int) -> frozenset[int]:
    return frozenset(compress(range(cells), response.solution))


def build_model(size: tuple[int, int], twins: list[list[int]], clauses: Iterable[Clause]) -> CpModelProto:
    """The three rules and some more clauses."""
    model = CpModelProto()
    model.copy_from(_template(*size))
    _forbid_white_twins(model, twins)
    add = model.constraints.add
    for clause in clauses:
        add().bool_or.literals.extend(clause)
    return model


@lru_cache(maxsize=16)
def _template(rows: int, columns: int) -> CpModelProto:
    """All that depends on the size alone. Building this in Python costs more than a solve."""
    model = CpModelProto()
    sides = side_links(rows, columns)
    for _ in sides:
        new_variable(model, 0, 1)
    _forbid_shaded_neighbours(model, sides, columns)
    _require_connected_whites(model, rows, columns)
    return model


def _forbid_white_twins(model: CpModelProto, twins: list[list[int]]) -> None:
    add = model.constraints.add
    for group in twins:
        add().at_most_one.literals.extend(list(map(is_white, group)))


def _forbid_shaded_neighbours(model: CpModelProto, sides: list[list[int]], columns: int) -> None:
    """Every side belongs to one dark square of a chessboard."""
    for cell, around in enumerate(sides):
        if sum(divmod(cell, columns)) % 2:
            implication = model.constraints.add()
            implication.enforcement_literal.append(cell)
            implication.bool_and.literals.extend([is_white(other) for other in around])


def _require_connected_whites(model: CpModelProto, rows: int, columns: int) -> None:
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
        add_clause(model, not_all_shaded(side_links(rows, columns)[lone] or [lone]))


def new_variable(model: CpModelProto, least: int, most: int) -> int:
    model.variables.add().domain.extend([least, most])
    return len(model.variables) - 1


def add_clause(model: CpModelProto, clause: Clause) -> None:
    model.constraints.add().bool_or.literals.extend(clause)
