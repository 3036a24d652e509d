"""A file as texts: itself, or each sheet of a workbook as saving it with tabs would give it."""

import csv
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from ...model.limits import MAX_TEXT_SIZE
from ...model.notes import note
from ...model.paths import PathLike
from ...solver import InputError
from ...solver.errors import quoted
from .coded import codes_in
from .refusals import check_signature
from .text import Text, open_bytes

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods start, and .xls
_EXACT = 1e15  # a larger number has lost digits
_TOO_LARGE = f"a sheet is past the limit of {MAX_TEXT_SIZE:,} cells; delete its farthest rows and columns"


@contextmanager
def open_texts(path: PathLike) -> Iterator[tuple[str, dict[str, Text]]]:
    """Its name in messages, and the texts by the names of their sheets. A sheet's row is its text's line."""
    with open_bytes(path) as (name, start, chunks):
        if start.startswith(_WORKBOOKS):
            texts = _sheets(name, chunks) or {"": Text(name, "")}
        else:
            check_signature(start, name)
            texts = {"": Text(name, chunks, is_pipe=not os.path.isfile(path))}
        try:
            yield name, texts
        finally:
            for message in (message for text in texts.values() for message in text.notes):  # that no entry has told
                note(message)


def small_text(path: PathLike) -> tuple[str, str]:
    """The name and all the text of a small file, or of its first sheet."""
    with open_texts(path) as (name, texts):
        return name, next(iter(texts.values())).whole()


def _sheets(name: str, chunks: Iterator[bytes]) -> dict[str, Text]:
    """Without those that are hidden or empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = io.BytesIO()
    for chunk in chunks:
        if content.write(chunk) and content.tell() > MAX_TEXT_SIZE:
            raise InputError(f"{name} is past the limit of {MAX_TEXT_SIZE:,} bytes for a workbook; save it as CSV")
    content.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(content)
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        texts = {title: text for title in shown if (text := _sheet(book, title, f"{name}, sheet {quoted(title)}"))}
    except CalamineError as error:
        if "limit exceeded" in str(error):  # calamine's limit has no type of its own
            raise InputError(f"{name}: {_TOO_LARGE}") from None
        raise InputError(
            f"{name} is an archive, a document, or a workbook that is damaged or has a password; "
            "unpack it, or save it as CSV or plain text"
        ) from None
    except BaseException as error:
        if type(error).__name__ not in ("OverflowError", "PanicException"):  # the latter cannot be imported
            raise
        raise InputError(
            f"{name} has a value out of range, such as a vast number shown as a time; save it as CSV"
        ) from None
    for text in list(texts.values())[:1]:
        text.notes += [
            f"{name}: skipped the hidden sheet {quoted(one)}" for one in book.sheet_names if one not in shown
        ]
    return texts


def _sheet(book: Any, title: str, name: str) -> Text | None:
    """A cell that leads to a puzzle gives its link, whatever it shows."""
    from python_calamine import HyperlinksNotSupported

    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False, load_hyperlinks=True)
        links = {one.range[0]: "#".join(filter(None, (one.target, one.location))) for one in sheet.hyperlinks}
    except HyperlinksNotSupported:
        sheet, links = book.get_sheet_by_name(title, load_merged_cells=False), {}
    if not sheet.height:
        return None
    row, column = sheet.end
    if row * column > MAX_TEXT_SIZE:
        raise InputError(f"{name}, line {row + 1}: {_TOO_LARGE}")
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        (_shown(cell, links.get((r, c), "")) for c, cell in enumerate(cells))
        for r, cells in enumerate(sheet.to_python(skip_empty_area=False, preserve_errors=True))
    )
    return Text(name, text.getvalue())


def _shown(cell: Any, link: str) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        cell = f"{cell:.15g}" if abs(cell) < _EXACT else f"{cell:.5E}"
    shown = f"{cell:%Y-%m-%d}" if isinstance(cell, date) else str(getattr(cell, "value", cell))
    return f"[{shown}]({link})" if codes_in(link) and not codes_in(shown) else shown
