"""CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
import tempfile
from collections.abc import Iterable, Iterator

from ..model.values import one_line

_IN_MEMORY = 1 << 22


def csv_line(cells: Iterable[object]) -> str:
    """Without its ending. Text that would be taken for a formula gets an apostrophe; None is an empty cell."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def csv_file(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    return marked_unless_ascii(csv_line(row).encode(errors="replace") + b"\n" for row in rows)


def _inert(text: str) -> str:
    """Where the list separator is a semicolon, a spreadsheet starts a cell after each, quoted or not."""
    parts = (text if text.isprintable() else one_line(text)).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts)


def marked_unless_ascii(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Excel takes a table for UTF-8 only if it starts with a byte-order mark, which many scripts trip over."""
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as held:
        is_ascii = True
        for block in blocks:
            is_ascii &= block.isascii()
            held.write(block)
        held.seek(0)
        yield b"" if is_ascii else codecs.BOM_UTF8
        yield from held
