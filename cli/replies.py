"""The parts that the replies of several commands share. They are made in workers, so they print nothing."""

import json
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import solver
from ..formats import Entry
from ..formats.language.words import checked_language
from ..formats.values import one_line
from ..solver import Grade, Grid, Outcome, Verdict, cell_name
from ..solver.marks import SHADED, marked
from ..solver.naming import cell_names
from ..solver.verdicts import checked_time_limit
from .console import BAD_INPUT, DONE, NO

_STALE_KEYS = ("error", "free", "solutions")  # from an earlier command in the pipe
_STALE_BESIDE_A_VERDICT = ("conflict", "open", "differ", "broken", "ending")  # without one, these are the user's own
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


def own_fields(entry: Entry) -> dict[str, Any]:
    stale = _STALE_KEYS + (_STALE_BESIDE_A_VERDICT if "verdict" in entry.fields else ())
    return {key: value for key, value in entry.fields.items() if key not in stale}


def json_line(entry: Entry, found: Mapping[str, Any]) -> str:
    own = own_fields(entry)
    grid = entry.grid.to_lists() if entry.grid else own.get("grid")
    return json.dumps(own | {"grid": grid, "verdict": None, "solution": None} | dict(found))


def unreadable(entry: Entry, as_json: bool) -> Reply:
    return Reply(json_line(entry, {"error": entry.error}) if as_json else "", BAD_INPUT, (f"error: {entry.error}",))


def reply(entry: Entry, result: str | Iterable[str], succeeded: bool, *warnings: str) -> Reply:
    messages = tuple(f"warning: {warning}" for warning in (entry.warning, *warnings) if warning)
    return Reply(result if isinstance(result, str) else "\n".join(result), DONE if succeeded else NO, messages)


def name_of(entry: Entry) -> str:
    own = entry.fields.get("title") or entry.fields.get("id")
    return f"{entry.place} ({one_line(own)[:40]})" if own else entry.place


def verdict_text(outcome: Outcome, asked: Asked, grid: Grid | None = None) -> str:
    """Pass `grid` unless its size is shown nearby: a grid that was misread has no solution, as a rule."""
    if outcome.verdict is Verdict.UNIQUE_MINIMAL:
        free = cell_names(outcome.free)
        return f"unique-minimal: one solution without needless shading, but these cells are free: {free}"
    if outcome.verdict is Verdict.MULTIPLE:
        return f"multiple: it has more than one solution; two of them differ at {cell_names(differences(outcome))}"
    if outcome.verdict is Verdict.TIMEOUT:
        return f"timeout: nothing was proved in {asked.time_limit:g} s; raise --time-limit"
    if outcome.verdict is Verdict.NONE:
        return "none: no shading obeys the three rules" + (f" (the grid was read as {grid.size})" if grid else "")
    return "unique"


def differences(outcome: Outcome) -> list[solver.Cell]:
    one, other = (set(marked(solution, SHADED)) for solution in outcome.solutions)
    return sorted(one ^ other)


def rating(entry: Entry, grid: Grid, result: Grade, asked: Asked) -> list[str]:
    if result.level is None:
        return [f"{name_of(entry)}: {grid.size}, no level, because the verdict is {verdict_text(result, asked)}"]
    lines = [f"{name_of(entry)}: {result.level}, score {result.score}, {grid.size}, {result.verdict}"]
    if result.hardest:
        step, technique, cell, open_steps = result.hardest
        lines.append("  techniques: " + ", ".join(f"{name} {count}" for name, count in result.techniques.items()))
        others = f"one of {open_steps} moves open" if open_steps > 1 else "the only move open"
        lines.append(f"  hardest: step {step}, {technique} at {cell_name(cell)}, {others} at its level")
    return lines


def free_cells(entry: Entry, outcome: Outcome) -> str:
    if not outcome.free:
        return ""
    return f"{entry.place}: not unique, because these free cells may be shaded or not: {cell_names(outcome.free)}"


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)
