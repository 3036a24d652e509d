"""`grade`: the level, the score, the kinds of step and the shape of the solve; as a report, or as a row."""

from typing import Any

from ... import solver
from ...formats.naming import is_our_id
from ...model.values import counted, one_line
from ...solver import Grade, Verdict, cell_name
from ...solver.grid import cell_names
from ...solver.logic.grades import Shape
from .answer import Answer, verdict_text
from .asking import of_each_puzzle

_IDEAS = {0: "w", 1: "1", 2: "2", 4: "4"}
_BY_EFFORT = "-.w124+?"
_WIDTH = 90


class Graded(Answer):
    """An answer for each puzzle. Its result is a `Grade`."""

    result: Grade

    @property
    def ok(self) -> bool:
        return self.result.level is not None

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self.result.free:
            return super().warnings
        free = f"not unique, because these free cells may be shaded or not: {cell_names(self.result.free)}"
        return (*super().warnings, f"{self.entry.place}: {free}")

    @property
    def text(self) -> str:
        result, size = self.result, self._grid.size
        if result.level is None:
            return f"{size}, no level, because the verdict is {verdict_text(result, self.time_limit)}"
        return f"{result.level}, score {result.score}, {size}, {result.verdict}"

    def _lines(self, colour: bool, draw: bool, full: bool) -> list[str]:
        return [*self._rating(), *(_shape(self.result) if full else ())]

    def _rating(self) -> list[str]:
        result, lines = self.result, [self._heading]
        if result.level and result.hardest:
            step, _, cell, open_steps, kind = result.hardest
            lines.append("  steps: " + ", ".join(f"{name} {count}" for name, count in result.kinds.items()))
            others = f"one of {open_steps} moves open" if open_steps > 1 else "the only move open"
            lines.append(f"  hardest: step {step}, {kind} at {cell_name(cell)}, {others} at its level")
            lines.append(f"  sets: {'over 6' if result.sets is None else result.sets}")
        return lines


grade = of_each_puzzle("grade", solver.grade, Graded)


def _shape(result: Grade) -> list[str]:
    if not (result.shape and result.shape.shaded):
        return []
    figures = f"{counted(result.ideas or 0, 'idea')}, pace {result.pace:g}, longest run {result.longest_run:.0%}"
    return [f"  shape: {figures}", f"  solve: {_picture(result.shape)}"]


def _picture(shape: Shape) -> str:
    """A character for each shaded cell, in order; in a large grid, for the hardest of several."""
    cells = "-" * shape.opening + "".join(_IDEAS.get(rounds, "+").ljust(run, ".") for rounds, run in shape.ideas)
    cells, step = cells.ljust(shape.shaded, "?"), -(-shape.shaded // _WIDTH)
    return "".join(max(cells[start : start + step], key=_BY_EFFORT.index) for start in range(0, len(cells), step))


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
    has_none = result.verdict is Verdict.NONE
    if grid and has_none and (conflict := solver.solve(grid, time_limit=answer.time_limit).conflict):
        return f"the numbers at {cell_names(conflict)} alone leave no solution"
    return verdict_text(result, answer.time_limit).partition(": ")[2]
