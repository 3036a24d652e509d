"""Telling whether what is on disk comes from the request at hand."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...formats.readers.entries import load
from ...formats.readers.sources import open_source
from ...solver import HitoriError
from ...solver.errors import quoted
from ...solver.verdicts import DEFAULT_TIME_LIMIT
from ..parallel.workers import Workers
from ..request.recipe import Recipe
from .batch import Batch


def difference(stored: Mapping[str, Any], recipe: Recipe, request: Mapping[str, Any]) -> str | None:
    """How the keys of a journal or a pack differ from a recipe, whose `request` is as a pack records it."""
    if recipe.seed is not None and stored.get("seed") != recipe.seed:
        return f"its seed is {stored.get('seed')}, not {recipe.seed}"
    if stored.get("title") != recipe.title:
        return f"its title is {_shown(stored.get('title'))}, not {_shown(recipe.title)}"
    theirs = stored.get("request")
    if theirs == request:
        return None
    sections = theirs.get("sections") if isinstance(theirs, dict) else None
    if not isinstance(sections, list) or len(sections) != len(request["sections"]):
        return "it has another number of sections"
    for number, (one, ours) in enumerate(zip(sections, request["sections"], strict=True), 1):
        for key in (*ours, *one) if isinstance(one, dict) else ():
            if one.get(key) != ours.get(key):
                return f"in its section {number}, {key} is {_shown(one.get(key))}, not {_shown(ours.get(key))}"
    return "it excludes other puzzles"


def _shown(value: object) -> str:
    return "unset" if value is None else str(value) if isinstance(value, list) else quoted(value)


def holds_finished_run(path: Path, recipe: Recipe, batch: Batch) -> bool:
    """JSON Lines records no request, so it must have the right puzzles, and the one that the seed gives first."""
    try:
        with open_source(path) as source:
            if source.header is not None:
                return not difference(source.header, recipe, batch.request)
            unseen = {_first_id(recipe)} if recipe.seed is not None else set()
            held: Counter[tuple[object, ...]] = Counter()
            for entry in map(load, source.entries):
                record = entry.fields
                if entry.grid is None or batch.excludes(entry.grid):
                    return False
                unseen.discard(str(record.get("id")))
                named = (str(record.get(key)) for key in ("level", "proof", "section"))
                held[(entry.grid.rows, entry.grid.columns), *named, "steps" in record] += 1
    except HitoriError:
        return False
    for section in recipe.sections:
        held[section.size, section.level, section.proof, str(section.name), section.with_steps] -= section.count
    return not unseen and not any(held.values())


def _first_id(recipe: Recipe) -> str | None:
    trial = Batch(replace(recipe, sections=[replace(recipe.sections[0], count=1, proof="logic")]), DEFAULT_TIME_LIMIT)
    with Workers(1) as workers:
        return next((made.id for made in trial.make(workers, None)), None)
