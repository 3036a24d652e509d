"""Telling whether what is on disk comes from the request at hand. What cannot be shown does not count."""

import hashlib
import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, TypeGuard

from ...formats import Entry
from ...formats.readers.entries import load
from ...formats.readers.sources import grid_of
from ...formats.reading import open_source
from ...generator.barred import Ids, replaced_in
from ...generator.candidates import Candidate, Made, Maker
from ...generator.records import (
    DEFAULT_LANGUAGE,
    MADE_TO_ORDER,
    language_of,
    order_keys,
    request_record,
    steps_language,
    tells_its_order,
)
from ...model.pack import date_of, recorded_count
from ...model.request.ramp import blocks
from ...model.request.recipe import Recipe, slots
from ...model.request.section import changed
from ...solver import HitoriError
from ...solver.errors import quoted

_TRIES = 8  # candidates that may miss before a section's first puzzle
_UNNAMED = {"style": "plain"}  # as in version 1.0


def as_begun(stored: Mapping[str, Any], recipe: Recipe) -> Recipe:
    """The recipe, with what it leaves open settled as in a journal or a pack."""
    return replace(_as_plain(recipe) if is_first_release(stored) else recipe, seed=stored.get("seed"))


def is_first_release(stored: Mapping[str, Any]) -> bool:
    """Version 1.0 named no style, for all was plain, and stored steps in English whatever the language."""
    return not any("style" in section for section in stored["request"]["sections"])


def _as_plain(recipe: Recipe) -> Recipe:
    return replace(recipe, sections=[changed(one, style=one.style or "plain") for one in recipe.sections])


def difference(stored: Mapping[str, Any], recipe: Recipe, excluded: Ids) -> str | None:
    """None if the keys of a journal or a pack have the digest of this recipe; or else the first way they differ."""
    if not _is_request(stored.get("request")) or not isinstance(stored.get("seed"), int | None):
        return "it records no request"
    try:
        request = request_record(as_begun(stored, recipe), excluded)
    except HitoriError:
        return "version 1.0 could not have made this one"
    if is_first_release(stored) and "language" not in stored["request"]:
        request.pop("language", None)
    theirs = _identity(stored.get("seed"), stored.get("title"), stored["request"])
    ours = _identity(stored.get("seed") if recipe.seed is None else recipe.seed, recipe.title, request)
    return None if _digest(theirs) == _digest(ours) else _in_words(theirs, ours)


def _identity(seed: int | None, title: object, request: Mapping[str, Any]) -> dict[str, Any]:
    """All that a run's puzzles depend on, in one form for every release."""
    asked = {key: value for key, value in request.items() if key not in ("missing", "surplus")}
    return {"seed": seed, "title": title, **asked, "sections": [_UNNAMED | one for one in request["sections"]]}


def _digest(identity: Mapping[str, Any]) -> str:
    """A pack that another program has saved may have its keys in another order, and 10 for 10.0."""
    plain = json.loads(json.dumps(identity), parse_float=lambda digits: digits.removesuffix(".0"), parse_int=str)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


def _in_words(theirs: Mapping[str, Any], ours: Mapping[str, Any]) -> str:
    if theirs.get("excluded") != ours.get("excluded"):
        return "it excludes other puzzles"
    if len(theirs["sections"]) != len(ours["sections"]):
        return "it has another number of sections"
    if cause := _first_difference({**theirs, "sections": None}, {**ours, "sections": None}):
        return f"its {cause}"
    causes = enumerate(map(_first_difference, theirs["sections"], ours["sections"]), 1)
    return next((f"in its section {number}, {cause}" for number, cause in causes if cause), "its request is another")


def _is_request(value: object) -> TypeGuard[dict[str, Any]]:
    sections = value.get("sections") if isinstance(value, dict) else None
    return isinstance(sections, list) and all(isinstance(section, dict) for section in sections)


def _first_difference(theirs: Mapping[str, Any], ours: Mapping[str, Any]) -> str | None:
    for key in (*ours, *theirs):
        if theirs.get(key) != ours.get(key):
            one, own = _shown(theirs.get(key)), _shown(ours.get(key))
            return f"{key} is {one}, not {own}" if one != own else f"{key} is another"
    return None


def _shown(value: object) -> str:
    return (
        "unset" if value is None else str(value) if isinstance(value, list) and len(str(value)) < 80 else quoted(value)
    )


def why_not_finished(path: Path, recipe: Recipe, excluded: Ids) -> str | None:
    """None only if the pack is shown to be what this recipe makes."""
    try:
        with open_source(path) as source:
            if source.header is None:
                return _unlike_lines(map(load, source.entries), recipe, excluded)
            made = recorded_count(source.header)
            short = source.total != made and f"it holds {source.total} puzzles, not {made}"
            return difference(source.header, recipe, excluded) or short or None
    except HitoriError as error:
        return str(error)


def _unlike_lines(entries: Iterator[Entry], recipe: Recipe, excluded: Ids) -> str | None:
    """JSON Lines records no request, so each puzzle must say what is asked in its place."""
    first = next(entries)
    if not tells_its_order(first.fields):
        if recipe.seed is None:
            return "its puzzles do not say how they were made, so only their `seed` could show that"
        recipe = _as_plain(recipe)
    openers: dict[int, Entry] = {}
    ids: set[bytes] = set()
    last: tuple[int, float] = (0, 0)
    records = [section.to_dict() | order_keys(section) for section in recipe.sections]
    own = blocks(recipe.sections)
    for number, (entry, slot) in enumerate(zip_longest(chain([first], entries), slots(recipe)), 1):
        if entry is None or slot is None:
            return f"it holds {'fewer' if slot else 'more'} puzzles than {recipe.count}"
        (place, day), id, score = slot, grid_of(entry).id, entry.fields.get("score")
        block = own[place]  # in a ramp, it may be of any of the sections
        place = next((one for one in block.places if not _unlike_puzzle(entry, records[one], day)), place)
        if cause := _unlike_puzzle(entry, records[place], day):
            return f"in its puzzle {number}, {cause}"
        if id in excluded or bytes.fromhex(id) in ids or not isinstance(score, int | float):
            return f"its puzzle {number} is excluded, repeated or unrated"
        if block.by_score and (block.places[0], score) < last:
            return "it is not in order of score"
        ids.update(map(bytes.fromhex, [id, *replaced_in(entry.fields)]))
        openers.setdefault(place, entry)
        last = block.places[0], score
    if not all(_worded_as_asked(entry, recipe, place) for place, entry in openers.items()):
        return "its steps are worded otherwise"
    return None if _trials_agree(recipe, excluded, openers, ids) else "this request gives other puzzles"


def _unlike_puzzle(entry: Entry, section: Mapping[str, Any], day: date | None) -> str | None:
    fields = _UNNAMED | dict(entry.fields)
    stated = {key: fields.get(key) for key in ("level", "style", "proof", "label", "date")}
    stated |= {"size": grid_of(entry).size, "name": fields.get("section"), "with_steps": "steps" in fields or None}
    asked = {key: section.get(key) for key in stated} | {"date": day and str(day)}
    if asked["style"] == "auto":
        asked["style"] = stated["style"]
    if tells_its_order(entry.fields):
        order = fields.get(MADE_TO_ORDER, {})
        stated |= order if isinstance(order, dict) else {MADE_TO_ORDER: order}
        asked |= section.get(MADE_TO_ORDER, {})
    return _first_difference(stated, asked)


def _worded_as_asked(entry: Entry, recipe: Recipe, place: int) -> bool:
    section = recipe.sections[place]
    if not section.with_steps or section.steps_without_text:
        return language_of(entry) is None
    return language_of(entry) == (steps_language(recipe) if tells_its_order(entry.fields) else DEFAULT_LANGUAGE)


def _trials_agree(recipe: Recipe, excluded: Ids, openers: Mapping[int, Entry], ids: set[bytes]) -> bool:
    """Make each section's first puzzle again. With no seed, that shows only which style the section comes in."""
    sections = tuple(changed(section, proof="logic") for section in recipe.sections)
    maker = Maker(recipe.seed or 0, sections, excluded, math.inf)
    for place, opener in openers.items():
        made = _first_made(maker, place, date_of(opener.fields))
        if not made or (recipe.seed is not None and bytes.fromhex(made.id) not in ids):
            return False
        if recipe.seed is None and json.loads(made.line)["style"] != opener.fields.get("style"):
            return False
    return True


def _first_made(maker: Maker, place: int, day: date | None) -> Made | None:
    results = (maker(Candidate(place, number, day)) for number in range(_TRIES + len(maker.excluded)))
    return next((result for result in results if isinstance(result, Made)), None)
