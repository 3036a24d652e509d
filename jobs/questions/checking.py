"""`check`: which rules a position breaks."""

from typing import Any

from ... import solver
from ...model.language.explanations import describe
from ...solver.marks import UNDECIDED, marked
from .answer import Answer
from .asking import of_positions


class _Checked(Answer):
    """Its result is a list of `Violation`."""

    @property
    def ok(self) -> bool:
        return not self.result

    @property
    def text(self) -> str:
        if self.result:
            return "\n".join(describe(violation, self._grid, self.language) for violation in self.result)
        left = len(marked(self.marks, UNDECIDED))
        return "No rule is broken" + (f" so far. Undecided cells: {left}." if left else ": this is a solution.")

    def _found(self) -> dict[str, Any]:
        told = [one.to_dict() | {"text": describe(one, self._grid, self.language)} for one in self.result]
        found = solver.solve(self._grid, time_limit=self.time_limit).to_dict()
        return found | {"violations": told, "solved": self.ok and not marked(self.marks, UNDECIDED)}

    def _lines(self, colour: bool, draw: bool, full: bool) -> list[str]:
        return [self.text]


check = of_positions("check", lambda grid, marks, time_limit: solver.check(grid, marks), _Checked)
