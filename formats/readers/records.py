"""A table with a puzzle in each row, as a run of cells, a text or a link. Its other columns are the puzzle's keys."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, tee
from typing import Any, NamedTuple

from ...solver import InputError
from ...solver.errors import quoted
from .cells import is_number, number_in
from .coded import coded_entry, codes_in
from .data_sets import SIDES, Finder, Found
from .entries import Entry, Part, at_line, failed, is_plainly_a_grid, load
from .text import Text
from .typed import read_typed

_Row = tuple[range, list[str]]  # its lines, and its fields

_ROWS_TRIED = 12
_LEAST_CELLS = 9  # numbered columns, such as c1 to c9, that may be the cells of a grid
_HEADING = re.compile(r"(?!(?:\D*\d){5}).*[^\W\d].*")
_KEYS = {"date": "date|datum|fecha|data", "title": "title|titel|titolo|titre|t[ií]tulo"}
_SHOWN_LINK = re.compile(r"\[([^\[\]]*)\]\(\S+\)")  # as in Markdown, and as sheets.py gives a cell that leads somewhere
# A spreadsheet takes a run of digits for a number, formats it so, and keeps 15 of them.
_AS_NUMBER = re.compile(r"(\d{9,}|\d\d?(?:[,.\s]\d{3}){3,})(?:[.,]0+)?")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+[1-9]\d\d?|[1-9]{15}0+")


class Layout(NamedTuple):
    delimiter: str
    first: int  # the line of the first sound record
    start: int  # the line of the headings; or the one above the first record
    headings: list[str] | None
    column: str | None  # that holds the puzzles; links may stand in any


def layout_of(head: str, name: str, finder: Finder) -> Layout | None:
    """By the first row that has a whole grid and something beside it, whichever delimiter shows that."""
    lines = head.split("\n")
    layouts = []
    for delimiter in filter(head.__contains__, "\t;,| "):
        rows: list[_Row] = []
        with suppress(InputError):
            rows += islice((row for row in rows_in(lines, delimiter, name) if sum(map(bool, row[1])) > 1), _ROWS_TRIED)
        layouts += islice(filter(None, (_layout(rows[: n + 1], delimiter, name, finder) for n in range(len(rows)))), 1)
    layout = min(layouts, key=lambda one: (one.delimiter == " ", one.first, -len(one.headings or ())), default=None)
    return None if not layout or _has_typed_grid("\n".join(lines[: layout.start])) else layout


def _layout(rows: list[_Row], delimiter: str, name: str, finder: Finder) -> Layout | None:
    """If the last row is a record. Those between it and the headings are spoilt ones."""
    (first, *_), row = rows[-1]
    above = [one for one in rows[:-1] if len(one[1]) >= len(row) and delimiter != " "]
    lines, headings = max((one for one in above if _are_headings(one[1])), key=_rank, default=(None, None))
    start = lines[-1] if lines else [*above, rows[-1]][0][0][0] - 1
    record, typed = _record(row, headings), delimiter.join(row)
    if any(map(codes_in, row)) and not finder.key:
        return Layout(delimiter, first, start, headings, None) if headings and headings[-1][-1] not in ":!?" else None
    if not headings and (max(map(len, row)) < _LEAST_CELLS or _has_typed_grid(typed)) or len(record) == 1:
        return None
    values = [Found((key,), value, _sides(record)) for key, value in record.items()]
    found = finder.puzzles_among(name, values) or [one for one in values if _ROUNDED.fullmatch(str(one.value))]
    return Layout(delimiter, first, start, headings, found[0].path[0]) if found else None


def _has_typed_grid(text: str) -> bool:
    """Such as a size and a run of cells, or rows with semicolons between them."""
    typed = "\n".join(line for line in text.split("\n") if not codes_in(line))
    return any(found and is_plainly_a_grid(load(found)) for _, found in read_typed(Text("", typed)))


def _rank(row: _Row) -> tuple[bool, int]:
    """Of rows that could be the headings, those that name a date or a title come first, and then the fullest."""
    return any(re.fullmatch("|".join(_KEYS.values()), field.lower()) for field in row[1]), sum(map(bool, row[1]))


def _are_headings(fields: list[str]) -> bool:
    names = [field for field in fields if field]
    are_numbered = len(names) >= _LEAST_CELLS and len(set(names)) == len(names) and max(map(len, names)) < 25
    return (are_numbered or all(map(_HEADING.fullmatch, names))) and not any("://" in name for name in names)


def read_records(text: Text, layout: Layout, finder: Finder) -> Iterator[Part]:
    """A link is read wherever it stands. A row that cannot be a record, such as a total, is left to the ledger."""
    text.is_table = True
    for lines, row in rows_in((line for _, line in text.lines()), layout.delimiter, text.name):
        place, record = at_line(text.name, lines[0]), _record(row, layout.headings)
        is_above, cell = lines[0] <= layout.start, record.get(layout.column or "")
        keys = _keys(record, layout.column) if layout.headings and not is_above and len(row) > 1 else {}
        if not cell and not finder.key and (codes := codes_in(" ".join(row))):
            yield from (Part(lines, replace(coded_entry(place, code), fields=keys)) for code in codes)
        elif row == layout.headings or (is_above and sum(map(bool, row)) == 1 and _are_headings(row)):
            yield Part(lines)  # the headings, or the table's title
        elif layout.column and not is_above and (cell or is_number(row[0])) and not _is_note(row):
            yield Part(lines, replace(_entry(place, record, layout.column, finder), fields=keys))


def _is_note(row: list[str]) -> bool:
    return row[0].lower() in ("total", "sum") or (len(row) == 1 and bool(_HEADING.fullmatch(row[0])))


def rows_in(lines: Iterable[str], delimiter: str, name: str) -> Iterator[_Row]:
    """Those that are not empty, or a rule. A row of several lines is read strictly: a stray quote swallows others."""
    parse = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    ahead, behind = tee(line + "\n" for line in lines)
    reader, start = parse(ahead), 1
    try:
        for row in reader:
            own = list(islice(behind, reader.line_num + 1 - start))
            fields = [field.strip() for field in (next(parse(own, strict=True)) if own[1:] else row)]
            while fields and not fields[-1]:
                fields.pop()
            if "".join(fields).strip("-:"):
                yield range(start, start + len(own)), fields
            start += len(own)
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
            run = _AS_NUMBER.fullmatch(field)
            record.setdefault(name or "index", re.sub(r"\D", "", run[1]) if run else field)
    return record


def _sides(record: dict[str, Any]) -> dict[str, Any]:
    """Those that it states, as JSON would."""
    lowered = {key.lower(): str(field) for key, field in record.items()}
    if size := re.fullmatch(r"(\d{1,3}) ?[x×] ?(\d{1,3})", lowered.get("size", "")):
        return {"rows": int(size[1]), "columns": int(size[2])}
    return {key: number_in(lowered[key]) for keys in SIDES for key in keys if key in lowered}


def _keys(record: dict[str, Any], column: str | None) -> dict[str, Any]:
    """Its other columns. That of dates and that of titles also give the keys that a pack has for those."""
    keys = {key: _SHOWN_LINK.sub(r"\1", value) if isinstance(value, str) else value for key, value in record.items()}
    keys = {key: value for key, value in keys.items() if key != column and value and not codes_in(str(value))}
    for ours, words in _KEYS.items():
        for key in [key for key in keys if re.fullmatch(words, key, re.IGNORECASE)]:
            keys.setdefault(ours, keys[key])
    return keys


def _entry(place: str, record: dict[str, Any], column: str, finder: Finder) -> Entry:
    if not (value := record.get(column)):
        return failed(place, f"{quoted(column)} is empty")
    if _ROUNDED.fullmatch(str(value)):
        return failed(place, f"a spreadsheet has rounded the cells to {value}; enter them again, in a column of text")
    entry = finder.entry(place, Found((column,), value, _sides(record)), {})
    if entry.grid and not is_plainly_a_grid(entry):
        return failed(place, "its cells make no square; if none is missing, add the columns 'rows' and 'columns'")
    return replace(entry, warning=None)
