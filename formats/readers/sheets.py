"""The sheets of a workbook, each as the text that saving it with tabs would give."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from ...model.limits import MAX_TEXT_SIZE
from ...solver import InputError
from ...solver.errors import quoted
from .blocks import ANSWER
from .entries import Pending, Source, is_plainly_a_grid
from .text import Text, text_of

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods start, and .xls

_EXACT = 1e15  # a larger number has lost digits


def sheets_in(name: str, chunks: Iterator[bytes]) -> dict[str, Text]:
    """By their names, without those that are hidden or empty. A sheet's row is its text's line."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = io.BytesIO()
    for chunk in chunks:
        if content.write(chunk) and content.tell() > MAX_TEXT_SIZE:
            raise InputError(f"{name} is past the limit of {MAX_TEXT_SIZE:,} bytes for a workbook; save it as CSV")
    content.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(content)
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return {sheet.name: _as_text(sheet, name) for sheet in map(book.get_sheet_by_name, shown) if sheet.height}
    except CalamineError:
        raise InputError(
            f"{name} is an archive, a document, or a workbook that is damaged or has a password; "
            "unpack it, or save it as CSV or plain text"
        ) from None


def read_sheets(sheets: dict[str, Text], read: Callable[[Text], Source]) -> Iterator[Pending]:
    """Of several sheets, those of answers and those of notes are passed over."""
    wanted = [text for title, text in sheets.items() if not ANSWER.fullmatch(title)] or [*sheets.values()]
    for text in wanted:
        may_be_notes = len(wanted) > 1 and not re.search(r"\d\t+\d|\d{5}", text.peek(MAX_TEXT_SIZE))
        with suppress(*[InputError] if may_be_notes else []):
            found = list(read(text).entries)
            yield from found if not may_be_notes or any(map(is_plainly_a_grid, found)) else ()


def _as_text(sheet: Any, name: str) -> Text:
    name = f"{name}, sheet {quoted(sheet.name)}"
    row, column = sheet.end
    if row * column > MAX_TEXT_SIZE:
        raise InputError(f"{name}, line {row + 1}: column {column + 1} is past the limit of {MAX_TEXT_SIZE:,} cells")
    rows = sheet.to_python(skip_empty_area=False)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_shown, row) for row in rows)
    return text_of(text.getvalue(), name)


def _shown(cell: Any) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return f"{cell:.15g}" if abs(cell) < _EXACT else f"{cell:.5E}"
    return f"{cell:%Y-%m-%d}" if isinstance(cell, date) else str(cell)
