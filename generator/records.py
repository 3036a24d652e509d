"""What a pack, and each of its puzzles, records of the request. `resume` and `replace` read it back."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import Any

from ..formats import Entry
from ..formats.readers.sources import grid_of
from ..model.language.explanations import language_of_text
from ..model.options import options_of
from ..model.request.recipe import Recipe, counts
from ..model.request.section import Section
from ..solver import HitoriError, InputError
from ..solver.logic.steps import MALFORMED
from ..solver.puzzle import STYLES
from .barred import Ids

DEFAULT_LANGUAGE = "en"
MADE_TO_ORDER = "made_to_order"
# Any other option is part of a special order: a puzzle shows the first of these itself, and the second are not its own.
_SHOWN = ("size", "level", "style", "name", "label", "proof", "with_steps", "steps_without_text")
_OF_THE_SECTION = ("count", "days", "order", "ramp")


def request_record(recipe: Recipe, excluded: Ids) -> dict[str, Any]:
    sections = zip(recipe.sections, counts(recipe), strict=True)
    request: dict[str, Any] = {"sections": [section.to_dict() | {"count": count} for section, count in sections]}
    if recipe.start:
        request |= {"start": str(recipe.start), "end": str(recipe.end)}
    if steps_language(recipe) != DEFAULT_LANGUAGE:
        request["language"] = steps_language(recipe)
    if excluded:
        request["excluded"] = {"count": len(excluded), "digest": excluded.digest}
    return request


def steps_language(recipe: Recipe) -> str:
    """The one print option that reaches a pack, and only one with steps."""
    return any(one.with_steps for one in recipe.sections) and recipe.print_options.language or DEFAULT_LANGUAGE


def language_of(entry: Entry) -> str | None:
    """That of the text of a puzzle's steps, or the default if it cannot be told. None if there is no text."""
    with suppress(*MALFORMED, IndexError):
        return language_of_text(entry.fields["steps"][0]["text"])
    return None


def order_keys(section: Section) -> dict[str, Any]:
    """A puzzle carries its special order with it, because JSON Lines and merged packs have no request of their own."""
    order = _special(section.to_dict())
    return {MADE_TO_ORDER: order} if order else {}


def _special(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name not in (*_SHOWN, *_OF_THE_SECTION)}


def tells_its_order(fields: Mapping[str, Any]) -> bool:
    """The puzzles of version 1.0, and those that were made elsewhere, do not."""
    return fields.get("style") in STYLES


def section_of(entry: Entry, index: int, header: Mapping[str, Any] | None) -> Section:
    """A section that asks for one more puzzle like this one, which is at `index` in a pack with this header."""
    fields, known = entry.fields, [option.name for option in options_of(Section)]
    own = {key: fields[key] for key in ("level", "proof", "label") if isinstance(fields.get(key), str)}
    own |= {"size": grid_of(entry).size, "name": fields.get("section"), "with_steps": bool(fields.get("steps"))}
    own["style"] = fields["style"] if tells_its_order(fields) else "plain"
    order = fields.get(MADE_TO_ORDER, {}) if tells_its_order(fields) else _requested(entry, index, header or {})
    try:
        if not isinstance(order, dict) or not order.keys() <= set(known):
            raise InputError(f"its {MADE_TO_ORDER} is damaged, or comes from a newer hitori-forge")
        return Section(**order | own)
    except HitoriError as error:
        raise type(error)(f"{entry.place}: no puzzle like it can be made: {error}") from None


def _requested(entry: Entry, index: int, header: Mapping[str, Any]) -> dict[str, Any]:
    """The special order of the section in whose place a puzzle stands, or else of the strictest that it meets."""
    with suppress(*MALFORMED):
        sections = header["request"]["sections"]
        missing = header["request"].get("missing", [0] * len(sections))
        ends = list(accumulate(section["count"] - lack for section, lack in zip(sections, missing, strict=True)))
        if index < max(ends, default=0) and _meets(entry, section := sections[bisect_right(ends, index)]):
            return _special(section)
    return max((_special(one) for one in _sections_in(header) if _meets(entry, one)), key=len, default={})


def _sections_in(header: Any) -> Iterator[Any]:
    """Those of a pack's request, and of the packs that it was merged from."""
    with suppress(*MALFORMED):
        yield from header["request"]["sections"]
    with suppress(*MALFORMED):
        for source in header["sources"]:
            yield from _sections_in(source)


def _meets(entry: Entry, section: Any) -> bool:
    fields = entry.fields
    with suppress(*MALFORMED):
        low, high = section.get("score", (None, None))
        return (
            (section["size"], section["level"], section.get("name"))
            == (grid_of(entry).size, fields["level"], fields.get("section"))
            and set(section.get("require", ())) <= fields["techniques"].keys()
            and not fields["techniques"].keys() & section.get("forbid", ())
            and (low or 0) <= fields["score"] <= (high or fields["score"])
        )
    return False
