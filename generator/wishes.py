"""Refusing a wish that no answer can grant, with the cells at fault and the least change that would do.

CP-SAT looks for an answer that has each part of the wish. It only ever refuses: what it finds shapes no puzzle.
"""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..model.request.reach import RequestNotMet
from ..model.request.section import Section
from ..model.request.wish import image_of
from ..solver import Cell, Grid
from ..solver.marks import GIVEN, SHADED, UNDECIDED, WHITE, Marks
from ..solver.naming import cell_names

if TYPE_CHECKING:
    from ..solver.cpsat.answers import Answers, Part


class WishRefused(RequestNotMet):
    """Its advice leaves an answer, as far as CP-SAT could tell. Only a search can show that it gives a puzzle."""

    loosened: dict[str, Any]  # the section's options, once the advice is followed
    if_it_does: str  # the message for advice that has been tried


def check_wish(section: Section, *, in_full: bool = False) -> None:
    """A wish that is neither granted nor refuted in time is left to the search.

    Under a symmetry, any cell may turn out to be a white that nothing forces. Only the check `in_full` sees that.
    """
    if section.has_wish:
        _check(section.size, section.given, section.shading, section.symmetry, in_full)


@lru_cache(maxsize=64)
def _check(size: tuple[int, int], given: Grid | None, marks: Marks | None, symmetry: str | None, in_full: bool) -> None:
    from ..solver.cpsat.answers import Answers, Unsettled  # ortools is slow to import

    answers = Answers(size, given, marks, [image_of(cell, size, symmetry) for cell in range(size[0] * size[1])])
    if in_full:
        answers.watch_all()
    try:
        core = answers.core_of(list(answers.parts))
    except Unsettled:
        return
    if core is None:
        return
    cause = _cause_without_symmetry(size, given, marks) if symmetry and core else None
    cause = cause or _cause(core := answers.shrunk(core), size[1], symmetry)
    advice = (_advice(answers) if symmetry else answers.fewest_to_drop()) if core else None
    if advice is None:
        raise RequestNotMet(f"no {size[0]}x{size[1]} answer has {symmetry} symmetry; try another size or symmetry")
    raise _refusal(f"this wish cannot be met: {cause}", *advice, size[1], given, marks)


def _cause_without_symmetry(size: tuple[int, int], given: Grid | None, marks: Marks | None) -> str | None:
    from ..solver.cpsat.answers import Answers, Unsettled

    answers = Answers(size, given, marks, range(size[0] * size[1]))
    with suppress(Unsettled):
        if core := answers.core_of(list(answers.parts)):
            return _cause(answers.shrunk(core), size[1], None)
    return None


def _advice(answers: "Answers") -> tuple[list["Part"], bool] | None:
    """Like `fewest_to_drop`, and checked in full. None if the symmetry alone leaves no answer."""
    from ..solver.cpsat.answers import Unsettled

    advice = answers.fewest_to_drop()
    answers.watch_all()
    with suppress(Unsettled):
        if answers.core_of([part for part in answers.parts if part not in advice[0]]) is not None:
            advice = [], False
            return answers.fewest_to_drop() if answers.core_of([]) is None else None
    return advice


def _named(parts: list["Part"], kind: str, columns: int) -> str:
    return cell_names([divmod(cell, columns) for cell, own in sorted(parts) if own == kind])


def _cause(core: list["Part"], columns: int, symmetry: str | None) -> str:
    shaded, white, given = (_named(core, kind, columns) for kind in (SHADED, WHITE, GIVEN))
    under = f" under {symmetry} symmetry" if symmetry else ""
    if not (white or given):
        if symmetry:
            return f"no puzzle's one answer has {shaded} shaded{under}"
        touch = len(core) == 2 and abs(core[0].cell - core[1].cell) in (1, columns)
        return f"the shaded cells {shaded} would {'touch' if touch else 'cut the white cells in two'}"
    if not (shaded or white):
        return f"the given numbers at {given} are in conflict{under}"
    if not (shaded or given or symmetry):
        return f"nothing can force all of {white} to be white: each needs a shaded neighbour, or must close a wall"
    parts = [shaded and f"{shaded} shaded", white and f"{white} white", given and f"the given numbers at {given}"]
    return f"no puzzle's one answer has {' with '.join(filter(None, parts))}{under}"


def _refusal(
    cause: str, dropped: list["Part"], is_least: bool, columns: int, given: Grid | None, marks: Marks | None
) -> RequestNotMet:
    if not dropped:
        return RequestNotMet(
            f"{cause}. About three cells in ten are shaded in any answer, so leave more of the grid free"
        )
    blanked = sorted(divmod(cell, columns) for cell, kind in dropped if kind == GIVEN)
    freed = sorted(divmod(cell, columns) for cell, kind in dropped if kind != GIVEN)
    steps = [f"mark {cell_names(freed)} '?'"] * bool(freed) + [f"leave {cell_names(blanked)} blank"] * bool(blanked)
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
