"""A table with a puzzle in each row, as data sets keep them. Its rows are read as the records of JSON are."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ...model.limits import MAX_LINE
from ...solver import InputError
from ...solver.errors import quoted
from .cells import is_number, number_in
from .coded import codes_in
from .data_sets import Finder
from .entries import Entry, at_line, failed, load
from .text import Text, text_of
from .typed import read_typed

_Row = tuple[int, list[str]]  # the line on which it starts, and its fields

_ROWS_TRIED = 12
_LEAST_CELLS = 9  # numbered columns, such as c1 to c9, that may be the cells of a grid
_SIDES = ("height", "rows", "h", "width", "columns", "cols", "w")
_SIZE = re.compile(r"(\d{1,3}) ?[x×] ?(\d{1,3})")
_HEADING = re.compile(r"(?!.*\d.*\d.*\d.*\d.*\d).*[^\W\d].*")
_NOTE = re.compile(rf"\D+|{_HEADING.pattern}")
# A spreadsheet takes a run of digits for a number, formats it so, and keeps 15 of them.
_AS_NUMBER = re.compile(r"(\d{9,}|\d\d?(?:[,.\s]\d{3}){3,})(?:[.,]0+)?")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d{2,3}|[1-9]{15}0+")


class Layout(NamedTuple):
    delimiter: str
    start: int  # the line of the first record
    headings: list[str] | None
    column: str  # that holds the puzzles


def layout_of(head: str, name: str, finder: Finder) -> Layout | None:
    """None unless one of the first rows has a whole grid, and something else beside it."""
    for delimiter in filter(head.__contains__, "\t;,|"):
        rows: list[_Row] = []
        with suppress(InputError):
            rows += islice(_rows(enumerate(head.split("\n"), 1), delimiter, name), _ROWS_TRIED)
        for index in range(len(rows)):
            if layout := _layout_at(rows[index], rows[:index], delimiter, name, finder):
                before = "\n".join(head.split("\n")[: layout.start - 1])
                return None if _has_typed_grid(before) else layout
    return None


def _layout_at(first: _Row, above: list[_Row], delimiter: str, name: str, finder: Finder) -> Layout | None:
    """If this row is a record. Those between it and the headings are spoilt ones."""
    row = first[1]
    above = [(line, fields) for line, fields in above if len(fields) >= len(row) and sum(map(bool, fields)) > 1]
    line, headings = next(((line, fields) for line, fields in above if _are_headings(fields)), (0, None))
    if sum(map(bool, row)) < 2 or not (headings or max(map(len, row)) >= _LEAST_CELLS):
        return None
    record, typed = _record(row, headings), delimiter.join(row)
    if not finder.key and (len(record) == 1 or codes_in(typed) or not headings and _has_typed_grid(typed)):
        return None
    columns = finder.keys_of(name, record | _sides(record)) or [
        key for key, value in record.items() if _is_rounded(value)
    ]
    return Layout(delimiter, line + 1 if headings else [*above, first][0][0], headings, columns[0]) if columns else None


def _has_typed_grid(text: str) -> bool:
    """Such as a size and a run of cells, or rows with semicolons between them."""
    grids = (load(found).grid for found in read_typed(text_of(text, "")))
    return any(grid and min(grid.rows, grid.columns) > 1 for grid in grids)


def _are_headings(fields: list[str]) -> bool:
    names = [field for field in fields if field]
    are_numbered = len(names) >= _LEAST_CELLS and len(set(names)) == len(names) and max(map(len, names)) < 25
    return are_numbered or all(map(_HEADING.fullmatch, names))


def read_records(text: Text, layout: Layout, finder: Finder) -> Iterator[Entry]:
    for line, row in _rows(text.lines(MAX_LINE), layout.delimiter, text.name):
        record = _record(row, layout.headings)
        is_note = row[0].lower() in ("total", "sum") or (len(row) == 1 and _NOTE.fullmatch(row[0]))
        if line >= layout.start and row != layout.headings and not is_note:
            entry = _entry(at_line(text.name, line), record, layout.column, finder)
            yield replace(entry, fields=_own(record, layout.column) if layout.headings else {})


def _rows(lines: Iterable[tuple[int, str]], delimiter: str, name: str) -> Iterator[_Row]:
    """Those that are not empty, or a rule."""
    reader, start = csv.reader((line + "\n" for _, line in lines), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for row in reader:
            fields = [field.strip() for field in row]
            while fields and not fields[-1]:
                fields.pop()
            if "".join(fields).strip("-:"):
                yield start, fields
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{at_line(name, start)}: a quote opens here, and is never closed") from None


def _record(row: list[str], headings: list[str] | None) -> dict[str, Any]:
    names = headings or [f"column {chr(ord('A') + index)}" for index in range(min(len(row), 26))]
    stems = [re.sub(r"\d+", "#", name) for name in names]
    numbered = {stem for stem, count in Counter(stems).items() if count >= _LEAST_CELLS and "#" in stem}
    record: dict[str, Any] = {}
    for name, stem, field in zip(names, stems, [*row, *[""] * len(names)], strict=False):
        if stem in numbered:
            cell = number_in(field) if is_number(field) else field or None
            record.setdefault(stem.replace("#", "").strip("_ ") or "cells", []).append(cell)
        elif name or field:
            record.setdefault(name or "index", _without_number_format(field))
    return record


def _without_number_format(field: str) -> str:
    match = _AS_NUMBER.fullmatch(field)
    return re.sub(r"\D", "", match[1]) if match else field


def _sides(record: dict[str, Any]) -> dict[str, Any]:
    """Those that it states, as JSON would."""
    lowered = {key.lower(): str(field) for key, field in record.items()}
    sides: dict[str, Any] = {key: number_in(lowered[key]) for key in _SIDES if key in lowered}
    if size := _SIZE.fullmatch(lowered.get("size", "")):
        sides |= {"rows": int(size[1]), "columns": int(size[2])}
    return sides


def _own(record: dict[str, Any], column: str) -> dict[str, Any]:
    own = {key: value for key, value in record.items() if key != column and value}
    return {"date" if key.lower() == "date" and "date" not in own else key: value for key, value in own.items()}


def _is_rounded(value: Any) -> bool:
    return isinstance(value, str) and bool(_ROUNDED.fullmatch(value))


def _entry(place: str, record: dict[str, Any], column: str, finder: Finder) -> Entry:
    value = record.get(column)
    if not value:
        return failed(place, f"{quoted(column)} is empty")
    if _is_rounded(value):
        return failed(place, f"a spreadsheet has rounded the cells to {value}; enter them again, in a column of text")
    entry = finder.entry_under(place, column, _sides(record) | {column: value})
    if entry.grid and min(entry.grid.rows, entry.grid.columns) == 1:
        return failed(place, "its cells make no square; if none is missing, add the columns 'rows' and 'columns'")
    return replace(entry, warning=None)
