"""A grade as a row of a table."""

from typing import Any

from ...formats.naming import is_our_id
from ...model.values import one_line
from ...solver import Verdict, solve
from ...solver.grid import cell_names
from .answer import Answer, verdict_text
from .grading import Graded


def grade_row(answer: Answer) -> dict[str, Any]:
    """What `grade --csv` has for one of `grade`'s answers. Every row has the same keys; an empty cell is None."""
    entry, result = answer.entry, answer.result if isinstance(answer, Graded) else None
    name = entry.fields.get("title") or entry.fields.get("id")
    rated = result if result and result.level else None
    return {
        "source": entry.place,
        "name": one_line(name) if name is not None and not is_our_id(name) else None,
        "verdict": result.verdict.value if result else "error",
        "level": rated and str(rated.level),
        "sets": rated and rated.sets,
        "score": rated and rated.score,
        "size": entry.grid and entry.grid.size,
        "hardest": rated and rated.hardest and rated.hardest.kind,
        "id": entry.grid and entry.grid.id,
        "note": "; ".join(filter(None, [answer.error or _unsound(answer), entry.warning])) or None,
    }


def _unsound(answer: Answer) -> str:
    """Why it is no puzzle, with the cells. Nothing if it is one."""
    result, grid = answer.result, answer.entry.grid
    if grid and result.verdict is Verdict.NONE and (conflict := solve(grid, time_limit=answer.time_limit).conflict):
        return f"the numbers at {cell_names(conflict)} alone leave no solution"
    return verdict_text(result, answer.time_limit).partition(": ")[2]
