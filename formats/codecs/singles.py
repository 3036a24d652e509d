"""Game IDs of Simon Tatham's Singles: WIDTHxHEIGHT:CELLS."""

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from ...solver import Grid, InputError, cell_name
from ...solver.errors import quoted
from ...solver.grid import GridLike, as_grid
from .cells import checked_side, in_rows, number_name

_PAGE = r"\S{0,200}singles\.html#"
GAME_ID = re.compile(rf"{_PAGE}\S*|\d+(?:x\d+)?(?:d[a-z])?:\S+|\d+(?:x\d+(?:d[a-z])?|d[a-z])#\S+|\d+(?:x\d+)?d[ek]")

_PARTS = re.compile(r"(\d+)(?:x(\d+))?(?:d[a-z])?([:#].*)?")
_CHARACTERS = digits + ascii_lowercase + ascii_uppercase
_MAX_SIDE = 62


def from_game_id(game_id: str) -> Grid:
    bare = unquote(re.sub(f"^{_PAGE}", "", game_id))
    match = _PARTS.fullmatch(bare)
    if not match:
        raise InputError(f"{quoted(game_id)} is not a game ID such as 2x2:1112")
    if not match[3] or match[3][0] == "#":
        raise InputError(
            f"{quoted(bare)} is a seed or a set of parameters, and holds no grid; "
            f"give the game ID, which `sgt-singles --generate 1 {quoted(bare)}` prints"
        )
    columns, rows, body = checked_side(match[1]), checked_side(match[2] or match[1]), match[3][1:]
    if "." in body:
        return _dotted(body, rows, columns)
    largest = max(rows, columns)
    for index, character in enumerate(body[: rows * columns]):
        if not 1 <= _CHARACTERS.find(character) <= largest:
            raise InputError(
                f"{cell_name(divmod(index, columns))} of the game ID is {character!r}, "
                f"but its numbers run from 1 to {largest} ('a' is 10, 'A' is 36)"
            )
    return in_rows([_CHARACTERS.find(character) for character in body], rows, columns)


def _dotted(body: str, rows: int, columns: int) -> Grid:
    """A look-alike from other programs, in which dots end the rows and 'A' is 10."""
    lines = body.removesuffix(".").split(".")
    for index, line in enumerate(lines, 1):
        if len(line) != columns or not (line.isascii() and line.isalnum()):
            raise InputError(f"row {index} of the game ID must be {columns} digits or letters, not {quoted(line)}")
    return in_rows([int(character, 36) for character in "".join(lines)], rows, columns)


def to_game_id(grid: GridLike) -> str:
    """The ID that opens the puzzle in Singles."""
    grid = as_grid(grid)
    if min(grid.rows, grid.columns) < 2 or max(grid.rows, grid.columns) > _MAX_SIDE:
        raise InputError(f"the grid is {grid.size}, but Singles takes sides from 2 to {_MAX_SIDE}")
    largest = min(max(grid.rows, grid.columns), len(_CHARACTERS) - 1)
    body = []
    for cell in grid.cells():
        number = grid[cell]
        if number is None or not 1 <= number <= largest:
            raise InputError(
                f"{cell_name(cell)} is {number_name(number)}, "
                f"but at {grid.size} Singles takes only numbers from 1 to {largest}"
            )
        body.append(_CHARACTERS[number])
    return f"{grid.columns}x{grid.rows}:{''.join(body)}"
