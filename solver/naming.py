"""Lists of cells, as a message names them."""

from collections.abc import Sequence

from .grid import Cell, cell_name

_MOST_NAMED = 40


def cell_names(cells: Sequence[Cell]) -> str:
    """'r1c1, r1c2'. A long list is cut short, and says by how much."""
    named = ", ".join(map(cell_name, cells[:_MOST_NAMED]))
    return named if len(cells) <= _MOST_NAMED else f"{named} and {len(cells) - _MOST_NAMED:,} more"
