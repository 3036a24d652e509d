"""Why a grid cannot be repaired as asked, and what to loosen."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from ...model.request.reach import RequestNotMet
from ...solver.cpsat.relaxation import Relaxation, find_conflict
from ...solver.grid import cell_names
from ...solver.logic.kernel.board import BLANK
from ...solver.verdicts import OutOfTime
from .descent import Descent
from .mender import BLANKS_EFFORT, Mender
from .workbench import Workbench


def refuse_conflict(bench: Workbench, kept: Collection[int]) -> None:
    """If the kept numbers alone leave no solution, no change elsewhere can help."""
    alone = bench.grid({cell: BLANK for cell in range(len(bench.numbers)) if cell not in kept})
    if kept and (conflict := find_conflict(alone, bench.deadline)):
        blanks = Relaxation(alone, bench.deadline).fewest_blanks((), BLANKS_EFFORT)
        assert blanks
        raise RequestNotMet(
            f"the kept numbers at {cell_names(conflict)} alone leave no solution. "
            f"Taking {cell_names(blanks.cells)} out of `keep` would end the conflict"
        )


def why_not(bench: Workbench, mender: Mender, kept: Collection[int]) -> str:
    """For a mender that has found nothing."""
    goal = f"makes this {bench.original.size} grid unique{f' and {bench.level}' if bench.level else ''}"
    subject = "no change outside `keep`" if kept else "no change"
    reasons = [f"{subject} {goal}" if mender.impossible else f"{subject} was found that {goal}"]
    with suppress(OutOfTime):
        if open_cells := bench.open_cells(mender.nearest):
            reasons.append(f"The nearest try left {_names(bench, open_cells)} undecided")
        if needed := _kept_cells_in_the_way(bench, mender, kept):
            return ". ".join([*reasons, f"It can be done with {_names(bench, needed)} taken out of `keep`"])
    cures = [
        cure for cure, applies in (("keep fewer cells", kept), ("ask for another `level`", bench.level)) if applies
    ]
    return ". ".join([*reasons, "You could " + " or ".join(cures or ["use a larger grid"])])


def _kept_cells_in_the_way(bench: Workbench, mender: Mender, kept: Collection[int]) -> list[int]:
    if not kept:
        return []
    descent = Descent(bench, range(len(bench.numbers)))
    fault, changes = descent.extend(mender.nearest)
    return [] if fault else [cell for cell in descent.trimmed(changes) if cell in kept]


def _names(bench: Workbench, cells: Iterable[int]) -> str:
    return cell_names([bench.cells[cell] for cell in sorted(cells)])
