"""Which puzzles belong to which pupil of a class.

A pack holds no names. Each puzzle of a class set has a *tag*: a salt, and a digest of that and its pupil's name.
With the list in hand, the tags give each pupil the same puzzles, whoever else has joined or left.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from ..solver import InputError, Puzzle

_TAG = re.compile("[0-9a-f]{6}-[0-9a-f]{8}")


def is_tag(value: object) -> bool:
    return isinstance(value, str) and bool(_TAG.fullmatch(value))


def tags_for(names: Sequence[str], held: Iterable[str | None], seed: int | None = None) -> list[str]:
    """Each name's tag among those that a pack holds; or else the one that it would get."""
    known = dict.fromkeys(filter(None, held))
    salts = list(dict.fromkeys(tag[:6] for tag in known)) or [_digest(str(seed))[:6]]
    tags, namesakes = [], Counter[str]()
    for name in (unicodedata.normalize("NFKC", name).casefold() for name in names):
        namesakes[name] += 1
        own = [f"{salt}-{_digest(f'{salt}/{name}/{namesakes[name]}')[:8]}" for salt in salts]
        tags.append(next((tag for tag in own if tag in known), own[0]))
    return tags


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def handed_on(tags: Sequence[str], held: Iterable[str | None]) -> dict[str, str]:
    """A class in which nobody has a puzzle of the pack takes over its sheets, in order: old tags to new ones."""
    known = dict.fromkeys(filter(None, held))
    return {} if any(tag in known for tag in tags) else dict(zip(known, tags, strict=False))


def hands(puzzles: Sequence[Puzzle], names: Sequence[str]) -> list[list[int]]:
    """For each pupil, the indices of their puzzles."""
    held = [puzzle.pupil for puzzle in puzzles]
    if not any(held):
        return dealt(puzzles, len(names))
    tags = tags_for(names, held)
    heirs, own = handed_on(tags, held), {tag: list[int]() for tag in tags}
    for index, tag in enumerate(held):
        own.get(heirs.get(tag or "", tag or ""), []).append(index)
    if without := [name for name, tag in zip(names, tags, strict=True) if not own[tag]]:
        who = ", ".join(without[:5]) + ", and more" * (len(without) > 5)
        raise InputError(
            f"the pack has no puzzles for {who}; generate them with this list and `extend`, which keeps the others'",
            key=("print", "pupils"),
        )
    return list(own.values())


def check_enough(puzzles: int, pupils: int) -> None:
    if puzzles < pupils:
        cause = f"`pupils` names {pupils:,}, but the puzzles to share out are {puzzles:,}"
        raise InputError(cause, key=("print", "pupils"))


def dealt(puzzles: Sequence[Puzzle], pupils: int) -> list[list[int]]:
    """Puzzles with no tags are dealt in turn like cards. What would not go round is left over.

    If each run of one section, size and level goes round, it is dealt by itself, so that all get the same mix.
    """
    check_enough(len(puzzles), pupils)
    kinds = [(puzzle.grid.size, puzzle.level, puzzle.section) for puzzle in puzzles]
    runs = [list(run) for _, run in groupby(range(len(kinds)), key=kinds.__getitem__)]
    runs = runs if all(len(run) >= pupils for run in runs) else [range(len(kinds))]
    cards = [index for run in runs for index in run[: len(run) - len(run) % pupils]]
    return [cards[seat::pupils] for seat in range(pupils)]
