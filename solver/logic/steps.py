"""Deductions as data. The wording of a step is made from these fields alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..grid import Cell, cell_lists
from ..rules import Rule, Violation
from .techniques import Technique


class Assumption(NamedTuple):
    cell: Cell
    state: Literal["shaded", "white"]


@dataclass(frozen=True)
class Step:
    """One use of a technique.

    `shaded` and `white` hold all that the step decides, the obvious consequences in `then` included.
    `because` holds the cells that it rests on: for a what-if, those decided before it.
    """

    technique: Technique
    shaded: tuple[Cell, ...] = ()
    white: tuple[Cell, ...] = ()
    because: tuple[Cell, ...] = ()
    then: tuple["Step", ...] = ()
    assume: Assumption | None = None  # the rest is for what-ifs only
    chain: tuple["Step", ...] = ()
    broken: Violation | None = None
    rounds: int | None = None  # None for a nested what-if
    name: str | None = None  # 'common-twin', 'bottleneck-pair' or 'either-way', if players know it by sight

    def conclusion(self) -> tuple[list[Cell], list[Cell]]:
        """The shaded and the white cells that the technique itself gives, without those in `then`."""
        folded = {cell for step in self.then for cell in (*step.shaded, *step.white)}
        return [c for c in self.shaded if c not in folded], [c for c in self.white if c not in folded]

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "technique": self.technique.value,
            "shaded": cell_lists(self.shaded),
            "white": cell_lists(self.white),
            "because": cell_lists(self.because),
        }
        if self.assume and self.broken:
            record["assume"] = {"cell": list(self.assume.cell), "state": self.assume.state}
            record["chain"] = [step.to_dict() for step in self.chain]
            record["broken"] = self.broken.to_dict()
            record["rounds"] = self.rounds
        if self.name:
            record["name"] = self.name
        if self.then:
            record["then"] = [step.to_dict() for step in self.then]
        return record


def step_from_dict(record: Mapping[str, Any]) -> Step:
    """The inverse of `Step.to_dict`. A malformed record raises one of MALFORMED."""
    assume, broken = record.get("assume"), record.get("broken")
    return Step(
        Technique(record["technique"]),
        _cells(record["shaded"]),
        _cells(record["white"]),
        _cells(record["because"]),
        tuple(map(step_from_dict, record.get("then", ()))),
        Assumption(_cells([assume["cell"]])[0], assume["state"]) if assume else None,
        tuple(map(step_from_dict, record.get("chain", ()))),
        Violation(Rule(broken["rule"]), _cells(broken["cells"]), wall=_cells(broken.get("wall", ())))
        if broken
        else None,
        record.get("rounds"),
        record.get("name"),
    )


MALFORMED = (AttributeError, KeyError, TypeError, ValueError, OverflowError)


def _cells(cells: Any) -> tuple[Cell, ...]:
    return tuple((int(row), int(column)) for row, column in cells)
