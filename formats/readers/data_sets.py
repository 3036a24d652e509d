"""Finding the puzzles in any JSON value: a grid, its text or its link, under any key and at any depth."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ...solver import Grid, InputError
from ...solver.errors import quoted
from .answers import ANSWER_NAME, is_answer, is_shading
from .coded import is_code
from .entries import Entry, attempt, failed, is_plainly_a_grid
from .flat import are_whole_grids, folded, is_no_row

ReadText = Callable[[str, str], Iterator[Entry]]  # from a name and a text to its entries

SIDES = (("height", "rows", "h"), ("width", "columns", "cols", "w"))
_MOST_KEYS = 8  # with grids; more are not kinds of grid, but the names of puzzles


class Found(NamedTuple):
    path: tuple[str, ...]  # of keys; places in lists are left out
    value: Any
    holder: dict[str, Any]  # the object that has the last key

    @property
    def name(self) -> str:
        """Keys that differ only in their digits, such as 'p1' and 'p2', are one."""
        return re.sub(r"\d+", "#", self.path[-1]) if self.path else ""


def has_plain_grid(record: Any) -> bool:
    grid = record.get("grid") if isinstance(record, dict) else record
    return isinstance(grid, list) and bool(grid) and isinstance(grid[0], list) and not _has_lists(grid[0])


def is_bare_answer(value: Any) -> bool:
    return _are_rows(value) and is_shading(value, 4)


class Finder(NamedTuple):
    key: str | None  # a name, or the end of a path such as 'puzzle.cells'; several are parted by commas
    read_text: ReadText

    def entries(self, place: str, record: Any) -> list[Entry]:
        fields = record if isinstance(record, dict) else {}
        if self.key in (None, "grid") and has_plain_grid(record):
            return [self.entry(place, Found(("grid",), fields.get("grid", record), {}), fields)]
        values = list(_values(record, (), {}))
        found = self.puzzles_among(place, values) or [one for one in values if one.path == ("grid",) and not self.key]
        found[1:] = [one for one in found[1:] if not is_bare_answer(one.value)]
        if not found:
            missing = f"the key {quoted(self.key or 'grid')} is missing"
            others = "" if self.key else ", and no other holds a grid, its text or its link; name one with `key`"
            return [failed(place, missing + others, fields)]
        if len(found) == 1:
            return [self.entry(place, found[0], fields)]
        return [
            self.entry(f"{place}, {'.'.join(one.path)[:60]} ({number})", one, _own_fields(one))
            for number, one in enumerate(found, 1)
        ]

    def puzzles_among(self, place: str, values: list[Found]) -> list[Found]:
        """Every value under the key is taken, so that a spoilt one is reported."""
        if self.key:
            keys = [f".{name.strip()}." for name in self.key.split(",")]
            paths = [(one, f".{'.'.join(one.path)}.") for one in values]
            if named := [one for one, path in paths if path.endswith(tuple(keys)) or f".{one.name}." in keys]:
                return named
            values = [one for one, path in paths if any(key in path for key in keys)]
        values = [one for one in values if self.key or not any(map(ANSWER_NAME.fullmatch, one.path[:-1]))]
        grids: dict[str, Grid | None] = {}  # the first under each name
        for one in values:
            if one.name not in grids and (entry := self._likely(one)):
                grids[one.name] = entry.grid
        names = ["grid"] if "grid" in grids else _without_answers(grids)
        if 1 < len(names) <= _MOST_KEYS:  # so it would be in every record: that is a fault of the whole input
            listed = ", ".join(map(quoted, names))
            raise InputError(f"{place}: there are grids under the keys {listed}; choose one with `key`", key="key")
        taken = set(names)
        return [one for one in values if one.name in taken]

    def _likely(self, one: Found) -> Entry | None:
        """Its entry, if no one would take it for anything but a puzzle. That may have an error."""
        value = one.value
        if not isinstance(value, list) and not (isinstance(value, str) and len(value) >= 7):
            return None
        entry = self.entry("", one, {})
        if isinstance(value, str) and is_code(value):
            return entry if entry.grid or "hitori/" in value else None
        if _has_lists(value):
            is_wide = _are_rows(value) and min(len(value), *map(len, value)) > 1
            return entry if is_wide and (entry.grid or int in map(type, value[0])) else None
        if not entry.grid or not is_plainly_a_grid(entry):
            return None
        cells = [number for row in entry.grid for number in row]
        is_one_run = bool(entry.warning) or isinstance(value, list) and not isinstance(value[0], str)
        in_range = max(number or 0 for number in cells) <= max(entry.grid.rows, entry.grid.columns) + 1
        return entry if not is_one_run or (is_no_row(cells) and in_range) else None

    def entry(self, place: str, one: Found, fields: dict[str, Any]) -> Entry:
        """Rows of numbers are a grid as they are. Whatever holds text is read as text."""
        value, size = one.value, _stated_size(one.holder)
        if isinstance(value, list) and value and not _has_lists(value):
            rows = (size and folded(value, size)) or (max(map(len, map(str, value))) < 3 and folded(value))
            value = rows or ("\n".join(value) if set(map(type, value)) == {str} else value)
        if _are_rows(value) and any(str in map(type, row) for row in value):
            are_digits = all(re.fullmatch("[0-9]{1,4}", str(cell)) for row in value for cell in row)
            value = [list(map(int, row)) for row in value] if are_digits else str(value)
        if not isinstance(value, str):
            return attempt(place, value, fields)
        if size and not is_code(value) and not re.search(r"[/;\[\n]", value.strip()):
            value = f"{size[0]}x{size[1]}\n{value}"
        try:
            first, *others = self.read_text(f"{place}, in {quoted('.'.join(one.path))}", value)
        except InputError as error:
            return Entry(place, None, fields, str(error))
        if others and not first.error:
            return failed(place, others[0].error or "its text holds more than one grid", fields)
        return replace(first, place=place, fields=fields)


def _values(value: Any, path: tuple[str, ...], holder: dict[str, Any]) -> Iterator[Found]:
    """Each value that is not a mere container of puzzles."""
    for key in ("value", "number") if _are_rows(value) and value[0] else ():
        with suppress(TypeError, KeyError):
            value = [[cell[key] for cell in row] for row in value]  # such as {"value": 4, "shaded": false}
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _values(inner, (*path, key), value)
    elif isinstance(value, list) and (any(map(_may_be_a_puzzle, value)) or _are_runs(value)):
        for inner in value:
            yield from _values(inner, path, holder)
    else:
        yield Found(path, value, holder)


def _may_be_a_puzzle(item: Any) -> bool:
    """As opposed to a row, or a cell."""
    if isinstance(item, str):
        return "\n" in item.strip() or item.startswith("[[") or is_code(item)
    has_rows = isinstance(item, list) and len(item) > 1 and all(isinstance(row, str) and len(row) > 2 for row in item)
    return isinstance(item, dict) or _has_lists(item) or has_rows


def _are_runs(items: list[Any]) -> bool:
    return bool(items) and all(isinstance(item, list | str) for item in items) and are_whole_grids(items)


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and set(map(type, value)) == {list}


def _has_lists(value: Any) -> bool:
    return isinstance(value, list) and not {list, dict}.isdisjoint(map(type, value))


def _without_answers(grids: dict[str, Grid | None]) -> list[str]:
    """Nor lists of cells, nor other spellings of the same grid."""
    tables = {
        name: [[str(n).replace("None", ".") for n in row] for row in grid] for name, grid in grids.items() if grid
    }
    puzzles = list(tables.values())[:_MOST_KEYS]
    spare = {
        name
        for name, table in tables.items()
        if len(table[0]) == 2 != len(table) or is_shading(table) or any(is_answer(table, other) for other in puzzles)
    }
    names = [name for name in grids if name not in spare and not ANSWER_NAME.search(name)]
    if len(names) > _MOST_KEYS:
        return names
    names = [name for name in names if name not in tables or len(tables[name][0]) > 2] or names  # 2x2, or two cells
    return list({grids[name] or name: name for name in reversed(names)}.values())[::-1]


def _own_fields(one: Found) -> dict[str, Any]:
    """The keys beside it, unless they are shared with other puzzles."""
    return one.holder if one.path and one.holder.get(one.path[-1]) is one.value and "#" not in one.name else {}


def _stated_size(holder: dict[str, Any]) -> tuple[int, int] | None:
    rows, columns = (next((holder[key] for key in keys if type(holder.get(key)) is int), 0) for keys in SIDES)
    return (rows, columns) if rows and columns else None
