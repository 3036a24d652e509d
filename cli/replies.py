"""What each question prints for one puzzle, as text or as JSON. These run in workers, and print nothing."""

import json
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import solver
from ..formats import Entry, describe
from ..formats.values import one_line
from ..formats.wording import Teller, told_steps
from ..formats.words import Words, checked_language
from ..solver import Grade, Grid, Outcome, Verdict, cell_name
from ..solver.marks import SHADED, UNDECIDED, Marks, marked, undecided, with_marks
from ..solver.verdicts import checked_time_limit
from .console import BAD_INPUT, DONE, NO
from .drawing import LEGEND, draw_position, draw_solution

_STALE_KEYS = ("error", "free", "solutions")  # from an earlier command in the pipe
_WIDTH = 100


@dataclass(frozen=True)
class Asked:
    as_json: bool
    time_limit: float
    colour: bool
    language: str = "en"

    def __post_init__(self) -> None:
        checked_time_limit(self.time_limit)
        checked_language(self.language)


class Reply(NamedTuple):
    result: str  # for stdout
    status: int = DONE
    messages: tuple[str, ...] = ()  # for stderr


def json_line(entry: Entry, found: Mapping[str, Any]) -> str:
    own = {key: value for key, value in entry.fields.items() if key not in _STALE_KEYS}
    grid = entry.grid.to_lists() if entry.grid else own.get("grid")
    return json.dumps(own | {"grid": grid, "verdict": None, "solution": None} | dict(found))


def unreadable(entry: Entry, as_json: bool) -> Reply:
    return Reply(json_line(entry, {"error": entry.error}) if as_json else "", BAD_INPUT, (f"error: {entry.error}",))


def _reply(entry: Entry, result: str | Iterable[str], succeeded: bool, *warnings: str) -> Reply:
    messages = tuple(f"warning: {warning}" for warning in (entry.warning, *warnings) if warning)
    return Reply(result if isinstance(result, str) else "\n".join(result), DONE if succeeded else NO, messages)


def name_of(entry: Entry) -> str:
    own = entry.fields.get("title") or entry.fields.get("id")
    return f"{entry.place} ({one_line(own)[:40]})" if own else entry.place


def _cells(cells: Iterable[solver.Cell]) -> str:
    return ", ".join(map(cell_name, cells))


def _verdict(outcome: Outcome, asked: Asked) -> str:
    if outcome.verdict is Verdict.UNIQUE_MINIMAL:
        return (
            f"unique-minimal: one solution without needless shading, but these cells are free: {_cells(outcome.free)}"
        )
    if outcome.verdict is Verdict.MULTIPLE:
        return f"multiple: it has more than one solution; two of them differ at {_cells(_differences(outcome))}"
    if outcome.verdict is Verdict.TIMEOUT:
        return f"timeout: nothing was proved in {asked.time_limit:g} s; raise --time-limit"
    return "none: no shading obeys the three rules" if outcome.verdict is Verdict.NONE else "unique"


def _differences(outcome: Outcome) -> list[solver.Cell]:
    one, other = (set(marked(solution, SHADED)) for solution in outcome.solutions)
    return sorted(one ^ other)


def solve(asked: Asked, entry: Entry, grid: Grid) -> Reply:
    outcome = solver.solve(grid, time_limit=asked.time_limit)
    succeeded = outcome.verdict is Verdict.UNIQUE
    if asked.as_json:
        return _reply(entry, json_line(entry, outcome.to_dict()), succeeded)
    starred = _differences(outcome) if outcome.solutions else outcome.free
    solutions = [outcome.solution] if outcome.solution else outcome.solutions
    pictures = [draw_solution(grid, solution, starred, asked.colour) + "\n" for solution in solutions]
    return _reply(entry, [f"{name_of(entry)}: {_verdict(outcome, asked)}", *pictures], succeeded)


def _rating(entry: Entry, grid: Grid, result: Grade, asked: Asked) -> list[str]:
    if result.level is None:
        return [f"{name_of(entry)}: {grid.size}, no level, because the verdict is {_verdict(result, asked)}"]
    lines = [f"{name_of(entry)}: {result.level}, score {result.score}, {grid.size}, {result.verdict}"]
    if result.hardest:
        step, technique, cell, open_steps = result.hardest
        lines.append("  techniques: " + ", ".join(f"{name} {count}" for name, count in result.techniques.items()))
        others = f"one of {open_steps} moves open" if open_steps > 1 else "the only move open"
        lines.append(f"  hardest: step {step}, {technique} at {cell_name(cell)}, {others} at its level")
    return lines


def _free_cells(entry: Entry, outcome: Outcome) -> str:
    if not outcome.free:
        return ""
    return f"{entry.place}: not unique, because these free cells may be shaded or not: {_cells(outcome.free)}"


def grade(asked: Asked, entry: Entry, grid: Grid) -> Reply:
    result = solver.grade(grid, time_limit=asked.time_limit)
    shown = json_line(entry, result.to_dict()) if asked.as_json else _rating(entry, grid, result, asked)
    return _reply(entry, shown, result.level is not None, _free_cells(entry, result))


def explain(asked: Asked, draw: bool, entry: Entry, grid: Grid) -> Reply:
    result = solver.explain(grid, time_limit=asked.time_limit)
    steps, words = result.steps or (), Words(asked.language)
    if asked.as_json:
        shown = json_line(entry, result.to_dict() | {"steps": told_steps(steps, grid, words)})
        return _reply(entry, shown, result.level is not None, _free_cells(entry, result))
    marks, teller = undecided(grid), Teller(grid, words)
    lines = [*_rating(entry, grid, result, asked), ""]
    if result.solution:
        lines += [draw_position(grid, marks, (), asked.colour), *([LEGEND] if draw else []), ""]
    for number, step in enumerate(steps, 1):
        lines.append(_paragraph(f"{number:>3}. {step.technique}: {teller.step(step)}", "     "))
        if draw:
            marks = with_marks(marks, step.shaded, step.white)
            lines += ["", draw_position(grid, marks, {*step.shaded, *step.white}, asked.colour), ""]
    if result.solution and not draw:
        lines += [
            "",
            draw_solution(grid, result.solution, result.free, asked.colour),
            *(["* free"] if result.free else []),
            "",
        ]
    return _reply(entry, lines, result.level is not None, _free_cells(entry, result))


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def hint(asked: Asked, marks: Marks, entry: Entry, grid: Grid) -> Reply:
    result = solver.hint(grid, marks, time_limit=asked.time_limit)
    words, step = Words(asked.language), result.step
    if result.solution is None:
        text = f"There is no hint, because the verdict is {_verdict(result, asked)}."
    elif result.wrong:
        keys = ("wrong_shaded" if marks[row][column] == SHADED else "wrong_white" for row, column in result.wrong)
        text = " ".join(words(key, cell=cell_name(cell)) for key, cell in zip(keys, result.wrong, strict=True))
    else:
        text = describe(step, grid, asked.language) if step else words("solved")
    succeeded = result.solution is not None and not result.wrong
    if asked.as_json:
        found = result.to_dict() | {"step": step and told_steps([step], grid, words)[0], "text": text}
        return _reply(entry, json_line(entry, found), succeeded)
    if not step:
        return _reply(entry, _paragraph(text), succeeded)
    after = draw_position(grid, with_marks(marks, step.shaded, step.white), {*step.shaded, *step.white}, asked.colour)
    return _reply(entry, [_paragraph(f"{step.technique}: {text}"), "", after, LEGEND], succeeded)


def check(asked: Asked, marks: Marks, entry: Entry, grid: Grid) -> Reply:
    violations = solver.check(grid, marks)
    texts = [describe(violation, grid, asked.language) for violation in violations]
    left = len(marked(marks, UNDECIDED))
    if asked.as_json:
        told = [violation.to_dict() | {"text": text} for violation, text in zip(violations, texts, strict=True)]
        found = solver.solve(grid, time_limit=asked.time_limit).to_dict()
        found |= {"violations": told, "solved": not violations and not left}
        return _reply(entry, json_line(entry, found), not violations)
    fine = f"No rule is broken so far. Undecided cells: {left}." if left else "No rule is broken: this is a solution."
    return _reply(entry, texts or [fine], not violations)
