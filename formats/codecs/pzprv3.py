"""pzprv3 files, which the puzz.link editor saves: the kind, the height, the width, then the rows."""

import re
from collections.abc import Iterator

from ...solver import Grid
from ...solver.errors import quoted
from ..readers.cells import strict_row, strict_side
from ..readers.encoding import Text
from ..readers.entries import Entry, LineError, at_line, attempt
from ..readers.whole import whole_lines
from .puzzlink import check_pzpr_numbers

SIGNATURE = re.compile(r"pzprv3(\.\d)?")


def read_pzprv3(text: Text) -> Iterator[Entry]:
    """Files that were joined end to end are read too."""
    puzzles: list[list[tuple[int, str]]] = []
    for number, line in whole_lines(text):
        for part in filter(None, map(str.strip, line.split("/"))):
            if not puzzles or SIGNATURE.fullmatch(part):
                puzzles.append([])
            puzzles[-1].append((number, part))
    for lines in puzzles:
        try:
            yield attempt(at_line(text.name, lines[0][0]), _rows(lines))
        except LineError as error:
            yield error.entry(text.name)


def _rows(lines: list[tuple[int, str]]) -> list[list[int | None]]:
    if len(lines) < 4 or not SIGNATURE.fullmatch(lines[0][1]):
        raise LineError(lines[0][0], "a pzprv3 file starts with four lines: pzprv3, hitori, the height, the width")
    if lines[1][1] != "hitori":
        raise LineError(lines[1][0], f"this is a {quoted(lines[1][1])} puzzle, not a Hitori")
    height, width = (strict_side(*line) for line in lines[2:4])
    rows = [strict_row(number, line, width) for number, line in lines[4 : 4 + height]]
    if len(rows) < height:
        raise LineError(lines[-1][0], f"the height is {height}, but the file ends after {len(rows)} rows")
    for number, line in lines[4 + height : 5 + height]:
        if re.fullmatch(r"[\d .-]*", line) and line.strip(" .-"):
            raise LineError(number, f"the height is {height}, but there are more rows of numbers")
    return rows


def to_pzprv3(grid: Grid) -> str:
    """The puzzle with every cell undecided."""
    check_pzpr_numbers(grid)
    rows = [" ".join("." if number is None else str(number) for number in row) for row in grid.numbers]
    undecided = [" ".join("." * grid.columns)] * grid.rows
    return "\n".join(["pzprv3", "hitori", str(grid.rows), str(grid.columns), *rows, *undecided, ""])
