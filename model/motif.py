"""A motif: a shape of equal numbers that a puzzle repeats.

It is written as rows with slashes between them, such as `a.a/.b./a.a/.b.`. Equal letters are equal numbers, and a dot
is any other cell. A *copy* is the shape in a grid, turned or mirrored, in any numbers.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, product
from typing import Any

from ..solver import Cell, Grid, InputError, Step, cell_name
from ..solver.errors import quoted
from ..solver.logic.techniques import PATTERNS

NO_MOTIF = "none"
MOST_SIDE, _MOST_LETTERS = 9, 4

Marks = tuple[tuple[int, int, str], ...]  # the row, the column and the letter of each cell of a shape


def checked_motif(name: str, value: Any) -> str:
    """In its usual spelling. Rows may also be lines, and be spaced out; any letters or digits will do."""
    rows = re.split(r"[/\n]", value.strip()) if isinstance(value, str) else value
    if not (isinstance(rows, list | tuple) and rows) or not all(isinstance(row, str) for row in rows):
        raise InputError(f"{name} must be rows of letters and dots, such as 'a.a/.b./a.a/.b.', not {quoted(value)}")
    rows = [re.sub(r"\s", "", row).lower().replace("…", "...") for row in rows]
    if rows == [NO_MOTIF]:
        return NO_MOTIF
    if odd := re.search(r"[^a-z0-9.]", "".join(rows)):
        raise InputError(
            f"{name} has {quoted(odd[0])}; write a letter for each number, '.' for other cells, and '/' between rows"
        )
    if len(set(map(len, rows))) > 1:
        raise InputError(
            f"the rows of {name} differ in length: {', '.join(str(len(row)) for row in rows[:12])}; fill them with '.'"
        )
    marks = marks_of("/".join(rows))
    if max(len(rows), len(rows[0])) > MOST_SIDE or len({letter for *_, letter in marks}) > _MOST_LETTERS:
        raise InputError(f"{name} has at most {MOST_SIDE} rows and columns, and {_MOST_LETTERS} different letters")
    linked = {cell for link in links_of(marks) for cell in link}
    if not linked:
        raise InputError(f"{name} has no twins: put one letter twice into a row or a column, or give 'none'")
    for row, column, letter in marks:
        if all(other != letter for r, c, other in marks if (r, c) in linked):
            raise InputError(
                f"the {quoted(letter)} at {cell_name((row, column))} of {name} has no twin; write '.' there"
            )
    return spelled(marks)


def is_motif(value: object) -> bool:
    """Whether it is a shape in its usual spelling."""
    return isinstance(value, str) and _is_usual(value)


@lru_cache(maxsize=4096)
def _is_usual(text: str) -> bool:
    with suppress(InputError):
        return text != NO_MOTIF and checked_motif("motif", text) == text
    return False


@lru_cache(maxsize=4096)
def marks_of(motif: str) -> Marks:
    return tuple((r, c, one) for r, row in enumerate(motif.split("/")) for c, one in enumerate(row) if one != ".")


def spelled(marks: Marks) -> str:
    """With no empty margin, and with letters from 'a' in reading order."""
    rows, columns = (range(min(own), max(own) + 1) for own in ([r for r, _, _ in marks], [c for _, c, _ in marks]))
    letters: dict[str, str] = {}
    at = {(r, c): letters.setdefault(letter, chr(ord("a") + len(letters))) for r, c, letter in sorted(marks)}
    return "/".join("".join(at.get((r, c), ".") for c in columns) for r in rows)


def size_of(motif: str) -> tuple[int, int]:
    return motif.count("/") + 1, len(motif.partition("/")[0])


def links_of(marks: Marks) -> list[tuple[Cell, Cell]]:
    """Each two cells that are twins."""
    return [
        ((r, c), (y, x)) for (r, c, one), (y, x, other) in combinations(marks, 2) if one == other and (r == y or c == x)
    ]


@lru_cache(maxsize=4096)
def turns_of(motif: str) -> tuple[Marks, ...]:
    """Turned clockwise by none to three quarters, and then the mirror images of those. The cells keep their order."""
    (rows, columns), marks, turns = size_of(motif), marks_of(motif), []
    for _ in range(4):
        turns.append((marks, tuple((r, columns - 1 - c, letter) for r, c, letter in marks)))
        marks, rows, columns = tuple((c, rows - 1 - r, letter) for r, c, letter in marks), columns, rows
    return tuple(pair[side] for side in (0, 1) for pair in turns)


def copies_in(grid: Grid, motif: str) -> list[list[tuple[Cell, ...]]]:
    """In reading order. Each lists the ways in which its cells answer to the motif's: several, if that is symmetric."""
    found: dict[frozenset[Cell], list[tuple[Cell, ...]]] = {}
    taken: set[Cell] = set()
    for cells in _matches(grid, motif):
        if frozenset(cells) in found or taken.isdisjoint(cells):
            found.setdefault(frozenset(cells), []).append(cells)
            taken.update(cells)
    return list(found.values())


def _matches(grid: Grid, motif: str) -> Iterator[tuple[Cell, ...]]:
    rows, columns, numbers = grid.rows, grid.columns, grid.numbers
    for (top, left), marks in product(grid.cells(), turns_of(motif)):
        named: dict[str, int | None] = {}
        for r, c, letter in marks:
            number = numbers[top + r][left + c] if top + r < rows and left + c < columns else None
            if number is None or named.setdefault(letter, number) != number:
                break
        else:
            yield tuple((top + r, left + c) for r, c, _ in marks)


def echoes(steps: Sequence[Step], copies: list[list[tuple[Cell, ...]]]) -> dict[int, int]:
    """For each step that uses an earlier step's idea on the same twins of another copy, that step, counted from 1."""
    copy_of = {cell: place for place, ways in enumerate(copies) for cell in ways[0]}
    first: dict[object, tuple[int, int]] = {}  # by argument: its step, and its copy
    found = {}
    for number, step in enumerate(steps, 1):
        sets = step.sets or (step.because,) * (step.technique in PATTERNS)
        places = {copy_of.get(cell) for twins in sets for cell in twins}
        if len(places) == 1 and (place := places.pop()) is not None:
            shape = min(tuple(sorted(tuple(sorted(map(way.index, twins))) for twins in sets)) for way in copies[place])
            earlier, its_place = first.setdefault((step.kind, bool(step.conclusion()[0]), shape), (number, place))
            found |= {number: earlier} if its_place != place else {}
    return found
