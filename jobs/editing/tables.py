"""A recipe's TOML table as a form holds it, where every number and date is text, and back."""

import datetime
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from ...formats.readers.toml import read_toml
from ...model.limits import MAX_SMALL_FILE
from ...model.pack import Pack
from ...model.request.section import WEEKDAYS
from ...model.request.slots import section_of
from ...solver import InputError, Puzzle
from ...solver.logic.steps import MALFORMED
from .fields import recipe_fields

Table = dict[str, Any]

_UNSAID = {"style": "auto", "proof": "cpsat"}  # a pack records them, and a recipe need not


def read_table(path: Path) -> Table:
    """Keys get their usual spelling."""
    table = _respelt(_as_text(read_toml(path, "recipe")))
    if "sections" in table and "section" not in table:
        table["section"] = table.pop("sections")
    if isinstance(table.get("section"), dict):
        table["section"] = [table["section"]]
    sections, printing = table.get("section", []), table.get("print", {})
    if not isinstance(sections, list) or not all(isinstance(part, dict) for part in (*sections, printing)):
        raise InputError(f"{path}: a section starts with the line [[section]], and the print options with [print]")
    return _each_part(table, _respelt)


def typed(table: Table) -> Table:
    """With numbers and dates where a person would write them."""
    kinds = {field.name: field.kind for fields in recipe_fields().values() for field in fields}
    return _each_part(table, lambda part: {key: _typed(value, kinds.get(key)) for key, value in part.items()})


def toml_of(table: Table) -> bytes:
    import tomli_w  # only the studio needs it

    try:
        text = tomli_w.dumps(typed(table), multiline_strings=True).encode()
    except (*MALFORMED, RecursionError):
        raise InputError("a recipe holds only text, numbers, lists and tables") from None
    if len(text) > MAX_SMALL_FILE:
        raise InputError(f"a recipe has at most {MAX_SMALL_FILE:,} characters")
    return text


def table_of(pack: Pack) -> Table:
    """The recipe that a pack records, or else the one that its puzzles tell of. It is empty if there is neither."""
    with suppress(*MALFORMED):
        request: Any = pack.request or _request_told(pack)
        table = {key: request[key] for key in ("start", "end") if key in request}
        table["section"] = [_as_written(section, "start" in request) for section in request["sections"]]
        if pupils := len({puzzle.pupil for puzzle in pack} - {None}):
            for section in table["section"]:
                section["count"] = -(-section["count"] // pupils)
        return _as_text(table | ({"print": {"language": request["language"]}} if "language" in request else {}))
    return {}


def _request_told(pack: Pack) -> Table:
    """A run of like puzzles is a section. In a calendar, all like puzzles are one, on their days of the week."""
    if not all(puzzle.style for puzzle in pack):
        raise ValueError("they do not say how they were made")
    dates = sorted(puzzle.date for puzzle in pack if puzzle.date)

    def kind(puzzle: Puzzle) -> str:
        return repr((puzzle.grid.size, puzzle.level, puzzle.section, puzzle.style, puzzle.order))

    sections = []
    for run in (list(run) for _, run in groupby(sorted(pack, key=kind) if dates else pack, key=kind)):
        days = [WEEKDAYS[day] for day in sorted({puzzle.date.weekday() for puzzle in run if puzzle.date})]
        sections.append(section_of(run[0]).to_dict() | {"count": len(run)} | ({"days": days} if days else {}))
    return {"sections": sections} | ({"start": dates[0], "end": dates[-1]} if dates else {})


def _as_written(record: Mapping[str, Any], is_calendar: bool) -> Table:
    section = {key: value for key, value in record.items() if _UNSAID.get(key) != value}
    if is_calendar:
        del section["count"]
    for key in ("score", "sets"):
        if isinstance(section.get(key), list):
            section[key] = ":".join("" if end is None else f"{end:g}" for end in section[key])
    return section


def _each_part(table: Table, change: Callable[[Table], Table]) -> Table:
    """The top, each section and the print options."""
    table = change(table)
    table |= {"section": list(map(change, table["section"]))} if "section" in table else {}
    return table | ({"print": change(table["print"])} if "print" in table else {})


def _respelt(part: Table) -> Table:
    return {key if key.replace("-", "_") in part else key.replace("-", "_"): value for key, value in part.items()}


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(one) for key, one in value.items()}
    if isinstance(value, list):
        return list(map(_as_text, value))
    return value if isinstance(value, bool) or value is None else str(value).removesuffix(".0" * (type(value) is float))


def _typed(value: Any, kind: str | None) -> Any:
    if isinstance(value, list) and kind:
        return [_typed(one, kind) for one in value]
    if kind in ("number", "choice") and isinstance(value, str) and re.fullmatch("0|[1-9][0-9]{0,18}", value):
        return int(value)
    if kind == "date" and isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):
            return datetime.date.fromisoformat(value)
    return value
