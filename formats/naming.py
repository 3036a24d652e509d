"""An input's puzzle as a reply shows it: by name for people, and with its own keys in JSON."""

import re
from collections.abc import Mapping
from typing import Any

from ..model.values import one_line
from .readers.entries import Entry

_STALE_KEYS = ("error", "free", "solutions")  # from an earlier command in the pipe
_STALE_BESIDE_A_VERDICT = ("conflict", "open", "differ", "broken", "ending")  # without one, these are the user's own


def name_of(entry: Entry) -> str:
    own = entry.fields.get("title") or entry.fields.get("id")
    return f"{entry.place} ({one_line(own)[: 6 if is_our_id(own) else 40]})" if own else entry.place


def is_our_id(value: object) -> bool:
    """Its first six digits are enough for `export` to find it by."""
    return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{32}", value))


def own_fields(entry: Entry) -> dict[str, Any]:
    stale = _STALE_KEYS + (_STALE_BESIDE_A_VERDICT if "verdict" in entry.fields else ())
    return {key: value for key, value in entry.fields.items() if key not in stale}


def record_of(entry: Entry, found: Mapping[str, Any]) -> dict[str, Any]:
    own = own_fields(entry)
    grid = entry.grid.to_lists() if entry.grid else own.get("grid")
    return own | {"grid": grid, "verdict": None, "solution": None} | dict(found)
