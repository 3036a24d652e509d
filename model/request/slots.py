"""The slots of a recipe, and whether a puzzle fits one.

A *slot* is the room for one puzzle: the nth of a section, a day's, or a pupil's. A *part* is a run of equal slots.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple, cast

from ...solver import InputError, Puzzle
from ...solver.errors import within
from ...solver.logic.steps import PROOF_KINDS
from ..options import options_of
from .recipe import Recipe, calendar
from .requirements import Requirements
from .section import Section

STANDS_IN = "style"  # among what a puzzle is short of: it is plain, because no crafted one was found


class Part(NamedTuple):
    place: int  # of its section
    day: date | None = None
    pupil: str | None = None  # their tag


def parts_of(recipe: Recipe, pupils: Sequence[str]) -> dict[Part, int]:
    """In the order of the pack, each with the count of its slots."""
    if days := calendar(recipe):
        return {Part(place, day): 1 for place, day in days}
    places = list(enumerate(recipe.sections))
    return {Part(place, None, pupil): one.count for pupil in pupils or [None] for place, one in places}


def fits(puzzle: Puzzle, section: Section) -> bool:
    """Whether it was made to the section's order. Its name, label, steps and second proof can be given to it."""
    if (puzzle.grid.rows, puzzle.grid.columns) != section.size or puzzle.level != section.level:
        return False
    if not puzzle.style:  # nothing is known of how it was made, so it is judged by what it is
        # An earlier release may have made it to this order, which then held only for the grader's steps.
        told = puzzle.grid if {*section.require, *section.forbid}.intersection(PROOF_KINDS) else None
        misfit = section.special_order and Requirements(section, "plain").misfit(told, cast(Any, puzzle))
        return not (misfit or section.has_wish or section.has_own_motif or section.blanks or section.style == "crafted")
    stands_in = not section.style and (STANDS_IN in puzzle.short_of or bool(puzzle.order))
    return puzzle.order == section.special_order and (puzzle.style == section.styles[0] or stands_in)


def section_of(puzzle: Puzzle) -> Section:
    """A section that asks for one more puzzle like this one."""
    own = {"size": puzzle.grid.size, "level": puzzle.level, "style": puzzle.style or "plain", "proof": puzzle.proof}
    own |= {"name": puzzle.section, "label": puzzle.label, "with_steps": bool(puzzle.steps)}
    own["steps_without_text"] = bool(puzzle.steps) and not puzzle.language
    with within("no puzzle like it can be made"):
        known = {option.name for option in options_of(Section)}
        if not puzzle.order.keys() <= known or "made_to_order" in puzzle.extra:
            raise InputError("its made_to_order is damaged, or comes from a newer hitori-forge")
        if any(isinstance(puzzle.order.get(wish), str) for wish in ("given", "shading")):
            raise InputError("its made_to_order names a file")
        return Section(**{**puzzle.order, **own})
