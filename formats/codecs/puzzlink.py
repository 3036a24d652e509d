"""puzz.link and pzv.jp: their links, https://puzz.link/p?hitori/WIDTH/HEIGHT/CELLS, and their editor's files."""

import re
from string import ascii_lowercase, digits
from urllib.parse import unquote

from ...solver import Grid, InputError, cell_name
from ...solver.errors import quoted
from ...solver.grid import GridLike, as_grid
from .cells import checked_side, in_rows

_PARAMETERS = r"(?:[\w.-]++=[^&/\s]*+&)*+"  # such as type=editor, or a tracker's fbclid
_ADDRESS = rf"(?:https?://)?[\w.:/~-]{{1,200}}\?{_PARAMETERS}"
LINK = re.compile(rf"(?:{_ADDRESS}|(?=hitori\w*/\S*\d/))(\w+(?:\.\d+)?)(?:/|%2[Ff])(\S*)")

_DIGITS = digits + ascii_lowercase
_LARGEST = 36 * 36 - 1
_BLANKS = ".@%"
_CELL = re.compile(r"-[0-9a-z]{2}|.")
_OLD_CELL = re.compile(r"-[g-z]|-[0-9a-z]{2}|.")  # before 2021, 16 to 35 were written as '-' and one digit


def from_link(link: str) -> Grid:
    match = LINK.fullmatch(link)
    if not match:
        raise InputError(f"{quoted(link)} is not a link such as https://puzz.link/p?hitori/2/2/1112")
    data = re.sub(r"[&#].*", "", match[2])
    if "%2f" in data.lower():  # encoded once more on its way through a social network
        data = unquote(data).removesuffix("=")
    if match[1] not in ("hitori", "hitori_edit", "hitori_play"):
        raise InputError(f"this is a link to a {quoted(match[1])} puzzle, not to a Hitori")
    parts = data.removesuffix("/").split("/")
    while parts and not parts[0].isdigit():  # a variant, or flags
        del parts[0]
    if len(parts) != 3:
        raise InputError("a link must end in hitori/WIDTH/HEIGHT/CELLS")
    columns, rows = checked_side(parts[0]), checked_side(parts[1])
    codes = _CELL.findall(parts[2])
    fits = len(codes) == rows * columns and "-" not in codes
    if not fits and len(old := _OLD_CELL.findall(parts[2])) == rows * columns:
        codes = old
    return in_rows([_number(code, index, columns) for index, code in enumerate(codes)], rows, columns)


def _number(code: str, index: int, columns: int) -> int | None:
    if code in _BLANKS:
        return None
    if code[-1] not in _DIGITS:
        raise InputError(f"{cell_name(divmod(index, columns))} of the link is {code!r}, which stands for no number")
    return int(code.lstrip("-"), 36)


def to_link(grid: GridLike) -> str:
    """A link that opens the puzzle at puzz.link."""
    grid = as_grid(grid)
    check_pzpr_numbers(grid)
    body = "".join(_code(number) for row in grid.numbers for number in row)
    return f"https://puzz.link/p?hitori/{grid.columns}/{grid.rows}/{body}"


def _code(number: int | None) -> str:
    if number is None:
        return "."
    return _DIGITS[number] if number < 36 else "-" + _DIGITS[number // 36] + _DIGITS[number % 36]


def to_pzprv3(grid: Grid) -> str:
    """The kind, the height, the width, the rows, and every cell undecided."""
    check_pzpr_numbers(grid)
    rows = [" ".join("." if number is None else str(number) for number in row) for row in grid.numbers]
    undecided = [" ".join("." * grid.columns)] * grid.rows
    return "\n".join(["pzprv3", "hitori", str(grid.rows), str(grid.columns), *rows, *undecided, ""])


def check_pzpr_numbers(grid: Grid) -> None:
    for cell in grid.cells():
        if (number := grid[cell]) is not None and not 1 <= number <= _LARGEST:
            raise InputError(f"{cell_name(cell)} is {number}, but puzz.link takes numbers from 1 to {_LARGEST}")
