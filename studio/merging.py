"""Joining what a tab has changed with what another has saved in the meantime."""

from typing import Any

from ..solver import InputError

_ABSENT = object()


def merged(base: Any, ours: Any, saved: Any) -> Any:
    """`ours` and `saved` both come from `base`. Where both changed one value, ours is the later, and stands."""
    if ours == base:
        return saved
    if saved in (base, ours):
        return ours
    if all(isinstance(one, dict) for one in (base, ours, saved)):
        values = {key: merged(*(one.get(key, _ABSENT) for one in (base, ours, saved))) for key in saved | ours}
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if all(isinstance(one, list) and all(isinstance(part, dict) for part in one) for one in (base, ours, saved)):
        if not (_is_in_place(base, ours) and _is_in_place(base, saved)):
            raise InputError(
                "another tab has changed the chapters, so this change was not saved; make it again", key="section"
            )
        return list(map(merged, base, ours, saved))
    return ours


def _is_in_place(base: list[Any], edited: list[Any]) -> bool:
    """Whether no chapter was added, removed or moved."""
    return len(base) == len(edited) and all(
        new == old or new not in base for old, new in zip(base, edited, strict=True)
    )
