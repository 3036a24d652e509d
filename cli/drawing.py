"""A grid on a terminal. Brackets say all that colour says, so it reads as well in a pipe."""

from collections.abc import Collection, Mapping

from ..solver import Cell, Grid
from ..solver.marks import SHADED, UNDECIDED, WHITE, Marks
from ..solver.picture import largest_number

LEGEND = "[1] shaded   (1) white   1 undecided   * new"

# The 256-colour codes of the text and of its background.
_COLOURS = {SHADED: (250, 238), WHITE: (16, 231), UNDECIDED: (16, 153)}
_NEW_COLOURS = {SHADED: (16, 208), WHITE: (16, 223), UNDECIDED: (16, 223)}


def draw_position(grid: Grid, marks: Marks, new: Collection[Cell], colour: bool) -> str:
    return _draw(grid, marks, new, colour, {SHADED: "[]", WHITE: "()", UNDECIDED: "  "})


def draw_solution(grid: Grid, solution: Marks, starred: Collection[Cell], colour: bool) -> str:
    return _draw(grid, solution, starred, colour, {SHADED: "[]", WHITE: "  "})


def _draw(grid: Grid, marks: Marks, starred: Collection[Cell], colour: bool, brackets: Mapping[str, str]) -> str:
    width, margin = len(str(largest_number(grid.numbers))), len(str(grid.rows)) + 2
    lines = [
        " " * margin + "".join(f"c{column + 1}".rjust(width + 1).ljust(width + 3) for column in range(grid.columns))
    ]
    for row, numbers in enumerate(grid.numbers):
        line = f"r{row + 1}".ljust(margin)
        for column, number in enumerate(numbers):
            mark, star = marks[row][column], (row, column) in starred
            left, right = brackets[mark]
            text = f"{left}{'.' if number is None else number:>{width}}{right}{'*' if star else ' '}"
            ink, paper = (_NEW_COLOURS if star else _COLOURS)[mark]
            line += f"\x1b[38;5;{ink};48;5;{paper}m{text}\x1b[0m" if colour else text
        lines.append(line)
    return "\n".join(line.rstrip() for line in lines)
