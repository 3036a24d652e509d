"""Whether true steps make a solve: each in its place, and under the right name. Another grader may have other names."""

from collections.abc import Iterator, Sequence

from ...solver import Cell, Grade, Grid, Step, Technique, cell_name
from ...solver.grader import start_engine
from ...solver.logic.steps import familiar_name, what_if_of
from ...solver.logic.techniques import PATTERNS
from ...solver.marks import SHADED, marked
from .false_steps import parts_of


def flaws_of(steps: Sequence[Step], grid: Grid, result: Grade) -> Iterator[str]:
    """`result` is the grid's own grade, with a solution."""
    assert result.solution
    patterns, decided = start_engine(grid).patterns(), set()
    for number, step in enumerate(steps, 1):
        for part in (step, *step.then):
            cells = _concluded(part)
            if missing := set(_premises(part)) - decided:
                yield f"step {number} of its steps rests on {cell_name(min(missing))}, which no earlier step decides"
            if again := decided.intersection(cells):
                yield f"step {number} of its steps decides {cell_name(min(again))} again"
            decided.update(cells)
        if step.technique in PATTERNS:
            is_named = all(patterns.get(cell) == (step.technique, step.because) for cell in _concluded(step))
        else:
            is_named = step.technique is not Technique.SEARCH or Technique.SEARCH in result.techniques
        if not is_named or step.name != familiar_name(grid, step) or not all(map(_has_its_rounds, parts_of(step))):
            yield f"step {number} of its steps has the wrong technique, name or rounds"
    if left := set(marked(result.solution, SHADED)) - decided:
        yield f"its steps end before they shade {cell_name(min(left))}"


def _concluded(step: Step) -> list[Cell]:
    return [cell for cells in step.conclusion() for cell in cells]


def _premises(step: Step) -> Sequence[Cell]:
    """The cells whose states it rests on. A pattern needs only numbers, and a dead end need not be marked."""
    return () if step.technique in PATTERNS else step.because[step.technique is Technique.LAST_EXIT :]


def _has_its_rounds(step: Step) -> bool:
    if not step.assume or not step.broken:
        return True
    rounds = {step.assume.cell: int(step.assume.state == "shaded")}
    for link in step.chain:
        latest = max((rounds.get(cell, 0) for cell in link.because), default=0)
        rounds |= dict.fromkeys(link.shaded, latest + 1) | dict.fromkeys(link.white, latest)
    played = None if any(link.assume for link in step.chain) else max(1, *rounds.values())
    return (step.rounds, step.technique) == (played, what_if_of(played))
