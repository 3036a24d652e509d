"""The steps that a pack stores, and their text, held against the rules and against their wording."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.words import LANGUAGES, Words
from ...model.records import UNTELLABLE, language_of
from ...solver import Grid, InputError, Step
from ...solver.logic.outline import cut_off_in
from ...solver.logic.steps import MALFORMED, step_from_dict
from ...solver.marks import Marks
from .false_steps import cells_of, fault_of, parts_of

_INNER = ("then", "chain", "also")  # the keys that hold steps


def true_steps(records: Any, grid: Grid, solution: Marks) -> tuple[Step, ...]:
    """It raises InputError at the first that would be false under any grader."""
    if not isinstance(records, list):
        raise InputError("its steps are not a list")
    steps = []
    for number, step in enumerate(map(_parsed, records), 1):
        if fault := fault_of(step, grid, solution) if step else "is malformed":
            raise InputError(f"step {number} of its steps {fault}")
        steps.append(step)
    return tuple(steps)


def altered_texts(records: list[Any], steps: Sequence[Step], grid: Grid, *, is_our_wording: bool) -> Iterator[int]:
    """The number of each step whose text is not its own. In another wording, that can be told only in outline."""
    tellers = [Teller(grid, Words(code)) for code in (language_of(records) or "en", *LANGUAGES)]
    for number, (record, step) in enumerate(zip(records, steps, strict=True), 1):
        if not (texts := list(_texts(record))):
            continue
        if is_our_wording:
            is_own = any(texts == [_text(step, teller)] for teller in tellers)
        else:
            is_own = len(texts) == 1 and _fits(record.get("text"), step, tellers[0])
        if not is_own:
            yield number


def _fits(text: Any, step: Step, teller: Teller) -> bool:
    """It names a cell that the step decides, gives none of those the other state alone, and names no stranger."""
    if not isinstance(text, str):
        return False
    named = set(re.findall(teller.words("cell_name", row=r"\d+", column=r"\d+"), text))
    shaded, white = step.conclusion()
    for cells, state, other in ((shaded, "shaded", "white"), (white, "white", "shaded")):
        for cell in (cell for cell in cells if teller.state(other, [cell]) in text):
            listed = teller.words(f"are_{state}", cells=rf"{teller.name(cell)}\b[^.]*")
            if teller.state(state, [cell]) not in text and not re.search(listed, text):
                return False
    strangers = named.difference(map(teller.name, cells_of(step)))
    with suppress(*UNTELLABLE):
        for part in parts_of(step) if strangers else ():
            strangers.difference_update(map(teller.name, cut_off_in(teller.grid, part)))
    return not strangers and not named.isdisjoint(map(teller.name, (*shaded, *white)))


def _text(step: Step, teller: Teller) -> str | None:
    try:
        return teller.step(step)
    except UNTELLABLE:
        return None


def _says(stored: Any, known: Any) -> bool:
    """Whether they are equal, but for keys that mean nothing to a step's logic, such as the text."""
    if isinstance(known, dict):
        if isinstance(stored, dict) and stored | {"text": ""} == known | {"text": ""}:
            return True
        keys = known.keys() | {*_INNER, "assume", "broken", "name", "sets"}
        return isinstance(stored, dict) and all(_says(stored.get(key) or None, known.get(key) or None) for key in keys)
    if isinstance(known, list) and stored != known:
        return isinstance(stored, list) and len(stored) == len(known) and all(map(_says, stored, known))
    return stored == known


def _parsed(record: Any) -> Step | None:
    try:
        step = step_from_dict(record)
    except MALFORMED:
        return None
    has_state = not step.assume or step.assume.state in ("shaded", "white")
    return step if _says(record, step.to_dict()) and has_state else None


def _texts(record: Mapping[str, Any]) -> Iterator[Any]:
    if "text" in record:
        yield record["text"]
    for inner in (inner for key in _INNER for inner in record.get(key) or ()):
        yield from _texts(inner)
