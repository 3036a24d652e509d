"""`check`: which rules a position breaks."""

from dataclasses import dataclass
from typing import Any

from ... import solver
from ...formats import describe
from ...formats.selection import Choices
from ...model.language.words import checked_language
from ...solver.marks import UNDECIDED, marked
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..inputs import Inputs, Puzzles
from .answer import Answer
from .asking import Position, position_of


def check(
    source: Puzzles,
    marks: Position | None = None,
    *,
    language: str = "en",
    format: str | None = None,
    key: str | None = None,
    number: Choices = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Answer:
    """Its result is a list of `Violation`."""
    asked = checked_time_limit(time_limit), checked_language(language)
    entry, grid, position = position_of(Inputs(source, format, key, number), marks)
    if grid is None:
        return Answer(entry)
    return _Checked(entry, solver.check(grid, position), *asked, undecided=len(marked(position, UNDECIDED)))


@dataclass(frozen=True, kw_only=True)
class _Checked(Answer):
    undecided: int

    @property
    def ok(self) -> bool:
        return not self.result

    @property
    def text(self) -> str:
        if self.result:
            return "\n".join(describe(violation, self._grid, self.language) for violation in self.result)
        left = self.undecided
        return (
            f"No rule is broken so far. Undecided cells: {left}." if left else "No rule is broken: this is a solution."
        )

    def _found(self) -> dict[str, Any]:
        told = [one.to_dict() | {"text": describe(one, self._grid, self.language)} for one in self.result]
        found = solver.solve(self._grid, time_limit=self.time_limit).to_dict()
        return found | {"violations": told, "solved": self.ok and not self.undecided}

    def _lines(self, colour: bool, draw: bool) -> list[str]:
        return [self.text]
