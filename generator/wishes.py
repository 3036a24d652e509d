"""Refusing a wish that no answer can grant, with the cells at fault and the least change that would do.

CP-SAT looks for an answer that has each part of the wish. It only ever refuses: what it finds shapes no puzzle.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..model.motif import marks_of, size_of
from ..model.request.reach import RequestNotMet
from ..model.request.section import Section
from ..model.request.wish import image_of
from ..solver import Cell, Grid, InputError, Verdict, solve
from ..solver.cpsat.answers import Answers, Part
from ..solver.grid import cell_names, distance
from ..solver.marks import GIVEN, SHADED, UNDECIDED, WHITE, Marks
from ..solver.verdicts import OutOfTime


class WishRefused(RequestNotMet):
    """Its advice leaves an answer, as far as CP-SAT could tell. Only a search can show that it gives a puzzle."""

    loosened: dict[str, Any]  # the section's options, once the advice is followed
    if_it_does: str  # the message for advice that has been tried


def check_wish(section: Section, *, in_full: bool = False) -> None:
    """A wish that is neither granted nor refuted in time is left to the search.

    Under a symmetry, any cell may turn out to be a white that nothing forces. Only the check `in_full` sees that.
    """
    if section.has_own_motif:
        check_motif(section.motif)
    if section.has_wish:
        _check(section.size, section.given, section.shading, section.symmetry, in_full)


@lru_cache(maxsize=64)
def check_motif(motif: str) -> None:
    """With blanks all round it, so that no border is to blame."""
    (rows, columns), marks = size_of(motif), {(r + 2, c + 2): ord(letter) for r, c, letter in marks_of(motif)}
    outcome = solve([[marks.get((r, c)) for c in range(columns + 4)] for r in range(rows + 4)])
    if outcome.verdict is Verdict.NONE:
        cells = cell_names([(r - 2, c - 2) for r, c in outcome.conflict])
        cause = "shading enough of them would make shaded cells touch, or shut a white cell in"
        raise InputError(
            f"the `motif` {motif} has no solution, because of its letters at {cells}: {cause}", key="motif"
        )


@lru_cache(maxsize=64)
def _check(size: tuple[int, int], given: Grid | None, marks: Marks | None, symmetry: str | None, in_full: bool) -> None:
    grid = given or Grid([[None] * size[1]] * size[0])
    answers = Answers(grid, marks or (), [image_of(cell, size, symmetry) for cell in range(size[0] * size[1])])
    answers.watch(grid.cells() if in_full else ())
    if (core := _core_of(answers)) is None:
        return
    unturned = Answers(grid, marks or ()) if symmetry and core else None
    if unturned and (own := _core_of(unturned)):
        cause = _cause(unturned.shrunk(own), None)
    else:
        cause = _cause(answers.shrunk(core), symmetry)
    advice = (_advice(answers, grid) if symmetry else answers.fewest_to_drop()) if core else None
    if advice is None:
        raise RequestNotMet(f"no {grid.size} answer has {symmetry} symmetry; try another size or symmetry")
    raise _refusal(f"this wish cannot be met: {cause}", *advice, given, marks)


def _core_of(answers: Answers) -> list[Part] | None:
    with suppress(OutOfTime):
        return answers.core_of(answers.parts)
    return None


def _advice(answers: Answers, grid: Grid) -> tuple[list[Part], bool] | None:
    """Like `fewest_to_drop`, and checked in full. None if the symmetry alone leaves no answer."""
    advice = answers.fewest_to_drop()
    answers.watch(grid.cells())
    with suppress(OutOfTime):
        if answers.core_of(part for part in answers.parts if part not in advice[0]) is not None:
            advice = [], False
            return answers.fewest_to_drop() if answers.core_of([]) is None else None
    return advice


def _cells(parts: list[Part], *kinds: str) -> list[Cell]:
    return sorted(cell for cell, kind in parts if kind in kinds)


def _cause(core: list[Part], symmetry: str | None) -> str:
    shaded, white, given = (cell_names(_cells(core, kind)) for kind in (SHADED, WHITE, GIVEN))
    under = f" under {symmetry} symmetry" if symmetry else ""
    if not (white or given):
        if symmetry:
            return f"no puzzle's one answer has {shaded} shaded{under}"
        touch = len(core) == 2 and distance(core[0].cell, core[1].cell) == 1
        return f"the shaded cells {shaded} would {'touch' if touch else 'cut the white cells in two'}"
    if not (shaded or white):
        return f"the given numbers at {given} are in conflict{under}"
    if not (shaded or given or symmetry):
        return f"nothing can force all of {white} to be white: each needs a shaded neighbour, or must close a wall"
    parts = [shaded and f"{shaded} shaded", white and f"{white} white", given and f"the given numbers at {given}"]
    return f"no puzzle's one answer has {' with '.join(filter(None, parts))}{under}"


def _refusal(cause: str, dropped: list[Part], is_least: bool, given: Grid | None, marks: Marks | None) -> RequestNotMet:
    if not dropped:
        return RequestNotMet(
            f"{cause}. About three cells in ten are shaded in any answer, so leave more of the grid free"
        )
    blanked, freed = _cells(dropped, GIVEN), _cells(dropped, SHADED, WHITE)
    steps = [f"leave {cell_names(freed)} free"] * bool(freed) + [f"leave {cell_names(blanked)} blank"] * bool(blanked)
    change = ", and ".join(steps)
    refusal = WishRefused(f"{cause}. More may have to change, but to begin with: {change}")
    refusal.if_it_does = f"{cause}. The least change that {'would do' if is_least else 'was found to do'}: {change}"
    refusal.loosened = {
        "given": given and _without(given, blanked, None),
        "shading": marks and ["".join(row) for row in _without(marks, freed, UNDECIDED)],
    }
    return refusal


def _without(rows: Grid | Marks, cells: list[Cell], nothing: Any) -> list[list[Any]]:
    return [[nothing if (r, c) in cells else one for c, one in enumerate(row)] for r, row in enumerate(rows)]
