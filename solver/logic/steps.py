"""Deductions as data. The wording of a step is made from these fields alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ..grid import Cell, Grid, cell_lists, distance
from ..rules import Rule, Violation
from .techniques import TECHNIQUES, Technique

Sets = tuple[tuple[Cell, ...], ...]  # each has the unshaded cells with one number in one line

_FIRST_WHAT_IF = TECHNIQUES.index(Technique.WHAT_IF)
MOST_SETS = 6  # a larger proof is not looked for

# What a reader calls a smallest proof, easiest first: three of one set, then those of more.
PROOF_KINDS = ("trapped-pair", "twins-apart", "crowd", "two-sets", "chain", "fork")
# Those of the steps of any solve, easiest first. Beyond MOST_SETS, a step has its technique for a kind.
KINDS = tuple(map(str, (*TECHNIQUES[:_FIRST_WHAT_IF], *PROOF_KINDS, *TECHNIQUES[_FIRST_WHAT_IF:-1])))
_SEEN_AT_SIGHT = 5  # the most links in a what-if that gets a name


class Assumption(NamedTuple):
    cell: Cell
    state: Literal["shaded", "white"]


@dataclass(frozen=True)
class Step:
    """One use of a technique.

    `shaded` and `white` hold all that the step decides, the obvious consequences in `then` included.
    `because` holds the cells that it rests on: for a what-if, those decided before it.
    A smallest proof has `sets`, and is also a what-if that uses no other twins.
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
    sets: Sets = ()
    also: tuple["Step", ...] = ()  # a what-if for each further cell that the sets decide
    extra: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)  # a stored step's other keys

    @property
    def kind(self) -> str:
        """The idea, as a reader learns it: one of PROOF_KINDS, or else the step's name or technique."""
        if not self.sets:
            return self.name or self.technique.value
        first = self.sets[0]
        return kind_of_proof(len(self.sets), len(first), distance(*first[:2]), self.rounds is None)

    def conclusion(self) -> tuple[list[Cell], list[Cell]]:
        """The shaded and the white cells that the technique itself gives, without those in `then`."""
        if not self.then:
            return list(self.shaded), list(self.white)
        folded = {cell for step in self.then for cell in (*step.shaded, *step.white)}
        return [c for c in self.shaded if c not in folded], [c for c in self.white if c not in folded]

    def followed_by(self, then: Sequence["Step"]) -> "Step":
        """With this routine folded into it, in place of any that it has."""
        shaded, white = self.conclusion()
        for later in then:
            shaded += later.shaded
            white += later.white
        return replace(self, shaded=tuple(shaded), white=tuple(white), then=tuple(then))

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
        if self.sets:
            record["sets"] = [cell_lists(twins) for twins in self.sets]
        if self.also:
            record["also"] = [step.to_dict() for step in self.also]
        if self.then:
            record["then"] = [step.to_dict() for step in self.then]
        return {**record, **self.extra} if self.extra else record


_KEYS = {"text", "repeats", *(name for name in Step.__annotations__ if name != "extra")}
_TECHNIQUES = {technique.value: technique for technique in Technique}


def deciding(technique: Technique, cell: Cell, is_shaded: bool, because: tuple[Cell, ...]) -> Step:
    return Step(technique, (cell,), (), because) if is_shaded else Step(technique, (), (cell,), because)


def kind_of_proof(sets: int, twins: int, gap: int, is_split: bool) -> str:
    """Its first set has so many twins, two of which are so far apart."""
    if sets > 1:
        return "fork" if is_split else "two-sets" if sets == 2 else "chain"
    return "crowd" if twins > 2 else "trapped-pair" if gap == 1 else "twins-apart"


def step_from_dict(record: Mapping[str, Any]) -> Step:
    """The inverse of `Step.to_dict`. A malformed record raises one of MALFORMED.

    A later grader may have techniques of its own. Like a search, they are judged by their conclusions alone.
    """
    assume, broken = record.get("assume"), record.get("broken")
    extra = {key: value for key, value in record.items() if key not in _KEYS}
    if record["technique"] not in _TECHNIQUES:
        extra["technique"] = record["technique"]
    return Step(
        _TECHNIQUES.get(record["technique"], Technique.SEARCH),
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
        tuple(map(_cells, record.get("sets") or ())),
        tuple(map(step_from_dict, record.get("also", ()))),
        extra or None,
    )


def what_if_of(rounds: int | None) -> Technique:
    """The technique of a what-if of so many rounds. One with none is nested."""
    if rounds is None:
        return Technique.NESTED_WHAT_IF
    return Technique.WHAT_IF if rounds <= 2 else Technique.LONG_WHAT_IF if rounds <= 4 else Technique.DEEP_WHAT_IF


def familiar_name(grid: Grid, step: Step) -> str | None:
    """The name of a what-if that players know by sight."""
    if step.technique is not Technique.WHAT_IF or step.broken is None or len(step.chain) > _SEEN_AT_SIGHT:
        return None
    used = [link.technique for link in step.chain]
    if used == [Technique.TWIN] and len(step.chain[0].shaded) == 2:
        return "common-twin"
    if step.broken.rule is Rule.CUT_OFF:
        return None
    one, other = step.broken.cells
    if grid[one] != grid[other] or distance(one, other) != 1:
        return None
    walled = {cell for link in step.chain if link.technique is Technique.WALL for cell in link.white}
    return "bottleneck-pair" if walled & {one, other} else "either-way"


MALFORMED = (AttributeError, KeyError, TypeError, ValueError, OverflowError)


def _cells(cells: Any) -> tuple[Cell, ...]:
    return tuple((int(row), int(column)) for row, column in cells)
