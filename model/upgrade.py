"""Bringing what an earlier release stored up to date, as it is loaded. No other code knows of releases.

1.0 had only the plain style, and named none. Only its packs' requests tell of special orders.
1.0 and 1.1 left the key `sets` to users, and 1.2 `motif` too.
Up to 1.2, a plain puzzle did not say that it stood in for a crafted one, and a pack could repeat a puzzle's twins. The
journal of a run that extended a pack began with that pack's puzzles, and had its keys under `extra` and `gone`.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..solver import Grid, Puzzle
from ..solver.logic.steps import MALFORMED
from .motif import is_motif
from .records import FIRST_GRADER, is_sets, puzzle_from_record
from .replaced import replaced_in
from .request.reach import is_worth_crafting
from .request.recipe import Recipe
from .request.section import changed, special_order
from .request.slots import STANDS_IN
from .values import parse_size

Header = Mapping[str, Any] | None


def upgraded_record(record: Mapping[str, Any], header: Header) -> Mapping[str, Any]:
    """A puzzle's record, with all that it owes to the pack that holds it."""
    if not header:
        return record
    record = {**record, "grader": record.get("grader", header.get("grader", FIRST_GRADER))}
    if _is_of(header, "1.0.", "1.1.") and is_sets(record.get("sets")):
        record["original_sets"] = record.pop("sets")
    if is_before_twins_ids(header) and is_motif(record.get("motif")):
        record["original_motif"] = record.pop("motif")
    if record.get("style") == "plain" and is_before_twins_ids(header) and _stands_in(record, header):
        record.setdefault("short_of", [STANDS_IN])
    return record


def with_its_order(puzzle: Puzzle, record: Mapping[str, Any], header: Header) -> Puzzle:
    """A puzzle that does not say how it was made gets the strictest special order that it meets."""
    orders = () if puzzle.style else map(special_order, _sections_met(record, header))
    return replace(puzzle, order=order) if (order := max(orders, key=len, default={})) else puzzle


def upgraded_line(line: bytes, header: Header) -> Puzzle:
    """Of a journal of version 1."""
    record = upgraded_record(json.loads(line), header)
    return puzzle_from_record(record, Grid(record["grid"]))


def upgraded_journal(header: Mapping[str, Any]) -> dict[str, Any]:
    """As the keys of a pack, with `extends`."""
    own = {key: value for key, value in header.items() if key not in ("kept", "gone", "extra")}
    extra = header.get("extra", {})
    return {"extends": "kept" in header} | extra | own | replaced_in(extra, {"replaced": header.get("gone")})


def as_begun(recipe: Recipe, request: Mapping[str, Any]) -> tuple[Recipe, Mapping[str, Any]]:
    """A recipe and a stored request, in the form in which they are compared. What 1.0 began stays plain."""
    if any("style" in section for section in request["sections"]):
        return recipe, request
    sections = [changed(section, style=section.style or "plain") for section in recipe.sections]
    language = {"language": recipe.steps_language} if recipe.steps_language != "en" else {}
    request = language | {**request, "sections": [section | {"style": "plain"} for section in request["sections"]]}
    return replace(recipe, sections=sections), request


def is_before_twins_ids(header: Header) -> bool:
    return _is_of(header, "1.0.", "1.1.", "1.2.")


def _is_of(header: Header, *releases: str) -> bool:
    return str((header or {}).get("generator")).startswith(releases)


def _stands_in(record: Mapping[str, Any], header: Header) -> bool:
    unnamed = (one for one in _sections_met(record, header) if one.get("style", "auto") == "auto")
    return any(is_worth_crafting(parse_size(one["size"]), one["level"]) for one in unnamed)


def _sections_met(record: Mapping[str, Any], header: Any) -> Iterator[Mapping[str, Any]]:
    """Those that a puzzle meets, in a pack's request or in those of the packs that it was merged from."""
    with suppress(*MALFORMED):
        kind = (f"{len(record['grid'])}x{len(record['grid'][0])}", record["level"], record.get("section"))
        for section in header["request"]["sections"]:
            (low, high), used = section.get("score", (None, None)), record["techniques"].keys()
            if (
                (section["size"], section["level"], section.get("name")) == kind
                and used >= set(section.get("require", ()))
                and used.isdisjoint(section.get("forbid", ()))
                and (low or 0) <= record["score"] <= (high or record["score"])
            ):
                yield section
    with suppress(*MALFORMED):
        for source in header["sources"]:
            yield from _sections_met(record, source)
