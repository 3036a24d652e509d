"""The steps that a pack stores, and their text, held against the rules and against their wording."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ...model.language.explanations import Teller
from ...model.language.words import LANGUAGES, Words
from ...model.records import UNTELLABLE, language_of
from ...solver import Grid, Step
from ...solver.logic.outline import cut_off_in
from ...solver.logic.steps import MALFORMED, step_from_dict
from ...solver.marks import Marks
from .false_steps import cells_of, fault_of, parts_of

_INNER = ("then", "chain", "also")  # the keys that hold steps


class StoredSteps:
    def __init__(self, records: Any, grid: Grid, solution: Marks) -> None:
        self._records, self._grid = records, grid
        self._tellers = {language: Teller(grid, Words(language)) for language in LANGUAGES}
        self.steps: tuple[Step, ...] = ()
        self.faults: list[str] = []  # under any grader
        if not isinstance(records, list):
            self.faults.append("its steps are not a list")
            return
        steps = []
        for number, step in enumerate(map(_parsed, records), 1):
            if fault := fault_of(step, grid, solution) if step else "is malformed":
                self.faults.append(f"step {number} of its steps {fault}")
                return
            steps.append(step)
        self.steps = tuple(steps)

    def altered_texts(self, *, is_our_wording: bool) -> Iterator[int]:
        """The number of each step whose text is not its own. In another wording, that can be told only in outline."""
        language = language_of(self._records) or "en"
        for number, (record, step) in enumerate(zip(self._records, self.steps, strict=True), 1):
            if not (texts := list(_texts(record))):
                continue
            if is_our_wording:
                is_own = any(texts == [self._text(step, code)] for code in (language, *LANGUAGES))
            else:
                is_own = len(texts) == 1 and self._fits(record.get("text"), step, language)
            if not is_own:
                yield number

    def _fits(self, text: Any, step: Step, language: str) -> bool:
        """It names a cell that the step decides, gives none of those the other state alone, and names no stranger."""
        if not isinstance(text, str):
            return False
        teller = self._tellers[language]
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
                strangers.difference_update(map(teller.name, cut_off_in(self._grid, part)))
        return not strangers and not named.isdisjoint(map(teller.name, (*shaded, *white)))

    def _text(self, step: Step, language: str) -> str | None:
        try:
            return self._tellers[language].step(step)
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
    return (
        step
        if _says(record, step.to_dict()) and (not step.assume or step.assume.state in ("shaded", "white"))
        else None
    )


def _texts(record: Mapping[str, Any]) -> Iterator[Any]:
    if "text" in record:
        yield record["text"]
    for inner in (inner for key in _INNER for inner in record.get(key) or ()):
        yield from _texts(inner)
