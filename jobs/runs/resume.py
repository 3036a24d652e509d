"""Telling whether what is on disk comes from the request at hand. What cannot be shown does not count."""

import json
from collections.abc import Collection, Mapping
from itertools import zip_longest
from typing import Any

from ...generator.barred import Excluded
from ...generator.fill import fill
from ...generator.parallel.workers import Workers
from ...model.pack import Pack, recorded_count
from ...model.replaced import replaced_ids
from ...model.request.recipe import Recipe, request_of
from ...model.upgrade import as_begun
from ...solver import HitoriError
from ...solver.errors import quoted
from ...solver.logic.steps import MALFORMED

_OUTCOME = ("missing", "surplus", "earlier")  # of a request's keys; they say how far it was met


def difference(stored: Pack, recipe: Recipe, excluded: Excluded, but: Collection[str] = ()) -> str | None:
    """None if a journal or a pack records this recipe, `but` for some keys; or else the first difference."""
    try:
        recipe, request = as_begun(recipe, stored.request or {})
    except HitoriError:
        return "its release could not have made this one"
    except MALFORMED:
        return "it records no request"
    ours = json.loads(json.dumps(request_of(recipe, excluded.record)))
    ours |= {"seed": stored.seed if recipe.seed is None else recipe.seed, "title": recipe.title}
    theirs = {**request, "seed": stored.seed, "title": stored.title}
    if theirs.get("excluded") != ours.get("excluded"):
        return "it excludes other puzzles"
    if len(theirs["sections"]) != len(ours["sections"]):
        return "it has another number of sections"
    if cause := _first_difference(theirs, ours, ("sections", *_OUTCOME, *but)):
        return f"its {cause}"
    causes = (_first_difference(*pair, but) for pair in zip(theirs["sections"], ours["sections"], strict=True))
    return next((f"in its section {number}, {cause}" for number, cause in enumerate(causes, 1) if cause), None)


def _first_difference(theirs: Mapping[str, Any], ours: Mapping[str, Any], but: Collection[str]) -> str | None:
    for key in (*ours, *theirs):
        if key not in but and theirs.get(key) != ours.get(key):
            one, own = _shown(theirs.get(key)), _shown(ours.get(key))
            return f"{key} is {one}, not {own}" if one != own else f"{key} is another"
    return None


def _shown(value: object) -> str:
    return (
        "unset" if value is None else str(value) if isinstance(value, list) and len(str(value)) < 80 else quoted(value)
    )


def why_not_finished(pack: Pack, recipe: Recipe, excluded: Excluded, *, extends: bool) -> str | None:
    """None only if the pack is shown to be what this recipe makes."""
    if pack.request:
        made = recorded_count(pack.request)
        return difference(pack, recipe, excluded) or (
            f"it holds {len(pack)} puzzles, not {made}" if len(pack) != made else None
        )
    if len(pack) != recipe.count:
        return f"it holds {'fewer' if len(pack) < recipe.count else 'more'} puzzles than {recipe.count}"
    # JSON Lines records no request. So the recipe must keep it as it stands, and the seed must give one of its puzzles.
    filling = fill(recipe, pack, excluded=excluded, may_leave=lambda puzzle: True)
    for number, (puzzle, kept) in enumerate(zip_longest(pack, filling.kept_puzzles()), 1):
        if puzzle != kept or (puzzle.steps and puzzle.language != kept.language):
            return f"its puzzle {number} is not what is asked for in that place"
    if not extends and not {puzzle.proof for puzzle in pack} <= {section.proof for section in recipe.sections}:
        return "its proof is another"
    if recipe.seed is None or extends:
        return None
    _, first = next(fill(recipe, excluded=excluded).batch.made(Workers(1)), (None, None))
    is_held = first and any(first.id in (puzzle.id, *replaced_ids(puzzle.extra)) for puzzle in pack)
    return None if is_held else "this request gives other puzzles"
