"""What a question comes to for one puzzle, and the words that the answers to several questions share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...formats.naming import name_of, record_of
from ...formats.readers.entries import Entry, grid_of
from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...solver import DEFAULT_TIME_LIMIT, Cell, Grid, Outcome, Verdict
from ...solver.grid import cell_names
from ...solver.marks import SHADED, Marks, marked


@dataclass(frozen=True)
class Answer:
    """Each question has a subclass. This class itself stands for a puzzle that could not be read."""

    entry: Entry
    result: Any = None  # what the solver or the repair gave; None if there is an `error`
    time_limit: float = DEFAULT_TIME_LIMIT
    language: str = "en"
    cause: str = ""  # why a puzzle that could be read was refused
    marks: Marks = ()  # the position that was asked about

    @property
    def ok(self) -> bool:
        """Whether the answer is yes, so that the command would end with status 0."""
        return False

    @property
    def error(self) -> str | None:
        return self.entry.error

    @property
    def warnings(self) -> tuple[str, ...]:
        return (self.entry.warning,) if self.entry.warning else ()

    @property
    def text(self) -> str:
        """The answer in words, with no drawing, and without the puzzle's name."""
        return self.error or ""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return record_of(self.entry, self._found())

    def report(self, *, colour: bool = False, draw: bool = False, full: bool = False) -> str:
        """What the command prints. With `draw`, an explanation has a drawing of each step.

        With `full`, a grade has the shape of the solve, and an explanation its closing step.
        """
        may_be_in_batch = self.marks and (self.entry.marks or "marks" in self.entry.fields)
        name = f"{name_of(self.entry)}: " if may_be_in_batch else ""
        return name + "\n".join(self._lines(colour, draw, full))

    def __iter__(self) -> Iterator["Answer"]:
        """A batch of positions may turn out to hold only one."""
        yield self

    def _found(self) -> dict[str, Any]:
        return {"error": self.error} if self.result is None else self.result.to_dict()

    def _lines(self, colour: bool, draw: bool, full: bool) -> list[str]:
        return []

    @property
    def _grid(self) -> Grid:
        return grid_of(self.entry)

    @property
    def _teller(self) -> Teller:
        return Teller(self._grid, Words(self.language))

    @property
    def _heading(self) -> str:
        return f"{name_of(self.entry)}: {self.text}"


def verdict_text(outcome: Outcome, time_limit: float, grid: Grid | None = None) -> str:
    """Pass `grid` unless its size is shown nearby: a grid that was misread has no solution, as a rule."""
    if outcome.verdict is Verdict.UNIQUE_MINIMAL:
        free = cell_names(outcome.free)
        return f"unique-minimal: one solution without needless shading, but these cells are free: {free}"
    if outcome.verdict is Verdict.MULTIPLE:
        return f"multiple: it has more than one solution; two of them differ at {cell_names(differences(outcome))}"
    if outcome.verdict is Verdict.TIMEOUT:
        return f"timeout: nothing was proved in {time_limit:g} s; raise `time_limit`"
    if outcome.verdict is Verdict.NONE:
        return "none: no shading obeys the three rules" + (f" (the grid was read as {grid.size})" if grid else "")
    return "unique"


def differences(outcome: Outcome) -> list[Cell]:
    one, other = (set(marked(solution, SHADED)) for solution in outcome.solutions)
    return sorted(one ^ other)
